"""The words before a figure that loosen it."""

import re

from storylint.facts.figures import Hedge

_HEDGES: dict[Hedge, str] = {
    "about": r"about|around|roughly|approximately|approx\.?|some|circa|ca\.|c\.|an estimated|close to|barely|~|≈"
    r"|(?:in|of) the (?:region|order) of|something like|more or less|practically|virtually",
    "nearly": r"nearly|almost|(?:just|slightly|a little|a bit|a shade) (?:under|less than|short of|shy of|below)"
    r"|not quite|the (?:best|better) part of|approaching",
    "just over": r"(?:just|slightly|a little|a bit|a shade) (?:over|more than|above)",
    "over": r"(?:well )?over|more than|at least|above|upwards of|in excess of|longer than|better than|>|≥",
    "under": r"(?:well )?under|less than|fewer than|below|up to|at most|within|inside|no more than|as much as|<|≤",
}
_HEDGE = re.compile(r"(?<!\w)(?:" + "|".join(f"({words})" for words in _HEDGES.values()) + ") ?$", re.IGNORECASE)
# "Went up to 80" is no bound.
_DIRECTION = re.compile(r"\b(?:went|gone|go|goes|going|shot|moved|climbed|crept|back|scaled|is now|add(?:s|ed|ing)?) $")
_LONGEST = 24


def hedge_before(text: str, start: int) -> tuple[Hedge, int]:
    """With its length."""
    found = _HEDGE.search(text, max(start - _LONGEST, 0), start)
    if not found or (found[0] == "up to " and _DIRECTION.search(text, max(found.start() - 9, 0), found.start())):
        return "", 0
    return list(_HEDGES)[(found.lastindex or 1) - 1], len(found[0])
