"""The people, places, tools and organisations that a text names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from storylint.facts import lexicon
from storylint.facts.entries import Entry
from storylint.facts.lines import Line
from storylint.facts.names import core
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import Word
from storylint.spelling.dictionary import frequency
from storylint.story.markers.gazetteer import bundled_gazetteer
from storylint.summary.mentions import Mention, entries_by_kind

# Empty when nothing tells, as for most organisations.
Sort = Literal["person", "place", "tool", ""]

_SPEAKS = r"(says|said|explains|explained|recalls|adds|notes)"
_TITLE = "|".join(sorted(lexicon.TITLES))
# The words around a name of each sort, with @ for the name.
_CUES: dict[Sort, re.Pattern[str]] = {
    "person": re.compile(rf"\b({_SPEAKS}|according to) @|@ {_SPEAKS}\b|@, (\w+ ){{0,2}}({_TITLE})\b"),
    "place": re.compile(r"\b(in|near) @|@-based\b|\ban? @( \w+)? (firm|company|business|charity)\b"),
}
_CUE_REACH = 40


@dataclass(frozen=True, slots=True)
class Character:
    words: tuple[Word, ...]
    mentions: tuple[Mention, ...]
    sort: Sort
    # Its mentions, with those of its shorter and longer forms: Acme and Acme Logistics.
    prominence: int


def words_of(entry: Entry) -> tuple[Word, ...]:
    return tuple(core(entry.what)) if isinstance(entry.what, tuple) else ()


@lru_cache(maxsize=4096)
def is_ordinary(key: str) -> bool:
    return frequency(key) > 0


def _sort(entry: Entry, text: str) -> Sort:
    name = text[entry.start : entry.end]
    # The list is read letter for letter, or Leeds would be the plural of LEED.
    if any(entry.casefold() == name.casefold() for _, _, entry in bundled_gazetteer("Skill").find(name)):
        return "tool"
    around = f"{text[max(entry.start - _CUE_REACH, 0) : entry.start]}@{text[entry.end : entry.end + _CUE_REACH]}"
    return next((sort for sort, cue in _CUES.items() if cue.search(around.lower())), "")


class _Named(NamedTuple):
    words: tuple[Word, ...]
    sort: Sort
    # False for a word that has a capital only because it opens a sentence.
    is_name: bool


@once_a_statement
def _names(statement: Statement) -> dict[Entry, _Named]:
    found = {}
    for entry in entries_by_kind(statement).get("name", ()):
        words, sort = words_of(entry), _sort(entry, statement.terms.text)
        is_sure = not entry.is_doubtful or len(words) > 1 or bool(sort) or not is_ordinary(words[0].key)
        found[entry] = _Named(words, sort, is_sure)
    return found


@once_a_statement
def _as_typed(statement: Statement) -> frozenset[str]:
    return frozenset(statement.terms.text.split())


def sort_of(mention: Mention) -> Sort:
    return _names(mention.line.statement)[mention.entry].sort


def is_name(mention: Mention) -> bool:
    return _names(mention.line.statement)[mention.entry].is_name


def cast_of(names: Iterable[Mention], lines: Iterable[Line]) -> dict[str, Character]:
    """By identity. A plain word that the text also has in lower case, such as "Incident", is left out."""
    by_identity: dict[str, list[tuple[Mention, _Named]]] = defaultdict(list)
    for name in names:
        by_identity[name.entry.identity].append((name, _names(name.line.statement)[name.entry]))
    uses = Counter(word.key for found in by_identity.values() for _, named in found for word in named.words)
    sure = {identity: found for identity, found in by_identity.items() if any(named.is_name for _, named in found)}
    ordinary = frozenset(key for key, found in sure.items() if is_ordinary(key) and found[0][1].sort != "tool")
    plain = frozenset().union(*(ordinary & _as_typed(line.statement) for line in lines))
    cast = {}
    for identity, found in sure.items():
        if identity not in plain:
            words, sorts = found[0][1].words, [named.sort for _, named in found if named.sort]
            sort: Sort = max(dict.fromkeys(sorts), key=sorts.count) if 3 * len(sorts) >= len(found) else ""
            mentions = tuple(mention for mention, _ in found)
            cast[identity] = Character(words, mentions, sort, max(uses[words[0].key], len(found)))
    return cast
