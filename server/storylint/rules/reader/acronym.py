"""`reader/acronym`: the first use of a short form that is never spelt out, or only later."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from storylint.document import Edit
from storylint.facts.rewrite import replace_words
from storylint.rules.finding import Finding, Fix, Related
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis, once_an_analysis
from storylint.wording.short_forms import Unexplained, unexplained

NAME = "reader/acronym"
_ADVICE = "Give it in full here or, if every reader knows it, add it to your dictionary."
_MOST = 3


def _brought_forward(analysis: Analysis, found: Unexplained) -> list[Fix]:
    if not found.spelt_out:
        return []
    first, (line, span), source = found.first, found.spelt_out, analysis.document.text
    words, use = line.prose.text[span.start : span.end], rf"{first.text}s?"
    both = re.search(rf"{re.escape(words)} \(({use})\)|({use}) \({re.escape(words)}\)", line.prose.text)
    here = first.line.prose.text[first.start : first.end]
    if not both or (both[1] or both[2]) != here:
        return []
    words = words[0].lower() + words[1:] if span.start == 0 and words[1:].islower() else words
    opened = replace_words(source, first.line.prose, first.start, first.end, f"{words} ({here})")
    later = line.prose.source_span(*both.span())
    if not opened or source[later.start : later.end] != both[0]:
        return []
    return [Fix(f"Spell out {here} here instead", (opened, Edit(later.start, later.end, here)))]


@once_an_analysis
def _first_few(analysis: Analysis) -> list[Unexplained]:
    return list(islice(unexplained(analysis), _MOST))


def check(analysis: Analysis) -> Iterator[Finding]:
    for found in _first_few(analysis):
        first, related = found.first, tuple[Related, ...]()
        span = first.line.prose.source_span(first.start, first.end)
        message = f"“{first.text}” is never spelt out. {_ADVICE}"
        if found.spelt_out:
            later = found.spelt_out[0].prose.source_span(found.spelt_out[1].start, found.spelt_out[1].end)
            message = f"“{first.text}” is spelt out only later. Give it in full here, where the reader first meets it."
            related = (Related(later.start, later.end, "It is spelt out here."),)
        fixes = partial(_brought_forward, analysis, found)
        yield Finding(NAME, "info", span.start, span.end, message, first.text, related=related, fixes=fixes)


RULE = Rule(
    name=NAME,
    severity="info",
    line="A short form is never spelt out, or only after its first use.",
    about="""\
At most three short forms in a draft are marked. If you spell one out later, the fix moves that to its first use.

Names, codes, units, the profile's own terms and short forms that everyone knows are left alone. So is anything in your
dictionary, or in the `words`, `skills` and `roles` of your [settings](settings.md).
""",
    failing="Every late order is now reviewed by the DRG on Friday.",
    passing="Every late order is now reviewed by the delivery review group (DRG) on Friday.",
    check=check,
    ahead=_first_few,
    priority=44,
    fixes_when_named=True,
)
