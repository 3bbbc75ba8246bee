import re

import pytest

from storylint.facts.numerals import ORDINAL_WORD, SPELT, in_words, spelt_digits

NUMERAL = re.compile(f"{ORDINAL_WORD}|{SPELT}", re.IGNORECASE)


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("Forty two", "42"),
        ("two hundred and five", "205"),
        ("twelve hundred", "1200"),
        ("ninety-nine hundred and five", "9905"),
        ("one thousand, two hundred", "1200"),
        ("three hundred and six thousand and seventy-one", "306071"),
        ("twenty point one", "20.1"),
        ("third", "3"),
        ("twelfth", "12"),
        ("Eighteenth", "18"),
        ("twenty-first", "21"),
        ("fortieth", "40"),
    ],
)
def test_a_numeral_in_words_is_read(words, digits):
    assert NUMERAL.fullmatch(words)
    assert spelt_digits(words) == digits


def test_digits_stay_and_an_article_is_one():
    assert [spelt_digits(text) for text in ("21st", "Q3", "03", "a", "An", "")] == ["21", "3", "03", "1", "1", "1"]


def test_what_is_written_in_words_reads_back():
    assert [int(spelt_digits(in_words(number))) for number in range(1, 100)] == list(range(1, 100))


@pytest.mark.parametrize("word", ["umpteenth", "Juneteenth"])
def test_a_word_that_only_ends_like_an_ordinal_is_none(word):
    assert not NUMERAL.fullmatch(word)
