import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check, fixed, found, marked, story

from storylint.rules.specifics import has_figure

VAGUE = "The new system improved performance significantly."


def test_the_vaguest_result_is_marked_when_none_has_a_figure():
    report = check(
        story(BACKGROUND, PROBLEM, SOLUTION, ["Schools now get their orders before lunch.", VAGUE]),
        severity={"claim": "off"},
    )
    assert marked(report, "detail") == [("detail/Benefit", VAGUE)]
    assert f"{VAGUE}\n\n[TODO Benefit:" in fixed(report, *found(report, "detail"))


def test_a_vague_result_is_marked_by_one_rule():
    report = check(story(BACKGROUND, PROBLEM, SOLUTION, ["Schools now get their orders before lunch.", VAGUE]))
    assert marked(report, "detail") + marked(report, "claim") == [("claim/vague", VAGUE)]


def test_one_figure_is_enough():
    assert found(check(story(BACKGROUND, PROBLEM, SOLUTION, [BENEFIT[0], VAGUE])), "detail") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Costs fell by 40%.", True),
        ("We halved the wait.", True),
        ("Releases went from monthly to daily.", True),
        ("What used to be manual is now automatic.", True),
        ("It saves $2000.", True),
        ("Things improved in 2019.", False),
        ("S3 and EC2 made version 1.2.3 faster.", False),
    ],
)
def test_what_counts_as_a_figure(text, expected):
    assert has_figure(text) is expected


def test_results_that_hold_only_plans_do_not_deliver_their_heading():
    plans = ["Next year we plan to add a third depot.", "We also hope to explore electric vans in the future."]
    report = check(story(BACKGROUND, PROBLEM, SOLUTION, "## Results", plans))
    assert marked(report, "de") == [("depth/Benefit", "Results")]


def test_a_heading_is_marked_where_its_part_is_told_only_elsewhere():
    plans = ["Next year we plan to add a third depot.", "We also hope to explore electric vans in the future."]
    report = check(story(BACKGROUND, PROBLEM, SOLUTION, BENEFIT, "## Results", plans))
    assert marked(report, "de") == [("detail/Benefit", "Results")]


def test_an_empty_section_is_marked_but_not_while_the_draft_is_only_begun():
    assert marked(check(f"{FINISHED}\n## Next year\n"), "detail") == [("detail/section", "Next year")]
    assert found(check(story(BACKGROUND, "## Challenge", "## Results")), "detail") == []


def test_template_leftovers_are_marked():
    report = check(f"{FINISHED}\nThe rollout began at HH:mm and cost ?? in all. The owner is TBD.\n")
    assert [words for _, words in marked(report, "placeholder")] == ["HH:mm", "??", "TBD"]


def test_a_follow_up_with_no_owner_date_or_ticket_gets_a_hint(incident_report):
    action = "Add an alert for empty prices to prevent this from happening again."
    report = check(f"{incident_report}- {action}\n", profile="incident")
    assert marked(report, "detail") == [("detail/Follow_Up", action)]
    assert found(report, "detail")[0].severity == "hint"


def test_an_owner_in_another_cell_counts(incident_report):
    table = "\n| Action | Owner |\n| --- | --- |\n| Add an alert for empty prices to prevent a repeat | Priya Nair |\n"
    assert found(check(incident_report + table, profile="incident"), "detail") == []


def test_a_leftover_that_repeats_is_a_warning_only_the_first_time():
    report = check(f"{FINISHED}\nThe owner is TBD. The date is TBD.\n")
    assert [finding.severity for finding in found(report, "placeholder")] == ["warning", "info"]
