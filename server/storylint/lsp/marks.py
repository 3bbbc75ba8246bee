"""Mistakes in settings files, marked on their own lines."""

from dataclasses import dataclass
from pathlib import Path

from lsprotocol.types import DiagnosticSeverity

from storylint.lsp import Json

# The protocol takes a place past the end of a line for its end.
_END_OF_LINE = 10_000


@dataclass(frozen=True)
class Mark:
    file: Path
    # From 0.
    line: int
    message: str

    @property
    def location(self) -> Json:
        span = {"start": {"line": self.line, "character": 0}, "end": {"line": self.line, "character": _END_OF_LINE}}
        return {"uri": self.file.as_uri(), "range": span}

    @property
    def diagnostic(self) -> Json:
        kind = {"severity": DiagnosticSeverity.Error, "source": "storylint", "code": "setup"}
        return {"range": self.location["range"], **kind, "message": self.message}
