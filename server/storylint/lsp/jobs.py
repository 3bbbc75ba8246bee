"""What passes between the event loop and a worker thread."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from storylint.lsp.drafts import Checked, Revision
from storylint.lsp.options import Options

if TYPE_CHECKING:
    from storylint.genre import Choice
    from storylint.model.reading import Reading
    from storylint.settings.resolve import Context


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    readings: Sequence[Reading]


@dataclass(frozen=True)
class Job:
    """All that a check depends on, taken before it leaves the event loop. Its methods load the core."""

    revision: Revision
    options: Options
    workspace: Path | None
    choice: Choice | None
    is_trusted: bool
    rules_uri: str

    def steps(self) -> Iterator[Progress | Checked]:
        if self.options.enable:
            from storylint.lsp.checking import check_in_steps

            yield from check_in_steps(self)
        else:
            yield Checked(self.revision)

    def context(self) -> Context:
        from storylint.lsp.checking import context_of

        return context_of(self)[0]
