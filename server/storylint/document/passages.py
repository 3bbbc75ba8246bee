"""Reads one leaf into blocks of sentences. Offsets are into the leaf's source, so the result can be reused."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from typing import Literal, NamedTuple

from storylint.document.inline import Markup, read_inline
from storylint.document.limits import MAX_SENTENCES, too_long
from storylint.document.lines import MARKER, Context, Group, group_lines, line_start
from storylint.document.pieces import Piece
from storylint.document.placeholders import has_words, take_placeholders
from storylint.document.sentences import enclosures, split
from storylint.document.types import BlockKind, Directive, Placeholder, Prose
from storylint.document.visible import WALL, Visible
from storylint.memory import remembered

_PREFIX = re.compile(rf"(?:[\s>\u200b\ufeff]|{MARKER})*+(?:\[[ xX]\] +)?")
_TIME_AND_STOP = re.compile(r"\d[\d:/ -]{3,18}(?=\. )")
_REST_OF_LINE = re.compile(r"(?:[^\r\n]*[^\s\\])?")
# A heading's words, without a colon.
_TITLE = re.compile(r".*[^:\s]|.")


class Passage(NamedTuple):
    kind: BlockKind | Literal["heading", "other"]
    line: int
    start: int
    end: int
    # Each sentence, or the heading, and whether it is tied to what comes before and after.
    prose: tuple[tuple[Prose, bool, bool], ...] = ()
    level: int = 0
    # Its text, or its opening, if that makes no sentence.
    scrap: Prose | None = None
    is_header: bool = False


class Content(NamedTuple):
    passages: tuple[Passage, ...]
    placeholders: tuple[Placeholder, ...]
    directives: tuple[Directive, ...]


class _Spans:
    def __init__(self, spans: list[tuple[int, int]]) -> None:
        spans = sorted(spans)
        self.starts = [start for start, _ in spans]
        self.reach = [0, *accumulate((end for _, end in spans), max)]

    def __contains__(self, offset: int) -> bool:
        """Whether the offset is strictly inside any of them."""
        return self.reach[bisect_left(self.starts, offset)] > offset


def _sentences(
    words: Visible, markup: Markup, marked: _Spans, *, has_leftovers: bool
) -> list[tuple[Prose, bool, bool]]:
    quoted = _Spans(enclosures(words.mask))
    found = []
    # The later sentences of a wrapped cell would stand among those of the next.
    boundaries = [(0, len(words.mask))] if markup.wraps_at else list(islice(split(words.mask), MAX_SENTENCES + 1))
    if len(boundaries) > MAX_SENTENCES:
        raise too_long(MAX_SENTENCES, "sentences")
    for start, end in boundaries:
        if has_words(words.mask[start:end], besides_leftovers=has_leftovers):
            sentence = words.cut(start, end)
            first, last = markup.around(sentence)
            found.append(
                (sentence.prose(first, last), start in quoted or first in marked, end in quoted or last in marked)
            )
    return found


def _kind(group: Group, context: Context) -> BlockKind:
    if group.kind in ("cell", "header"):
        return "cell"
    if group.kind in ("paragraph", "item"):
        return "item" if group.kind == "item" else "paragraph"
    return context.role if context.role in ("item", "quote", "cell") else "paragraph"


def read_leaf(source: str, pieces: tuple[Piece, ...], context: Context) -> Content:
    if context.role == "other":
        return Content((Passage("other", 0, 0, len(source)),), (), ())
    words, markup = read_inline(source, pieces)
    words, placeholders, notes = take_placeholders(words, markup.italic if context.role != "heading" else [])
    markup.closers.update(notes)
    # What stands between the tags of an HTML block or a template is tied to them.
    marked = _Spans([(-1, len(source) + 1)] if WALL in words.mask else markup.spans)
    groups = [group for group in group_lines(source, words, markup, context) if group.start < group.end]
    parts = [words.cut(group.start, group.end).on_one_line() for group in groups]
    extents = [*map(markup.around, parts), (len(source), len(source))]
    passages: list[Passage] = []
    for group, part, ((first, last), (limit, _)) in zip(groups, parts, pairwise(extents), strict=True):
        line = line_start(source, first, passages[-1].end if passages else 0)
        start = min(first, _end_of(_PREFIX, source, line, first + 1))
        if group.kind == "log":
            passages.append(Passage("other", line, start, _end_of(_REST_OF_LINE, source, last, max(last, limit))))
            placeholders = [found for found in placeholders if not first <= found.start < last]
        elif group.kind == "heading":
            title = part.cut(0, _end_of(_TITLE, part.text, 0, len(part.text)))
            passages.append(
                Passage("heading", line, start, last, ((title.prose(first, last), False, False),), group.level)
            )
        else:
            is_header = "header" in (context.role, group.kind)
            is_told = not is_header and context.role != "property"
            prose = _sentences(part, markup, marked, has_leftovers=bool(placeholders)) if is_told else []
            end = _end_of(_REST_OF_LINE, source, last, max(last, limit))
            scrap = part.prose(first, last) if part.text and not prose else _opening(part, first, prose)
            passages.append(Passage(_kind(group, context), line, start, end, tuple(prose), 0, scrap, is_header))
    if markup.wraps_at:
        passages = [_on_first_line(passage, markup.wraps_at) for passage in passages]
        placeholders = [replace(found, end=_line_end(source, found.start, found.end)) for found in placeholders]
    return Content(
        tuple(passages or [Passage("other", 0, 0, len(source))]), tuple(placeholders), tuple(markup.directives)
    )


def _line_end(source: str, start: int, end: int) -> int:
    return start + len(source[start:end].partition("|")[0].rstrip())


def _on_first_line(passage: Passage, end: int) -> Passage:
    """A wrapped cell keeps all its words and their places, but takes up only its first line."""

    def clipped(prose: Prose) -> Prose:
        return replace(prose, end=max(min(prose.end, end), prose.start + 1))

    return passage._replace(
        end=max(end, passage.start + 1),
        prose=tuple((clipped(prose), before, after) for prose, before, after in passage.prose),
        scrap=passage.scrap and clipped(passage.scrap),
    )


def _opening(part: Visible, first: int, prose: Sequence[tuple[Prose, bool, bool]]) -> Prose | None:
    """A time with a full stop, as in "21:45. It fails.", is no sentence, and no part of the next."""
    found = _TIME_AND_STOP.match(part.text)
    if not (found and prose) or prose[0][0].text.startswith(found[0]):
        return None
    own = part.cut(0, found.end())
    return own.prose(first, own.ends[-1])


def _end_of(pattern: re.Pattern[str], source: str, start: int, end: int) -> int:
    found = pattern.match(source, start, end)
    return found.end() if found else start


_Contents = dict[tuple[str, tuple[Piece, ...], Context], Content]


@remembered
def _recent() -> deque[_Contents]:
    """The leaves of the last few texts to be parsed, newest first. A keystroke changes only one of them."""
    return deque(maxlen=4)


class LeafReader:
    """Reads the leaves of one draft."""

    def __init__(self) -> None:
        self._contents: _Contents = {}
        self._known = (*_recent(), self._contents)
        _recent().appendleft(self._contents)

    def read(self, source: str, pieces: tuple[Piece, ...], context: Context) -> Content:
        key = (source, pieces, context)
        for contents in self._known:
            if content := contents.get(key):
                break
        else:
            content = read_leaf(*key)
        self._contents[key] = content
        return content
