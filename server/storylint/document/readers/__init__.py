"""Formats with markup of their own. Each is read as the Markdown that says the same, and offsets are mapped back."""

from importlib import import_module
from typing import get_args

from storylint.document.front_matter import body_start, read_front_matter
from storylint.document.readers.reader import Reader
from storylint.document.readers.tree import Page
from storylint.document.types import Syntax
from storylint.memory import remembered


def has_reader(syntax: Syntax) -> bool:
    """A name that is unknown, such as `text`, is read as plain text."""
    return syntax in get_args(Syntax) and syntax not in ("markdown", "plaintext")


def reader_of(syntax: Syntax) -> Reader:
    """Each is the `READER` of the package with its syntax's name."""
    reader: Reader = import_module(f"{__name__}.{syntax}").READER
    return reader


@remembered
def page_of(text: str, syntax: Syntax) -> Page:
    """Site generators put front matter above any format."""
    return reader_of(syntax).read(text, body_start(text, read_front_matter(text)))
