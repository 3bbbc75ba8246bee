"""Summaries in other words than their stories, right and wrong."""

import pytest

from storylint.checker import check_text
from storylint.document import apply_edits
from storylint.summary import checklist

STORY = """---
storylint: case-study
---
# {title}

## {heading}

{summary}

## Background

Marlow Dental runs 14 clinics in Devon and employs 210 people. It sees 2,400 patients a week.

## The problem

Reception staff booked every visit by phone. Callers waited 12 minutes on average, and 18% of appointments were missed.
Each empty chair cost £85. Our target was to cut missed appointments by 50%.

## What we did

In April 2023 we launched an online booking service built on Oracle. The pilot ran for six weeks at two clinics.
We trained 64 receptionists and added text reminders.

## Results

Missed appointments fell by 42%. The wait on the phone dropped from 12 minutes to 90 seconds. The practice saves
£180,000 a year on agency staff. Online bookings rose to 1,500 a week. Complaints fell sharply.

| Measure | Before | After |
| --- | --- | --- |
| Letters posted a month | 8,000 | 1,200 |
| Overtime cost a year | £96,000 | £24,000 |
"""
INCIDENT = """---
storylint: incident
---
# {title}

## {heading}

{summary}

## Impact

Tenants could not sign in for 95 minutes on Tuesday 11 March 2025. Some 7,300 sign-ins failed, or 31% of the total.

## Root cause

The CDN certificate expired because renewal was manual. Latency rose from 200 ms to 4 seconds as clients retried.

## Timeline

- 08:10 The certificate expired.
- 08:22 An alert paged the engineer on call.
- 09:45 We installed a new certificate, and sign-ins recovered.

## Action items

- Automate renewal by 14 April 2025 (owner: Dana Reyes).
- Hold the review on 18 March 2025.
"""


def draft(form, summary, title="Our account", heading="Summary"):
    return form.format(title=title, heading=heading, summary=summary)


def found(text, severity="warning"):
    return [f for f in check_text(text).findings if f.rule.startswith("coverage/") and f.severity == severity]


def mended(text):
    return apply_edits(text, [edit for warning in found(text) for edit in warning.fixes()[0].edits])


@pytest.mark.parametrize(
    ("form", "summary"),
    [
        (STORY, "The practice saves £15,000 a month on agency staff."),
        (STORY, "Monthly savings on agency staff come to £15k."),
        (STORY, "It saves about £3,500 a week on agency staff."),
        (STORY, "The practice saves £540,000 over three years on agency staff."),
        (STORY, "The practice saved £45,000 on agency staff in the first quarter."),
        (STORY, "Marlow sees about 10,000 patients a month."),
        (STORY, "Callers now wait a minute and a half."),
        (STORY, "Callers now wait 1.5 minutes, down from 12."),
        (STORY, "The wait on the phone fell by 88%."),
        (STORY, "The wait on the phone dropped by over ten minutes."),
        (STORY, "We aimed to halve missed appointments, and cut them by 42%."),
        (STORY, "Nearly one appointment in five was missed."),
        (STORY, "Only 82% of appointments were kept."),
        (STORY, "Missed appointments fell to about 10%."),
        (STORY, "Staff turnover fell by 12%."),
        (STORY, "Cancelled appointments fell by 42%."),
        (STORY, "Late appointments fell by 9%, and missed appointments by 42%."),
        (STORY, "Attendance rose, with 42% fewer missed appointments."),
        (STORY, "Overtime cost fell by 75%, or £72,000 a year."),
        (STORY, "Overtime now costs £2,000 a month."),
        (STORY, "Letters posted fell from 8,000 to 1,200 a month."),
        (STORY, "Complaints rose for years, so Marlow asked for help."),
        (STORY, "The pilot ran for a month and a half."),
        (STORY, "We launched an online booking service with SMS reminders."),
        (INCIDENT, "On Tuesday 11 March, sign-in was down for about an hour and a half."),
        (INCIDENT, "A TLS certificate expired, and nearly a third of sign-ins failed for 1 hour 35 minutes."),
        (INCIDENT, "The certificate expired at 08:10, and sign-in failed for 12 minutes before an alert fired."),
        (INCIDENT, "Sign-in was down for under two hours. Latency rose twentyfold."),
        (INCIDENT, "The certificate expired at 09:10 CET."),
        (INCIDENT.replace("95 minutes", "47 minutes"), "Sign-in was down for nearly an hour."),
        (STORY, "On-time appointments rose by 42%."),
        (STORY, "Kept appointments rose by 42%."),
        (INCIDENT, "The outage hit on 11/03/2025. We will automate renewal by 14 April."),
        (INCIDENT, "| Field | Value |\n| --- | --- |\n| Review date | 19 March 2025 |\n| Incident Lead | Kim Reyes |"),
        (INCIDENT, "Postmortem date: 13 March 2025\n\nReport Author: Dana Rees"),
    ],
    ids=lambda value: value[:40] if len(value) < 300 else "",
)
def test_a_true_summary_is_left_alone(form, summary):
    assert [warning.message for warning in found(draft(form, summary))] == []


