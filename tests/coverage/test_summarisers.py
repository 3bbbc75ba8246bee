import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

SOURCE = (
    "It rained in Leeds. Thieves took lead from the hall. Police found the thieves and the lead at a yard. "
    "A yard owner called police. Mara Oyelaran was glad."
)
CASE = {"id": "c1", "sources": [SOURCE], "components": {"Arena": ["Leeds"], "Protagonist": ["Mara"]}, "summaries": {}}


@pytest.fixture(scope="module")
def benchmark():
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "summarisers.py")))


def test_textrank_takes_the_central_sentences_in_their_order(benchmark):
    assert benchmark.textrank(SOURCE, 1) == "Police found the thieves and the lead at a yard."
    assert benchmark.textrank(SOURCE, 9) == SOURCE
    assert [benchmark.textrank(text, 1) for text in ("", "Yes. No.")] == ["", "Yes."]


def test_the_table(benchmark, tmp_path, capsys):
    (cases := tmp_path / "cases.jsonl").write_text(json.dumps(CASE | {"reference": "It rained in Leeds."}))
    assert benchmark.main([str(cases), "--sentences", "1"]) == 0
    assert capsys.readouterr().out.splitlines()[2:4] == [
        "| lead-1 | 4 | 50.0 | 50.0 | 100.0 | 100.0 | 100.0 |",
        # The paper's fuzzy matcher takes "lead" for Leeds.
        "| TextRank-1 | 10 | 0.0 | 33.5 | 0.0 | 0.0 | 0.0 |",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(CASE | {"sources": []}), "“c1” has no sources"),
        (json.dumps(CASE | {"components": {}}), "“c1” has no labels"),
        ("{", "line 1"),
    ],
)
def test_a_bad_case_is_named(benchmark, tmp_path, capsys, content, message):
    (cases := tmp_path / "cases.jsonl").write_text(content)
    assert benchmark.main([str(cases)]) == 2
    assert message in capsys.readouterr().err


def test_a_summary_is_made_once_for_each_model_and_text(benchmark, tmp_path):
    asked = []

    class Shouting(benchmark.Transformer):
        def __call__(self, text):
            asked.append((self.name, text))
            return text.upper()

    for name, text in [("a", "one"), ("a", "one"), ("b", "one"), ("a", "two"), ("b", "one")]:
        assert benchmark.saving(Shouting(name, ""), tmp_path / "saved.json")(text) == text.upper()
    assert asked == [("a", "one"), ("b", "one"), ("a", "two")]
