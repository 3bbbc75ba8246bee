"""The matcher of Kirilov et al.: the best fuzzy ratio between a label and any run of as many words."""

import re
from collections.abc import Mapping

from rapidfuzz import fuzz, process, utils

from storylint.coverage.components import standard_name
from storylint.coverage.types import Match

DEFAULT_THRESHOLD = 75.0
THRESHOLDS = {"Arena": 65.0, "Protagonist": 70.0}
# The paper's figures come out only when accented letters are deleted, not folded.
_LATIN_1 = dict.fromkeys(range(0x80, 0x100))
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")


def _prepare(text: str) -> str:
    return utils.default_process(" ".join(text.split()).translate(_LATIN_1))


def fuzzy_score(label: str, text: str) -> tuple[int, str]:
    """FuzzyScore, from 0 to 100, and the words that earn it."""
    size, tokens = len(label.split()), text.split()
    windows = [" ".join(tokens[i : i + size]) for i in range(max(len(tokens) - size, 0) + 1)]
    best = process.extractOne(label, windows, scorer=fuzz.token_sort_ratio, processor=_prepare)
    return (round(best[1]), best[0]) if best and _prepare(label) else (0, "")


def match_paper(component: str, label: str, text: str, thresholds: Mapping[str, float] = THRESHOLDS) -> Match:
    component = standard_name(component)
    if component == "Timeframe" and (year := _YEAR.search(label)):
        label = year[0]
    score, words = fuzzy_score(label, text)
    if score and score >= thresholds.get(component, DEFAULT_THRESHOLD):
        return Match("kept", score, words)
    return Match("missing")
