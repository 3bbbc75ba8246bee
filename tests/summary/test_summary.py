import pytest

from storylint.checker import check_text
from storylint.document import apply_edits
from storylint.summary import checklist

BODY = """## Challenge

Harbour Foods supplies 300 schools from two depots. Harbour Foods had a serious problem with manual route planning.
Drivers were often lost, and 48% of orders arrived late. Late orders cost the firm £250,000 a year.

## Solution

Priya Raman led the project from 12 March 2019. The team rebuilt the route planner on PostgreSQL.
We loaded every delivery address into PostgreSQL and tested the new routes. The pilot at one depot took three months.

## Results

Fuel costs fell by 40% across the fleet. Deliveries are now faster and far more reliable.
"""
FRONT = "---\nstorylint: case-study\n---\n"
GOOD = "Harbour Foods replaced manual route planning with a planner on PostgreSQL. Fuel costs fell by 40%."


def story(summary, front=FRONT):
    return f"{front}# Better routes at Harbour Foods\n\n## Summary\n\n{summary}\n\n{BODY}"


def found(text, severity):
    return [f for f in check_text(text).findings if f.rule.startswith("coverage/") and f.severity == severity]


@pytest.mark.parametrize(
    ("summary", "wrong", "in_body", "mended"),
    [
        ("Fuel costs fell by 70%.", "70%", "40%", "Fuel costs fell by 40%."),
        ("Fuel costs fell by **70%**.", "70%", "40%", "Fuel costs fell by **40%**."),
        ("Fuel costs fell by more than 70%.", "70%", "40%", "Fuel costs fell by 40%."),
        ("Fuel costs fell by 48% across the fleet.", "48%", "40%", "Fuel costs fell by 40% across the fleet."),
        ("Late orders cost £2.5 million.", "£2.5 million", "£250,000", "Late orders cost £250,000."),
        ("It supplies 500 schools.", "500", "300", "It supplies 300 schools."),
        (
            "We ran a six-month pilot at one depot.",
            "six-month",
            "three months",
            "We ran a three-month pilot at one depot.",
        ),
        ("Work began on March 21st, 2019.", "March 21st, 2019", "12 March 2019", "Work began on March 12th, 2019."),
        ("Raman led the project from 2018.", "2018", "12 March 2019", "Raman led the project from 2019."),
        ("Priya Rahman led the project.", "Priya Rahman", "Priya Raman", "Priya Raman led the project."),
        (
            "We rebuilt the route planner on Oracle.",
            "Oracle",
            "PostgreSQL",
            "We rebuilt the route planner on PostgreSQL.",
        ),
    ],
)
def test_a_contradiction_is_marked_linked_and_mended(summary, wrong, in_body, mended):
    text = story(summary)
    [warning] = found(text, "warning")
    [related], [fix] = warning.related, warning.fixes()
    assert (text[warning.start : warning.end], text[related.start : related.end]) == (wrong, in_body)
    assert related.start > text.index("## Challenge")
    assert fix.title == f"Use {fix.edits[0].text}, as in the story"
    assert apply_edits(text, fix.edits) == story(mended)
    assert not found(story(mended), "warning")


@pytest.mark.parametrize(
    "summary",
    [
        GOOD,
        "Nearly half of orders arrived late.",
        "About 50% of orders arrived late, and fuel costs fell by forty per cent.",
        "Late orders cost £0.25m a year.",
        "Raman led the project from March 2019, and rebuilt the route planner on Postgres.",
        "The firm was founded in 1962 and has 85 vans.",
        "Fuel costs fell by 40% across the fleet, and tyre costs by 15%.",
    ],
)
def test_fair_rounding_and_new_facts_are_no_contradiction(summary):
    assert not found(story(summary), "warning")


def test_the_examples_contradict_nothing(finished_story, incident_report):
    assert not found(finished_story, "warning") + found(incident_report, "warning")


def test_a_summary_in_front_matter_is_checked():
    text = f'---\nstorylint: case-study\ndescription: "Fuel costs fell by 70%."\n---\n{BODY}'
    [warning] = found(text, "warning")
    assert apply_edits(text, warning.fixes()[0].edits) == text.replace("70%", "40%")


def facts(text):
    return {fact.question: (fact.value, fact.status) for fact in checklist(check_text(text).analysis).facts}


def test_key_facts_are_proposed_from_the_body():
    assert facts(story(GOOD)) == {
        "who": ("Harbour Foods", "kept"),
        "what stood in the way": ("manual route planning", "kept"),
        "by what means": ("PostgreSQL", "kept"),
        "with what result": ("40%", "kept"),
    }
    assert checklist(check_text(story(GOOD)).analysis).score == 100
    assert not found(story(GOOD), "hint")


def test_a_missing_fact_is_a_hint_and_a_changed_one_only_a_warning():
    text = story(GOOD.replace("Harbour Foods", "A caterer").replace("40%", "70%"))
    [hint] = found(text, "hint")
    assert (hint.rule, hint.message) == ("coverage/Protagonist", "The summary does not say who: “Harbour Foods”.")
    assert text[hint.related[0].start : hint.related[0].end] == "Harbour Foods"
    assert facts(text)["with what result"] == ("40%", "changed")
    assert checklist(check_text(text).analysis).score == 50


def test_the_writers_own_facts_win():
    own = "{Protagonist: Priya Raman, Arena: Leeds, Means: route planner}"
    text = story(GOOD, f"---\nstorylint: {{profile: case-study, facts: {own}}}\n---\n")
    assert facts(text).items() >= {
        "who": ("Priya Raman", "missing"),
        "where": ("Leeds", "not-in-source"),
        "by what means": ("route planner", "kept"),
    }.items()  # fmt: skip
    assert checklist(check_text(text).analysis).score == 75


def test_a_story_with_no_summary_has_no_checklist():
    assert checklist(check_text(FRONT + BODY).analysis) is None


def test_a_summary_need_not_repeat_the_date_in_its_title(incident_report):
    text = "---\nstorylint: incident\n---\n" + incident_report.replace("On 3 March, a third", "A third")
    assert "coverage/Timeframe" not in [hint.rule for hint in found(text, "hint")]
    undated = text.replace(" on 3 March", "").replace("## Timeline", "## Timeline, 3 March")
    assert "The summary does not say when: “3 March”." in [hint.message for hint in found(undated, "hint")]


def test_a_client_named_in_the_title_and_once_more_is_the_protagonist(finished_story):
    assert facts(FRONT + finished_story)["who"] == ("Fernhill Clinics", "kept")
