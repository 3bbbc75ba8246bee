import random
from pathlib import Path

import pytest
from scipy.stats import ttest_rel

from storylint.cli.outside_scores import read_scores
from storylint.errors import StorylintError
from storylint.library.comparison import match_files, paired_test


@pytest.mark.parametrize(("count", "gain"), [(2, 1), (5, -1), (67, 0), (67, 0.5), (2000, 0.1), (53_675, 0.43)])
@pytest.mark.parametrize("is_higher_better", [True, False])
def test_the_t_test_agrees_with_scipy(count, gain, is_higher_better):
    rng = random.Random(count)
    initial = [rng.gauss(10, 3) for _ in range(count)]
    final = [score + rng.gauss(gain, 1) for score in initial]
    ours = paired_test("m", zip(initial, final, strict=True), is_higher_better)
    theirs = ttest_rel(final, initial, alternative="greater" if is_higher_better else "less")
    assert ours.t == pytest.approx(theirs.statistic)
    assert ours.p_value == pytest.approx(theirs.pvalue, rel=1e-6, abs=1e-300)


@pytest.mark.parametrize(
    ("pairs", "count", "mean"),
    [([], 0, None), ([(1, 2), (None, 5)], 1, 2), ([(0, 0), (0, 0)], 2, 0), ([(0.1, 0.2), (0.7, 0.8)], 2, 0.5)],
)
def test_no_p_value_without_variation(pairs, count, mean):
    test = paired_test("m", pairs, True)
    assert (test.pairs, test.final_mean, test.t, test.p_value) == (count, mean, None, None)


def test_files_match_across_formats_unless_that_is_ambiguous():
    initial = ["a.md", "a.txt", "B.docx", "c.txt", "c.docx", "v1.2.md", "cafe\u0301.md"]
    final = ["a.md", "b.md", "c.md", "v1.3.md", "café.md"]
    assert match_files(initial, final) == {"a.md": "a.md", "B.docx": "b.md", "cafe\u0301.md": "café.md"}


def test_two_folders(storylint, write, rough_draft, finished_story):
    write("old/a.md", rough_draft), write("old/b.txt", rough_draft.rsplit("\n\n", 1)[0]), write("old/c.md", "Hello.")
    write("new/a.md", finished_story), write("new/b.md", finished_story.rsplit("\n\n", 1)[0])
    write("old/d.md", ""), write("new/d.md", finished_story)
    write("grades.csv", "file,initial,final\na.md,1,2\nb,1,4\nz.md,1,9\n")
    report = storylint("compare", "old", "new", "--scores", "grades.csv", "--format", "json").json
    tests = {test["metric"]: test for test in report["tests"]}
    assert [*tests] == ["dist_mean", "z_sum", "scf_all", "overall", "fres", "perplexity", "entropy", "Outside score"]
    assert [name for name in tests if not tests[name]["higher_is_better"]] == [
        "dist_mean",
        "scf_all",
        "perplexity",
        "entropy",
    ]
    assert tests["overall"]["final_mean"] > tests["overall"]["initial_mean"]
    assert tests["Outside score"]["p_value"] == pytest.approx(ttest_rel([2, 4], [1, 1], alternative="greater").pvalue)
    assert (report["pairs"], report["unmatched"], report["unmatched_scores"]) == (2, [str(Path("old/c.md"))], ["z"])
    assert "d.md: There are no sentences" in report["skipped"][0]


def test_identical_folders_show_no_variation(storylint, write, rough_draft, finished_story):
    write("in/a.md", rough_draft), write("in/b.md", finished_story)
    run = storylint("compare", "in", "in")
    assert (run.code, run.out.count("no variation")) == (0, 7)


def test_two_files_show_what_improved(storylint, write, rough_draft, finished_story):
    write("a.md", f"---\nstorylint: incident\n---\n{rough_draft}"), write("b.md", finished_story)
    report = storylint("compare", "a.md", "b.md", "--format", "json").json
    changes = {row["metric"]: row["change"] for row in report["metrics"]}
    assert (report["profile"], changes["overall"], changes["Benefit_density"]) == ("case-study", "better", "more")
    assert {"depth/Benefit", "order/Solution"} <= {finding["rule"] for finding in report["resolved"]}
    assert "Resolved:\n  depth/" in storylint("compare", "a.md", "b.md").out


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["old", "new"], "share no file name"),
        (["old", "new/b.md"], "is not a folder"),
        (["old/a.md", "gone.md"], "gone.md: cannot be read"),
        (["old/a.md", "new/b.md"], "no sentences"),
        (["old/a.md", "new/b.md", "--scores", "s.csv"], "Give two folders"),
    ],
)
def test_bad_arguments(storylint, write, argv, message):
    write("old/a.md", ""), write("new/b.md", "")
    run = storylint("compare", *argv)
    assert (run.code, run.out, len(run.err.splitlines())) == (2, "", 1)
    assert message in run.err


@pytest.mark.parametrize(
    "content",
    [
        b"file,metric,initial,final\na.md,Essay,0.5,1.25\nb.md,Essay,,2\n",
        '\ufeffGrades;;\r\n\r\n"Final";File;Initial ;Metric\r\n1,25;A;0,5;Essay\r\n;;;\r\n2;b;#N/A;ESSAY\r\n'.encode(),
        "file\tmetric\tinitial\tfinal\na.docx\tEssay\t50 %\t1.25e0\nb\tessay.\tn/a\t２\nA note\n".encode("utf-16"),
    ],
)
def test_scores_as_spreadsheets_save_them(tmp_path, write, content):
    assert read_scores(tmp_path / write("s.csv", content)) == {"Essay": {"a": (0.5, 1.25), "b": (None, 2)}}


def test_scores_with_thousands_and_a_name_copied_from_elsewhere(tmp_path, write):
    rows = 'file,initial,final\n\x1b[32mOur\u00a0story.md\x1b[0m\0,"1,250.5","1.300.000,25"\n'
    assert read_scores(tmp_path / write("s.csv", rows)) == {"Outside score": {"our story": (1250.5, 1_300_000.25)}}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (b'a,"1,234",2', "line 2: the comma in “1,234” could mark decimals or thousands"),
        (b"a,1,2\nb,inf,2", "line 3: the field “initial” must be a number .* not “inf”"),
        (b"a,0,5,0,7", "line 2: there are more cells than fields"),
        (b"a,1,2\na.md,1,3", "line 3: “a.md” already has other scores"),
        (b",1,2", "line 2: names no file"),
        (b"caf\xe9,1,2", "line 2.* as “CSV UTF-8”"),
        (b"", "has no scores"),
    ],
)
def test_doubtful_scores_are_refused(tmp_path, write, rows, message):
    with pytest.raises(StorylintError, match=message):
        read_scores(tmp_path / write("s.csv", b"file,initial,final\n" + rows))
