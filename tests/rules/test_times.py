"""The rules about times. `<wrong|right>` is a slip and what its first fix writes."""

import re

import pytest
from slips import marked, mended, slips

import storylint

SLIP = re.compile(r"<([^<>|]+)\|([^<>|]+)>")
TIMELINE = """

## Timeline

- 13:50 Release 88 reaches all servers.
- 14:02 Writes start failing.
- 14:09 An alert pages Ana.
- 14:41 Ana restarts the database.
- 15:07 Error rates return to normal.
"""
KEY_TIMES = "- Started: 2025-02-11 22:40\n- Detected: 2025-02-11 23:05\n- Resolved: 2025-02-12 01:25\n"


@pytest.mark.parametrize(
    "draft",
    [
        f"The orders API was unavailable for <25 minutes|65 minutes>.{TIMELINE}",
        f"We were paged <15 minutes|7 minutes> after the first errors.{TIMELINE}",
        f"{KEY_TIMES}- Time to detect: <15 minutes|25 minutes>\n",
        f"{KEY_TIMES}- **Time to resolve:** <1h 45m|2h 45m>\n",
        "For <two hours and ten minutes|three hours ten minutes>, from 22:30 until 01:40, parcels went astray.",
        "It began at 11:15 a.m. and ended at 2:45 p.m., so it lasted <90 minutes|210 minutes>.",
        "Support heard at 5:45 a.m. and paged us at 6:10 a.m., <45 minutes|25 minutes> later.",
        "From 09.06.2025 at 16:00 until 11.06.2025 at 10:00, so for <30 hours|42 hours>, nothing was sent.",
        "We started on 3 March 2025.\n\nWe finished on 28 April 2025, which ended <a twelve-week|an eight-week> "
        "project.",
        "I joined in March 2019 and took charge in March 2023, <six years|four years> later.",
        "Pay was due on 4 April 2025.\n\nIt arrived on 7 April, <six days|three days> late.",
        "The pilot ran from January to June 2025 (<nine months|five months>).",
        "We started on 3 February 2025.\n\nThe last test left on 14 April, so the cleanup took <six weeks|ten weeks>.",
        "The course ran for <five months|three months>, opening on 2 June 2025 and closing on 29 August.",
        "The first van went out on 3 March 2025. By 14 April, just <20 days|42 days> in, all of them had.",
        "We were down for <40 minutes|95 minutes>.\n\n- 09:10 Builds fail.\n- 09:18 Ana is paged.\n"
        "- 10:45 Builds pass again.\n",
        f"{KEY_TIMES}- **Time to resolve:** <2h 42m|2h 45m>\n",
    ],
)
def test_a_wrong_length_is_marked_and_mended(draft):
    wrong = SLIP.sub(r"\1", draft)
    assert [rule for rule, _ in marked(wrong, profile="incident")] == ["time/duration"]
    assert mended(wrong, profile="incident") == [SLIP.sub(r"\2", draft)]


@pytest.mark.parametrize(
    "draft",
    [
        "We opened on <Wednesday|Thursday> 17 April 2025.",
        "It began on 2 June 2025. It ended on <Thu|Mon> 23rd June.",
        "It began on Monday 12 May and ended on <Friday|Thursday> 15 May.",
        "Date of incident: <31|30> September 2024",
        "On Monday, January 8, <2023|2024>, we opened. By March 2024 we were full.",
        "In 2022 we shipped.\n\n- <20222|2022>-11-03 10:00 It fails.\n- 2022-11-03 10:30 It is mended.\n",
        "# Incident on 2023-01-05\n\n- Declared: <2022|2023>-01-05 08:56\n- Resolved: 2023-01-05 10:30\n",
        "- 2022-02-02 16:25 Told.\n- 2022-02-<20|02> 19:30 Mended.\n- 2022-02-02 20:21 Partners told.\n",
        "| Go-live | 14 April 2025 |\n|-|-|\n| Sites | Two |\n\nSince the go-live on 14 <May|April> 2025, it is calm.",
        "On 23 September 2025 sign-in failed.\n\nSince the outage on <24|23> September we have added a check.",
        "The grant ran from 3 November 2024 to 10 January <2024|2025>.",
    ],
)
def test_a_wrong_date_is_marked_and_mended(draft):
    wrong = SLIP.sub(r"\1", draft)
    assert [rule for rule, _ in marked(wrong)] == ["time/date"]
    assert mended(wrong)[0] == SLIP.sub(r"\2", draft)


