"""The rules about figures. `<wrong|right>` is a slip and what its fix writes."""

import re

import pytest
from slips import marked, mended, slips

import storylint
from storylint.document import parse
from storylint.facts.ledger import Ledger
from storylint.reckoning.headline import pairs_in

SLIP = re.compile(r"<([^<>|]+)\|([^<>|]+)>")
TABLE = "| Measure | Before | After | Change |\n| --- | --- | --- | --- |\n"
COSTS = "| Item | Cost |\n| --- | --- |\n| Deck | £196,000 |\n| Piles | £104,000 |\n| Crane | £67,000 |\n"


@pytest.mark.parametrize(
    "draft",
    [
        "Hosting fell from £80,000 to £60,000 a month, a saving of <40%|25%>.",
        "We cut the wait by <half|three-quarters>, from 20 days to five.",
        "Tickets <doubled|quadrupled>, from a normal 150 a day to 610.",
        "Success fell from 99% to 61%, a fall of <28 percentage points|38 percentage points>.",
        "The bill was £400 a week. It is now £100, a fall of <60%|75%>.",
        "Drivers waited 200 minutes.\n\nThe average wait is now 70 minutes, a reduction of <75%|65%>.",
        "The deck is 3 metres wide, <three times|two times> the 1.5 metres of the old one.",
        "Of 18,400 payments, 4,600 failed (<15%|25%>).",
        "We coated 24,000 doors and redid 2,160 of them. That's a rework rate of <6%|9%>.",
        "It hit 41 of the morning's 164 departures, <one in three|one in four>.",
        "We read 60,000 requests. Resets made 21,000 (35%), and folders 9,000 (<25%|15%>).",
        "The turf cost £7,800, the mats £9,400 and the training £800, making <£19,500|£18,000> altogether.",
        "We moved <84|94> exams: 41 ultrasounds, 28 mammograms and 25 bone scans.",
        "Of the 520,000 records, 130,000 were duplicates, leaving <410,000|390,000>.",
        "We bought 120 loggers. They cost $700 apiece, or <$96,000|$84,000> for the lot.",
        "It saves £15,000 a month, or <£150,000|£180,000> a year.",
        "The plant cost €288,000 and saves €96,000 a year, so it is paid back in <two years|three years>.",
        "We made <four|three> changes:\n\n- New shelves.\n- New labels.\n  - In colour.\n- New scanners.\n",
        "We agreed <three|two> actions.\n\n| Action | Owner |\n|-|-|\n| Add an alert | Ana |\n| Add a test | Bo |\n",
        f"{TABLE}| Minutes to load | 40 | 30 | down <40%|25%> |\n| Losses | 100 | 40 | down 60% |\n",
        f"{COSTS}| **Total** | **<£376,000|£367,000>** |\n",
        f"The scheme cost <£376,000|£367,000>, as follows.\n\n{COSTS}",
        "# Late orders cut by <80%|60%>\n\nLate orders fell from 500 a month to 200.\n",
        "Complaints <rose|fell> from 80 a month to 60.",
    ],
)
def test_a_wrong_sum_is_marked_and_mended(draft):
    wrong, right = SLIP.sub(r"\1", draft), SLIP.sub(r"\2", draft)
    assert marked(wrong) == [("figures/arithmetic", SLIP.search(draft)[1])]
    assert mended(wrong)[0] == right


