"""Keeps a draft's decisions with it through Save As, a change of language and a rename.

The protocol has no Save As: an editor opens the file and closes the untitled draft, in either order.
"""

from __future__ import annotations

import asyncio
import re
from collections.abc import Awaitable
from dataclasses import replace
from functools import partial

from lsprotocol import types

from storylint.errors import StorylintError
from storylint.lsp import stores
from storylint.lsp.drafts import Departure, Draft, Revision, former_path_of, path_of
from storylint.lsp.session import Session

ANY_RENAME = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**/*"), scheme="file")]
)


def _is_twin(untitled: Revision, file: Revision) -> bool:
    """Saving may trim or format the text."""
    words = re.findall(r"\w+", untitled.text)
    return bool(words) and words == re.findall(r"\w+", file.text)


async def _carry(session: Session, work: Awaitable[None]) -> None:
    try:
        await work
    except StorylintError as error:
        session.client.tell_once(f"The decisions about a draft could not follow it. {error}", types.MessageType.Warning)
    session.check_all()


def _give(session: Session, draft: Draft, left: Departure) -> None:
    """It takes its turn at once, so that no later command comes between the taking and the giving."""
    job, session.departure = session.job(draft), None
    session.in_background(_carry(session, session.in_turn(lambda: stores.give(job, left.taken.result()))))


def _take_away(session: Session, draft: Draft) -> Departure:
    """The next untitled draft will have the same name, so nothing may stay under it."""

    async def check_its_successor() -> None:
        left = await asyncio.wrap_future(taken)
        if (left.ignored or left.profile) and (successor := session.drafts.get(job.revision.uri)):
            session.check(successor)

    job = replace(session.job(draft), revision=draft.last_written or draft.revision)
    taken = session.queued(partial(stores.take_away, job))
    session.in_background(check_its_successor())
    return Departure(job.revision, taken)


def _arrived(session: Session, draft: Draft) -> None:
    if session.departure and _is_twin(session.departure.revision, draft.revision):
        _give(session, draft, session.departure)
    else:
        session.arrivals.add(draft.revision.uri)


async def _catch_up(session: Session, draft: Draft) -> None:
    if await session.in_turn(stores.opened, session.job(draft)):
        session.check_all()


def opened(session: Session, draft: Draft) -> None:
    revision, left = draft.revision, session.departure
    if not session.options.enable:
        return
    if not revision.is_untitled:
        _arrived(session, draft)
        session.in_background(_catch_up(session, draft))
        return
    session.departure = None
    if left and left.revision.uri == revision.uri and left.revision.syntax != revision.syntax:
        _give(session, draft, left)
    elif not revision.text:
        # A window that is shut does not close its drafts first.
        _take_away(session, draft)
    changed(session, draft)


def changed(session: Session, draft: Draft) -> None:
    if draft.revision.is_untitled and draft.revision.text:
        draft.last_written = draft.revision
        session.arrivals.clear()


def saved(session: Session, draft: Draft) -> None:
    if session.options.enable and not draft.revision.is_untitled:
        _arrived(session, draft)
        session.in_background(session.in_turn(stores.saved, session.job(draft)))


def closed(session: Session, draft: Draft) -> None:
    session.arrivals.discard(draft.revision.uri)
    if session.options.enable and draft.revision.is_untitled:
        session.departure = left = _take_away(session, draft)
        if twin := next((uri for uri in session.arrivals if _is_twin(left.revision, session.drafts[uri].revision)), ""):
            session.arrivals.remove(twin)
            _give(session, session.drafts[twin], left)


def renamed(session: Session, params: types.RenameFilesParams) -> None:
    for file in params.files if session.options.enable else ():
        if (old := former_path_of(file.old_uri)) and (new := path_of(file.new_uri)):
            work = session.in_turn(stores.renamed, old, new, session.workspace_of(new), session.client.is_trusted)
            session.in_background(_carry(session, work))