def test_a_wrong_weekday_may_be_a_wrong_day():
    assert mended("We opened on Wednesday, April 17th, 2025.") == [
        "We opened on Thursday, April 17th, 2025.",
        "We opened on Wednesday, April 16th, 2025.",
    ]


def test_a_key_time_that_the_timeline_contradicts_has_a_fix_for_each():
    text = (
        "Resolved: 11:21\n\n## Timeline\n\n- 10:23 Users report errors.\n- 11:00 Restart.\n- 13:11 Incident resolved\n"
    )
    assert mended(text) == [text.replace("11:21", "13:11"), text.replace("13:11", "11:21")]


@pytest.mark.parametrize(
    "draft",
    [
        f"The orders API was unavailable for about an hour.{TIMELINE}",
        f"The orders API was unavailable for 58 minutes.{TIMELINE}",
        f"Last year it was down for 30 minutes. Old files had built up for nine days.{TIMELINE}",
        "Between 09:00 and 11:00 the site was down for 40 minutes.",
        "From 09:00 to 11:00, callers waited for up to 50 minutes.",
        "- Detected: 2021-05-10 12:15\n- Resolved: 2021-05-11 10:00\n- Time to resolve: 4h 45m\n",
        "It ran from 8 to 13 October, six days in all.",
        "We met on Thursday 03/04/2025.",
        "We met on Tuesday 03/04/2025.",
        "The pilot started on 3 March 2025. The second phase started on 3 May 2025.",
        "On 3 June 2025 sign-in failed. A similar outage on 3 June 2024 had the same cause. We review it on 5 June.",
        "- 23:20 It fails.\n- 23:38 Paged.\n- 00:05 Found.\n- 01:45 Mended.\n",
        "- 17:50 Resolved.\n- 16:20 Monitoring.\n- 15:35 Identified.\n- 14:40 Investigating.\n",
        "- 14:02 It fails.\n- 14:30 We look back.\n  - 09:00 A change went in.\n- 14:41 Mended.\n",
        "## Web\n\n- 14:02 Fails.\n- 14:30 Mended.\n\n## Mail\n\n- 14:05 Fails.\n- 14:20 Mended.\n",
        "## Actions\n\n- 9 May: Alert.\n- 2 May: Test.\n- 16 May: Runbook.\n- 30 May: Drill.\n",
        "19:08 Purged.\n\n20:45 Resolved.\n\n24/07/25\n\n12:34 Removed.\n",
        "It failed between 06:00 and 07:25 UTC (07:00 and 08:25 BST). We knew at 06:04 UTC.",
    ],
)
def test_what_is_right_is_left_alone(draft):
    assert marked(draft, profile="incident") == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("head", "entry"),
    [
        ("", "- **{time}** {what}\n"),
        ("", "{number}. {time} {what}\n   - It took {number} tries.\n"),
        ("| Time | Event |\n| --- | --- |\n", "| {time} | {what} |\n"),
        ("", "### {time}\n\n{what}\n\nNothing else was seen.\n\n"),
        ("", "{time} - {what}\n\n"),
    ],
)
@pytest.mark.parametrize("order", [(0, 2, 1, 3), (0, 1, 3, 2), (1, 0, 2, 3), (0, 3, 1, 2), (1, 2, 3, 0)])
def test_an_entry_out_of_order_moves_whole(head, entry, order, newline):
    events = [
        ("14:02", "Writes fail."),
        ("14:20", "Ana is paged."),
        ("14:41", "She restarts it."),
        ("15:07", "All well."),
    ]

    def timeline(indices):
        rows = (entry.format(number=n, time=events[i][0], what=events[i][1]) for n, i in enumerate(indices, 1))
        rows = (re.sub(r"took \d", f"took {i}", row) for row, i in zip(rows, indices, strict=True))
        return f"## Timeline\n\n{head}{''.join(rows).rstrip()}\n\n## Cause\n\nThe disk was full.\n".replace(
            "\n", newline
        )

    assert [rule for rule, _ in marked(timeline(order))] == ["time/order"]
    assert mended(timeline(order)) == [timeline(range(4))]


