"""The profiles on offer, their templates, and taking a team's own into use."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from storylint.errors import StorylintError
from storylint.lsp import Json
from storylint.lsp.commands import About
from storylint.lsp.drafts import Draft, Revision, path_of
from storylint.lsp.jobs import Job
from storylint.lsp.session import Session

PROFILES = {
    "auto": "Tell what kind of document it is, on opening and on saving",
    "case-study": "A customer success story, held to published case studies",
    "contextual-master": "A story of an expert's contribution, held to the paper's figures",
    "incident": "An incident report or post-mortem",
    "off": "Do not check this file",
}


@dataclass(frozen=True)
class Offer:
    # The draft to offer them for. Without it, they are for a new one.
    uri: str | None = None
    # For a new draft: one whose profiles are offered too.
    beside: str | None = None


@dataclass(frozen=True)
class ProfileName:
    profile: str


@dataclass(frozen=True)
class Adoption(About):
    """`uri` is the folder or the template that was learned from."""

    # The file that was learned.
    learned: str
    # Whether to make it the project's profile.
    use: bool = False
    skills: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)


def _job(session: Session, file: Path | None) -> Job:
    """For a file that need not be open, or for a new draft."""
    uri = file.as_uri() if file else "untitled:Untitled"
    return session.job(Draft(Revision(uri, file, "markdown", session.client.encoding, 0, "")))


def _teams(job: Job, others: list[Job]) -> list[Json]:
    from storylint.lsp.checking import context_of
    from storylint.profile.storage import load_profile
    from storylint.profile.types import spoken
    from storylint.settings.project import portable_name, project_profiles

    context, offered = context_of(job)[0], {}
    for file in (file for each in (job, *others) for file in project_profiles(context_of(each)[0])):
        with suppress(StorylintError):
            profile, name = load_profile(file), portable_name(Path(file), context)
            description = f"Your team's own: {', '.join(map(spoken, profile.categories))}"
            offered[name] = {"name": name, "title": profile.name, "description": description}
    return list(offered.values())


async def profiles(session: Session, given: Offer | None) -> list[Json]:
    wanted = given or Offer()
    file, others = path_of(wanted.uri) if wanted.uri else None, []
    if file is None:
        beside = path_of(wanted.beside) if wanted.beside else None
        others = [_job(session, place) for place in (beside, *(top / "new" for top in session.folders)) if place]
    teams = await session.off_loop(_teams, _job(session, file), others) if session.options.enable else []
    auto, *bundled = ({"name": name, "description": description} for name, description in PROFILES.items())
    return [auto, *teams, *bundled]


def _template(name: str, job: Job) -> str:
    from storylint.document import apply_edits, parse, set_front_matter
    from storylint.lsp.checking import context_of
    from storylint.profile.storage import is_file_name, load_profile
    from storylint.profile.template import template
    from storylint.settings.project import profile_home

    home = profile_home(name, context_of(job)[0])
    text = template(load_profile(str(home / name) if home and is_file_name(name) else name))
    return apply_edits(text, [set_front_matter(parse(text, "markdown"), "storylint", name)])


async def new_story(session: Session, wanted: ProfileName) -> str:
    return await session.off_loop(_template, wanted.profile, _job(session, None))


def _names_its_own(job: Job, profile: Path) -> bool:
    from storylint.document import parse
    from storylint.lsp.checking import context_of
    from storylint.settings.resolve import front_matter_layer

    context = context_of(job)[0]
    with suppress(StorylintError):
        document = parse(job.revision.text, job.revision.syntax)
        own = context.store_in_force().picked_profile() or front_matter_layer(document, context).profile
        return own not in (None, "off") and Path(own or "").resolve() != profile
    return False


def _adopt(wanted: Adoption, profile: Path, folder: Path, job: Job, drafts: list[Job]) -> Json:
    from storylint.lsp.checking import context_of
    from storylint.settings.adoption import adopt_names, adopt_profile, listed, settings_file

    context = replace(context_of(job)[0], file=None, workspace=job.workspace or folder)
    file, said, caveats = settings_file(folder, context), [], list[str]()
    if wanted.use:
        message, caveats = adopt_profile(profile, file, context)
        said.append(message)
        if names := [draft.revision.name for draft in drafts if _names_its_own(draft, profile)]:
            caveats.append(f"The profile that was chosen for {listed(names)} still comes first there.")
    if wanted.skills or wanted.roles:
        said.append(adopt_names(wanted.skills, wanted.roles, file, context))
    return {"uri": file.as_uri(), "message": " ".join(said), "caveats": caveats}


async def adopt(session: Session, wanted: Adoption) -> Json:
    """Into the settings that govern what was learned from or, if that is outside the workspace, the profile."""
    source, profile = path_of(wanted.uri), path_of(wanted.learned)
    if source is None or profile is None:
        raise StorylintError("The profile, and what it was learned from, must be on disk.")
    places = (source if source.is_dir() else source.parent, profile.parent, *session.folders)
    folder = next(filter(session.workspace_of, places), profile.parent)
    drafts = [session.job(draft) for draft in session.drafts.values()]
    done = await session.in_turn(_adopt, wanted, profile, folder, _job(session, folder / "new"), drafts)
    session.check_all()
    return done
