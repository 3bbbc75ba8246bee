"""Puts another value in a figure's place, in the sentence's own unit, form and article."""

import math
import re
from fractions import Fraction

from storylint.document import Edit, Prose
from storylint.facts.figures import Figure
from storylint.facts.numerals import in_words, write_like
from storylint.facts.units import DAY, HOUR, MINUTE, MONTH, WEEK, YEAR

_LENGTHS = {"year": YEAR, "month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1.0}
_FRACTIONS = {2: "half", 3: "third", 4: "quarter", 5: "fifth", 10: "tenth"}
_MULTIPLES = {2: "doubl", 3: "tripl", 4: "quadrupl"}
_UNIT_WORD = re.compile(r" (second|minute|min|hour|day|week|month|year|point|tonne|mile|dollar|euro|pound)(s?)$")
_ARTICLE = re.compile(r"\b(an?) $", re.IGNORECASE)
_VOWEL_SOUND = re.compile(r"8|1[18](?:,\d{3})*(?!\d)|eight|eleven|hour", re.IGNORECASE)
# Words that hold none of these mean the same wherever they are put, in Markdown, YAML or TOML.
_MARKUP = re.compile(r"[\\`*_\[\]<>\"#|\r\n]")


def _decimals(number: float, least: int, error: float) -> int:
    """The fewest that keep it within this share of itself."""
    return next((places for places in range(least, 6) if abs(round(number, places) - number) <= error * number), 6)


def _counted(count: float, unit: str, in_digits: bool) -> str:
    number = write_like(count, "1" if in_digits else "one", _decimals(count, 0, 0.01))
    return f"{number} {unit}{'s' * (number not in ('1', 'one'))}"


def spoken_length(seconds: float, *, in_digits: bool = True, largest: float = YEAR) -> str:
    """Such as "1 hour 5 minutes". Weeks, months and years are rounded."""
    for unit, smaller, least in (
        ("year", "", 2),
        ("month", "", 3),
        ("week", "", 3),
        ("day", "hour", 2),
        ("hour", "minute", 1),
    ):
        size = _LENGTHS[unit]
        if size <= largest and seconds >= (1 if size == largest else least) * size:
            if not smaller:
                return _counted(round(seconds / size), unit, in_digits)
            whole, part = divmod(round(seconds / _LENGTHS[smaller]), round(size / _LENGTHS[smaller]))
            return _counted(whole, unit, in_digits) + (f" {_counted(part, smaller, in_digits)}" if part else "")
    unit = "minute" if seconds >= MINUTE else "second"
    return _counted(round(seconds / _LENGTHS[unit]), unit, in_digits)


def _renumbered(figure: Figure, value: float) -> str:
    number, (start, end) = value / figure.size, figure.numeral
    own = max(round(-math.log10(figure.precision / figure.size)), 0) if figure.form == "digits" else 0
    error = 0.1 if figure.unit == "seconds" else 0.05 if figure.unit in ("%", "times") else 0.005
    points_group = figure.value >= 1000 * figure.size and "." in figure.digits
    numeral = write_like(number, figure.digits, _decimals(number, own, error), points_group=points_group)
    if not figure.digits[-1:].isdigit() and round(number * 2) % 2 and abs(number % 1 - 0.5) < 0.1 and number > 1:
        numeral = f"{in_words(int(number))} and a half"
    unit = figure.text[end:]
    if unit.startswith("-"):
        numeral = numeral.replace(" and a ", "-and-a-")
    if figure.text.endswith("fold") and not numeral.isalpha():
        unit = "-fold"
    return (
        figure.text[:start] + numeral + _UNIT_WORD.sub(lambda u: f" {u[1]}{'s' * (numeral not in ('1', 'one'))}", unit)
    )


def _length(figure: Figure, seconds: float) -> str:
    count, in_digits = seconds / figure.size, any(map(str.isdigit, figure.text))
    if re.fullmatch(r"\d+h\d\d|(?:\d+ ?[dhm] ?){2,}", figure.text):
        hours, minutes = divmod(round(seconds / MINUTE), 60)
        gap = " " * (" " in figure.text)
        return f"{hours}h{gap}{minutes}m" if figure.text.endswith("m") else f"{hours}h{minutes:02}"
    step = 1 if in_digits and "." not in figure.digits else 0.5
    is_whole = abs(count / step - round(count / step)) * step < 0.01
    is_attribute = figure.text[figure.numeral[1] :].startswith("-")
    # "A three-hour outage" becomes a 95-minute one, and never "a one and a half-hour" one.
    if is_attribute and figure.form != "compound" and figure.size == HOUR and count < 3 and seconds % HOUR:
        return f"{round(seconds / MINUTE)}-minute"
    fits = is_whole or is_attribute or figure.size != HOUR or count > 12
    if figure.form != "compound" and count >= 1 and fits and not figure.digits.lower().startswith("half"):
        return _renumbered(figure, seconds)
    words = spoken_length(seconds, in_digits=in_digits, largest=figure.size)
    return re.sub(r"s\b", "", words).replace(" ", "-") if is_attribute and figure.form != "compound" else words


def _per_cent(value: float) -> str:
    return f"{write_like(value, '1', _decimals(value, 0, 0.05))}%"


def _fraction(value: float) -> str:
    near = min(
        (Fraction(round(value * parts / 100), parts) for parts in _FRACTIONS), key=lambda f: abs(f * 100 - value)
    )
    if near.denominator not in _FRACTIONS or near > 1 or abs(near * 100 - value) > min(2, 0.06 * value):
        return _per_cent(value)
    name = _FRACTIONS[near.denominator]
    return name if name == "half" else f"a {name}" if near.numerator == 1 else f"{in_words(near.numerator)}-{name}s"


def _odds(figure: Figure, value: float) -> str | None:
    near = Fraction(value / 100).limit_denominator(10 if value > 9 else 1000)
    found = re.fullmatch(r"\w+( .*(?:in|every) )(.+)", figure.text)
    has_noun = not re.match(r"\w+[- ](?:in|out)\b", figure.text)
    if found and near and abs(near * 100 - value) <= 0.06 * value and (near.numerator == 1 or not has_noun):
        return write_like(near.numerator, figure.text[:1], 0) + found[1] + write_like(near.denominator, found[2], 0)
    return None if has_noun else _per_cent(value)


def _verb(figure: Figure, value: float, following: str) -> str | None:
    """ "Tickets doubled, from…" can take other words, and "we doubled tickets" only another verb."""
    word = figure.text.lower()
    if figure.unit == "times":
        times = write_like(value, "two", _decimals(value, 0, 0.05))
        if word == "twice" or word.endswith("le"):
            return f"{times} times" if following.startswith((" as", " the", " what", " its", " our")) else None
        if abs(value - round(value)) <= 0.06 * value and round(value) in _MULTIPLES:
            return _MULTIPLES[round(value)] + word[word.rindex("l") + 1 :]
    if word.endswith("ed") and re.match(r"[,.;:]| from| \(|$", following):
        return (
            f"decreased by {_per_cent(value)}" if figure.unit == "%" else f"increased by {_per_cent(100 * value - 100)}"
        )
    return None


def figure_like(figure: Figure, value: float, following: str = "") -> str | None:
    """The words for `value` in this figure's place, before `following`. None where its form cannot say it."""
    match figure.form:
        case "fraction":
            words: str | None = _fraction(value)
            if (
                figure.text.lower() == "half"
                and words != "half"
                and re.match(r" (?:the|our|its|their|all) ", following)
            ):
                words = f"{words} of"
        case "odds":
            words = _odds(figure, value)
        case "verb":
            words = _verb(figure, value, following)
        case _:
            words = _length(figure, value) if figure.unit == "seconds" and value else _renumbered(figure, value)
    return words[0].upper() + words[1:] if words and figure.text[:2].istitle() and figure.text[:2].isalpha() else words


def plain_figure(figure: Figure, value: float) -> str:
    """A value in this figure's unit, for showing the working: in digits, where the figure is a phrase."""
    if figure.form in ("fraction", "odds", "verb"):
        return _per_cent(value) if figure.unit == "%" else write_like(value, "1", _decimals(value, 0, 0.02))
    words = figure_like(figure, value) or ""
    words = re.sub(r"(?:[ -]?(?:x|×|times|fold))$", "", words, flags=re.IGNORECASE) if figure.unit == "times" else words
    return words[0].lower() + words[1:] if figure.form == "words" else words


def replace_words(source: str, prose: Prose, start: int, end: int, words: str) -> Edit | None:
    """Mends an "a" or "an" before them too. None where markup lies within what would change, and would be cut."""
    if prose.text[start:end][:1].isupper() and (start == 0 or prose.text[start - 1] == '"'):
        words = words[:1].upper() + words[1:]
    if article := _ARTICLE.search(prose.text, max(start - 3, 0), start):
        wanted = article[1][0] + "n" * bool(_VOWEL_SOUND.match(words))
        if wanted != article[1]:
            own, figure = prose.source_span(*article.span(1)), prose.source_span(start, end)
            inner = _edit(source, prose, start, end, words)
            return inner and Edit(
                own.start,
                figure.end,
                wanted + source[own.end : inner.start] + inner.text + source[inner.end : figure.end],
            )
    return _edit(source, prose, start, end, words)


def _edit(source: str, prose: Prose, start: int, end: int, words: str) -> Edit | None:
    span = prose.source_span(start, end)
    if not _MARKUP.search(source[span.start : span.end] + words):
        return Edit(span.start, span.end, words)
    # In "**40** minutes", the words that stay the same can be left where they are.
    old, new = prose.text[start:end].split(" "), words.split(" ")
    if len(old) > 1 and len(new) > 1 and old[0] == new[0]:
        return _edit(source, prose, start + len(old[0]) + 1, end, " ".join(new[1:]))
    if len(old) > 1 and len(new) > 1 and old[-1] == new[-1]:
        return _edit(source, prose, start, end - len(old[-1]) - 1, " ".join(new[:-1]))
    return None


def refigure(source: str, prose: Prose, figure: Figure, value: float) -> Edit | None:
    """ "About" stays. "Nearly" and "over" go, since they may not be true of the new value."""
    words = figure_like(figure, value, prose.text[figure.end :])
    hedge = prose.text[figure.start - figure.hedge_length : figure.start].lower()
    keeps_hedge = figure.hedge == "about" or hedge.startswith(("within", "inside", "up to"))
    start = figure.start if keeps_hedge else figure.start - figure.hedge_length
    return replace_words(source, prose, start, figure.end, words) if words else None
