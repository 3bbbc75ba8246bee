"""What the views and the text report both say."""

import re
from collections.abc import Sequence
from typing import get_args

from storylint.coverage.types import Status
from storylint.rules import is_about_whole_story, rule_of
from storylint.rules.finding import Finding, Related
from storylint.rules.rule import Rule
from storylint.story.metrics import overall
from storylint.story.settings import Severity

USUAL_SCORE = overall.USUAL_SCORE
# A total may have hundreds of parts.
MOST_RELATED = 8
FACT_STATUSES: dict[Status, str] = {
    "kept": "kept",
    "missing": "missing",
    "changed": "changed",
    "not-in-source": "not in the story",
}
_VERDICTS = ((85, "Stronger than most"), (70, "On a par with most"), (50, "Taking shape"), (0, "Needs work"))
_PROFILE_TITLES = {"case-study": "Case study", "contextual-master": "Contextual Master", "incident": "Incident report"}
_FIRST_SENTENCE = re.compile(r"((?:“[^”]*”|[^“])*?[.?!]) (.+)", re.DOTALL)


def verdict(overall: int) -> str:
    return next(words for least, words in _VERDICTS if overall >= least)


def profile_title(name: str) -> str:
    return _PROFILE_TITLES.get(name, name)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def excerpt(text: str, length: int = 90) -> str:
    text = " ".join(text[: 4 * length].split())
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}…"


def marked_words(finding: Finding, text: str) -> str:
    """Empty where they add nothing: the message quotes them, or it is about the whole story."""
    marked = text[finding.start : finding.end]
    return "" if is_about_whole_story(finding) or marked in finding.message else excerpt(marked, 70)


def related_words(place: Related, text: str) -> str:
    """Away from the editor, "It starts here" needs the words that it points at."""
    marked = excerpt(text[place.start : place.end], 50)
    is_quoted = len(place.message) <= place.end - place.start and not place.message.endswith(".")
    return place.message if is_quoted or marked in place.message else f"{place.message.removesuffix('.')}: {marked}"


def fix_lines(finding: Finding) -> list[str]:
    """Of two figures or dates that disagree, only the writer knows which is right, so each has its line."""
    fixes = finding.fixes()[: 3 if finding.family in ("figures", "time") else 1]
    return [f"{'Or' if rank else 'Fix'}: {fix.title}" for rank, fix in enumerate(fixes)]


def split_message(message: str) -> tuple[str, str]:
    """A message says what is wrong, and then what to do about it."""
    match = _FIRST_SENTENCE.fullmatch(message)
    return (match[1], match[2]) if match else (message, "")


def next_steps(findings: Sequence[Finding], count: int = 3) -> list[int]:
    """Indices of the findings that matter most. A rule gets a second place only if nothing as grave is waiting."""
    firsts = {finding.rule: index for index, finding in reversed(list(enumerate(findings)))}

    def urgency(index: int) -> tuple[int, bool, int]:
        finding = findings[index]
        gravity = get_args(Severity).index(finding.severity)
        return gravity, index != firsts[finding.rule], (rule_of(finding.rule) or Rule).priority

    return sorted(range(len(findings)), key=urgency)[:count]
