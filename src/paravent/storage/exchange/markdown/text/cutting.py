"""Cutting a text that is too long for a scene or a page."""

from __future__ import annotations

from paravent.storage.exchange.markdown.text.blocks import SECRET


def cut_text(text: str, size: int) -> tuple[str, str]:
    """A text in two, between paragraphs if it can be, and else between lines or words."""
    if len(text) <= size:
        return text, ""
    cuts = (text.rfind(gap, size // 2, size) for gap in ("\n\n#", "\n\n", "\n", " "))
    at = next((at for at in cuts if at > 0), size)
    kept, rest = text[:at].strip(), text[at:].strip()
    # The rest of a secret that is cut in two must still be one.
    opened = kept.count("%%") % 2 or kept.rfind("<!--") > kept.rfind("-->")
    if opened:
        opening, closing = ("%%", "%%") if kept.count("%%") % 2 else ("<!--", "-->")
        return f"{kept}{closing}", f"{opening}{rest}"
    is_in_quote = not text.startswith("\n\n", at) and kept.rpartition("\n")[2].startswith(">")
    return kept, f"> [!{SECRET}]\n{'' if rest.startswith('>') else '> '}{rest}" if is_in_quote else rest
