"""HTML, as Confluence, Google Docs and site generators export it."""

import re
from collections.abc import Mapping, Sequence
from html import escape

from storylint.document.readers.html.blocks import read
from storylint.document.readers.reader import Reader
from storylint.document.readers.tree import Node
from storylint.document.types import Edit

_TAG = re.compile(r"</?\w+")


def _heading(title: str, level: int, models: Mapping[int, str]) -> str:
    """Under a title of the page's own, a section may be an `<h1>`."""
    model = models.get(level, "")
    tag = model[1:3] if model[1:2] in ("h", "H") else f"h{level}"
    return f"<{tag}>{title}</{tag}>"


def _fit(text: str, path: Sequence[Node], edit: Edit) -> list[Edit]:
    node, old = path[-1], text[edit.start : edit.end]
    if not old or not edit.text or (edit.start, edit.end) == (node.start, node.end):
        return [edit]
    if node.inline:
        return [edit] if _TAG.findall(old) == _TAG.findall(edit.text) else []
    # Words outside any block are those of a `<meta>`, which an apostrophe might end.
    return [edit if "<" in edit.text else Edit(edit.start, edit.end, edit.text.replace("'", "&#39;"))]


READER = Reader(
    read=read,
    escape=lambda words: escape(words, quote=False),
    code=lambda words: f"<code>{escape(words, quote=False)}</code>",
    bold=lambda markup: f"<b>{markup}</b>",
    paragraph=lambda markup: f"<p>{markup}</p>",
    heading=_heading,
    field=lambda name, value: f'<meta name="{name}" content="{escape(value)}">',
    fit=_fit,
    has_lines=False,
)
