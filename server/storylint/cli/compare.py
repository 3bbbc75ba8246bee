"""`storylint compare`: do final versions score better than initial ones?"""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

from storylint.checker import Report
from storylint.cli import ERROR
from storylint.cli.drafts import Checker, add_setting_arguments, drafts_in, read_flags
from storylint.cli.output import Cell, print_json, print_table, printable
from storylint.cli.outside_scores import read_scores
from storylint.cli.progress import tracked
from storylint.cli.revision import write_revision
from storylint.errors import StorylintError
from storylint.library.comparison import SIGNIFICANCE, Pair, PairedTest, match_files, paired_test, story_name
from storylint.settings.layer import Layer
from storylint.views.figures import FIGURES
from storylint.views.wording import counted

# In the order of the paper's Table 3: its own metrics, and then the baselines.
TESTED = ("dist_mean", "z_sum", "scf_all", "overall", "fres", "perplexity", "entropy")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("initial", type=Path, metavar="INITIAL", help="a folder of first versions, or one file")
    parser.add_argument("final", type=Path, metavar="FINAL", help="a folder of revised versions, or one file")
    parser.add_argument("--scores", type=Path, metavar="CSV", help="outside scores: columns file, initial and final")
    add_setting_arguments(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def _check_pair(initial: Path, final: Path, flags: Layer, checker: Checker) -> tuple[Report, Report] | str:
    """Both reports, under the final version's profile and model, or why there are none."""
    reports: list[Report] = []
    for path in (final, initial):
        report = checker.check(str(path), flags).report
        if not (report and report.analysis and report.profile_name and report.analysis.labels):
            return f"{path}: {report.reason if report else 'It could not be checked.'}"
        settings = report.plan.settings
        profile = report.choice.profile if report.choice else settings.profile
        flags = replace(flags, profile=profile, model=str(settings.model) if settings.model else None)
        reports.append(report)
    return reports[1], reports[0]


def _row(test: PairedTest) -> list[Cell]:
    name = (
        f"{FIGURES[test.metric].name if test.metric in TESTED else test.metric} {'↑' if test.higher_is_better else '↓'}"
    )
    means = [None if mean is None else f"{mean:.3f}" for mean in (test.initial_mean, test.final_mean)]
    if test.p_value is None:
        return [name, test.pairs, *means, None, "too few pairs" if test.pairs < 2 else "no variation"]
    p_value = "<0.00001" if test.p_value < 1e-5 else f"{test.p_value:.5f}"
    return [name, test.pairs, *means, p_value, "yes" if test.p_value < SIGNIFICANCE else "no"]


def _print_text(pairs: int, tests: list[PairedTest], left_over: dict[str, list[str]]) -> None:
    print(f"{counted(pairs, 'pair')}, one-sided paired t-test. ↑: higher is better; ↓: lower is better.\n")
    print_table(["Metric", "Pairs", "Initial", "Final", "p-value", f"Better at {SIGNIFICANCE}"], map(_row, tests))
    titles = {"unmatched": "In one folder only", "skipped": "Left out", "unmatched_scores": "Scores for no pair"}
    for key, lines in left_over.items():
        if lines:
            print(f"\n{titles[key]}:", *map(printable, lines), sep="\n  ")


def _compare_folders(arguments: argparse.Namespace, flags: Layer, checker: Checker) -> None:
    folders: tuple[Path, Path] = arguments.initial, arguments.final
    outside = read_scores(arguments.scores) if arguments.scores else {}
    files = [[path.relative_to(folder).as_posix() for path in drafts_in(folder)] for folder in folders]
    if not (matches := match_files(*files)):
        raise StorylintError(f"{folders[0]} and {folders[1]} share no file name. Give both versions the same name.")
    scores: dict[str, list[Pair]] = {key: [] for key in TESTED}
    skipped, stories = [], set()
    for initial, final in tracked([*matches.items()]):
        reports = _check_pair(folders[0] / initial, folders[1] / final, flags, checker)
        if isinstance(reports, str):
            skipped.append(reports)
            continue
        stories.add(story_name(final))
        before, after = (report.analysis.scores for report in reports if report.analysis)
        for key, pairs in scores.items():
            pairs.append((FIGURES[key].of(before), FIGURES[key].of(after)))
    tests = [paired_test(key, pairs, FIGURES[key].is_higher_better) for key, pairs in scores.items()]
    for metric, by_story in outside.items():
        if names := sorted(stories & by_story.keys()):
            tests.append(paired_test(metric, (by_story[name] for name in names), higher_is_better=True))
    sides = zip(folders, files, (set(matches), set(matches.values())), strict=True)
    left_over = {
        "unmatched": [str(folder / name) for folder, names, matched in sides for name in names if name not in matched],
        "skipped": skipped,
        "unmatched_scores": sorted({name for by_story in outside.values() for name in by_story} - stories),
    }
    compared = len(matches) - len(skipped)
    if arguments.format == "json":
        print_json({"version": 1, "pairs": compared, "tests": [asdict(test) for test in tests], **left_over})
    else:
        _print_text(compared, tests, left_over)


def run(arguments: argparse.Namespace) -> int:
    flags, checker = read_flags(arguments.profile, arguments.model), Checker()
    if arguments.initial.is_dir() or arguments.final.is_dir():
        _compare_folders(arguments, flags, checker)
    elif arguments.scores:
        raise StorylintError("--scores adds to a test over many stories. Give two folders.")
    elif not isinstance(reports := _check_pair(arguments.initial, arguments.final, flags, checker), str):
        write_revision(*reports, arguments.format)
    elif not checker.has_failed:
        raise StorylintError(reports)
    return ERROR if checker.has_failed else 0
