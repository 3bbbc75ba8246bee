"""Where a finding is, as other tools want to be told."""

import os
from pathlib import Path

from storylint.document import Document
from storylint.positions import Lines
from storylint.rules.finding import Finding
from storylint.settings.clones import clone_around
from storylint.views.wording import MOST_RELATED, related_words, words_at


class Places(Lines):
    """Offsets as lines and columns, both counted from 1 and the columns in code points."""

    def of(self, offset: int) -> tuple[int, int]:
        line, column = self.line_and_column(offset)
        return line + 1, column + 1

    def elsewhere(self, finding: Finding, document: Document) -> list[str]:
        """Its related places on other lines, for a report that has no links."""
        own, _ = self.of(finding.start)
        others = [(line, place) for place in finding.related if (line := self.of(place.start)[0]) != own]
        return [
            f"Line {line}: {related_words(place, words_at(document, place))}" for line, place in others[:MOST_RELATED]
        ]


def repository_path(path: str) -> Path:
    """From the root of the file's repository, wherever the command is run: CI matches that with its own files."""
    file = Path(os.path.realpath(Path(path).parent), Path(path).name)
    # Without git, as in a bare container, GitHub's checkout leaves no `.git`.
    others = (Path(os.path.realpath(folder)) for folder in (os.environ.get("GITHUB_WORKSPACE"), os.curdir) if folder)
    roots = filter(None, (clone_around(file.parent), *others))
    return next((file.relative_to(root) for root in roots if file.is_relative_to(root)), file)
