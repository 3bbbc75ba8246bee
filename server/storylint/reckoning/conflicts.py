"""One quantity with two values. Where it is unsure that two figures measure the same thing, nothing is said."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from storylint.document import Heading
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Cited
from storylint.facts.units import CURRENCIES
from storylint.memory import remembered
from storylint.reckoning.headline import is_worked_out
from storylint.reckoning.mentions import Mention, Reference, mentions_of
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.retellings import are_in_episodes, is_retelling, retold_pairs
from storylint.reckoning.witnesses import is_derived, repeats, stand_together

# How many earlier mentions of its kind each is set against, and how many a title or a label is.
_REACH, _FAR_REACH = 24, 100
_MOST_APART = 2
_THE_WHOLE = re.compile(r"\b(?:all|those|these|our|its|their|of the) $")


class Conflict(NamedTuple):
    said: Cited
    other: Cited


def _are_of_other_times(one: Mention, other: Mention) -> bool:
    """As in "In 2023 …" and "During 2024 …". Two days may be those of an event and of its mending."""
    a, b = ([s.date for s in own.line.statement.stamps if s.date and not s.date.day] for own in (one, other))
    return bool(a and b) and not any(first.agrees(second) for first in a for second in b)


def _differ(one: Mention, other: Mention) -> bool:
    """Are they in the same terms, and yet neither a fair way to say the other?"""
    a, b = one.amount.figure, other.amount.figure
    is_alike = a.per == b.per and (a.period == b.period or not (a.period and b.period))
    is_same = a.agrees(b) or a.stated.meets(b.given) or b.stated.meets(a.given)
    return one.line is not other.line and is_alike and not (is_same or a.is_bound or b.is_bound)


def _could_be_one(one: Mention, other: Mention) -> bool:
    roles = {one.amount.role, other.amount.role} - {"", "total"}
    is_apart = one.reference.is_set_apart or other.reference.is_set_apart or _are_of_other_times(one, other)
    return len(roles) < 2 and not is_apart and _differ(one, other)


def _is_near(one: Mention, other: Mention) -> bool:
    is_actual = "target" not in (one.amount.role, other.amount.role)
    return is_actual and 1 / _MOST_APART <= other.value / one.value <= _MOST_APART


def _share_a_word(one: Mention, other: Mention) -> bool:
    """ "Silent" and "silence" have different stems."""
    return not {word[:5] for word in one.about}.isdisjoint(word[:5] for word in other.about)


def _changed_digits(one: Mention, other: Mention) -> list[int]:
    a, b = one.reference.digits, other.reference.digits
    if a == b or len(a) != len(b) or one.amount.figure.size != other.amount.figure.size or len(a.strip("0")) < 2:
        return []
    return [index for index in range(len(a)) if a[index] != b[index]]


def _swapped(mention: Mention, same_digits: Sequence[Mention], neighbours: Neighbours) -> Mention | None:
    """As in "£88,200" and, later, "£82,800"."""
    for other in reversed(same_digits):
        places = _changed_digits(mention, other)
        if len(places) != 2 or places[1] != places[0] + 1 or not 0.1 < mention.value / other.value < 10:
            continue
        is_alike, is_count = mention.kind == other.kind != "", not mention.amount.figure.unit
        told = (mention.line.statement.stems | mention.label) & (other.line.statement.stems | other.label)
        told = told - {mention.kind} if is_alike else told
        signs = len(told) + mention.reference.recalls + (is_alike and is_count)
        signs += (mention.value > 999) + (len(mention.reference.digits.strip("0")) > 2)
        if signs > (1 if is_alike else 2) and _could_be_one(mention, other):
            return None if repeats(mention, neighbours) and repeats(other, neighbours) else other
    return None


def _mistyped(mention: Mention, earlier: Sequence[Mention], neighbours: Neighbours) -> Mention | None:
    """As in "88 crew members were blocked" and, later, "the 98 blocked crew members"."""
    if mention.amount.figure.unit or not (mention.reference.recalls or mention.amount.role == "before"):
        return None
    for other in reversed(earlier):
        is_akin = mention.about & other.line.statement.stems - {mention.kind} and other.amount.role != "target"
        if len(_changed_digits(mention, other)) == 1 and is_akin and _could_be_one(mention, other):
            is_new = not any(cited.line.index < mention.line.index for cited in repeats(mention, neighbours))
            return other if is_new and not is_derived(mention, neighbours) else None
    return None


def _misremembered(mention: Mention, same_length: Sequence[Mention], neighbours: Neighbours) -> Mention | None:
    """As in "5,200 people" and, later, "those 6,200 writers": never given, and a digit from one that was."""
    figure = mention.amount.figure
    is_money = figure.unit in CURRENCIES
    if figure.unit and not is_money:
        return None
    rivals = [other for other in same_length if _is_near(mention, other) and len(_changed_digits(mention, other)) == 1]
    if len({other.value for other in rivals}) != 1 or not _could_be_one(mention, rivals[-1]):
        return None
    other = rivals[-1]
    if is_money:
        is_akin = len(mention.reference.digits.strip("0")) > 2 or _share_a_word(mention, other)
    else:
        is_whole = mention.value >= 100 and other.amount.role != "change" and _THE_WHOLE.search(mention.amount.lead)
        is_akin = mention.kind == other.kind != "" or bool(is_whole)
    return other if is_akin and not (repeats(mention, neighbours) or is_derived(mention, neighbours)) else None


def _only_says_when(mention: Mention) -> bool:
    """ "In the twelve months after" does, but "of the 58-minute silence" measures the silence."""
    return mention.amount.is_frame and "-" not in mention.amount.figure.text


def _recalled(mention: Mention, earlier: Sequence[Mention], neighbours: Neighbours) -> Mention | None:
    """As in "140 servers" and, later, "all 120 servers"."""
    reference, unit = mention.reference, mention.amount.figure.unit
    if not reference.recalls or mention.value < 4 or unit in ("%", "times") or _only_says_when(mention):
        return None
    rivals = [
        other
        for other in earlier
        if _is_near(mention, other) and other.value > 2
        if reference.narrowing <= other.line.statement.stems | other.label
        if (_share_a_word(mention, other) if unit else other.amount.role != "change")
    ]
    if len({other.value for other in rivals}) != 1 or not _could_be_one(mention, rivals[-1]):
        return None
    same = repeats(mention, neighbours)
    is_known = any(c.line.index < mention.line.index or c.amount.noun == mention.amount.noun for c in same)
    return None if is_known or is_derived(mention, neighbours) else rivals[-1]


@remembered
def _has_rival(reference: Reference, earlier: tuple[Reference, ...]) -> bool:
    """Has any of them another value, and two of its words?"""
    value = reference.amount.figure.value
    return any(len(other.about & reference.about) > 1 and other.amount.figure.value != value for other in earlier)


def _retold(mention: Mention, earlier: Sequence[Mention], neighbours: Neighbours) -> Mention | None:
    """As in "312 orders failed during the outage" and, later, "During the outage 340 orders failed"."""
    if mention.value < 4 or mention.amount.is_frame:
        return None
    about = mention.about
    rivals = [other for other in earlier if len(other.reference.about & about) > 1 and is_retelling(mention, other)]
    if len({other.value for other in rivals}) != 1:
        return None
    other = rivals[-1]
    # Side by side, or in one list, two like sentences are meant to be compared.
    blocks = neighbours.ledger.document.blocks
    is_apart = blocks[mention.line.block].group != blocks[other.line.block].group
    is_apart = is_apart and not are_in_episodes(mention.line, other.line, neighbours.ledger)
    is_slip = is_apart and _is_near(mention, other) and _could_be_one(mention, other)
    return other if is_slip and not is_derived(mention, neighbours) else None


def _labelled(mention: Mention, prose: Sequence[Mention], neighbours: Neighbours) -> Mention | None:
    """A table's or a box's figure that the prose never gives, where the prose gives another under its name."""
    rivals = [
        other
        for other in prose
        if 2 * len(mention.label & {*other.about, other.kind}) >= len(mention.label)
        if _is_near(mention, other) and other.amount.role != "change" and not repeats(other, neighbours)
    ]
    if len(rivals) != 1 or mention.amount.role == "change" or not _differ(mention, rivals[0]):
        return None
    is_told = any(cited.line.block not in neighbours.ledger.cells for cited in repeats(mention, neighbours))
    return None if is_told or is_derived(mention, neighbours) or is_derived(rivals[0], neighbours) else rivals[0]


def _titled(mention: Mention, alike: Sequence[Mention], neighbours: Neighbours) -> Mention | None:
    """A title's figure that the story never gives."""
    figure, body = mention.amount.figure, [other for other in alike if other.line is not mention.line]
    is_converted = any(figure.stated_for(o.amount.figure.period).meets(o.amount.figure.given) for o in body)
    if (mention.value < 4 and not figure.unit) or is_converted or repeats(mention, neighbours):
        return None
    rivals = [
        other
        for other in body
        if not figure.unit or mention.about & other.about or (other.reference.recalls and figure.unit == "seconds")
        if (mention.amount.role == "change") == (other.amount.role == "change") and not other.amount.is_frame
        if _is_near(mention, other) and _differ(mention, other)
    ]
    most = max((len(mention.about & other.about) for other in rivals), default=0)
    rivals = [other for other in rivals if len(mention.about & other.about) == most]
    if len({other.value for other in rivals}) != 1:
        return None
    return None if is_worked_out(mention.amount, neighbours) or is_derived(mention, neighbours) else rivals[0]


