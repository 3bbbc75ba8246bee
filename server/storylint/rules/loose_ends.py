"""What the two rules about threads share: the finding on a loose end, and its prompt."""

import re
from collections.abc import Iterator
from functools import partial

from storylint.profile.template import prompt_label
from storylint.rules.finding import Finding, Fix
from storylint.rules.prompts import insertion, waiting_prompt
from storylint.rules.remarks import on_sentence
from storylint.story.analysis import Analysis
from storylint.threads import threads_of

_MOST_WORDS = 14
# In a prompt these would be markup, or would end it.
_UNSAFE = re.compile(r"[\[\]<>*_`\\|{}$\"]")
_ACCEPTS = re.compile(r"\baccept\w* (?:\w+ ){0,3}risk\b|\brisk (?:\w+ ){0,2}accepted\b", re.IGNORECASE)


def _prompt(analysis: Analysis, index: int, question: str) -> list[Fix]:
    words = _UNSAFE.sub("", analysis.document.sentences[index].text).rstrip(".").split()
    named = " ".join(words[:_MOST_WORDS]) + "…" * (len(words) > _MOST_WORDS)
    text = f"{prompt_label(analysis.plot.answer)} {question} “{named}”?]"
    return [Fix("Add a prompt for the answer", (insertion(analysis, analysis.plot.answer, text),), text)]


def loose_end(analysis: Analysis, rule: str, message: str, of_others: str, question: str) -> Iterator[Finding]:
    for thread in threads_of(analysis, most=1):
        is_settled = waiting_prompt(analysis, analysis.plot.answer) or _ACCEPTS.search(analysis.document.text)
        if thread.answer is None and not is_settled:
            links, index = [(other, of_others) for other in thread.offered], thread.sentence
            yield on_sentence(
                analysis,
                rule,
                "warning" if thread.is_plainly_loose else "info",
                index,
                message,
                links=links,
                fixes=partial(_prompt, analysis, index, question),
            )
