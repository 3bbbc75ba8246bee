"""`storylint coverage`: how well summaries keep the facts of their sources."""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path

from storylint.cli.output import print_json, print_table, printable, write_csv
from storylint.coverage.cases import read_cases
from storylint.coverage.components import COMPONENT_TYPES, standard_name
from storylint.coverage.evaluation import Evaluation, evaluate
from storylint.coverage.score import Method, is_selected
from storylint.errors import StorylintError

# With more components than this, as when every case has its own, they get a table to themselves.
_MAX_COLUMNS = len(COMPONENT_TYPES)


def positive_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _threshold(text: str) -> tuple[str, int]:
    name, _, value = text.rpartition("=")
    if not name or not value.isdecimal() or int(value) > 100:
        raise argparse.ArgumentTypeError(f"'{text}' is not a component and a score from 0 to 100, such as Arena=65")
    return name, int(value)


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("cases", type=Path, metavar="CASES", help="labelled cases, as JSON Lines or CSV")
    add("--matcher", choices=("facts", "paper"), default="facts", help="by value and stem (default), or as published")
    add("--format", choices=("text", "json", "csv"), default="text")
    add("--components", type=_names, default=(), metavar="A,B", help="score only these components, or types of them")
    add("--threshold", type=_threshold, action="append", default=[], metavar="COMPONENT=N", help="for --matcher paper")
    add("--select", type=positive_count, metavar="N", help="use only the first N sources of each case")
    add("--truncate", type=positive_count, metavar="N", help="cut each case's sources to N tokens in all")


def _print_text(evaluation: Evaluation) -> None:
    systems = dict(sorted(evaluation.systems.items(), key=lambda item: -item[1].score))
    names = list(dict.fromkeys(name for mean in systems.values() for name in mean.components))
    columns = names if len(names) <= _MAX_COLUMNS else []
    if systems:
        rows = ([system, m.cases, m.score, *map(m.components.get, columns)] for system, m in systems.items())
        print_table(["System", "Cases", "ESCM", *columns], rows)
    if names and not columns:
        print()
        print_table(
            ["Component", *systems], ([name, *(m.components.get(name) for m in systems.values())] for name in names)
        )
    if agreement := evaluation.correlation:
        print(f"\nCorrelation with people's scores, over {agreement.summaries} summaries:\n")
        print_table(["Metric", "Pearson r"], agreement.pearson.items())
        if len(agreement.pearson) == 1:
            print("\nTo see ROUGE beside it, install the extra: pip install 'storylint[rouge]'")


def _print_csv(evaluation: Evaluation) -> None:
    write_csv(
        ["id", "system", "score", "component", "status", "component_score", "matches"],
        (
            [result.id, result.summary, result.score, name, found.status, found.score, " | ".join(found.matches)]
            for result in evaluation.results
            for name, found in result.components.items()
        ),
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.threshold and arguments.matcher != "paper":
        raise StorylintError("--threshold sets the paper's fuzzy scores. Add --matcher paper.")
    cases = read_cases(arguments.cases)
    labelled = dict.fromkeys(standard_name(name) for case in cases for name in case.components)
    thresholds = dict(arguments.threshold)
    for wanted in (*arguments.components, *thresholds):
        if not any(is_selected(name, [wanted]) for name in labelled):
            choices = ", ".join(list(labelled)[:_MAX_COLUMNS])
            raise StorylintError(f"{arguments.cases}: no case has the component “{wanted}”. Choose from {choices}.")
    thresholds = {
        name: value for wanted, value in thresholds.items() for name in labelled if is_selected(name, [wanted])
    }
    method = Method(arguments.matcher, arguments.components, thresholds, arguments.select, arguments.truncate)
    evaluation = evaluate(cases, method)
    if arguments.format == "json":
        print_json({"version": 1, "matcher": method.matcher, **asdict(evaluation)})
        return 0
    (_print_csv if arguments.format == "csv" else _print_text)(evaluation)
    for case in evaluation.discarded:
        print(printable(f"Discarded {case.id}: {case.reason}."), file=sys.stderr if arguments.format == "csv" else None)
    return 0
