"""One event that a draft puts on two dates, or at two times."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import combinations, pairwise

from storylint.facts.moments import Moment, day_or_none
from storylint.facts.words import content_stems, stem
from storylint.timing.calendar import WrongDate
from storylint.timing.course import Course
from storylint.timing.instants import Instant, elapsed
from storylint.timing.stages import Stage, field_stage

_OCCASIONS = {
    "go-live": r"go[ -]?live|(?:went|going|gone) live|launch\w*|cut[ -]?over|live since|switched on(?= [a-z])",
    "opening": r"opened|opening",
    "start": r"start(?:ed)?|began|kick(?:ed)?[ -]?off|commenced",
    "finish": r"complete[d]?|completion|finish(?:ed)?|ended|hand(?:ed)?[ -]?over|concluded",
}
_OCCASION = re.compile(r"\b(?:" + "|".join(f"({words})" for words in _OCCASIONS.values()) + r")\b")
_GENERAL = frozenset(
    map(stem, "project work programme system rollout new service date official officially finally platform".split())
)
# Another event of the same kind, or a date that was only meant.
_ANOTHER = re.compile(
    r"\b(?:first|second|third|next|other|another|pilot|phase|wave|stage|trial|soft|full|remaining|each|again|re-?\w+ed"
    r"|original\w*|planned|due|target\w*|schedul\w+|expect\w*|will|would|until|before|from|to|between|by|deadline"
    r"|previous\w*|earlier|similar|last (?:year|time|month)|review\w*|follow\w*|not|instead|anniversary|ago)\b"
)
_THE_INCIDENT = re.compile(
    r"\b(?:incident|outage|disruption|failure|breach|attack|downtime)(?: (?:of|on|date|occurred on|happened on"
    r"|began on))?\W*$"
    r"|\b(?:what happened|(?<!not )(?:affected|impacted)) on $|\bevents of $|^\W*(?:date|when)(?: of (?:the )?\w+)?\W*$"
)
_REFERS_BACK = re.compile(r"\b(?:the|that|our|its|their) (?:[a-z-]+ )?([a-z-]+) (?:of|on|dated) $")
_BEGAN_AND_ENDED = re.compile(r"\b(?:began|started)\b[^\0]{0,20}\0,? and\b.*\b(?:ended|finished|complete\w*|last)\b")
_MOST_DATES = 60
_WORDING: dict[Stage, str] = {
    "onset": "began",
    "detected": "was detected",
    "declared": "was declared",
    "mitigated": "was mended",
    "resolved": "was resolved",
}


def _is_lookalike(a: Moment, b: Moment) -> bool:
    """Do they differ in one part only, as a slip of the pen does?"""
    if not (a.first and b.first and a.last and b.last) or (a.first <= b.last and b.first <= a.last):
        return False
    has_days, has_years = a.day and b.day, a.has_year and b.has_year
    years = bool(has_years) and a.first.year != b.first.year
    return years + (a.first.month != b.first.month) + bool(has_days and a.first.day != b.first.day) == 1 or bool(
        has_days and abs(a.first - b.first) <= timedelta(3)
    )


def _two_dates(later: Moment, earlier: Moment, what: str) -> WrongDate:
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
    if not cues or _ANOTHER.search(stamp.lead[-40:]) or re.match(r" ?(?:to|until|and|through|[-–]) ?$", stamp.tail):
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
            if is_same and a.line is not b.line and _is_lookalike(a, b) and not agrees_elsewhere:
                yield _two_dates(b, a, f"The {kind}")
                break


def _recalled(dated: Sequence[Instant]) -> Iterator[WrongDate]:
    """As in "An email came on 17 June" and, later, "the email of 19 June"."""
    days = Counter(instant.moment.first for instant in dated)
    for index, instant in enumerate(dated):
        found = _REFERS_BACK.search(instant.moment.stamp.lead)
        if found and days[instant.moment.first] == 1 and not _ANOTHER.search(found[0] + instant.moment.stamp.tail[:16]):
            telling = [i for i in dated[:index] if stem(found[1]) in content_stems(i.words) and i.day]
            if len({i.day for i in telling}) == 1 and _is_lookalike(telling[0].moment, instant.moment):
                yield _two_dates(instant.moment, telling[0].moment, f"The {found[1]}")


def _is_of_incident(instant: Instant, is_first: bool) -> bool:
    stamp = instant.moment.stamp
    opens = re.fullmatch(r"(?:(?:at \S+ )?on|on the \w+ of|in the \w+ hours of|during the \w+ of) ", stamp.lead)
    is_told = (
        (opens and is_first) or ((opens or is_first) and instant.is_trouble)
    ) and "mitigated" not in instant.stages
    is_named = _THE_INCIDENT.search(stamp.lead or instant.words)
    return bool(is_told or is_named) and not _ANOTHER.search(f"{stamp.lead[-40:]} {stamp.tail[:12]}")


def _incident_dates(dated: Sequence[Instant], course: Course) -> Iterator[WrongDate]:
    """The date that the report opens with, set against the timeline's and against later mentions of the incident."""
    days = [instant for instant in dated if instant.moment.day]
    first = next((i for i in days[:2] if _is_of_incident(i, True) or i.moment.line.index == 0), None)
    if not first or not first.day or first.timeline:
        return
    entries = [i.day for i in course.instants if i.timeline and i.day]
    if entries and all(abs(day - first.day) > timedelta(45) for day in entries) and _is_of_incident(first, True):
        opening = next(i for i in course.instants if i.timeline and i.day)
        stamp = next(e.dated for t in course.timelines for e in t.events if e.moment is opening.moment)
        if max(entries) - min(entries) <= timedelta(2) and stamp.has_year and first.moment.has_year:
            yield _two_dates(stamp, first.moment, "The incident")
    is_field = bool(_THE_INCIDENT.search(first.moment.stamp.lead or first.words))
    told = Counter(instant.day for instant in course.instants)
    for instant in days[days.index(first) + 1 :]:
        if (
            told[instant.day] > 1
            or instant.timeline
            or not _is_of_incident(instant, is_field and instant is days[days.index(first) + 1])
        ):
            continue
        is_named = _THE_INCIDENT.search(instant.moment.stamp.lead)
        is_anniversary = instant.day and (instant.day.month, instant.day.day) == (first.day.month, first.day.day)
        is_one_day = course.timeline is None and not any(i.clock and i.day not in (None, first.day) for i in days)
        is_later = instant.day and timedelta(-3 * bool(is_named or is_field)) <= instant.day - first.day <= timedelta(3)
        if _is_lookalike(first.moment, instant.moment) and (
            is_anniversary
            or (
                is_later
                and (is_named or is_one_day or (is_field and instant is days[days.index(first) + 1] and not entries))
            )
        ):
            yield _two_dates(instant.moment, first.moment, "The incident")


