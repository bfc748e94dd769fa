"""What each note of a folder is called, and its links to the others as links that a campaign can follow."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from paravent.core.notes.links import CODE, find_links, loose
from paravent.core.text.errors import Refusal
from paravent.core.text.links import NOT_IN_LINKS
from paravent.core.text.spelling import fold, fold_key
from paravent.storage.exchange.markdown.text.blocks import FRONT_MATTER
from paravent.storage.exchange.markdown.text.notes import Note
from paravent.storage.exchange.markdown.text.plain import escaped, plain_name
from paravent.storage.exchange.plain_data import read_yaml

_TITLE = re.compile(r"^#[^\S\n]+(.+)", re.MULTILINE)
_FILE_LINK = re.compile(
    rf"{CODE.pattern}|(?<![!\\])\[(?P<label>[^\[\]\n|]{{1,200}})\]"
    r"\(<?(?P<path>[^()<>\n:\[\]|#]{1,300})\.md(?P<heading>#[^()<>\n\[\]|]{0,200})?>?\)",
    re.MULTILINE,
)


def front_matter(text: str) -> tuple[str, str]:
    """A note's front matter with its dashes, or "", and the rest of the note."""
    found = FRONT_MATTER.match(text)
    return (found[0], text[found.end() :]) if found else ("", text)


def properties(text: str) -> dict[str, Any]:
    """The title and the aliases of a note's front matter. What isn't valid YAML is only text."""
    found = FRONT_MATTER.match(text)
    if found and re.search(r"(?im)^(?:tit[lr]e|alias)", found[1]):
        with suppress(Refusal):
            if isinstance(data := read_yaml(found[1]), dict):
                return {fold_key(key): value for key, value in data.items()}
    return {}


def stated_title(text: str) -> str:
    """The title of its front matter, or else its only heading of the first level, if that comes first."""
    given = properties(text)
    stated = given.get("title") or given.get("titre")
    if isinstance(stated, str) and "{{" not in stated and (name := plain_name(escaped(stated))):
        return name
    body = re.sub(r"(?s)%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", "", CODE.sub("", front_matter(text)[1]))
    titles = list(_TITLE.finditer(body))
    is_sole = len(titles) == 1 and not re.search(r"(?m)^#{2,6} ", body[: titles[0].start()])
    return plain_name(titles[0][1].rstrip("# ")) if is_sole and "{{" not in titles[0][1] else ""


def file_title(note: Note) -> str:
    return plain_name(escaped(note.path.stem)) or "?"


def note_names(notes: list[Note]) -> list[str]:
    """A note is called as its file is, unless that name is made for a machine, as `02-the-loft` is."""
    names = []
    for note in notes:
        stem = note.path.stem
        is_index = fold(stem) in ("index", "readme", "_index")
        title = stated_title(note.text) if is_index or re.fullmatch(r"[a-z\d_-]+", stem) else ""
        names.append(
            title or (is_index and note.folders and plain_name(escaped(note.folders[-1]))) or file_title(note)
        )
    uses = Counter(map(fold, names))
    return [
        plain_name(escaped(f"{note.folders[-1]}/{name}")) if uses[fold(name)] > 1 and note.folders else name
        for note, name in zip(notes, names, strict=True)
    ]


def relinked(notes: list[Note], names: list[str]) -> list[Note]:
    """A link to a file, a path or an alias becomes one to the name of that note. No file is opened for it."""
    known: dict[tuple[str, ...], str] = {}
    for note, name in reversed(list(zip(notes, names, strict=True))):
        given = properties(note.text)
        aliases = given.get("aliases") or given.get("alias") or []
        known |= {
            (loose(str(alias)),): name for alias in (aliases if isinstance(aliases, list) else [aliases])
        }
    for note, name in sorted(zip(notes, names, strict=True), key=lambda pair: -len(pair[0].folders)):
        path = _path(note)
        known |= {path[at:]: name for at in range(len(path))}
    return [note._replace(text=_relinked(note, known)) for note in notes]


def _path(note: Note) -> tuple[str, ...]:
    return tuple(map(loose, (*note.folders, note.path.stem)))


def _relinked(note: Note, known: dict[tuple[str, ...], str]) -> str:
    def as_link(match: re.Match[str]) -> str:
        if not match["path"]:
            return match[0]
        address = NOT_IN_LINKS.sub(" ", " ".join(unquote(match["path"]).split()))
        heading = NOT_IN_LINKS.sub(" ", " ".join(unquote(match["heading"] or "").split())).strip()
        return f"[[{address}{'#' * bool(heading)}{heading}|{match['label']}]]"

    text = _FILE_LINK.sub(as_link, note.text) if ".md" in note.text else note.text
    pieces, at = [], 0
    for link in (link for link in find_links(text) if link.name and not link.is_attachment):
        name = _named(link.name, _path(note)[:-1], known)
        if name and loose(name) != loose(link.last_name):
            address = NOT_IN_LINKS.sub(" ", name) + f"#{link.heading}" * bool(link.heading)
            pieces += [text[at : link.start], "!" * link.is_embed, f"[[{address}|{link.label}]]"]
            at = link.end
    return "".join(pieces) + text[at:]


def _named(address: str, folders: tuple[str, ...], known: dict[tuple[str, ...], str]) -> str:
    """The note beside the one that links to it, or else any whose path ends so."""
    steps, path = address.split("/"), list(folders)
    for step in steps:
        path = path[:-1] if step == ".." else path if step == "." else [*path, loose(step)]
    return known.get(tuple(path)) or known.get(tuple(map(loose, steps))) or ""
