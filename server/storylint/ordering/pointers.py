"""Words that point back at something which the reader must have met: "Those cages", "the second one", "That is why"."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

# What is left of a number of things; one of a set; a thing, by its name; or a reason.
Kind = Literal["rest", "part", "thing", "reason"]

_COUNT = r"two|three|four|five|six|seven|eight|nine|ten"
_NTH = r"second|third|fourth|fifth|sixth|latter|other"
# A time or a manner is pointed at without having been named.
_NOUN = (
    r"(?!(?:time|year|month|week|hour|night|morning|afternoon|evening|period|window|moment|point|stage|case|half|quarter"
    r"|party|were|have|would|could|will|which|with|that|said|made|mean|alone|\w+ed|\w+ly)s?\b)(?P<noun>[a-z]{4,})\b"
)
# "This" and "these" are left out: they as often give a new name to what was just said.
_PATTERNS: dict[Kind, str] = {
    "rest": rf"^the (?:remaining|other) (?:\d[\d,.]*%?|(?:ones|{_COUNT})\b)",
    "part": rf"\b(?:this|that) (?:{_NTH}) {_NOUN}|\bthe (?:{_NTH}|new) one\b"
    rf"|\bthe (?:first|{_NTH}) of (?:th[eo]se|them|the two)\b|\b(?:both|neither|the two) of (?:th[eo]se|them)\b",
    "thing": r"(?:^|(?<=after )|(?<=with )|(?<=once )|(?<=^for )|(?<=^each of )|(?<=^most of ))(?:that|those|such) "
    rf"(?:same )?(?:(?:{_COUNT}) )?(?:\w+(?:ed|en) )?{_NOUN}",
    "reason": r"^(?:\w+, )?that(?: is|'s| was)(?: also)? (?:why|the reason)\b|^because of th(?:is|at)(?=,)"
    r"|\btherefore\b|\bfor (?:th(?:is|at) (?:same )?reason|the reason just given)\b"
    r"|^after th(?:is|at)\b|^so(?= [a-z])(?! far| what| how)",
}
_COMPILED = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in _PATTERNS.items()}
# Later in its sentence than this, a pointer may mean something in that sentence.
_OPENING_WORDS = 10
_QUANTITY = re.compile(
    rf"\d|\b(?:one|{_COUNT}|eleven|twelve|\w+teen|\w+ty|hundred|most|some|half|many|several)\b", re.I
)
_NEW_THING = re.compile(rf"\b(?:an?|{_COUNT}|several|\d[\d,]*)((?: [a-z-]+){{1,3}})", re.IGNORECASE)


class Pointer(NamedTuple):
    kind: Kind
    words: str
    noun: str


@lru_cache(maxsize=4096)
def pointer_in(text: str) -> Pointer | None:
    for kind, pattern in _COMPILED.items():
        if (found := pattern.search(text)) and (kind == "reason" or text.count(" ", 0, found.start()) < _OPENING_WORDS):
            return Pointer(kind, found[0], found.groupdict().get("noun") or "")
    return None


def has_pronoun(text: str) -> bool:
    return bool(re.search(r"\b(?:it|they|them)\b", text))


def has_quantity(text: str) -> bool:
    return bool(_QUANTITY.search(text))


def new_things(text: str) -> str:
    """The words that it brings in as new: "locked cage at" of "a locked cage at each gate"."""
    return "".join(_NEW_THING.findall(text))
