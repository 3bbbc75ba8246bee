"""Is a figure offered as the result of those beside it, or is it about something else?

"From 100 to 50, a fall of 30%" is a wrong sum. "From 100 to 50, which cut costs by 30%" is two facts.
"""

import re
from collections.abc import Collection

from storylint.facts.amounts import Amount
from storylint.facts.statement import Statement
from storylint.facts.words import content_stems, stem
from storylint.memory import remembered

_PAUSE = re.compile(r"[,;:(—–]| - ")
# Words that name no new thing to be measured.
_LINKS = frozenset(
    map(
        stem,
        """represent mean amount equal equivalent equate translate correspond work come give make put say word
        roughly approximately nearly almost exactly precisely fully effectively actually well little slightly bit
        cut rise save improve improvement gain uplift difference change swing lift surge spike leap go went shave trim
        faster slower better worse more longer larger bigger greater smaller cheaper net overall total average rate
        share proportion figure number level volume size time previous previously original usual normal ordinary last
        year month week day earlier old former start baseline point percentage per cent ie thus therefore hence namely
        whopping staggering remarkable impressive massive huge big good healthy handsome full further real relative
        absolute down higher us back compare case success ratio""".split(),
    )
)
# What may follow a result and name its subject: "a 40% saving on fuel", "30% more orders".
_SUBJECT_FOLLOWS = re.compile(
    r"(?:[ -][a-z]+){0,2}?(?: (?:in|on|of|off)(?: (?:the|our|its|their|all))? [a-z]+"
    r"|[ -][a-z]+(?: [a-z]+s\b)?)(?![a-z])(?! (?:in|on|of)\b)"
)
_REFERS_BACK = re.compile(r"\W*(?:that|this|which|it|in other words|so)\b")


def says_nothing_new(text: str, known: Collection[str] = ()) -> bool:
    return all(word in _LINKS or word in known for word in content_stems(text))


def between(statement: Statement, first: Amount, second: Amount) -> str:
    return statement.terms.text[first.figure.end : second.start].lower()


def last_clause(gap: str) -> str | None:
    """What follows the last pause; None if there is none."""
    pieces = _PAUSE.split(gap)
    return pieces[-1] if len(pieces) > 1 else None


def stems_until(statement: Statement, end: int) -> set[str]:
    return {word.stem for word in statement.words if word.end <= end}


def keeps_subject(result: Amount, known: Collection[str]) -> bool:
    named = _SUBJECT_FOLLOWS.match(result.rest)
    words = (
        re.split(r" (?:and|but|that|which|when|since|after|for|to|from|with|at|than|within|over)\b", named[0])[0]
        if named
        else ""
    )
    return says_nothing_new(words, known)


@remembered
def comments_on(statement: Statement, term: Amount, result: Amount) -> bool:
    """Does `result` come after `term` as a remark on it?"""
    gap = between(statement, term, result)
    pieces = _PAUSE.split(gap)
    if len(pieces) == 1 and not re.fullmatch(r"(?: [a-z-]+){0,4}? (?:or|for an?|which is|that is) [a-z ]*", gap):
        return False
    remark = pieces[-1] if len(pieces) > 1 else re.split(r" (?:or|for an?|which is|that is) ", gap)[-1]
    known = stems_until(statement, result.start - len(remark))
    is_new_clause = re.search(r"\b(?:and|but|while|whereas|with|against|versus|vs|than|from)\b", remark)
    return len(gap) < 110 and not is_new_clause and says_nothing_new(remark, known) and keeps_subject(result, known)


@remembered
def opens_as_comment(statement: Statement, result: Amount, earlier: Statement) -> bool:
    """As in "That is a saving of 40%.", of the sentence before."""
    lead = statement.terms.text[: result.start].lower()
    is_fragment = re.fullmatch(r"(?:an?|up|down)\b.*|", lead) and len(result.tail) < 24
    lead = re.sub(r"\b[a-z-]+ (?=rate of $)", "", lead)
    refers_back = _REFERS_BACK.match(lead) or is_fragment
    return bool(refers_back) and says_nothing_new(lead, earlier.stems) and keeps_subject(result, earlier.stems)
