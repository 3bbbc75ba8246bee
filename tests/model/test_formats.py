"""A stored model folder of each format. `record_format_2.py` shows what the tiny models know."""

from pathlib import Path

from drafts import FINISHED, check, marked, story

FORMAT_1 = Path(__file__).parents[1] / "first_release/stored/model"
FORMAT_2 = Path(__file__).parent / "format-2"
PRAISE = "Everybody thanked us for a splendid and wonderful job."
DRAFT = story("The firm was founded here. Orders were late. It went on. We knew why. Costs fell.", PRAISE)


def rules_off(report):
    return [notice for notice in report.notices if "rules are off" in notice]


def test_format_1_has_no_context_and_says_once_which_rules_are_off():
    report = check(DRAFT, model=str(FORMAT_1))
    labels = report.analysis.labels
    assert [label.categories for label in labels[1:4]] == [("Problem",), (), ("Expert_Knowledge",)]
    assert all(label.alone is label for label in labels)
    [notice] = rules_off(report)
    assert "claim/hype" in notice
    assert marked(report, "claim/") == []


def test_format_2_gives_points_a_second_opinion_and_context():
    report = check(DRAFT, model=str(FORMAT_2))
    _, _, follower, doubted, *_ = report.analysis.labels
    assert (follower.alone.categories, follower.categories) == ((), ("Problem",))
    assert follower.probabilities["Problem"] == 0.43
    assert (doubted.alone.categories, doubted.categories) == (("Expert_Knowledge",), ("Solution",))
    assert marked(report, "claim/") == [("claim/hype", PRAISE)]
    assert rules_off(report) == []


def test_the_bundled_model_turns_no_rule_off():
    assert check(FINISHED).notices == ()
