"""Short forms that a reader meets before, or without, what they stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from storylint.batches import places_where
from storylint.document import Heading, Span, overlaps
from storylint.facts.lines import Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import Word
from storylint.facts.zones import zone_at
from storylint.memory import remembered
from storylint.spelling.forms import is_listed
from storylint.story.analysis import Analysis
from storylint.story.markers.gazetteer import bundled_gazetteer

_SHORT_FORM = re.compile(r"(?<![\w/.@#&-])([^\W\d_a-z]{3,6})s?(?![\w/&]|-\d|\.\w| \d|-[A-Z])")
_BRACKETED = re.compile(
    r" \((?:[a-z]|[A-Z][a-z]+,? )|,? (?:or|meaning|short for|which stands for|stands for|is an?|is the|the|an?"
    r"|our) [a-zA-Z]"
)
_OPENS_BRACKET = re.compile(r"[a-z] \((?:the |an? |or )?$|, (?:or|known as|called)(?: the| an?)? $")
_CHRISTENS = re.compile(r"\b(?:called|named|[A-Z]\w+'s) $")
# A word in capitals that is this common in lower case is a shout, and no short form.
_EVERYDAY = 3000
_MOST = 40
# Its words count as spelling it out within this many lines before it.
_REMEMBERED = 60


class ShortForm(NamedTuple):
    text: str
    line: Line
    # Into the line's text.
    start: int
    end: int


class Unexplained(NamedTuple):
    first: ShortForm
    # Where it is spelt out later, if it is: the words, and the use of it that they stand beside.
    spelt_out: tuple[Line, Span] | None


@cache
def _known() -> frozenset[str]:
    text = Path(__file__).with_name("known.txt").read_text("utf-8")
    return frozenset(re.sub(r"(?m)^#.*", "", text).upper().split())


@remembered
def _is_part_of_name(text: str, start: int, end: int) -> bool:
    before, after = text[:start].split()[-1:], text[end:].split()[:1]
    follows_name = start > 0 and text[start - 1] == " " and before and before[0][:1].isupper() and before[0].isalpha()
    is_opening = len(text[:start].split()) == 1
    is_christened = bool(_CHRISTENS.search(text, max(start - 30, 0), start))
    return (
        bool(follows_name and not is_opening)
        or is_christened
        or (text.startswith(" ", end) and bool(after) and after[0][:1].isupper())
    )


@once_a_statement
def _short_forms(statement: Statement) -> list[tuple[str, int, int]]:
    text = statement.terms.text
    found = [] if text.isupper() else _SHORT_FORM.finditer(text)
    stated = [amount.figure for amount in statement.amounts]
    return [
        (use[1], *use.span())
        for use in found
        if use[1].isupper() and use[1] not in _known() and use[1] not in bundled_gazetteer("Skill")
        if not (zone_at(text, use.start()) or any(overlaps(Span(*use.span()), figure) for figure in stated))
    ]


_with_short_forms = places_where(_short_forms)


def _spells(short: str, words: Sequence[Word], first: int) -> int | None:
    """The last of the words from `first` that spell it. Small words may be skipped, and one may give two letters."""
    wanted = short.lower()
    for index in range(first, min(first + len(wanted) + 3, len(words))):
        word = words[index]
        if word.key == short.lower() or (word.key[:1] != wanted[0] and (index == first or not word.is_stop)):
            return None
        if word.key[:1] == wanted[0]:
            following = words[index + 1].key[:1] if index + 1 < len(words) else ""
            is_double = len(short) > 3 and wanted[1:2] != following and wanted[1:2] in word.key[1:]
            wanted = wanted[1 + is_double :]
        if not wanted:
            return index if index > first else None
    return None


@remembered
def _spelling(short: str, statements: tuple[Statement, ...]) -> tuple[int, Span] | None:
    """Which of them first spells it out, and where."""
    initial = short[0].lower()
    for place, statement in enumerate(statements):
        words = statement.words
        for first in (index for index, word in enumerate(words) if word.key[:1] == initial and not word.is_stop):
            if (last := _spells(short, words, first)) is not None:
                return place, Span(words[first].start, words[last].end)
    return None


def _long_form(short: str, lines: Sequence[Line]) -> tuple[Line, Span] | None:
    found = _spelling(short, tuple([line.statement for line in lines]))
    return (lines[found[0]], found[1]) if found else None


def _is_glossed(use: ShortForm) -> bool:
    text = use.line.prose.text
    return bool(_BRACKETED.match(text, use.end) or _OPENS_BRACKET.search(text, 0, use.start))


def _is_headline(use: ShortForm) -> bool:
    """What a heading or the first words name, or what owns something, is a body and not a term."""
    text = use.line.prose.text
    opens_draft = not use.line.index and (use.start < len("The X") or not text.endswith("."))
    return isinstance(use.line.prose, Heading) or opens_draft or text.startswith("'s", use.end)


def _is_a_name(uses: list[ShortForm], analysis: Analysis) -> bool:
    """Of a client, a product or a team, which the reader need not decode."""
    short, settings = uses[0].text, analysis.settings
    own = {word.upper() for word in (*settings.words, *settings.skills, *settings.roles)}
    is_shout = is_listed(short.lower(), _EVERYDAY) and len(short) > 3
    is_named = any(_is_part_of_name(use.line.prose.text, use.start, use.end) or _is_headline(use) for use in uses)
    return short in own or short.lower() in analysis.profile.terms or is_shout or is_named


def unexplained(analysis: Analysis) -> Iterator[Unexplained]:
    ledger, uses = analysis.ledger, defaultdict[str, list[ShortForm]](list)
    for line in ledger.lines_at(_with_short_forms):
        for text, start, end in _short_forms(line.statement):
            if not (line.prose.verbatim and any(overlaps(Span(start, end), code) for code in line.prose.verbatim)):
                uses[text].append(ShortForm(text, line, start, end))
    for short, own in list(uses.items())[:_MOST]:
        if _is_a_name(own, analysis) or _is_glossed(own[0]):
            continue
        told = [use for use in own if use.line.sentence >= 0 and use.line.sentence not in analysis.quoted]
        if not told or _is_glossed(told[0]):
            continue
        first, later = told[0], [use.line for use in told[1:] if _is_glossed(use)]
        spelt_out = _long_form(short, later)
        near = ledger.lines[max(first.line.index - _REMEMBERED, 0) : first.line.index + 3]
        if (spelt_out or not later) and not _long_form(short, [line for line in near if line not in later]):
            yield Unexplained(first, spelt_out)
