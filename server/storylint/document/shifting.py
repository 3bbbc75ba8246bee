"""Copies of a draft's parts at other offsets."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import repeat
from operator import add
from typing import TypeVar

from storylint.document.types import Directive, Heading, Placeholder, Scrap, Sentence

Part = TypeVar("Part", Directive, Heading, Placeholder, Scrap, Sentence)
_OFFSETS = ("start", "end", "section_end")


def shifted(parts: Sequence[Part], shift: int) -> list[Part]:
    """As `replace` would give. A keystroke shifts half a draft, and a field at a time takes a third as long."""
    if not parts:
        return []
    kind = type(parts[0])
    copies = list(map(object.__new__, repeat(kind, len(parts))))
    for field in fields(kind):
        slot = getattr(kind, field.name)
        values: Iterable[object] = map(slot.__get__, parts)
        if field.name in _OFFSETS:
            values = map(add, values, repeat(shift))
        deque(map(slot.__set__, copies, values), maxlen=0)
    return copies
