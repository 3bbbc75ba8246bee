"""`workspace/executeCommand`: the writer's decisions, and edits that the server applies itself."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from storylint.errors import StorylintError
from storylint.lsp import Json, stores
from storylint.lsp.applying import STALE, apply
from storylint.lsp.drafts import Checked, Draft
from storylint.lsp.jobs import Job
from storylint.lsp.session import Handler, Session

if TYPE_CHECKING:
    from storylint.checker import Report
    from storylint.rules.finding import Fix
    from storylint.settings.decisions import Store
    from storylint.story.analysis import Analysis
    from storylint.views.decisions import Decision

CORRECT, IGNORE, ADD_WORD, REORDER = (f"storylint.server.{n}" for n in ("correct", "ignore", "addWord", "reorder"))
UNDO, APPLY_FIX, SHOW = (f"storylint.server.{name}" for name in ("undo", "applyFix", "show"))


@dataclass(frozen=True)
class About:
    uri: str


@dataclass(frozen=True)
class Correction(About):
    position: types.Position
    categories: list[str] | None
    version: int | None = None


@dataclass(frozen=True)
class Ignoring(About):
    rule: str
    subject: str


@dataclass(frozen=True)
class Word(About):
    word: str


@dataclass(frozen=True)
class ProfilePick(About):
    profile: str


@dataclass(frozen=True)
class FixPick(About):
    version: int
    finding: int
    # Which of its fixes.
    choice: int = 0
    # The findings of one version change with a setting or a decision, and then a number means another fix.
    title: str | None = None


@dataclass(frozen=True)
class Rewrite(About):
    version: int | None = None


@dataclass(frozen=True)
class Undoing(About):
    # Its `id`, as `storylint/decisions` gives it.
    decision: str


@dataclass(frozen=True)
class Selection(About):
    range: Json


def _draft(session: Session, uri: str) -> Draft:
    if (draft := session.take_up(uri)) is None:
        raise StorylintError("Storylint is not checking this document. Open a Markdown or plain text draft.")
    return draft


async def whole_check(session: Session, uri: str, version: int | None = None) -> tuple[Checked, Report]:
    """The report on all of the newest text, or an error that says why there is none."""
    draft, checked = _draft(session, uri), await session.fresh(uri)
    if version not in (None, draft.revision.version):
        raise StorylintError(STALE)
    if checked is None or checked.is_partial:
        raise StorylintError("Storylint is still reading this draft. Try again when it has finished.")
    if checked.report is None:
        raise StorylintError(checked.error or "Checking is turned off. Turn on the `enable` setting.")
    return checked, checked.report


async def _decide(session: Session, uri: str, decision: Callable[[Store], None]) -> None:
    await session.in_turn(stores.decide, session.job(_draft(session, uri)), decision)
    session.check_all()


async def correct(session: Session, wanted: Correction) -> None:
    checked = await session.fresh(wanted.uri)
    if checked is None or wanted.version not in (None, checked.revision.version):
        raise StorylintError(STALE)
    story, index = checked.story, checked.sentence_at(checked.revision.lines.offset(wanted.position))
    if story is None or index is None:
        raise StorylintError("There is no sentence of a story here. Put the cursor in one.")
    if unknown := set(wanted.categories or ()).difference(story.profile.categories):
        raise StorylintError(f"The profile '{story.profile.name}' has no category '{min(unknown)}'.")
    genre, text = story.profile.genre, story.document.sentences[index].text
    await _decide(session, wanted.uri, lambda store: store.correct(genre, text, wanted.categories))


async def ignore(session: Session, wanted: Ignoring) -> None:
    await _decide(session, wanted.uri, lambda store: store.ignore(wanted.rule, wanted.subject))


async def add_word(session: Session, wanted: Word) -> None:
    await _decide(session, wanted.uri, lambda store: store.add_word(wanted.word))


def decisions_of(report: Report) -> list[Decision]:
    from storylint.views.decisions import decisions_in

    return decisions_in(report)


async def undo(session: Session, wanted: Undoing) -> None:
    """One that is gone has been undone already."""
    _, report = await whole_check(session, wanted.uri)
    for decision in await session.off_loop(decisions_of, report):
        if decision.id == wanted.decision:
            await _decide(session, wanted.uri, decision.undo)


def _pick_profile(job: Job, profile: str, can_edit: bool, store: Store) -> Fix | None:
    """The choice is stored where there can be no front matter, or the editor would not let us write it."""
    from storylint.document import parse, set_front_matter
    from storylint.lsp.checking import context_of
    from storylint.rules.finding import Fix
    from storylint.settings.layer import read_layer
    from storylint.settings.project import portable_name, profile_home

    revision, context = job.revision, context_of(job)[0]
    located = read_layer({"profile": profile}, revision.name, profile_home(profile, context)).profile
    if Path(profile).is_absolute():
        profile = portable_name(Path(profile), context)
    if revision.syntax == "plaintext" or not can_edit:
        store.pick_profile(located)
        return None
    # A choice from when this was plain text would outrank the front matter.
    store.pick_profile(None)
    return Fix("Set the profile", (set_front_matter(parse(revision.text, revision.syntax), "storylint", profile),))


async def set_profile(session: Session, wanted: ProfilePick) -> None:
    draft = _draft(session, wanted.uri)
    job = session.job(draft)
    fix = await session.in_turn(
        stores.decide, job, partial(_pick_profile, job, wanted.profile, session.client.takes_edits)
    )
    if fix:
        await apply(session, job.revision, fix)
    if session.drafts.get(wanted.uri) is draft:
        draft.chooses_again = draft.may_alert = True
        session.check(draft)


async def apply_fix(session: Session, wanted: FixPick) -> None:
    checked, report = await whole_check(session, wanted.uri, wanted.version)
    if wanted.finding not in range(len(report.findings)):
        raise StorylintError(STALE)
    finding = report.findings[wanted.finding]
    fixes = await session.off_loop(finding.fixes)
    if wanted.choice not in range(len(fixes)):
        session.client.tell("Storylint has no safe way to make this change for you.")
    elif wanted.title in (None, fixes[wanted.choice].title):
        await apply(session, checked.revision, fixes[wanted.choice], follow=finding)
    else:
        raise StorylintError(STALE)


async def show(session: Session, wanted: Selection) -> None:
    """A code action's edit is made by the editor, which then asks for this."""
    session.client.show(_draft(session, wanted.uri).revision.uri, wanted.range)


