from dataclasses import replace

import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check, fixed, found, marked, sentences, story
from hypothesis import given, settings
from hypothesis import strategies as st

from storylint.document import apply_edits
from storylint.ordering.moves import editor_moves
from storylint.reorder import reorder_story

EARLY_RESULT = story(BACKGROUND, [PROBLEM[0], BENEFIT[0], *PROBLEM[1:]], SOLUTION, BENEFIT[1:])
LATE_PROBLEM = story(BACKGROUND, PROBLEM[1:], SOLUTION, [*BENEFIT[:2], PROBLEM[0], BENEFIT[2]])


def paragraph_of(text, sentence):
    return next(paragraph for paragraph in text.split("\n\n") if sentence in paragraph)


def test_a_story_in_order_has_no_finding():
    assert found(check(FINISHED), "order") == []


@pytest.mark.parametrize(
    ("text", "sentence", "title", "kin"),
    [
        (EARLY_RESULT, BENEFIT[0], "Move this Benefit sentence later", BENEFIT[1]),
        (LATE_PROBLEM, PROBLEM[0], "Move this Problem sentence earlier", PROBLEM[1]),
    ],
)
def test_a_misplaced_sentence_moves_among_its_own_kind_and_stays(text, sentence, title, kin):
    report = check(text)
    [finding] = found(report, "order")
    assert (text[finding.start : finding.end], finding.fixes()[0].title) == (sentence, title)
    moved = fixed(report, finding)
    assert kin in paragraph_of(moved, sentence)
    assert sorted(moved.split()) == sorted(text.split())
    assert found(check(moved), "order") == []


def test_a_run_is_one_finding_and_moves_together():
    report = check(story(BACKGROUND, [PROBLEM[0], *BENEFIT[:2], *PROBLEM[1:]], SOLUTION, BENEFIT[2:]))
    assert marked(report, "order") == [("order/Benefit", " ".join(BENEFIT[:2]))]
    assert " ".join(BENEFIT[:2]) in paragraph_of(fixed(report, *found(report, "order")), BENEFIT[2])


def test_a_sentence_that_leans_on_the_one_before_goes_with_it():
    pair = f"{BENEFIT[0]} This saved the company two contracts."
    report = check(EARLY_RESULT.replace(BENEFIT[0], pair))
    assert pair in paragraph_of(fixed(report, *found(report, "order")), BENEFIT[1])


def test_a_sentence_that_leans_is_not_moved_alone():
    assert found(check(EARLY_RESULT.replace(BENEFIT[0], "This cut late orders from 10% to 1%.")), "order") == []


@pytest.mark.parametrize(
    "opening",
    [
        ["## Summary", BENEFIT[0], "## The story"],
        [f"| Figure |\n| --- |\n| {BENEFIT[0]} |"],
        ["## Results", BENEFIT[0], "## How we got there"],
    ],
)
def test_a_summary_a_table_and_a_section_of_its_own_kind_are_left_alone(opening):
    assert found(check(story(*opening, BACKGROUND, PROBLEM, SOLUTION, BENEFIT[1:])), "order") == []


def test_timeline_entries_are_never_reordered(incident_report):
    entry = "- 09:14 An error-rate alert paged the on-call engineer.\n"
    text = incident_report.replace(entry, "") + f"\n## Appendix B\n\n{entry}"
    report = check(text, profile="incident", order="paper")
    assert not [words for _, words in marked(report, "order") if words[:2].isdigit()]


def test_the_papers_rule_marks_every_sentence_that_scf_counts():
    report = check(EARLY_RESULT, order="paper")
    assert len(found(report, "order")) == report.analysis.scores.scf_all > 1


def test_reorder_makes_every_move_in_one_fix():
    text = story(
        [BACKGROUND[0], SOLUTION[1], BACKGROUND[1]],
        PROBLEM[1:],
        [SOLUTION[0], *SOLUTION[2:]],
        [*BENEFIT[:2], PROBLEM[0], BENEFIT[2]],
    )
    reordered = check(apply_edits(text, reorder_story(check(text)).edits))
    kinds = [
        next(k for k, kind in enumerate((BACKGROUND, PROBLEM, SOLUTION, BENEFIT)) if s in kind)
        for s in sentences(reordered)
    ]
    assert kinds == sorted(kinds)
    assert reorder_story(reordered) is None


@st.composite
def shuffled_drafts(draw):
    styles = ["{}", "{}", "**{}**", "[{}](https://example.test/a)", "{} 🚚"]
    texts = [
        draw(st.sampled_from(styles)).format(s)
        for s in draw(st.permutations(BACKGROUND + PROBLEM + SOLUTION + BENEFIT))
    ]
    blocks = []
    while texts:
        size = draw(st.integers(1, 4))
        group, texts = texts[:size], texts[size:]
        shapes = [" ".join(group), "\n".join(group), "- " + "\n- ".join(group), "> " + "\n> ".join(group)]
        blocks.append(draw(st.sampled_from(shapes)))
    return story(*blocks).replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


@settings(max_examples=60)
@given(shuffled_drafts(), st.sampled_from(["editor", "paper"]), st.randoms(use_true_random=False))
def test_applying_moves_again_and_again_ends_and_keeps_every_word(text, order, rng):
    def words(draft):
        return sorted(word for word in draft.split() if word not in ("-", ">"))

    seen = {text}
    report = check(text, order=order)
    while movable := [finding for finding in found(report, "order") if finding.fixes()]:
        moved = fixed(report, rng.choice(movable))
        assert moved not in seen
        assert words(moved) == words(text)
        seen.add(moved)
        report = check(moved, order=order)


