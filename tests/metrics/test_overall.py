import random

import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check, story

from storylint.story.substance import first_tellings

TOOLS = ["Kubernetes", "Terraform", "SAP Ariba", "Kafka", "Tableau", "Redis"]


def overall(text):
    return check(text).analysis.scores.overall


@pytest.mark.parametrize("seed", range(5))
def test_a_story_beats_its_shuffled_copy(seed):
    shuffled = random.Random(seed).sample(BACKGROUND + PROBLEM + SOLUTION + BENEFIT, 12)
    assert overall(story(shuffled)) < overall(FINISHED)


@pytest.mark.parametrize("paragraphs", [(BACKGROUND, SOLUTION, BENEFIT), (BACKGROUND, PROBLEM, BENEFIT)])
def test_a_story_beats_its_copy_with_a_category_cut(paragraphs):
    assert overall(story(*paragraphs)) < overall(FINISHED) - 10


def test_the_finished_example_beats_its_rough_draft(rough_draft, finished_story):
    assert overall(rough_draft) < overall(finished_story) - 20


def test_typos_do_not_move_it():
    typed = FINISHED.replace("threatened", "thraetened").replace("struggled", "strugled").replace("finish", "finsih")
    assert overall(typed) == overall(FINISHED)


@pytest.mark.parametrize(
    "padding",
    [
        ", ".join(TOOLS),
        f"We also used {', '.join(TOOLS)} and Helm.",
        "- " + "\n- ".join(TOOLS),
    ],
)
def test_padding_does_not_move_it_though_it_moves_the_papers_figures(padding):
    padded = check(f"{FINISHED}\n{padding}\n").analysis.scores
    assert padded.overall == overall(FINISHED)
    assert padded.z_sum != check(FINISHED).analysis.scores.z_sum


@pytest.mark.parametrize("repeat", [BENEFIT[0], SOLUTION[1]])
def test_a_repeat_adds_nothing_and_costs_a_point(repeat):
    repeated = check(f"{FINISHED}\n{repeat}\n").analysis
    assert repeated.standing == check(FINISHED).analysis.standing
    assert repeated.overall < overall(FINISHED)


def test_length_alone_does_not_move_it():
    def told(*openings):
        """A plain repeat would count once, so each telling has words of its own."""
        parts = (BACKGROUND, PROBLEM, SOLUTION, BENEFIT)
        paragraphs = (
            [f"At {opening}, {own[0].lower()}{own[1:]}" for opening in openings for own in part] for part in parts
        )
        return check(story(*paragraphs)).analysis

    short, long = told("Leeds"), told("Leeds", "York", "Hull")
    assert len(first_tellings(long.labels, long.roles)) == 3 * len(short.labels)
    assert (long.scores.depth, long.scores.flow) == pytest.approx((short.scores.depth, short.scores.flow), abs=5)
