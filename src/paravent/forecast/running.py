"""Sharing a forecast's fights among processes. Only `wait` and `close` block."""

from __future__ import annotations

import logging
import os
import pickle
import secrets
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import ceil
from threading import Condition, Thread
from time import perf_counter

from paravent.core.rules.plugin import Library
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.forecast.staging import Stage
from paravent.forecast.tally import Tally
from paravent.forecast.worker import WorkerError, send

RUNS = 5_000
MOST_RUNS = 10_000_000
MOST_JOBS = 256
# A fresh interpreter, since a fork would copy the app's threads. -P keeps the current folder off its path.
_WORKER = ("-P", "-c", "from paravent.forecast.worker import main; main()")
_BATCH_SECONDS = 0.1
# Start one more process only for this many more fights.
_FIGHTS_A_JOB = 50
# The margin on the chance to win at which the app and `balance` stop.
ENOUGH = 0.02
# From the tallies so far, the number of runs that each stage should reach. It is over when none grows.
Plan = Callable[[Sequence[Tally]], list[int]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def trial_runs(stage: Stage) -> int:
    """If none of this many first fights ends, no more are played: endless ones are the slowest by far."""
    return max(20, 2_000 // stage.size)


def full_plan(stages: Sequence[Stage], runs: int, margin: float = 0) -> Plan:
    """`runs` for each stage, or fewer once the chance to win is known within `margin`."""

    def goal(stage: Stage, tally: Tally) -> int:
        if not tally.rounds:
            return min(runs, trial_runs(stage))
        return min(runs, next_goal(tally, stage.side, margin)) if margin else runs

    return lambda tallies: list(map(goal, stages, tallies))


def next_goal(tally: Tally, side: str, margin: float) -> int:
    """How many runs to go on to, towards a margin: three times as many at most."""
    now = tally.share(tally.wins[side]).margin
    return tally.runs if now <= margin else int(tally.runs * min(3, 1.05 * (now / margin) ** 2)) + 1


class Forecast:
    """Plays its stages from the moment that it is made: `runs` times each, unless it has a `plan`.

    The `library` must pickle.
    """

    def __init__(
        self,
        stages: Sequence[Stage],
        library: Library,
        runs: int = RUNS,
        seed: int | None = None,
        jobs: int | None = None,
        plan: Plan | None = None,
    ) -> None:
        if not 1 <= runs <= MOST_RUNS:
            raise Refusal("A forecast takes 1 to {limit} runs, not {count}.", limit=MOST_RUNS, count=runs)
        if jobs is not None and not 1 <= jobs <= MOST_JOBS:
            raise Refusal("A forecast takes 1 to {limit} jobs, not {count}.", limit=MOST_JOBS, count=jobs)
        self.stages, self.runs = stages, runs
        self.seed = secrets.randbelow(1_000_000) if seed is None else seed
        # One for each stage. Each is replaced as fights come in, never changed.
        self.tallies = [Tally() for _ in stages]
        self.error: Text | None = None
        self._plan = plan or full_plan(stages, runs)
        self._goals = self._plan(self.tallies)
        self._first_message = library, stages, self.seed
        self._assigned = [0] * len(stages)
        self._processes: list[subprocess.Popen[bytes]] = []
        self._is_stopped = False
        self._changed = Condition()
        count = min(jobs or cores(), 1 + runs * len(stages) // _FIGHTS_A_JOB)
        self._threads = [Thread(target=self._run_worker, daemon=True) for _ in range(count)]
        for thread in self._threads:
            thread.start()

    @property
    def progress(self) -> float:
        return sum(tally.runs for tally in self.tallies) / (self.runs * len(self.stages))

    @property
    def is_complete(self) -> bool:
        return [tally.runs for tally in self.tallies] == self._goals

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it is over: complete, failed or cancelled."""
        with self._changed:
            return self._changed.wait_for(lambda: self._is_stopped or self.is_complete, seconds)

    def cancel(self) -> None:
        with self._changed:
            self._is_stopped = True
            for process in self._processes:
                process.kill()
            self._changed.notify_all()

    def close(self) -> None:
        """Cancel what is left, and wait for every process to end."""
        self.cancel()
        for thread in self._threads:
            thread.join()

    def _take(self, most: int) -> tuple[int, range] | None:
        """The next fights to play, of the stage that is furthest behind."""
        with self._changed:
            while not (self._is_stopped or self.is_complete):
                if behind := [(n, index) for index, n in enumerate(self._assigned) if n < self._goals[index]]:
                    start, index = min(behind)
                    share = ceil((sum(self._goals) - sum(self._assigned)) / len(self._threads))
                    self._assigned[index] = min(start + min(most, share), self._goals[index])
                    return index, range(start, self._assigned[index])
                self._changed.wait()
        return None

    def _receive(self, index: int, answer: Tally) -> None:
        """The plan is asked only when its goals are met, so the result doesn't depend on who is quickest."""
        with self._changed:
            self.tallies[index] += answer
            if self.is_complete:
                self._goals = list(map(max, self._plan(self.tallies), self._goals))
            self._changed.notify_all()

    def _run_worker(self) -> None:
        """Start a worker process and send it fights. Each thread runs this once."""
        try:
            process = subprocess.Popen(
                [sys.executable, *_WORKER],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            self._fail(WorkerError(tr("The forecast failed ({problem}).", problem=repr(error))))
            return
        with self._changed:
            self._processes.append(process)
        with suppress(OSError), process:
            try:
                self._send_batches(process)
            except Exception as error:
                stopped = tr("A process of the forecast stopped. A plugin may have ended it.")
                self._fail(WorkerError(stopped, repr(error)))
            finally:
                process.kill()

    def _send_batches(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        send(process.stdin, self._first_message)
        size = 1
        while batch := self._take(size):
            start = perf_counter()
            # A worker that failed may have exited already. Its last answer says why.
            with suppress(OSError):
                send(process.stdin, batch)
            answer = pickle.load(process.stdout)
            if isinstance(answer, WorkerError):
                self._fail(answer)
                return
            self._receive(batch[0], answer)
            size = max(1, min(size * 4, int(answer.runs * _BATCH_SECONDS / (perf_counter() - start))))

    def _fail(self, failure: WorkerError) -> None:
        with self._changed:
            if not self._is_stopped:
                self.error = failure.text
                if failure.details:
                    logging.getLogger("paravent").error("a forecast failed\n%s", failure.details)
                self.cancel()
