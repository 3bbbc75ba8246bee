"""What is remembered has an owner and a bound."""

import gc
import weakref
from contextvars import Context

import pytest

from storylint import check_text, memory
from storylint.batches import SIZE, by_batch, for_each, places_where
from storylint.facts import statement
from storylint.memory import ROOM, Memory, by_word, remembered


def fresh():
    context = Context()
    context.run(Memory().use)
    return context


class Result:
    pass


@pytest.fixture
def worked():
    return []


def test_an_edit_or_an_insertion_redoes_only_what_is_new(worked):
    doubles, run = for_each(lambda number: worked.append(number) or 2 * number), fresh().run
    run(doubles, range(200))
    worked.clear()
    numbers = [-1, *range(100), -2, *range(101, 200)]
    assert run(doubles, numbers) == [2 * number for number in numbers]
    assert worked == [-1, -2]


def test_an_edit_redoes_only_its_own_batch(worked):
    sums, run = by_batch(lambda batch: worked.append(batch[0]) or sum(batch)), fresh().run
    numbers = list(range(3 * SIZE + 1))
    run(sums, numbers)
    worked.clear()
    numbers[SIZE + 1] = -1
    assert sum(run(sums, numbers)) == sum(numbers)
    assert worked == [SIZE]


def test_places_count_from_the_start_and_nothing_is_one_batch():
    assert places_where(lambda number: number % SIZE == 1)(range(2 * SIZE + 2)) == [1, SIZE + 1, 2 * SIZE + 1]
    assert by_batch(len)([]) == [0]


@pytest.mark.parametrize("length", [10, ROOM // 10])
def test_the_bound_is_on_size_and_what_is_in_use_outlasts_it(length):
    result_of, run = remembered(lambda _text: Result()), fresh().run
    usual, made = run(result_of, "Asked for each time."), []
    for number in range(5 * ROOM // (length + 50)):
        made.append(weakref.ref(run(result_of, str(number).ljust(length))))
        assert run(result_of, "Asked for each time.") is usual
    kept = sum(result() is not None for result in made)
    assert 0.5 * ROOM < kept * (length + 50) < 2.2 * ROOM


def test_a_result_goes_with_its_memory():
    result_of, context = remembered(lambda _text: Result()), fresh()
    result = weakref.ref(context.run(result_of, "A client's name."))
    assert result() is not None
    del context
    assert result() is None


def test_the_process_keeps_so_many_words_and_nothing_longer(worked):
    upper = by_word(2)(lambda word: worked.append(word) or word.upper())
    long = "no word " * 20
    assert [upper(word) for word in (long, long, "a", "a", "b", "c", "c", "a")][-3:] == ["C", "C", "A"]
    assert worked == [long, long, "a", "b", "c", "a"]


def test_a_draft_that_overfills_the_memory_is_still_remembered_whole(finished_story, monkeypatch, worked):
    monkeypatch.setattr(memory, "ROOM", 100)
    run, read = fresh().run, statement.read
    run(check_text, finished_story)
    monkeypatch.setattr(statement, "read", lambda text, **how: worked.append(text) or read(text, **how))
    for number in range(3):
        gc.collect()
        run(check_text, f"{finished_story}\nWe met on day {number}.\n")
    assert worked == [f"We met on day {number}." for number in range(3)]


def test_no_analysis_outlives_its_report_or_waits_for_a_collection(finished_story):
    gc.disable()
    try:
        report = check_text(f"## Summary\n\nHarbour Foods cut late orders.\n\n## Story\n\n{finished_story}")
        held = [weakref.ref(report.analysis), weakref.ref(report.analysis.groundwork)]
        assert report.analysis.notes
        del report
        assert [each() for each in held] == [None, None]
    finally:
        gc.enable()
