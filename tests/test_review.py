"""The score falls with each open point, and the review says by how much."""

import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check, story

from storylint.story.metrics.overall import USUAL_SCORE, OpenPoints, after_points

WRONG = "Fuel use fell from 80 litres a day to 60, a saving of 40%."
VAGUE = "Staff morale has improved enormously."


def ending(*sentences):
    return story(BACKGROUND, PROBLEM, SOLUTION, [*BENEFIT, *sentences])


def test_a_draft_with_no_warning_is_ready_and_keeps_its_standing():
    report = check(FINISHED)
    assert (report.review.is_ready, report.review.points) == (True, ())
    assert report.scores.overall == report.analysis.standing


def test_points_come_in_order_and_a_warning_costs_more():
    report = check(ending(VAGUE, WRONG, "The drivers recieved it."))
    assert [point.finding.rule for point in report.review.points] == ["figures/arithmetic", "claim/vague", "spelling"]
    warning, info, spelling = (point.cost for point in report.review.points)
    assert warning > info > spelling == 0
    assert not report.review.is_ready
    assert report.scores.overall == report.analysis.overall < USUAL_SCORE


def test_a_point_that_is_turned_off_gives_back_what_it_cost():
    report, quiet = check(ending(VAGUE, WRONG)), check(ending(VAGUE, WRONG), severity={"figures": "off"})
    assert quiet.scores.overall == report.scores.overall + report.review.points[0].cost
    assert (quiet.scores.depth, quiet.scores.flow) == (report.scores.depth, report.scores.flow)


def test_mending_a_point_raises_the_score_and_deleting_its_part_does_not():
    wrong = check(ending(WRONG)).scores.overall
    assert check(ending(WRONG.replace("40%", "25%"))).scores.overall > wrong
    assert check(story(BACKGROUND, PROBLEM, SOLUTION, SOLUTION[0].replace("a year", "a month"))).scores.overall < wrong


@pytest.mark.parametrize("standing", [40, 75, 100])
def test_no_draft_with_a_warning_reaches_the_usual_score(standing):
    scores = [after_points(standing, OpenPoints(warning=count)) for count in range(5)]
    assert scores == sorted(set(scores), reverse=True)
    assert scores[1] < USUAL_SCORE
