"""Has the editor make an edit: on the version that it was made for, and once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol import types

from storylint.errors import StorylintError
from storylint.lsp.drafts import Revision
from storylint.lsp.edits import previewed_edit, workspace_edit
from storylint.lsp.landing import landing
from storylint.lsp.session import Session

if TYPE_CHECKING:
    from storylint.rules.finding import Finding, Fix

STALE = "The text has changed since that was offered, so nothing was done. Try again."
# A preview may stay open for long, so it holds up only another preview.
_EDIT, _PREVIEW = "edit", "preview"


async def apply(
    session: Session, revision: Revision, fix: Fix, *, follow: Finding | None = None, preview: bool = False
) -> None:
    """`follow` is the finding whose text the view goes with, if the fix moves it."""
    client, kind = session.client, _PREVIEW if preview else _EDIT
    # An edit that changes nothing would spend a version and bring no new one.
    if all(revision.text[edit.start : edit.end] == edit.text for edit in fix.edits):
        return
    edit = await session.off_loop(previewed_edit if preview else workspace_edit, fix, revision, client)
    landed = await session.off_loop(landing, follow, fix, revision) if follow else None
    if not session.is_newest(revision) or _EDIT in revision.sent:
        raise StorylintError(STALE)
    if kind in revision.sent:
        raise StorylintError("A preview of this draft is open already. Apply or discard it first.")
    revision.sent.add(kind)
    try:
        params = {"label": fix.title, "edit": edit}
        answer = await client.protocol.send_request_async(types.WORKSPACE_APPLY_EDIT, params)
    finally:
        revision.sent.discard(kind)
    if answer.applied:
        # The editor may report the change only later.
        revision.sent.add(_EDIT)
        if landed:
            client.show(revision.uri, landed)
