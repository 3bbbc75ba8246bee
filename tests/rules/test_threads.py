"""A problem that no result answers, and a cause that no action does."""

import pytest
from drafts import BACKGROUND, SOLUTION, story
from points import fixed, marked, points, report

import storylint
from storylint.threads import threads_of

PROBLEM = "Its biggest problem was that one order in ten arrived late."
OTHERS = "The company now spends £4,000 a year less on printer paper. Staff turnover fell from 20% to 12%."
ELSEWHERE = "- Write a template for status page updates (Ana, 12 May).\n- Build a tool for bulk refunds (Bo, 19 May)."


def told(results, problem=PROBLEM):
    return story(BACKGROUND, "## Challenge", problem, "## Solution", SOLUTION, "## Results", results, title="# Harbour")


def test_an_unanswered_problem_links_the_results_and_gets_a_prompt_among_them():
    text = told(OTHERS)
    [finding] = points(text, "thread/")
    assert text[finding.start : finding.end] == PROBLEM
    assert {text[link.start : link.end] for link in finding.related} >= {f"{part}." for part in OTHERS[:-1].split(". ")}
    assert fixed(text, "thread/").endswith(f"12%.\n\n[TODO Benefit: what became of “{PROBLEM[:-1]}”?]\n")


def test_the_problems_own_markup_stays_out_of_its_prompt():
    result = fixed(told(OTHERS, PROBLEM.replace("order", "`order[]`")), "thread/")
    assert [p.kind for p in storylint.check_text(result).plan.document.placeholders] == ["prompt"]


@pytest.mark.parametrize(
    "answer", ["Late orders fell from 10% to 1%.", "Now 99% of deliveries reach the kitchens on time."]
)
def test_a_result_in_any_words_closes_the_thread(answer):
    analysis = storylint.check_text(told(f"{OTHERS} {answer}"), profile="case-study").analysis
    thread, sentences = threads_of(analysis)[0], analysis.document.sentences
    assert (sentences[thread.sentence].text, sentences[thread.answer].text) == (PROBLEM, answer)
    assert marked(told(f"{OTHERS} {answer}"), "thread/") == []


def test_a_cause_needs_an_action_that_would_prevent_it():
    [finding] = points(report(Actions=ELSEWHERE), "thread/cause", "incident")
    text = report(Actions=ELSEWHERE)
    assert {f"- {text[place.start : place.end]}" for place in finding.related} == set(ELSEWHERE.splitlines())
    assert "[TODO Follow Up: what will prevent" in fixed(report(Actions=ELSEWHERE), "thread/cause", "incident")


def test_a_risk_may_be_accepted():
    assert marked(report(Actions=f"We accept the risk of a repeat.\n\n{ELSEWHERE}"), "thread/", "incident") == []
