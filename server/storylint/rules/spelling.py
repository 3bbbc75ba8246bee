"""Misspelt words, in headings and sentences."""

from collections.abc import Iterator
from functools import partial

from storylint.analysis import Analysis
from storylint.document import Edit
from storylint.rules.finding import Finding, Fix
from storylint.spelling import Misspelling, misspellings, suggestions


def _fixes(text: str, slip: Misspelling) -> list[Fix]:
    start, end = slip.span.start, slip.span.end
    # Replacing a word that has markup inside it would cut that markup in half.
    if text[start:end].replace("’", "'") != slip.word:
        return []
    apostrophe = "’" if text.count("’") > text.count("'") else "'"
    words = (word.replace("'", apostrophe) for word in suggestions(slip.word))
    return [Fix(f"Change to “{word}”", (Edit(start, end, word),)) for word in words]


def check(analysis: Analysis) -> Iterator[Finding]:
    document, settings = analysis.document, analysis.settings
    accepted = settings.words | settings.skills | settings.roles
    for slip in misspellings((*document.headings, *document.sentences), accepted):
        yield Finding(
            "spelling",
            "info",
            slip.span.start,
            slip.span.end,
            f"“{slip.word}” may be misspelt.",
            subject=slip.word,
            fixes=partial(_fixes, document.text, slip),
        )
