"""What the one thread that writes decisions does. Each of these loads the core."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from storylint.errors import StorylintError
from storylint.lsp.jobs import Job

if TYPE_CHECKING:
    from storylint.document import Document
    from storylint.settings.decisions import Store
    from storylint.settings.handover import Belongings
    from storylint.settings.resolve import Context

T = TypeVar("T")


def _context(job: Job) -> Context:
    from storylint.lsp.checking import context_of

    return context_of(job)[0]


def _document(job: Job) -> Document:
    """A text that is too long to check can still be turned off."""
    from storylint.document import parse

    try:
        return parse(job.revision.text, job.revision.syntax)
    except StorylintError:
        return parse("", job.revision.syntax)


def decide(job: Job, decision: Callable[[Store], T]) -> T:
    from storylint.settings.handover import settled_store

    store = settled_store(_context(job), document := _document(job))
    result = decision(store)
    store.keep_trace(document)
    return result


def opened(job: Job) -> bool:
    """Brings in what was decided before the file had a `.storylint` folder above it. Whether there was any."""
    from storylint.settings.decisions import user_store
    from storylint.settings.handover import hand_over

    own, in_force = user_store(job.revision.name, job.revision.file), _context(job).store_in_force()
    if is_left_behind := own.folder != in_force.folder and own.has_own_decisions:
        hand_over(own, in_force, _document(job))
    return is_left_behind


def saved(job: Job) -> None:
    from storylint.settings.handover import after_save

    if (store := _context(job).store_in_force()).decisions().documents:
        after_save(store, _document(job))


def take_away(job: Job) -> Belongings:
    from storylint.settings.handover import belongings

    store = _context(job).store_in_force()
    taken = belongings(store, _document(job))
    store.forget_document()
    return taken


def give(job: Job, brought: Belongings) -> None:
    from storylint.settings.handover import take_on

    if brought.ignored or brought.profile or brought.labels or brought.words:
        decide(job, lambda store: take_on(store, brought))


def renamed(old: Path, new: Path, workspace: Path | None, is_trusted: bool) -> None:
    from storylint.settings.handover import after_rename
    from storylint.settings.resolve import Context

    after_rename(old, new, Context(new.name, workspace=workspace, trusted=is_trusted))
