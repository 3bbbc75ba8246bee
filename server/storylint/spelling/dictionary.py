"""The listed words: pyspellchecker's American English, our British words, terms and tools, and the gazetteers."""

import gzip
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import spellchecker

# Our own lists have no counts, so their words rank with fairly common ones.
_OWN_FREQUENCY = 1000
_OWN_LISTS = (
    "spelling/data/british.txt",
    "spelling/data/technical.txt",
    "story/markers/data/skills.txt",
    "story/markers/data/roles.txt",
)
_ENTRY = re.compile(rb'\n"([^"]+)": (\d+)')


def _read(name: str) -> str:
    return re.sub(r"(?m)^#.*", "", (Path(__file__).parents[1] / name).read_text("utf-8"))


@cache
def _own_words() -> frozenset[str]:
    return frozenset(re.findall(r"\b[^\W\d]{2,}\b", "\n".join(map(_read, _OWN_LISTS)).lower()))


@cache
def _tools() -> frozenset[str]:
    return frozenset(_read("spelling/data/tools.txt").split())


def is_tool(word: str) -> bool:
    """Such a word is listed, but as rare: another name is not suspect for being like it."""
    return word in _tools()


@cache
def corrections() -> dict[str, str]:
    """Mistakes that no rule would catch, and what they should be."""
    return dict(re.findall(r"(\w+) (.+)", _read("spelling/data/corrections.txt")))


@cache
def _table() -> bytes:
    """pyspellchecker's list: sorted JSON, a word a line. Searched unparsed, it takes a tenth of the time and memory.

    The file is not public, so the library's version is exact, and a test compares this reading with the library's own.
    """
    return gzip.decompress((Path(spellchecker.__file__).parent / "resources/en.json.gz").read_bytes())


@lru_cache(maxsize=8192)
def _section(prefix: bytes) -> tuple[int, int]:
    """Where the words that begin with the prefix lie in the table."""
    table = _table()

    def next_word(offset: int) -> bytes:
        entry = _ENTRY.search(table, offset)
        return entry[1] if entry else b"\xff"

    start, end = (bisect_left(range(len(table)), key, key=next_word) for key in (prefix, prefix + b"\xff"))
    return start, table.find(b"\n", end)


def frequency(word: str) -> int:
    """How often a lower-case word was seen in general English; 0 if it is not listed."""
    key = word.encode()
    at = _table().find(b'\n"%b"' % key, *_section(key[:3]))
    entry = _ENTRY.match(_table(), at) if at >= 0 else None
    return max(int(entry[2]) if entry else 0, _OWN_FREQUENCY if word in _own_words() else int(is_tool(word)))


def words_beginning(prefix: str) -> Iterator[str]:
    yield from (entry[1].decode() for entry in _ENTRY.finditer(_table(), *_section(prefix.encode())))
    yield from (word for word in _own_words() if word.startswith(prefix))