def reordering(report: Report) -> Fix | None:
    from storylint.reorder import reorder_story

    return reorder_story(report)


async def reorder(session: Session, wanted: Rewrite) -> None:
    checked, report = await whole_check(session, wanted.uri, wanted.version)
    if fix := await session.off_loop(reordering, report):
        first = next((finding for finding in report.findings if finding.family == "order"), None)
        await apply(session, checked.revision, fix, follow=first, preview=True)
    else:
        session.client.tell(report.reason or "No sentence needs to move.")


def _summary(story: Analysis) -> Fix | None:
    from storylint.summary import draft_summary

    return draft_summary(story)


async def draft_summary(session: Session, wanted: Rewrite) -> None:
    checked, report = await whole_check(session, wanted.uri, wanted.version)
    if checked.story and (fix := await session.off_loop(_summary, checked.story)):
        await apply(session, checked.revision, fix)
    else:
        session.client.tell(report.reason or "This story has a summary already, or too little to draw one from.")


COMMANDS: dict[str, tuple[Handler, type]] = {
    CORRECT: (correct, Correction),
    IGNORE: (ignore, Ignoring),
    ADD_WORD: (add_word, Word),
    REORDER: (reorder, Rewrite),
    UNDO: (undo, Undoing),
    APPLY_FIX: (apply_fix, FixPick),
    SHOW: (show, Selection),
    "storylint.server.setProfile": (set_profile, ProfilePick),
    "storylint.server.draftSummary": (draft_summary, Rewrite),
}
