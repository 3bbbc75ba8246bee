"""`reader/lede`: the story's largest result, dropped in last as an afterthought."""

import re
from collections.abc import Iterator

from storylint.facts.amounts import Amount
from storylint.facts.statement import Statement
from storylint.facts.units import CURRENCIES
from storylint.rules.finding import Finding
from storylint.rules.remarks import on_sentence
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis
from storylint.story.sections import promised
from storylint.threads import main_threads

NAME = "reader/lede"
_ASIDE = re.compile(
    r"\b(?:incidentally|by the way|oh,|in passing|for (?:completeness|the record|information|reference)|separately"
    r"|as (?:an? (?:aside|footnote|bonus|side \w+)|it happens)|one (?:more|other|last|final) thing"
    r"|(?:worth|also|may|might|should|must|let us|perhaps)(?: \w+){0,2} (?:mention|not|add)\w*|almost forgot|p\.?s\b"
    r"|remains to (?:say|add)|(?:like|care|wish) to know|while (?:we|I)\W\w+ at it|side (?:effect|benefit|note)"
    r"|before (?:closing|finishing|(?:we|I) (?:close|finish|go)))",
    re.IGNORECASE,
)
_ADDITION = re.compile(r"(?:^|(?<=\W ))(?:finally|lastly|also|in addition|additionally|besides)\b", re.IGNORECASE)
_TO_COME = re.compile(r"\b(?:will|would|could|expects?|expected to|plans?|aims?|hopes?|next (?:year|step))\b")
_MESSAGE = "This may be the best result, and it comes last, as an afterthought. Put it in the title or the opening."
_LAST, _OPENING, _FIRST_WORDS = 3, 4, 60
# How likely a sentence must be to be a result; and one that gives a before and an after, however it is dressed.
_RESULT, _FAINT = 0.35, 0.05
# Two sums that are this many times apart are of two things.
_FURTHEST = 20


def _could_be_a_pair(first: Amount, second: Amount) -> bool:
    a, b = first.figure, second.figure
    return a.per == b.per and 1 < max(a.value, b.value) / max(min(a.value, b.value), 0.1) < _FURTHEST


def _movement(statement: Statement) -> list[Amount]:
    """Its before and after, or any two sums of money or shares."""
    paired = [amount for change in statement.changes for amount in (change.before, change.after)]
    alike = ([a for a in statement.amounts if a.figure.unit == unit] for unit in (*CURRENCIES, "%"))
    return paired or next((own for own in alike if len(own) == 2 and _could_be_a_pair(*own)), [])


def _results(statement: Statement) -> list[Amount]:
    return [
        amount
        for amount in statement.amounts
        if amount.role in ("after", "change") or amount.figure.unit in (*CURRENCIES, "%") or amount.figure.period
        if amount.figure.unit or amount.figure.value > 1
    ]


def _size(statement: Statement) -> tuple[float, float]:
    """The most money in it, and how many times over its figure moved."""
    money = max((a.figure.value for a in _results(statement) if a.figure.unit in CURRENCIES), default=0)
    values = sorted(amount.figure.value for amount in _movement(statement)[:2])
    return money, values[1] / max(values[0], 0.1) if values else 1


def _is_announced(analysis: Analysis, index: int, results: frozenset[int]) -> bool:
    """In the title, the summary or the opening; or anywhere before, so that this is a recap."""
    ledger, own = analysis.ledger, analysis.statements[index]
    told = (
        cited
        for amount in _results(own) or own.amounts
        if amount.role != "before" and (amount.figure.unit or amount.figure.value > 9)
        for cited in ledger.by_value[amount.figure.value]
        if cited.figure.unit == amount.figure.unit and cited.line.sentence < index
    )
    if any(cited.line.sentence < 0 or cited.line.sentence in results for cited in told):
        return True
    opening = (
        line
        for line in ledger.lines[: _OPENING + 1]
        if line.sentence < 0 or (line.sentence < index and line.sentence in results)
    )
    return any(_results(line.statement) and len(line.statement.stems & own.stems) > 1 for line in opening)


def _takes_up_the_problem(analysis: Analysis, index: int, results: frozenset[int]) -> bool:
    """Is it the only result that gives the after to the figure that the story set out with?"""
    is_counted = any(amount.figure.unit or amount.figure.value > 9 for amount in analysis.statements[index].amounts)
    follows_small_talk = {analysis.plot.remedy, analysis.plot.outcome}.isdisjoint(analysis.labels[index - 1].categories)
    may_answer = is_counted and follows_small_talk and min(results) < index
    return may_answer and any(main.answer == index for main in main_threads(analysis))


def _is_afterthought(analysis: Analysis, index: int, results: frozenset[int]) -> bool:
    sentence, statement = analysis.document.sentences[index], analysis.statements[index]
    opening, is_result = sentence.text[:_FIRST_WORDS], index in results
    if _ASIDE.search(opening):
        return is_result and any(amount.figure.unit or amount.figure.value > 9 for amount in statement.amounts)
    is_the_answer = is_result and _takes_up_the_problem(analysis, index, results)
    has_moved = bool(_movement(statement)) and analysis.column(analysis.plot.outcome)[index] >= _FAINT
    if not (has_moved or is_the_answer or (is_result and _results(statement))) or _TO_COME.search(sentence.text):
        return False
    title = analysis.ledger.lines[0].statement
    earlier = [own for own in (title, *(analysis.statements[i] for i in results if i < index)) if _results(own)]
    if _ADDITION.search(opening) and (not earlier or results.isdisjoint(range(index - _LAST, index))):
        return True
    heading = "" if sentence.heading is None else analysis.document.headings[sentence.heading].text
    is_in_place = analysis.plot.outcome in promised(heading, analysis.profile) and not earlier
    # The story has gone on to other things since its last figure.
    is_apart = not any(i in results and analysis.statements[i].amounts for i in range(index - 2, index))
    money, times = _size(statement)
    is_largest = all(money > own or (not own and times > moved) for own, moved in map(_size, earlier))
    is_alone = index + 1 not in results and (index - 1 not in results or bool(earlier))
    return (
        (is_the_answer or (has_moved and is_largest)) and is_apart and is_alone and not (is_in_place or _results(title))
    )


def check(analysis: Analysis) -> Iterator[Finding]:
    results = analysis.likely(analysis.plot.outcome, _RESULT)
    for index in reversed(range(len(analysis.labels))[-_LAST:] if analysis.is_scored else ()):
        is_told = index not in analysis.quoted and analysis.roles[index] == "body"
        if is_told and _is_afterthought(analysis, index, results) and not _is_announced(analysis, index, results):
            yield on_sentence(analysis, NAME, "info", index, _MESSAGE)
            return


RULE = Rule(
    name=NAME,
    severity="info",
    line="The largest result is dropped in last, as an afterthought.",
    about="""\
This marks a result with a figure that stands among the last sentences, as an aside or away from the other results,
when neither the title nor the opening gives it.

A results section that simply ends the story is left alone.
""",
    failing="""\
Harbour Foods supplies 300 schools from two depots.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
Our engineers built a route planner in Python and PostgreSQL.
Drivers now see their route on a phone.
Incidentally, the new routes save the company £90,000 a year in fuel.
""",
    passing="""\
Harbour Foods supplies 300 schools from two depots.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
Our engineers built a route planner in Python and PostgreSQL.
Late orders fell from 10% to 1% within a term.
The new routes save the company £90,000 a year in fuel.
""",
    check=check,
    suits="success",
    priority=35,
)
