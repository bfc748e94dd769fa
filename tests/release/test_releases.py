"""What each release did is still done."""

import json

import pytest

import paravent
import paravent.testing
from tests.release.compare import signature_differences
from tests.release.playing import DATA, breaks, forget_packages, play, public, read_case

RELEASES = sorted(folder for folder in DATA.iterdir() if folder.is_dir())
CASES = sorted(DATA.glob("*/*/*.jsonl"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    forget_packages()


def test_the_first_release_is_there_whole():
    assert len(list(DATA.glob("0.1.0/*/*.jsonl"))) == 42


@pytest.mark.parametrize("file", CASES, ids=lambda file: file.relative_to(DATA).with_suffix("").as_posix())
def test_a_case_gives_what_it_gave(file, folder):
    case = read_case(file)
    assert any(then for _, then in case)
    for step, then in case:
        found = breaks(step, then, play(step, file.parents[1]))
        assert not found, "\n".join([str(next(iter(step.items()))), *found])


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_public_names_take_the_same_calls(release):
    found = []
    for name, then in json.loads((release / "names.json").read_bytes()).items():
        assert name.partition(".")[0] in [*paravent.__all__, *paravent.testing.__all__]
        now = public(name)
        if then is None or now is None:
            assert now == then, name
        elif "choices" in then:
            assert set(then["choices"]) <= set(now["choices"]), name
        else:
            found += [
                f"{name}: {one}" for one in signature_differences(then["parameters"], now["parameters"])
            ]
    assert found == []