@pytest.mark.parametrize(
    "draft",
    [
        "Of 250 parcels, 120 were late, nearly half.",
        "Printing fell from £90,000 to £54,000. It happened 23 times last year.",
        "Uptake rose from 40% to 60%, a rise of 20 percentage points, or 50%.",
        "It cost £90,000, including £40,000 for vans and £20,000 for training.",
        "Errors fell from 100 to 50, which cut costs by 30%.",
        "The job went from 10 hours to 5, and is 100% faster.",
        "Of 200 candidates, 150 passed, a failure rate of 25%.",
        "From the 80 terabytes deleted we could recover 68, that is, 85%.",
        "Start-up scrap went from 340 bottles to 210.",
        "Seven analysts completed 9,100 checks, up from 7,000.",
        "Speed increased from 10 seconds to 2.",
        "We doubled the children we reached, to 640, and cut the wait from 70 days to 12.",
        "The laundry used 4,600 MWh, which is 1,400 MWh or 23% less.",
        "# Loss of cooling in freezer 7\n\nWire all nine freezers into fixed outlets.",
        "Only 10 of 45 pods were upgraded, 5 are stuck and the remaining 30 have not been tried.",
        "It saves 20 hours a week, or about 900 hours a year.",
        "The plant ran on 140 servers. The 12 servers in Leeds were old, and the remaining 128 servers were not.",
        "In 2023 we were asked for 2,000 journeys.\n\nDuring 2024 we made 2,340 of the 2,400 journeys asked for.",
        "We aimed for 140 schools.\n\nAll 120 schools that joined have stayed.",
        "# Saving £180,000 a year\n\nThe new routes save £15,000 a month.",
        "Waits were 54 days.\n\nWaits are now 45 days.",
        "# Two nodes failed\n\nIn the morning one node failed. In the afternoon so did another.",
    ],
)
def test_what_is_right_is_left_alone(draft):
    assert marked(draft) == []


def test_a_finding_shows_its_working_and_links_its_terms():
    text = "Hosting fell from £80,000 to £60,000, a saving of 40%."
    [finding] = slips(text, "incident")
    assert finding.message.startswith("£80,000 to £60,000 is a fall of 25%, not 40%.")
    assert [text[link.start : link.end] for link in finding.related] == ["£80,000", "£60,000"]


def test_a_fix_keeps_the_article_and_the_markup():
    text = "Waits fell from 50 minutes to 10, a **40%** cut."
    assert mended(text) == ["Waits fell from 50 minutes to 10, an **80%** cut."]


def test_a_fix_mends_the_title_and_the_summary_too():
    text = (
        "# Hosting cut by 40%\n\n## Summary\n\nHosting costs fell by 40%.\n\n## Results\n\n"
        "Hosting costs fell from £80,000 to £60,000, a saving of 40%. About 40% of staff work from home.\n"
    )
    assert mended(text) == [text.replace("40%", "25%", 3)]


@pytest.mark.parametrize(
    "draft",
    [
        "It ran on <140|120> servers.\n\nAll <120|140> servers were moved.",
        "It runs <14|16> rural clinics.\n\nAll <16|14> clinics are now lit at night.",
        "Some <5,200|6,200> people were writing.\n\nNearly all of those <6,200|5,200> writers got their text back.",
        "The duplicates came to <€88,200|€82,800>.\n\nWe refunded <€82,800|€88,200> of duplicate charges.",
        "**Tutors on campus:** <16|12>\n\nOur <12|16> tutors kept the same students.",
        "# Homes relet in <21|24> days\n\nThe average home was relet in <24|21> days.",
        "| Measure | After |\n|-|-|\n| Average wait | <55|45> minutes |\n\nThe average wait is <45|55> minutes.",
    ],
)
def test_a_quantity_with_two_values_has_a_fix_for_each(draft):
    wrong = SLIP.sub(r"\1", draft)
    assert [rule for rule, _ in marked(wrong)] == ["figures/conflict"]
    values = SLIP.search(draft).groups()
    assert sorted(mended(wrong)) == sorted(SLIP.sub(value, draft) for value in values)


def test_a_value_that_would_break_a_sum_is_not_offered():
    text = "In all, 3,480 collections failed.\n\nSo 3,840 collections failed: 2,900 at stations and 940 at shops."
    assert mended(text) == [text.replace("3,480", "3,840")]


def test_a_summary_that_differs_is_marked_once():
    text = "## Summary\n\nWe moved all 120 servers.\n\n## Work\n\nWe moved all 140 servers in a week.\n"
    warnings = [f for f in storylint.check_text(text, profile="case-study").findings if f.severity == "warning"]
    assert [text[finding.start : finding.end] for finding in warnings] == ["120"]


def baselines(text):
    return [f for f in storylint.check_text(text, profile="case-study").findings if f.rule == "figures/baseline"]


def test_a_result_with_no_before_gets_a_prompt_that_silences_it():
    text = "We rebuilt the line. Start-up scrap is down to 210 bottles per change. The crews are pleased.\n"
    [finding] = baselines(text)
    [fix] = finding.fixes()
    prompted = storylint.apply_edits(text, fix.edits)
    assert f"per change. {fix.prompt} The crews" in prompted
    assert baselines(prompted) == []


