"""A paragraph's words as Markdown, with no more markup than the rules look at."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from storylint.document.word.types import Look, Paragraph, Piece

_SYMBOLS = r"[\\`*_<|~#]|\$(?!\d)|(?<=%)%|&(?=#?\w{1,32};)|(?<=\])[(:\[]|!(?=\[)|^[>=]|^[-+](?! )|^[:!](?=[:!]{2})"
_SYMBOL = re.compile(_SYMBOLS)
_SYMBOL_IN_BRACKETS = re.compile(rf"{_SYMBOLS}|[\[\]]")
_VISIBLE = r"[^\s\xad\u200b-\u200f\u2060\ufeff]"
_LINE = re.compile(rf"{_VISIBLE}(?:[^\n]*{_VISIBLE})?")
_LABEL = re.compile(r"[^.:]{1,80}[.:](?=\s)")
_TICKS = re.compile("`+")


class Habits(NamedTuple):
    """How most of the document's text looks."""

    size: int
    is_typed: bool

    def is_code(self, look: Look) -> bool:
        return look.is_code or (look.is_fixed_width and not self.is_typed)


def fence_for(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(ticks) + 1 for ticks in _TICKS.findall(text))])


def lines_of(paragraph: Paragraph, start: int = 0) -> list[tuple[int, int]]:
    return [line.span() for line in _LINE.finditer(paragraph.text, start)]


def _escaped(text: str, origin: int, symbol: re.Pattern[str] = _SYMBOL) -> Iterator[Piece]:
    done = 0
    for found in symbol.finditer(text):
        yield from (Piece(text[done : found.start()], origin + done), Piece("\\"))
        done = found.start()
    yield Piece(text[done:], origin + done)


def _marked(text: str, origin: int, address: str, is_prompt: bool, is_code: bool) -> list[Piece]:
    if is_prompt:
        return [Piece("[TODO: "), *_escaped(text.replace("[", "(").replace("]", ")"), origin), Piece("]")]
    if is_code and "|" not in text:
        fence, padding = fence_for(text, 1), " " * ("`" in text)
        words = [Piece(fence + padding), Piece(text, origin), Piece(padding + fence)]
    else:
        words = list(_escaped(text, origin, _SYMBOL_IN_BRACKETS if address else _SYMBOL))
    return [Piece("["), *words, Piece(f"]({quote(address, safe=':/?#@&+,;=%')})")] if address else words


def plain(paragraph: Paragraph, start: int, end: int, habits: Habits) -> list[Piece]:
    """With its links, code and prompts."""
    pieces: list[Piece] = []
    kinds = {look: (look.address, look.is_prompt, habits.is_code(look)) for look in set(paragraph.looks[start:end])}
    for kind, looks in groupby(paragraph.looks[start:end], kinds.__getitem__):
        text, origin = paragraph.text[start : start + len(list(looks))], paragraph.origin + start
        start += len(text)
        if any(kind) and text.strip():
            first, last = len(text) - len(text.lstrip()), len(text.rstrip())
            # Before a link, an exclamation mark would make a picture of it.
            if not first and pieces and pieces[-1].text.endswith("!") and (above := pieces.pop()).origin is not None:
                pieces += _escaped(above.text, above.origin, re.compile("!$"))
            words = _marked(text[first:last], origin + first, *kind)
            pieces += [Piece(text[:first], origin), *words, Piece(text[last:], origin + last)]
        else:
            pieces += _escaped(text, origin)
    return pieces


def emphasised(paragraph: Paragraph, start: int, end: int, habits: Habits) -> list[Piece]:
    """Emphasis counts where it makes a heading, a label or a template's guidance."""
    text = paragraph.text

    def looks(last: int) -> set[Look]:
        return {look for look, own in zip(paragraph.looks[start:last], text[start:last], strict=True) if own.isalnum()}

    def wrapped(mark: str, last: int) -> list[Piece]:
        return [Piece(mark), *plain(paragraph, start, last, habits), Piece(mark), *plain(paragraph, last, end, habits)]

    if not (own := looks(end)) or any(look.is_prompt for look in own):
        return plain(paragraph, start, end, habits)
    is_large = (
        text[start].isalpha() and not paragraph.is_prose and all(look.size > 1.2 * habits.size > 0 for look in own)
    )
    if is_large or all(look.is_bold for look in own):
        return wrapped("**", end)
    if (label := _LABEL.match(text, start, end)) and {look.is_bold for look in looks(label.end())} == {True}:
        return wrapped("**", label.end())
    return wrapped("*", end) if all(look.is_italic for look in own) else plain(paragraph, start, end, habits)