def test_a_pronoun_that_a_stray_interrupts_stays_with_what_it_stands_for():
    pronoun = "It was founded in 1984 and employs 450 people."
    report = check(story([BACKGROUND[0], SOLUTION[1], pronoun], PROBLEM, [SOLUTION[0], *SOLUTION[2:]], BENEFIT))
    assert f"{BACKGROUND[0]} {pronoun}" in fixed(report, *found(report, "order"))


@pytest.mark.parametrize("at", range(3))
def test_a_result_among_the_first_three_sentences_is_a_lede(at):
    opening = [*BACKGROUND[:at], BENEFIT[0], *BACKGROUND[at:]]
    assert found(check(story(opening, PROBLEM, SOLUTION, BENEFIT[1:])), "order") == []


@pytest.mark.parametrize(
    "text",
    [
        story(BACKGROUND, PROBLEM[0], "Fuel saved: £90,000 a year", PROBLEM[1:], SOLUTION, BENEFIT),
        story(BACKGROUND, PROBLEM, SOLUTION, BENEFIT, "Harbour Foods plans to open a third depot next spring."),
        story(BACKGROUND, PROBLEM, [*SOLUTION, "The first app drained the drivers' phones by noon."], BENEFIT),
        story(BACKGROUND, PROBLEM, SOLUTION, [*BENEFIT, "Before, the schedule was rarely ready until the evening."]),
    ],
    ids=["a line of facts", "a closing plan", "a setback among the work", "a before beside its after"],
)
def test_what_an_editor_would_leave_is_left(text):
    assert found(check(text), "order") == []


def test_a_model_with_no_heads_still_finds_a_stray():
    analysis = check(LATE_PROBLEM).analysis
    labels = [replace(label, points={}, foci={}, meaning=None) for label in analysis.labels]
    [move] = editor_moves(replace(analysis, labels=labels))
    assert analysis.document.sentences[move.first].text == PROBLEM[0]


CAGES = "We put a locked cage at each school gate, so that a driver can leave an order before the school opens."
POINTING = "Those cages are cleaned every Friday."


def test_a_sentence_goes_after_what_it_points_back_at():
    report = check(story(BACKGROUND, PROBLEM, POINTING, [*SOLUTION[:2], CAGES, *SOLUTION[2:]], BENEFIT))
    [finding] = found(report, "order")
    assert (finding.severity, finding.message.split(" points")[0]) == ("info", "“Those cages”")
    moved = fixed(report, finding)
    assert f"{CAGES} {POINTING}" in moved
    assert sorted(moved.split()) == sorted(report.text.split())
    assert found(check(moved), "order") == []


@pytest.mark.parametrize(
    "work",
    [
        [[*SOLUTION, CAGES], POINTING, "The cages were bought from a local welder."],
        ["## Solution", "That is why we built a route planner for the drivers.", SOLUTION, "## Results"],
    ],
)
def test_pointing_back_at_what_was_told_is_no_fault(work):
    assert found(check(story(BACKGROUND, PROBLEM, *work, BENEFIT)), "order") == []


@pytest.mark.parametrize(
    ("pointing", "introduction"),
    [
        ("This second alert convinced the planners.", "A second alert goes to the depot if a van is an hour late."),
        ("He now makes the same offer at the second depot as well.", "Our driver Gus began to offer early drops."),
        ("That second map was the more useful of the two.", "We drew two maps, one of roads and one of school gates."),
        ("The remaining 31 were redrawn by hand.", "Of the 212 routes, the planner redrew 181 by itself."),
    ],
)
def test_a_part_of_a_set_goes_after_the_set(pointing, introduction):
    report = check(story(BACKGROUND, PROBLEM, pointing, [*SOLUTION[:2], introduction, *SOLUTION[2:]], BENEFIT))
    moved = fixed(report, *found(report, "order"))
    assert f"{introduction} {pointing}" in moved
    assert found(check(moved), "order") == []


@pytest.mark.parametrize("waiting", [[], ["[TODO Benefit: what got better?]"]])
def test_a_sentence_goes_under_the_heading_that_waits_for_it(waiting):
    def draft(work, results):
        return story(BACKGROUND, "## Challenge", PROBLEM, "## Solution", work, "## Results", *results, *waiting)

    report = check(draft([SOLUTION[0], BENEFIT[0], *SOLUTION[1:]], []))
    [finding] = found(report, "order")
    assert fixed(report, finding) == draft(SOLUTION, [BENEFIT[0]])


def test_a_problem_is_not_carried_into_the_results():
    leaning = "But drivers struggled with routes that ignored school opening times."
    report = check(story(BACKGROUND, [PROBLEM[0], BENEFIT[0], leaning, PROBLEM[1]], SOLUTION, BENEFIT[1:]))
    assert f"{PROBLEM[0]} {leaning}" in fixed(report, *found(report, "order"))


def test_reorder_leaves_a_sentence_whose_finding_is_not_shown():
    opening = [BACKGROUND[0], SOLUTION[1], BACKGROUND[1]]
    text = story(opening, PROBLEM[1:], [SOLUTION[0], *SOLUTION[2:]], [*BENEFIT[:2], PROBLEM[0], BENEFIT[2]])
    report = check(text, severity={"order/Solution": "off"})
    assert apply_edits(text, reorder_story(report).edits) == fixed(report, *found(report, "order"))
    assert reorder_story(check(text, severity={"order": "off"})) is None


def test_order_is_judged_from_what_each_sentence_says_alone():
    analysis = check(LATE_PROBLEM).analysis
    blurred = [replace(label.corrected_to(["Benefit"]), before_context=label.alone) for label in analysis.labels]
    assert editor_moves(replace(analysis, labels=blurred)) == editor_moves(analysis) != []