@pytest.mark.parametrize(
    "text",
    [
        "Each change wasted 900 bottles as scrap. We rebuilt the line. Scrap is down to 210 bottles per change.",
        "We rebuilt the line. Scrap is down by 210 bottles per change.",
        "We rebuilt the line. A changeover now takes 20 minutes instead of all morning.",
    ],
)
def test_a_result_with_its_before_is_left_alone(text):
    assert baselines(text) == []


def test_a_fix_leaves_the_same_number_of_other_things():
    text = "We have four plants.\n\nWe made four changes:\n\n- Shelves.\n- Labels.\n- Scanners.\n"
    assert mended(text) == [text.replace("four changes", "three changes")]


@pytest.mark.parametrize(
    "draft",
    [
        "Overtime came to 900 hours, <700|600> fewer than the 1,500 of the year before.",
        "The bill was £80,000. We cut it by <40%|25%> to £60,000.",
        "A <40%|25%> cut took the £80,000 bill down to £60,000.",
        "The grant of £72,000 covered <60%|75%> of the £96,000 cost.",
        "We surveyed 400 staff, and <70%|60%> (240) said yes.",
        "Failed requests: 1,200 / 48,000 (<4.5%|2.5%>)",
        "We wrote to 15,000 supporters. In 1,500 cases the letter was wrong. That is <5%|10%>.",
        "Each of the 12 vans saves £500 a month, <£8,000|£6,000> a month in all.",
        "The gateway accepts 20 files a minute, so sending all 640 files took <12 minutes|32 minutes>.",
        "| Change | Minutes saved |\n|-|-|\n| Sort | 135 |\n| Index | 50 |\n| Print | 35 |\n| Total | <240|220> |\n",
    ],
)
def test_a_sum_may_be_put_in_many_ways(draft):
    wrong, right = SLIP.sub(r"\1", draft), SLIP.sub(r"\2", draft)
    assert marked(wrong) == [("figures/arithmetic", SLIP.search(draft)[1])]
    assert mended(wrong)[0] == right


@pytest.mark.parametrize(
    "draft",
    [
        "About 4,200 customers were charged twice.\n\nWe have refunded the <4,700|4,200> users who were charged twice.",
        "In total 312 orders failed during the outage.\n\nDuring the outage <340|312> orders failed.",
        "The error rate peaked at 38%.\n\nAt its peak, the error rate was <45%|38%>.",
        "Returns fell from 30% to 18%.\n\nAs we said, returns dropped from 30% to <15%|18%>.",
        "| Measure | Before | After |\n|-|-|-|\n| Complaints | 120 | 45 |\n\nComplaints fell from <150|120> to 45.",
    ],
)
def test_a_quantity_that_is_told_again_keeps_its_value(draft):
    wrong, right = SLIP.sub(r"\1", draft), SLIP.sub(r"\2", draft)
    assert [rule for rule, _ in marked(wrong)] == ["figures/conflict"]
    assert mended(wrong)[0] == right


@pytest.mark.parametrize(
    "draft",
    [
        "The error rate peaked at 38% in Europe.\n\nThe error rate peaked at 45% in Asia.",
        "Before the change, 312 orders failed each week.\n\nAfter the change, 240 orders failed each week.",
        "In May, returns fell from 30% to 18%.\n\nIn June, returns fell from 30% to 15%.",
    ],
)
def test_the_same_words_of_another_place_or_time_are_left_alone(draft):
    assert marked(draft) == []


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Keep files for 90 days instead of 30.", 0),
        ("Our target was to cut the wait from 20 days to 10.", 0),
        ("We will raise the limit from 100 to 200.", 0),
        ("We raised the limit from 100 to 200.", 1),
        ("Run time fell from 40 minutes to 10.", 1),
        ("We set out to halve it, and it fell from 20 days to 10.", 1),
    ],
)
def test_a_change_that_is_only_planned_is_no_before_and_after(text, count):
    assert len(list(pairs_in(Ledger(parse(text, "markdown"))))) == count
