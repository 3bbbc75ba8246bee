"""A draft is judged once its writer has reached the end, and until then hears only what comes next."""

import pytest
from drafts import BACKGROUND, BENEFIT, PROBLEM, SOLUTION, check, story

from storylint.profile.storage import load_profile
from storylint.profile.template import prompt, template

PROFILE = load_profile("case-study")
MORE = [
    "We tested the planner at the northern depot for a month.",
    "Our trainers showed each driver how to use it.",
    "We moved the second depot over in the spring.",
]


def filled(**parts):
    text = template(PROFILE).replace("[TODO Title: who achieved what?]", "On time at Harbour Foods")
    for category, sentences in parts.items():
        text = text.replace(prompt(PROFILE, category), " ".join(sentences))
    return text


def advice(text, profile="case-study"):
    return [(f.rule, f.severity, text[f.start : f.end][:14]) for f in check(text, profile=profile).findings]


@pytest.mark.parametrize(
    ("parts", "upcoming"),
    [
        ({}, "[TODO Backgrou"),
        ({"Background": BACKGROUND}, "[TODO Problem:"),
        ({"Background": BACKGROUND, "Problem": PROBLEM}, "[TODO Solution"),
        ({"Background": BACKGROUND, "Problem": PROBLEM, "Solution": SOLUTION + MORE}, "[TODO Benefit:"),
    ],
)
def test_a_template_shows_only_the_prompt_that_comes_next(parts, upcoming):
    assert advice(filled(**parts)) == [("placeholder", "info", upcoming)]
    report = check(filled(**parts))
    assert report.scores.overall is None
    assert not report.review.is_ready


def test_a_template_is_judged_once_its_end_is_reached():
    text = filled(Background=BACKGROUND, Problem=PROBLEM, Solution=SOLUTION, Benefit=BENEFIT)
    assert check(text).scores.overall > 60
    skipped = filled(Background=BACKGROUND, Solution=SOLUTION, Benefit=BENEFIT)
    assert ("depth/Problem", "warning", "[TODO Problem:") in advice(skipped)


def test_a_writer_may_begin_with_the_results():
    assert check(filled(Background=BACKGROUND + MORE, Benefit=BENEFIT)).scores.overall is None


def test_a_slip_is_marked_while_the_rest_waits():
    text = filled(Problem=["Late orders rose from 100 to 150 a week, an increase of 20%."])
    assert ("figures/arithmetic", "warning", "20%") in advice(text)


def test_an_outline_waits_as_a_template_does():
    text = story(BACKGROUND, "## Challenge", PROBLEM * 3, "## Solution", "## Results")
    assert [found[:2] for found in advice(text) if found[0] != "reader/repeat"] == [("depth/Solution", "hint")]


def test_a_prompt_added_to_a_whole_story_keeps_its_score():
    text = story(BACKGROUND, PROBLEM, SOLUTION + MORE, prompt(PROFILE, "Benefit"))
    assert check(text).scores.overall < 75
    assert ("placeholder", "warning", "[TODO Benefit:") in advice(text)


def test_a_short_draft_that_stops_before_its_result_is_told_so_visibly():
    [finding] = check(story(BACKGROUND[:2], PROBLEM, SOLUTION[:3])).findings
    assert (finding.rule, finding.severity) == ("depth/Benefit", "info")
    assert finding.message.startswith("The story stops before its result.")


@pytest.mark.parametrize(
    ("headings", "profile"),
    [
        (["Impact", "Root causes", "Resolution", "Action items"], "incident"),
        (["What was the impact", "Root cause", "Follow-up"], "incident"),
        (["Challenge", "Solution", "Impact"], "case-study"),
    ],
)
def test_the_headings_of_an_outline_choose_its_profile(headings, profile):
    text = "# Draft\n\n" + "".join(f"## {heading}\n\n" for heading in headings)
    assert check(text, profile="auto").profile_name == profile


@pytest.mark.parametrize("label", ["**{}.** ", "**{}:** ", "{}: ", "## {}\n\n"])
def test_situation_task_action_and_result_are_the_headings_of_a_story(label):
    parts = {"Situation": BACKGROUND, "Task": PROBLEM, "Action": SOLUTION, "Result": BENEFIT}
    text = "".join(f"{label.format(name)}{' '.join(sentences)}\n\n" for name, sentences in parts.items())
    report = check(text, profile="auto")
    assert [heading.text.strip(".:") for heading in report.plan.document.headings] == list(parts)
    assert (report.profile_name, report.findings) == ("case-study", ())


def test_a_call_to_action_promises_no_solution():
    text = story(BACKGROUND, PROBLEM, SOLUTION, BENEFIT, "## Call to action", "Ring us to book a visit.")
    assert advice(text) == []
