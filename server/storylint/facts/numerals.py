"""Numerals, in digits or in words: reading one, and writing another in the same manner."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SMALL_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth"
).split()
_TENS_ORDINALS = [tens.replace("ty", "tieth") for tens in _TENS[:4]]
_VALUES = {
    **{word: value for words in (_SMALL, _SMALL_ORDINALS) for value, word in enumerate(words)},
    **{word: 10 * tens for words in (_TENS, _TENS_ORDINALS) for tens, word in enumerate(words, 2)},
}

DIGIT_WORD = "|".join(_SMALL[1:10])
BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[-\s](?:{DIGIT_WORD}))?|{'|'.join(reversed(_SMALL[1:]))})"
_BELOW_1000 = rf"{BELOW_100}(?:\shundred(?:\s(?:and\s)?{BELOW_100})?)?"
SPELT = rf"{_BELOW_1000}(?:\sthousand,?(?:\sand)?\s{_BELOW_1000})?(?:\spoint\s(?:{DIGIT_WORD}))?"
ORDINAL_WORD = (
    rf"(?:(?:{'|'.join(_TENS)})[-\s])?(?:{'|'.join(_SMALL_ORDINALS[1:10])})"
    rf"|{'|'.join(_SMALL_ORDINALS[10:] + _TENS_ORDINALS)}"
)
# 1,250.5 and 12,50,000; 1.250,5 and 1.250.000; 11 000 and 11'000; 1,1; 1250.5
DIGITS = (
    r"\d{1,3}(?:,\d{2,3}){0,5},\d{3}(?!\d)(?:\.\d{1,9})?"
    r"|[1-9]\d{0,2}(?:(?:\.\d{3}){1,5},\d{1,9}|(?:\.\d{3}){2,5}(?!\.?\d))"
    r"|[1-9]\d{0,2}(?:[ ']\d{3}){1,5}(?![\d:]|,\d{3})(?:[.,]\d{1,2})?"
    r"|\d{1,4},\d{1,2}(?![\d]|,\d)|0,\d{1,9}"
    r"|\d{1,15}(?:\.\d{1,9})?"
)
_DECIMAL_COMMA = re.compile(r"[\d. ']+,(?:\d\d?|\d{4,})|0,\d+|\d+(?:\.\d{3})+,\d+")
_ONE_POINT_GROUP = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def is_continental(digits: str) -> bool:
    """Does it surely part decimals with a comma, or thousands with a point?"""
    return bool(_DECIMAL_COMMA.fullmatch(digits)) or digits.count(".") > 1


def is_ambiguous(digits: str) -> bool:
    """1.250 is one and a quarter in London, and over a thousand in Berlin."""
    return bool(_ONE_POINT_GROUP.fullmatch(digits))


def plain_digits(digits: str, *, points_group: bool = False) -> str:
    """With no grouping, and a decimal point."""
    if is_continental(digits) or (points_group and is_ambiguous(digits)):
        return re.sub(r"[. ']", "", digits).replace(",", ".")
    return re.sub(r"[, ']", "", digits)


def _sum_of(words: str) -> int:
    thousands = rest = 0
    for word in re.findall(r"\w+", words):
        if word == "thousand":
            thousands, rest = 1000 * (rest or 1), 0
        elif word == "hundred":
            rest = 100 * (rest or 1)
        else:
            rest += _VALUES.get(word, 0)
    return thousands + rest


def spelt_digits(words: str) -> str:
    """The digits of what `SPELT` or `ORDINAL_WORD` matched, or of `21st` or `Q3`. `a`, `an` and no word at all are 1.

    The patterns have already done the parsing. Of the libraries that would do it again, text2num has no wheel for
    Intel Macs, and number-parser and word2number misread "one thousand, two hundred".
    """
    if digits := re.search(r"\d+", words):
        return digits[0]
    whole, point, tenths = words.casefold().partition("point")
    return f"{_sum_of(whole)}.{_sum_of(tenths)}" if point else str(_sum_of(whole) or 1)


def in_words(number: int) -> str:
    """Digits from 100 up."""
    if not 0 <= number < 100:
        return f"{number:,}"
    if number < 20:
        return _SMALL[number]
    return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")


def write_like(number: float, model: str, decimals: int, *, points_group: bool = False) -> str:
    """In words or in digits, and with the separators, as `model` is."""
    rounded = round(number, decimals)
    if not any(map(str.isdigit, model)) and rounded == int(rounded) and rounded < 100:
        return in_words(int(rounded))
    text = f"{rounded:,.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if decimals and not re.search(r"[.,]\d0$", model) else text
    if re.search(r"\d,\d\d,\d{3}", model):
        return re.sub(r"(?<=\d)(?=(\d\d)*\d{3}(\.|$))", ",", text.replace(",", ""))
    is_foreign = is_continental(model) or (points_group and is_ambiguous(model))
    group = next((mark for mark in " '" if re.search(rf"\d{mark}\d", model)), "." if is_foreign else ",")
    is_ungrouped = bool(re.match(r"\d{4}", model))
    return text.translate({ord(","): "" if is_ungrouped else group, ord("."): "," if is_foreign else "."})
