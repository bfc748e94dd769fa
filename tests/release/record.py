"""Records the checked-out release: python -m tests.release.record VERSION"""

import json
import os
import re
import shlex
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.playing import (
    DATA,
    call,
    commands,
    forget_packages,
    play,
    public,
    read_case,
    table_replies,
    write_case,
)

SCRIPTS = Path(__file__).resolve().parent / "scripts"
ROOT = SCRIPTS.parents[2]


class Case:
    def __init__(self, release, name):
        self.release, self.name, self.steps, self.secrets = release, name, [], []

    def do(self, **step):
        self.steps.append((step, play(step, self.release)))
        return self.steps[-1][1]

    def freeze(self, name, content, folder=None):
        """Keeps a file, and copies it in. Python gets another suffix, so that no tool rewrites or runs it."""
        frozen = f"{folder or self.name}/{name}" + (".txt" if name.endswith(".py") else "")
        file = self.release / "files" / frozen.replace("pyproject.toml", "pyproject.toml.txt")
        assert not file.exists() or file.read_bytes() == content, file
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        self.do(copy={name: file.relative_to(self.release / "files").as_posix()})

    def converse(self, step, marked):
        """Plays lines, of which those marked `!` must be refused, and those with `=> WORDS` must say them."""
        lines = [line.removeprefix("! ").partition(" => ")[0] for line in marked]
        marked = commands({"lines": marked})
        says = {str(at): line.split(" => ")[1:] for at, line in enumerate(marked) if " => " in line}
        seen = self.do(**step, **({"lines": lines} if lines else {}), **({"says": says} if says else {}))
        for at, (line, reply) in enumerate(zip(marked, seen.get("replies", ()), strict=False)):
            assert reply["ok"] != line.startswith("! "), (self.name, line)
            assert reply.get("says") == says.get(str(at)), (self.name, line)
        return seen

    def paravent(self, args, lines, code=0):
        if lines in (["undo *"], ["redo *"]):
            with TemporaryDirectory() as trial, chdir(shutil.copytree(".", Path(trial, "copy"))):
                count = len(call(args, [lines[0][:4]] * 500)[1].splitlines())
            lines = [lines[0][:4]] * (count - 1) + [f"! {lines[0][:4]}"]
        seen = self.converse(
            {"paravent": args} | ({"secrets": self.secrets} if "--as" in args else {}), lines
        )
        assert seen["exit"] == code and not seen.get("leaks"), (
            self.name,
            args,
            seen["exit"],
            seen.get("leaks"),
        )

    def follow(self, order, words, lines):
        """One paragraph of a script. The README lists the orders."""
        if order.startswith("$"):
            self.paravent(words, lines, int(order[1:] or 0))
        elif order == "@table":
            self.converse({"table": words}, lines)
        elif order == "@write":
            self.freeze(words[0], "".join(f"{line}\n" for line in lines).encode())
        elif order == "@copy":
            self.freeze(words[1], (ROOT / words[0]).read_bytes(), "shared")
        elif order == "@secrets":
            self.secrets = words
        elif order == "@read":
            seen = self.do(read=words[0], words=[word.removeprefix("!") for word in words[1:]])
            assert seen.get("has", []) == [word for word in words[1:] if word[0] != "!"], (self.name, seen)
        elif order == "@save":
            backup = max(Path(f"{words[0]}.backups").iterdir(), key=lambda file: file.stat().st_mtime_ns)
            for name in (words[0], f"{words[0]}.journal", backup.as_posix()):
                self.freeze(name, Path(name).read_bytes(), f"saved/{Path(words[0]).stem}")
        else:
            assert order == "@open", order
            saved = self.release / "files" / "saved" / Path(words[0]).stem
            names = sorted(file.relative_to(saved).as_posix() for file in saved.rglob("*") if file.is_file())
            self.do(copy={name: f"saved/{saved.name}/{name}" for name in names})

    def script(self, text):
        for head, body in re.findall(r"^([$@].*)\n((?:[^$@\n].*\n)*)", text, re.MULTILINE):
            order, *words = shlex.split(head)
            self.follow(order, words, body.splitlines())

    def page(self, text):
        """The examples of a page of docs/plugins."""
        blocks = re.findall(r"^```(\w*)(.*?)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
        self.package = ""
        for number, (language, words, body) in enumerate(blocks, 1):
            if language == "text":
                self.example(words.split(), body)
            elif language == "console":
                for line in re.findall(r"^\$ (.*)", body, re.MULTILINE):
                    self.shell(*shlex.split(line))
            else:
                named = re.match(r"# ([\w/-]+\.(?:py|toml|md))(, continued)?\n", body)
                file = Path(self.package, named[1] if named else "example.py")
                before = file.read_text("utf-8") if not named or named[2] else ""
                before = before if named else before.partition("@hookimpl")[0]
                self.freeze(file.as_posix(), (before + body).encode(), f"{self.name}/{number}")

    def example(self, words, body):
        found = re.findall(r"^> (.*)\n(! )?", body, re.MULTILINE)
        source = "".join(Path(word).read_text("utf-8") for word in words if "." in word)
        step = {"table": words, "lines": [line for line, _ in found]}
        if column := re.search(r'\.column\("(.*?)"', source):
            step["column"] = column[1]
        # The plugin's own sentences must come out as they are.
        sentences = [text for text in re.findall(r'"([^"\n]*)"', source) if re.search(r"[.!}]$", text)]
        patterns = [r"\w+".join(map(re.escape, re.split(r"\{.*?\}", text))) for text in sentences]
        marked = []
        for (line, mark), reply in zip(found, table_replies(step), strict=True):
            text = " ".join([*reply.get("log", ()), reply.get("error", "")])
            said = [match[0] for pattern in patterns if (match := re.search(pattern, text))]
            marked.append(" => ".join([mark + line, *said]))
        del step["lines"]
        self.converse(step, marked)

    def shell(self, program, *words):
        if words[:2] == ("plugins", "new"):
            assert call(words)[0] == 0
            for file in sorted(Path(words[2]).rglob("*.*")):
                self.freeze(file.as_posix(), file.read_bytes())
        elif program == "cd":
            self.package = words[0]
        elif program == "pip":
            self.do(install=self.package)
        elif program == "pytest":
            assert self.do(tests=self.package or ".")["passed"]
        else:
            self.paravent([*words, "--json"] if words[0] == "plugins" else list(words), [])


def record(release, name, method, text):
    case = Case(release, name)
    with TemporaryDirectory() as folder, TemporaryDirectory() as home, chdir(folder):
        os.environ.update(PARAVENT_HOME=home, LANGUAGE="en")
        method(case, text)
        forget_packages()
    write_case(release / f"{name}.jsonl", case.steps)
    assert read_case(release / f"{name}.jsonl") == case.steps


def public_names():
    """Every name that docs/plugins/api.md lists."""
    for section in (ROOT / "docs/plugins/api.md").read_text("utf-8").split("\n## ")[1:]:
        owner = section.split()[0]
        for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE):
            for name in re.findall(r"`(\w+)[^`]*`", cell):
                yield name if owner == "paravent" else f"{owner}.{name}"
    yield from ("Table", "Table.__getitem__")


def main(version):
    release = DATA / version
    release.mkdir(parents=True)  # A release is recorded once.
    for script in sorted(SCRIPTS.glob("*.txt")):
        _, *parts = re.split(r"^== (.*)\n", script.read_text("utf-8"), flags=re.MULTILINE)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            record(release, f"{script.stem}/{name}", Case.script, text)
    for page in sorted((ROOT / "docs/plugins").glob("*.md")):
        if "```" in (text := page.read_text("utf-8")):
            record(release, f"docs/{page.stem}", Case.page, text)
    rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(public(name))}" for name in public_names())
    (release / "names.json").write_bytes(f"{{\n{rows}\n}}\n".encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
