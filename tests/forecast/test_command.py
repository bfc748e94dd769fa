"""`paravent forecast`, and the processes behind it."""

import json
import os
import signal
import sys
import time

import pexpect
import pytest

from paravent.cli.main import main
from paravent.forecast.running import trial_runs
from paravent.storage import create_campaign
from tests.forecast.fixtures import DUEL, ENDLESS, forecast_of, staged, stranger, table_of, tally_of
from tests.platforms import posix_only


@pytest.fixture
def save(tmp_path):
    def save(script, *rules, registry=None):
        table, path = table_of(script, *rules, registry=registry), tmp_path / "game" / "game.toml"
        create_campaign(path, table.campaign, table.rules.library)
        return path

    return save


@pytest.fixture
def forecast(capsys):
    def forecast(path, *options):
        code = main(["forecast", str(path), "--seed", "1", "--runs", "40", *map(str, options)])
        return code, *capsys.readouterr()

    return forecast


def test_a_seed_gives_one_result_on_any_number_of_cores():
    table = table_of(DUEL)
    expected = tally_of(table, 600)
    assert [forecast_of(table, 600, jobs=jobs).tallies for jobs in (1, 3)] == [[expected]] * 2
    assert forecast_of(table, 600, seed=2).tallies != [expected]


def test_json_sets_a_house_rule_beside_the_campaign_s_own(save, forecast):
    path = save(DUEL + "set Bert pr=9\nset Alf pr=9 life=50 max_life=50\nadd Ork at=0 damage=0\nremove Bert")
    files = {file: file.read_bytes() for file in path.parent.iterdir()}
    code, out, err = forecast(path, "--with", "Coup-De-Maitre", "--json")
    result = json.loads(out)
    # Alf's 1 damage only ever gets past the Ork's armour by a coup de maître.
    assert (code, err, result["runs"], result["house_rules"]) == (0, "", 40, ["coup-de-maitre"])
    assert (result["wins"], result["down"]) == ({"party": 1, "enemies": 0}, {"Alf": 0})
    assert result["rounds"] == pytest.approx(150, abs=2 * result["margins"]["rounds"])
    assert sum(result["histogram"].values()) == pytest.approx(1)
    assert (result["baseline"]["unfinished"], result["baseline"]["rounds"]) == (1, None)
    assert "with coup-de-maitre gives the party 100.0" in result["verdict"]
    assert files == {file: file.read_bytes() for file in path.parent.iterdir()}


def test_the_report_in_both_languages(save, forecast):
    path = save(DUEL + "fight", "coup-de-maitre")
    _, out, _ = forecast(path, "--without", "coup-de-maitre", "--targets", "random")
    assert out.startswith("The fight as it stands, in round 1: 40 fights, seed 1.")
    for part in ("without coup-de-maitre", "campaign", "rivals", "Goes down", "█", "a foe at random", "% ±"):
        assert part in out
    _, out, _ = forecast(path, "--lang", "fr", "--from-start")
    assert "Le combat depuis le début" in out and "Assauts" in out and "le groupe gagne dans" in out


def test_when_no_fight_ends_it_stops_early():
    table = table_of(ENDLESS + "add Ork x148 pr=20 at=0")
    [tally] = forecast_of(table, 1_000_000, jobs=2).tallies
    assert tally.runs == tally.unfinished == trial_runs(staged(table)) == 20


@pytest.mark.parametrize(
    ("script", "options", "why"),
    [
        ("", [], "Nobody here can fight"),
        ("hero Alf courage=9", [], "There are no foes"),
        (DUEL + "damage Bert 1", [], "There are no foes"),
        (DUEL + "add Blob life=3", [], "Blob has no Courage. Give it with: set Blob courage=N"),
        (DUEL, ["--with", "coup-de-matre"], "Did you mean coup-de-maitre?"),
        (DUEL, ["--without", "nothing"], 'No system or house rule is called "nothing"'),
        (DUEL, ["--with", "baston"], "is a system"),
        (DUEL, ["--with", "followers", "--without", "followers"], "both on and off"),
        (DUEL, ["--encounter", "cave"], 'No encounter is called "cave"'),
        (DUEL, ["--runs", 0], "1 to 10000000 runs, not 0"),
        (DUEL, ["--runs", 10**12], "1 to 10000000 runs"),
        (DUEL, ["--jobs", -1], "1 to 256 jobs"),
    ],
)
def test_bad_input(save, forecast, script, options, why):
    code, out, err = forecast(save(script), *options)
    assert (code, out) == (1, "") and why in err


def test_workers_see_a_stranger_s_plugin_and_the_file_s_rules_but_not_the_current_folder(
    save, forecast, tmp_path, monkeypatch
):
    hooks = """
    @hookimpl
    def attack_roll(attack):
        print("noise", flush=True)
        attack.hit, attack.can_defend = attack.attacker.name == "Bert", False
    """
    stranger(tmp_path / "plugins", hooks)
    path = save(DUEL + "set Alf life=6 max_life=6")
    text = path.read_text("utf-8") + '\n[[rules]]\nid = "mighty"\ntitle = "Mighty"\nif = "hero"\ndamage = 2\n'
    path.write_text(text, "utf-8")
    (tmp_path / "msgspec.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    code, out, err = forecast(
        path, "--plugins", "plugins", "--with", "stranger", "--with", "mighty", "--json"
    )
    assert code == 0, err
    assert (json.loads(out)["wins"], json.loads(out)["rounds"]) == ({"party": 0, "rivals": 1}, 2)


@pytest.mark.parametrize(
    ("body", "why"),
    [("1 / 0", "failed in round_started: line 5: ZeroDivisionError"), ("import os; os._exit(3)", "stopped")],
)
def test_a_plugin_s_fault_is_a_refusal(save, forecast, tmp_path, body, why):
    registry = stranger(tmp_path / "plugins", f"@hookimpl\ndef round_started():\n    {body}")
    code, out, err = forecast(save(DUEL, "stranger", registry=registry), "--plugins", tmp_path / "plugins")
    assert (code, out) == (1, "") and why in err and "Traceback" not in err


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@posix_only("pseudo-terminals")
def test_ctrl_c_leaves_no_process_and_no_traceback(save, tmp_path):
    pids = tmp_path / "pids"
    pids.mkdir()
    hooks = f"""
    import os, pathlib
    @hookimpl
    def fight_starting():
        pathlib.Path({str(pids)!r}, str(os.getpid())).touch()
    """
    path = save(DUEL, "stranger", registry=stranger(tmp_path / "plugins", hooks))
    options = ["--runs", "10000000", "--jobs", "2", "--plugins", str(tmp_path / "plugins")]
    child = pexpect.spawn(
        sys.executable,
        ["-m", "paravent", "forecast", str(path), *options],
        encoding="utf-8",
        # Tests that a script starts in the background ignore Ctrl+C, and so would their children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    child.expect(r"\[\.+\] .* the party wins \d+%")
    while len(list(pids.iterdir())) < 2 and child.isalive():
        time.sleep(0.02)
    child.sendintr()
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130 and "Traceback" not in child.before
    assert not any(is_alive(int(file.name)) for file in pids.iterdir())
