from itertools import permutations

import pytest
from drafts import BACKGROUND, BENEFIT, PROBLEM, SOLUTION, check, fixed, found, marked, story

from storylint.document import apply_edits
from storylint.reorder import reorder_story

PARTS = [" ".join(part) for part in (BACKGROUND + PROBLEM, SOLUTION, BENEFIT)]
TITLES = ("Challenge", "Solution", "Results")
FORMS = {
    "paragraphs": ("markdown", "# On time", "\n\n", PARTS),
    "sections": ("markdown", "# On time", "\n\n", [f"## {t}\n\n{p}" for t, p in zip(TITLES, PARTS, strict=True)]),
    "ruled": ("markdown", "", "\n\n---\n\n", [f"## {t}\n{p}" for t, p in zip(TITLES, PARTS, strict=True)]),
    "plain": ("plaintext", "", "\n", PARTS),
    "capitals": ("plaintext", "On time", "\n\n", [f"{t.upper()}\n{p}" for t, p in zip(TITLES, PARTS, strict=True)]),
    "run-in": ("plaintext", "", "\n\n", [f"{t}: {p}" for t, p in zip(TITLES, PARTS, strict=True)]),
}


def written(form, order, newline="\n"):
    _, title, apart, parts = FORMS[form]
    return (f"{title}\n\n" * bool(title) + apart.join(parts[index] for index in order) + "\n").replace("\n", newline)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("order", [(1, 0, 2), (0, 2, 1), (1, 2, 0), (2, 0, 1)])
@pytest.mark.parametrize("form", FORMS)
def test_one_finding_moves_a_part_whole_and_restores_the_story(form, order, newline):
    report, sound = (check(written(form, own, newline), FORMS[form][0]) for own in (order, (0, 1, 2)))
    [finding] = found(report, "order")
    assert fixed(report, finding) == sound.text
    assert found(sound, "order") == []
    assert report.scores.overall < sound.scores.overall


@pytest.mark.parametrize("form", FORMS)
def test_reorder_restores_a_story_from_any_order(form):
    for order in list(permutations(range(3)))[1:]:
        text = written(form, order)
        assert apply_edits(text, reorder_story(check(text, FORMS[form][0])).edits) == written(form, (0, 1, 2))


@pytest.mark.parametrize(("form", "unit"), [("paragraphs", "paragraph"), ("sections", "section")])
def test_the_finding_marks_and_names_the_whole(form, unit):
    report = check(written(form, (2, 0, 1)))
    assert marked(report, "order") == [("order/Benefit", FORMS[form][3][2].removeprefix("## "))]
    assert found(report, "order")[0].fixes()[0].title == f"Move this Benefit {unit} later"


def test_a_paragraph_goes_back_under_its_heading():
    sections = ["## Challenge", PROBLEM, "## Solution", SOLUTION, "## Results"]
    report = check(story("## Background", BACKGROUND, BENEFIT, *sections))
    [finding] = found(report, "order")
    assert fixed(report, finding) == story("## Background", BACKGROUND, *sections, BENEFIT)


def test_a_section_takes_its_table_and_subsections_and_stays_above_the_boilerplate():
    results = ["## Results", BENEFIT[:2], "| Before | After |\n| - | - |\n| 10% | 1% |", "### Planning", BENEFIT[2]]
    others = ["## Challenge", BACKGROUND + PROBLEM, "## Solution", SOLUTION]
    about = ["## About us", "Northlight is a software consultancy in Ipswich."]
    report = check(story(*results, *others, *about))
    assert fixed(report, *found(report, "order")) == story(*others, *results, *about)


def test_a_report_s_actions_go_after_what_happened(incident_report):
    opening, summary, *sections, actions = incident_report.rstrip().split("\n\n## ")
    report = check("\n\n## ".join([opening, summary, actions, *sections]) + "\n", profile="incident")
    [finding] = found(report, "order")
    assert (finding.rule, fixed(report, finding)) == ("order/Follow_Up", incident_report)


@pytest.mark.parametrize(
    "parts",
    [
        [BENEFIT[:2], BACKGROUND + PROBLEM, SOLUTION, [BENEFIT[2], "Fuel costs fell by a fifth."]],
        [BACKGROUND + PROBLEM[:1], SOLUTION[:2], PROBLEM[1:], SOLUTION[2:], BENEFIT],
        [PROBLEM, SOLUTION, BENEFIT, "## About Harbour Foods", BACKGROUND],
        ["## Summary", BENEFIT, "## Challenge", BACKGROUND + PROBLEM, "## Solution", SOLUTION],
    ],
    ids=["a lede", "two rounds", "closing boilerplate", "a summary"],
)
def test_what_an_editor_would_leave_is_left(parts):
    assert found(check(story(*parts)), "order") == []
