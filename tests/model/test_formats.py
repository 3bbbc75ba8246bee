"""A stored model folder of each format. The `record_format` scripts show what the tiny models know."""

from dataclasses import replace
from pathlib import Path

import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check, marked, story

from storylint.library.genre.examples import fit_detector
from storylint.model.encoder import load_model
from storylint.ordering.moves import editor_moves, premature_moves
from storylint.ordering.storyline import storyline_of
from storylint.ordering.wholes.choice import misplaced_wholes
from storylint.summary.draft.choice import choose
from storylint.summary.key_facts import review

FORMAT_1 = Path(__file__).parents[1] / "first_release/stored/model"
FORMAT_2 = Path(__file__).parent / "format-2"
FORMAT_3 = Path(__file__).parent / "format-3"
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


@pytest.mark.parametrize("folder", [FORMAT_2, FORMAT_3], ids=["2", "3"])
def test_later_formats_give_points_a_second_opinion_and_context(folder):
    report = check(DRAFT, model=str(folder))
    _, _, follower, doubted, *_ = report.analysis.labels
    assert (follower.alone.categories, follower.categories) == ((), ("Problem",))
    assert follower.probabilities["Problem"] == 0.43
    assert (doubted.alone.categories, doubted.categories) == (("Expert_Knowledge",), ("Solution",))
    assert marked(report, "claim/") == [("claim/hype", PRAISE)]
    assert rules_off(report) == []


TWO_MAPS = "We drew two maps, one of roads and one of school gates."
SECOND_MAP = "That second map was the more useful of the two."
MISNAMED = "Halden Foods is a family-owned wholesaler, and its late orders fell from 10% to 1%."
# What a fitted file finds, and a draft in which the bundled one finds it.
FINDS = {
    "order": (editor_moves, story(BACKGROUND, [PROBLEM[0], BENEFIT[0], *PROBLEM[1:]], SOLUTION, BENEFIT[1:])),
    "wholes": (lambda own: misplaced_wholes(storyline_of(own)), story(BACKGROUND, SOLUTION, BENEFIT, PROBLEM)),
    "premature": (
        lambda own: list(premature_moves(own)),
        story(BACKGROUND, PROBLEM, SECOND_MAP, [*SOLUTION[:2], TWO_MAPS, *SOLUTION[2:]], BENEFIT),
    ),
    "names": (
        lambda own: review(own).contradictions,
        story("## Summary", MISNAMED, "## The story", BACKGROUND, PROBLEM, SOLUTION, BENEFIT),
    ),
    "picks": (choose, FINISHED),
}


@pytest.mark.parametrize(("find", "draft"), FINDS.values(), ids=FINDS)
def test_format_3_brings_its_own_fitted_numbers_and_older_formats_use_the_bundled_ones(find, draft):
    analysis = check(draft).analysis
    assert find(analysis)
    for folder in (FORMAT_1, FORMAT_2):
        assert find(replace(analysis, fitted=load_model(folder).fitted))
    # Its picks read its own encoder's embedding.
    own = check(draft, model=str(FORMAT_3)).analysis
    assert not find(own if find is choose else replace(analysis, fitted=own.fitted))


def test_format_3_has_its_own_auto_ordinary_sentences_and_sources():
    assert check(DRAFT, model=str(FORMAT_2), profile="auto").profile_name == "case-study"
    assert check(DRAFT, model=str(FORMAT_3), profile="auto").profile_name is None
    model = load_model(FORMAT_3)
    assert fit_detector(model.read_all(["Costs fell.", "Orders were late."]), model.fitted).model == model.manifest.id
    assert model.manifest.sources == {"encoder": f"tiny@{'0' * 40}"}


def test_the_bundled_model_turns_no_rule_off():
    assert check(FINISHED).notices == ()
