"""Words that point back at something which the reader must have met: "Those cages", "the second one", "That is why"."""

import re
from typing import Literal, NamedTuple

from storylint.memory import remembered

# What is left of a number of things; one of a set; a thing, by its name; or a reason. These surely point back.
# Then, those that may: a thing later in the sentence, a person, a further case, a pronoun, and a thing called "the".
Kind = Literal["rest", "part", "thing", "reason", "named", "person", "further", "pronoun", "definite"]
SURE: frozenset[Kind] = frozenset(("rest", "part", "thing", "reason"))

_COUNT = r"two|three|four|five|six|seven|eight|nine|ten"
_NTH = r"second|third|fourth|fifth|sixth|latter|former|other"
# A time, a manner or the document itself is pointed at without having been named.
_NOUN = (
    r"(?!(?:time|year|month|week|day|hour|night|morning|afternoon|evening|period|window|moment|point|stage|case|half"
    r"|quarter|party|way|were|was|are|ha[sd]|have|would|could|can|will|did|which|with|that|the|and|for|our|their|they"
    r"|said|made|mean|alone|who|note|notice|memo|report|post|page|document|letter|story|paper|review|\w+ed|\w+ly"
    rf"|{_COUNT})s?\b)(?P<noun>[a-z]{{3,}}(?:-[a-z]+)?)\b"
)
_DESCRIBED = rf"(?:same )?(?:(?:{_COUNT}|extra|new|last) )?(?:\w+(?:ed|en) )?{_NOUN}"
_PATTERNS: dict[Kind, str] = {
    "rest": rf"^the (?:remaining|other) (?:\d[\d,.]*%?|(?:ones|{_COUNT})\b)",
    "part": rf"\b(?:this|that) (?:{_NTH}) {_NOUN}|\bthe (?:{_NTH}|new) one\b|\bthe (?:latter|former)\b"
    rf"|\bthe (?:first|{_NTH}|\w+er) of (?:th[eo]se|them|the two)\b|\b(?:both|neither|the two) of (?:th[eo]se|them)\b",
    # "This" and "these" as often give a new name to what was just said.
    "thing": r"(?:^|(?<=after )|(?<=with )|(?<=once )|(?<=^for )|(?<=^each of )|(?<=^most of ))(?:that|those|such) "
    + _DESCRIBED,
    "reason": r"^(?:\w+,? ){0,2}th(?:at|is)(?: is|'s| was)(?: also)? (?:why|how|the reason)\b"
    r"|^because of th(?:is|at)(?=,)|\btherefore\b|\bfor (?:th(?:is|at) (?:same )?reason|the reason just given)\b"
    r"|^after th(?:is|at)\b|^so(?= [a-z])(?! far| what| how)",
    # After a noun, or a verb of saying, "that" opens a clause.
    "named": r"(?:\b(?:this|these|those|(?<!th )such|the same|the second|the other)"
    r"|(?:^|\b(?:of|to|in|on|for|from|by|at|was|is|\w+ly,?|will \w+|(?!show|confirm|agree|learn|reali|notic|decid"
    r"|discover|report|explain|conclud|believ|estimat|suggest|assum|reveal|indicat|ensur)\w+ed) )that) " + _DESCRIBED,
    "person": r"\b(?:he|she)\b",
    "further": rf"\b(?:as well|too|again|instead)(?=[.,])|\bnevertheless\b|\bthe exception\b"
    rf"|\bth[eo]se (?:{_COUNT})\b(?! and| \w+s\b)|\bthe (?:other (?:{_COUNT})|\w+ ones?)\b",
    "pronoun": r"\b(?:it|they|them)\b",
    "definite": rf"^the {_NOUN}",
}
_COMPILED = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in _PATTERNS.items()}
# Later in its sentence than this, a pointer may mean something in that sentence.
_OPENING_WORDS: dict[Kind, int] = {"reason": 99, "further": 99, "person": 3, "pronoun": 4}
_NEW_THING = re.compile(rf"\b(?:an?|{_COUNT}|several|\d[\d,]*)((?: [a-z-]+){{1,3}})", re.IGNORECASE)


class Pointer(NamedTuple):
    kind: Kind
    words: str
    noun: str


@remembered
def pointers_in(text: str) -> tuple[Pointer, ...]:
    """The surest first."""
    return tuple(
        Pointer(kind, found[0] if kind != "named" else _from_pointer(found[0]), found.groupdict().get("noun") or "")
        for kind, pattern in _COMPILED.items()
        if (found := pattern.search(text)) and text.count(" ", 0, found.start()) < _OPENING_WORDS.get(kind, 10)
    )


def _from_pointer(words: str) -> str:
    return re.sub(r"^.+ (?=that )", "", words)


def points_back(text: str) -> bool:
    return any(pointer.kind in SURE for pointer in pointers_in(text))


@remembered
def new_things(text: str) -> str:
    """The words that it brings in as new: "locked cage at" of "a locked cage at each gate"."""
    return "".join(_NEW_THING.findall(text))
