"""A draft as sentences with source offsets, and edits that keep its markup whole."""

from storylint.document.chunk_moves import move_chunks, moved_order
from storylint.document.edits import apply_edits, heading_markup, insert_paragraph, minimal_edits
from storylint.document.files import Draft, decode_draft, read_draft
from storylint.document.front_matter import set_front_matter
from storylint.document.landing import Under
from storylint.document.limits import MAX_CHARACTERS, MAX_SENTENCES
from storylint.document.mobility import can_land, can_move, can_reach, is_paragraph, is_walled_off
from storylint.document.moves import move, slot_of
from storylint.document.outline import Chunk, chunks_of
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
    "is_walled_off",
    "minimal_edits",
    "move",
    "move_chunks",
    "moved_order",
    "overlaps",
    "parse",
    "read_draft",
    "set_front_matter",
    "slot_of",
]
