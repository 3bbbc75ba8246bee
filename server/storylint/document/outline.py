"""A draft as the chunks that move whole: its headings, and its paragraphs with whatever hangs on them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from storylint.document.landing import starts_line
from storylint.document.mobility import is_bound, is_group_edge
from storylint.document.types import Document

_WRAPPER = re.compile(
    r"(?:<|\{\{[<%] *|\{%-? *)(?P<closes>/ *|end)?(?P<name>[A-Za-z][\w.-]*)"
    r"|<!-- *(?P<directive>storylint)-(?:disable|(?P<enables>enable))|^(?P<fence>:::+|%%)",
    re.MULTILINE,
)
_RULE = re.compile(r" {0,3}([-*_])(?: ?\1){2,}\s*")
_DEFINITION = re.compile(r"^ {0,3}\[[^\]\r\n]+\]:", re.MULTILINE)


class Chunk(NamedTuple):
    # From the start of its first line to the end of its last.
    start: int
    end: int
    blocks: range
    sentences: range
    # An index into `Document.headings`. A heading's chunk has sentences only where they share its line.
    heading: int | None


def _wrapped_spans(text: str) -> Iterator[tuple[int, int]]:
    """From each opening tag, shortcode or fence to what closes it."""
    opened: dict[str, list[int]] = defaultdict(list)
    for tag in _WRAPPER.finditer(text):
        starts = opened[tag["name"] or tag["directive"] or tag["fence"]]
        if not (tag["closes"] or tag["enables"] or (tag["fence"] and starts)):
            starts.append(tag.start())
        elif starts:
            yield starts.pop(), tag.end()


def _openers(document: Document) -> Iterator[int]:
    """The blocks that start a chunk."""
    text, blocks = document.text, document.blocks
    wrapped = [(start, end) for start, end in _wrapped_spans(text) if "\n" in text[start:end]]
    for index, block in enumerate(blocks):
        if index and (
            not is_group_edge(document, index, -1)
            or not starts_line(text, block)
            or any(start < block.line < end for start, end in wrapped)
        ):
            continue
        is_prose = bool(block.sentences) and block.kind != "cell" and text[block.line : block.line + 4].strip()
        if (
            index == 0
            or "heading" in (block.kind, blocks[index - 1].kind)
            or any(start == block.start for start, _ in wrapped)
            or (is_prose and not is_bound(document, block.sentences[0]))
        ):
            yield index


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
            headings.get(first),
        )
        for first, stop in pairwise([*_openers(document), len(blocks)])
    ]
