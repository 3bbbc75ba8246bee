"""What an incident's title and times say, for a part of its summary that no sentence tells."""

import re

from storylint.story.analysis import Analysis
from storylint.story.sections import title_of
from storylint.timing.instants import length_between
from storylint.timing.stages import TROUBLE

# Such as "Postmortem: " or "Incident on 2024-05-02 - ".
_FILING = re.compile(
    r"(?:(?:incident|report|post-?mortem|review|date|on|of|[\d#/-]+)[ ,:–—-]+)*(?<=[,:–—-] )", re.IGNORECASE
)
_DURATION = re.compile(r"\W*(?:(?:total|incident|outage|impact) )?(?:duration|downtime)\W*", re.IGNORECASE)
_LENGTH = re.compile(r"\d[\d.]* ?(?:d|h|m|days?|hours?|min(?:ute)?s?)\b.{0,60}")
# The first entry to mention the trouble may be only when somebody noticed it.
_BEGINS = re.compile(r"(?:\S+ ){0,8}(?:beg[aiu]ns?|start(?:s|ed)?)\b", re.IGNORECASE)
_FEWEST_WORDS = 3
_MINUTE, _HOUR, _DAY = 60, 3600, 86400


def from_title(analysis: Analysis) -> str | None:
    """Only a title that says what went wrong."""
    title = title_of(analysis.document)
    if title is None or any(title.start <= left.start < title.end for left in analysis.document.placeholders):
        return None
    filing = _FILING.match(title.text)
    text = title.text[filing.end() if filing else 0 :].rstrip(". ")
    is_telling = len(text.split()) >= _FEWEST_WORDS and not text.startswith(("What ", "Why ", "How "))
    return f"{text}." if is_telling and TROUBLE.search(text.lower()) else None


def _in_words(seconds: float) -> str:
    counts = zip(divmod(round(seconds / _MINUTE), _HOUR // _MINUTE), ("hour", "minute"), strict=True)
    return " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in counts if count)


def from_table(analysis: Analysis) -> str | None:
    """A length in a cell of its own, such as "4 hours 35 minutes" beside "Duration"."""
    ledger = analysis.ledger
    for line in ledger.lines:
        text = line.statement.terms.text
        if _LENGTH.fullmatch(text) and _DURATION.fullmatch(ledger.label_of(line)):
            return f"The incident lasted {text.rstrip('.')}."
    return None


def from_times(analysis: Analysis) -> str | None:
    """It names both times, so that the writer can see what was counted."""
    course = analysis.course
    start, end = course.fields.get("onset") or course.onset or course.fields.get("detected"), course.end
    if not (start and end and start.clock and end.clock) or "resolved" not in end.stages or course.breaks:
        return None
    is_plain = start.field or (start.timeline is not None and start.is_trouble and _BEGINS.match(start.words))
    is_exact = not (start.clock.hedge or end.clock.hedge)
    # Two times of day cannot show a longer span.
    if not (is_plain and is_exact and (length := length_between(start, end)) and _MINUTE <= length < _DAY):
        return None
    if start.field == "detected":
        return f"It was detected at {start.clock.text} and resolved {_in_words(length)} later, at {end.clock.text}."
    return f"The incident lasted {_in_words(length)}, from {start.clock.text} to {end.clock.text}."
