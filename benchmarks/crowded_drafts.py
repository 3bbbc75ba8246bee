"""Drafts of about so many sentences, each crowded with what some rules look for."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random
from string import ascii_uppercase, digits

from made_stories import PARAGRAPH, sentences_of

# How many different wordings a section draws on, beside those that are planted in it.
_WORDINGS = 20
# By heading: the category's code, and what is planted. A `#` becomes a digit, and an `@` a capital.
# `K###` makes a sentence new without giving it a figure.
_STORY = {
    "Summary": ("R", ["Fuel costs at depot K### fell by ##%.", "The planner went live in Leeds on 1# May 201#."]),
    "Background": (
        "B",
        ["Every late order at depot K### is reviewed by the @@@ on Friday.", "We built planner K### in Python."],
    ),
    "Problem": (
        "P",
        [
            "The biggest problem was that ### orders a week arrived late.",
            "Priya, can you check that the client is happy with version K### before it goes out?",
            "Late orders at depot K### fell by ##% as a result.",
        ],
    ),
    "Solution": (
        "S",
        [
            "Our world-class team brought unrivalled passion and a game-changing vision to depot K###.",
            "Job K### covered scoping, workshops, data migration, testing, training, reporting and handover.",
            "The drivers recieved their ### routes in Bradford on 2# May 201#.",
            "[TODO: name the tool for job K###]",
        ],
    ),
    "Results": (
        "R",
        [
            "Complaints from schools near depot K### are well down.",
            "Loading time at depot K### is now down to ## minutes a van.",
            "Staff morale at depot K### is much better.",
            "Fuel costs at depot K### fell by ##% across the fleet.",
            '"Our cooks have stopped watching gate K### every morning."',
        ],
    ),
}
_AFTERTHOUGHT = "Incidentally, the yearly cost of transport fell from £900,000 to £300,000."
_INCIDENT = {
    "Impact": ("I", ["Checkout failed for #,### customers for ## minutes."]),
    "Cause": (
        "C",
        [
            "The cause was that certificate K### expired, because nothing renews it.",
            "The root cause of failure K### was human error.",
            "Kevin was careless, and he should have known better than to run script K### without a review.",
        ],
    ),
    "Resolution": ("R", ["We restarted server K### by hand, and payments recovered."]),
}
_ACTIONS = [
    "Improve monitoring of service K###.",
    "Write a template for status page K###.",
    "Be more careful with K###.",
]
_FIGURES = [
    "Of the #,### parcels, ### were late (##%).",
    "All #,### parcels arrived, and complaints fell by ##%.",
    "Monthly hosting costs fell from £8#,000 to £6#,000, a saving of ##%.",
    "The order system ran on ### servers in Slough.",
    "All ### servers were moved with no loss of data.",
]
_TIMES = [
    "Checkout was down for ## minutes, from 14:0# to 15:1#.",
    "Depot ### opened on Wednesday 1# April 2025.",
    "Key ### was pushed at 16:4# Singapore time.",
    "The scanner found key ### at 09:0# UTC.",
]


def _filled(pattern: str, rng: Random) -> str:
    kinds = {"#": digits[1:], "@": ascii_uppercase}
    return "".join(rng.choice(kinds.get(character, character)) for character in pattern)


def _paragraphs(patterns: Sequence[str], size: int, rng: Random) -> str:
    sentences = [_filled(rng.choice(patterns), rng) for _ in range(size)]
    return "\n\n".join(" ".join(sentences[start : start + PARAGRAPH]) for start in range(0, size, PARAGRAPH))


def _sections(plan: Mapping[str, tuple[str, list[str]]], genre: str, size: int, rng: Random) -> str:
    """Half of the sentences are planted."""
    parts = ["# Late orders at Harbour Foods"]
    for heading, (code, planted) in plan.items():
        usual = [f"{text[:-1]} on job K####." for text in Random(0).sample(sentences_of(code, genre), _WORDINGS)]
        patterns = usual + planted * (_WORDINGS // len(planted))
        parts += [f"## {heading}", _paragraphs(patterns, size // len(plan), rng)]
    return "\n\n".join(parts)


def story(size: int, rng: Random) -> str:
    return f"{_sections(_STORY, 'stories', size, rng)}\n\n{_AFTERTHOUGHT}"


def incident(size: int, rng: Random) -> str:
    actions = "\n".join(f"- {_filled(rng.choice(_ACTIONS), rng)}" for _ in range(size // 4))
    return f"{_sections(_INCIDENT, 'incidents', size * 3 // 4, rng)}\n\n## Action items\n\n{actions}"


def figures(size: int, rng: Random) -> str:
    return _paragraphs(_FIGURES, size, rng)


def table(size: int, rng: Random) -> str:
    """A cell counts as a sentence. One row in fifty is wrong."""
    rows = ["Costs fell at every depot.\n", "| Depot | Before | After | Change |", "| --- | --- | --- | --- |"]
    for number in range(size // 4):
        old, new = rng.randint(1000, 9000), rng.randint(100, 499)
        fall = 100 * (old - new) / old / (2 if number % 50 == 0 else 1)
        rows.append(f"| Depot {number} | £{old:,} | £{new:,} | down {fall:.0f}% |")
    return "\n".join(rows)


def times(size: int, rng: Random) -> str:
    """Half is prose, and half a timeline with one entry in twenty out of order."""
    moments = (datetime(2025, 3, 4) + timedelta(minutes=7 * n - 20 * (n % 20 == 10)) for n in range(size // 2))
    entries = "\n".join(f"- {at:%Y-%m-%d %H:%M} Writes fail for {rng.randint(10, 90)} minutes." for at in moments)
    return f"## Impact\n\n{_paragraphs(_TIMES, size // 2, rng)}\n\n## Timeline\n\n{entries}"
