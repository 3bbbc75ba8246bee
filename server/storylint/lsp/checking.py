"""A check as the worker threads run it: in steps, so that it can be dropped or wait its turn between any two."""

import threading
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from storylint.checker import Plan, Report, plan_check, run_check, skipped_plan
from storylint.document import parse
from storylint.document.web_pages import NO_DRAFT, is_web_page
from storylint.errors import StorylintError
from storylint.files import read_text
from storylint.lsp import Json
from storylint.lsp.diagnostics import diagnostic, failed, setup_diagnostic
from storylint.lsp.drafts import Checked
from storylint.lsp.jobs import Job, Progress
from storylint.lsp.marks import Mark
from storylint.lsp.options import CORE_KEYS, SWITCHES
from storylint.model.encoder import Model, load_model
from storylint.model.reading import Reading
from storylint.profile.storage import is_file_name
from storylint.rules import rule_of
from storylint.settings.config import FILE_NAMES, nearest_config
from storylint.settings.layer import Layer, read_layer, require_known
from storylint.settings.mistakes import SettingError
from storylint.settings.profile_files import is_profile_file
from storylint.settings.proofreading import check_config
from storylint.settings.resolve import EDITOR_SOURCE, Context
from storylint.story.genre import SAMPLE_SENTENCES
from storylint.views.wording import own_notices

# How many sentences the model reads in one step. A text with no more than two slices unread is checked in one.
SLICE = 32
# Typing leaves no more sentences unread than this, and never waits for the disk cache.
TYPED = 4
_LOADING = threading.Lock()


def _model(folder: Path | None) -> Model:
    """Two documents that open together must not load a copy each, nor the first keystroke wait for one."""
    with _LOADING:
        (model := load_model(folder)).open()
        return model


def _profile_folder(written: str, job: Job) -> Path | None:
    """The draft's own folder of the workspace, unless only another has the file."""
    folders = [folder for folder in (job.workspace, *job.folders) if folder]
    way = Path(written.replace("${workspaceFolder}", "."))
    having = (folder for folder in folders if not way.is_absolute() and is_profile_file(folder / way))
    return next(having, folders[0] if folders else None)


def _editor_setting(key: str, value: object, job: Job) -> object:
    folder = _profile_folder(value, job) if key == "profile" and isinstance(value, str) else job.workspace
    if isinstance(value, str):
        for other in job.folders:
            value = value.replace(f"${{workspaceFolder:{other.name}}}", str(other))
        value = value.replace("${workspaceFolder}", str(folder or "."))
    return getattr(read_layer({key: value}, EDITOR_SOURCE, folder, waits_for_profiles=True), key)


def _editor_layer(job: Job) -> tuple[Layer, list[str]]:
    """A wrong setting is named and left out, and the others still count."""
    values, faults = dict[str, Any](), []
    for key, value in job.options.values.items():
        try:
            require_known(key, (*CORE_KEYS, *SWITCHES), "setting", EDITOR_SOURCE)
            if key in CORE_KEYS:
                values[key] = _editor_setting(key, value, job)
            elif not isinstance(value, bool):
                raise StorylintError(f"{EDITOR_SOURCE}: `{key}` must be true or false. Correct that setting.")
        except StorylintError as error:
            faults.append(str(error))
    return Layer(**values), faults


def context_of(job: Job) -> tuple[Context, list[str]]:
    """With what is wrong in the editor's settings."""
    (layer, faults), revision = _editor_layer(job), job.revision
    context = Context(revision.name, revision.file, job.workspace, layer, trusted=job.is_trusted, window=job.window)
    return replace(context, folders=job.folders), faults


def _help_uri(job: Job, name: str) -> str:
    return f"{job.rules_uri}#{rule.anchor}" if (rule := rule_of(name)) else job.rules_uri


def _checked(job: Job, report: Report) -> Checked:
    diagnostics = [diagnostic(finding, job.revision, _help_uri(job, finding.rule)) for finding in report.findings]
    # A notice about this text is about its front matter or a comment, which may be half typed.
    own = own_notices(report)
    diagnostics += [setup_diagnostic(notice, job.revision) for notice in own]
    return Checked(job.revision, report, diagnostics, notices=tuple(n for n in report.notices if n not in own))


