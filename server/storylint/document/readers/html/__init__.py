"""HTML, as Confluence, Google Docs and site generators export it."""

from collections.abc import Mapping, Sequence
from html import escape

from storylint.document.readers.html.blocks import read
from storylint.document.readers.reader import Reader
from storylint.document.readers.tree import Node
from storylint.document.types import Edit


def _heading(title: str, level: int, models: Mapping[int, str]) -> str:
    """Under a title of the page's own, a section may be an `<h1>`."""
    model = models.get(level, "")
    tag = model[1:3] if model[1:2] in ("h", "H") else f"h{level}"
    return f"<{tag}>{title}</{tag}>"


def _fit(_text: str, path: Sequence[Node], edit: Edit) -> list[Edit]:
    """Outside any block, the words are those of a `<meta>`, which an apostrophe might end."""
    is_in_attribute = not path[-1].inline and edit.start < edit.end and "<" not in edit.text
    return [Edit(edit.start, edit.end, edit.text.replace("'", "&#39;")) if is_in_attribute else edit]


READER = Reader(
    read=read,
    escape=lambda words: escape(words, quote=False),
    code=lambda words: f"<code>{escape(words, quote=False)}</code>",
    paragraph=lambda markup: f"<p>{markup}</p>",
    heading=_heading,
    field=lambda name, value: f'<meta name="{name}" content="{escape(value)}">',
    fit=_fit,
    has_lines=False,
)
