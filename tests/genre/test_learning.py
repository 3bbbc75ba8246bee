"""Learning a genre from finished documents, from a template, and from documents with no headings."""

import json
import re
import shutil
from pathlib import Path

import pytest

from storylint import check_text
from storylint.profile.storage import load_profile, save_profile
from storylint.profile.template import template

EXAMPLES = Path(__file__).parents[2] / "examples"
STORED = Path(__file__).parent / "stored" / "profile-2.json"
TEMPLATE = """\
# [Name of the project]

## The need

<!-- Who goes without, and *how* do you [know](https://example.com)? -->

## Our plan

Say what you will do, and by when.

### Milestones

## Role

> Describe your own part.

## Partners (optional)

[List who else is involved]
"""


def rules(report, severity="warning"):
    assert report.notices == ()
    return [finding.rule for finding in report.findings if finding.severity == severity]


def test_shared_headings_become_the_categories(grants):
    profile = load_profile(str(grants))
    assert profile.guide.order == ["The_Need", "Our_Plan", "Budget_And_Costs", "Partners"]
    assert profile.required == ("The_Need", "Our_Plan", "Budget_And_Costs")
    assert profile.found_in == {"The_Need": 12, "Our_Plan": 12, "Budget_And_Costs": 12, "Partners": 6}
    assert profile.advice["Budget_And_Costs"].whole_headings == ("Budget and costs", "Budget")


def test_the_profile_keeps_no_sentence_and_no_rare_word(grants, grants_folder):
    stored = grants.read_text("utf-8").lower()
    assert not re.search("nightjar|quillfeather|pensioner|fisherm", stored)
    sentences = {
        s.text.lower()
        for path in grants_folder.glob("*.md")
        for s in check_text(path.read_text("utf-8")).plan.document.sentences
    }
    assert [sentence for sentence in sentences if sentence.rstrip(".") in stored] == []


def test_it_says_what_it_found(run, grants_folder):
    status, printed = run("profile", "learn", grants_folder, "-o", "own.json", "--genre", "new")
    assert status == 0
    assert re.search(r"Partners +no +6 ", printed)
    assert re.search(r"it labels \d+% of the sentences rightly", printed)


def test_a_folder_of_neither_genre_is_refused_with_the_cure(run, grants_folder, tmp_path):
    status, printed = run("profile", "learn", grants_folder, "-o", "own.json")
    assert status == 2
    assert "neither a case study nor an incident report. Add `--genre new`" in printed
    assert list(tmp_path.glob("own*")) == []


def test_other_genres_and_drafts_that_are_off_are_left_out_with_a_word(run, tmp_path, incident_report):
    story = (EXAMPLES / "case-study-draft.md").read_text("utf-8")
    texts = {"a.md": story, "b.md": story, "outage.md": incident_report, "off.md": f"---\nstorylint: off\n---\n{story}"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, "utf-8")
    _, printed = run("profile", "learn", ".", "-o", "own.json")
    assert "from 2 stories (genre: story)" in printed
    assert "outage.md: reads as of the incident genre" in printed
    assert "off.md: checking is off" in printed
    assert "such as outage.md" in run("profile", "learn", ".", "-o", "own.json", "--genre", "story")[1]


def test_two_documents_are_too_few(run, grants_folder, tmp_path):
    for name in ("00.md", "01.md"):
        shutil.copy(grants_folder / name, tmp_path)
    status, printed = run("profile", "learn", ".", "-o", "own.json", "--genre", "new")
    assert (status, "needs 3 finished documents" in printed) == (2, True)


@pytest.fixture
def from_template(run, tmp_path):
    (tmp_path / "form.md").write_text(TEMPLATE, "utf-8")
    assert run("profile", "learn", "form.md", "-o", "form.json", "--genre", "new")[0] == 0
    return tmp_path / "form.json"


def test_a_template_gives_the_sections_and_the_prompts(from_template):
    profile = load_profile(str(from_template))
    assert profile.required == ("The_Need", "Our_Plan", "Role_Section")
    assert template(profile).split("\n\n")[1:] == [
        "## The need",
        "[TODO The Need: Who goes without, and how do you know?]",
        "## Our plan",
        "[TODO Our Plan: Say what you will do, and by when.]",
        "## Role",
        "[TODO Role Section: Describe your own part.]",
        "## Partners",
        "[TODO Partners: List who else is involved]\n",
    ]


def test_a_template_s_guidance_counts_as_nothing_written(from_template, application):
    (need, plan, *_), joined = application
    assert check_text(TEMPLATE, profile=from_template).analysis.stage == "begun"
    role = ("Role", "I will chair the steering group. I also keep the accounts. I report to the trustees.")
    assert rules(check_text(joined([need, plan, role]), profile=from_template)) == []
    left = joined([need, ("Our plan", "Say what you will do, and by when."), role])
    assert rules(check_text(left, profile=from_template)) == ["depth/Our_Plan"]


def test_a_template_in_the_folder_gives_the_prompts(run, grants_folder, tmp_path):
    shutil.copytree(grants_folder, tmp_path / "docs")
    (tmp_path / "docs" / "0000-template.md").write_text(TEMPLATE, "utf-8")
    run("profile", "learn", "docs", "-o", "own.json", "--genre", "new")
    profile = load_profile("own.json")
    assert (profile.documents, profile.advice["Our_Plan"].prompt) == (12, "Say what you will do, and by when.")


