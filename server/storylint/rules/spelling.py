"""Misspelt words, in headings and sentences."""

import re
from collections.abc import Iterator
from functools import partial

from storylint.document import Edit
from storylint.rules.finding import Finding, Fix
from storylint.rules.rule import Rule
from storylint.spelling import Misspelling, suggestions
from storylint.spelling.certainty import is_sure_of
from storylint.spelling.scan import is_accepted
from storylint.story.analysis import Analysis

# What follows a word in `[[a page's name]]` or `[a link's label]`, which must stay as it is written elsewhere.
_ENDS_LABEL = re.compile(r"[^\[\]\n]{0,200}\](?![(\[])")


def _fixes(text: str, slip: Misspelling) -> list[Fix]:
    start, end = slip.span.start, slip.span.end
    # Replacing a word that has markup inside it would cut that markup in half.
    if text[start:end].replace("’", "'") != slip.word:
        return []
    apostrophe = "’" if text.count("’") > text.count("'") else "'"
    words = (word.replace("'", apostrophe) for word in suggestions(slip.word))
    is_sure = is_sure_of(slip.word) and not _ENDS_LABEL.match(text, end)
    return [
        Fix(f"Change to “{word}”", (Edit(start, end, word),), is_sure=is_sure and not rank)
        for rank, word in enumerate(words)
    ]


def check(analysis: Analysis) -> Iterator[Finding]:
    document, settings = analysis.document, analysis.settings
    accepted = settings.words | settings.skills | settings.roles
    for slip in analysis.groundwork.misspellings:
        if is_accepted(slip.word, accepted):
            continue
        yield Finding(
            "spelling",
            "info",
            slip.span.start,
            slip.span.end,
            f"“{slip.word}” may be misspelt.",
            subject=slip.word,
            fixes=partial(_fixes, document.text, slip),
        )


RULE = Rule(
    name="spelling",
    severity="info",
    line="A word may be misspelt.",
    about="""\
The fixes are up to three corrections and **Add to dictionary**. British and American spellings, technical terms and
words built from known ones (`unpatched`) are all accepted. Names, acronyms, code, addresses and front matter are not
checked.

An unknown word that you use more than once is taken as meant, unless it is one slip away from a common word. A typo
that makes another real word is not found.
""",
    failing="The drivers recieved their routes by six.",
    passing="The drivers received their routes by six.",
    check=check,
    suits="prose",
    reach="local",
    priority=70,
    # The score is for the story, so a typo costs nothing.
    weight=0,
)