def _opening(job: Job, plan: Plan, sentences: int) -> Checked:
    document = parse(plan.document.text[: plan.document.sentences[sentences - 1].end], plan.document.syntax)
    report = run_check(replace(plan, document=document), job.choice)
    findings = tuple(f for f in report.findings if (rule := rule_of(f.rule)) and rule.reach == "local")
    return replace(_checked(job, replace(report, findings=findings)), is_partial=True)


def _read_in_slices(job: Job, plan: Plan) -> Generator[Progress | Checked, None, dict[str, Reading]]:
    """The opening is checked each time that it has doubled, which at most doubles the work of the rules.

    Returns what came from the disk cache, which stays in memory while it is held.
    """
    model, texts = _model(plan.settings.model), plan.texts
    unread = model.unread(texts)
    recalled = model.recall(unread) if len(unread) > TYPED and job.options.cache else {}
    if len(unread := [text for text in unread if text not in recalled]) <= 2 * SLICE:
        return recalled
    waiting = set(unread)
    readings = model.read_all([text for text in texts if text not in waiting])
    opening, next_opening = 0, SAMPLE_SENTENCES
    for start in range(0, len(unread), SLICE):
        yield Progress(len(texts) - len(waiting), len(texts), readings)
        while texts[opening] not in waiting:
            opening += 1
        if opening >= next_opening:
            yield _opening(job, plan, opening)
            next_opening = 2 * opening
        readings += (fresh := model.read_all(unread[start : start + SLICE]))
        if job.options.cache:
            model.keep(fresh)
        waiting.difference_update(unread[start : start + SLICE])
    yield Progress(len(texts), len(texts), readings)
    return recalled


def _is_in_front_matter(message: str, job: Job, plan: Plan | None) -> bool:
    front_matter = plan and plan.document.front_matter
    if plan and front_matter and "storylint" in front_matter.values:
        return message.startswith(plan.settings.profile)
    return message.startswith(f"{job.revision.name} (front matter)")


def _mark_of(error: StorylintError) -> Mark | None:
    if not (isinstance(error, SettingError) and error.file):
        return None
    problem = f"this {error.problem}" if error.problem.startswith("is ") else error.problem
    return Mark(error.file, error.line - 1, problem[:1].upper() + problem[1:])


def _setting_behind(error: StorylintError, context: Context) -> Mark | None:
    """An error about a profile or a model names that file, and not the line that led to it."""
    try:
        if context.folder and (file := nearest_config(context.folder)):
            check_config(read_text(file), file, context)
    except SettingError as found:
        return _mark_of(found) if str(error).startswith(found.problem.partition(": ")[0]) else None
    except StorylintError:
        return None
    return None


def _failed(job: Job, error: StorylintError, context: Context, plan: Plan | None) -> Checked:
    checked = failed(job.revision, str(error), alert=not _is_in_front_matter(str(error), job, plan))
    if (mark := _mark_of(error) or _setting_behind(error, context)) is None:
        return checked
    related = {"relatedInformation": [{"location": mark.location, "message": "The mistake is on this line."}]}
    return replace(checked, diagnostics=[found | related for found in checked.diagnostics], mark=mark)


def _own_mistakes(job: Job, context: Context) -> list[Json]:
    """Of a settings file that is open, as it is typed."""
    try:
        if context.file and context.file.name in FILE_NAMES:
            check_config(job.revision.text, context.file, context)
    except StorylintError as error:
        return [mark.diagnostic] if (mark := _mark_of(error)) else []
    return []


def check_in_steps(job: Job) -> Iterator[Progress | Checked]:
    """The last step is the one `Checked` that is not partial."""
    (context, faults), plan = context_of(job), None
    try:
        text, syntax = job.revision.text, job.revision.syntax
        is_no_draft = syntax == "html" and is_web_page(text)
        plan = skipped_plan(context, NO_DRAFT) if is_no_draft else plan_check(text, syntax, context)
        if not plan.skipped:
            _held = yield from _read_in_slices(job, plan)
        checked = _checked(job, run_check(plan, job.choice))
    except StorylintError as error:
        checked = _failed(job, error, context, plan)
    checked = replace(checked, diagnostics=checked.diagnostics + _own_mistakes(job, context))
    choice = checked.report and checked.report.choice
    name = (choice.profile if choice else plan and plan.settings.profile) or ""
    file = Path(name).absolute() if is_file_name(name) else None
    yield replace(checked, alerts=(*faults, *checked.alerts), profile_file=file)
