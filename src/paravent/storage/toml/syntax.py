"""From TOML text to plain values, with errors that say how to mend the line."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from paravent.core.text.messages import Text, tr
from paravent.files.toml_errors import inline_table_problem
from paravent.files.toml_limits import LITERAL, TOO_DEEP, TOO_LARGE, nesting_problem, problem_before_parsing
from paravent.files.toml_repair import repair_keys
from paravent.storage.toml.report import ProblemReport

_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_PAIR = re.compile(r"([^=]+=)\s*(.*?)(?: #.*)?")
_STRAIGHT = str.maketrans(dict.fromkeys("“”„«»", '"'))
# The file is parsed again after each bad line. This limits the characters parsed in all.
_REREADING = 2**21


def _diagnose(line: str, message: str) -> tuple[Text, str | None]:
    """What is wrong with a line, and what to read in its place so as to find the file's other problems."""
    code, pair = LITERAL.sub("", line), _PAIR.fullmatch(line[:500].strip())
    if line.startswith("```"):
        return tr("Delete this line: it was copied with the text."), ""
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return tr("A merge left a conflict here. Keep one version, and delete the marks."), None
    if re.search("[“”„«»‘]|=\\s*’", code) or (line.count('"') % 2 and re.search("[“”„«»]", line)):
        mended = line.translate(_STRAIGHT)
        problem = tr('TOML takes no curly quotes. Use straight ones: "…".')
        return problem, mended if mended != line else re.sub("[‘’]", '"', line)
    if message.startswith(
        ("Cannot overwrite", "Cannot declare", "Cannot redefine", "Duplicate", "Cannot mut")
    ):
        problem = tr("{key} is given twice. Keep one, or add the [[…]] line that is missing.", key=_key(line))
        return problem, "" if pair else None
    if pair and pair[2] and not re.search(r"""^['"\[{]|["\\=]""", pair[2]):
        mended = f'{pair[1]} "{pair[2]}"'
        return tr("This value needs double quotes: {line}", line=mended), mended
    if "\\" in line and re.search("escape|hex value|Unescaped", message, re.IGNORECASE):
        return tr("Between double quotes, write a backslash twice."), line.replace("\\", "/")
    if pair and line.count('"') % 2:
        return tr("A double quote is missing."), None
    problem = tr(
        'This is not TOML ({detail}). A line is key = 12, key = "text" or a [[header]].', detail=message[:80]
    )
    return problem, None


def _key(line: str) -> str:
    return line.partition("=")[0].strip()[:80]


def _loads(text: str, report: ProblemReport) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        text = repair_keys(text)
    lines, mended_lines = text.split("\n"), set[int]()
    for _ in range(1 + _REREADING // len(text)):
        report.source = "\n".join(lines)
        try:
            return tomllib.loads(report.source)
        except tomllib.TOMLDecodeError as error:
            where = _WHERE.search(str(error))
            number = int(where[1]) if where and where[1] else report.source.rstrip().count("\n") + 1
            problem, mended = _diagnose(lines[number - 1], _WHERE.sub("", str(error)))
            if braces := inline_table_problem(report.source, error):
                problem, mended = braces, None
        if number in mended_lines:
            break
        report.error(problem, number)
        if mended is None:
            break
        mended_lines.add(number)
        lines[number - 1] = mended
    raise report.failure()


def parse_toml(text: str, report: ProblemReport) -> dict[str, Any]:
    """The values of a text. It may report errors and still return, so that the rest gets checked."""
    report.source = text
    if problem := problem_before_parsing(text):
        raise report.failure(problem)
    try:
        values = _loads(text, report)
    except RecursionError:
        raise report.failure(TOO_DEEP) from None
    except ValueError:
        raise report.failure(TOO_LARGE) from None
    if problem := nesting_problem(values):
        raise report.failure(problem)
    return values
