"""The review and the threads, in the panel and on the page."""

from dataclasses import replace

import pytest
from conftest import EXAMPLES
from lxml import html

from storylint.checker import check_text
from storylint.profile.genre import Pair
from storylint.threads import Thread
from storylint.views.page import render_page
from storylint.views.panel import render_panel

CASE_STUDY_DRAFT, INCIDENT_DRAFT = (
    (EXAMPLES / name).read_text("utf-8") for name in ("case-study-draft.md", "incident-draft.md")
)

PAIR = Pair("Problem", "Benefit")


def panel(report):
    return html.fromstring(render_panel(report))


def words(element):
    return " ".join(element.text_content().split())


def target(element, report):
    return report.text[int(element.get("data-start")) : int(element.get("data-end"))]


def test_the_review_comes_first_with_the_scores_working(rough_draft):
    report = check_text(rough_draft)
    view, analysis = panel(report), report.analysis
    assert words(view).startswith(f"Not ready Mend 2 warnings. {analysis.overall} ")
    assert [words(part) for part in view.find_class("part")] == [
        f"Depth {analysis.scores.depth}",
        f"Flow {analysis.scores.flow}",
    ]
    lost = analysis.standing - analysis.overall
    assert words(view.get_element_by_id("sum")).startswith(f"{analysis.standing} for depth and flow, less {lost} ")
    assert view.xpath("//section/@id")[0] == "points"


def test_each_point_has_its_cost_and_its_fix(rough_draft):
    report = check_text(rough_draft)
    view, page = panel(report), html.fromstring(render_page([report]))
    fixes = ["Add Benefit detail", "Move this Solution sentence later"]
    buttons = view.xpath("//button[@data-fix]")
    assert [words(button) for button in buttons] == fixes
    assert [int(button.get("data-fix")) for button in buttons] == [point.index for point in report.review.points]
    assert [words(fix) for fix in page.find_class("fix")] == [f"Fix: {title}" for title in fixes]
    for shown in (view, page):
        assert [words(cost) for cost in shown.find_class("cost")] == [f"costs {p.cost}" for p in report.review.points]


def test_points_beyond_the_few_are_folded():
    report = check_text(INCIDENT_DRAFT)
    view, points = panel(report), report.review.points
    assert [target(point, report) for point in view.find_class("headline")] == [
        report.text[point.finding.start : point.finding.end] for point in points
    ]
    fold = view.get_element_by_id("more-points")
    assert "open" not in fold.attrib
    assert len(fold.find_class("headline")) == len(points) - 3


def test_a_warning_keeps_even_a_strong_story_from_being_ready(finished_story):
    ready, spoilt = (panel(check_text(text)) for text in (finished_story, finished_story.replace("62%", "70%", 1)))
    assert words(ready).startswith("Ready No points to raise.")
    assert words(spoilt).startswith("Not ready Mend 1 warning.")
    assert [bool(view.xpath("//*[@class='ring high']")) for view in (ready, spoilt)] == [True, False]


def test_what_is_thin_is_compared_and_advised_but_is_no_point(finished_story):
    report = check_text(finished_story.replace("PostgreSQL ", "").replace(" in Python", ""))
    comparison = panel(report).get_element_by_id("comparison")
    assert "depth/Skill" not in {finding.rule for finding in report.findings}
    assert "not a list of faults" in words(comparison)
    assert report.analysis.profile.advice["Skill"].advice in words(comparison)
    assert [words(grade) for grade in comparison.find_class("grade")] == [
        metric.grade for metric in report.analysis.metrics.values()
    ]


def test_a_notice_about_the_set_up_is_on_a_page_once_and_not_in_the_panel(rough_draft):
    report = replace(check_text(rough_draft), notices=("The model is old.", "text: its front matter is not used."))
    assert [words(notice) for notice in panel(report).find_class("notice")] == [report.notices[1]]
    assert render_page([report, report]).count("The model is old.") == 1


@pytest.fixture
def with_threads(monkeypatch):
    return lambda *threads: monkeypatch.setattr("storylint.views.threads.threads_of", lambda _: list(threads))


def test_threads_that_share_an_answer_are_drawn_together(with_threads, finished_story):
    with_threads(
        Thread("problem", PAIR, 6, 18, False),
        Thread("problem", PAIR, 7, None, False),
        Thread("problem", PAIR, 8, 18, True),
    )
    report = check_text(finished_story)
    section, sentences = panel(report).get_element_by_id("threads"), report.analysis.document.sentences
    tied, loose = section.find_class("thread")
    assert [target(knot, report) for knot in tied.xpath(".//button")] == [sentences[i].text for i in (8, 6, 18)]
    assert tied.xpath(".//b/text()") == ["Main problem", "Problem", "Result"]
    assert words(loose).endswith("Loose end No result plainly answers this.")
    assert not section.find_class("marked")
    assert section.xpath(".//@tabindex") == ["0", "-1", "-1", "-1"]


def test_many_threads_fold_and_their_links_land(with_threads, incident_report):
    with_threads(*(Thread("cause", PAIR, index, None, False) for index in range(9)))
    page = html.fromstring(render_page([check_text(incident_report)]))
    assert len(page.get_element_by_id("story1-more-threads").find_class("thread")) == 5
    assert {link.removeprefix("#") for link in page.xpath("//@href")} <= set(page.xpath("//@id"))


def test_a_threads_markup_stays_text(with_threads, rough_draft):
    with_threads(Thread("problem", PAIR, 0, 0, True))
    view = panel(check_text(rough_draft.replace("runs eleven", 'runs `"><img src=x>` eleven')))
    assert "<img src=x>" in words(view.get_element_by_id("threads"))
    assert not view.xpath("//img | //@style")


def test_with_no_threads_there_is_no_section(with_threads, finished_story):
    with_threads()
    assert not panel(check_text(finished_story)).xpath("//*[@id='threads']")


def test_the_review_outlives_a_failure_in_the_threads(monkeypatch, finished_story):
    monkeypatch.setattr("storylint.views.threads.threads_of", lambda _: 1 / 0)
    view = panel(check_text(finished_story))
    assert words(view).startswith("Ready")
    assert not view.xpath("//*[@id='threads']")


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (CASE_STUDY_DRAFT, {"figures/arithmetic", "thread/problem"}),
        (INCIDENT_DRAFT, {"time/duration", "time/order", "blame/person", "action/vague", "thread/cause"}),
    ],
    ids=["case study", "incident"],
)
def test_the_example_drafts_show_their_faults_and_a_loose_end(text, rules):
    report = check_text(text)
    assert {finding.rule for finding in report.findings} == rules
    assert len(panel(report).get_element_by_id("threads").find_class("marked")) == 1


def test_the_finished_examples_are_ready_and_their_threads_tied(finished_story, incident_report):
    for report in map(check_text, (finished_story, incident_report)):
        assert (report.review.is_ready, report.findings) == (True, ())
        assert panel(report).find_class("answer")
