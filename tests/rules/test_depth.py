import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check, fixed, found, marked, story, warnings

MORE = ["We trained the dispatchers in two workshops.", "We then automated the nightly import of orders."]
NO_BENEFIT = story(BACKGROUND, PROBLEM, SOLUTION + MORE)
BENEFIT_PROMPT = "[TODO Benefit: what got better, and by how much? Give a figure, or a before and after.]"


def test_finished_examples_have_no_warning(finished_story, incident_report):
    assert warnings(check(FINISHED)) == warnings(check(finished_story)) == []
    assert warnings(check(incident_report, profile="incident")) == []


def test_densities_are_counts_over_sentences():
    metrics = check(FINISHED).analysis.metrics
    assert len(metrics) == 10
    assert [metrics[f"{c}_density"].value for c in ("Problem", "Solution", "Benefit")] == [3 / 12, 4 / 12, 3 / 12]
    assert metrics["Skills_density"].value == 2 / 12


def test_a_missing_result_marks_the_title_and_is_prompted_for_at_the_end():
    report = check(NO_BENEFIT)
    [finding] = found(report, "depth/Benefit")
    assert marked(report, "depth/Benefit") == [("depth/Benefit", "On time at Harbour Foods")]
    assert (finding.severity, finding.fixes()[0].title) == ("warning", "Add Benefit detail")
    assert fixed(report, finding) == f"{NO_BENEFIT}\n{BENEFIT_PROMPT}\n"


@pytest.mark.parametrize(
    "paragraphs", [(BACKGROUND, SOLUTION + MORE, BENEFIT), (BACKGROUND + SOLUTION + MORE + BENEFIT,)]
)
def test_a_missing_problem_is_prompted_for_between_background_and_solution(paragraphs):
    report = check(story(*paragraphs))
    text = fixed(report, *found(report, "depth/Problem"))
    assert text.index(BACKGROUND[-1]) < text.index("[TODO Problem:") < text.index(SOLUTION[0])


def test_the_prompt_goes_into_the_section_that_promises_it():
    report = check(
        story(BACKGROUND, PROBLEM, SOLUTION + MORE, "## Results", "## Contact", "Write to the office for details.")
    )
    assert f"## Results\n\n{BENEFIT_PROMPT}\n\n## Contact" in fixed(report, *found(report, "depth/Benefit"))


def test_an_unfilled_prompt_is_no_content_and_is_flagged_until_replaced():
    before, text = check(NO_BENEFIT), f"{NO_BENEFIT}\n{BENEFIT_PROMPT}\n"
    report = check(text)
    assert report.analysis.scores == before.analysis.scores
    assert marked(report, "placeholder") == [("placeholder", BENEFIT_PROMPT)]
    assert marked(report, "depth/Benefit") == [("depth/Benefit", BENEFIT_PROMPT)]
    assert not found(report, "depth/Benefit")[0].fixes()
    assert warnings(check(text.replace(BENEFIT_PROMPT, " ".join(BENEFIT)))) == []


def test_without_a_title_the_spot_to_fill_is_marked():
    assert marked(check(story(BACKGROUND, PROBLEM, SOLUTION + MORE, title="")), "depth/Benefit")[0][1] == "orders."


def test_a_lack_of_skills_is_only_a_hint():
    report = check(FINISHED.replace(" in Python and PostgreSQL", ""), profile="contextual-master")
    assert [finding.severity for finding in found(report, "depth/Skill")] == ["hint"]


def test_a_draft_that_is_only_begun_is_told_what_comes_next():
    report = check(story(BACKGROUND, PROBLEM))
    assert [(f.rule, f.severity) for f in report.findings] == [("depth/Solution", "hint")]
    assert report.findings[0].message.startswith("The solution usually comes next.")
    assert report.analysis.scores.overall is None


def test_a_complete_brief_is_scored_like_any_story():
    assert check(story(BACKGROUND[:1], PROBLEM[:2], SOLUTION[:3], BENEFIT[:2])).analysis.scores.overall > 60
    assert warnings(check(story(BACKGROUND, SOLUTION, BENEFIT[:2]))) == ["depth/Problem"]


def test_an_incident_report_needs_its_cause(incident_report):
    text = incident_report[incident_report.index("## Impact") :]
    text = text[: text.index("## Root cause")] + text[text.index("## Resolution") :]
    assert "depth/Cause" in warnings(check(text, profile="incident"))


def test_a_result_that_is_still_to_be_filled_in_is_no_result():
    report = check(story(BACKGROUND, PROBLEM, SOLUTION, "## Results", "We plan a second depot. Savings so far: TBD"))
    assert "depth/Benefit" in warnings(report)
    assert marked(report, "depth/Benefit") == [("depth/Benefit", "Results")]
    assert marked(report, "detail") == marked(report, "thread") == []


def test_a_client_who_is_named_with_the_problem_is_introduced():
    named = "At Harbour Foods, one order in ten arrived late, and the routing spreadsheet was full of errors."
    assert not found(check(story([named, *PROBLEM[1:]], SOLUTION, BENEFIT)), "depth/Background")


def test_a_section_of_its_own_answers_for_a_category_that_is_not_required():
    rest = (PROBLEM, SOLUTION, BENEFIT)
    assert found(check(story(*rest)), "depth/Background")
    assert not found(check(story("## Background", *rest)), "depth/Background")


def test_in_a_very_long_text_a_part_is_judged_by_its_share():
    troubles = [f"In week {week}, {PROBLEM[week % 3].lower()}" for week in range(200)]
    [finding] = found(check(story(BACKGROUND, troubles, SOLUTION, BENEFIT)), "depth/Benefit")
    assert (finding.severity, "says little about the result" in finding.message) == ("info", True)
