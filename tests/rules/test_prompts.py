import pytest
from drafts import BACKGROUND, BENEFIT, PROBLEM, SOLUTION, check, story

from storylint.document import apply_edits
from storylint.rules.prompts import add_detail

ABOUT = ["Northlight is a software consultancy in Ipswich.", "It was founded in 2009 and employs 40 people."]
HERE = object()


@pytest.mark.parametrize(
    ("category", "parts"),
    [
        ("Benefit", [BACKGROUND, PROBLEM, SOLUTION, HERE, "## About us", ABOUT]),
        ("Benefit", [BACKGROUND, PROBLEM, SOLUTION, HERE, ABOUT]),
        ("Benefit", [BACKGROUND, PROBLEM, SOLUTION, HERE, "Next year we will add a third depot to the planner."]),
        ("Benefit", [PROBLEM, "## What we did", SOLUTION, "## What changed", HERE, "## Contact us", ABOUT]),
        ("Background", [HERE, PROBLEM, SOLUTION, BENEFIT, "## About us", ABOUT]),
        ("Background", ["## Summary", BENEFIT[0], "## The story", HERE, PROBLEM, SOLUTION, BENEFIT[1:]]),
        ("Problem", [BACKGROUND, HERE, "## Solution", SOLUTION, "## Results", BENEFIT]),
    ],
)
def test_a_prompt_goes_where_its_category_belongs(category, parts):
    report = check(story(*(part for part in parts if part is not HERE)))
    [fix] = add_detail(report.analysis, category)
    assert apply_edits(report.text, fix.edits) == story(*(fix.prompt if part is HERE else part for part in parts))
