import sys

import pytest


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Call it to install a package: its entry point, and its files by path."""
    folder = tmp_path / "site"
    folder.mkdir()
    monkeypatch.syspath_prepend(folder)
    modules = []

    def install(name, module, files=None, into=folder):
        info = into / f"{module}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {module}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[paravent]\n{name} = {module}\n")
        for path, text in (files or {}).items():
            (into / module / path).parent.mkdir(parents=True, exist_ok=True)
            (into / module / path).write_text(text, "utf-8")
        sys.path_importer_cache.pop(str(into), None)
        modules.append(module)

    yield install
    for name in [name for name in sys.modules if name.partition(".")[0] in modules]:
        del sys.modules[name]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "rules").mkdir()
    return tmp_path / "rules"
