"""The drafted summary, as the real model reads each story."""

import pytest

from storylint import apply_edits, check_text
from storylint.profile.storage import load_profile
from storylint.profile.template import prompt
from storylint.summary import draft_summary
from storylint.summary.draft.choice import choose

WHO = "Karoo Fresh is a haulier that runs 64 refrigerated trailers."
PROBLEM = "Last season, 29 loads were turned away for being too warm, which cost £460,000 in claims."
WORK = "We fitted each trailer with three temperature probes and built an alert for its driver."
RESULT = "Claims fell from £460,000 to £60,000 a season."
IMPACT = "On 24 May 2025, 3,900 customers were unable to pay for 52 minutes."
CAUSE = "The outage was caused by a release that leaked database connections."
CURE = "We rolled back the release, which restored checkout."


def asking(category: str, profile: str = "case-study") -> str:
    return prompt(load_profile(profile), category)


def story(*paragraphs: str) -> str:
    return "\n\n".join(("# Cold loads", *paragraphs)) + "\n"


def drafted(*paragraphs: str, profile: str = "case-study") -> list[str]:
    return choose(check_text(story(*paragraphs), profile=profile).analysis)


def test_a_story_gives_who_the_problem_the_work_and_the_result():
    assert drafted(
        f"{WHO} Its depot is beside the ring road.",
        PROBLEM,
        f"We started by interviewing the drivers. {WORK}",
        f"{RESULT} Next year we will add door sensors.",
        '"We could not be happier," says Ana Reyes, the managing director.',
    ) == [WHO, PROBLEM, WORK, RESULT]


def test_text_for_some_readers_only_is_not_copied_into_a_summary():
    assert RESULT in drafted(WHO, PROBLEM, WORK, ":::note", RESULT, ":::")
    assert RESULT not in drafted(WHO, PROBLEM, WORK, "{% if site.internal %}", RESULT, "{% endif %}")


def test_an_incident_gives_the_impact_the_cause_and_the_cure():
    assert drafted(
        f"{IMPACT} Browsing was not affected.",
        "An alert paged the on-call engineer at 14:11.",
        CAUSE,
        f"We tried adding servers, but it had no effect. {CURE} We refunded the delivery charges.",
        "We will add a test for leaked connections.",
        profile="incident",
    ) == [IMPACT, CAUSE, CURE]


def test_an_incident_s_notes_and_fields_become_sentences():
    notes = "- 14:11 - On-call paged\n- 14:44 - Rolled back the release to restore checkout"
    impact = "Customers were unable to pay at the checkout."
    assert drafted(f"**Impact:** {impact}", "- **Time to recovery**: 52 minutes", CAUSE, notes, profile="incident") == [
        impact,
        "Time to recovery was 52 minutes.",
        CAUSE,
        "We rolled back the release to restore checkout.",
    ]


@pytest.mark.parametrize(
    "leftover",
    [
        "**Lower Claims And Faster Deliveries**",
        "Savings so far: TBD",
        "Claims fell by [X]% in the first season.",
        "The chart below shows how claims fell by 87%.",
        "Could claims fall by 90% next?",
        "[Read how claims fell by 87%](https://example.com)",
    ],
)
def test_headings_and_leftovers_stay_out(leftover):
    assert drafted(WHO, PROBLEM, WORK, "## Results", leftover) == [WHO, PROBLEM, WORK, asking("Benefit")]


@pytest.mark.parametrize(
    "result",
    [
        "As a result, claims fell from £460,000 to £60,000 a season.",
        "Claims also fell from £460,000 to £60,000 a season.",
        "Claims, however, fell from £460,000 to £60,000 a season.",
        "**Result:** Claims fell from £460,000 to £60,000 a season.",
    ],
)
def test_what_only_ties_a_sentence_to_its_place_is_trimmed(result):
    assert drafted(WHO, PROBLEM, WORK, result)[-1] == RESULT


def test_a_connective_between_a_sentence_s_own_halves_stays():
    result = "Claims fell by 87% on the long routes, however, not on the short ones."
    assert drafted(WHO, PROBLEM, WORK, result)[-1] == result


def test_a_sentence_that_leans_on_the_one_before_brings_it_along():
    lead, leaning = (
        "In summer the longest trips take nine hours.",
        "On those trips, 29 loads spoiled, at a cost of £460,000.",
    )
    assert drafted(WHO, f"{lead} {leaning}", WORK, RESULT) == [WHO, lead, leaning, WORK, RESULT]


def test_a_pronoun_gives_way_to_the_one_person_it_can_mean():
    work = "designed a temperature alert and fitted probes to each trailer."
    expert = "Marta spent ten years as a refrigeration engineer."
    assert f"Marta {work}" in drafted(WHO, PROBLEM, f"{expert} She {work}", RESULT)

    rivals = "Marta Silva and Priya Anand spent ten years as refrigeration engineers."
    summary = " ".join(drafted(WHO, PROBLEM, f"{rivals} She {work}", RESULT))
    assert f"Silva {work}" not in summary and f"Anand {work}" not in summary


def test_a_listed_feature_is_not_made_a_deed():
    assert drafted(WHO, PROBLEM, WORK, "- Automated emails to drivers", RESULT) == [WHO, PROBLEM, WORK, RESULT]


