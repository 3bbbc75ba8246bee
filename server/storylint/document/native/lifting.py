"""Takes sentences out of a draft, and leaves its markup whole."""

import re
from typing import NamedTuple

from storylint.document.landing import space_after, space_before
from storylint.document.native.nodes import Run, is_numbered, path_to, run_over, wall_of, without
from storylint.document.readers.tree import Inline, Mark, Node, marks_of, stripped, words_of
from storylint.document.types import Document, Edit, Span

_PLAIN_MARKUP = re.compile(r"</?[\w:]++(?:\s(?:(?!(?<=\s)(?:id|name)=)[^<>])*+)?/?>|<!\[[^<>]*+>|&\w++;")
_LETTERS = re.compile(r"[^\W\d]{2}")


class Lifted(NamedTuple):
    removal: Edit
    # The innermost block that they may not leave.
    wall: Node
    # Their source as words for a paragraph, and as blocks of their own. Either may be lacking.
    words: str | None
    blocks: str | None


def _holds_words(inline: list[Inline], start: int, end: int) -> bool:
    words = words_of(inline)
    return any(start <= at < end and not letter.isspace() for letter, at in zip(words.text, words.starts, strict=True))


def _with_marks(leaf: Node, start: int, end: int) -> Span | None:
    """Widened to the marks that it would cut. None if one of those holds other words too."""
    for mark in marks_of(leaf.inline):
        if mark.start < start < mark.end < end or start < mark.start < end < mark.end:
            if _holds_words([mark], mark.start, start) or _holds_words([mark], end, mark.end):
                return None
            start, end = min(start, mark.start), max(end, mark.end)
        elif mark.style in ("break", "comment") and start <= mark.start < end:
            return None
    return Span(start, end)


def _is_all_of(leaf: Node, span: Span) -> bool:
    words = stripped(words_of(leaf.inline))
    others = (mark for mark in marks_of(leaf.inline) if _is_shown_outside(mark, span))
    return bool(words.text) and span.start <= words.starts[0] and words.ends[-1] <= span.end and not any(others)


def _is_shown_outside(mark: Mark, span: Span) -> bool:
    return mark.style in ("image", "note", "comment") and not span.start <= mark.start < span.end


def _whole_blocks(document: Document, path: list[Node], span: Span) -> Run | None:
    """With the item, list or quotation that they would leave empty, but never the wall around them."""
    run = run_over(document, span.start, span.end)
    if run is None or run.parent not in path[wall_of(path) :]:
        return None
    is_counted = run.parent.kind == "list" and is_numbered(document, run.nodes[0])
    return None if is_counted and run.nodes[-1] is not run.parent.children[-1] else run


def lift(document: Document, first: int, last: int) -> Lifted | None:
    text, head, tail = document.text, document.sentences[first], document.sentences[last]
    path = path_to(document, head.start, tail.end)
    leaf, wall = path[-1], path[wall_of(path)]
    span = _with_marks(leaf, head.start, tail.end)
    if span is None or any(node.kind == "table" for node in path):
        return None
    words = text[span.start : span.end] if leaf.kind == "paragraph" else None
    if words and not _is_all_of(leaf, span):
        if _holds_words(list(leaf.inline), leaf.start, span.start):
            return Lifted(Edit(space_before(text, span.start, leaf.start), span.end, ""), wall, words, None)
        return Lifted(Edit(span.start, space_after(text, span.end, leaf.end), ""), wall, words, None)
    if not (run := _whole_blocks(document, path, span)):
        return None
    # A comment, hidden words or an anchor would go with the block, and not arrive with the words.
    if words and _LETTERS.search(_PLAIN_MARKUP.sub(" ", text[run.start : span.start] + text[span.end : run.end])):
        return None
    are_blocks = run.parent is wall and all(node.kind in ("paragraph", "quote") for node in run.nodes)
    return Lifted(without(document, run), wall, words, text[run.start : run.end] if are_blocks else None)
