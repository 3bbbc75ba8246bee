"""The people, places, tools and organisations that a text names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from storylint.facts import lexicon
from storylint.facts.entries import Entry
from storylint.facts.lines import Line
from storylint.facts.names import core
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import Word
from storylint.memory import by_word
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


@by_word(4096)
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


def _named(mention: Mention) -> _Named:
    return _names(mention.line.statement)[mention.entry]


def sort_of(mention: Mention) -> Sort:
    return _named(mention).sort


def is_name(mention: Mention) -> bool:
    return _named(mention).is_name


class Cast:
    """A plain word that the text also has in lower case, such as "Incident", is no part of it."""

    def __init__(self, names: Iterable[Mention], lines: Sequence[Line]) -> None:
        self._as_typed = [_as_typed(line.statement) for line in lines]
        # By identity.
        self.mentions: dict[str, list[Mention]] = defaultdict(list)
        for name in names:
            self.mentions[name.entry.identity].append(name)
        self.words = {identity: _named(found[0]).words for identity, found in self.mentions.items()}
        self._uses: Counter[str] = Counter()
        for identity, words in self.words.items():
            for word in words:
                self._uses[word.key] += len(self.mentions[identity])
        self._characters: dict[str, Character | None] = {}

    def prominence(self, identity: str) -> int:
        return max(self._uses[self.words[identity][0].key], len(self.mentions[identity]))

    def character(self, identity: str) -> Character | None:
        """Worked out on request, since few of a long story's names come near any in its summary."""
        if identity not in self._characters:
            self._characters[identity] = self._character(identity) if identity in self.words else None
        return self._characters[identity]

    def _character(self, identity: str) -> Character | None:
        mentions = self.mentions[identity]
        named = [_named(mention) for mention in mentions]
        may_be_plain = named[0].sort != "tool" and is_ordinary(identity)
        if not any(name.is_name for name in named) or (may_be_plain and any(identity in t for t in self._as_typed)):
            return None
        sorts: list[Sort] = [name.sort for name in named if name.sort]
        sort: Sort = max(dict.fromkeys(sorts), key=sorts.count) if 3 * len(sorts) >= len(named) else ""
        return Character(named[0].words, tuple(mentions), sort, self.prominence(identity))
