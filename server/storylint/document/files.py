"""Turns a file into a draft's text."""

from dataclasses import dataclass
from pathlib import Path

import webencodings

from storylint.document.limits import MAX_CHARACTERS, too_long
from storylint.document.types import Syntax
from storylint.errors import StorylintError

SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".text", ".docx")
# Most of a large Word file is pictures.
_MAX_BYTES = 100_000_000


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    syntax: Syntax
    # Whether the text was made from the file, so that edits cannot be written back.
    extracted: bool


def read_draft(path: Path | str) -> Draft:
    try:
        with Path(path).open("rb") as file:
            data = file.read(_size_limit(str(path)) + 1)
    except OSError as error:
        reason = error.strerror or error
        raise StorylintError(f"{path} cannot be read ({reason}). Check its name and its permissions.") from error
    return decode_draft(data, str(path))


def decode_draft(data: bytes, name: str) -> Draft:
    """The name's suffix gives the format: Markdown, unless it is that of plain text or of Word."""
    suffix = Path(name).suffix.lower()
    if len(data) > _size_limit(name):
        raise too_long(_MAX_BYTES, "bytes", name) if suffix == ".docx" else too_long(MAX_CHARACTERS, "characters", name)
    if suffix == ".docx":
        from storylint.document.word import to_markdown

        draft = Draft(to_markdown(data, name), "markdown", extracted=True)
    else:
        draft = Draft(_decode(data, name), "plaintext" if suffix in (".txt", ".text") else "markdown", extracted=False)
    if len(draft.text) > MAX_CHARACTERS:
        raise too_long(MAX_CHARACTERS, "characters", name)
    return draft


def _size_limit(name: str) -> int:
    return _MAX_BYTES if name.lower().endswith(".docx") else 4 * (MAX_CHARACTERS + 1)


def _decode(data: bytes, name: str) -> str:
    not_text = StorylintError(f"{name} is not UTF-8 text. Open it in your editor and save it as UTF-8, or as .docx.")
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise not_text from error
    if "\x00" in text:
        raise not_text
    return text