def test_mixed_zones_are_marked_once_with_a_prompt_and_a_conversion():
    text = "On 3 June 2025 the key was pushed at 16:42 Singapore time. We knew at 09:05 UTC and 10:20 London time.\n"
    [finding] = slips(text)
    assert (finding.rule, finding.severity) == ("time/zone", "info")
    prompted, converted = (storylint.apply_edits(text, fix.edits) for fix in finding.fixes())
    assert prompted.startswith("[TODO Time zone:")
    assert "16:42 Singapore time (08:42 UTC)" in converted
    assert "10:20 London time (09:20 UTC)" in converted
    assert marked(prompted) == marked(converted) == []


@pytest.mark.parametrize(
    "text",
    [
        "- At 14:02 writes fail.\n- At 14:41 we restart.\n- At 14:20 we find it.\n- By 15:07 all is well.\n",
        "## Timeline\n\n| Event | Time |\n|-|-|\n| Fail | 14:02 |\n| Restart | 14:41 |\n| Found | 14:20 |\n",
        "| Time | Event |\n|-|-|\n| Mon 14:02 | Fail |\n| Tue 09:41 | Restart |\n| Mon 18:20 | Found |\n| Tue 15:07 "
        "| Well |\n",
        "| Date | Step |\n|-|-|\n| 3 May | Kick-off |\n| 20 June | Pilot |\n| 2 June | Design |\n| 4 July | Launch |\n",
        "| Date | Time | Event |\n|-|-|-|\n| 3 May | 14:02 | Fail |\n| | 14:41 | Restart |\n| | 14:20 | Found |\n",
        "- 3 June, 09:02: Fail\n- 4 June, 08:40: Restart\n- 3 June, 19:20: Found\n- 4 June, 11:10: Well\n",
    ],
)
def test_a_timeline_may_be_set_out_in_many_ways(text):
    assert [rule for rule, _ in marked(text)] == ["time/order"]
    assert len(mended(text)) == 1


@pytest.mark.parametrize(
    "layout",
    [
        "## Timeline\n\n{0} {1}. {2} {3}. {4} {5}. {6} {7}.\n",
        "Timeline: {0} {1}; {2} {3}; {4} {5}; {6} {7}.\n",
        "## Timeline\n\n```text\n{0}  {1}\n{2}  {3}\n{4}  {5}\n{6}  {7}\n```\n",
        "## Timeline\n\n- {1} ({0})\n- {3} ({2})\n- {5} ({4})\n- {7} ({6})\n",
        "## Timeline\n\nAt {0} {1}.\n\nAt {2} {3}.\n\nAt {4} {5}.\n\nAt {6} {7}.\n",
        "- 03/04/2024 {0} {1}\n- 03/04/2024 {2} {3}\n- 03/04/2024 {4} {5}\n- 03/04/2024 {6} {7}\n",
        "## Timeline\n\n- Ana ({0}): {1}\n- Ana ({2}): {3}\n- Ana ({4}): {5}\n- Ana ({6}): {7}\n",
        "- 5/3 {0} {1}\n- 5/3 {2} {3}\n- 5/3 {4} {5}\n- 5/3 {6} {7}\n",
        "## Timeline\n\n|Event|Who|Team|Time|\n|-|-|-|-|\n|{1}|A|B|{0}|\n|{3}|A|B|{2}|\n|{5}|A|B|{4}|\n|{7}|A|B|{6}|\n",
        "Update - {1}.\n{0} UTC\n\nUpdate - {3}.\n{2} UTC\n\nUpdate - {5}.\n{4} UTC\n\nUpdate - {7}.\n{6} UTC\n",
    ],
)
def test_an_entry_moves_in_a_paragraph_a_fence_or_a_list_that_gives_its_times_last(layout):
    fails, paged, found, well = ("14:02", "Writes fail"), ("14:20", "Ana is paged"), ("14:41", "Found"), ("15:07", "Up")
    right = layout.format(*fails, *paged, *found, *well)
    assert marked(right) == []
    assert mended(layout.format(*fails, *found, *paged, *well)) == [right]


