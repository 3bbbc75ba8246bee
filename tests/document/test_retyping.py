"""A parse that builds on an earlier one is the parse that a cold start gives."""

import random
from contextvars import Context

import pytest
from markdown_strategies import SENTENCES, SOUP

from storylint.document import parse
from storylint.memory import Memory

OPENINGS = ("", "", "", "- ", "1. ", "> ", "  - ", "> - ", "- [ ] ", "    ", "**Result:** ", "## ", "• ", "21:45. ")
BREAKS = ("\n\n", "\n\n", "\n\n", "\n", "\n", "\n  ", "\r\n", "\r\n\r\n", "\n---\n", "\n===\n\n")
ASIDES = ("Results", "## Empty", "[TODO: say more] TBD", "<!-- storylint-disable -->", "| a | b |\n|-|-|\n| 1 | 2 |")
KEYS = (*"abcdeT  ..,1", " It broke. ", " TBD ", "[TODO: x]", "`x`")


def draft(rng):
    text = rng.choice(("", "", "\ufeff", "---\ntitle: A story\n---\n", "# A story\n\n"))
    for _ in range(rng.randint(1, 7)):
        words = " ".join(rng.sample(SENTENCES, rng.randint(1, 3)))
        text += rng.choice(OPENINGS) + words if rng.random() < 0.8 else rng.choice(ASIDES)
        text += rng.choice(BREAKS)
    return text.rstrip() if rng.random() < 0.3 else text


def edited(text, rng):
    line_ends = [at for at, character in enumerate(text + "\n") if character in "\r\n"]
    at = rng.choice(line_ends) if rng.random() < 0.3 else rng.randint(0, len(text))
    typed = rng.choice(("", rng.choice(KEYS), rng.choice(KEYS), rng.choice(SOUP)))
    return text[: max(at - rng.choice((0, 0, 1, 1, 5, 40)), 0)] + typed + text[at:]


def in_full(document):
    """Equality leaves out where each character came from."""
    return document, [prose.source_map for prose in (*document.sentences, *document.headings, *document.scraps)]


def cold(text, syntax):
    context = Context()
    context.run(Memory().use)
    return context.run(parse, text, syntax)


def compare(seeds):
    """How many of the parses built on the one before."""
    shared = 0
    for seed in seeds:
        rng = random.Random(seed)
        text, syntax = draft(rng), rng.choice(("markdown", "markdown", "plaintext"))
        before = parse(text, syntax)
        for _ in range(15):
            text = edited(text, rng)
            after = parse(text, syntax)
            assert in_full(after) == in_full(cold(text, syntax)), (seed, before.text, text)
            shared += bool(before.blocks and after.blocks and before.blocks[0] is after.blocks[0])
            before = after
    return shared


def test_random_edits_give_what_a_cold_parse_does():
    assert compare(range(100)) > 100


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It broke.\n---\n", "It broke\n---\n"),
        ("It broke today\n|-|-|\n", "It broke | today\n|-|-|\n"),
        ("See the report.\n\n[report]: a.html\n", "See the [report].\n\n[report]: a.html\n"),
        ("We met at 9.\n\nThe results are in.\n\nIt broke.\n", "We met at 9.\n\nThe results\n\nIt broke.\n"),
        ("It broke.\n\nIt held. %% Why?\n", "It broke. %%\n\nIt held. %% Why?\n"),
        ("Results\n\nIt broke. Why?\n", "Results\n\nIt broke.\r## Why?\n"),
    ],
)
def test_typing_may_reach_beyond_its_paragraph(before, after):
    for first, second in ((before, after), (after, before)):
        parse(first, "markdown")
        assert in_full(parse(second, "markdown")) == in_full(cold(second, "markdown"))


@pytest.mark.parametrize("opening", ["", "- ", "> ", "Wrapped over\n"])
def test_typing_keeps_the_sentences_above(opening):
    text = f"Acme ships freight.\n\n{opening}the queue stalled{{}}\n\n## Results\n\nCosts fell.\n"
    before, after = (parse(text.format(typed), "markdown") for typed in (".", ". It broke. "))
    assert after.sentences[0] is before.sentences[0]
    assert len(after.sentences) == len(before.sentences) + 1
