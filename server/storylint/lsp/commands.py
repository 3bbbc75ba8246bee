"""`workspace/executeCommand`: the writer's decisions, and edits that the server applies itself."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types

from storylint.errors import StorylintError
from storylint.lsp.drafts import Checked, Draft, Revision
from storylint.lsp.edits import previewed_edit, workspace_edit
from storylint.lsp.jobs import Job
from storylint.lsp.session import Handler, Session

if TYPE_CHECKING:
    from storylint.checker import Report
    from storylint.rules.finding import Fix
    from storylint.settings.decisions import Store
    from storylint.story.analysis import Analysis

CORRECT, IGNORE, ADD_WORD, REORDER = (f"storylint.server.{n}" for n in ("correct", "ignore", "addWord", "reorder"))
STALE = "The text has changed since that was offered, so nothing was done. Try again."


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


def _draft(session: Session, uri: str) -> Draft:
    if uri not in session.drafts:
        raise StorylintError("Storylint is not checking this document. Open a Markdown or plain text draft.")
    return session.drafts[uri]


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
    draft = _draft(session, uri)
    await session.decide(session.job(draft), decision)
    draft.has_decisions = True
    session.check_all()


async def _apply(session: Session, revision: Revision, fix: Fix, *, preview: bool = False) -> None:
    edit = await session.off_loop(previewed_edit if preview else workspace_edit, fix, revision, session.client)
    if not session.is_newest(revision):
        raise StorylintError(STALE)
    await session.client.protocol.send_request_async(types.WORKSPACE_APPLY_EDIT, {"label": fix.title, "edit": edit})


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


def _pick_profile(job: Job, profile: str, store: Store) -> Fix | None:
    """Plain text has no front matter, so there the choice is stored."""
    from storylint.document import parse, set_front_matter
    from storylint.lsp.checking import context_of
    from storylint.rules.finding import Fix
    from storylint.settings.layer import read_layer

    revision = job.revision
    located = read_layer({"profile": profile}, revision.name, context_of(job)[0].folder).profile
    if revision.syntax == "plaintext":
        store.pick_profile(located)
        return None
    # A choice from when this was plain text would outrank the front matter.
    if store.picked_profile():
        store.pick_profile(None)
    return Fix("Set the profile", (set_front_matter(parse(revision.text, revision.syntax), "storylint", profile),))


async def set_profile(session: Session, wanted: ProfilePick) -> None:
    draft = _draft(session, wanted.uri)
    job = session.job(draft)
    fix = await session.decide(job, partial(_pick_profile, job, wanted.profile))
    draft.has_decisions |= fix is None
    if fix:
        await _apply(session, job.revision, fix)
    if session.drafts.get(wanted.uri) is draft:
        draft.chooses_again = draft.may_alert = True
        session.check(draft)


async def apply_fix(session: Session, wanted: FixPick) -> None:
    checked, report = await whole_check(session, wanted.uri, wanted.version)
    if wanted.finding not in range(len(report.findings)):
        raise StorylintError(STALE)
    fixes = await session.off_loop(report.findings[wanted.finding].fixes)
    if wanted.choice in range(len(fixes)):
        await _apply(session, checked.revision, fixes[wanted.choice])
    else:
        session.client.tell("Storylint has no safe way to make this change for you.")


def _reordering(report: Report) -> Fix | None:
    from storylint.reorder import reorder_story

    return reorder_story(report)


async def reorder(session: Session, wanted: About) -> None:
    checked, report = await whole_check(session, wanted.uri)
    if fix := await session.off_loop(_reordering, report):
        await _apply(session, checked.revision, fix, preview=True)
    else:
        session.client.tell(report.reason or "No sentence needs to move.")


def _summary(story: Analysis) -> Fix | None:
    from storylint.summary import draft_summary

    return draft_summary(story)


async def draft_summary(session: Session, wanted: About) -> None:
    checked, report = await whole_check(session, wanted.uri)
    if checked.story and (fix := await session.off_loop(_summary, checked.story)):
        await _apply(session, checked.revision, fix)
    else:
        session.client.tell(report.reason or "This story has a summary already, or too little to draw one from.")


COMMANDS: dict[str, tuple[Handler, type]] = {
    CORRECT: (correct, Correction),
    IGNORE: (ignore, Ignoring),
    ADD_WORD: (add_word, Word),
    REORDER: (reorder, About),
    "storylint.server.setProfile": (set_profile, ProfilePick),
    "storylint.server.applyFix": (apply_fix, FixPick),
    "storylint.server.draftSummary": (draft_summary, About),
}
