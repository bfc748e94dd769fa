"""A process that plays fights for a `Forecast`. Both ends of its pipes are Paravent's, and use pickle.

It reads the library, the stages and the seed. Then it answers each `(stage, range of fights)`
with a `Tally`, or with a `WorkerError`.
"""

from __future__ import annotations

import os
import pickle
import signal
import traceback
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, NamedTuple

from paravent.core.engine.rules import load_rules
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, tr
from paravent.forecast.fights import play_fights


class WorkerError(NamedTuple):
    text: Text
    # A traceback, for the error log.
    details: str = ""


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A plugin that prints, or reads, must not reach the pipes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    inbox = SimpleQueue[Any]()
    Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    try:
        library, stages, seed = inbox.get()
        campaigns = {stage.campaign.house_rules: stage.campaign for stage in stages}
        rules = {key: load_rules(library, campaign) for key, campaign in campaigns.items()}
        while True:
            index, numbers = inbox.get()
            stage = stages[index]
            send(answers, play_fights(stage, rules[stage.campaign.house_rules], seed, numbers))
    except Refusal as refusal:
        send(answers, WorkerError(refusal.text))
    except PluginFault as fault:
        send(answers, WorkerError(fault.text, traceback.format_exc()))
    except Exception as error:
        problem = tr("The forecast failed ({problem}).", problem=repr(error))
        send(answers, WorkerError(problem, traceback.format_exc()))
    os._exit(0)


def _listen(requests: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    """Ends the process as soon as its parent is gone, even in the middle of a fight."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)
