"""The rules about an incident report's blame and actions."""

import pytest
from points import fixed, marked, points, report

CAUSE = "A configuration change cut the database connection pool from 200 to 20."
POOL, ALERT = (
    "Make the deploy pipeline reject a pool of under 100 connections",
    "Alert on connection waits above a second",
)


def test_a_sound_report_hears_nothing():
    assert points(report(), "", "incident") == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Kevin was careless and should have known better.",
        "The platform team has never taken reviews seriously.",
        "Anyone who had read the diff would have spotted it.",
        "Mr Lenz, who introduced the rule, has acted here in a negligent and thoughtless manner.",
    ],
)
def test_a_judgement_of_people_is_a_warning(sentence):
    text = report(Cause=f"{CAUSE} {sentence}")
    [finding] = points(text, "blame/", "incident")
    assert (finding.rule, finding.severity, text[finding.start : finding.end]) == ("blame/person", "warning", sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Kevin merged the change at 09:05.",
        "We should have had a check for this, and we did not.",
        "Anita did very well to find it so quickly.",
        "Kevin typed 20 for 200, and the tool accepted it without any warning.",
        "We do not accept human error as a cause.",
    ],
)
def test_who_did_what_is_no_blame(sentence):
    assert marked(report(Cause=f"{CAUSE} {sentence}"), "blame/", "incident") == []


def test_human_error_is_marked_once_and_gets_a_prompt():
    text = report(Cause=f"{CAUSE} The root cause was human error. It comes down to one engineer's typo.")
    assert "[TODO Why:" in fixed(text, "blame/human-error", "incident")


def test_a_story_is_not_checked_for_blame():
    assert marked("Kevin was careless and should have known better.", "blame/") == []


def test_a_vague_action_is_marked_and_is_not_also_asked_for_an_owner():
    text = report(Actions=f"- {POOL} (Ana, 12 May).\n- Improve monitoring.")
    assert [(f.rule, text[f.start : f.end]) for f in points(text, "", "incident")] == [
        ("action/vague", "Improve monitoring.")
    ]


def test_a_broad_heading_over_specific_items_is_left_alone():
    text = report(Actions=f"- Improve our safeguards:\n  - {POOL} (Ana, 12 May).\n  - {ALERT} (Bo, 19 May).")
    assert marked(text, "action/", "incident") == []


@pytest.mark.parametrize(
    ("actions", "loose"),
    [
        (f"- {POOL} (Ana, 12 May).\n- {ALERT}.", [f"{ALERT}."]),
        (f"| Action | Owner |\n|-|-|\n| {POOL} | kestrel |\n| {ALERT} | |", [ALERT]),
        (f"| Action | Owner |\n|-|-|\n| {POOL} | kestrel |\n| {ALERT} | TBD |", [ALERT]),
        (f"| Action | Status |\n|-|-|\n| {POOL} | Shipped |\n| {ALERT} | Closed |", []),
        (f"Ana Reyes owns all of these:\n\n- {POOL}.\n- {ALERT}.", []),
        (f"- {POOL}.\n- {ALERT}.\n- Write a load test for the checkout service.", [f"{POOL}."]),
        (f"We have added a check of the pool's size.\n\n- {ALERT} (OPS-12).", []),
    ],
)
def test_an_action_needs_somebody_to_answer_for_it(actions, loose):
    assert marked(report(Actions=actions), "detail/Follow_Up", "incident") == loose


def test_the_steps_that_a_job_took_are_no_actions():
    steps = (
        "On each run, the job tried to do two things:\n\n1. Calculate the connections to keep.\n2. Remove idle ones."
    )
    assert marked(report(Cause=f"{CAUSE}\n\n{steps}"), "detail/", "incident") == []


@pytest.mark.parametrize(
    "action",
    [
        "- Improve monitoring ([ticket](https://git.example/shop/issues/19)).",
        "- [x] Improve monitoring.",
        f"- {POOL} (Ana, 12 May). We need to be more careful with these.",
    ],
)
def test_a_loose_phrase_is_no_vague_action_where_something_else_defines_it(action):
    assert marked(report(Actions=action), "action/", "incident") == []
