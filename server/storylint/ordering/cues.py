"""What a run's own words and figures say about when it is told: a plan or a recap may stand at either end."""

import re
from collections.abc import Sequence

import numpy as np

from storylint.memory import remembered
from storylint.ordering.network import Signals
from storylint.ordering.runs import Run
from storylint.ordering.storyline import Storyline

_CUES = {
    name: re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for name, words in {
        "plans": r"will|(?:plan|aim|hope|intend|expect)s? to|(?:is|are) (?:also |now )?\w+ing|next|goal|future",
        "since": r"now|today|since|still|no longer|remain\w*|continue\w*|after(?:wards)?|again|so far",
        "formerly": r"previous(?:ly)?|used to|until|old|had (?:to|been|no|\w+ed)|could(?:n.t| not)|needed|wanted",
        "compares": r"compared|(?:down|up) from|than|instead of|before|against|earlier",
        "present": r"is|are|has|have",
        "we": r"we|our|I|my",
        "addresses": r"you|your|sorry|apolog\w+|thank\w*",
        # A second opinion on its category, for where the model errs.
        "deed": r"built|(?:re)?(?:design|develop|implement|introduc|install|deploy|creat|launch|migrat|automat|integrat"
        r"|pilot|train|test|add|replac|mov|switch|adopt|configur|partner|propos|conduct|interview|mapp|analy[sz]|select"
        r"|decid)ed|(?:re)?wrote|chose|set up|rolled out|new",
        "gain": r"(?:reduc|improv|sav|increas|enabl|allow|eliminat|halv|doubl)(?:e|es|ed|s|ing)?|cuts?|fell|fallen"
        r"|dropped|rose|risen|faster|fewer|easier|better|less|more|able to",
        "harm": r"not|no|never|only|too|slow\w*|hard|difficult\w*|lack\w*|fail\w*|struggl\w+|problems?|challeng\w+"
        r"|manual\w*|by hand|lost|costly|expensive|complex\w*|need\w*",
        "setback": r"at first|at the (?:start|beginning)|first (?:version|attempt|weeks?|months?)|initial\w*|early on"
        r"|in hindsight|not every\w*|mistake|lessons?|should",
        "introduces": r"(?:is|are) (?:an?|the|one of)|founded|established|based in|headquarter\w+|employs|serves"
        r"|operates|runs|provides",
    }.items()
}


@remembered
def _cues(text: str) -> dict[str, float]:
    return {name: float(bool(pattern.search(text))) for name, pattern in _CUES.items()}


def _figures(story: Storyline, run: Run) -> dict[str, float]:
    ledger, statement = story.analysis.ledger, story.analysis.statements[run.first]
    lines = [
        cited.line
        for amount in statement.amounts
        for cited in ledger.equal_to(amount.figure)
        if cited.line.sentence != run.first
    ]
    return {
        "figure": float(bool(statement.amounts)),
        "change": float(bool(statement.changes)),
        "dated": float(bool(statement.stamps)),
        "figure_in_title": float(any(line.index == 0 and line.sentence < 0 for line in lines)),
        "figure_retold": float(any(line.sentence >= 0 for line in lines)),
    }


def cue_signals(story: Storyline, runs: Sequence[Run]) -> Signals:
    rows = [_cues(story.sentences[run.first].text) | _figures(story, run) for run in runs]
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


@remembered
def tells_plan(text: str) -> bool:
    return bool(_CUES["plans"].search(text))
