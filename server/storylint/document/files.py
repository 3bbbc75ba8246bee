"""Turns a file into a draft's text."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import webencodings

from storylint.document.limits import MAX_TEXT_BYTES, refuse_if_long, too_large, too_long
from storylint.document.refusals import refuse_unread
from storylint.files import CHECK_NAME, binary_file, decode, encode_like, is_shells_pipe, read_bytes, refuse_special
from storylint.filetypes import HTML, WORD, Syntax, file_type_of

if TYPE_CHECKING:
    from storylint.document.word import Extract

# Most of a large Word file is pictures.
MAX_WORD_BYTES = 100_000_000
_CHARSET = re.compile(rb"""<meta\s[^<>]*charset=["']?(windows-125\d|iso-8859-\d+|macintosh)""", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    syntax: Syntax


def is_word_file(name: str) -> bool:
    return file_type_of(name) is WORD


def _bytes_of(path: Path | str) -> bytes:
    if not is_shells_pipe(path):
        refuse_special(Path(path), "Remove it, or give its text on standard input, as `-`.")
    limit = MAX_WORD_BYTES if is_word_file(str(path)) else MAX_TEXT_BYTES
    return read_bytes(Path(path), CHECK_NAME, limit)


def read_draft(path: Path | str) -> Draft:
    return decode_draft(_bytes_of(path), str(path))


def read_word(path: Path) -> "Extract":
    refuse_unread(data := _bytes_of(path), str(path))
    return _extract(data, str(path))


def decode_draft(data: bytes, name: str) -> Draft:
    """The name's suffix gives the format: Markdown, where it is not known."""
    refuse_unread(data, name)
    text = _extract(data, name).text if is_word_file(name) else _plain_text(data, name)
    refuse_if_long(text, name)
    return Draft(text, file_type_of(name).syntax)


def _extract(data: bytes, name: str) -> "Extract":
    if len(data) > MAX_WORD_BYTES:
        raise too_long(MAX_WORD_BYTES, "bytes", name)
    from storylint.document.word import Extract

    return Extract(data, name)


def _declared_encoding(data: bytes, name: str) -> webencodings.Encoding | None:
    """Word saves a web page in the code page of Windows. An editor may save it again, and leave the `<meta>`."""
    if file_type_of(name) is not HTML or not (found := _CHARSET.search(data, 0, 4096)):
        return None
    is_utf_8_now = not data.isascii() and data.decode(errors="ignore").encode() == data
    return None if is_utf_8_now else webencodings.lookup(found[1].decode())


def encode_draft(original: bytes, text: str, name: str) -> bytes:
    """As the original is encoded."""
    if declared := _declared_encoding(original, name):
        return text.encode(declared.codec_info.name, "xmlcharrefreplace")
    return encode_like(original, text)


def _plain_text(data: bytes, name: str) -> str:
    if len(data) > MAX_TEXT_BYTES:
        raise too_large(name)
    declared = _declared_encoding(data, name)
    text = decode(data, name, declared.name if declared else "utf-8")
    if "\0" in text:
        raise binary_file(name)
    return text
