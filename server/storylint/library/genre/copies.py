"""Tells copies and versions of one document, which would let its words pass for those of three."""

from collections import Counter
from heapq import nsmallest
from pathlib import Path
from zlib import crc32

from storylint.document import Document

# Two documents are versions of one if they have this share of their sentences in common.
_SAME = 0.8
# A document is known by this many hashes of its sentences. One that so many documents have is boilerplate.
_SKETCH, _MOST_OWNERS = 64, 20


class Originals:
    def __init__(self) -> None:
        self._sizes: dict[Path, int] = {}
        self._owners: dict[int, list[Path]] = {}

    def source_of(self, path: Path, document: Document) -> Path | None:
        """The earlier document that it copies. With none, it is an original from now on."""
        if path in self._sizes:
            return None
        hashes = {crc32(sentence.text.casefold().encode(errors="replace")) for sentence in document.sentences}
        sketch = nsmallest(_SKETCH, hashes)
        for other, shared in Counter(owner for own in sketch for owner in self._owners.get(own, ())).most_common():
            if shared >= _SAME * max(len(sketch), self._sizes[other]):
                return other
        self._sizes[path] = len(sketch)
        for own in sketch:
            if len(owners := self._owners.setdefault(own, [])) < _MOST_OWNERS:
                owners.append(path)
        return None
