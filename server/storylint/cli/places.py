"""Where a finding is, as other tools want to be told."""

from bisect import bisect_right
from pathlib import Path

from storylint.document.habits import NEWLINE
from storylint.rules.finding import Finding
from storylint.views.wording import MOST_RELATED, related_words


class Places:
    """Offsets as lines and columns, both counted from 1 and the columns in code points."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(match.end() for match in NEWLINE.finditer(text))]

    def of(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def elsewhere(self, finding: Finding) -> list[str]:
        """Its related places on other lines, for a report that has no links."""
        own, _ = self.of(finding.start)
        others = [(line, place) for place in finding.related if (line := self.of(place.start)[0]) != own]
        return [f"Line {line}: {related_words(place, self._text)}" for line, place in others[:MOST_RELATED]]


def repository_path(path: str) -> Path:
    """Relative to the working folder where it can be, as that is what CI matches with its own files."""
    file, here = Path(path), Path.cwd()
    return file.relative_to(here) if file.is_relative_to(here) else file
