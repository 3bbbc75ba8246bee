import pytest

STORY = """\
# On time at Harbour Foods

## Background

Harbour Foods is a family-owned wholesaler that supplies 300 schools from two depots. Late orders fell from 10% to 1% \
within a term. The company was founded in 1984 and employs 450 people.

## Challenge

One order in ten arrived **late**, and two schools had threatened to cancel their contracts. The old routing \
spreadsheet was slow, fragile and full of errors. Drivers did not recieve their routes until dawn.

## Solution

We analysed a year of delivery logs with the transport planners. Our engineers built a route planner in Python and \
`PostgreSQL`. The work had three parts:

1. We designed a mobile app for the drivers and tested it at one depot.
2. The team migrated the order data to the new platform in three stages.
3. We trained the DRG in a week.

Priya, can you check that the client is happy with this version before it goes out?

## Results

Monthly fuel costs fell from £80,000 to £60,000, a saving of 40%. Planners now finish the daily schedule in ten \
minutes instead of three hours.

| Depot | Vans | Orders a day |
| --- | --- | --- |
| Leeds | 12 | 400 |
| York | 8 | 250 |
| Total | 20 | 700 |

> "The change was calm from start to finish," says Dana Whitlock, the finance director.

## Lessons
"""

INCIDENT = """\
# Logins failed on 4 June

## Impact

On 4 June, 12,000 customers could not log in. The outage lasted 25 minutes, from 10:15 to 11:03 UTC.

## Timeline

- 10:15 Logins start to fail.
- 10:52 The on-call engineer finds that the feature flags are empty.
  - The dashboard shows no change.
- 10:31 A customer reports the errors to support.
- 11:03 Logins recover.

## Root cause

The sync script overwrote the production feature flags, because it runs against production by default and asks for no \
confirmation. Kevin was careless and should have known better than to run it without checking.

## Resolution

We restored the flags from the nightly backup and restarted the login service.

| Time | Step |
| --- | --- |
| 10:53 | The backup is found. |
| 11:01 | The servce restarts. |
| 10:57 | The flags are restored. |
| 11:02 | The checks pass. |

## Follow-up

- Be more careful when running scripts.
- Add an alert on the login error rate, as in [the ticket](https://example.org/issues/301).
- Publish a status page for customers (Tom, by 21 June, OPS-302).
- Move the flag store to a replicated database.
"""


@pytest.fixture(scope="session", params=[STORY, INCIDENT], ids=["story", "incident"])
def markdown(request):
    """With lists, tables, a timeline, and slips of many kinds."""
    return request.param
