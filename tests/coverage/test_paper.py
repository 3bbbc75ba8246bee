"""The figures and short strings here are from Kirilov, Kolkman and Butijn, "The Elementary Scenario Component Metric
for Summarization Evaluation": section 3.1, and Tables 1, 2 and 5."""

from collections import Counter

import pytest

from storylint.coverage.components import COMPONENT_TYPES
from storylint.coverage.evaluation import evaluate
from storylint.coverage.paper import fuzzy_score
from storylint.coverage.score import Discarded, Method, prepare_sources, score_case
from storylint.coverage.types import Case

# By the score that the second earns against the first.
NEAR_MISSES = {
    0: ("Leeds", ""),
    69: ("Wolverhampton", "Wolverhamxxxx"),
    83: ("Oxford", "Oxfort"),
    89: ("Sheffield", "Shaffield"),
}


def score(labels, source, summary, **method):
    outcome = score_case(Case("c", (source,), labels, {"s": summary}), Method("paper", **method))
    return None if isinstance(outcome, Discarded) else outcome[0].score


def test_the_twelve_components_have_three_types():
    assert Counter(COMPONENT_TYPES.values()) == {"objective": 8, "subjective": 2, "interpretable": 2}


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("Rudolf Käsenbier", "Rudolf K.", 70),
        ("Rudolf Käsenbier", "of Enschede", 46),
        ("Anouar B.", "book and", 50),
        ("Henk Haalboom", "Haalboom", 76),
        ("Michael E.", "Michel E.", 94),
        ("George S.", "was reported", 60),
        ("Brian Nijhof", "Brian N.", 74),
    ],
)
def test_worked_scores(label, text, expected):
    assert fuzzy_score(label, text) == (expected, text)


@pytest.mark.parametrize(
    ("label", "source", "summary", "expected"),
    [
        ("Rudolf Käsenbier", "Rudolf K.", "of Enschede", 0),
        ("Anouar B.", "book and", "Anouar B.", None),
        ("Henk Haalboom", "Henk Haalboom", "Haalboom", 76),
        ("Michael E.", "Michel E.", "Michel E.", 100),
    ],
)
def test_table_2(label, source, summary, expected):
    assert score({"Protagonist": (label,)}, source, summary) == expected


def judged_case(name, escm, human):
    """The paper gives no texts. In this one, a summary keeps some of five labels, and may misspell another."""
    kept, part = divmod(round(5 * escm), 100)
    label, misspelt = NEAR_MISSES[part]
    whole = dict(zip(("Context", "Means", "Motivation", "Resistance"), ("fog", "van", "debt", "lock"), strict=True))
    components = {component: (word,) for component, word in (whole | {"Arena": label}).items()}
    summary = " ".join([*[*whole.values(), label][:kept], misspelt])
    return Case(name, (), components, {"unjudged": "fog", "judged": summary}, human={"judged": human})


def test_table_5():
    escm = [77.8, 100, 80, 40, 97.8, 80, 60, 100, 93.8, 56.6, 40, 80, 80, 80, 40]
    survey = [64.57, 85.14, 87.43, 53.71, 81.14, 69.71, 62.29, 93.14, 69.71, 56.57, 53.71, 75.43, 72.57, 75.43, 46.29]
    cases = [judged_case(str(row), *scores) for row, scores in enumerate(zip(escm, survey, strict=True))]
    evaluation = evaluate(cases, Method("paper"))
    assert [result.score for result in evaluation.results if result.summary == "judged"] == pytest.approx(escm)
    assert evaluation.correlation.summaries == 15
    assert evaluation.correlation.pearson["ESCM"] == pytest.approx(0.892, abs=0.0005)


def test_the_best_window_is_found_in_a_longer_text():
    assert fuzzy_score("Brian Nijhof", "The court heard Brian N. on Monday") == (74, "Brian N.")


def test_values_are_averaged_within_a_component_and_a_date_is_its_year():
    components = {"Arena": ("Leeds", "Bristol"), "Time(frame)": ("12-03-2019",)}
    assert score(components, "Leeds and Bristol in 2019", "Leeds in 2019") == 75


def test_a_summary_that_beats_its_source_scores_no_more_than_100():
    assert score({"Protagonist": ("Brian Nijhof",)}, "Brian N.", "Brian Nijhof") == 100


def test_thresholds_can_be_set():
    assert score({"Protagonist": ("Henk Haalboom",)}, "Henk Haalboom", "Haalboom", thresholds={"protagonist": 80}) == 0


@pytest.mark.parametrize(
    ("selection", "expected"), [((), 50), (("arena",), 100), (("subjective",), 0), (("Arena", "Means"), None)]
)
def test_components_are_selected_by_name_or_type(selection, expected):
    components = {"Arena": ("Leeds",), "Motivation": ("revenge",)}
    assert score(components, "revenge in Leeds", "Leeds", components=selection) == expected


def test_sources_are_selected_and_share_the_tokens():
    assert prepare_sources(["a b c d e f", "g", "h i j k", "l"], 3, 7).split() == list("abcghij")
    assert score({"Arena": ("Leeds",)}, "It happened in Leeds", "Leeds", truncate=3) is None
