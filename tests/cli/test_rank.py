import csv
import io
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def library(write, rough_draft, finished_story):
    write("=rough.md", rough_draft.replace("Python", "JavaScript"))
    write("finished.md", finished_story)
    write("begun.md", "We shipped it.")


def ranked(storylint, *flags):
    return storylint("rank", ".", "--format", "json", *flags).json["documents"]


def test_the_finished_story_comes_first(storylint):
    report = storylint("rank", ".", "--format", "json").json
    assert [(d["rank"], d["path"]) for d in report["documents"]] == [(1, "finished.md"), (2, "=rough.md")]
    assert [d["path"] for d in report["unranked"]] == ["begun.md"]
    table = storylint("rank", ".")
    assert table.out.splitlines()[2].split()[:2] == ["1", "finished.md"]
    assert "begun.md is not ranked" in table.err


@pytest.mark.parametrize(
    ("metric", "is_higher_better"),
    [("z_sum", True), ("fres", True), ("Benefit_density", True), ("dist_mean", False), ("perplexity", False)],
)
def test_the_better_end_comes_first(storylint, metric, is_higher_better):
    first, second = (d[metric] for d in ranked(storylint, "--by", metric.upper()))
    assert first != second
    assert (first > second) == is_higher_better


@pytest.mark.parametrize(
    ("flags", "paths"),
    [
        (["--skill", "python"], ["finished.md"]),
        (["--skill", "Java"], []),
        (["--skill", "PostgreSQL", "--skill", "JavaScript"], ["=rough.md"]),
        (["--concept", "waiting list"], ["finished.md", "=rough.md"]),
        (["--concept", "blockchain"], []),
    ],
)
def test_filters(storylint, flags, paths):
    assert [d["path"] for d in ranked(storylint, *flags)] == paths


def test_csv_cells_stay_text(storylint):
    rows = list(csv.DictReader(io.StringIO(storylint("rank", ".", "--format", "csv").out)))
    assert [row["path"] for row in rows] == ["finished.md", "'=rough.md"]
    assert float(rows[1]["Benefit_density"]) == 0


def test_a_wrong_metric_is_named_with_the_nearest(storylint):
    run = storylint("rank", ".", "--by", "overal")
    assert (run.code, run.out) == (2, "")
    assert "Did you mean 'overall'?" in run.err


def test_an_unreadable_file_fails_the_run_but_not_the_ranking(storylint):
    Path("broken.md").write_bytes(b"\xff\x00")
    run = storylint("rank", ".", "--format", "json")
    assert (run.code, len(run.json["documents"])) == (2, 2)
