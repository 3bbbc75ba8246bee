"""One event that a draft puts on two dates."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import combinations, pairwise

from storylint.facts.moments import Moment, day_or_none
from storylint.facts.words import content_stems, stem
from storylint.timing.calendar import WrongDate
from storylint.timing.course import Course
from storylint.timing.instants import Instant

_OCCASIONS = {
    "go-live": r"go[ -]?live|(?:went|going|gone) (?:live|online)|launch\w*|cut[ -]?over|live since"
    r"|switched on(?= [a-z])|commission(?:ed|ing)|in(?:to)? (?:service|force)|took effect",
    "opening": r"opened|opening",
    "start": r"start(?:ed)?|began|kick(?:ed)?[ -]?off|commenced|took on",
    "finish": r"complete[d]?|completion|finish(?:ed)?|ended|hand(?:ed)?[ -]?over|concluded",
}
_OCCASION = re.compile(r"\b(?:" + "|".join(f"({words})" for words in _OCCASIONS.values()) + r")\b")
_GENERAL = frozenset(
    map(stem, "project work programme system rollout new service date official officially finally platform".split())
)
# Another event of the same kind, or a date that was only meant.
ANOTHER = re.compile(
    r"\b(?:first|second|third|next|other|another|pilot|phase|wave|stage|trial|soft|full|remaining|each|again|re-?\w+ed"
    r"|original\w*|planned|due|target\w*|schedul\w+|expect\w*|will|would|until|before|from|to|between|by|deadline"
    r"|previous\w*|earlier|similar|last (?:year|time|month)|review\w*|follow\w*|not|instead|anniversary|ago)\b"
)
_REFERS_BACK = re.compile(r"\b(?:the|that|our|its|their) (?:[a-z-]+ )?([a-z-]+) (?:of|on|dated) $")
_BEGAN_AND_ENDED = re.compile(r"\b(?:began|started)\b[^\0]{0,20}\0,? and\b.*\b(?:ended|finished|complete\w*|last)\b")
_NAMES_EVENT = re.compile(r" ([a-z-]+)\b")
_PAST = re.compile(r"\w\wed\b|\b(?:was|were|began|went|took|held)\b")
_MOST_DATES = 60


def is_lookalike(a: Moment, b: Moment) -> bool:
    """Do they differ in one part only, as a slip of the pen does?"""
    if not (a.first and b.first and a.last and b.last) or (a.first <= b.last and b.first <= a.last):
        return False
    has_days, has_years = a.day and b.day, a.has_year and b.has_year
    years = bool(has_years) and a.first.year != b.first.year
    return years + (a.first.month != b.first.month) + bool(has_days and a.first.day != b.first.day) == 1 or bool(
        has_days and abs(a.first - b.first) <= timedelta(3)
    )


def two_dates(later: Moment, earlier: Moment, what: str) -> WrongDate:
    why = f"{what} is dated both {earlier.date_text} and {later.date_text}."
    return WrongDate(later, why, rival=earlier, is_either=True)


def _occasion(instant: Instant) -> tuple[str, frozenset[str]] | None:
    """Which kind of event it is, and the words that say whose."""
    words, stamp = instant.words.lower(), instant.moment.stamp
    if stamp.tail.startswith(",") and not stamp.lead.strip(" ,").endswith(("live on", "launch on")):
        words = f"{words} {stamp.tail}" if re.search(r"(?:^|, )(?:on|in) $", stamp.lead) else words
    clause_lead = words.partition("  ")[0].partition(" ,")[0]
    cues = list(_OCCASION.finditer(words))
    cues = [
        cue
        for cue in cues
        if not re.search(r"\b(?:after|before|since|when)\b(?! the \S+ o[nf] )", words[len(clause_lead) : cue.start()])
    ]
    if not cues or ANOTHER.search(stamp.lead[-40:]) or re.match(r" ?(?:to|until|and|through|[-–]) ?$", stamp.tail):
        return None
    cue = min(cues, key=lambda found: abs(found.end() - len(clause_lead)))
    own = re.split(r"[,;:]|\b(?:and|since|after|when)\b", words[: cue.start()])[-1].split()[-4:]
    own += re.split(r"[,;:.]|\b(?:on|in|with|and|by)\b", words[cue.end() :])[0].split()[:4]
    return list(_OCCASIONS)[(cue.lastindex or 1) - 1], content_stems(" ".join(own)) - _GENERAL


def _named_occasions(dated: Sequence[Instant]) -> Iterator[WrongDate]:
    kinds = defaultdict(list)
    for instant in dated:
        if not instant.timeline and (found := _occasion(instant)):
            kinds[found[0]].append((instant.moment, found[1]))
    for kind, told in kinds.items():
        for (a, whose), (b, other) in combinations(told, 2):
            is_same = whose == other or (not (whose and other) and len({own for _, own in told} - {frozenset()}) == 1)
            agrees_elsewhere = len(told) > 2 and all(
                any(third.first == m.first and third not in (a, b) for third, _ in told) for m in (a, b)
            )
            if is_same and a.line is not b.line and is_lookalike(a, b) and not agrees_elsewhere:
                yield two_dates(b, a, f"The {kind}")
                break


def _event_words(instant: Instant) -> frozenset[str]:
    """The words beside a date that say what happened, cut short so that "serviced" is "service"."""
    near = instant.words
    kinds = {list(_OCCASIONS)[(cue.lastindex or 1) - 1] for cue in _OCCASION.finditer(near.lower())}
    return frozenset(word[:5] for word in content_stems(near) - _GENERAL) | kinds


def _recalled(dated: Sequence[Instant]) -> Iterator[WrongDate]:
    """As in "An email came on 17 June" and, later, "the email of 19 June" or "the 19 June email"."""
    days = Counter(instant.moment.first for instant in dated)
    for index, instant in enumerate(dated):
        stamp = instant.moment.stamp
        found = _REFERS_BACK.search(stamp.lead) or (stamp.lead.endswith("the ") and _NAMES_EVENT.match(stamp.tail))
        if not found or days[instant.moment.first] > 1 or ANOTHER.search(found[0].replace("first", "")):
            continue
        cue = _OCCASION.fullmatch(found[1])
        name = list(_OCCASIONS)[(cue.lastindex or 1) - 1] if cue else stem(found[1])[:5]
        telling = [
            i for i in dated[:index] if i.day and i.moment.line is not instant.moment.line and name in _event_words(i)
        ]
        if len({i.day for i in telling}) == 1 and is_lookalike(telling[0].moment, instant.moment):
            yield two_dates(instant.moment, telling[0].moment, f"The {found[1]}")


def _told_twice(dated: Sequence[Instant]) -> Iterator[WrongDate]:
    """Two dates that differ by a slip of the pen, with much the same words beside them."""
    days = Counter(instant.moment.first for instant in dated)
    # With no verb in the past, it is a due date.
    told = [(i, _event_words(i)) for i in dated if i.day and not i.timeline and _PAST.search(i.words)]
    for (a, one), (b, other) in combinations(told, 2):
        shared, is_rare = one & other, min(days[a.moment.first], days[b.moment.first]) == 1
        is_same = len(shared) > 1 and 2 * len(shared) > min(len(one), len(other))
        contrasts = [set(ANOTHER.findall(instant.words.lower())) for instant in (a, b)]
        if (
            is_same
            and is_rare
            and a.moment.line.block != b.moment.line.block
            and contrasts[0] == contrasts[1] <= {"first"}
        ):
            yield from [two_dates(b.moment, a.moment, "One event")] * is_lookalike(a.moment, b.moment)


def _backwards(course: Course) -> Iterator[WrongDate]:
    """As in "from 3 November 2024 to 10 January 2024"."""
    for first, second in pairwise(course.ledger.moments):
        if first.line is not second.line:
            continue
        is_range = re.fullmatch(r" (?:to|until|through|[-–]) |[-–]", second.stamp.lead)
        is_range = is_range or _BEGAN_AND_ENDED.search(f"{first.stamp.lead}\0{second.stamp.lead}")
        is_moved = re.search(r"\b(?:mov|chang|brought|bring|forward|revis|correct|back)", first.stamp.lead)
        if is_range and not is_moved and first.has_year and second.has_year and first.first and second.last:
            meant = second.first and day_or_none(second.first.year + 1, second.first.month, second.first.day)
            if second.last < first.first and second.has_month and meant and meant >= first.first:
                yield WrongDate(second, f"This ends before it begins, on {first.text}.", (meant,), rival=first)


def occasion_slips(course: Course) -> Iterator[WrongDate]:
    dated = [i for i in course.instants if i.moment.has_month]
    yield from _backwards(course)
    yield from _named_occasions(dated[:_MOST_DATES])
    yield from _recalled(dated[:_MOST_DATES])
    yield from _told_twice(dated[:_MOST_DATES])
