"""What passes between the event loop and a worker thread."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from storylint.lsp.drafts import Revision
from storylint.lsp.options import Options

if TYPE_CHECKING:
    from storylint.model.reading import Reading
    from storylint.story.genre import Choice


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    readings: Sequence[Reading]


@dataclass(frozen=True)
class Job:
    """All that a check depends on, taken before it leaves the event loop."""

    revision: Revision
    options: Options
    workspace: Path | None
    choice: Choice | None
    is_trusted: bool
    rules_uri: str
    window: str = ""
    folders: tuple[Path, ...] = ()
