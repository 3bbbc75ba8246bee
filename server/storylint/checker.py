"""Checks one text from start to finish. The editor and the command line both call this, so they agree."""

import os
from collections.abc import Sequence
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from storylint.document import Document, Syntax, parse, read_draft
from storylint.errors import StorylintError
from storylint.memory import in_use
from storylint.model.encoder import Model, load_model
from storylint.model.manifest import Manifest
from storylint.model.reading import Reading
from storylint.profile.storage import BUNDLED_NAMES, load_profile
from storylint.review import Review, open_points, review_of
from storylint.rules import find_all, rules_needing_heads, work_ahead
from storylint.rules.finding import Finding
from storylint.settings.decisions import Store
from storylint.settings.layer import read_layer
from storylint.settings.off import is_file_off, is_text_off
from storylint.settings.project import project_profiles
from storylint.settings.resolve import Context, comment_notices, settings_and_store
from storylint.story.analysis import UNREAD, Analysis, Scores
from storylint.story.genre import Choice, choose_own_genre, choose_profile
from storylint.story.labelling import label_all
from storylint.story.prose import why_not_prose
from storylint.story.settings import AUTO, OFF, Settings

_IS_OFF = "Checking is off for this file: it is boilerplate, excluded or turned off."


@dataclass(frozen=True)
class Plan:
    """A text that is parsed and has its settings, before the model has read it."""

    document: Document
    context: Context
    settings: Settings
    # Why it will not be checked, if so.
    skipped: str | None
    # Where its decisions were found while the settings were resolved.
    found_store: Store | None = field(default=None, compare=False, repr=False)

    @property
    def store(self) -> Store:
        return self.found_store or self.context.store_in_force().recognising(self.document)

    @property
    def model(self) -> Model:
        return load_model(self.settings.model)

    @cached_property
    def texts(self) -> list[str]:
        """What the model has to read."""
        return [] if self.skipped else [sentence.text for sentence in self.document.sentences]


@dataclass(frozen=True)
class Report:
    """What a check found."""

    plan: Plan
    # None when the text was skipped.
    analysis: Analysis | None = None
    findings: tuple[Finding, ...] = ()
    # What `auto` chose; None under an explicit profile.
    choice: Choice | None = None
    # Things to tell the user that are about the set-up and not the text.
    notices: tuple[str, ...] = ()
    # Holding these keeps them in the model's cache.
    readings: Sequence[Reading] = ()
    # The findings that the writer has chosen to ignore.
    ignored: tuple[Finding, ...] = ()

    @property
    def text(self) -> str:
        """What was checked, which every offset counts into."""
        return self.plan.document.text

    @property
    def scores(self) -> Scores | None:
        """None when the text was skipped."""
        return self.analysis.scores if self.analysis else None

    @cached_property
    def review(self) -> Review:
        return review_of(self.findings, self.analysis.standing if self.analysis else None)

    @property
    def profile_name(self) -> str | None:
        return self.analysis.profile.name if self.analysis and self.analysis.is_story else None

    @property
    def reason(self) -> str | None:
        """Why it was skipped, or has no overall score."""
        return self.analysis.reason if self.analysis else self.plan.skipped


def skipped_plan(context: Context, reason: str = _IS_OFF) -> Plan:
    """For what has not been read."""
    return Plan(parse("", "markdown"), context, Settings(profile=OFF), reason)


def plan_check(text: str, syntax: Syntax, context: Context) -> Plan:
    """A text that is off raises no error, whatever is wrong with it or with its other settings."""
    in_use().make_room(len(text))
    try:
        return _plan(text, syntax, context)
    except StorylintError:
        if is_text_off(text, syntax, context):
            return skipped_plan(context)
        raise


def _plan(text: str, syntax: Syntax, context: Context) -> Plan:
    try:
        document = parse(text, syntax)
    except StorylintError as error:
        raise StorylintError(f"{context.name}: {error}") from error
    settings, store = settings_and_store(document, context)
    if settings.profile == OFF:
        return Plan(document, context, settings, _IS_OFF)
    return Plan(document, context, settings, why_not_prose(document.as_markdown.text, document.sentences), store)


