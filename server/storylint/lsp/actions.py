"""Code actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lsprotocol import types

from storylint.lsp import Json
from storylint.lsp.client import Client
from storylint.lsp.commands import ADD_WORD, CORRECT, IGNORE, REORDER
from storylint.lsp.drafts import Checked
from storylint.lsp.edits import workspace_edit
from storylint.lsp.session import Session
from storylint.profile.types import spoken

if TYPE_CHECKING:
    from storylint.rules.finding import Finding

QUICK_FIX, REFACTOR = KINDS = ("quickfix", "refactor")
# A selection can hold the whole text, and a menu cannot.
MAX_FINDINGS = 12


def _command(title: str, command: str, checked: Checked, **arguments: object) -> Json:
    sent = [{"uri": checked.revision.uri, **arguments}]
    return {"title": title, "command": {"title": title, "command": command, "arguments": sent}}


def _corrections(checked: Checked, offset: int) -> Iterator[Json]:
    story, revision, index = checked.story, checked.revision, checked.sentence_at(offset)
    if story is None or index is None:
        return
    label, place = story.labels[index], {"version": revision.version, "position": revision.lines.position(offset)}
    for category in story.profile.categories:
        if label.categories != (category,):
            title = f"This is {'an' if category[0] in 'AEIOU' else 'a'} {spoken(category)} sentence"
            yield _command(title, CORRECT, checked, categories=[category], **place)
    if label.corrected:
        yield _command("Let Storylint label this sentence", CORRECT, checked, categories=None, **place)


def _on_finding(checked: Checked, finding: Finding, client: Client, *, is_alone: bool) -> Iterator[Json]:
    for rank, fix in enumerate(finding.fixes()):
        yield {"title": fix.title, "edit": workspace_edit(fix, checked.revision, client), "isPreferred": rank == 0}
    findings = checked.report.findings if checked.report else ()
    if finding.family == "order" and sum(other.family == "order" for other in findings) > 1:
        yield _command("Reorder the story", REORDER, checked)
    if finding.family == "spelling" or finding.rule == "reader/acronym":
        yield _command("Add to dictionary", ADD_WORD, checked, word=finding.subject)
    title = "Ignore this" if is_alone else f"Ignore this ({finding.rule})"
    yield _command(title, IGNORE, checked, rule=finding.rule, subject=finding.subject)
    if finding.family == "order":
        yield from _corrections(checked, finding.start)


def _quick_fixes(checked: Checked, start: int, end: int, client: Client) -> Iterator[Json]:
    """The narrowest finding comes first, as the likeliest to be meant, and then the gravest."""
    pairs = zip(checked.report.findings if checked.report else (), checked.diagnostics, strict=False)
    touched = [(finding, diagnostic) for finding, diagnostic in pairs if finding.start <= end and start <= finding.end]
    touched.sort(key=lambda pair: (pair[0].end - pair[0].start, pair[1]["severity"]))
    for finding, diagnostic in touched[:MAX_FINDINGS]:
        for action in _on_finding(checked, finding, client, is_alone=len(touched) == 1):
            yield {**action, "kind": QUICK_FIX, "diagnostics": [diagnostic]}


def _actions(checked: Checked, span: types.Range, kinds: Sequence[str], client: Client) -> list[Json]:
    start, end = map(checked.revision.lines.offset, (span.start, span.end))
    actions = list(_quick_fixes(checked, start, end, client)) if QUICK_FIX in kinds else []
    if REFACTOR in kinds:
        titles = {action["title"] for action in actions}
        actions += [{**a, "kind": REFACTOR} for a in _corrections(checked, start) if a["title"] not in titles]
    return actions


async def code_actions(session: Session, params: types.CodeActionParams) -> list[Json]:
    context = params.context
    # Corrections that nobody asked for would put a light bulb on every sentence.
    usual = [QUICK_FIX] if context.trigger_kind == types.CodeActionTriggerKind.Automatic else KINDS
    kinds = [kind for kind in KINDS if kind in context.only or "" in context.only] if context.only else usual
    checked = await session.fresh(params.text_document.uri) if kinds else None
    if checked is None:
        return []
    actions = await session.off_loop(_actions, checked, params.range, kinds, session.client)
    return actions if session.is_newest(checked.revision) else []
