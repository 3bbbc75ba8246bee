"""The people, places, tools and organisations that a text names."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from storylint.facts import lexicon
from storylint.facts.entries import Entry, Placed
from storylint.facts.names import core
from storylint.facts.words import Word
from storylint.spelling.dictionary import frequency
from storylint.story.markers.gazetteer import bundled_gazetteer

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
    mentions: tuple[Placed, ...]
    sort: Sort
    # Its mentions, with those of its shorter and longer forms: Acme and Acme Logistics.
    prominence: int


def words_of(entry: Entry) -> tuple[Word, ...]:
    return tuple(core(entry.what)) if isinstance(entry.what, tuple) else ()


@lru_cache(maxsize=4096)
def is_ordinary(key: str) -> bool:
    return frequency(key) > 0


@lru_cache(maxsize=8192)
def _sort(entry: Entry, text: str) -> Sort:
    name = text[entry.start : entry.end]
    # The list is read letter for letter, or Leeds would be the plural of LEED.
    if any(entry.casefold() == name.casefold() for _, _, entry in bundled_gazetteer("Skill").find(name)):
        return "tool"
    around = f"{text[max(entry.start - _CUE_REACH, 0) : entry.start]}@{text[entry.end : entry.end + _CUE_REACH]}"
    return next((sort for sort, cue in _CUES.items() if cue.search(around.lower())), "")


def sort_of(mention: Placed) -> Sort:
    return _sort(mention.entry, mention.prose.text)


def is_name(mention: Placed) -> bool:
    """Not a word that has a capital only because it opens a sentence."""
    words = words_of(mention.entry)
    return not mention.entry.is_doubtful or len(words) > 1 or bool(sort_of(mention)) or not is_ordinary(words[0].key)


def cast_of(names: Iterable[Placed], as_typed: Container[str]) -> dict[str, Character]:
    """By identity. A plain word that the text also has in lower case, such as "Incident", is left out."""
    by_identity = defaultdict(list)
    uses: Counter[str] = Counter()
    for name in names:
        by_identity[name.entry.identity].append(name)
        uses.update(word.key for word in words_of(name.entry))
    cast = {}
    for identity, mentions in by_identity.items():
        is_plain = identity in as_typed and is_ordinary(identity) and sort_of(mentions[0]) != "tool"
        if not is_plain and any(map(is_name, mentions)):
            words, sorts = words_of(mentions[0].entry), Counter(filter(None, map(sort_of, mentions)))
            sort = max(sorts, key=sorts.__getitem__) if 3 * sorts.total() >= len(mentions) else ""
            cast[identity] = Character(words, tuple(mentions), sort, max(uses[words[0].key], len(mentions)))
    return cast
