"""A draft as sentences with source offsets, and edits that keep its markup whole."""

from storylint.document.chunk_moves import moved_order
from storylint.document.editing import (
    can_land,
    can_move,
    can_reach,
    chunks_of,
    heading_markup,
    insert_paragraph,
    move,
    move_chunks,
    set_front_matter,
)
from storylint.document.edits import apply_edits, minimal_edits
from storylint.document.files import Draft, decode_draft, read_draft
from storylint.document.guard import safe_fix
from storylint.document.limits import MAX_CHARACTERS, MAX_SENTENCES
from storylint.document.mobility import is_paragraph
from storylint.document.moves import slot_of
from storylint.document.outline import Chunk
from storylint.document.parser import parse
from storylint.document.types import (
    Block,
    BlockKind,
    Container,
    Directive,
    Document,
    Edit,
    Fix,
    FrontMatter,
    Gap,
    Heading,
    Placeholder,
    Prose,
    Scrap,
    Sentence,
    Span,
    Syntax,
    Under,
    overlaps,
)
from storylint.filetypes import SUFFIXES

__all__ = [
    "MAX_CHARACTERS",
    "MAX_SENTENCES",
    "SUFFIXES",
    "Block",
    "BlockKind",
    "Chunk",
    "Container",
    "Directive",
    "Document",
    "Draft",
    "Edit",
    "Fix",
    "FrontMatter",
    "Gap",
    "Heading",
    "Placeholder",
    "Prose",
    "Scrap",
    "Sentence",
    "Span",
    "Syntax",
    "Under",
    "apply_edits",
    "can_land",
    "can_move",
    "can_reach",
    "chunks_of",
    "decode_draft",
    "heading_markup",
    "insert_paragraph",
    "is_paragraph",
    "minimal_edits",
    "move",
    "move_chunks",
    "moved_order",
    "overlaps",
    "parse",
    "read_draft",
    "safe_fix",
    "set_front_matter",
    "slot_of",
]
