"""One quantity that is told twice in much the same words, or one before and after that is, with two values."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations, islice

from storylint.facts.ledger import Ledger
from storylint.facts.lines import Cited, Line
from storylint.facts.roles import MOVE
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import content_stems
from storylint.reckoning.changes import Pair
from storylint.reckoning.headline import pairs_in, topic_of
from storylint.reckoning.mentions import Mention

# Words that do not make it another quantity.
_NEUTRAL = content_stems("total overall altogether estimated approximately roughly said reached came stood took time")
# Words that do, though most are too common to be anyone's topic.
_FRAMES = re.compile(
    r"\b(?:before|after|afterwards|now|today|still|already|further|another|also|again|then|since|until|later|not|no"
    r"|will|would|could|should|if|each|per|only|first|second|last|next|this year|old|new"
    r"|of (?:these|those|them|which))\b"
)
_NUMBERED = re.compile(r"[^\W\d].*\d|\d\d?(?:st|nd|rd|th)? (?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)|\d{4}")
_MOST_PAIRS = 40


@once_a_statement
def _setting(statement: Statement) -> frozenset[str]:
    """Its names, dates and words of time, which two tellings of one thing would share."""
    names = (entry.identity for entry in statement.entries if entry.kind == "name" and not entry.is_doubtful)
    stamps = (statement.terms.text[stamp.start : stamp.end] for stamp in statement.stamps)
    return frozenset((*names, *stamps, *_FRAMES.findall(statement.terms.text.lower())))


def is_retelling(one: Mention, other: Mention) -> bool:
    """Has one all the words of the other? The one with more may be of a part, so it must be the larger."""
    if _setting(one.line.statement) != _setting(other.line.statement):
        return False
    # Notes and logs give one reading after another in the same words.
    if not all(mention.line.prose.text.endswith(".") and not mention.label for mention in (one, other)):
        return False
    wide, narrow = sorted((one, other), key=lambda mention: len(mention.about - _NEUTRAL))
    shared, extra = wide.about - _NEUTRAL, narrow.about - _NEUTRAL - wide.about
    roles = {mention.amount.role or "total" for mention in (one, other)}
    if len(shared) < 2 or not shared <= narrow.about or len(roles) > 1:
        return False
    is_count = not one.amount.figure.unit
    return not extra or (is_count and len(extra) < 3 and narrow.value > wide.value)


def _episode(line: Line, ledger: Ledger) -> int | None:
    """Where the innermost section starts that is headed with a date or a number, such as "21 October" or "Site 2"."""
    above = (h for h in reversed(ledger.document.headings) if h.start < line.prose.start < h.section_end)
    return next((heading.start for heading in above if _NUMBERED.search(heading.text)), None)


def are_in_episodes(one: Line, other: Line, ledger: Ledger) -> bool:
    return _episode(one, ledger) != _episode(other, ledger)


def _subject(topic: frozenset[str], cited: Cited) -> frozenset[str]:
    return topic - _NEUTRAL - content_stems(" ".join(MOVE.findall(cited.line.prose.text.lower())))


def _is_same(one: Cited, other: Cited) -> bool:
    a, b = one.figure, other.figure
    return a.stated.meets(b.given) or b.stated.meets(a.given)


def _is_slip(one: Cited, other: Cited) -> bool:
    a, b = one.figure, other.figure
    is_alike = a.unit == b.unit and a.period == b.period and not (a.is_bound or b.is_bound)
    return is_alike and b.value / 2 <= a.value <= 2 * b.value and not _is_same(one, other)


def _are_of_one_thing(first: Pair, second: Pair, ledger: Ledger) -> bool:
    lines = first.after.line, second.after.line
    settings = {_setting(line.statement) for line in lines if line.block not in ledger.cells}
    if lines[0].block == lines[1].block or len(settings) != 1 or are_in_episodes(*lines, ledger):
        return False
    fewer, more = sorted((_subject(topic_of(pair, ledger), pair.after) for pair in (first, second)), key=len)
    return bool(fewer) and fewer <= more and 2 * len(fewer) >= len(more)


def retold_pairs(ledger: Ledger, left_out: Collection[int]) -> Iterator[tuple[Cited, Cited]]:
    """As in "from 120 to 45" and, of the same thing, "from 150 to 45". The later, then the earlier."""
    pairs = [pair for pair in islice(pairs_in(ledger), _MOST_PAIRS) if pair.after.line.block not in left_out]
    pairs.sort(key=lambda pair: pair.after.line.index)
    for first, second in combinations(pairs, 2):
        for same, differs in ((0, 1), (1, 0)):
            is_anchored = first[same].figure.value == second[same].figure.value
            if is_anchored and _is_slip(first[differs], second[differs]) and _are_of_one_thing(first, second, ledger):
                yield second[differs], first[differs]