def test_markup_is_kept():
    work = "We built an alert on `reefer-watch` and fitted **three** probes\nto each trailer."
    assert work.replace("\n", " ") in drafted(WHO, PROBLEM, work, RESULT)


def test_a_part_that_the_draft_does_not_tell_is_asked_for():
    cure = "We rolled back the release."
    summary = drafted(CAUSE, "An alert paged the on-call engineer.", cure, profile="incident")
    assert summary == [asking("Impact", "incident"), CAUSE, cure]
    assert drafted(WHO, PROBLEM) == [WHO, PROBLEM, asking("Solution"), asking("Benefit")]


def test_nothing_is_drafted_where_no_needed_part_is_told():
    assert drafted(WHO) == []
    assert drafted() == []


def test_a_listed_result_is_given_its_subject():
    assert drafted(WHO, PROBLEM, WORK, "## Results", "- Reduced claims by 87%")[-1] == "We reduced claims by 87%."


def test_what_came_to_no_harm_is_not_the_impact():
    assert drafted("No money was lost.", CAUSE, CURE, profile="incident")[0] == asking("Impact", "incident")


def test_a_note_that_is_no_sentence_follows_a_label():
    notes = "## Timeline\n\n- 14:11 - On-call paged\n- 14:44 - Rollback to release 87"
    assert drafted(IMPACT, CAUSE, notes, profile="incident")[-1] == "Fix: Rollback to release 87."


@pytest.mark.parametrize(
    ("title", "opening"),
    [
        ("Incident on 2025-05-24 - Checkout unavailable in Europe", "Impact: Checkout unavailable in Europe."),
        ("What went wrong on Saturday", asking("Impact", "incident")),
        ("Postmortem 412", asking("Impact", "incident")),
    ],
)
def test_a_title_may_say_what_broke(title, opening):
    assert choose(check_text(f"# {title}\n\n{CAUSE}\n\n{CURE}\n", profile="incident").analysis)[0] == opening


@pytest.mark.parametrize(
    ("times", "length"),
    [
        ("- Started: 14:05\n- Resolved: 15:10", ["The incident lasted 1 hour 5 minutes, from 14:05 to 15:10."]),
        ("- Detected: 14:11\n- Resolved: 14:57", ["It was detected at 14:11 and resolved 46 minutes later, at 14:57."]),
        ("| Field | Value |\n| --- | --- |\n| Duration | 52 minutes |", ["The incident lasted 52 minutes."]),
        ("- Started: about 14:05\n- Resolved: 15:10", []),
        ("- Started: 14:05", []),
    ],
)
def test_a_length_is_stated_only_where_the_draft_s_own_times_give_it(times, length):
    impact = "Customers were unable to pay at the checkout."
    assert drafted(times, impact, CAUSE, CURE, profile="incident") == [impact, *length, CAUSE, CURE]


@pytest.mark.parametrize(("entry", "is_counted"), [("Errors begin", True), ("We see that payments fail", False)])
def test_a_timeline_gives_a_length_only_from_an_entry_that_says_the_trouble_began(entry, is_counted):
    timeline = f"## Timeline\n\n- 14:05 {entry}\n- 14:11 On-call paged\n- 14:57 Errors end"
    summary = drafted("Customers were unable to pay at the checkout.", CAUSE, CURE, timeline, profile="incident")
    assert ("The incident lasted 52 minutes, from 14:05 to 14:57." in summary) == is_counted


@pytest.mark.parametrize("example", ["finished_story", "incident_report"])
def test_the_draft_raises_no_coverage_warning(example, request):
    title, _, rest = request.getfixturevalue(example).partition("## Summary")
    text = title + (rest[rest.index("\n## ") + 1 :] if rest else "")
    report = check_text(apply_edits(text, draft_summary(check_text(text).analysis).edits))
    assert len(report.analysis.summary) >= 3
    assert not [f.message for f in report.findings if f.rule.startswith("coverage") and f.severity == "warning"]
    assert draft_summary(report.analysis) is None


def test_a_pronoun_never_follows_a_sentence_about_nobody():
    work = "A probe was fitted to each trailer. Using his knowledge of the routes, he designed an alert for drivers."
    assert drafted(WHO, PROBLEM, work, RESULT) == [WHO, PROBLEM, "A probe was fitted to each trailer.", RESULT]


def test_a_firm_is_not_taken_for_its_namesake():
    problem = "Okafor was losing £460,000 a season in claims for warm loads."
    summary = drafted(
        "The haulier runs 64 refrigerated trailers.",
        problem,
        WORK,
        "Claims at Okafor Freight fell from £460,000 to £60,000 a season.",
        '"We could not be happier," says Ada Okafor, the managing director.',
    )
    assert problem in summary


def test_a_summary_goes_below_the_properties_under_the_title():
    text = story("Owner: Ana Reyes\nStatus: Draft", WHO, PROBLEM, WORK, RESULT)
    mended = apply_edits(text, draft_summary(check_text(text, profile="case-study").analysis).edits)
    assert mended.startswith("# Cold loads\n\nOwner: Ana Reyes\nStatus: Draft\n\n## Summary\n")
