import re
import runpy
from collections import Counter
from itertools import pairwise
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_strategies import soups, stories

from storylint.document import Gap, apply_edits, can_land, can_move, insert_paragraph, minimal_edits, move, parse

quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)
syntaxes = st.sampled_from(["markdown", "plaintext"])


def texts(document):
    return [sentence.text for sentence in document.sentences]


def words(text):
    return Counter(word for word in text.split() if not re.fullmatch(r"[->]|\d\.", word))


def legal_moves(document):
    count = len(document.sentences)
    runs = [
        (first, last) for first in range(count) for last in range(first, first + 3) if can_move(document, first, last)
    ]
    gaps = [
        gap for index in range(count) for side in ("before", "after") if can_land(document, gap := Gap(index, side))
    ]
    return [(first, last, gap) for first, last in runs for gap in gaps if not first - 1 <= gap.sentence <= last + 1]


def test_the_fuzzer_finds_no_fault(monkeypatch):
    benchmarks = Path(__file__).parents[2] / "benchmarks"
    monkeypatch.syspath_prepend(benchmarks)
    fault_of = runpy.run_path(str(benchmarks / "fuzz.py"))["fault_of"]
    assert [(seed, fault) for seed in range(400) if (fault := fault_of(seed))] == []


@quick
@given(stories(), syntaxes)
def test_each_word_is_found_in_the_source(text, syntax):
    for sentence in parse(text, syntax).sentences:
        for word in re.finditer(r"[^\W_]+", sentence.text):
            span = sentence.source_span(*word.span())
            assert text[span.start : span.end] == word[0]


@quick
@given(stories(), st.randoms(use_true_random=False))
def test_a_move_keeps_every_word_and_all_markup(text, random):
    document = parse(text, "markdown")
    moves = legal_moves(document)
    for first, last, gap in random.sample(moves, min(3, len(moves))):
        edits = move(document, first, last, gap) or ()
        assert all(one.end < other.start for one, other in pairwise(edits))
        moved = apply_edits(text, edits)
        rest = [(index, sentence) for index, sentence in enumerate(texts(document)) if not first <= index <= last]
        expected = [sentence for _, sentence in rest]
        at = [index for index, _ in rest].index(gap.sentence) + (gap.side == "after")
        expected[at:at] = texts(document)[first : last + 1]
        assert texts(parse(moved, "markdown")) == expected
        assert words(moved) == words(text)
        assert moved.endswith("\n") == text.endswith("\n")
        assert moved.count("\r\n") == (moved.count("\n") if "\r" in text else 0)
        assert not re.search(r"\A\n|\n\n\n| $|^(?:[->]|\d\.)$|\S  ", moved.replace("\r", ""), re.MULTILINE)


@quick
@given(stories(), st.integers(0, 2000), st.booleans())
def test_an_inserted_prompt_changes_no_sentence(text, offset, before):
    document = parse(text, "markdown")
    edit = insert_paragraph(document, offset % len(text), "[TODO: Say more]", before=before)
    changed = parse(apply_edits(text, [edit]), "markdown")
    assert [(s.text, s.kind) for s in changed.sentences] == [(s.text, s.kind) for s in document.sentences]
    assert [placeholder.text for placeholder in changed.placeholders] == ["[TODO: Say more]"]


@quick
@given(soups(), soups())
def test_minimal_edits_turn_one_text_into_another(before, after):
    assert apply_edits(before, minimal_edits(before, after)) == after
