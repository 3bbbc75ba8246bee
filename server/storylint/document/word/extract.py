"""A Word file as Markdown, and the way back from the Markdown to the file's own characters."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from storylint.document.word.boxes import placed
from storylint.document.word.elements import Element, every
from storylint.document.word.markdown import habits_of, written
from storylint.document.word.package import Package, unless_damaged
from storylint.document.word.reading import Reader
from storylint.document.word.tables import unpacked
from storylint.errors import StorylintError

# A node of the XML, and an offset into its text.
Place = tuple[Element, int]


class Extract:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        with unless_damaged(name):
            self.package = Package(data, name)
            self._reader = reader = Reader(self.package, name)
            blocks = list(placed(unpacked(reader.blocks(reader.body))))
            self._pieces = written(blocks, habits_of(reader.looks))
        if not blocks and next(every(reader.body, "altChunk"), None) is not None:
            raise StorylintError(f"{name} holds a web page that Word has yet to convert. Open it in Word and save it.")
        self._starts = [0, *accumulate(len(piece.text) for piece in self._pieces)]
        self.text = "".join(piece.text for piece in self._pieces)

    def _stretches(self, start: int, end: int) -> Iterator[tuple[str, int | None]]:
        for index in range(max(bisect_right(self._starts, start) - 1, 0), len(self._pieces)):
            if (at := self._starts[index]) >= end:
                return
            (text, origin), skipped = self._pieces[index], max(start - at, 0)
            yield text[skipped : end - at], None if origin is None else origin + skipped

    def words(self, start: int, end: int) -> str:
        """`text[start:end]` without its markup."""
        stretches = self._stretches(start, end)
        return " ".join(
            "".join(t if at is not None else " " * (t != "".join(t.split())) for t, at in stretches).split()
        )

    def _place(self, origin: int) -> Place:
        index = bisect_right(self._reader.origins, origin) - 1
        return self._reader.nodes[index], origin - self._reader.origins[index]

    def extents(self, start: int, end: int) -> list[tuple[Place, Place]]:
        """The first and last characters of each stretch of the file that `text[start:end]` shows, in order."""
        found = sorted(
            (at + len(text) - len(text.lstrip()), at + len(text.rstrip()) - 1)
            for text, at in self._stretches(start, end)
            if at is not None and text.strip()
        )
        return [(self._place(first), self._place(last)) for first, last in found]
