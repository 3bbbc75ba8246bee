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

NAME = "reader/lede"
_ASIDE = re.compile(
    r"\b(?:incidentally|by the way|oh,|in passing|for (?:completeness|the record|information|reference)|separately"
    r"|as (?:an? (?:aside|footnote|bonus|side \w+)|it happens)|one (?:more|other|last|final) thing"
    r"|(?:worth|also|may|might|should|must|let us|perhaps)(?: \w+){0,2} (?:mention|not|add)\w*|almost forgot|p\.?s\b)",
    re.IGNORECASE,
)
_ADDITION = re.compile(r"(?:^|(?<=\W ))(?:finally|lastly|also|in addition|additionally|besides)\b", re.IGNORECASE)
_TO_COME = re.compile(r"\b(?:will|would|could|expects?|expected to|plans?|aims?|hopes?|next (?:year|step))\b")
_MESSAGE = "This may be the best result, and it comes last, as an afterthought. Put it in the title or the opening."
_LAST, _OPENING, _FIRST_WORDS = 3, 4, 60
_RESULT = 0.4


def _results(statement: Statement) -> list[Amount]:
    return [
        a
        for a in statement.amounts
        if a.role in ("after", "change") or a.figure.unit in (*CURRENCIES, "%") or a.figure.period
    ]


def _is_announced(analysis: Analysis, index: int) -> bool:
    """In the title, the summary or the opening; or anywhere before, so that this is a recap."""
    ledger, own = analysis.ledger, analysis.statements[index]
    told = (
        cited
        for amount in _results(own)
        for cited in ledger.by_value[amount.figure.value]
        if cited.figure.unit == amount.figure.unit
    )
    if any(cited.line.sentence < index and cited.line.block not in ledger.cells for cited in told):
        return True
    results = analysis.likely(analysis.plot.outcome, _RESULT)
    opening = (
        line
        for line in ledger.lines[: _OPENING + 1]
        if line.sentence < 0 or (line.sentence < index and line.sentence in results)
    )
    return any(_results(line.statement) and len(line.statement.stems & own.stems) > 1 for line in opening)


def _is_afterthought(analysis: Analysis, index: int, results: frozenset[int]) -> bool:
    sentence, headings = analysis.document.sentences[index], analysis.document.headings
    opening, is_apart = sentence.text[:_FIRST_WORDS], results.isdisjoint(range(index - _LAST, index))
    earlier = [analysis.ledger.lines[0].statement, *(analysis.statements[other] for other in results if other < index)]
    is_largest = not any(map(_results, earlier))
    if _ASIDE.search(opening) or (_ADDITION.search(opening) and (is_apart or is_largest)):
        return True
    heading = "" if sentence.heading is None else headings[sentence.heading].text
    opens_results = analysis.plot.outcome in promised(heading, analysis.profile) or index + 1 in results
    is_change = any(figure.role in ("after", "change") for figure in _results(analysis.statements[index]))
    return is_largest and is_apart and is_change and not opens_results and not _TO_COME.search(sentence.text)


def check(analysis: Analysis) -> Iterator[Finding]:
    results = analysis.likely(analysis.plot.outcome, _RESULT)
    for index in reversed(range(len(analysis.labels))[-_LAST:] if analysis.is_scored else ()):
        is_result = index in results and index not in analysis.quoted and _results(analysis.statements[index])
        if is_result and not _is_announced(analysis, index) and _is_afterthought(analysis, index, results):
            yield on_sentence(analysis, NAME, "info", index, _MESSAGE)
            return


RULE = Rule(
    name=NAME,
    severity="info",
    line="The largest result is dropped in last, as an afterthought.",
    about="""\
`reader/lede`, an info: a result with a figure stands among the last sentences, as an aside or away from the other
results, and neither the title nor the opening gives it. A results section that simply ends the story is left alone.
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
    genres=("story",),
    priority=35,
)
