"""Turns of phrase that mark a sentence as a main point or as a side one. The ranker learns what each is worth."""

import re

_CUES = {
    "detail": r"^(?:Because|For|When|Where|Since|Once|If|After|Each|Every|Although|While|Having|Knowing)\b",
    "denies": r"\b(?:no|none|never|nothing|unaffected|not (?:affected|impacted)|normally)\b",
    "opens on a denial": r"^(?:no|none|never|nothing|nobody)\b",
    "supposes": r"\b(?:if|would|may|might|could have|perhaps|possibl\w+|potential\w*|suspect\w*|seem\w*)\b",
    "to the reader": r"\byour?\b",
    "an aside": r"\b(?:also|as well|too(?=[.,])|in addition|additionally|besides|meanwhile|in the meantime|further)\b",
    "is called chief": r"\b(?:main|biggest|chief|central|principal|primary|root|most (?:important|serious|pressing))\b",
    "prepares": r"\b(?:beg[aiu]n|start(?:ed|ing)) (?:by|with|on)\b|\b(?:interview|studi|survey|timed|spent|examin"
    r"|followed|investigat|analy[sz]|review|visit|pilot|trial|train(?:ed|ing))",
    "finds out": r"\b(?:found|finds|identifie[sd]|notice[sd]|discover(?:s|ed)|trace[sd]|confirm(?:s|ed)|reali[sz]ed)\b",
    "makes": r"\b(?:install|built|replac|introduc|fitted|mounted|moved|switched|adopted|chose|designed|developed"
    r"|created|launched|migrat|rewrote|redesign)",
    "counts steps": r"\b(?:two|three|four|five|several) (?:\w+ )?(?:measures|changes|steps|rules|things|actions)\b",
    "costs": r"\b(?:costs?|budget|invest\w+|fees?|pays? (?:for itself|back)|paid for|grant)\b",
    "now": r"\b(?:now|today|no longer|since)\b",
    "only": r"\b(?:only|just)\b",
    "explains": r"\b(?:caused by|the (?:\w+ )?cause|because|due to|culprit|result of|triggered by)\b",
    "leads to": r"\b(?:caus(?:ed|ing)(?! by)|result(?:ed|ing) in|led to|leading to)\b|, so\b",
    "slips": r"\b(?:wrong\w*|mistak\w+|accident\w*|inadvertent\w*|unintention\w*|incorrect\w*|instead of|in place of"
    r"|bug|expired|left|forgot|misconfigur\w+)\b",
    "safeguard": r"\b(?:tests?|tested|testing|checks?|checklist|alerts?|alarms?|monitor\w*|warn\w*|review\w*|procedure"
    r"|approval|dashboards?|unnoticed)\b",
    "whom": r"\b(?:users?|customers?|clients?|people|patients?|students?|residents?|passengers?|staff|employees)\b",
    "is down": r"\b(?:unable|could ?n[o']t|unavailable|down|outage|fail\w*|unreachable|inaccessible|lost|stopped)\b",
    "lasts": r"\b(?:lasted|lasting|a total of|in all|duration|until|(?:hours?|minutes|days) (?:later|late))\b",
    "repairs": r"\b(?:roll(?:ed|ing|s)? ?back|revert|restart|restor(?:ed|ing)|reload|replac|remov|delet|disabl|increas"
    r"|rais(?:ed|ing)|switch(?:ed|es|ing)|correct(?:ed|ing)|revok|upgrad|downgrad|patch|rebuil|recreat"
    r"|clear(?:ed|ing))",
    "worked": r"\b(?:(?:resolved|fixed|restored|addressed|mitigated) by|(?:resolved|fixed|solved) the|after which"
    r"|which (?:restored|ended|fixed|resolved|brought|stopped))\b",
    "in vain": r"\b(?:no (?:effect|relief|help|improvement)|without (?:effect|success)|(?:did|does) ?n[o']t (?:help"
    r"|work|fix|resolve|restore)|tried|attempt\w*|at first|first \w+ed)\b",
    "makes amends": r"\b(?:refund\w*|credit\w*|apolog\w+|vouchers?|compensat\w+|reimburs\w+|notif\w+|informed"
    r"|thank\w*)\b",
}
_FIRST_STEP = re.compile(r"(?:\w+ ){1,3}(?:began|started) (?:by|with) ")
_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _CUES.items()}


def cues_in(text: str) -> dict[str, float]:
    return {name: bool(pattern.search(text)) for name, pattern in _PATTERNS.items()}


def opens_preparing(text: str) -> bool:
    """As in "We started by interviewing the drivers": it leads up to the work, and is not the work."""
    return bool(_FIRST_STEP.match(text))
