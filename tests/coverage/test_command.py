import csv
import json
import sys

import pytest
from conftest import EXAMPLES

from storylint.cli import main

CSV = (EXAMPLES / "coverage.csv").read_text("utf-8")
CASE = {"id": "c1", "components": {"Arena": ["Leeds"]}, "summaries": {"a": "In Leeds."}}


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *options, name="cases.jsonl", encoding="utf-8", status=0):
        (tmp_path / name).write_bytes(text.encode(encoding))
        assert main(["coverage", str(tmp_path / name), *options]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if "json" in options else printed.out

    return run


def case(**fields):
    return json.dumps(CASE | fields) + "\n"


def test_json_has_results_means_and_correlations(run):
    report = run((EXAMPLES / "coverage.jsonl").read_text("utf-8"), "--format", "json")
    careless = report["results"][1]
    assert (report["version"], careless["id"], careless["summary"], careless["score"]) == (1, "depot", "careless", 25)
    assert {name: (found["status"], found["matches"]) for name, found in careless["components"].items()} == {
        "Protagonist": ("changed", ["Priya Rahman"]),
        "Arena": ("missing", []),
        "Timeframe": ("changed", ["2018"]),
        "Means": ("kept", ["Kafka"]),
    }
    assert report["systems"]["careful"]["score"] == 87.5
    assert report["systems"]["careful"]["components"]["Timeframe"] == 50
    assert list(report["correlation"]["pearson"]) == ["ESCM", "ROUGE-1", "ROUGE-2", "ROUGE-L"]
    assert report["correlation"]["pearson"]["ESCM"] == pytest.approx(0.974, abs=0.001)
    assert report == run(CSV, "--format", "json", name="cases.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CSV.replace("\n", "\r\n"), "utf-8-sig"),
        (CSV.replace(",", "\t"), "utf-16"),
        (CSV.replace(",", ";").replace(";5;", ";5,0;"), "utf-8"),
        (CSV.replace(",Raman brought", ",\x1b[1;32mRaman\x1b[0m brought").replace(",5,", ",500%,"), "utf-8"),
        ("Our cases\n\n" + CSV.replace("id,system", "ID, System") + ",,,\n", "utf-8"),
    ],
)
def test_csv_as_spreadsheets_save_it(run, text, encoding):
    assert run(text, name="cases.csv", encoding=encoding) == run(CSV, name="cases.csv")


def test_the_table_is_by_system_and_component(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "rouge_score.rouge_scorer", None)
    lines = run(CSV, name="cases.csv").splitlines()
    assert lines[0].split() == ["System", "Cases", "ESCM", "Protagonist", "Arena", "Timeframe", "Means"]
    assert lines[2].split() == ["careful", "2", "87.50", "100.00", "100.00", "50.00", "100.00"]
    assert "storylint[rouge]" in lines[-1]


def test_csv_output_stays_text(run):
    rows = list(csv.reader(run(case(id="=1+1"), "--format", "csv").splitlines()))
    assert rows[1] == ["'=1+1", "a", "100.0", "Arena", "kept", "100.0", "Leeds"]


def test_an_unfound_label_is_dropped_but_the_paper_discards_its_case(run):
    text = case(sources=["Leeds flooded."], components={"Arena": "Leeds", "Timeframe": 1987})
    [result] = run(text, "--format", "json")["results"]
    assert (result["score"], result["components"]["Timeframe"]["status"]) == (100, "not-in-source")
    report = run(text, "--format", "json", "--matcher", "paper")
    assert report["results"] == []
    assert report["discarded"] == [{"id": "c1", "reason": "its sources do not state the Timeframe “1987”"}]


@pytest.mark.parametrize("blank", [None, float("nan"), "n/a"])
def test_a_blank_score_is_no_score(run, blank):
    assert run(case(human={"a": blank}), "--format", "json")["correlation"] is None


def test_scores_that_do_not_vary_have_no_correlation(run):
    assert run(case(human={"a": 1}), "--format", "json")["correlation"]["pearson"]["ESCM"] is None


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("a.jsonl", case() + "\n{oops\n", "line 3: this is not a JSON object"),
        ("a.jsonl", case() + case(), "line 2: the field “id” repeats"),
        ("a.jsonl", case(components={"Arena": [{}]}), "line 1: the field “components.Arena”"),
        ("a.jsonl", case(summaries=None), "line 1: the field “summaries” is missing"),
        ("a.jsonl", case(human={"a": "good"}), "line 1: the field “human.a” must be a number"),
        ("a.jsonl", case(human={"b": 1}), "line 1: the field “human.b”"),
        ("a.jsonl", case(human={"a": float("inf")}), "line 1: the field “human.a” must be a number"),
        ("a.csv", "id,system,summary,Arena\nC1,a,x,Leeds\nc1,b,x,\n", "line 3: the field “id” is “c1” here"),
        ("a.json", f"[\n{case()}]", "line 1: this is a list"),
        ("a.csv", "id,summary,Client\nc1,x,Acme\n", "line 2: no field is a component"),
        ("a.csv", 'id,summary,Arena,human\nc1,x,Leeds,"1,234"\n', "line 2: the comma in “1,234”"),
        ("a.jsonl", "", "holds no cases"),
        ("a.csv", "id,Arena\nc1,Leeds\n", "line 1: there is no header"),
        ("a.csv", 'id,summary,Arena\nc1,"two\nlines",Leeds\n,x,Leeds\n', "line 4: the field “id”"),
        ("a.csv", "id,summary,Arena\nc1,Leeds, flooded,Leeds\n", "line 2: there are more cells"),
        ("a.csv", 'id,summary,Arena\nc1,"Leeds,Leeds\n', "line 2: a quoted cell"),
        ("a.csv", "id,system,summary,Arena\nc1,a,x,Leeds\nc1,b,x,York\n", "line 3: the field “Arena” differs"),
    ],
)
def test_a_bad_row_is_named(run, name, text, named):
    message = run(text, name=name, status=2)
    assert name in message
    assert named in message


def test_options_that_would_do_nothing_are_refused(run):
    assert "no case has the component “Arean”" in run(case(), "--components", "Arean", status=2)
    assert "--matcher paper" in run(case(), "--threshold", "Arena=90", status=2)
