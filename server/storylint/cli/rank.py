"""`storylint rank`: a library of stories, best first."""

import argparse
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from storylint.cli import ERROR
from storylint.cli.drafts import Checker, add_setting_arguments, drafts_in, read_flags
from storylint.cli.output import Cell, print_json, print_table, warn, write_csv
from storylint.cli.progress import tracked
from storylint.errors import StorylintError
from storylint.profile.storage import load_profile
from storylint.profile.types import metric_name
from storylint.rules.rule import profile_subjects
from storylint.settings.layer import require_known
from storylint.settings.project import project_profiles
from storylint.settings.resolve import Context
from storylint.story.analysis import Analysis
from storylint.views.contents import mentions
from storylint.views.figures import FIGURES, STANDING, all_figures


@dataclass(frozen=True)
class _Story:
    path: str
    profile: str
    sentences: int
    figures: dict[str, float | None]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR")
    add("--by", default="overall", metavar="METRIC", help=f"{', '.join(FIGURES)}, or a density such as Benefit_density")
    add("--skill", action="append", default=[], metavar="NAME", help="only stories that name it; may be repeated")
    add("--concept", action="append", default=[], metavar="TERM", help="only stories that use it; may be repeated")
    add_setting_arguments(parser)
    add("--format", choices=("table", "json", "csv"), default="table")


def _metric(name: str, profiles: Iterable[str]) -> str:
    """`profiles` are those that the stories may be checked under, beside the bundled ones."""
    subjects = profile_subjects()
    for profile in profiles:
        with suppress(StorylintError):
            subjects.update(load_profile(profile).own)
    known = {metric.casefold(): metric for metric in (*FIGURES, *map(metric_name, sorted(subjects)))}
    require_known(name.casefold(), known, "metric", "--by")
    return known[name.casefold()]


def _names_all(analysis: Analysis, wanted: dict[str, list[str]]) -> bool:
    """As whole words, singular or plural, so that `Java` does not find JavaScript, nor `C` find C++."""
    found = mentions(analysis)
    return all(
        any(re.search(rf"(?<!\w){re.escape(name.strip())}s?(?![\w+#])", m.name, re.IGNORECASE) for m in found[kind])
        for kind, names in wanted.items()
        for name in names
    )


def _rounded(figure: float | None) -> Cell:
    return figure and round(figure, 4)


def _write(stories: list[_Story], unranked: dict[str, str], by: str, form: str) -> None:
    names = [*dict.fromkeys(name for story in stories for name in story.figures)]
    if form == "table":
        names = [*dict.fromkeys((by, *(figure.key for figure in STANDING)))]
    header = ["rank", "path", "profile", "sentences", *names]
    rows: list[list[Cell]] = [
        [rank, story.path, story.profile, story.sentences, *(_rounded(story.figures.get(name)) for name in names)]
        for rank, story in enumerate(stories, 1)
    ]
    if form == "json":
        ranked = [dict(zip(header, row, strict=True)) for row in rows]
        others = [{"path": path, "reason": reason} for path, reason in unranked.items()]
        print_json({"version": 1, "by": by, "documents": ranked, "unranked": others})
        return
    if form == "csv":
        write_csv(header, rows)
    elif rows:
        print_table(header, rows)
    else:
        print("No story to rank.")
    for path, reason in unranked.items():
        warn(f"{path} is not ranked. {reason}")


def run(arguments: argparse.Namespace) -> int:
    flags, checker = read_flags(arguments.profile, arguments.model), Checker()
    in_project = project_profiles(Context("", workspace=arguments.folder.resolve()))
    by = _metric(arguments.by, (*in_project, *filter(None, [flags.profile])))
    stories, unranked = [], {}
    for path in map(Path.as_posix, tracked(drafts_in(arguments.folder))):
        if not (report := checker.check(path, flags).report):
            continue
        if not (report.analysis and report.analysis.is_scored):
            unranked[path] = str(report.reason)
        elif _names_all(report.analysis, {"Skill": arguments.skill, "Concept": arguments.concept}):
            story = _Story(
                path, report.analysis.profile.name, len(report.analysis.labels), all_figures(report.analysis)
            )
            if story.figures.get(by) is None:
                unranked[path] = f"It has no {by} under the profile '{story.profile}'."
            else:
                stories.append(story)
    stories.sort(key=lambda story: story.figures[by] or 0, reverse=by not in FIGURES or FIGURES[by].is_higher_better)
    _write(stories, unranked, by, arguments.format)
    return ERROR if checker.has_failed else 0
