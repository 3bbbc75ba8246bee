"""Knows a draft again after a rename that no editor reported, as by `git mv` or a file manager."""

from dataclasses import dataclass
from pathlib import Path

from storylint.document import Document
from storylint.settings.fingerprint import digest

# Fewer sentences than this could be anyone's.
_FEWEST, _MOST = 3, 8
# Only so many are looked at, so that a keystroke in a long draft costs no more.
_OPENING = 200


def marks_of(document: Document, drive: str) -> frozenset[str]:
    """A file is only looked for on one of Windows' drives, so it is only recognised on that one."""
    return frozenset(digest(drive, sentence.text) for sentence in document.sentences[:_OPENING])


@dataclass(frozen=True)
class Trace:
    # The hashes of the names on the way to the file, and of some of its sentences, each joined by spaces.
    path: str
    sentences: str

    def share_in(self, marks: frozenset[str]) -> float:
        own = self.sentences.split()
        return len(marks.intersection(own)) / max(len(own), _FEWEST)

    def is_gone(self, top: Path) -> bool:
        """If the file is still there, another with its sentences is a copy. In doubt, it is there."""
        place = top
        try:
            for name in self.path.split():
                if not (found := next((child for child in place.iterdir() if digest(child.name) == name), None)):
                    return True
                place = found
        except OSError:
            return False
        return False


def trace_of(file: Path, top: Path, marks: frozenset[str]) -> Trace | None:
    """The lowest hashes are a sample from all over the text, which few edits change."""
    if len(marks) < _FEWEST or not file.is_file():
        return None
    return Trace(" ".join(map(digest, file.relative_to(top).parts)), " ".join(sorted(marks)[:_MOST]))