def _stray_years(course: Course) -> Iterator[WrongDate]:
    """A field such as "Declared: 2022-01-05", among others of January 2023."""
    fields = [i.moment for i in course.instants if (i.field or i.timeline) and i.moment.day and i.moment.has_year]
    full = [moment for moment in course.ledger.moments if moment.day and moment.has_year]
    usual = Counter(moment.first.year for moment in full if moment.first).most_common(1)
    usual_days = [moment for moment in full[:_MOST_DATES] if moment.day and moment.day.year == usual[0][0]]
    for instant in course.instants if fields else ():
        moment = instant.moment
        if instant.field and moment in fields and moment.day and abs(moment.day.year - usual[0][0]) == 1:
            meant = day_or_none(usual[0][0], moment.day.month, moment.day.day)
            near = (m for m in usual_days if meant and m.day and abs(m.day - meant) <= timedelta(31))
            if meant and (rival := next(near, None)):
                yield WrongDate(moment, f"The dates beside this one are in {meant.year}.", (meant,), rival=rival)


def _backwards(course: Course) -> Iterator[WrongDate]:
    """As in "from 3 November 2024 to 10 January 2024"."""
    for first, second in pairwise(course.ledger.moments):
        is_range = first.line is second.line and re.fullmatch(r" (?:to|until|through|[-–]) |[-–]", second.stamp.lead)
        is_range = is_range or (
            first.line is second.line and _BEGAN_AND_ENDED.search(f"{first.stamp.lead}\0{second.stamp.lead}")
        )
        is_moved = re.search(r"\b(?:mov|chang|brought|bring|forward|revis|correct|back)", first.stamp.lead)
        if is_range and not is_moved and first.has_year and second.has_year and first.first and second.last:
            meant = second.first and day_or_none(second.first.year + 1, second.first.month, second.first.day)
            if second.last < first.first and second.has_month and meant and meant >= first.first:
                yield WrongDate(second, f"This ends before it begins, on {first.text}.", (meant,), rival=first)


def _two_times(course: Course) -> Iterator[WrongDate]:
    """A field such as "Resolved: 11:21", over a timeline that has "13:11 Incident resolved"."""
    for stage, field in course.fields.items():
        entries = [i for i in course.entries if i.timeline]
        exact = [i for i in entries if field_stage(re.split(r"[.,;(]| (?:in|on|by|via|with) ", i.words)[0]) == stage]
        is_borne_out = any(
            low <= 60
            for i in entries
            if stage in i.stages
            for a, b in ((field, i), (i, field))
            for low, _ in elapsed(a, b)
        )
        if len(exact) == 1 and not is_borne_out:
            times = f"at {field.moment.text} here, and at {exact[0].moment.text} in the timeline"
            why = f"The incident {_WORDING[stage]} {times}."
            yield WrongDate(field.moment, why, rival=exact[0].moment, is_either=True, is_of_time=True)


def occasion_slips(course: Course) -> Iterator[WrongDate]:
    dated = [i for i in course.instants if i.moment.has_month]
    yield from _stray_years(course)
    yield from _backwards(course)
    yield from _two_times(course)
    yield from _named_occasions(dated[:_MOST_DATES])
    yield from _recalled(dated[:_MOST_DATES])
    yield from _incident_dates(dated[:_MOST_DATES], course)
