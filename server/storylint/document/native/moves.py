"""Moves sentences, paragraphs and sections. A move is offered only if it can be made in the Markdown too."""

from collections.abc import Iterator, Sequence

from storylint.document import chunk_moves, moves, outline
from storylint.document.containers import homes
from storylint.document.edits import apply_edits, merged, minimal_edits
from storylint.document.habits import habits_of
from storylint.document.layout import SOFT_BREAK, rewrap
from storylint.document.native.guard import keeps_markup
from storylint.document.native.insertion import put_blocks
from storylint.document.native.lifting import Lifted, lift
from storylint.document.native.nodes import Run, is_numbered, margin_of, path_to, put_beside, run_over, wall_of, without
from storylint.document.parser import parse
from storylint.document.readers import reader_of
from storylint.document.readers.projection import placed_span
from storylint.document.readers.tree import Node, marks_of
from storylint.document.types import Document, Edit, Gap, Under


def _reading(document: Document) -> tuple[object, ...]:
    return (
        [(sentence.text, sentence.kind == "quote") for sentence in document.sentences],
        [(heading.text, heading.level) for heading in document.headings],
        homes(document.as_markdown),
        len(document.placeholders),
    )


def _is_sound(document: Document, moved: Document, model: Document) -> bool:
    return _reading(moved) == _reading(model) and keeps_markup(document, moved)


def _in_markdown(document: Document, edits: Sequence[Edit]) -> Document:
    return parse(apply_edits(document.as_markdown.text, edits), "markdown")


def _is_at_edge(document: Document, gap: Gap, node: Node) -> bool:
    other = gap.sentence + (1 if gap.side == "after" else -1)
    return not (0 <= other < len(document.sentences) and node.start <= document.sentences[other].start < node.end)


def _as_item(document: Document, item: Node, words: str, *, after: bool) -> Iterator[Edit]:
    """With the markup of the item that it stands beside."""
    text, own = document.text, item.children[0]
    opening = text[item.start : own.start]
    # Whatever lies in an HTML list is read as an item, but only an `<li>` is one to copy.
    is_model = (reader_of(document.syntax).has_lines or opening.lower().startswith("<li")) and "id=" not in opening
    if is_model and len(item.children) == 1 and "[" not in item.marker and not is_numbered(document, item):
        yield put_beside(document, item, opening + words + text[own.end : item.end], after=after)


def _arrivals(document: Document, lifted: Lifted, place: Gap | Under) -> Iterator[Edit]:
    reader, habits = reader_of(document.syntax), habits_of(document)
    host = document.sentences[place.sentence] if isinstance(place, Gap) else document.headings[place.heading]
    path = path_to(document, host.start, host.end)
    if path[wall_of(path)] is not lifted.wall or path[-1] is lifted.wall:
        return
    words = lifted.words and (SOFT_BREAK.sub(" ", lifted.words) if reader.has_lines else lifted.words)
    blocks = lifted.blocks or (words and reader.paragraph(words))
    if isinstance(place, Under):
        yield from [put_blocks(document, host.start, [blocks], after=True)] if blocks else ()
        return
    unit, after = path[wall_of(path) + 1], place.side == "after"
    stands_apart = unit.kind == "quote" or not words or (lifted.blocks and unit.kind == "paragraph")
    if blocks and stands_apart and _is_at_edge(document, place, unit):
        yield put_beside(document, unit, blocks, after=after)
    if words and unit.kind != "quote":
        if path[-2].kind == "item" and _is_at_edge(document, place, path[-2]):
            yield from _as_item(document, path[-2], words, after=after)
        is_own_line = reader.has_lines and habits.sentence_a_line and margin_of(document.text, path[-1]) == ""
        space = habits.newline if is_own_line else " "
        yield Edit(host.end, host.end, space + words) if after else Edit(host.start, host.start, words + space)


def _rewrapping(before: Document, after: Document) -> Iterator[Edit]:
    """Wraps again the top-level paragraphs that the move changed."""
    habits, old = habits_of(before), {before.text[block.start : block.end] for block in before.blocks}
    for block in after.blocks if habits.width and reader_of(before.syntax).has_lines else ():
        if block.kind == "paragraph" and after.text[block.start : block.end] not in old:
            path = path_to(after, block.start, block.end)
            if len(path) == 2 and not any(mark.style in ("break", "comment") for mark in marks_of(path[1].inline)):
                yield rewrap(after, block, habits)


def move(document: Document, first: int, last: int, place: Gap | Under) -> tuple[Edit, ...] | None:
    twin = document.as_markdown
    if not (wanted := moves.move(twin, first, last, place)) or not (lifted := lift(document, first, last)):
        return None
    model = _in_markdown(document, wanted)
    for arrival in _arrivals(document, lifted, place):
        edits = merged(lifted.removal, arrival)
        moved = parse(apply_edits(document.text, edits), document.syntax)
        if moved.text != document.text and _is_sound(document, moved, model):
            tidied = apply_edits(moved.text, _rewrapping(document, moved))
            is_tidier = tidied != moved.text and _is_sound(document, parse(tidied, document.syntax), model)
            return minimal_edits(document.text, tidied) or None if is_tidier else edits
    return None


def chunks_of(document: Document) -> list[outline.Chunk]:
    assert document.origins
    chunks = outline.chunks_of(document.as_markdown)
    spans = (placed_span(document.origins, chunk.start, chunk.end) for chunk in chunks)
    return [chunk._replace(start=span.start, end=span.end) for chunk, span in zip(chunks, spans, strict=True)]


def _anchors(document: Document, chunks: Sequence[outline.Chunk], before: int, run: Run) -> Iterator[tuple[Node, bool]]:
    """The blocks of the run's own parent that it could go before, or after."""
    siblings = run.parent.children
    if before < len(chunks):
        yield from ((node, False) for node in siblings if node.start <= chunks[before].start < node.end)
    if before:
        yield from ((node, True) for node in siblings if node.start < chunks[before - 1].end <= node.end)


def move_chunks(document: Document, members: range, before: int) -> tuple[Edit, ...] | None:
    chunks = chunks_of(document)
    if not (wanted := chunk_moves.move_chunks(document.as_markdown, members, before)):
        return None
    if not (run := run_over(document, chunks[members[0]].start, chunks[members[-1]].end)):
        return None
    model = _in_markdown(document, wanted)
    for node, after in _anchors(document, chunks, before, run):
        edits = merged(
            without(document, run), put_beside(document, node, document.text[run.start : run.end], after=after)
        )
        moved = parse(apply_edits(document.text, edits), document.syntax)
        if numbers := list(chunk_moves.renumbering(document, moved)):
            moved = parse(apply_edits(moved.text, numbers), document.syntax)
        if _is_sound(document, moved, model):
            return minimal_edits(document.text, moved.text) if numbers else edits
    return None
