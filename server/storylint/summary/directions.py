"""Finds a summary's "rose" where the story says "fell"."""

import re
from collections.abc import Container, Iterator

from storylint.facts.entries import Entry
from storylint.facts.lines import Line
from storylint.facts.words import LIGHT_STEMS
from storylint.summary.body import Body
from storylint.summary.measures import Measure, Move, measure_of, measures_in, moves_in, phrases_in
from storylint.summary.mentions import Mention
from storylint.summary.sameness import has_same_role, says_the_same

KIND = "direction"
_BEFORE_MOVE = re.compile(r" (?:(?:have|has|had|are|is|was|were|then|also|soon|went|came|now|since) ){0,3}")
_AFTER_MOVE = re.compile(r" (?:(?:in|of|the|its|our|their) ){0,2}")
_SIMPLE_PAST = re.compile(r"rose|fell|grew|shrank|\w+ed")
_OPPOSITES = {
    word: entry.split("/")[0]
    for entry in """
    fell/rose/grew/climbed/jumped/soared/surged/spiked/leapt/leaped fallen/risen/grown falling/rising/growing/climbing
    falls/rises/grows/climbs/jumps fall/rise/grow/growth/climb/jump/surge/spike/uplift
    decrease/increase decreases/increases decreased/increased decreasing/increasing
    reduce/raise/boost reduces/raises/boosts/lifts reduced/raised/boosted/lifted reducing/raising/boosting/lifting
    rose/fell/shrank/sank/plunged/plummeted/tumbled risen/fallen/shrunk rising/falling rises/falls
    rise/fall/reduction/decline rises/reductions/declines
    increase/decrease/reduce/drop increases/decreases/reduces/drops/cuts/lowers
    increased/decreased/reduced/dropped/declined/cut/lowered/slashed/trimmed/shortened
    increasing/decreasing/reducing/dropping/declining/cutting/lowering/slashing
    down/up up/down less/more more/less/fewer lower/higher/greater higher/lower shorter/longer longer/shorter
    smaller/larger/bigger larger/smaller
    """.split()
    for word in entry.split("/")[1:]
}


def opposite(said: Mention) -> str | None:
    """The word for the other way, in the same form."""
    text, word = said.line.prose.text, said.text.lower()
    before, after = text[: said.entry.start].lower(), text[said.entry.end :].split()[:2]
    if word == "cut" and re.search(r"(?:\b(?:to|will|can|would|a|helped(?: \w+)?)|%) $", before):
        return "increase"
    if word == "more" and any(re.fullmatch(r"[a-z]+[^su]s\W*|people\W*|staff\W*", noun) for noun in after):
        return "fewer"
    # "We grew sales" and "sales have climbed" cannot take "fell".
    is_alone = not after or after[0] in ("by", "from", "to") or not after[0].isalpha() or after[0].endswith("ly")
    if _OPPOSITES.get(word) == "fell" and (not is_alone or re.search(r"\bha(?:s|ve|d) $", before)):
        return "decreased"
    return _OPPOSITES.get(word)


def _mention(line: Line, move: Move) -> Mention:
    word = move.word
    return Mention(line, Entry(word.start, word.end, (word,), KIND, (), (), {}, False, word.key))


def _moved(line: Line, move: Move) -> list[frozenset[str]]:
    """The phrases beside the word, one of which is what moved. "Planning time" is just planning."""
    text, word = line.statement.terms.text, move.word
    return [
        frozenset(term.stem for term in phrase if term is not phrase[-1] or term.stem not in LIGHT_STEMS)
        for phrase in phrases_in(line.statement)
        if not any(term.is_negated for term in (*phrase, word))
        and (
            _BEFORE_MOVE.fullmatch(text[phrase[-1].end : word.start])
            or _AFTER_MOVE.fullmatch(text[word.end : phrase[0].start])
        )
    ]


def _is_same_subject(said: Mention, ours: Measure, move: Move, told: Mention, theirs: Measure) -> bool:
    """Strictly, since "on-time deliveries rose by 40%" may be a fair way to say that late ones fell."""
    moved = _moved(said.line, move)[-1:] or [ours.topic]
    known = told.line.statement.stems | theirs.labels
    their_moved = _moved(told.line, theirs.move)[-1:] if theirs.move else []
    return bool(moved[0] & theirs.topic) and moved[0] <= known and all(moved[0] & phrase for phrase in their_moved)


def reversal(said: Mention, body: Body) -> tuple[Mention, Mention] | None:
    """The summary's word and the body's, where the body has the same figure for the same thing going the other way."""
    ours = measure_of(said, body.ledger)
    if not (ours and (move := ours.move)):
        return None
    found = None
    for told in body.nearest(said.entry):
        theirs = measure_of(told, body.ledger)
        if theirs and theirs.way and says_the_same(ours.figure, theirs.figure) and has_same_role(ours, theirs):
            if theirs.way == move.way and ours.topic & theirs.topic:
                return None
            if not found and theirs.way != move.way and _is_same_subject(said, ours, move, told, theirs):
                is_worded = theirs.move and theirs.move.way == theirs.way
                found = _mention(told.line, theirs.move) if theirs.move and is_worded else told
    return (_mention(said.line, move), found) if found else None


def bare_reversals(line: Line, results: Container[int], body: Body) -> Iterator[tuple[Mention, Mention]]:
    """With no figure to match, both must be results, and the body must never have it going the summary's way."""
    figured = [measure.move for measure in measures_in(line.statement).values()]
    for move in moves_in(line.statement) if line.sentence in results else ():
        if move not in figured and _SIMPLE_PAST.fullmatch(move.word.key) and any(moved := _moved(line, move)[-1:]):
            about = (other for other in body.halves.sentences if moved[0] <= other.statement.stems)
            moves = [(other, m) for other in about for m in moves_in(other.statement)]
            if all(m.way != move.way for _, m in moves):
                same = (_mention(o, m) for o, m in moves if o.sentence in results and _moved(o, m)[-1:] == moved)
                if told := next(same, None):
                    yield _mention(line, move), told