@pytest.mark.parametrize(
    "claim",
    [
        "Total downtime came to <25|65> minutes.",
        "Service was restored after <25|65> minutes.",
        "It took us <25|65> minutes to restore service.",
        "The site was down <25|65> minutes.",
        "Orders failed over a <25|65>-minute period.",
        "## Duration\n\n<25|65> minutes",
        "| Severity | Duration | Users |\n|-|-|-|\n| P1 | <25|65> minutes | 400 |",
        "We detected the problem in <17|7> minutes.",
        "Nobody noticed for <17|7> minutes.",
        "Ana restarted the database <12|32> minutes after the alert.",
        "From the first alert to the restart took <12|32> minutes.",
        "| Start | End | Duration |\n|-|-|-|\n| 16:02 | 17:37 | <45|95> minutes |",
        "She joined in September 2021, and by September 2025 had completed <six|four> years with us.",
        "The bug came in on 13 January 2022, <six|three> weeks before it was reported on 3 February 2022.",
    ],
)
def test_a_length_may_be_put_in_many_ways(claim):
    wrong, right = (SLIP.sub(side, claim + TIMELINE) for side in (r"\1", r"\2"))
    assert [rule for rule, _ in marked(wrong, profile="incident")] == ["time/duration"]
    assert mended(wrong, profile="incident") == [right]


@pytest.mark.parametrize(
    "draft",
    [
        f"Writes started failing at <14:23|14:02>.{TIMELINE}",
        f"We restarted the database at <14:14|14:41>, which cleared the locks.{TIMELINE}",
        f"Between 14:02 and <16:07|15:07>, orders failed.{TIMELINE}",
        f"Detected: <14:29|14:09>{TIMELINE}",
        "| | |\n|-|-|\n| Start time | 11 Feb 2025 14:02 |\n| End time | <10|11> Feb 2025 15:07 |\n",
        "### 2024-05-03\n\n- 14:02 Fails.\n- 14:09 Paged.\n\n### <2023|2024>-05-04\n\n- 09:41 Found.\n- 10:07 Up.\n",
        "## Timeline\n\n- Dec 30, 2023: Merged\n- Dec 31, 2023: Released\n- Jan 2, <2023|2024>: Fixed\n",
        "# 2024-05-03: Site down\n\n- 2024-05-<08|03> 14:02 Errors begin.\n- 14:41 Resolved.\n",
        "---\ndate: 2024-01-09\n---\n\nOn January 8, <2023|2024> the site was down.\n",
    ],
)
def test_a_time_or_a_day_that_the_rest_contradicts_is_marked_and_mended(draft):
    wrong = SLIP.sub(r"\1", draft)
    assert [rule for rule, _ in marked(wrong, profile="incident")] == ["time/date"]
    assert mended(wrong, profile="incident")[0] == SLIP.sub(r"\2", draft)


def test_an_incident_cannot_be_resolved_before_it_is_detected():
    assert marked("- Detected: 14:09\n- Mitigated: 14:41\n- Resolved: 14:07\n") == [("time/date", "14:07")]


@pytest.mark.parametrize(
    "draft",
    [
        f"At 14:30 Ana looked at the database. At 16:00 we restarted the cache as well.{TIMELINE}",
        f"Between 14:00 and 15:10, orders failed. Ana restarted the database at about 14:45.{TIMELINE}",
        f"Writes started failing at 10:02. A second alert paged Ana at 14:19.{TIMELINE}",
        f"We should have restored service in 20 minutes. Our SLA allows 43 minutes of downtime.{TIMELINE}",
        f"We found the cause within 20 minutes. The cache recovered in 20 minutes.{TIMELINE}",
        f"The API was down for 65 minutes. Webhooks were delayed for 3 hours.{TIMELINE}",
        f"After the restart, it took 25 minutes to recover. The incident was closed at 16:20.{TIMELINE}",
        f"Its outage lasted 40 minutes.{TIMELINE}\n## Mail\n\n- 18:00 Errors begin.\n- 18:40 Restored.\n",
        "- Detected: 23:09\n- Resolved: 01:07\n",
        "## Logs\n\n```\n14:02 a\n14:09 b\n14:05 c\n14:41 d\n```\n",
        "- We open at 09:00\n- Lunch is at 12:30\n- The post is at 11:00\n- We close at 17:00\n",
    ],
)
def test_another_event_or_a_wish_is_left_alone(draft):
    assert marked(draft, profile="incident") == []


def test_entries_of_one_zone_keep_their_order_among_others():
    text = "- 14:02 UTC Fails.\n- 14:41 UTC Restart.\n- 14:20 UTC Found.\n- 14:55 UTC Better.\n- 11:07 EDT Closed.\n"
    assert [rule for rule, _ in marked(text)] == ["time/order", "time/zone"]
