"""A draft as the chunks that move whole: its headings, and its paragraphs with whatever hangs on them."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from storylint.document.containers import container_at, containers_around
from storylint.document.landing import starts_line
from storylint.document.mobility import is_bound, is_group_edge
from storylint.document.types import Document

_RULE = re.compile(r" {0,3}([-*_])(?: ?\1){2,}\s*")
_DEFINITION = re.compile(r"^ {0,3}\[[^\]\r\n]+\]:", re.MULTILINE)


class Chunk(NamedTuple):
    # From the start of its first line to the end of its last.
    start: int
    end: int
    blocks: range
    sentences: range
    # An index into `Document.headings`. A heading's chunk has sentences where they share its line or its wrapper.
    heading: int | None


def _opens_aside(document: Document, index: int) -> bool:
    """Whether a block starts a container that holds a sentence or a heading. Any other hangs on what is above it."""
    blocks = document.blocks
    found = container_at(document, blocks[index].start)
    if found is None:
        return False
    end = [document.containers[found], *containers_around(document, blocks[index].start + 1)][-1].end
    inside = takewhile(lambda block: block.line < end, (blocks[at] for at in range(index, len(blocks))))
    return any(block.kind == "heading" or (block.sentences and block.kind != "cell") for block in inside)


def _openers(document: Document) -> Iterator[int]:
    """The blocks that start a chunk."""
    text, blocks = document.text, document.blocks
    is_under_heading = False
    for index, block in enumerate(blocks):
        is_free = is_group_edge(document, index, -1) and starts_line(text, block)
        if not index or (is_free and not any(containers_around(document, block.line))):
            is_prose = bool(block.sentences) and block.kind != "cell" and text[block.line : block.line + 4].strip()
            is_own = not is_bound(document, block.sentences[0]) if is_prose else _opens_aside(document, index)
            if not index or is_under_heading or block.kind == "heading" or is_own:
                yield index
            is_under_heading = False
        is_under_heading = block.kind == "heading" or (is_under_heading and block.kind == "other")


def _end(document: Document, members: range) -> int:
    """A closing rule belongs to the gap below it, and the links and notes that end a draft stay at its end."""
    text, blocks = document.text, document.blocks
    start, is_last = blocks[members[0]].line, members.stop == len(blocks)
    limit = len(text) if is_last else blocks[members.stop].line
    if is_last and (definition := _DEFINITION.search(text, start + 1)):
        limit = definition.start()
    rule = next((blocks[index] for index in reversed(members[1:]) if blocks[index].line < limit), None)
    if rule and rule.kind == "other" and _RULE.fullmatch(text, rule.line, limit):
        limit = rule.line
    # Spaces at the end of a line stay on it.
    end = start + len(text[start:limit].rstrip())
    return limit - len(text[end:limit].lstrip(" \t"))


def _first_with_words(document: Document, members: range) -> int:
    """A heading may stand below its label, or below the mark that opens its wrapper."""
    return next((index for index in members if document.blocks[index].kind != "other"), members[0])


def chunks_of(document: Document) -> list[Chunk]:
    """In order. Between two of them is only white space, or a rule."""
    blocks = document.blocks
    heading_blocks = (index for index, block in enumerate(blocks) if block.kind == "heading")
    headings = {block: heading for heading, block in enumerate(heading_blocks)}
    return [
        Chunk(
            blocks[first].line,
            _end(document, range(first, stop)),
            range(first, stop),
            range(blocks[first].sentences.start, blocks[stop - 1].sentences.stop),
            headings.get(_first_with_words(document, range(first, stop))),
        )
        for first, stop in pairwise([*_openers(document), len(blocks)])
    ]
