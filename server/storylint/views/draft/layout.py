"""Lays a Markdown or plain text document out as boxes. Its blocks are the parser's, so the page shows what was read."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from storylint.document import Block, Document
from storylint.document.dialects import read_dialects
from storylint.document.front_matter import body_start
from storylint.document.leaves import leaves
from storylint.document.lines import line_start
from storylint.document.pieces import Leaf
from storylint.document.tables import Table, tables_of
from storylint.document.types import overlapping, starting_in
from storylint.views.draft.boxes import Box, Nest, margin_of
from storylint.views.draft.raw import MARGIN, raw_box
from storylint.views.draft.runs import Run, has_words, runs_of

_FOOTNOTE = re.compile(r"\[\^([^\]]+)\]:")
_TEMPLATE_TAG = re.compile(r"\{[{%][^\r\n]*[%}]\}")
_BLANK_LINE = re.compile(r"(?:\n|\r(?!\n))[ \t]*[\r\n]")
# Short rows are filled out with empty cells no further than this.
_WIDEST = 40


class _Part(NamedTuple):
    # Among the document's blocks.
    place: int
    block: Block
    leaf: Leaf
    runs: list[Run]


def _between(runs: Sequence[Run], start: int, end: int) -> list[Run]:
    return [runs[index].cut(start, end) for index in overlapping(runs, start, end)]


def _parts(document: Document) -> Iterator[_Part]:
    """Each block with its share of its leaf. A table in HTML is one part, since its header cells are no blocks."""
    text, blocks = document.text, document.blocks
    body = body_start(text, document.front_matter)
    found = list(leaves(read_dialects(text, body, document.syntax), document.syntax))
    firsts = [bisect_left(blocks, leaf.start, key=attrgetter("line")) for leaf in found]
    for leaf, (first, last) in zip(found, pairwise([*firsts, len(blocks)]), strict=True):
        runs = list(runs_of(text, leaf))
        if first < last and any(run.tag == "tr" for run in runs):
            yield _Part(first, blocks[first], leaf, runs)
            continue
        for index in range(first, last):
            above = _between(runs, leaf.start, blocks[index].line) if index == first else []
            end = blocks[index + 1].line if index + 1 < last else leaf.end
            yield _Part(index, blocks[index], leaf, above + _between(runs, blocks[index].start, end))


def _tables(document: Document, parts: dict[int, _Part]) -> dict[int, Table]:
    """By their first block. A cell that holds only a picture or a prompt is no cell to the rules, but is one here."""
    cells = {index for index, part in parts.items() if part.leaf.role in ("cell", "header")}
    blocks = tuple(block._replace(kind="cell") if i in cells else block for i, block in enumerate(document.blocks))
    tables = tables_of(replace(document, blocks=blocks))
    return {min((table.header or table.rows[0]).values()): table for table in tables}


def _table(table: Table, parts: dict[int, _Part], start: int) -> Box:
    rows = [row for row in (table.header, *table.rows) if row]
    width, box = min(max(map(max, rows)) + 1, _WIDEST), Box("table", start)
    for row in rows:
        held = (parts.get(row.get(column, -1)) for column in range(max(width, max(row) + 1)))
        cells = [Box("cell", start, runs=part.runs if part else [], is_header=row is table.header) for part in held]
        box.children.append(Box("row", start, cells))
    return box


def _html_table(runs: Sequence[Run], start: int) -> Box:
    rows = [Box("row", start, [Box("cell", start)])]
    for run in runs:
        if run.tag == "tr":
            rows.append(Box("row", start))
        elif run.tag in ("td", "th") or (run.text.strip() and not rows[-1].children):
            rows[-1].children.append(Box("cell", start, runs=[run] * (not run.tag), is_header=run.tag == "th"))
        elif rows[-1].children:
            rows[-1].children[-1].runs.append(run)
    # What stands before the first row, such as a caption, is a row of its own.
    return Box("table", start, rows[not has_words(rows[0].children[0].runs) :])


def _holds_prompt(document: Document, block: Block) -> bool:
    return bool(starting_in(document.placeholders, block.line, block.end))


def _box(document: Document, part: _Part, start: int, levels: dict[int, int]) -> Box | None:
    block, leaf, runs = part.block, part.leaf, part.runs
    if any(run.tag == "tr" for run in runs):
        return _html_table(runs, start)
    if block.kind == "heading":
        # The number of a section that is written as an item is in its margin.
        number = Run(block.line, block.start, document.text[block.line : block.start].lstrip("> \t"))
        return Box("heading", start, runs=[number, *runs], number=levels.get(part.place, 2))
    if leaf.role == "other" and leaf.pieces:
        label = _FOOTNOTE.search(document.text, block.line, start)
        return Box("footnote", start, runs=[Run(start, start, f"{label[1]} " if label else "", ("sup",)), *runs])
    if block.kind != "other" or (leaf.pieces and (not has_words(runs) or _holds_prompt(document, block))):
        return Box("paragraph", start, runs=runs) if any(run.text.strip() for run in runs) else None
    if leaf.role == "html":
        return Box("code", start, runs=runs) if runs else None
    if tag := _TEMPLATE_TAG.fullmatch(document.text[start : block.end].strip()) if leaf.pieces else None:
        return Box("mark", start, runs=[Run(start, start, tag[0])])
    return raw_box(document.text, block.line, start, block.end, is_log=bool(leaf.pieces))


def _summary(document: Document) -> Iterator[Run]:
    """Of the front matter, where quoting and folding stand between the letters."""
    for prose in document.front_matter.summary if document.front_matter else ():
        spans = (prose.source_span(at, at + 1) for at in range(len(prose.text)))
        yield from (Run(span.start, span.end, letter) for span, letter in zip(spans, prose.text, strict=True))
        yield Run(prose.end, prose.end, " ")


def _start_of(text: str, part: _Part) -> int:
    """Where its margin ends. A block with no prose starts with its line."""
    block, leaf = part.block, part.leaf
    if block.kind != "other":
        return block.start
    if leaf.pieces:
        return max(block.start, leaf.start + leaf.pieces[0][1])
    return margin.end() if (margin := MARGIN.match(text, block.line)) else block.start


def laid_out(document: Document) -> Box:
    text, nest, done = document.text, Nest(), 0
    if summary := list(_summary(document)):
        nest.root.children.append(Box("front", summary[0].start, runs=summary))
    parts = {part.place: part for part in _parts(document)}
    tables = _tables(document, parts)
    in_tables = {index for table in tables.values() for row in (table.header, *table.rows) for index in row.values()}
    levels = {bisect_right(document.blocks, h.start, key=attrgetter("line")) - 1: h.level for h in document.headings}
    for index, part in parts.items():
        block = part.block
        if index in in_tables and index not in tables:
            done = block.end
            continue
        start = _start_of(text, part)
        # A block that shares a line with the one before it stands beside that one.
        line = line_start(text, block.line, done)
        if line > done or not done:
            signs, column = margin_of(text, line, start)
            signs = [sign for sign in signs if sign.text == ">" or block.kind != "heading"]
            nest.enter(signs, column, start, is_after_gap=bool(_BLANK_LINE.search(text, done, start)))
        done = block.end
        if box := _table(tables[index], parts, start) if index in tables else _box(document, part, start, levels):
            if box.kind == "mark" and nest.innermost.kind != "quote" and (end := _opened(document, block)):
                nest.open_aside(start, end)
            nest.innermost.children.append(box)
    return nest.root


def _opened(document: Document, block: Block) -> int | None:
    """Where the container ends that this mark opens."""
    opened = starting_in(document.containers, block.line, block.end)
    return document.containers[opened[-1]].end if opened else None
