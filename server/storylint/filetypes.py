"""The types of file that hold a draft. The server asks before it has loaded any parser, so this imports none."""

from pathlib import PurePath
from typing import Literal, NamedTuple

Syntax = Literal["markdown", "plaintext", "rst", "asciidoc", "html"]


class FileType(NamedTuple):
    # Of its text or, for Word, of the text that is taken from it.
    syntax: Syntax
    suffixes: tuple[str, ...]
    # What editors call it.
    languages: tuple[str, ...] = ()


MARKDOWN = FileType("markdown", (".md", ".markdown", ".mdx", ".qmd", ".rmd"), ("markdown", "mdx", "quarto", "rmd"))
TEXT = FileType("plaintext", (".txt", ".text"), ("plaintext", "text", "txt"))
WORD = FileType("markdown", (".docx",))
RST = FileType("rst", (".rst", ".rest"), ("restructuredtext", "rst"))
ASCIIDOC = FileType("asciidoc", (".adoc", ".asciidoc"), ("asciidoc", "asciidoctor"))
HTML = FileType("html", (".html", ".htm"), ("html",))
FILE_TYPES = (MARKDOWN, TEXT, WORD, RST, ASCIIDOC, HTML)
SUFFIXES = tuple(suffix for own in FILE_TYPES for suffix in own.suffixes)


def file_type_of(name: str, default: FileType = MARKDOWN) -> FileType:
    suffix = PurePath(name).suffix.lower()
    return next((own for own in FILE_TYPES if suffix in own.suffixes), default)


def syntax_in_editor(language: str, name: str) -> Syntax:
    """The language decides. An editor calls plain text whatever it does not know, and then the suffix does."""
    told = next((own for own in FILE_TYPES if language in own.languages), None)
    if told is None:
        return file_type_of(name).syntax
    is_markdown_as_text = told is TEXT and name.lower().endswith((".md", ".markdown"))
    return (file_type_of(name, TEXT) if told is TEXT and not is_markdown_as_text else told).syntax
