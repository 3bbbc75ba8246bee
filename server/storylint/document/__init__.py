"""A draft as sentences with source offsets, and edits that keep its markup whole."""

from storylint.document.files import SUFFIXES, Draft, decode_draft, read_draft
from storylint.document.limits import MAX_CHARACTERS, MAX_SENTENCES
from storylint.document.parser import parse
from storylint.document.types import (
    Block,
    BlockKind,
    Directive,
    Document,
    Edit,
    FrontMatter,
    Gap,
    Heading,
    Placeholder,
    Prose,
    Sentence,
    Span,
    Syntax,
)

__all__ = [
    "MAX_CHARACTERS",
    "MAX_SENTENCES",
    "SUFFIXES",
    "Block",
    "BlockKind",
    "Directive",
    "Document",
    "Draft",
    "Edit",
    "FrontMatter",
    "Gap",
    "Heading",
    "Placeholder",
    "Prose",
    "Sentence",
    "Span",
    "Syntax",
    "decode_draft",
    "parse",
    "read_draft",
]
