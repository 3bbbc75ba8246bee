"""Turns a Word document into Markdown, and writes comments back into a copy of it."""

from storylint.document.word.extract import Extract
from storylint.document.word.package import MAX_UNPACKED_BYTES, MAX_XML_BYTES

__all__ = ["MAX_UNPACKED_BYTES", "MAX_XML_BYTES", "Extract", "to_markdown"]


def to_markdown(data: bytes, name: str) -> str:
    return Extract(data, name).text