def _notices(analysis: Analysis, plan: Plan, manifest: Manifest, failed_rules: Sequence[str]) -> tuple[str, ...]:
    profile = analysis.profile
    notices = [
        f"{plan.context.name}: the rule `{rule}` failed on this draft, so its findings are missing. Please report this."
        for rule in failed_rules
    ]
    if profile.model != manifest.id:
        notices.append(
            f"The profile '{profile.name}' was learned with another model, so its figures may be a little off. "
            "Learn it again with `storylint profile learn`."
        )
    if not manifest.points and (off := rules_needing_heads(analysis)):
        notices.append(
            f"This model has no heads for an editor's points, so these rules are off: {', '.join(off)}. "
            "Add them with `model-export/refit.py`, or use the bundled model."
        )
    if (front_matter := plan.document.front_matter) and front_matter.error:
        notices.append(f"{plan.context.name}: the front matter is not used. {front_matter.error}")
    return (*notices, *plan.settings.notices, *comment_notices(plan.document, plan.context, plan.settings.profile))


def _unread(plan: Plan, choice: Choice | None) -> Analysis:
    settings, model = plan.settings, plan.model
    profile = load_profile((choice.profile or BUNDLED_NAMES[0]) if choice else settings.profile)
    is_story = not choice or choice.profile is not None
    return Analysis(plan.document, profile, settings, UNREAD, is_story, model.manifest.ties, fitted=model.fitted)


def run_check(plan: Plan, choice: Choice | None = None) -> Report:
    """Under `auto`, pass an earlier report's settled choice to keep it."""
    if plan.skipped:
        return Report(plan)
    settings, model = plan.settings, plan.model
    if settings.profile == AUTO and not (choice and choice.is_settled):
        readings = model.read_all(plan.texts)
        own = choose_own_genre(plan.document, project_profiles(plan.context) if plan.document.headings else ())
        choice = own or choose_profile(plan.document, readings, model.fitted)
        analysis = _unread(plan, choice)
    else:
        choice = choice if settings.profile == AUTO else None
        # A bad profile is reported before the model spends any time.
        analysis = _unread(plan, choice)
        readings = model.read_all(plan.texts, meanwhile=partial(copy_context().run, work_ahead, analysis))
    profile = analysis.profile
    store = plan.store
    decisions = store.decisions()
    decided = (decisions.label_of(profile.genre, reading) for reading in (readings if decisions.labels else ()))
    corrections = {index: categories for index, categories in enumerate(decided) if categories is not None}
    analysis = analysis.with_labels(label_all(plan.document, readings, model, profile, settings, corrections))
    failed: list[str] = []
    raised = [(f, decisions.ignores(f.rule, f.subject, store.document)) for f in find_all(analysis, failed)]
    findings = tuple(finding for finding, is_ignored in raised if not is_ignored)
    ignored = tuple(finding for finding, is_ignored in raised if is_ignored)
    notices = _notices(analysis, plan, model.manifest, failed)
    return Report(plan, analysis.with_points(open_points(findings)), findings, choice, notices, readings, ignored)


def check_text(
    text: str, syntax: Syntax = "markdown", context: Context | None = None, *, profile: str | Path | None = None
) -> Report:
    """Checks a draft. `profile` is `auto`, a bundled profile's name or a profile's path, and outranks any setting."""
    context = context or Context("text")
    if profile is not None:
        name = str(profile.absolute()) if isinstance(profile, Path) else profile
        chosen = read_layer({"profile": name}, "profile", None)
        context = replace(context, flags=replace(context.flags, profile=chosen.profile))
    return run_check(plan_check(text, syntax, context))


def _located(path: Path | str, context: Context | None) -> Context:
    return replace(context or Context(""), name=str(path), file=Path(os.path.realpath(path)))


def check_file(path: Path | str, context: Context | None = None, *, profile: str | Path | None = None) -> Report:
    """Checks a file of any type that Storylint reads, under the settings and decisions that apply where it lies."""
    try:
        draft = read_draft(Path(path))
    except StorylintError:
        if os.path.lexists(path) and is_file_off(Path(path), located := _located(path, context)):
            return Report(skipped_plan(located))
        raise
    return check_text(draft.text, draft.syntax, _located(path, context), profile=profile)
