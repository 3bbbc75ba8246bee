"""Our own requests, which the VS Code extension makes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lsprotocol import types

from storylint.lsp import Json
from storylint.lsp.commands import About, decisions_of, whole_check
from storylint.lsp.profiles import Adoption, Offer, ProfileName, adopt, new_story, profiles
from storylint.lsp.session import Handler, Session
from storylint.lsp.word_files import Copy, comment
from storylint.profile.types import spoken

if TYPE_CHECKING:
    from storylint.checker import Report


@dataclass(frozen=True)
class Offsets(About):
    version: int
    start: int
    end: int


@dataclass(frozen=True)
class Place(About):
    position: types.Position


def _panel(report: Report) -> str:
    from storylint.views.panel import render_panel

    return render_panel(report)


async def panel(session: Session, wanted: About) -> Json | None:
    draft = session.take_up(wanted.uri)
    checked = draft.checked if draft and draft.checked else await session.fresh(wanted.uri)
    if checked is None or checked.report is None or checked.is_partial:
        return None
    return {"version": checked.revision.version, "html": await session.off_loop(_panel, checked.report)}


async def locate(session: Session, wanted: Offsets) -> Json | None:
    draft = session.drafts.get(wanted.uri)
    if draft is None or draft.revision.version != wanted.version or not 0 <= wanted.start <= wanted.end:
        return None
    return draft.revision.lines.range(wanted.start, wanted.end)


def _page(report: Report) -> str:
    from storylint.views.page import render_page

    return render_page([report])


async def page(session: Session, wanted: About) -> str:
    _, report = await whole_check(session, wanted.uri)
    return await session.off_loop(_page, report)


async def sentence(session: Session, wanted: Place) -> Json | None:
    checked = await session.fresh(wanted.uri)
    if checked is None or checked.story is None:
        return None
    if (index := checked.sentence_at(checked.revision.lines.offset(wanted.position))) is None:
        return None
    label, profile = checked.story.labels[index], checked.story.profile
    names = {c: {"name": spoken(c), "example": profile.advice[c].example} for c in profile.categories}
    return {"categories": label.categories, "all": profile.categories, "corrected": label.corrected, "names": names}


async def decisions(session: Session, wanted: About) -> list[Json]:
    checked, report = await whole_check(session, wanted.uri)
    lines = checked.revision.lines
    return [
        {
            "id": decision.id,
            "kind": decision.kind,
            "title": decision.title,
            "detail": decision.detail,
            "range": decision.span and lines.range(decision.span.start, decision.span.end),
        }
        for decision in await session.off_loop(decisions_of, report)
    ]


REQUESTS: dict[str, tuple[Handler, object]] = {
    "storylint/panel": (panel, About),
    "storylint/locate": (locate, Offsets),
    "storylint/profiles": (profiles, Offer | None),
    "storylint/adopt": (adopt, Adoption),
    "storylint/template": (new_story, ProfileName),
    "storylint/report": (page, About),
    "storylint/sentence": (sentence, Place),
    "storylint/decisions": (decisions, About),
    "storylint/comment": (comment, Copy),
}
