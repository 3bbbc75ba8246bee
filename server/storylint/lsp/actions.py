"""Code actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lsprotocol import types

from storylint.lsp import Json
from storylint.lsp.client import Client
from storylint.lsp.commands import ADD_WORD, APPLY_FIX, CORRECT, IGNORE, REORDER, SHOW, UNDO, decisions_of, reordering
from storylint.lsp.drafts import Checked
from storylint.lsp.edits import workspace_edit
from storylint.lsp.landing import landing
from storylint.lsp.session import Session
from storylint.profile.types import spoken

if TYPE_CHECKING:
    from storylint.rules.finding import Finding

QUICK_FIX, REFACTOR = KINDS = ("quickfix", "refactor")
# A selection can hold the whole text, and a menu cannot.
MAX_FINDINGS = 12


def _command(title: str, command: str, checked: Checked, /, **arguments: object) -> Json:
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


def _undoings(checked: Checked, start: int, end: int) -> Iterator[Json]:
    """A decision that has no place in the text is offered on the first line. A label has an action of its own."""
    for decision in decisions_of(checked.report) if checked.report else ():
        first, last = (decision.span.start, decision.span.end) if decision.span else checked.revision.lines.line_span(0)
        if decision.kind != "label" and first <= end and start <= last:
            yield _command(f"Undo “{decision.title}”", UNDO, checked, decision=decision.id)


def _carries_edits(client: Client) -> bool:
    """An editor that would make an action's edit on any version gets a command, which the server can refuse."""
    return client.takes_literals and (client.checks_versions or not client.takes_edits)


def _fixes(checked: Checked, index: int, finding: Finding, client: Client) -> Iterator[Json]:
    revision = checked.revision
    for choice, fix in enumerate(finding.fixes() if client.takes_literals or client.takes_edits else ()):
        if _carries_edits(client):
            landed = client.can_show and landing(finding, fix, revision)
            action: Json = _command(fix.title, SHOW, checked, range=landed) if landed else {"title": fix.title}
            action["edit"] = workspace_edit(fix, revision, client)
        else:
            pick = {"version": revision.version, "finding": index, "choice": choice, "title": fix.title}
            action = _command(fix.title, APPLY_FIX, checked, **pick)
        yield {**action, "isPreferred": choice == 0}


def _reordering(checked: Checked, client: Client) -> Iterator[Json]:
    if client.takes_edits:
        yield _command("Reorder the story", REORDER, checked, version=checked.revision.version)
    elif client.takes_literals and checked.report and (fix := reordering(checked.report)):
        yield {"title": fix.title, "edit": workspace_edit(fix, checked.revision, client)}


def _on_finding(checked: Checked, finding: Finding, client: Client, *, is_alone: bool) -> Iterator[Json]:
    findings = checked.report.findings if checked.report else ()
    if finding.family == "order" and sum(other.family == "order" for other in findings) > 1:
        yield from _reordering(checked, client)
    if finding.family == "spelling" or finding.rule == "reader/acronym":
        yield _command("Add to dictionary", ADD_WORD, checked, word=finding.subject)
    title = "Ignore this" if is_alone else f"Ignore this ({finding.rule})"
    yield _command(title, IGNORE, checked, rule=finding.rule, subject=finding.subject)
    if finding.family == "order":
        yield from _corrections(checked, finding.start)


def _quick_fixes(checked: Checked, start: int, end: int, client: Client) -> Iterator[Json]:
    """The narrowest finding comes first, as the likeliest to be meant, and then the gravest."""
    findings, diagnostics = checked.report.findings if checked.report else (), checked.diagnostics
    touched = [index for index, finding in enumerate(findings) if finding.start <= end and start <= finding.end]
    touched.sort(key=lambda index: (findings[index].end - findings[index].start, diagnostics[index]["severity"]))
    for index in touched[:MAX_FINDINGS]:
        others = _on_finding(checked, findings[index], client, is_alone=len(touched) == 1)
        for action in (*_fixes(checked, index, findings[index], client), *others):
            yield {**action, "kind": QUICK_FIX, "diagnostics": [diagnostics[index]]}


def _actions(checked: Checked, span: types.Range, kinds: Sequence[str], client: Client) -> list[Json]:
    start, end = map(checked.revision.lines.offset, (span.start, span.end))
    actions = list(_quick_fixes(checked, start, end, client)) if QUICK_FIX in kinds else []
    if REFACTOR in kinds:
        titles = {action["title"] for action in actions}
        others = (*_undoings(checked, start, end), *_corrections(checked, start))
        actions += [{**action, "kind": REFACTOR} for action in others if action["title"] not in titles]
    return actions if client.takes_literals else [action["command"] for action in actions]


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