def _rivals(
    ledger: Ledger, left_out: Collection[int], neighbours: Neighbours
) -> Iterator[tuple[Mention, Mention | None]]:
    kinds: dict[str, list[Mention]] = defaultdict(list)
    references: dict[str, list[Reference]] = defaultdict(list)
    digits: dict[tuple[str, str], list[Mention]] = defaultdict(list)
    lengths: dict[tuple[str, int], list[Mention]] = defaultdict(list)
    unnamed: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions_of(ledger, left_out):
        reference, unit = mention.reference, mention.amount.figure.unit
        earlier, twins = kinds[mention.kind], digits[unit, reference.sorted_digits]
        same_length = lengths[unit, len(reference.digits)]
        # Cells are set against the prose, and not against each other.
        if mention.line.block not in ledger.cells or len(ledger.cells[mention.line.block][1]) == 2:
            # Among very many amounts of one kind, two with the same digits are chance.
            if twins and reference.digits and len(earlier) < 2 * _REACH:
                yield mention, _swapped(mention, twins[-_REACH:], neighbours)
            if reference.recalls or mention.amount.role == "before":
                names = {mention.kind, *reference.narrowing} if not unit else ()
                near = earlier[-_REACH:] if mention.kind else []
                near = near or [other for name in names for other in unnamed.get(name, [])[-_REACH:]]
                yield mention, _mistyped(mention, near, neighbours) or _recalled(mention, near, neighbours)
            if reference.recalls and len(same_length) < _REACH:
                yield mention, _misremembered(mention, same_length, neighbours)
            is_told = mention.kind and len(mention.about) > 1 and not mention.label
            if is_told and _has_rival(reference, tuple(references[mention.kind][-_REACH:])):
                yield mention, _retold(mention, earlier[-_REACH:], neighbours)
        earlier.append(mention)
        references[mention.kind].append(reference)
        twins.append(mention)
        same_length.append(mention)
        for name in mention.about if reference.is_unnamed else ():
            unnamed[name].append(mention)
    kinds.pop("", None)
    for alike in kinds.values():
        prose = [mention for mention in alike if not mention.label][:_FAR_REACH]
        if alike[0].line.index == 0 and isinstance(alike[0].line.prose, Heading):
            yield alike[0], _titled(alike[0], alike[:_FAR_REACH], neighbours)
        for mention in [mention for mention in alike if mention.label][:_FAR_REACH] if prose else ():
            yield mention, _labelled(mention, prose, neighbours)


def conflicts(ledger: Ledger, left_out: Collection[int] = ()) -> Iterator[Conflict]:
    """Each pair of values once. `left_out` are blocks whose figures change from one to the next, as in a timeline."""
    neighbours, seen = Neighbours(ledger), set()
    for mention, other in _rivals(ledger, left_out, neighbours):
        if other and {mention.value, other.value} not in seen and not stand_together(mention, other, neighbours):
            seen.add(frozenset({mention.value, other.value}))
            yield Conflict(mention.cited, other.cited)
    for said, earlier in retold_pairs(ledger, left_out):
        if (values := frozenset({said.figure.value, earlier.figure.value})) not in seen:
            seen.add(values)
            yield Conflict(said, earlier)
