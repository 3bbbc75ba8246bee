"""The stamps that may give an entry of a timeline its time, by where they stand in their block."""

import re

from storylint.facts.ledger import Ledger
from storylint.facts.moments import Moment

_OPENS = re.compile(r"\W*(?:(?:ca|c|approx|approximately|about|around|circa|utc|gmt)\W+)?")
_AT = re.compile(r"\W*(?:at|by|from) (?:about |around |approximately |~)?")
_ON = re.compile(r"\W*on ")
STATUS = re.compile(r"\W*(?:resolved|monitoring|identified|investigating|update[ \d]*|completed|mitigated|posted)\W+")
_ONLY_A_DAY = re.compile(r"\W*(?:(?:date|day(?: \d+)?|timeline|on)\W+)?")
_AFTER_A_DAY = re.compile(r"\W*(?:\(.*\)|all times.*)?\W*")
_ASIDE = re.compile(r" ?\([^()]*\)\W*")
_CLOSES = re.compile(r"(?:[(\[@–—-]|\b(?:at|by)) ?(?:about |around |~)?$")
_ENDS_LABEL = re.compile(r"[)\]]?(?::| [-–—]) \w")
_LONGEST_LABEL = 30
_BETWEEN_ENTRIES = re.compile(r"(?:^|[;|•]|^time ?line:)\W*$")
# Fewer times than this in one paragraph are prose.
_LEAST_INLINE = 4


def is_alone(moment: Moment) -> bool:
    """Is the stamp all that its cell says?"""
    tail = moment.stamp.tail
    return bool(_OPENS.fullmatch(moment.stamp.lead)) and (len(tail) <= 12 or bool(_ASIDE.fullmatch(tail)))


def is_day_marker(moment: Moment) -> bool:
    stamp = moment.stamp
    is_day = not stamp.clock and bool(stamp.weekday or (stamp.date and stamp.date.day))
    is_only = len(moment.line.statement.stamps) == 1 and _ONLY_A_DAY.fullmatch(stamp.lead)
    return is_day and bool(is_only and _AFTER_A_DAY.fullmatch(stamp.tail))


class Openings:
    """Each by its block."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self._moments: dict[int, list[Moment]] = {}
        for moment in ledger.moments:
            stamp = moment.stamp
            if moment.line.block >= 0 and (stamp.clock or stamp.weekday or (stamp.date and stamp.date.months)):
                self._moments.setdefault(moment.line.block, []).append(moment)
        self.plain = {block: own[0] for block, own in self._moments.items() if self._opens(own[0])}
        self.inline = {block: found for block, own in self._moments.items() if (found := self._inline(own))}
        self.signed = {block: own[-1] for block, own in self._moments.items() if self._signs(own[-1])}
        # These are entries only under a heading that says "Timeline": in prose, a later paragraph may go back in time.
        blocks = ledger.document.blocks
        taken = {blocks[block].group for block in self.plain}
        self.loose = {
            block: own[0]
            for block, own in self._moments.items()
            if blocks[block].group not in taken and (self._opens_sentence(own[0]) or self._follows_words(own))
        }

    def _is_first(self, moment: Moment) -> bool:
        line = moment.line
        return moment.stamp is line.statement.stamps[0] and line is self.ledger.by_block[line.block][0]

    def _is_item(self, moment: Moment) -> bool:
        return self.ledger.document.blocks[moment.line.block].kind == "item"

    def _opens(self, moment: Moment) -> bool:
        lead = moment.stamp.lead
        is_timed = moment.stamp.clock and (STATUS.fullmatch(lead) or (self._is_item(moment) and _AT.fullmatch(lead)))
        return self._is_first(moment) and bool(_OPENS.fullmatch(lead) or is_timed or is_day_marker(moment))

    def _opens_sentence(self, moment: Moment) -> bool:
        """As in "At 14:02 writes failed." and "- On 3 May it was released."."""
        lead, is_short = moment.stamp.lead, len(self.ledger.by_block[moment.line.block]) <= 2
        is_at = moment.stamp.clock and is_short and _AT.fullmatch(lead)
        return self._is_first(moment) and bool(is_at or (self._is_item(moment) and _ON.fullmatch(lead)))

    def _follows_words(self, own: list[Moment]) -> bool:
        """As in "- Writes fail (14:02)" and "- Triage (14:09): Ana looks"."""
        stamp = own[0].stamp
        if not (stamp.clock and _CLOSES.search(stamp.lead) and self._is_item(own[0]) and self._is_first(own[0])):
            return False
        is_labelled = len(stamp.lead) < _LONGEST_LABEL and bool(_ENDS_LABEL.match(stamp.tail))
        return is_labelled or (len(own) == 1 and not stamp.tail.strip(" .)]"))

    def _signs(self, moment: Moment) -> bool:
        """As a status page has it: "Resolved - All is well." and, below that, the time."""
        first = self.ledger.by_block[moment.line.block][0]
        is_timed = moment.stamp.clock and moment.line is not first and is_alone(moment)
        return bool(is_timed and STATUS.match(first.prose.text.lower()))

    def _inline(self, own: list[Moment]) -> list[Moment]:
        """The entries of a timeline that is all one block, as in "14:02 writes fail; 14:09 Ana is paged; …"."""
        found = [moment for moment in own if moment.stamp.clock and self._starts_entry(moment)]
        return found if len(found) >= _LEAST_INLINE else []

    @staticmethod
    def _starts_entry(moment: Moment) -> bool:
        return bool(_BETWEEN_ENTRIES.search(moment.line.prose.text[: moment.stamp.start].lower()[-40:]))
