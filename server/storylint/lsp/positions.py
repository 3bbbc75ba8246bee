"""Offsets as the protocol's positions and ranges, and back."""

from lsprotocol.types import Position

from storylint.lsp import Json
from storylint.positions import Lines


class LineIndex(Lines):
    def position(self, offset: int) -> Json:
        line, character = self.line_and_column(offset)
        return {"line": line, "character": character}

    def range(self, start: int, end: int) -> Json:
        return {"start": self.position(start), "end": self.position(end)}

    def offset(self, position: Position) -> int:
        return self.offset_at(position.line, position.character)
