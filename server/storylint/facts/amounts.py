"""The figures that a sentence measures something with: what each counts, for what period, and the words about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from storylint.facts import lexicon
from storylint.facts.figures import EXACT_UNITS, Figure
from storylint.facts.terms import Terms
from storylint.facts.units import PERIOD_ADJECTIVES, PERIODS
from storylint.facts.words import LIGHT_STEMS, Word, stem

Role = Literal["", "before", "after", "change", "share", "total", "target"]

_REACH = 160
_LONGEST_PHRASE = 4
# A number after one of these names something.
_LABEL = re.compile(
    r"\b(?:version|release|build|week|day|line|zone|phase|stage|step|wave|tier|level|floor|grade|band|site|ward|room"
    r"|no\.?|number|ticket|issue|port|code|status|http|sev|severity|priority|figure|table|section|page|chapter|item"
    r"|node|pod|shard|rack|hall|unit|bay|aisle|route|aged?|ages|year|option|sprint|block|height|id|top|exit|error) $"
)
_PREPOSITION_OR_RATE = re.compile(r"\b(?:a|an|per|each|every|the|this|last|that|one|first|same|of|to) \w+ $")
_PARAGRAPH_NUMBER = re.compile(r"\d\d?\.\d\d? [A-Z][a-z]")
_A_PERIOD_AGO = re.compile(r"an? (?:year|month|week) (?:ago|before|earlier)\b(?! the)")
_STATUS_CODE = re.compile(r"[45]0\d|429")
_STATUS_FOLLOWS = re.compile(
    r"s\b| ?(?:errors?|responses?|status|pages?|codes?|bad|gateway|internal|service|not|too)\b"
)
_PERIOD = re.compile(
    rf"(?:(?: (?!(?:and|to|from|in|by|at|over|for|with|without|as|like|ha[sd]|have|was|were|is|are) )[a-z-]+){{0,3}}?"
    rf"| (?:in|of|on) (?:[a-z-]+ ?){{1,3}}?)"
    r"(?:(?: (?:an?|per|each|every)[ -](?:working |business |calendar )?| ?/ ?)"
    rf"(?P<period>{'|'.join(PERIODS)}|yr|mo|hr|min)\b"
    rf"| (?P<adverb>{'|'.join(PERIOD_ADJECTIVES)})\b| (?P<annum>p\.?a\b)| (?P<each>each|apiece)(?![ -][a-z])"
    r"|(?: per | ?/)(?P<per>[a-z]+)|(?<! [io]n) an? (?P<a>head|piece|unit|time|[a-z]+(?=[.,;)]|$| to )))"
)
_SHORT_PERIODS = {"yr": "year", "mo": "month", "hr": "hour", "min": "minute"}
_PERIOD_LEADS = re.compile(rf"\b({'|'.join(PERIOD_ADJECTIVES)})\b|\b(?:each|every|per) ({'|'.join(PERIODS)})\b")
_CLAUSE_BREAK = re.compile(r";|,? \b(?:and|but|while|whereas)\b")
_PLURALS = frozenset("people staff children men women personnel crew police cattle sheep feet mice aircraft".split())
# Plurals that stand before the thing that is counted, as in "40 sales staff".
_DESCRIBING = frozenset(
    "sales operations payments claims systems sports benefits accounts returns parts goods services complaints".split()
)
_NOT_PLURAL = re.compile(
    r"(?:ss|us|is|(?:log|analyt|econom|phys|mathemat|polit|eth|electron|robot)\w*ics|news|series|was|has|does)$"
)
_FRAME = re.compile(
    r"\b(?:in|over|during|within|for|across|of) (?:the|its|our)(?: first| last| past| next| following| same)? $"
)
_GROUP = re.compile(r"\b(?:team|staff|workforce|crew|headcount) of $")


@dataclass(slots=True, eq=False)
class Amount:
    figure: Figure
    # In lower case: the words back to the amount before, less any hedge, and on to the next.
    lead: str
    tail: str
    # The stem of what it counts, and of the words between: `row` and `damag` in "45,100 damaged rows".
    noun: str
    modifiers: frozenset[str]
    # The tail, less that noun and its period.
    rest: str
    # The stems of the content words in its clause.
    topic: frozenset[str]
    role: Role = ""

    @property
    def is_frame(self) -> bool:
        """A length that says when, as in "in the twelve months after", measures nothing."""
        return self.figure.unit == "seconds" and bool(_FRAME.search(self.lead))

    @property
    def start(self) -> int:
        """With its hedge."""
        return self.figure.start - self.figure.hedge_length


def _is_label(text: Terms, index: int, figure: Figure) -> bool:
    """As in "Android 5.12", "zone 4", "502 errors", "per 100 km" and "a year ago"."""
    if text.text.endswith(" per ", 0, figure.start) or _A_PERIOD_AGO.match(text.text, figure.start):
        return True
    if figure.unit or figure.form != "digits" or figure.hedge or "," in figure.text or figure.size != 1:
        return False
    if not figure.start and _PARAGRAPH_NUMBER.match(text.text):
        return True
    before = text.text[max(figure.start - 30, 0) : figure.start].lower()
    if _LABEL.search(before) and not _PREPOSITION_OR_RATE.search(before):
        return True
    if _STATUS_CODE.fullmatch(figure.text) and _STATUS_FOLLOWS.match(text.text[figure.end : figure.end + 12].lower()):
        return True
    word, after = text.word_beside(index, -1), text.word_beside(index, 1)
    is_name = word is not None and word.is_capitalised and not word.is_stop and not word.key.endswith("ed")
    return (is_name and not (after and is_plural(after))) or (
        figure.text.startswith("0") and figure.text[1:2].isdigit()
    )


def is_plural(word: Word) -> bool:
    key = word.key
    return key in _PLURALS or key.endswith("people") or (key.endswith("s") and not _NOT_PLURAL.search(key))


def _counted(text: Terms, index: int, figure: Figure) -> list[Word]:
    """The words after a count, up to the thing that it counts."""
    words: list[Word] = []
    while len(words) < _LONGEST_PHRASE and (word := text.word_beside(index + len(words), 1)):
        if word.is_stop:
            break
        words.append(word)
        following = text.word_beside(index + len(words), 1)
        describes = word.key in _DESCRIBING and following and not following.is_stop and is_plural(following)
        if is_plural(word) and not describes:
            return words
    is_attribute = text.text.startswith("-", figure.end)
    return words[:1] if is_attribute or figure.value == 1 else []


def _with_period(figure: Figure, lead: str, tail: str) -> tuple[Figure, int]:
    """And how much of the tail says so."""
    if figure.unit != "%" and (found := _PERIOD.match(tail)):
        name = _SHORT_PERIODS.get(found["period"], found["period"]) or ("annum" if found["annum"] else "")
        period = PERIODS.get(name) or PERIOD_ADJECTIVES.get(found["adverb"], 0)
        if found["per"] and (second := _PERIOD.match(tail, found.end())) and second["period"] in PERIODS:
            return replace(figure, period=PERIODS[second["period"]]), second.end()
        per = "" if period else stem(found["per"] or found["a"] or "each")
        return replace(figure, period=period, per=per), found.end()
    # A lead that opens with a period holds that of the amount before.
    leads = (
        _PERIOD_LEADS.findall(_CLAUSE_BREAK.split(lead)[-1], lead.startswith(" ") * 2)
        if figure.unit not in ("%", "seconds")
        else ()
    )
    if leads and (figure.unit or not _is_own_noun(tail)):
        return replace(figure, period=PERIOD_ADJECTIVES.get(leads[-1][0]) or PERIODS[leads[-1][1]]), 0
    return figure, 0


def _is_own_noun(tail: str) -> bool:
    """The weekly reports go to 40 managers, who are not weekly."""
    first = tail.split(maxsplit=1)[:1]
    return bool(first) and first[0].isalpha() and first[0] not in lexicon.STOP_WORDS


def _topic(text: Terms, index: int, start: int, end: int) -> frozenset[str]:
    near = text.terms[max(index - 14, 0) : index + 12]
    words = (term for term in near if isinstance(term, Word) and start <= term.start < end)
    return frozenset(word.stem for word in words if not word.is_stop and word.stem not in LIGHT_STEMS)


def find_amounts(text: Terms) -> Iterator[Amount]:
    figures = [
        (index, term)
        for index, term in enumerate(text.terms)
        if isinstance(term, Figure) and term.unit not in EXACT_UNITS and not _is_label(text, index, term)
    ]
    for place, (index, figure) in enumerate(figures):
        start = figure.start - figure.hedge_length
        first = max(figures[place - 1][1].end if place else 0, start - _REACH)
        following = figures[place + 1][1] if place + 1 < len(figures) else None
        last = min(following.start - following.hedge_length if following else len(text.text), figure.end + _REACH)
        lead, tail = text.text[first:start].lower(), text.text[figure.end : last].lower()
        words = [] if figure.unit else _counted(text, index, figure)
        noun = words[-1].stem if words else stem("staff") if not figure.unit and _GROUP.search(lead) else ""
        figure, used = _with_period(figure, lead, tail)
        used = max(used, words[-1].end - figure.end if words else 0)
        opening = len(_CLAUSE_BREAK.split(lead)[-1]) if place else len(lead)
        closing = len(_CLAUSE_BREAK.split(tail)[0]) if following else len(tail)
        topic = _topic(text, index, start - opening, figure.end + closing)
        yield Amount(figure, lead, tail, noun, frozenset(word.stem for word in words[:-1]), tail[used:], topic)
