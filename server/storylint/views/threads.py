"""Threads as they are drawn: what is raised, and the sentence that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from storylint.document import Sentence, overlaps
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis
from storylint.threads import Thread, threads_of

_ANSWERS = {"problem": "result", "cause": "action"}


@dataclass(frozen=True)
class Knot:
    sentence: Sentence
    name: str


@dataclass
class Strand:
    """The threads that end at one answer, so that it is shown once; or one loose end."""

    kind: str
    answer_name: str
    answer: Sentence | None
    # Whether a finding marks it. Other loose ends are no fault.
    is_marked: bool
    raised: list[Knot] = field(default_factory=list)


def _threads(analysis: Analysis) -> list[Thread]:
    """The checker outlives a rule that fails, and names it. The same failure must not take the review with it."""
    try:
        return threads_of(analysis)
    except Exception:
        return []


def strands(analysis: Analysis, findings: Sequence[Finding]) -> list[Strand]:
    """The main ones come first, and then reading order."""
    sentences, marks = analysis.document.sentences, [finding for finding in findings if finding.family == "thread"]
    found: dict[tuple[str, int, bool], Strand] = {}
    for thread in sorted(_threads(analysis), key=lambda thread: (not thread.is_main, thread.sentence)):
        sentence, answer = sentences[thread.sentence], None if thread.answer is None else sentences[thread.answer]
        key = (thread.kind, thread.sentence if thread.answer is None else thread.answer, answer is None)
        is_marked = answer is None and any(overlaps(sentence, mark) for mark in marks)
        strand = found.setdefault(
            key, Strand(thread.kind, _ANSWERS[thread.kind] if analysis.plot.outcome else "answer", answer, is_marked)
        )
        strand.raised.append(Knot(sentence, f"Main {thread.kind}" if thread.is_main else thread.kind.capitalize()))
    return list(found.values())
