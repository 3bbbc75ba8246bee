"""An open document, one version of it, and what a check of that version gave."""

from __future__ import annotations

import asyncio
from bisect import bisect_right
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from pygls.uris import to_fs_path

from storylint.lsp import Json
from storylint.lsp.marks import Mark
from storylint.lsp.positions import LineIndex
from storylint.memory import Memory

if TYPE_CHECKING:
    from storylint.checker import Report
    from storylint.document import Syntax
    from storylint.model.reading import Reading
    from storylint.settings.handover import Belongings
    from storylint.story.analysis import Analysis
    from storylint.story.genre import Choice

# Every other scheme is a view of a text that is edited elsewhere: a diff, a preview, a file's history.
_EDITED_SCHEMES = ("file", "untitled", "vscode-remote", "vscode-vfs")


def is_edited(uri: str) -> bool:
    return uri.partition(":")[0].lower() in _EDITED_SCHEMES


def path_of(uri: str) -> Path | None:
    """Resolved, as on the command line, so that both find the same settings and decisions."""
    path = to_fs_path(uri)
    return Path(path).resolve() if path else None


def former_path_of(uri: str) -> Path | None:
    """Its name is not resolved: after a change of case alone, Windows would give the new one."""
    path = to_fs_path(uri)
    return Path(path).parent.resolve() / Path(path).name if path else None


@dataclass(frozen=True)
class Revision:
    uri: str
    file: Path | None
    syntax: Syntax
    encoding: str
    version: int
    text: str
    # The kinds of edit for this version that the editor has been sent, and has not turned down.
    sent: set[str] = field(default_factory=set, init=False, compare=False)

    @property
    def name(self) -> str:
        return self.file.name if self.file else unquote(urlsplit(self.uri).path) or "Untitled"

    @property
    def is_untitled(self) -> bool:
        return self.uri.lower().startswith("untitled:")

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.text, self.encoding)


@dataclass(frozen=True)
class Checked:
    revision: Revision
    # None when checking is off or failed.
    report: Report | None = None
    # One for each of the report's findings, in their order, and then any about the set-up.
    diagnostics: list[Json] = field(default_factory=list)
    # Whether the report covers only the opening of a long text.
    is_partial: bool = False
    error: str | None = None
    # What deserves a pop-up.
    alerts: tuple[str, ...] = ()
    # About the set-up. No slip in typing brings one on, so its pop-up need not wait for a save.
    notices: tuple[str, ...] = ()
    profile_file: Path | None = None
    # The mistake in a settings file that the check failed on.
    mark: Mark | None = None

    @property
    def story(self) -> Analysis | None:
        analysis = self.report and self.report.analysis
        return analysis if analysis and analysis.is_story else None

    def sentence_at(self, offset: int) -> int | None:
        """Its index, in a story."""
        sentences = self.story.document.sentences if self.story else ()
        index = bisect_right(sentences, offset, key=lambda sentence: sentence.start) - 1
        return index if index >= 0 and offset <= sentences[index].end else None


@dataclass(eq=False)
class Draft:
    revision: Revision
    # What was last published, and the event that is set while nothing has changed since.
    checked: Checked | None = None
    is_current: asyncio.Event = field(default_factory=asyncio.Event)
    # Whether something has changed since the running check began.
    is_due: bool = False
    task: asyncio.Task[None] | None = None
    # What makes the next check quick. Checks and requests of this draft use it, and it goes when the draft is closed.
    memory: Memory = field(default_factory=Memory)
    # Holding these keeps them in the model's cache, through errors and superseded checks.
    readings: Sequence[Reading] = ()
    # What `auto` chose. It stands until the next save.
    choice: Choice | None = None
    chooses_again: bool = False
    # Of an untitled draft, which VS Code empties before it closes it.
    last_written: Revision | None = None
    # Typing never brings a pop-up; opening, saving and changing a setting may.
    may_alert: bool = True


@dataclass(frozen=True)
class Departure:
    """An untitled draft that has closed, and its decisions."""

    revision: Revision
    taken: Future[Belongings]
