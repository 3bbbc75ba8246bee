"""Advice under a genre of the team's own."""

import json
import re
import shutil
from itertools import permutations

import pytest

from storylint import apply_edits, check_text
from storylint.profile.storage import load_profile
from storylint.profile.template import template
from storylint.reorder import reorder_story
from storylint.views.page import render_page
from storylint.views.panel import render_panel

CATEGORIES = ("The_Need", "Our_Plan", "Budget_And_Costs")


def marked(report, family=None):
    assert report.notices == ()
    return [f for f in report.findings if (f.family == family if family else f.severity == "warning")]


def test_a_finished_document_is_ready(grants, application):
    sections, joined = application
    report = check_text(joined(sections), profile=grants)
    assert marked(report) == []
    assert report.review.is_ready


@pytest.mark.parametrize("cut", range(3))
def test_a_cut_section_is_named_and_its_fix_puts_it_back(grants, application, cut):
    sections, joined = application
    text = joined([*sections[:cut], *sections[cut + 1 :]])
    [finding] = marked(check_text(text, profile=grants))
    assert finding.rule == f"depth/{CATEGORIES[cut]}"
    assert finding.detail == "12 of the 12 finished documents have one."
    mended = check_text(apply_edits(text, finding.fixes()[0].edits), profile=grants).plan.document
    assert [h.text for h in mended.headings[1:]] == ["The need", "Our plan", "Budget and costs", "Partners"]
    assert len(mended.placeholders) == 1


@pytest.mark.parametrize("cut", range(4))
def test_cutting_a_section_never_raises_the_score(grants, application, cut):
    sections, joined = application
    whole, less = (check_text(joined(own), profile=grants) for own in (sections, sections[:cut] + sections[cut + 1 :]))
    assert less.scores.overall <= whole.scores.overall


@pytest.mark.parametrize("heading", ["2. OUR PLAN", "Plans", "The plan (in outline)", "What we intend"])
def test_another_wording_of_a_heading_will_do(grants, application, heading):
    (need, (_, plan), *rest), joined = application
    assert marked(check_text(joined([need, (heading, plan), *rest]), profile=grants)) == []


def test_a_subsection_does_not_stand_for_a_section(grants, application):
    (need, plan, _, partners), joined = application
    text = joined([need, plan, ("Partners", f"{partners[1]}\n\n### Budget\n\nThey have their own.")])
    assert [finding.rule for finding in marked(check_text(text, profile=grants))] == ["depth/Budget_And_Costs"]


@pytest.mark.parametrize("order", list(permutations(range(3)))[1:])
def test_sections_out_of_order_are_put_back(grants, application, order):
    sections, joined = application
    text = joined([*(sections[place] for place in order), sections[3]])
    assert check_text(text, profile=grants).scores.overall < check_text(joined(sections), profile=grants).scores.overall
    for _ in range(2):
        fix = reorder_story(check_text(text, profile=grants))
        text = apply_edits(text, fix.edits) if fix else text
    assert text == joined(sections)


def test_text_with_no_headings_is_labelled_and_judged_by_the_head(grants, application):
    need, plan, budget = (body for _, body in application[0][:3])
    labels = check_text(f"{need} {plan} {budget}", profile=grants).analysis.labels
    assert tuple(dict.fromkeys(label.categories[0] for label in labels)) == CATEGORIES
    text = f"We ask for £9,000 to pay for salaries and rent. {need} {plan} {budget}"
    [finding] = marked(check_text(text, profile=grants), "order")
    assert (finding.rule, finding.start, finding.severity) == ("order/Budget_And_Costs", 0, "info")


def test_a_draft_is_only_begun_until_the_writer_reaches_its_end(grants, application):
    (need, *_), joined = application
    long_opening = joined([(need[0], " ".join([need[1]] * 4))])
    for text in (template(load_profile(str(grants))), long_opening):
        report = check_text(text, profile=grants)
        assert (marked(report), report.scores.overall) == ([], None)


def test_sums_are_checked_and_the_views_show_its_categories(grants, application):
    sections, joined = application
    report = check_text(joined(sections) + "\nVisits rose from 40 to 60, an increase of 80%.\n", profile=grants)
    assert [finding.rule for finding in marked(report)] == ["figures/arithmetic"]
    for page in (render_panel(report), render_page([report])):
        assert "Budget And Costs" in page
        assert "Draft a summary" not in page
        assert "A finished draft of this length" in page
        assert re.findall(r"(?i)\b(?:a|the|this|finished) stor(?:y|ies)\b", page.partition("</style>")[2] or page) == []


def test_auto_takes_the_project_s_genre_only_for_drafts_of_it(run, grants, tmp_path, application, incident_report):
    sections, joined = application
    shutil.copy(grants, tmp_path)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "grant.md").write_text(joined(sections[1:]), "utf-8")
    (tmp_path / "docs" / "outage.md").write_text(incident_report, "utf-8")
    documents = json.loads(run("check", "docs", "--format", "json")[1])["documents"]
    assert [document["profile"] for document in documents] == ["grants", "incident"]


def test_rank_and_compare_use_it(run, grants, grants_folder, tmp_path):
    for path in sorted(grants_folder.glob("*.md")):
        (tmp_path / path.name).write_text(path.read_text("utf-8").replace("## Our plan", "## Partners"), "utf-8")
    ranked = json.loads(
        run("rank", grants_folder, "--profile", grants, "--by", "Partners_density", "--format", "json")[1]
    )
    assert [row["Partners_density"] > 0 for row in ranked["documents"]][:6] == [True] * 6
    status, printed = run("compare", ".", grants_folder, "--profile", grants)
    assert (status, "overall" in printed.lower()) == (0, True)


def test_a_last_section_that_is_to_be_decided_hides_no_cut_one(grants, application):
    (need, plan, (budget, _), _), joined = application
    assert check_text(joined([need, plan, (budget, "TBD")]), profile=grants).analysis.stage == "begun"
    report = check_text(joined([(plan[0], f"{plan[1]} {need[1]} {plan[1]}"), (budget, "TBD")]), profile=grants)
    assert "depth/The_Need" in [finding.rule for finding in marked(report)]


@pytest.mark.parametrize(("numbers", "heading"), [((1, 3, 4), "2. Our plan"), ((1, 2, 3), "Our plan")])
def test_a_section_that_is_put_back_takes_the_number_left_free(grants, application, numbers, heading):
    (need, _, *rest), joined = application
    text = joined([(f"{number}. {name}", body) for number, (name, body) in zip(numbers, (need, *rest), strict=True)])
    [finding] = marked(check_text(text, profile=grants))
    assert f"\n## {heading}\n" in apply_edits(text, finding.fixes()[0].edits)


def test_with_no_title_a_lack_is_marked_beside_its_place(grants, application):
    need, plan, _, partners = application[0]
    text = "".join(f"# {heading}\n\n{body}\n\n" for heading, body in (need, plan, partners))
    [finding] = marked(check_text(text, profile=grants))
    assert text[finding.start : finding.end] == "Partners"
