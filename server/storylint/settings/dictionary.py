"""The text of `dictionary.txt`, which stays as its owner arranged it."""

import re
from collections.abc import Collection

from storylint.document import Span

_PART = re.compile(r"\w+")


def with_word(text: str, word: str) -> str:
    line_end = "\r\n" if "\r\n" in text else "\n"
    return text if word in text.split() else f"{text.rstrip()}{line_end}{word}{line_end}".lstrip()


def without_word(text: str, word: str) -> str:
    """In any case, since the spelling rule takes no notice of that. A line that held nothing else goes too."""
    own = re.escape(word)
    return re.sub(rf"(?im)^[ \t]*{own}[ \t]*(?:\r?\n|\Z)|(?<!\S){own}(?!\S)[ \t]*", "", text)


def first_uses(words: Collection[str], text: str) -> dict[str, Span]:
    """Of those words that the text uses, in any case or in the plural."""
    firsts: dict[str, Span] = {}
    for found in _PART.finditer(text) if words else ():
        for form in (key := found[0].casefold(), key.removesuffix("s")):
            if form not in firsts:
                firsts[form] = Span(*found.span())
    parted = {word: _PART.findall(word.casefold()) for word in words}
    return {word: firsts[parts[0]] for word, parts in parted.items() if parts and all(p in firsts for p in parts)}