@pytest.mark.parametrize(
    ("form", "wrong", "right"),
    [
        (STORY, "The practice saves £25,000 a month.", "The practice saves £15,000 a month."),
        (STORY, "The practice saves £180,000 a month.", "The practice saves £15,000 a month."),
        (STORY, "It saves £0.3m a year on agency staff.", "It saves £0.18m a year on agency staff."),
        (STORY, "There was an 80% drop in missed appointments.", "There was a 42% drop in missed appointments."),
        (STORY, "Missed appointments fell by 50%.", "Missed appointments fell by 42%."),
        (STORY, "Missed appointments fell by 18%.", "Missed appointments fell by 42%."),
        (STORY, "Missed appointments fell by sixty per cent.", "Missed appointments fell by forty-two per cent."),
        (STORY, "The wait on the phone dropped to 30 seconds.", "The wait on the phone dropped to 90 seconds."),
        (STORY, "The wait fell from 20 minutes to 90 seconds.", "The wait fell from 12 minutes to 90 seconds."),
        (STORY, "We ran an eight-week pilot at two clinics.", "We ran a six-week pilot at two clinics."),
        (STORY, "Overtime now costs £42,000 a year.", "Overtime now costs £24,000 a year."),
        (STORY, "Marlow has 41 clinics.", "Marlow has 14 clinics."),
        (STORY, "We built a MySQL online booking service.", "We built an Oracle online booking service."),
        (STORY, "Missed appointments rose by 42%.", "Missed appointments fell by 42%."),
        (STORY, "We increased missed appointments by 42%.", "We decreased missed appointments by 42%."),
        (STORY, "It saw a 42% rise in missed appointments.", "It saw a 42% fall in missed appointments."),
        (
            STORY,
            "An increase of 42% in missed appointments.",
            "A decrease of 42% in missed appointments.",
        ),
        (STORY, "There are 42% more missed appointments.", "There are 42% fewer missed appointments."),
        (STORY, "Missed appointments are up 42%.", "Missed appointments are down 42%."),
        (STORY, "Online bookings fell to 1,500 a week.", "Online bookings rose to 1,500 a week."),
        (INCIDENT, "On Wednesday 12 March 2025 sign-in broke.", "On Tuesday 11 March 2025 sign-in broke."),
        (INCIDENT, "Sign-in broke on Thu, March 13th.", "Sign-in broke on Tue, March 11th."),
        (INCIDENT, "Sign-in broke on 2025-03-18.", "Sign-in broke on 2025-03-11."),
        (INCIDENT, "The portal was unavailable for 40 minutes.", "The portal was unavailable for 95 minutes."),
        (INCIDENT, "The portal was down for 3 hours.", "The portal was down for 1 hour 35 minutes."),
        (INCIDENT, "An 80-minute outage hit the portal.", "A 95-minute outage hit the portal."),
        (INCIDENT, "It was a three-hour outage.", "It was a 95-minute outage."),
        (STORY, "Missed appointments went up 42%.", "Missed appointments went down 42%."),
        (INCIDENT, "About 3,700 sign-ins failed.", "About 7,300 sign-ins failed."),
        (INCIDENT, "Latency fell from 200 ms to 4 seconds.", "Latency rose from 200 ms to 4 seconds."),
    ],
    ids=lambda value: value[:40] if len(value) < 300 else "",
)
def test_a_slip_is_mended_in_its_own_words_and_costs_the_score(form, wrong, right):
    text = draft(form, wrong)
    assert mended(text).split("\n")[7] == right
    assert checklist(check_text(text).analysis).score < 100
    assert not found(draft(form, right))


@pytest.mark.parametrize("wrong", ["fell to 2,000", "rose to 1,200"])
def test_a_cell_takes_its_role_from_its_column(wrong):
    before, after = (draft(STORY, f"Letters posted {words} a month.") for words in (wrong, "fell to 1,200"))
    assert mended(before) == after


