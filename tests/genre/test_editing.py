"""`storylint profile edit`."""

import shutil
from pathlib import Path

import pytest

from storylint import apply_edits, check_file, check_text
from storylint.profile.storage import load_profile
from storylint.settings.resolve import Context

STORY = (Path(__file__).parents[2] / "examples" / "case-study-draft.md").read_text("utf-8")
CALLS = (
    "Get in touch to find out what we could do for you.",
    "Book a demo today.",
    "Talk to our team about your own project.",
    "Contact us for a free assessment.",
    "Sign up now to start your trial.",
)


@pytest.fixture
def edit(run, grants, tmp_path):
    """Edits a copy of the learned profile, and gives its path."""
    shutil.copy(grants, tmp_path)

    def edited(*options):
        status, printed = run("profile", "edit", "grants.json", *options)
        assert status == 0, printed
        return tmp_path / "grants.json"

    return edited


def lacking(text, profile):
    report = check_text(text, profile=profile)
    assert report.notices == ()
    return [finding.rule for finding in report.findings if finding.family == "depth"]


def test_a_renamed_category_keeps_its_old_heading_and_its_corrections(edit, application, tmp_path):
    sections, joined = application
    (tmp_path / ".storylint").mkdir()
    draft = tmp_path / "draft.md"
    draft.write_text(joined(sections), "utf-8")
    sentence = check_file(draft, profile=edit("--optional", "Partners", "-o", "grants.json")).plan.document.sentences[0]
    Context("draft.md", draft).store().correct("new", sentence.text, ["Our_Plan"])
    profile = edit("--rename", "our plan", "Activities")
    assert check_file(draft, profile=profile).analysis.labels[0].categories == ("Activities",)
    assert lacking(joined(sections), profile) == []
    assert lacking(joined([sections[0], *sections[2:]]), profile) == ["depth/Activities"]


def test_either_heading_gives_a_merged_category(edit, application):
    (need, plan, budget, partners), joined = application
    before = load_profile(str(edit("--require", "Partners"))).metrics
    assert lacking(joined([need, plan, budget]), edit("--require", "Partners")) == ["depth/Partners"]
    profile = edit("--merge", "Partners", "Our plan")
    assert lacking(joined([need, partners, budget]), profile) == []
    shares = before["Partners_density"].mean + before["Our_Plan_density"].mean
    assert load_profile(str(profile)).metrics["Our_Plan_density"].mean == pytest.approx(shares, abs=1e-3)


@pytest.mark.parametrize("option", ["--drop", "--optional"])
def test_a_category_can_be_done_without(edit, application, option):
    sections, joined = application
    assert lacking(joined(sections[1:]), edit(option, "The need")) == []


def test_a_heading_names_only_the_category_that_took_it_last(edit, application):
    (need, plan, budget, partners), joined = application
    edit("--merge", "Partners", "Our plan")
    assert lacking(joined([need, budget, partners]), edit("--add", "Partners")) == ["depth/Our_Plan"]
    profile = load_profile(str(edit("--rename", "Our plan", "Budget", "--rename", "The need", "The Need")))
    assert [profile.advice[own].whole_headings[:2] for own in profile.own] == [
        ("The Need", "The need"),
        ("Budget", plan[0]),
        ("Budget and costs",),
        ("Partners",),
    ]
    assert "Partners" not in profile.found_in


def test_learning_again_keeps_the_edits(edit, run, grants_folder):
    edit(
        "--rename", "The need", "Need", "--drop", "Partners", "--rule-off", "claim/hype", "--thread", "Need", "Our plan"
    )
    earlier = load_profile("grants.json")
    assert run("profile", "learn", grants_folder, "-o", "again.json", "--genre", "grants.json")[0] == 0
    again = load_profile("again.json")
    assert again.found_in == {"Need": 12, "Our_Plan": 12, "Budget_And_Costs": 12}
    assert (again.guide.rules, again.guide.threads) == (earlier.guide.rules, earlier.guide.threads)
    assert ("claim/hype" in again.guide.rules, "thread/problem" in again.guide.rules) == (False, True)


def test_a_category_is_added_to_a_bundled_genre_by_a_heading(run, tmp_path):
    add = ("--add", "Call to action", "--heading", "Get started", "--require", "Call to action")
    assert run("profile", "edit", "case-study", "-o", "ours.json", *add)[0] == 0
    profile = tmp_path / "ours.json"
    usual, ours = (check_text(STORY, profile=own) for own in ("case-study", profile))
    [finding] = [f for f in ours.findings if f.rule not in {other.rule for other in usual.findings}]
    assert finding.rule == "depth/Call_To_Action"
    assert ours.analysis.standing == usual.analysis.standing
    assert apply_edits(STORY, finding.fixes()[0].edits).startswith(f"{STORY.rstrip()}\n\n## Call to action\n\n[TODO")
    assert lacking(f"{STORY}\n## Get started\n\nOur door is open.\n", profile) == []


def test_a_category_is_added_by_examples(run, tmp_path):
    examples = [part for call in CALLS for part in ("--example", call)]
    run("profile", "edit", "case-study", "-o", "ours.json", "--add", "Call to action", *examples)
    text = f"{STORY}\nRing our sales team today to arrange a free trial.\n"
    labels = check_text(text, profile=tmp_path / "ours.json").analysis.labels
    assert [label.categories == ("Call_To_Action",) for label in labels] == [False] * (len(labels) - 1) + [True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("case-study", "--add", "Pricing"), "Name your copy with -o"),
        (("case-study", "-o", "ours.json", "--drop", "Benefit"), "one of the model's own categories"),
        (("grants.json",), "nothing to change"),
        (("grants.json", "--drop", "Partnrs"), "Did you mean 'Partners'?"),
        (("grants.json", "--rename", "Partners", "Our plan"), "has a category Our_Plan already"),
        (("grants.json", "--drop", "Partners", "--add", "!"), "cannot name a category"),
        (("grants.json", "--add", "Thanks", "--example", "Thank you."), "One example says too little"),
        (("grants.json", "--heading", "Thanks"), "Give --add NAME once"),
        (("grants.json", "--add", "Thanks", "--heading", "!"), "cannot be a heading"),
        (("grants.json", "--add", "Thanks", "--heading", "Partners"), "is the heading of Partners"),
        (("grants.json", "--require", "Partners", "--optional", "Partners"), "undo each other"),
        (("grants.json", "--rule-off", "spelling"), "there is no rule"),
    ],
)
def test_a_bad_edit_is_explained_and_changes_nothing(run, grants, tmp_path, arguments, message):
    shutil.copy(grants, tmp_path)
    status, printed = run("profile", "edit", *arguments)
    assert (status, message in printed) == (2, True), printed
    assert (tmp_path / "grants.json").read_bytes() == grants.read_bytes()
