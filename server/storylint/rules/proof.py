"""A fix to a figure or a time is tried on a copy first. It is offered only if it clears its finding and raises none."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from storylint.document import apply_edits, parse
from storylint.rules.finding import Finding, Fix
from storylint.story.analysis import Analysis

# Characters, times findings. Past this, trying every fix of a report would take longer than the check did.
BUDGET = 2_000_000


def _after(analysis: Analysis, fix: Fix) -> Analysis:
    """A mended figure does not change what kind of sentence it is in, so the model need not read it again."""
    old = analysis.document
    document = parse(apply_edits(old.text, fix.edits), old.syntax)
    known = {sentence.text: label for sentence, label in zip(old.sentences, analysis.labels, strict=True)}
    last = len(analysis.labels) - 1
    labels = [known.get(s.text) or analysis.labels[min(i, last)] for i, s in enumerate(document.sentences)]
    return replace(analysis, document=document, labels=labels)


def proven(
    finding: Finding, analysis: Analysis, before: Sequence[Finding], recheck: Callable[[Analysis], Iterable[Finding]]
) -> Sequence[Fix]:
    fixes = finding.fixes()
    if len(analysis.document.text) * len(before) > BUDGET or not analysis.labels:
        return fixes
    allowed = Counter(other.rule for other in before) - Counter([finding.rule])
    return [fix for fix in fixes if Counter(other.rule for other in recheck(_after(analysis, fix))) <= allowed]
