"""What the editor shows in the text: hovers, inlay hints and the code lens."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lsprotocol import types

from storylint.lsp import Json
from storylint.lsp.diagnostics import status
from storylint.lsp.drafts import Checked
from storylint.lsp.session import Session
from storylint.profile.types import MARKER_KINDS, spoken

if TYPE_CHECKING:
    from storylint.story.analysis import Analysis

# A heading and what follows it.
Line = tuple[str, str]


def _escaped(text: str) -> str:
    """Markdown lets any ASCII punctuation be escaped, so nothing is left that could be markup or a link."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def _about_sentence(story: Analysis, index: int, *, knows_place: bool) -> Iterator[Line]:
    from storylint.story.metrics.flow import position

    label, sentences = story.labels[index], story.document.sentences
    for category in label.categories:
        band = story.profile.positions[category]
        confidence = "as you labelled it" if label.corrected else f"{label.probabilities[category]:.0%} sure"
        usual = f"usually {max(band.low, 0):.0%} to {min(band.high, 1):.0%} of the way through"
        here = f"; this is at {position(index, len(sentences)):.0%}" if knows_place else ""
        yield spoken(category), f"({confidence}): {usual}{here}."
    if not label.categories:
        nearest = max(label.probabilities, key=lambda category: label.probabilities[category])
        guess = f"nearest is {spoken(nearest)}, {label.probabilities[nearest]:.0%} sure"
        yield "No category", f"({'as you labelled it' if label.corrected else guess})."
    for kind in MARKER_KINDS:
        if names := [sentences[index].text[m.start : m.end] for m in label.markers if m.kind == kind]:
            yield f"{kind}s:", ", ".join(dict.fromkeys(names))


async def hover(session: Session, params: types.HoverParams) -> Json | None:
    """On a sentence, and on the title where a finding has a figure to give."""
    checked = await session.fresh(params.text_document.uri)
    if not (checked and checked.report and checked.story):
        return None
    story, offset = checked.story, checked.revision.lines.offset(params.position)
    index = checked.sentence_at(offset)
    findings = [f for f in checked.report.findings if f.detail and f.start <= offset <= f.end]
    if index is None and not findings:
        return None
    lines = [] if index is None else list(_about_sentence(story, index, knows_place=not checked.is_partial))
    lines += [(f"{finding.rule}:", finding.detail) for finding in findings]
    if types.MarkupKind.Markdown in (session.client.capability("text_document.hover.content_format") or ()):
        kind, value = "markdown", "\n\n".join(f"**{_escaped(head)}** {_escaped(rest)}" for head, rest in lines)
    else:
        kind, value = "plaintext", "\n".join(" ".join(line) for line in lines)
    span = findings[0] if index is None else story.document.sentences[index]
    return {"contents": {"kind": kind, "value": value}, "range": checked.revision.lines.range(span.start, span.end)}


def _hints(checked: Checked, story: Analysis, span: types.Range) -> list[Json]:
    lines = checked.revision.lines
    start, end = lines.offset(span.start), lines.offset(span.end)
    return [
        {
            "position": lines.position(sentence.start),
            "label": ", ".join(map(spoken, label.categories)),
            "paddingRight": True,
        }
        for sentence, label in zip(story.document.sentences, story.labels, strict=True)
        if label.categories and start <= sentence.start <= end
    ]


async def inlay_hints(session: Session, params: types.InlayHintParams) -> list[Json]:
    checked = await session.fresh(params.text_document.uri) if session.options.category_hints else None
    return await session.off_loop(_hints, checked, checked.story, params.range) if checked and checked.story else []


async def code_lenses(session: Session, params: types.CodeLensParams) -> list[Json]:
    checked = await session.fresh(params.text_document.uri) if session.options.code_lens else None
    if checked is None or checked.story is None or checked.is_partial:
        return []
    found = await session.off_loop(status, checked)
    verdict = "Ready" if found["isReady"] else "Not ready"
    score = "No score yet" if found["overall"] is None else f"{verdict} · Story score {found['overall']}/100"
    title = f"{score} · {found['profile']}{' (auto)' if found['isAuto'] else ''}"
    command = {"title": title, "command": "storylint.showPanel" if session.client.is_rich else ""}
    return [{"range": checked.revision.lines.range(0, 0), "command": command}]
