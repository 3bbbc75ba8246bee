"""The ledger reads figures, dates and times as people write them."""

from datetime import date

import pytest

from storylint.document import parse
from storylint.facts.ledger import Ledger
from storylint.facts.timeline import timelines_of
from storylint.facts.units import HOUR, MINUTE, MONTH, YEAR
from storylint.facts.zones import zone_at


def ledger(text):
    return Ledger(parse(text, "markdown"))


@pytest.mark.parametrize(
    ("words", "value", "unit"),
    [
        ("£1.2m", 1_200_000, "£"),
        ("1.250,5 tonnes", 1250.5e6, "grams"),
        ("2 lakh", 200_000, ""),
        ("₹3.5 crore", 35_000_000, "₹"),
        ("two-thirds", 200 / 3, "%"),
        ("one in eight", 12.5, "%"),
        ("3x", 3, "times"),
        ("1h45", 105 * MINUTE, "seconds"),
        ("2 hours and 10 minutes", 130 * MINUTE, "seconds"),
        ("three and a quarter hours", 3.25 * HOUR, "seconds"),
        ("a quarter of an hour", 15 * MINUTE, "seconds"),
        ("two hundred and forty", 240, ""),
        ("EUR 12k", 12_000, "€"),
    ],
)
def test_a_figure_has_its_value_and_unit(words, value, unit):
    [cited] = ledger(f"In the end it took {words}.").amounts
    assert (cited.text, cited.figure.value, cited.figure.unit) == (words, pytest.approx(value), unit)


@pytest.mark.parametrize(
    "text",
    [
        "We moved to Android 5.12 in zone 4.",
        "Users saw 502 errors from v2.3.1.",
        "It was our twenty-first release, and one of the ones that went well.",
        "4.2 The council met in 2024.",
        "Run `sleep 30` first.",
    ],
)
def test_a_number_that_names_something_is_no_amount(text):
    assert ledger(text).amounts == []


def test_an_amount_has_its_period_hedge_and_role():
    before, after, change = ledger("Fuel fell from about £9,000 a month to £6,000, saving £36,000 a year.").amounts
    assert [cited.amount.role for cited in (before, after, change)] == ["before", "after", "change"]
    assert [cited.figure.period for cited in (before, after, change)] == [MONTH, MONTH, YEAR]
    assert (before.figure.hedge, after.figure.hedge) == ("about", "")


def test_the_title_and_a_table_are_read_with_their_places():
    text = "# Saving £40k\n\n| Measure | After |\n| --- | --- |\n| Wait | **12** minutes |\n"
    assert [text[c.span.start : c.span.end] for c in ledger(text).amounts] == ["£40k", "12** minutes"]


@pytest.mark.parametrize(
    ("words", "minutes", "zone"),
    [
        ("2.15pm BST", 14 * 60 + 15, "BST"),
        ("2025-03-04T09:05:00Z", 9 * 60 + 5, "UTC"),
        ("13h42 UTC+2", 13 * 60 + 42, "UTC+2"),
        ("8:40 a.m. Pacific", 8 * 60 + 40, "Pacific"),
        ("noon Singapore time", 12 * 60, "Singapore time"),
    ],
)
def test_a_time_has_its_minute_and_zone(words, minutes, zone):
    [moment] = ledger(f"It failed at {words}.").moments
    assert (moment.stamp.clock.value, moment.stamp.clock.zone.name) == (minutes, zone)


@pytest.mark.parametrize(("place", "key"), [("Buenos Aires", "America/Buenos_Aires"), ("LIMA", None), ("Con", None)])
def test_a_city_is_one_of_the_list_and_not_whatever_file_has_its_name(place, key):
    zone = zone_at(f"{place} time", 0)
    assert (zone and zone.key) == key


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("It began on 1 June 2025 and ended on Tues 3rd.", date(2025, 6, 3)),
        ("It began in May 2025 and ended on the twenty-first of June.", date(2025, 6, 21)),
        ("It began on 28 December 2024 and ended on 2 January.", date(2025, 1, 2)),
        ("It began on 25/03/2025 and ended on 03/04/2025.", date(2025, 4, 3)),
        ("It began on 02/25/2025 and ended on 03/04/2025.", date(2025, 3, 4)),
        ("It ended on 03/04/2025.", None),
    ],
)
def test_the_rest_of_the_document_decides_a_date(text, day):
    assert ledger(text).moments[-1].day == day


@pytest.mark.parametrize(
    "text",
    [
        "## 3 June 2025\n\n- 23:40 It fails.\n- 23:55 We are paged.\n- 00:25 It is mended.\n",
        "| Time | Event |\n|-|-|\n| 11:40 pm | It fails. |\n| 11:55 pm | Paged. |\n| 12:25 am | Mended. |\n",
        "### 2025-06-03 23:40\n\nIt fails.\n\n### 23:55\n\nWe are paged.\n\n### 00:25\n\nIt is mended.\n",
        "1. 23:40. It fails.\n2. 23:55. We are paged.\n3. 00:25. It is mended.\n",
        "- 00:25 It is mended.\n- 23:55 We are paged.\n- 23:40 It fails.\n",
        "23:40 It fails.\n\n23:55 We are paged.\n\n00:25 It is mended.\n",
    ],
)
def test_a_timeline_passes_midnight(text):
    [timeline] = timelines_of(ledger(text))
    first = timeline.in_order[0].minute
    assert [event.minute - first for event in timeline.in_order] == [0, 15, 45]