def test_a_result_with_no_figure_can_go_the_wrong_way():
    summary = "We launched an online booking service. As a result, complaints {} sharply and patients are happier."
    assert mended(draft(STORY, summary.format("rose"))) == draft(STORY, summary.format("fell"))


def test_another_period_is_named_in_the_message_and_keeps_the_fact():
    [warning] = found(draft(STORY, "The practice saves £25,000 a month."))
    assert warning.message == "The summary says “£25,000” a month, but the story says “£180,000” a year."
    facts = checklist(check_text(draft(STORY, "The practice saves £15,000 a month.")).analysis).facts
    assert ("£180,000", "kept") in [(fact.value, fact.status) for fact in facts]


@pytest.mark.parametrize(
    ("form", "title", "summary", "wrong", "right"),
    [
        (STORY, "How Marlow cut missed appointments by {}", "Missed appointments fell by {}.", "30%", "42%"),
        (INCIDENT, "Sign-in outage, {}", "On {}, sign-in broke.", "12 March 2025", "11 March 2025"),
    ],
    ids=["figure", "date"],
)
def test_a_title_that_repeats_a_slip_is_marked_with_it(form, title, summary, wrong, right):
    before, after = (draft(form, summary.format(value), title.format(value)) for value in (wrong, right))
    assert mended(before) == after


def test_a_wrong_title_is_no_rival_to_a_true_summary():
    assert not found(draft(STORY, "Missed appointments fell by 42%.", "How we cut missed appointments by 24%"))
    assert not found(draft(INCIDENT, "On 11 March 2025, sign-in broke.", "Sign-in outage, 12 March 2025"))


def test_a_due_date_is_neither_a_rival_nor_the_timeframe():
    undated = INCIDENT.replace(" on Tuesday 11 March 2025", "")
    assert not found(draft(undated, "On 11 March 2025 sign-in broke."))
    facts = checklist(check_text(draft(undated, "Sign-in broke.")).analysis).facts
    assert "Timeframe" not in [fact.component for fact in facts]


@pytest.mark.parametrize("heading", ["Overview", "Project overview", "Synopsis", "In short", "1. In a nutshell"])
def test_an_opening_section_may_be_the_summary(heading):
    [warning] = found(draft(STORY, "We built online booking. Missed appointments fell by 24%.", heading=heading))
    assert "“24%”" in warning.message


@pytest.mark.parametrize(
    "overview",
    [
        "Marlow Dental is a family practice. It has grown by 20% since 2015, and has 11 clinics in Cornwall.",
        "Marlow Dental was founded in 1988. It offers check-ups, braces and implants.",
    ],
)
def test_an_overview_of_the_client_is_no_summary(overview):
    text = draft(STORY, overview, heading="Overview")
    assert not found(text) + found(text, "hint")
    assert check_text(text).analysis.summary == ()


def test_an_overview_is_no_summary_beside_another_or_further_down():
    section = "## Overview\n\nMissed appointments fell by 24%.\n\n## The problem"
    later = draft(STORY, "Hello.", heading="Client").replace("## The problem", section)
    assert checklist(check_text(later).analysis) is None
    both = draft(STORY, "Costs fell by 5%.\n\n## Summary\n\nIt went well.", heading="Overview")
    assert len(check_text(both).analysis.summary) == 1


@pytest.mark.parametrize(
    ("summary", "body"),
    [
        ("The files reached 312 of the 780 vessels we serve.", "The 312 vessels that received the files were told."),
        ("The disk filled at 14:10 UTC, and saves failed.", "A player rang our engineer at 17:55 UTC, and we began."),
        (
            "On Sunday 9 February 2025 the cleaning job deleted live files.",
            "- Record the date of access. Responsible: Nuria Esteve, done on 10 February.",
        ),
        ("The barriers stuck on Sunday 3 August.", "Operations review, 14 August 2025."),
    ],
)
def test_a_fact_that_only_the_summary_gives_contradicts_nothing(summary, body):
    assert not found(f"# A report\n\n## Summary\n\n{summary}\n\n## What happened\n\n{body}\n")


def test_a_summary_need_not_repeat_the_date_above_it(incident_report):
    body = incident_report[incident_report.index("## Impact") :].replace("About", "On 11 March 2025, about")
    for above, expected in (("", ["coverage/Timeframe"]), ("Date of incident: 11 March 2025\n\n", [])):
        text = f"# Checkout outage\n\n{above}## Summary\n\nCheckout failed for 47 minutes.\n\n{body}"
        assert [finding.rule for finding in check_text(text, profile="incident").findings] == expected
