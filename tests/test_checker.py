import json
from dataclasses import asdict
from pathlib import Path

import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check, found, story, warnings

from storylint.checker import check_text, plan_check, run_check
from storylint.settings.resolve import Context

GERMAN = (
    "Die Firma liefert Lebensmittel an dreihundert Schulen. Jede zehnte Bestellung kam zu spät, und die Kunden waren "
    "nicht zufrieden. Wir haben eine neue Planung für die Fahrer gebaut. "
) * 5
LOG = "".join(f"2024-03-03 09:14:{s:02} ERROR worker failed to connect to the database, retrying.\n" for s in range(30))
REFERENCE = """# widget.resize

Resizes the widget in place. The width argument is a number of pixels. If height is omitted, the aspect ratio is kept.
Returns the widget, so that calls can be chained. Raises ValueError if either size is negative.
The method is not thread safe.

To install the package, run the installer from a terminal. Set the scale option to true to resize the children too.
The default is false. See the layout guide for details. This parameter is deprecated and will be removed in version 4.
"""


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "no sentences"),
        ("# A title\n", "no sentences"),
        (story(BACKGROUND, PROBLEM[:1]), "only begun"),
        (GERMAN, "English"),
        (LOG, "log file"),
    ],
)
@pytest.mark.parametrize("profile", ["auto", "case-study", "incident"])
def test_what_is_no_story_gets_no_warning_no_nan_and_a_reason(text, why, profile):
    report = check(text, profile=profile)
    assert warnings(report) == []
    assert why in report.reason
    if report.analysis:
        assert json.loads(json.dumps(asdict(report.analysis.scores), allow_nan=False))["overall"] is None


def test_auto_tells_a_case_study_from_an_incident_report(rough_draft, finished_story, incident_report):
    names = [check_text(text).profile_name for text in (rough_draft, finished_story, incident_report)]
    assert names == ["case-study", "case-study", "incident"]


@pytest.mark.parametrize("text", [REFERENCE, (Path(__file__).parent.parent / "LICENSE").read_text("utf-8")[:5000]])
def test_auto_gives_no_story_advice_on_other_text_but_an_explicit_profile_does(text):
    report = check_text(text)
    assert (report.profile_name, found(report, ("depth", "order", "detail"))) == (None, [])
    assert "neither" in report.reason
    assert found(check(text), "depth")


def test_a_settled_choice_stands_while_the_text_changes(incident_report):
    choice = check_text(FINISHED).choice
    assert run_check(plan_check(incident_report, "markdown", Context("draft")), choice).profile_name == "case-study"
    assert not check_text(story(BACKGROUND)).choice.is_settled


def test_text_pasted_from_word_scores_as_clean_markdown():
    sections = {"Background": BACKGROUND, "Challenge": PROBLEM, "Solution": SOLUTION}
    clean = story(*(block for name, own in sections.items() for block in (f"## {name}", own)), "## Results")
    clean += "\n" + "".join(f"- {sentence}\n" for sentence in BENEFIT)
    pasted = "On Time at Harbour Foods\r\n" + "".join(
        f"{name}:\r\n{' '.join(own)}\r\n" for name, own in sections.items()
    )
    pasted += "RESULTS\r\n" + "".join(f"•\t{sentence}\r\n" for sentence in BENEFIT)
    pasted = pasted.replace("300 schools", "300\u00a0schools").replace("routing", "rout\u200bing")
    assert check(pasted, "plaintext").analysis.scores == check(clean).analysis.scores
