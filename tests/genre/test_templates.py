"""Templates as teams write them, and finished documents that must not pass for one."""

import re
import shutil

import pytest

from storylint import check_text
from storylint.profile.storage import load_profile


@pytest.fixture
def learn(run, tmp_path):
    def learned(text, name="form.md"):
        (tmp_path / name).write_text(text, "utf-8")
        status, printed = run("profile", "learn", name, "-o", "form.json", "--genre", "new")
        assert status == 0, printed
        return load_profile("form.json")

    return learned


@pytest.mark.parametrize(
    "heading",
    [
        "## Risks - optional",
        "## 2. Risks: Optional",
        "## Optional: risks",
        "## 2. [Optional] Risks",
        "<!-- This is an optional element. Feel free to remove. -->\n## Risks",
    ],
)
def test_a_section_is_optional_wherever_the_template_says_so(learn, heading):
    profile = learn(f"# Form\n\n## Need\n\nWho goes without?\n\n{heading}\n\nWhat could fail?\n")
    assert (profile.own, profile.required) == (("Need", "Risks"), ("Need",))
    assert profile.advice["Need"].prompt == "Who goes without?"


def test_a_comment_under_a_heading_is_about_that_heading(learn):
    assert learn("# Form\n## Need\n<!-- Optional -->\n## Plan\n<!-- What will you do? -->\n").required == ("Plan",)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("form.html", "<h2>Need</h2><!-- Who goes without? --><h2>Plan</h2><p>What will you do?</p>"),
        ("form.rst", "Need\n====\n\n.. Who goes\n   without?\n\n.. _plan:\n\nPlan\n====\n\nWhat will you do?\n"),
        ("form.adoc", "= Form\n\n== Need\n\n// Who goes without?\n\n== Plan\n\nWhat will you do?\n"),
    ],
)
def test_guidance_in_the_comments_of_other_formats_is_taken(learn, name, text):
    assert learn(text, name).advice["Need"].prompt == "Who goes without?"


@pytest.mark.parametrize("title", ["", "# Grants\n\n", "# Title of the bid\n\n- Date: today\n\n"])
def test_the_first_of_sections_at_the_top_level_is_told_from_a_title(learn, title):
    text = f"{title}# Need\n\n<!-- Who goes without? -->\n\n# Plan\n\n<!-- How? -->\n\n# Cost\n\n<!-- How much? -->\n"
    assert learn(text).own == ("Need", "Plan", "Cost")


def test_contents_and_a_copyright_notice_are_no_parts_to_write(learn):
    parts = "## Need\n\nWho goes without?\n\n## Plan\n\nWhat will you do?\n"
    text = f"# Form\n\n## Table of Contents\n\n- [Need](#need)\n\n{parts}\n## Copyright\n\nThis text is free to use.\n"
    assert learn(text).own == ("Need", "Plan")


@pytest.mark.parametrize(("status", "rules"), [("Accepted", []), ("Proposed, Accepted or Rejected", ["depth/Status"])])
def test_an_answer_that_the_guidance_offers_fills_its_section(learn, tmp_path, application, status, rules):
    (need, plan, *_), joined = application
    learn(joined([("Status", "Proposed, Accepted or Rejected"), (need[0], "Who goes without?"), (plan[0], "How?")]))
    report = check_text(joined([("Status", status), need, plan]), profile=tmp_path / "form.json")
    assert [finding.rule for finding in report.findings if finding.family == "depth"] == rules


def test_a_finished_document_with_template_in_its_name_is_not_quoted(run, grants_folder, tmp_path):
    shutil.copytree(grants_folder, tmp_path / "docs")
    (tmp_path / "docs" / "00.md").rename(tmp_path / "docs" / "00-email-template.md")
    (tmp_path / "docs" / "grant-template.md").write_text("## The need\n\nWho is it for?\n\n## Our plan\n", "utf-8")
    run("profile", "learn", "docs", "-o", "own.json", "--genre", "new")
    profile = load_profile("own.json")
    assert profile.documents == 12
    assert [profile.advice[own].advice for own in profile.own] == ["Your template says: Who is it for?", "", "", ""]
    assert not re.search("pensioner|nightjar", (tmp_path / "own.json").read_text("utf-8").lower())


def test_one_finished_document_is_refused_as_a_template(run, grants_folder, tmp_path):
    shutil.copy(grants_folder / "03.md", tmp_path / "email-template.md")
    status, printed = run("profile", "learn", ".", "-o", "own.json", "--genre", "new")
    assert (status, "reads as a finished document" in printed) == (2, True)
    assert not (tmp_path / "own.json").exists()
