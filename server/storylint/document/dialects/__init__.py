"""Markdown as it is written. Each dialect rewrites its marks as ones the parser knows, and names its containers."""

from storylint.document.characters import shadow
from storylint.document.dialects import (
    admonitions,
    attributes,
    code,
    commands,
    data_addresses,
    emoji,
    grid_tables,
    mdx,
    myst,
    obsidian,
    properties,
    wrappers,
)
from storylint.document.dialects.page import Page
from storylint.document.pictures import Pictures
from storylint.document.types import Syntax

# Code and comments come first, since nothing in them counts. Cells come last, since anything may stand in them.
_DIALECTS = (
    code,
    data_addresses,
    obsidian,
    mdx,
    myst,
    wrappers,
    admonitions,
    attributes,
    commands,
    emoji,
    properties,
    grid_tables,
)


def read_dialects(text: str, body: int, syntax: Syntax) -> Page:
    """`text[body:]`, ready for the parser."""
    pictures = Pictures(text, body)
    page = Page(pictures, "\n" * body + shadow(pictures.rest[body:], syntax))
    for dialect in _DIALECTS:
        dialect.read(page)
    page.finish()
    return page
