"""What each of a sentence's amounts measures, in which role, and which way it moved."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from storylint.facts.amounts import Amount, Role
from storylint.facts.figures import Figure
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Line
from storylint.facts.roles import FALLS, RISES
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.units import PERIOD_ADJECTIVES, PERIODS
from storylint.facts.words import Word, stem
from storylint.summary.mentions import Mention

_DOWN = re.compile(rf"{FALLS}|less|fewer|lower|shorter|smaller|cheaper|halv\w+")
_UP = re.compile(rf"{RISES}|more|higher|longer|larger|bigger|greater|uplift|doubl\w+|tripl\w+")
# Words that any change or rate is told with, whatever it is of.
_FILLERS = "improve average roughly nearly almost approximately instead result see help go come"
_COMMON = frozenset(map(stem, [*PERIODS, *_FILLERS.split()]))
_ADVERB = re.compile(r"\w{3,}(?<!pp)(?<!emb)(?<!ami)(?<!oma)ly")
_SETTLES = re.compile(rf"\b(?:{FALLS}|{RISES}|improv\w+|halv\w+|doubl\w+)\b[^,;]{{0,40}} to (?:just |only )?$")
_SUPPOSED = re.compile(
    r"\b(?:could|might|may)(?! not\b| now\b|n't) (?:[a-z]+ ){1,4}$"
    r"|\b(?:target|goal|aim|aimed|objective|brief|hoped|wanted|promised|set out)(?: was| is)? to "
    r"(?:(?!and |but )[a-z-]+ )*$"
)
_NOW = re.compile(r"\b(?:now|today|these days)\b[^,;]*$|^(?:now|today|afterwards),")
_THEN = re.compile(
    r"\b(?:used to|previously|formerly|originally|ha[sd] been|w(?:as|ere) (?:tak|los|cost|spend|wait|pay)ing)\b[^,;]*$"
    r"|^(?:before|previously|until|at first|at the (?:start|outset))\b|\b(?:down|up) from $"
)
_COLUMNS: dict[Role, re.Pattern[str]] = {
    "target": re.compile(r"\b(?:target|goal|budget|plan|forecast)", re.IGNORECASE),
    "change": re.compile(r"\b(?:change|saving|difference|improvement|reduction|increase)", re.IGNORECASE),
    "before": re.compile(r"\b(?:before|baseline|old|previous|was)\b", re.IGNORECASE),
    "after": re.compile(r"\b(?:after|new|now|today|actual)\b", re.IGNORECASE),
}
_RATE = re.compile(rf"\b(?:a|an|per|each) ({'|'.join(PERIODS)})\b|\b({'|'.join(PERIOD_ADJECTIVES)})\b")
_BROKEN = re.compile(
    r"\b(?:down(?:time)?|outage|unavailab\w+|unreachable|inaccessible|offline|degrad\w+|disrupt\w+|fail\w*|errors?"
    r"|unable|could(?: not|n't)|broken|stopped|incident|locked out|out of (?:action|service))\b"
)
_LASTS = re.compile(r"(?:\b(?:for|lasted|lasting)(?: a total of| for)?|\b(?:outage|downtime) (?:of|was)|duration:) $")
_OF_TROUBLE = re.compile(r"(?: of)?(?: \w+)? (?:outage|downtime|disruption|incident)\b")
_LENGTH_LABEL = re.compile(r"(?:\w+ )?(?:duration|downtime|length)\W*$", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[;:]|\b(?:and|but|while|whereas|after|because|when|so|which)\b")


class Move(NamedTuple):
    """A word such as "fell", and 1 for up or -1 for down."""

    word: Word
    way: int


@dataclass(frozen=True, slots=True)
class Measure:
    figure: Figure
    role: Role
    # The stem of what it counts, and those of the words that say what it is of.
    noun: str
    topic: frozenset[str]
    # Those that only its row and column give.
    labels: frozenset[str] = frozenset()
    move: Move | None = None
    # By its move or its before and after; 0 when neither tells.
    way: int = 0
    # Whether it is how long something was broken.
    is_outage: bool = False


def way_of(word: Word) -> int:
    return bool(_UP.fullmatch(word.key)) - bool(_DOWN.fullmatch(word.key))


@once_a_statement
def moves_in(statement: Statement) -> tuple[Move, ...]:
    """Not the "more" of "more than 40%"."""
    hedges = [(amount.start, amount.figure.start) for amount in statement.amounts]
    words = (word for word in statement.words if not any(start <= word.start < end for start, end in hedges))
    return tuple(Move(word, way) for word in words if (way := way_of(word)))


@once_a_statement
def subject_words(statement: Statement) -> tuple[Word, ...]:
    moving = {move.word.start for move in moves_in(statement)}
    words = (word for word in statement.words if not (word.is_stop or word.start in moving or word.stem in _COMMON))
    return tuple(word for word in words if not _ADVERB.fullmatch(word.key))


def _move(statement: Statement, amount: Amount) -> Move | None:
    """The word just after it, as in "a 40% drop", or else the last before it in its clause."""
    text, end = statement.terms.text, amount.figure.end + len(amount.tail) - len(amount.rest)
    moves = moves_in(statement)
    for move in moves if amount.role == "change" else ():
        if amount.figure.end <= move.word.start <= end + 1:
            return move
    last = next((move for move in reversed(moves) if move.word.end <= amount.start), None)
    between = text[last.word.end : amount.start] if last else ""
    is_particle = last and last.word.key in ("up", "down") and between.strip() not in ("", "by", "to", "from")
    return None if is_particle or len(between) > 70 or _CLAUSE_BREAK.search(between) else last


def _role(amount: Amount) -> Role:
    """The ledger pairs a before with its after. A summary often gives only one of them."""
    if _SUPPOSED.search(amount.lead):
        return "target"
    if amount.role not in ("", "share"):
        return amount.role
    if _SETTLES.search(amount.lead) or _NOW.search(amount.lead):
        return "after"
    return "before" if _THEN.search(amount.lead) else amount.role


def _is_outage(amount: Amount, text: str) -> bool:
    if amount.figure.unit != "seconds" or amount.figure.period or amount.role not in ("", "total"):
        return False
    is_long = _LASTS.search(amount.lead) and (_BROKEN.search(text) or text.startswith("duration"))
    return bool(is_long or _OF_TROUBLE.match(amount.tail))


@once_a_statement
def measures_in(statement: Statement) -> dict[int, Measure]:
    """By where the figure starts."""
    subjects, text = frozenset(word.stem for word in subject_words(statement)), statement.terms.text.lower()
    ways = {}
    for before, after, _ in statement.changes:
        if before.figure.period == after.figure.period:
            ways[before] = ways[after] = 1 if after.figure.value > before.figure.value else -1
    found = {}
    for amount in statement.amounts:
        role = _role(amount)
        move = _move(statement, amount) if role in ("before", "after", "change") else None
        way = ways.get(amount) or (move.way if move else 0)
        found[amount.figure.start] = Measure(
            amount.figure, role, amount.noun, amount.topic & subjects, frozenset(), move, way, _is_outage(amount, text)
        )
    return found


def _column_role(head: str) -> Role:
    return next((role for role, words in _COLUMNS.items() if words.search(head)), "")


def _way_of_row(line: Line, ledger: Ledger) -> int:
    table, row, _ = ledger.cells[line.block]
    values = {
        _column_role(ledger.text_of(table.header.get(column))): cell.statement.amounts[0].figure.value
        for column, block in row.items()
        for cell in ledger.by_block.get(block, ())
        if cell.statement.amounts
    }
    gap = values["after"] - values["before"] if {"before", "after"} <= values.keys() else 0
    return (gap > 0) - (gap < 0)


def measure_of(mention: Mention, ledger: Ledger) -> Measure | None:
    """A cell takes its role, period and topic from its row and column. None for a number that only names something."""
    measure = measures_in(mention.line.statement).get(mention.entry.start)
    if not measure or not (labels := ledger.labels_of(mention.line)):
        return measure
    figure, text = measure.figure, " ".join(label.prose.text for label in labels).lower()
    if figure.unit != "%" and not figure.period and (rate := _RATE.search(text)):
        figure = replace(figure, period=PERIODS.get(rate[1]) or PERIOD_ADJECTIVES[rate[2]])
    column = _column_role(labels[-1].prose.text)
    stems = frozenset(word.stem for word in subject_words(labels[0].statement))
    return replace(
        measure,
        figure=figure,
        role=column or measure.role,
        topic=measure.topic | stems,
        labels=stems,
        way=measure.way or (_way_of_row(mention.line, ledger) if column else 0),
        is_outage=measure.is_outage or (figure.unit == "seconds" and bool(_LENGTH_LABEL.match(labels[0].prose.text))),
    )


@once_a_statement
def phrases_in(statement: Statement) -> tuple[tuple[Word, ...], ...]:
    """Runs of subject words that stand together, such as "late deliveries"."""
    text, runs = statement.terms.text, list[list[Word]]()
    for word in subject_words(statement):
        if runs and text[runs[-1][-1].end : word.start] in (" ", "-"):
            runs[-1].append(word)
        else:
            runs.append([word])
    return tuple(map(tuple, runs))
