"""Drafts of about so many sentences, rows or entries, each crowded with what some rules look for."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random
from string import ascii_uppercase, digits

from made_stories import PARAGRAPH, sentences_of

# How many different wordings a section draws on, beside those that are planted in it.
_WORDINGS = 20
# By heading: the category's code, and what is planted. A `#` becomes a digit, and an `@` a capital.
_STORY = {
    "Summary": ("R", ["Fuel costs at depot ### fell by ##%.", "The planner went live in Leeds on 1# May 201#."]),
    "Background": ("B", ["Every late order at depot ### is reviewed by the @@@ on Friday."]),
    "Problem": (
        "P",
        [
            "The biggest problem was that ### orders a week arrived late.",
            "Priya, can you check that the client is happy with version ### before it goes out?",
            "Late orders at depot ### fell by ##% as a result.",
        ],
    ),
    "Solution": (
        "S",
        [
            "Our world-class team brought unrivalled passion and a game-changing vision to depot ###.",
            "Job ### covered scoping, workshops, data migration, testing, training, reporting and handover.",
            "The drivers recieved their ### routes in Bradford on 2# May 201#.",
            "[TODO: name the tool for job ###]",
        ],
    ),
    "Results": (
        "R",
        [
            "Complaints from schools near depot ### are well down.",
            "Loading time is now down to ## minutes a van.",
            "Fuel costs at depot ### fell by ##% across the fleet.",
            '"Our cooks have stopped watching gate ### every morning."',
        ],
    ),
}
_INCIDENT = {
    "Impact": ("I", ["Checkout failed for #,### customers for ## minutes."]),
    "Cause": (
        "C",
        [
            "The cause was that certificate ### expired, because nothing renews it.",
            "The root cause of failure ### was human error.",
            "Kevin was careless, and he should have known better than to run script ### without a review.",
        ],
    ),
    "Resolution": ("R", ["We restarted server ### by hand, and payments recovered."]),
}
_ACTIONS = ["Improve monitoring of service ###.", "Write a template for status page ###.", "Be more careful with ###."]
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
        usual = [f"{text[:-1]} on job ####." for text in Random(0).sample(sentences_of(code, genre), _WORDINGS)]
        patterns = usual + planted * (_WORDINGS // len(planted))
        parts += [f"## {heading}", _paragraphs(patterns, size // len(plan), rng)]
    return "\n\n".join(parts)


def story(size: int, rng: Random) -> str:
    return _sections(_STORY, "stories", size, rng)


def incident(size: int, rng: Random) -> str:
    actions = "\n".join(f"- {_filled(rng.choice(_ACTIONS), rng)}" for _ in range(size // 4))
    return f"{_sections(_INCIDENT, 'incidents', size * 3 // 4, rng)}\n\n## Action items\n\n{actions}"


def figures(size: int, rng: Random) -> str:
    return _paragraphs(_FIGURES, size, rng)


def table(size: int, rng: Random) -> str:
    """One row in fifty is wrong."""
    rows = ["Costs fell at every depot.\n", "| Depot | Before | After | Change |", "| --- | --- | --- | --- |"]
    for number in range(size):
        old, new = rng.randint(1000, 9000), rng.randint(100, 499)
        fall = 100 * (old - new) / old / (2 if number % 50 == 0 else 1)
        rows.append(f"| Depot {number} | £{old:,} | £{new:,} | down {fall:.0f}% |")
    return "\n".join(rows)


def times(size: int, rng: Random) -> str:
    """Half is prose, and half a timeline with one entry in twenty out of order."""
    moments = (datetime(2025, 3, 4) + timedelta(minutes=7 * n - 20 * (n % 20 == 10)) for n in range(size // 2))
    entries = "\n".join(f"- {at:%Y-%m-%d %H:%M} Writes fail for {rng.randint(10, 90)} minutes." for at in moments)
    return f"## Impact\n\n{_paragraphs(_TIMES, size // 2, rng)}\n\n## Timeline\n\n{entries}"