def test_documents_with_no_headings_give_clusters_to_name(run, grants_folder, tmp_path, application):
    for path in grants_folder.glob("*.md"):
        (tmp_path / path.name).write_text(re.sub(r"(?m)^#.*\n\n", "", path.read_text("utf-8")), "utf-8")
    printed = run("profile", "learn", ".", "-o", "own.json", "--genre", "new", "--format", "json")[1]
    first = json.JSONDecoder().raw_decode(printed)[0]["categories"][0]
    assert (first["name"], bool(first["words"]), bool(first["examples"])) == ("Part_1", True, True)
    run("profile", "edit", "own.json", "--rename", "Part_1", "Need")
    report = check_text(" ".join(body for _, body in application[0]), profile=tmp_path / "own.json")
    assert report.analysis.labels[0].categories == ("Need",)


def test_a_stored_profile_of_format_2_opens_whole(application, tmp_path):
    profile = load_profile(str(STORED))
    assert profile.own == ("Need", "Our_Plan", "Budget_And_Costs", "Partners", "Thanks")
    assert (profile.former_names, list(profile.detectors)) == ({"The_Need": "Need"}, ["Thanks"])
    save_profile(profile, tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes()).items() >= json.loads(STORED.read_bytes()).items()
    sections, joined = application
    assert "depth/Need" in [finding.rule for finding in check_text(joined(sections[1:]), profile=STORED).findings]


def test_a_profile_whose_keys_were_sorted_is_the_same(grants, tmp_path, application):
    (tmp_path / "sorted.json").write_text(json.dumps(json.loads(grants.read_bytes()), sort_keys=True), "utf-8")
    sections, joined = application
    one, other = (check_text(joined(sections), profile=path).scores for path in (grants, tmp_path / "sorted.json"))
    assert (one.overall, one.dist_mean) == (other.overall, pytest.approx(other.dist_mean))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"own": ["The_Need"]}, "does not list the categories"),
        ({"advice": {}}, "`advice` lacks"),
        ({"guide": {"threads": [{"trouble": "The_Need", "answer": "Cure"}]}}, "names 'Cure'"),
        ({"guide": {"hints": {"The_Need": "(a+)+"}}}, "only a bundled genre"),
        ({"length": 0}, "needs `own` categories and a `length`"),
    ],
)
def test_a_slip_made_by_hand_is_named(run, grants, tmp_path, change, fault):
    (tmp_path / "own.json").write_text(json.dumps(json.loads(grants.read_bytes()) | change), "utf-8")
    status, printed = run("profile", "show", "own.json")
    assert (status, fault in printed) == (2, True)


def test_copies_and_versions_of_a_document_count_as_one(run, grants_folder, tmp_path):
    shutil.copytree(grants_folder, tmp_path / "docs")
    text = (grants_folder / "00.md").read_text("utf-8")
    (tmp_path / "docs" / "00_copy.md").write_text(text, "utf-8")
    (tmp_path / "docs" / "00_v2.md").write_text(f"{text}\nThe trustees have now agreed.\n", "utf-8")
    _, printed = run("profile", "learn", "docs", "-o", "own.json", "--genre", "new")
    assert "from 12 documents" in printed
    assert "00_v2.md: is a copy or a version of 00.md" in printed
    assert not re.search("nightjar|quillfeather|pensioner", (tmp_path / "own.json").read_text("utf-8").lower())


def test_a_table_of_contents_is_no_category(run, grants, grants_folder, tmp_path):
    for path in grants_folder.glob("*.md"):
        text = path.read_text("utf-8").replace("## The need", "## Contents\n\n- [The need](#the-need)\n\n## The need")
        (tmp_path / path.name).write_text(text, "utf-8")
    run("profile", "learn", ".", "-o", "own.json", "--genre", "new")
    assert load_profile("own.json").own == load_profile(str(grants)).own


def test_learning_again_from_documents_of_another_kind_is_refused(run, grants, grants_folder, tmp_path):
    for path in grants_folder.glob("*.md"):
        parts = re.split(r"(?m)^## .*$", path.read_text("utf-8"))
        (tmp_path / path.name).write_text("{}## Context{}## Decision{}## Outlook{}".format(*parts), "utf-8")
    status, printed = run("profile", "learn", ".", "-o", "own.json", "--genre", grants)
    assert (status, "have a heading of that profile" in printed) == (2, True)


def test_documents_that_pass_for_stories_are_told_by_their_sections(run, tmp_path):
    story = re.split(r"(?m)^## .*$", (EXAMPLES / "case-study-draft.md").read_text("utf-8"))
    text = story[0] + "".join(
        f"## {h}{body}" for h, body in zip(("Motivation", "Design", "Drawbacks"), story[1:], strict=True)
    )
    for name in "abc":
        (tmp_path / f"{name}.md").write_text(text, "utf-8")
    status, printed = run("profile", "learn", ".", "-o", "own.json")
    assert (status, "--genre new" in printed) == (2, True)
