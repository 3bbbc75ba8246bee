"""Edits to a draft of any format. What can move is decided on its Markdown; the edit is made in its own markup."""

from storylint.document import chunk_moves, edits, front_matter, mobility, moves, outline
from storylint.document.native import fields, insertion
from storylint.document.native import moves as native_moves
from storylint.document.types import Document, Edit, Gap, Under


def can_move(document: Document, first: int, last: int) -> bool:
    """Whether sentences `first` to `last`, inclusive, can be lifted out with no harm to them or to what stays."""
    return mobility.can_move(document.as_markdown, first, last)


def can_land(document: Document, gap: Gap) -> bool:
    """Whether text can be put at the gap without breaking into a quotation, markup, a table or a list's lead-in."""
    return mobility.can_land(document.as_markdown, gap)


def can_reach(document: Document, index: int, gap: Gap | Under) -> bool:
    """Whether a sentence can be put at the gap, and stay in its own container."""
    return mobility.can_reach(document.as_markdown, index, gap)


def move(document: Document, first: int, last: int, gap: Gap | Under) -> tuple[Edit, ...] | None:
    """The edits that put sentences `first` to `last`, inclusive, at the gap. None if that is unsafe, or no change."""
    return (native_moves.move if document.twin else moves.move)(document, first, last, gap)


def chunks_of(document: Document) -> list[outline.Chunk]:
    """Its headings, and its paragraphs with whatever hangs on them."""
    return native_moves.chunks_of(document) if document.twin else outline.chunks_of(document)


def move_chunks(document: Document, members: range, before: int) -> tuple[Edit, ...] | None:
    """The edits that put these chunks before another, or at the end. None if that is unsafe, or no change."""
    return (native_moves.move_chunks if document.twin else chunk_moves.move_chunks)(document, members, before)


def insert_paragraph(document: Document, offset: int, text: str, *, before: bool = False) -> Edit:
    """Puts `text`, which is Markdown, after or before the top-level block that holds `offset`."""
    insert = insertion.insert_paragraph if document.twin else edits.insert_paragraph
    return insert(document, offset, text, before=before)


def heading_markup(document: Document, title: str) -> str:
    """A section heading for `insert_paragraph`, like the document's own."""
    return edits.heading_markup(document.as_markdown, title)


def set_front_matter(document: Document, key: str, value: str) -> Edit:
    """Sets a top-level key or, where that is a table, its `profile`. The rest stays as typed."""
    return (fields.set_field if document.twin else front_matter.set_front_matter)(document, key, value)
