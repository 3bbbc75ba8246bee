"""Has the editor make an edit: on the version that it was made for, and once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from storylint.errors import StorylintError
from storylint.lsp import Json
from storylint.lsp.client import Client
from storylint.lsp.drafts import Revision
from storylint.lsp.edits import previewed_edit, workspace_edit
from storylint.lsp.landing import landing
from storylint.lsp.session import Session

if TYPE_CHECKING:
    from storylint.rules.finding import Finding, Fix

STALE = "The text has changed since that was offered, so nothing was done. Try again."
_OTHER_WAYS = "Use a quick fix, or `storylint fix` in a terminal."
# A preview may stay open for long, so it holds up only another preview.
_EDIT, _PREVIEW = "edit", "preview"


async def _ask(client: Client, title: str, edit: Json) -> types.ApplyWorkspaceEditResult:
    try:
        answer: types.ApplyWorkspaceEditResult = await client.protocol.send_request_async(
            types.WORKSPACE_APPLY_EDIT, {"label": title, "edit": edit}
        )
    except JsonRpcException as error:
        return types.ApplyWorkspaceEditResult(applied=False, failure_reason=error.message)
    return answer


async def apply(
    session: Session, revision: Revision, fix: Fix, *, follow: Finding | None = None, preview: bool = False
) -> None:
    """`follow` is the finding whose text the view goes with, if the fix moves it."""
    client = session.client
    kind = _PREVIEW if preview and client.can_preview else _EDIT
    # An edit that changes nothing would spend a version and bring no new one.
    if all(revision.text[edit.start : edit.end] == edit.text for edit in fix.edits):
        return
    if not client.takes_edits:
        raise StorylintError(f"This editor lets no command edit the text, so “{fix.title}” was not done. {_OTHER_WAYS}")
    if kind == _PREVIEW:
        edit = await session.off_loop(previewed_edit, fix, revision)
    else:
        edit = await session.off_loop(workspace_edit, fix, revision, client)
    landed = await session.off_loop(landing, follow, fix, revision) if follow else None
    if not session.is_newest(revision) or _EDIT in revision.sent:
        raise StorylintError(STALE)
    if kind in revision.sent:
        raise StorylintError("A preview of this draft is open already. Apply or discard it first.")
    revision.sent.add(kind)
    try:
        answer = await _ask(client, fix.title, edit)
    finally:
        revision.sent.discard(kind)
    if answer.applied:
        # The editor may report the change only later.
        revision.sent.add(_EDIT)
        if landed:
            client.show(revision.uri, landed)
    # Our own extension gives no reason when the writer discards a preview, which needs no remark.
    elif answer.failure_reason or not (kind == _PREVIEW and client.is_rich):
        reason = f" ({answer.failure_reason.rstrip('.')})" if answer.failure_reason else ""
        raise StorylintError(
            f"The editor did not apply “{fix.title}”{reason}. Check that the file can be edited, and try again."
        )
