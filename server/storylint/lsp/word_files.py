"""Comments on a Word file, which no editor has open, under the editor's settings and its trust."""

from dataclasses import dataclass
from pathlib import Path

from storylint.errors import StorylintError
from storylint.lsp import Json
from storylint.lsp.commands import About
from storylint.lsp.drafts import Draft, Revision, path_of
from storylint.lsp.jobs import Job
from storylint.lsp.session import Session


@dataclass(frozen=True)
class Copy(About):
    output: str


def _write(job: Job, draft: Path, copy: Path) -> Json:
    from storylint.lsp.checking import context_of
    from storylint.views.word_copy import outcome_of, write_commented_copy

    context, faults = context_of(job)
    report = write_commented_copy(draft, copy, context)
    return {"message": outcome_of(report, copy.name), "notices": [*faults, *report.notices]}


async def comment(session: Session, wanted: Copy) -> Json:
    draft, copy = path_of(wanted.uri), path_of(wanted.output)
    if draft is None or copy is None:
        raise StorylintError("The draft and its copy must be files on disk. Save the draft there first.")
    job = session.job(Draft(Revision(wanted.uri, draft, "markdown", session.client.encoding, 0, "")))
    return await session.off_loop(_write, job, draft, copy)
