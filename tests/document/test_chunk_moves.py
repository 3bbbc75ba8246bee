from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_strategies import soups, stories

from storylint.document import apply_edits, chunks_of, move_chunks, moved_order, parse


def pieces(document):
    return [document.text[chunk.start : chunk.end] for chunk in chunks_of(document)]


@pytest.mark.parametrize(
    "chunk",
    [
        "We did these:\n\n- One.\n- Two.",
        "It looks like this.\n\n![The map](map.png)\n\n| Before | After |\n| - | - |\n| 10 | 1 |",
        "> It worked.\n\n— Ann Lee, director",
        '{{< quote author="Ann" >}}\n\nIt worked.\n\nIt still does.\n\n{{< /quote >}}',
        "{% if internal %}\n\n## Costs\n\nIt cost little.\n\n{% endif %}",
        "<blockquote>\n\nIt worked.\n\nIt still does.\n\n</blockquote>",
        "<!-- storylint-disable -->\n\nIt worked.\n\n<!-- storylint-enable -->",
        "Results\n-------",
        "**Results:** It worked.",
    ],
)
def test_what_hangs_together_is_one_chunk(chunk):
    assert pieces(parse(f"# Title\n\nOne.\n\n{chunk}\n\nTwo.\n", "markdown")) == ["# Title", "One.", chunk, "Two."]


@pytest.mark.parametrize(
    ("before", "members", "place", "after"),
    [
        ("One. Two.\n\nThree. Four.", (0, 1), 2, "Three. Four.\n\nOne. Two."),
        ("\ufeffOne.\r\n\r\nTwo.\r\n", (1, 2), 0, "\ufeffTwo.\r\n\r\nOne.\r\n"),
        ("## B\nTwo.\n\n## A\nOne.\n", (0, 2), 4, "## A\nOne.\n\n## B\nTwo.\n"),
        ("## A\nTwo.\n\nOne.\n\n## B\n", (1, 2), 4, "## A\nOne.\n\n## B\nTwo.\n"),
        ("## B\n\nTwo.\n\n---\n\n## A\n\nOne.\n", (0, 2), 4, "## A\n\nOne.\n\n---\n\n## B\n\nTwo.\n"),
        ("Two.\n\n[One][a].[^1]\n\n[a]: x\n\n[^1]: Y.\n", (1, 2), 0, "[One][a].[^1]\n\nTwo.\n\n[a]: x\n\n[^1]: Y.\n"),
        ("## 2. B\n\nTwo.\n\n## 1. A\n\nOne.\n", (0, 2), 4, "## 1. A\n\nOne.\n\n## 2. B\n\nTwo.\n"),
        ("## 1. B\n\n### 1.1 C\n\n## 2. A\n", (0, 2), 3, "## 1. A\n\n## 2. B\n\n### 2.1 C\n"),
        ("Results: Two.\nChallenge: One.\n", (0, 1), 2, "Challenge: One.\nResults: Two.\n"),
    ],
)
def test_move(before, members, place, after):
    assert apply_edits(before, move_chunks(parse(before, "markdown"), range(*members), place)) == after


def test_plain_text_keeps_its_paragraph_a_line():
    text = "On time\r\n\r\nRESULTS\r\nIt works.\r\nIt pays.\r\n\r\nCHALLENGE\r\nIt broke.\r\n"
    moved = apply_edits(text, move_chunks(parse(text, "plaintext"), range(1, 4), 6))
    assert moved == "On time\r\n\r\nCHALLENGE\r\nIt broke.\r\n\r\nRESULTS\r\nIt works.\r\nIt pays.\r\n"


def test_a_move_that_would_join_two_lists_is_not_offered():
    assert move_chunks(parse("- One.\n\nTwo.\n\n- Three.\n", "markdown"), range(1, 2), 3) is None


@settings(max_examples=150)
@given(stories() | soups(), st.sampled_from(["markdown", "plaintext"]), st.randoms(use_true_random=False))
def test_a_move_keeps_every_chunk_whole_and_can_be_taken_back(text, syntax, random):
    document = parse(text, syntax)
    old = pieces(document)
    if len(old) < 2:
        return
    start, middle, stop = sorted(random.sample(range(len(old) + 1), 3))
    members, before = random.choice([(range(start, middle), stop), (range(middle, stop), start)])
    if (edits := move_chunks(document, members, before)) is None:
        return
    assert all(one.end < other.start for one, other in pairwise(edits))
    moved = parse(apply_edits(text, edits), syntax)
    assert pieces(moved) == [old[index] for index in moved_order(len(old), members, before)]
    seams = {text[upper.end : lower.start] for upper, lower in pairwise(chunks_of(document))}
    if seams in ({"\n\n"}, {"\r\n\r\n"}) and syntax == "markdown":
        back = move_chunks(moved, range(start, start + stop - middle), stop)
        assert apply_edits(moved.text, back) == text
