"""Time zones as writers name them: `BST`, `UTC+2`, `Eastern`, `Singapore time`."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

# Writers put PST for summer time too, so each name stands for its place's clock.
_PLACES = {
    "UTC": "UTC GMT Z Zulu",
    "Europe/London": "BST UK British Irish Ireland Dublin Lisbon WET WEST Edinburgh Belfast Manchester",
    "Europe/Paris": "CET CEST MEZ MESZ Central_European German French Dutch Italian Spanish Polish Danish Swedish",
    "Europe/Helsinki": "EET EEST",
    "America/New_York": "ET EST EDT Eastern Boston Montreal",
    "America/Chicago": "CT CST CDT Central",
    "America/Denver": "MT MST MDT Mountain",
    "America/Los_Angeles": "PT PST PDT Pacific California Seattle San_Francisco",
    "America/Halifax": "AST ADT Atlantic",
    "America/Sao_Paulo": "BRT Brasília Brasilia São_Paulo Brazil",
    "America/Bogota": "COT Bogotá",
    "Africa/Lagos": "WAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST Cape_Town",
    "Asia/Dubai": "GST Gulf",
    "Asia/Kolkata": "IST India Indian Mumbai Delhi Bangalore Bengaluru Pune Chennai Hyderabad",
    "Asia/Singapore": "SGT",
    "Asia/Manila": "PHT",
    "Asia/Hong_Kong": "HKT Beijing China",
    "Asia/Tokyo": "JST Japan Osaka",
    "Asia/Seoul": "KST Korea",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST ACDT",
    "Australia/Sydney": "AEST AEDT AET",
    "Pacific/Auckland": "NZST NZDT NZT New_Zealand NZ Wellington",
}
_KEYS = {name.replace("_", " "): key for key, names in _PLACES.items() for name in names.split()}
_AREAS = ("Europe", "America", "Asia", "Africa", "Australia", "Pacific")
_SHORT = "|".join(sorted((name for name in _KEYS if name.isupper() and name != "Z"), key=len, reverse=True))
_COMPASS = "Eastern|Central(?: European)?|Mountain|Pacific|Atlantic"
_ZONE = re.compile(
    rf"""(?:UTC|GMT)[ ]?(?P<sign>[-+−])[ ]?(?P<hours>[01]?\d)(?::?(?P<minutes>[034][05]))?(?![\d:])
    | (?P<short>{_SHORT}|Zulu|utc|gmt)\b(?:[ ]time\b)?
    | (?:US[ /])?(?P<compass>{_COMPASS.replace(" ", "[ ]")})\b
      (?:(?:[ ](?:Standard|Daylight|Summer))?[ ][Tt]ime\b|(?![ ][A-Z]))
    | (?P<place>[A-Z][^\W\d_]+(?:[ ][A-Z][^\W\d_]+)??)(?:[ ](?:Standard|Summer|local))?[ ][Tt]ime\b""",
    re.VERBOSE,
)
# For a time whose date is unknown.
_MIDWINTER, _MIDSUMMER = date(2025, 1, 15), date(2025, 7, 15)


@dataclass(frozen=True, slots=True)
class Zone:
    name: str
    # Of the IANA database, or empty for a fixed offset.
    key: str
    fixed: int = 0

    def offset(self, day: date) -> int:
        """Minutes ahead of UTC."""
        ahead = datetime.combine(day, time(12), ZoneInfo(self.key)).utcoffset() if self.key else None
        return self.fixed if ahead is None else int(ahead.total_seconds()) // 60

    def offsets(self, day: date | None) -> set[int]:
        return {self.offset(day)} if day else {self.offset(_MIDWINTER), self.offset(_MIDSUMMER)}

    def is_like(self, other: "Zone", day: date | None) -> bool:
        """Might their clocks show the same time?"""
        return not self.offsets(day).isdisjoint(other.offsets(day))


def fixed_zone(name: str, sign: str, hours: str, minutes: str | None) -> Zone:
    return Zone(name, "", (1 if sign == "+" else -1) * (60 * int(hours) + int(minutes or 0)))


@cache
def _cities() -> dict[str, str]:
    """From the list: as a file's name, a word would match in any case on Windows, and `Con` would be the console."""
    known = [key.partition("/") for key in (files("tzdata") / "zones").read_text("utf-8").split()]
    return {city.replace("_", " "): f"{area}/{city}" for area in _AREAS[::-1] for own, _, city in known if own == area}


def _key_of(place: str) -> str | None:
    return _KEYS.get(place) or _cities().get(place)


def zone_at(text: str, start: int) -> Zone | None:
    """The zone whose name starts there."""
    if not (found := _ZONE.match(text, start)):
        return None
    if found["sign"]:
        return fixed_zone(found[0], found["sign"], found["hours"], found["minutes"])
    short = found["short"] and (found["short"].upper() if found["short"].islower() else found["short"])
    key = _key_of(short or found["compass"] or found["place"])
    return Zone(found[0], key) if key else None
