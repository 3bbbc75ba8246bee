"""The claims in the body that differ from one in the summary, and how surely each is about the same thing."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date as calendar_date
from functools import cached_property

from storylint.coverage.dates import Date
from storylint.coverage.figures import Figure
from storylint.coverage.labels import Name
from storylint.coverage.names import acronyms, core, is_near_miss
from storylint.document import Prose
from storylint.summary.claims import HEADLINE_KINDS, Claim, Placed, likeness, statement_of

# Its likeness, with any further evidence added and doubt taken off; and where it stands.
Rival = tuple[float, Prose, Claim]
# When the body also has the summary's value, a rival must fit this much better. Past `_SURE_FIT`, none does.
_HANDICAP = 1.1
_SURE_FIT = 5.0


class Body:
    def __init__(self, proses: Sequence[Prose]) -> None:
        self._statements = [statement_of(prose.text) for prose in proses]
        self.by_kind: dict[str, list[tuple[Prose, Claim]]] = defaultdict(list)
        for prose, statement in zip(proses, self._statements, strict=True):
            for claim in statement.claims:
                self.by_kind[claim.kind].append((prose, claim))

    def has_word(self, *forms: str) -> bool:
        return any(not statement.vocabulary.isdisjoint(forms) for statement in self._statements)

    @cached_property
    def names(self) -> dict[str, list[tuple[Prose, Claim]]]:
        """The mentions of each name, leaving out words that have a capital only where they open a sentence."""
        mentions = defaultdict(list)
        for prose, claim in self.by_kind["name"]:
            mentions[claim.identity].append((prose, claim))
        return {
            identity: found
            for identity, found in mentions.items()
            if any(not claim.is_doubtful or " " in prose.text[claim.start : claim.end] for prose, claim in found)
        }


def _resemblance(name: Name, other: Name, unknown: Sequence[str]) -> float:
    """A slip usually keeps a name's shape, and often most of its letters."""
    is_misspelt = any(is_near_miss(key, word.key) for key in unknown for word in other)
    is_one_word_off = len(name) == len(other) > 1 and sum(a.key != b.key for a, b in zip(name, other, strict=True)) == 1
    doubt = 2 * (name[0].is_acronym != other[0].is_acronym) + (len(name) != len(other))
    # Writers leave acronyms unexplained, and camel case is for identifiers.
    return 1.5 * is_misspelt + is_one_word_off - doubt - (not name[0].text.istitle()) - name[0].is_acronym / 2


def _has_same_neighbour(a: Claim, b: Claim) -> bool:
    return b.before[0] == a.before[0] in a.around or b.after[0] == a.after[0] in a.around


def _name_rivals(said: Placed, name: Name, body: Body) -> Iterator[Rival]:
    """Only a name that the body never uses can be a slip, and only for one that its sentence does not give too."""
    claim = said.claim
    unknown = [w.key for w in core(name) if not body.has_word(w.key, w.stem, w.key.removesuffix("s"))]
    if not unknown or body.has_word(claim.identity) or not acronyms(name).isdisjoint(body.names):
        return
    beside = {other.identity for other in statement_of(said.prose.text).claims}
    for mentions in body.names.values():
        near = [(prose, told) for prose, told in mentions if not claim.around.keys().isdisjoint(told.around)]
        # With no word around it in common, only its spelling could tie a name to this one.
        if not near and mentions[0][1].identity[:1] != claim.identity[:1]:
            continue
        prose, told = max(near or mentions[:1], key=lambda m: len(claim.around.keys() & m[1].around.keys()))
        if not isinstance(told.what, tuple) or claim.identity in told.identity or told.identity in beside:
            continue
        # "In Europe" is a slip only for another place, and not for a word that the sentence already has.
        is_no_place = claim.before[0] == "in" and all(other.before[0] != "in" for _, other in mentions)
        if is_no_place or (len(told.what) == 1 and told.what[0].stem in claim.around):
            continue
        company = {token for _, other in near for token in other.around if token in claim.around}
        evidence = (
            _resemblance(name, told.what, unknown)
            + any(_has_same_neighbour(claim, other) for _, other in near)
            + len(company) / max(len(claim.around), 1)
            + 0.3 * math.log(len(mentions))
        )
        yield likeness(claim, told) + evidence - 1.5 * claim.is_doubtful, prose, told


def _handicap(support: Sequence[float]) -> float:
    """What a rival must make up, given how well the places fit where the body agrees."""
    return max(support) + _HANDICAP if support else 0


def _has_right_weekday(said: Placed, date: Date) -> bool:
    with suppress(ValueError):
        weekday = calendar_date(date.year or 0, min(date.months, default=0), date.day or 0).weekday()
        return said.claim.before[0] == f"{weekday} weekday"
    return False


def _date_rivals(said: Placed, date: Date, is_first: bool, body: Body) -> Iterator[Rival]:
    claim = said.claim
    dates = [(prose, told, told.what) for prose, told in body.by_kind["date"] if isinstance(told.what, Date)]
    has_year = not date.year or any(other.year == date.year for _, _, other in dates)
    agreeing = [told for _, told, other in dates if has_year and other.agrees(date) and (other.day or not date.day)]
    handicap = _handicap([likeness(claim, told) for told in agreeing])
    # A timeline's dates have no words around them, but a summary's first date is the day that the story tells of.
    is_the_day = is_first and date.day and not _has_right_weekday(said, date)
    for prose, told, other in dates:
        if other.overlaps(date) and not other.agrees(date):
            differences = (date.day != other.day) + (date.months != other.months)
            is_close = other.day and (differences <= 1 or not has_year)
            evidence = 2 * bool(is_the_day and is_close) + (0 if has_year else 0.5) - 0.01 * differences
            yield likeness(claim, told) + evidence - handicap, prose, told


def _figure_rivals(claim: Claim, figure: Figure, body: Body) -> Iterator[Rival]:
    figures = [(prose, told, told.what) for prose, told in body.by_kind[claim.kind] if isinstance(told.what, Figure)]
    handicap = _handicap([likeness(claim, told) for _, told, other in figures if figure.agrees(other)])
    # "One node" is as often an article as a count.
    if handicap >= _SURE_FIT or figure.text.lower() == "one":
        return
    # Where the body has few shares, or few durations in hours, each is likelier to be the one meant.
    alike = [other for _, _, other in figures if claim.kind != "seconds" or other.precision == figure.precision]
    rarity = 0.7 / len({other.value for other in alike}) if alike and claim.kind in HEADLINE_KINDS else 0
    for prose, told, other in figures:
        if not figure.agrees(other) and ("per" in claim.after[:2]) <= ("per" in told.after or "a" in told.after):
            evidence = rarity if claim.kind != "seconds" or other.precision == figure.precision else 0
            yield likeness(claim, told) + evidence - handicap, prose, told


def rivals_of(said: Placed, is_first_of_kind: bool, body: Body) -> Iterator[Rival]:
    what = said.claim.what
    if isinstance(what, Figure):
        return _figure_rivals(said.claim, what, body)
    return (
        _date_rivals(said, what, is_first_of_kind, body) if isinstance(what, Date) else _name_rivals(said, what, body)
    )
