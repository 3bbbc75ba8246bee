"""What the two rules about threads share: the finding on a loose end, and its prompt."""

import re
from collections.abc import Iterator
from functools import partial

from storylint.profile.template import prompt_label
from storylint.rules.finding import Finding, Fix
from storylint.rules.lack import is_called_missing
from storylint.rules.prompts import insertion, waiting_prompt
from storylint.rules.remarks import on_sentence
from storylint.story.analysis import Analysis
from storylint.story.settings import Severity
from storylint.threads import Thread, main_threads

# The words that a message quotes; and how likely a sentence must be to be an action, for a report to have any.
_MOST_WORDS, _LIKELY = 14, 0.4
_ACTIONS = ("prevention", "readiness", "vague_action", "done")
# In a prompt these would be markup, or would end it.
_UNSAFE = re.compile(r"[\[\]<>*_`\\|{}$\"]")
_ACCEPTS = re.compile(r"\baccept\w* (?:\w+ ){0,3}risk\b|\brisk (?:\w+ ){0,2}accepted\b", re.IGNORECASE)


def _prompt(analysis: Analysis, thread: Thread, question: str) -> list[Fix]:
    words = _UNSAFE.sub("", analysis.document.sentences[thread.sentence].text).rstrip(".").split()
    named = " ".join(words[:_MOST_WORDS]) + "…" * (len(words) > _MOST_WORDS)
    text = f"{prompt_label(thread.pair.answer)} {question} “{named}”?]"
    return [Fix("Add a prompt for the answer", (insertion(analysis, thread.pair.answer, text),), text)]


def _has_both_ends(analysis: Analysis, thread: Thread) -> bool:
    """A missing part is `depth`'s point. A report that only links to its actions may well have the right one there."""
    if any(is_called_missing(analysis, category) for category in (thread.pair.trouble, thread.pair.answer)):
        return False
    offered = (analysis.labels[index].points for index in thread.offered)
    return thread.kind != "cause" or any(sum(own[point] for point in _ACTIONS) >= _LIKELY for own in offered)


def _is_settled(analysis: Analysis, thread: Thread) -> bool:
    text = analysis.document.as_markdown.text
    # The plain search is many times quicker.
    return bool(waiting_prompt(analysis, thread.pair.answer) or ("accept" in text.lower() and _ACCEPTS.search(text)))


def loose_end(analysis: Analysis, rule: str, message: str, of_others: str, question: str) -> Iterator[Finding]:
    for thread in main_threads(analysis):
        if thread.answer is None and _has_both_ends(analysis, thread) and not _is_settled(analysis, thread):
            links, fixes = [(i, of_others) for i in thread.offered], partial(_prompt, analysis, thread, question)
            severity: Severity = "warning" if thread.is_plainly_loose else "info"
            yield on_sentence(analysis, rule, severity, thread.sentence, message, links=links, fixes=fixes)
