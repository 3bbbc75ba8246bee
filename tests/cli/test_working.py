"""A finding's other places and its fixes, in each format."""

import html

import pytest

DRAFT = "The order system ran on 140 servers in Slough.\n\nAll 120 servers were moved with no loss of data.\n"
THERE = "“140 servers” is here."
FIXES = ["Change 120 to 140", "Change 140 to 120"]


@pytest.fixture
def check(storylint, write):
    return lambda format_name: storylint("check", write("a.md", DRAFT), "--format", format_name)


def test_text(check):
    assert f"    Line 1: {THERE}\n    Fix: {FIXES[0]}\n    Or: {FIXES[1]}\n" in check("text").out


def test_github(check):
    assert f"%0ALine 1: {THERE}\n" in check("github").out


def test_html(check):
    page = html.unescape(check("html").out)
    assert f'href="#story1-at-0">{THERE}</a>' in page
    assert f"Fix: {FIXES[0]}. Or: {FIXES[1]}." in page


def test_json(check):
    (finding,) = (f for f in check("json").json["documents"][0]["findings"] if f["rule"] == "figures/conflict")
    assert finding["related"] == [{"start": 24, "end": 27, "message": THERE}]
    assert [fix["title"] for fix in finding["fixes"]] == FIXES


def test_sarif(check):
    (result,) = (r for r in check("sarif").json["runs"][0]["results"] if r["ruleId"] == "figures/conflict")
    (related,) = result["relatedLocations"]
    assert (related["message"]["text"], related["physicalLocation"]["region"]["startColumn"]) == (THERE, 25)
    assert [fix["description"]["text"] for fix in result["fixes"]] == FIXES
