"""Lists of known skills and roles."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from storylint.memory import by_word

_TOKEN = re.compile(r"\w+[+#]*")
_FILES = {"Skill": "skills.txt", "Role": "roles.txt"}


@by_word(8192)
def _key(token: str) -> str:
    lower = token.casefold()
    if len(lower) > 4 and lower.endswith("ies"):
        return lower[:-3] + "y"
    return lower.removesuffix("s") if len(lower) > 3 else lower


class Gazetteer:
    """Finds entries whatever their case, hyphens and plurals."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._entries = {tuple(map(_key, _TOKEN.findall(entry))): entry for entry in entries}
        self._prefixes = {key[:size] for key in self._entries for size in range(1, len(key) + 1)}
        self._firsts = {key[0] for key in self._entries if key}

    def __contains__(self, name: str) -> bool:
        return tuple(map(_key, _TOKEN.findall(name))) in self._entries

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and entry of each longest match, from left to right."""
        keys = tuple(map(_key, _TOKEN.findall(text))) if self._firsts else ()
        if self._firsts.isdisjoint(keys):
            return
        tokens = list(_TOKEN.finditer(text))
        first = 0
        while first < len(keys):
            if keys[first] not in self._firsts:
                first += 1
                continue
            longest, end = first, first + 1
            while end <= len(keys) and keys[first:end] in self._prefixes:
                if keys[first:end] in self._entries:
                    longest = end
                end += 1
            if longest > first:
                entry, start = self._entries[keys[first:longest]], tokens[first].start()
                leading_dot = entry.startswith(".") and text[:start].endswith(".")
                yield start - leading_dot, tokens[longest - 1].end(), entry
            first = max(longest, first + 1)


def bundled_entries(kind: str) -> list[str]:
    lines = (Path(__file__).parent / "data" / _FILES[kind]).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def bundled_gazetteer(kind: str) -> Gazetteer:
    return Gazetteer(bundled_entries(kind))


@cache
def job_words() -> Gazetteer:
    """What the listed roles end in: `controller`, from `financial controller`."""
    return Gazetteer(entry.split()[-1] for entry in bundled_entries("Role") if " of " not in entry)
