"""True statements, in many forms and roundings, are never marked. With one value changed, they are."""

import random
from datetime import date, datetime, timedelta

import pytest
from slips import marked, slips

import storylint

ROUNDS = 20
FRACTIONS = {"a quarter": 25, "a third": 100 / 3, "half": 50, "two-thirds": 200 / 3, "three-quarters": 75}


def amounts(rng):
    """A way to write several amounts of one kind, and the step that they come in."""
    return rng.choice(
        [
            (lambda n: f"£{n:,}", 1000),
            (lambda n: f"${n / 1e6:g}m", 100_000),
            (lambda n: f"€{n // 1000}k", 1000),
            (lambda n: f"{n:,} euros", 500),
            (lambda n: f"₹{n / 1e5:g} lakh", 50_000),
            (lambda n: f"{n:,} orders", 7),
            (lambda n: f"{n} minutes", 1),
        ]
    )


def share(rng, value):
    ways = [f"{value:.0f}%", f"{value:.1f}%", f"{value:.0f} per cent", f"about {5 * round(value / 5)}%"]
    ways += [f"about {words}" for words, near in FRACTIONS.items() if abs(value - near) < 2]
    return rng.choice(ways)


def off(rng, value):
    """Plainly another share."""
    return value + (rng.randint(14, 25) if value < 55 else -rng.randint(16, 30))


def change(rng, is_true):
    (write, step), old = amounts(rng), rng.randint(40, 95)
    new = rng.randint(old // 5, old * 3 // 4)
    fall = 100 * (old - new) / old
    said, a, b = share(rng, fall if is_true else off(rng, fall)), write(old * step), write(new * step)
    return rng.choice(
        [
            f"The total fell from {a} to {b}, a drop of {said}.",
            f"We cut it by {said}, from {a} to {b}.",
            f"It is now {b}, down from {a} (a fall of {said}).",
            f"It went from {a} to {b}. That is a reduction of {said}.",
            f"| Measure | Before | After | Change |\n|-|-|-|-|\n| Load | {a} | {b} | down {said} |\n",
        ]
    )


def part_of_whole(rng, is_true):
    whole = rng.randint(60, 9000)
    part = rng.randint(whole // 5, whole * 4 // 5)
    said = share(rng, 100 * part / whole if is_true else off(rng, 100 * part / whole))
    return rng.choice(
        [
            f"In all, {part:,} of the {whole:,} parcels were late ({said}).",
            f"Of {whole:,} parcels, {part:,} were late, or {said}.",
            f"We sent {whole:,} parcels. Of these, {part:,} ({said}) were late.",
            f"It hit {part:,} out of {whole:,} parcels. That is {said}.",
        ]
    )


def total(rng, is_true):
    write, step = amounts(rng)
    parts = [rng.randint(20, 30) * step for _ in range(3)]
    said = write(sum(parts) + (0 if is_true else rng.choice([-1, 1]) * rng.randint(7, 10) * step))
    a, b, c = map(write, parts)
    return rng.choice(
        [
            f"Leeds took {a}, York {b} and Hull {c}, making {said} in total.",
            f"It came to {said}: {a} in Leeds, {b} in York and {c} in Hull.",
            f"| Depot | Sum |\n|-|-|\n| Leeds | {a} |\n| York | {b} |\n| Hull | {c} |\n| Total | {said} |\n",
        ]
    )


def length(rng, is_true):
    start, minutes = datetime(2025, 3, 4, rng.randint(0, 23), rng.randint(0, 59)), rng.randint(35, 300)
    form = rng.choice(["{:%H:%M}", "{:%H:%M} UTC", "{0:%I}:{0:%M} {0:%p}", "{:%Y-%m-%dT%H:%M:00Z}"])
    a, alert, b = (form.format(start + timedelta(minutes=n)) for n in (0, 2, minutes))
    n = minutes if is_true else round(minutes * rng.choice([0.55, 1.6]))
    ways = [f"{n} minutes", f"about {5 * round(n / 5)} minutes"]
    said = rng.choice(ways + [f"{n // 60}h {n % 60}m", f"{n // 60}h{n % 60:02}"] * (n > 60))
    return rng.choice(
        [
            f"Checkout was down for {said}, from {a} to {b}.",
            f"Errors began at {a} and ended at {b}, a total of {said}.",
            f"The outage lasted {said}.\n\n- {a} Writes fail.\n- {alert} Ana is paged.\n- {b} Service is restored.\n",
            f"- Started: {a}\n- Resolved: {b}\n- Duration: {said}\n",
        ]
    )


def weekday(rng, is_true):
    day = date(2020, 1, 1) + timedelta(rng.randint(0, 2000))
    named = day + timedelta(0 if is_true else rng.randint(1, 6))
    forms = [f"{named:%A} {day.day} {day:%B %Y}", f"{named:%a}, {day:%b} {day.day}, {day:%Y}", f"{day} ({named:%A})"]
    return f"We opened on {rng.choice(forms)} to a queue."


@pytest.mark.parametrize("write", [change, part_of_whole, total, length, weekday])
def test_a_true_statement_is_never_marked(write):
    rng = random.Random(1)
    assert [(text, found) for _ in range(ROUNDS) if (found := marked(text := write(rng, True)))] == []


@pytest.mark.parametrize("write", [change, part_of_whole, total, length, weekday])
def test_a_changed_one_is_marked_and_every_fix_clears_it(write):
    rng = random.Random(2)
    for _ in range(ROUNDS):
        found = slips(text := write(rng, False))
        assert len(found) == 1, text
        fixes = found[0].fixes()
        assert fixes, text
        for fix in fixes:
            assert marked(storylint.apply_edits(text, fix.edits)) == [], text
