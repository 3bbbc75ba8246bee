"""reStructuredText, as Docutils and Sphinx read it."""

import re
from collections.abc import Mapping, Sequence

from storylint.document.readers.reader import Reader
from storylint.document.readers.rst.blocks import ADORNMENT, read
from storylint.document.readers.tree import Node, marks_of, words_of
from storylint.document.types import Edit, overlaps

_SPECIAL = re.compile(r"[\\*`|]|_(?!\w)")
_LINE = re.compile(r"[^\r\n]+")
_REST_OF_CELL = re.compile(r"((?:[^\s|]| (?=[^\s|]))*+)( *+)([|\r\n]|\Z)?")


def _heading(title: str, level: int, models: Mapping[int, str]) -> str:
    lines = [line.strip() for line in _LINE.findall(models.get(level, ""))]
    unused = (sign for sign in "-~^=+*#" if not any(model.endswith(sign) for model in models.values()))
    rule = (lines[-1][0] if lines else next(unused, "'")) * max(len(title), 4)
    has_overline = len(lines) > 2 and lines[-3] == lines[-1]
    return f"{rule}\n" * has_overline + f"{title}\n{rule}"


def _in_heading(text: str, heading: Node, edit: Edit, growth: int) -> list[Edit]:
    """An underline is at least as long as its title."""
    *_, over, title, under = [None, *_LINE.finditer(text, heading.start, heading.end)]
    assert title and under
    more = under[0][-1] * (len(title[0].rstrip()) + growth - len(under[0]))
    rules = [rule for rule in (over, under) if rule and more and ADORNMENT.fullmatch(rule[0].strip())]
    return [edit, *(Edit(end := rule.start() + len(rule[0].rstrip()), end, more) for rule in rules)]


def _in_table(text: str, edit: Edit, growth: int) -> list[Edit]:
    """The spaces after a cell's words take up the change, so that the columns stay in line."""
    found = _REST_OF_CELL.match(text, edit.end)
    assert found
    rest, padding, wall = found.groups()
    if wall is not None and wall != "|":
        return [edit]
    if len(padding) - growth < (0 if wall else 2):
        return []
    return [Edit(edit.start, found.end(2), edit.text + rest + " " * (len(padding) - growth))]


def _is_linked_to(text: str, heading: Node) -> bool:
    """Every title is the name of a target."""
    name = r"\s+".join(map(re.escape, words_of(heading.inline).text.split()))
    return re.search(rf"\b{name}(?:`_|_>`_|_\b)", text, re.IGNORECASE) is not None


def _fit(text: str, path: Sequence[Node], edit: Edit) -> list[Edit]:
    growth = len(edit.text) - (edit.end - edit.start)
    links = (mark for mark in marks_of(path[-1].inline) if mark.style == "link" and overlaps(mark, edit))
    # The words of a `link`_ are the name of its target too.
    if any("<" not in (own := text[link.start : link.end]) and own not in edit.text and edit.text for link in links):
        return []
    if path[-1].kind == "heading" and _is_linked_to(text, path[-1]):
        return []
    is_in_one_line = _LINE.fullmatch(text[edit.start : edit.end] + edit.text) is not None
    if any(table.is_drawn for table in path[:-2]):
        return ([edit] if not growth else _in_table(text, edit, growth)) if is_in_one_line else []
    return _in_heading(text, path[-1], edit, growth) if path[-1].kind == "heading" and is_in_one_line else [edit]


READER = Reader(
    read=read,
    escape=lambda words: _SPECIAL.sub(r"\\\g<0>", words),
    code=lambda words: f"``{words}``",
    bold=lambda markup: f"**{markup}**",
    paragraph=lambda markup: markup,
    heading=_heading,
    # As a comment, since a field above the title is shown by all but Sphinx.
    field=lambda name, value: f".. {name}: {value}\n\n",
    fit=_fit,
)
