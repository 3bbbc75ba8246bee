"""Fixes as workspace edits."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from storylint.lsp import Json
from storylint.lsp.client import Client
from storylint.lsp.drafts import Revision

if TYPE_CHECKING:
    from storylint.document import Edit
    from storylint.rules.finding import Fix


def _literal(text: str) -> str:
    return re.sub(r"[$}\\]", r"\\\g<0>", text)


def _text_edit(edit: Edit, revision: Revision, prompt: str | None) -> Json:
    """With a prompt, a snippet that selects it, so that typing replaces it."""
    span = revision.lines.range(edit.start, edit.end)
    # Editors indent a snippet's later lines like its first, which would change the Markdown.
    is_reindented = "\n" in edit.text and revision.text.startswith((" ", "\t"), revision.lines.line_span(edit.start)[0])
    if not prompt or prompt not in edit.text or is_reindented:
        return {"range": span, "newText": edit.text}
    before, selected, after = map(_literal, edit.text.partition(prompt))
    return {"range": span, "snippet": {"kind": "snippet", "value": f"{before}${{1:{selected}}}{after}"}}


def _versioned(revision: Revision, edits: list[Json]) -> Json:
    return {"documentChanges": [{"textDocument": {"uri": revision.uri, "version": revision.version}, "edits": edits}]}


def workspace_edit(fix: Fix, revision: Revision, client: Client) -> Json:
    if not client.checks_versions:
        return {"changes": {revision.uri: [_text_edit(edit, revision, None) for edit in fix.edits]}}
    prompt = fix.prompt if client.capability("workspace.workspace_edit.snippet_edit_support") else None
    return _versioned(revision, [_text_edit(edit, revision, prompt) for edit in fix.edits])


def previewed_edit(fix: Fix, revision: Revision) -> Json:
    """As one replacement: a preview lets the writer accept some edits only, and half of a move loses a sentence."""
    from storylint.document import apply_edits

    start, end = min(edit.start for edit in fix.edits), max(edit.end for edit in fix.edits)
    text = apply_edits(revision.text[:end], fix.edits)[start:]
    edit = {"range": revision.lines.range(start, end), "newText": text, "annotationId": "preview"}
    annotations = {"preview": {"label": fix.title, "needsConfirmation": True}}
    return {**_versioned(revision, [edit]), "changeAnnotations": annotations}
