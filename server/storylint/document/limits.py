"""How large a draft may be."""

import re

from storylint.document.pictures import Pictures
from storylint.errors import StorylintError

MAX_CHARACTERS = 2_000_000
# With the pictures that are embedded in it, which the other limits leave out.
MAX_TEXT_BYTES = 50_000_000
MAX_LINES = 100_000
MAX_SENTENCES = 20_000

_END_OF_TEXT_LINE = re.compile(r"[\r\n](?<=[^\r\n].)", re.DOTALL)


def too_long(limit: int, unit: str, name: str = "This draft") -> StorylintError:
    return StorylintError(f"{name} is too long to check: the limit is {limit:,} {unit}. Split it into smaller files.")


def too_large(name: str = "This draft") -> StorylintError:
    limits = f"{MAX_CHARACTERS:,} characters, and {MAX_TEXT_BYTES // 1_000_000} MB with its embedded pictures"
    return StorylintError(f"{name} is too large to check: the limit is {limits}. Split it, or link to its pictures.")


def refuse_if_long(text: str, name: str = "This draft") -> None:
    if len(text) > MAX_TEXT_BYTES:
        raise too_large(name)
    if len(text) > 2 * MAX_LINES:
        rest = Pictures(text).rest
        if len(rest) > MAX_CHARACTERS:
            raise too_long(MAX_CHARACTERS, "characters", name)
        if len(_END_OF_TEXT_LINE.findall(rest)) > MAX_LINES:
            raise too_long(MAX_LINES, "lines", name)
