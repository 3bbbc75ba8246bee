"""Pictures that are embedded in a draft as base64. They may be far longer than its words, and are never read."""

import re
from bisect import bisect_right
from itertools import accumulate, starmap

from storylint.document.pieces import Leaf, Piece

_DATA = re.compile(r";base64,([A-Za-z0-9+/=%]{100,}+|(?:[A-Za-z0-9+/=]{60,}+\r?\n){2,}+)")


class Pictures:
    def __init__(self, text: str, body: int = 0) -> None:
        spans = [found.span(1) for found in _DATA.finditer(text, body)]
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        kept = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        # The text without their data, where in it each was cut out, and how much was cut before each such place.
        self.rest = "".join(kept)
        self.cuts = list(accumulate(map(len, kept[:-1])))
        self._lengths = [0, *accumulate(end - start for start, end in spans)]

    def placed(self, offset: int) -> int:
        """An offset into `rest`, as one into the whole text. The data goes with what is before it."""
        return offset + self._lengths[bisect_right(self.cuts, offset)]

    def placed_leaf(self, leaf: Leaf) -> Leaf:
        base = self.placed(leaf.start)

        def placed_piece(name: str, start: int, end: int, detail: str) -> Piece:
            first, last = self.placed(leaf.start + start) - base, self.placed(leaf.start + end) - base
            return ("Hidden" if name in ("Text", "Code") and last - first > end - start else name, first, last, detail)

        return leaf._replace(start=base, end=self.placed(leaf.end), pieces=tuple(starmap(placed_piece, leaf.pieces)))
