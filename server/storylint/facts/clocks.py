"""Times of day: `14:05`, `2.15pm BST`, `13h42 UTC`, `1315Z`, `noon`, and the time in an ISO stamp."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from storylint.facts.figures import Figure
from storylint.facts.hedges import hedge_before
from storylint.facts.zones import Zone, fixed_zone, zone_at

_CLOCK = re.compile(
    r"""(?:(?<![\w#$£€/])(?<!\d[.,:])|(?<=\dT))(?:
      (?P<hour>[01]?\d|2[0-3])
      (?:(?P<mark>[:.h])(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,]\d{1,9})?)?(?![\d%]|[.,:]\d)
        | (?P<military>(?<=\d\d)[0-5]\d)(?![\d%]|[.,:/]\d) | (?=[ ]?(?:[ap]\.?m\b|o'clock)))
      (?:[ ]?(?P<meridiem>[ap])(?:\.m\b\.?|m\b|(?<=\d[ap])\b)|[ ]o'clock|(?<=:\d\d)[ ]?(?:h|hrs)\b)?
      (?:[ ](?P<part>in[ ]the[ ](?:morning|afternoon|evening)|at[ ]night)\b)?
    | (?:12[ ])?(?P<noon>noon|midday|midnight)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_ISO_OFFSET = re.compile(r"Z\b| ?(?P<sign>[-+])(?P<hours>[01]\d):?(?P<minutes>[034][05])(?!\d)")
_BEFORE_ZONE = re.compile(r",? ?\(?")
_AT = re.compile(r"\b(?:at|until|till|since)(?: (?:about|around|roughly|approximately))? $", re.IGNORECASE)
_LENGTH_FOLLOWS = re.compile(r"(?:\b(?:for|took|takes?|lasted|of|in|after|was|is)|[a-z]:) $", re.IGNORECASE)
_AFTER_DATE = re.compile(r"\d[-/.]\d\d?[-/.]\d+,? $")
_OPENS_ENTRY = re.compile(r" ?[-–—:|] | [A-Z]")
_ENDS_PHRASE = re.compile(r"$|[,;)]|\.(?!\d)| (?:on|the|and|that|when|we|an?|our|[A-Z])\b")
_MAY_HOLD_A_TIME = re.compile(r"\d|noon|midday|midnight", re.IGNORECASE)
HALF_DAY = 720


@dataclass(frozen=True, slots=True)
class Clock(Figure):
    """Its value is in minutes from midnight."""

    zone: Zone | None = None
    # Where the zone's name ends, or else the time.
    zone_end: int = 0

    @property
    def is_vague(self) -> bool:
        """With no a.m. or p.m., it may be twelve hours later."""
        return bool(self.precision)


def _zone_after(found: re.Match[str]) -> tuple[Zone | None, int]:
    text, end = found.string, found.end()
    offset = _ISO_OFFSET.match(text, end)
    # "09:00-10:00" is a range.
    if offset and (offset["sign"] != "-" or text[found.start() - 1 : found.start()] == "T"):
        parts = offset.group("sign", "hours", "minutes")
        return fixed_zone(f"UTC{offset[0].strip()}", *parts) if parts[0] else Zone("UTC", "UTC"), offset.end()
    gap = _BEFORE_ZONE.match(text, end)
    if not gap or not (zone := zone_at(text, gap.end())):
        return None, end
    end = gap.end() + len(zone.name)
    return zone, end + (gap[0].endswith("(") and text.startswith(")", end))


def _is_time(found: re.Match[str], has_zone: bool) -> bool:
    """`14.30` may be a decimal, `1h45` a length and `1315` a count."""
    if found["noon"] or found["meridiem"] or found["mark"] == ":" or not (found["mark"] or found["military"]):
        return True
    text, start, end = found.string, found.start(), found.end()
    before, is_padded = text[max(start - 24, 0) : start], len(found["hour"]) == 2
    opens_entry = not before.strip("~[( ") and bool(_OPENS_ENTRY.match(text, end))
    if found["military"]:
        is_year = found["hour"] in ("19", "20")
        is_marked = has_zone or (text.startswith((" hrs", " hours"), end) and bool(_AT.search(before)))
        is_entry = bool(_AFTER_DATE.search(before)) and bool(_OPENS_ENTRY.match(text, end))
        is_entry |= opens_entry and not is_year and (found[0][0] == "0" or not text[end + 1].isalpha())
        return is_entry or (not is_year and (is_marked or (found[0][0] == "0" and bool(_AT.search(before)))))
    if text[end : end + 1].isalpha() and not has_zone:
        return False
    if found["mark"] == ".":
        is_at = _AT.search(before) and _ENDS_PHRASE.match(text, end) and (is_padded or found["part"])
        return (
            has_zone
            or bool(is_at or found["part"])
            or (found["hour"].startswith("0") and is_padded)
            or (opens_entry and is_padded)
        )
    return has_zone or opens_entry or bool(_AT.search(before)) or (is_padded and not _LENGTH_FOLLOWS.search(before))


def _minutes(found: re.Match[str]) -> tuple[float, bool]:
    """And whether it is vague."""
    if found["noon"]:
        return HALF_DAY * (found["noon"].casefold() != "midnight"), False
    hour, part = int(found["hour"]), (found["part"] or "").lower()
    is_early = part.endswith("morning") or (part.endswith("night") and hour % 12 < 5)
    meridiem = (found["meridiem"] or "").lower() or (part and "pa"[is_early])
    if meridiem and hour <= 12:
        hour = hour % 12 + 12 * (meridiem == "p")
    is_by_machine = found["second"] or found["military"] or found["mark"] == "h"
    is_vague = not (meridiem or is_by_machine) and 0 < hour <= 12 and not found["hour"].startswith("0")
    minute = int(found["minute"] or found["military"] or 0)
    return 60 * hour + minute + int(found["second"] or 0) / 60, is_vague


def find_clocks(text: str) -> Iterator[Clock]:
    done = 0
    for found in _CLOCK.finditer(text) if _MAY_HOLD_A_TIME.search(text) else ():
        zone, end = _zone_after(found)
        if found.start() >= done and _is_time(found, zone is not None):
            (minutes, is_vague), done = _minutes(found), end
            is_vague &= not (zone and zone.name.startswith("UTC"))
            hedge, length = hedge_before(text, found.start())
            own = found.start(), found.end(), found[0], minutes, "clock", HALF_DAY * is_vague, 0, hedge, length
            yield Clock(*own, zone=zone, zone_end=end)
