"""What a before and an after measure, in the writer's own words."""

import re

from storylint.facts.ledger import Ledger
from storylint.facts.roles import MOVE
from storylint.facts.words import content_stems
from storylint.reckoning.changes import Pair
from storylint.views.wording import excerpt

_LONGEST = 70
_CLAUSE_BREAK = re.compile(
    r"[;:] | \(|, (?:(?:and|but|while|so|with|which takes|which took) )?| (?:but|while|whereas) | [–—-] "
)
_OPENING = re.compile(r"^(?:\W*\b(?:and|but|so|while|the|our|its|their|an?|up|down|back|now)\s+)+", re.IGNORECASE)
# Such as "going", "by the way" and "from a normal", which lead up to a figure and name nothing.
_ASIDE = re.compile(r"(?:go|mov|tak|bring|com)ing$|(?:from|by|to|against|compared|instead|in all)\b", re.IGNORECASE)
_CLOSING = re.compile(
    r"(?:(?:^|\W+)(?:from|to|by|in|at|of|for|an?|the|is|are|was|were|ha[sd]|have|been|being|now|went|gone|go(?:es)?"
    r"|c[ao]me|up|down|only|just|also|then|stands?|stood|takes?|took|used|and|it|this|that|which|we|they"
    r"|roughly|nearly|almost|(?:doubl|tripl|trebl|quadrupl|halv)ed))*\W*$",
    re.IGNORECASE,
)


def _trimmed(words: str) -> str:
    return _CLOSING.sub("", _OPENING.sub("", words.strip()), count=1)


def _subject(clause: str) -> str:
    """What is moved: "We cut *waits* from…", or "*Waits* fell from…"."""
    moves = list(MOVE.finditer(clause.lower()))
    if not moves:
        return _trimmed(clause)
    moved = _trimmed(clause[moves[-1].end() :])
    is_object = moved and not re.match(r"(?:by|in|to|from|over|after|as|most|least|\w+ly)\b", moved)
    return moved if is_object else _trimmed(clause[: moves[-1].start()])


def _in_prose(pair: Pair) -> str:
    line = pair.after.line
    first = min(pair.before.amount.start, pair.after.amount.start)
    earlier = [max(one.figure.end, other.figure.end) for one, other, _ in line.statement.changes]
    start = max((end for end in earlier if end <= first), default=0)
    # A stated change stands between the subject and its figures: "cut waits by 40%, from…".
    claims = (a.start for a in line.statement.amounts if a.role == "change" and a.figure.form != "verb")
    end = min((claim for claim in claims if start < claim < first), default=first)
    for lead in (line.prose.text[start:end], line.prose.text[start:first]):
        clauses = _CLAUSE_BREAK.split(lead[-4 * _LONGEST :])
        # What follows another pair opens with that pair's own last words.
        clauses[0] = clauses[0].rpartition(" and ")[2] if start else clauses[0]
        names = (name for name in map(_subject, reversed(clauses)) if content_stems(name) and not _ASIDE.match(name))
        if subject := next(names, ""):
            return subject
    return ""


def measure_of(pair: Pair, ledger: Ledger) -> str:
    """Failing a label or a subject, the sentence itself."""
    line = pair.after.line
    labels = ledger.labels_of(line)
    if labels and pair.before.line is not line:
        return excerpt(labels[0].prose.text, _LONGEST)
    name = _in_prose(pair) or (labels[0].prose.text if labels else line.prose.text)
    is_plain = name.partition(" ")[0].islower()
    return excerpt(name[0].upper() + name[1:] if is_plain else name, _LONGEST)
