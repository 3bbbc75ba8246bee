"""Whom a story is about."""

import re

from storylint.facts.lexicon import OPENERS, STOP_WORDS
from storylint.spelling.dictionary import frequency
from storylint.story.analysis import Analysis
from storylint.story.sections import title_of

_WORD = r"[A-ZÀ-Þ][\w&'.-]*"
_INTRODUCED = re.compile(
    r"(?:(?:Founded|Based|Established|Headquartered|Launched) [^,]+, )?"
    rf"(?P<name>{_WORD}(?: (?:(?:of|and|&|for) )?{_WORD})*)"
    r"(?: \([^)]+\))?(?:, an? [^,]+,| (?:is|has|[a-z]+s)\b)"
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_FIRM = re.compile(
    r"The (?:company|firm|client|business|organi[sz]ation)(?=(?:'s)? (?:\w+ed|is|was|has|had|now|[a-z]+s) )"
)
# "It is" and "It took" may stand for nothing at all.
_IT = re.compile(
    r"Its(?= )|It(?= (?:has|had|runs|serves|sells|employs|operates|makes|supplies|needed|wanted|relies|relied) )"
)


def client_of(analysis: Analysis, category: str) -> str | None:
    """The name that opens an early sentence of background, if the title or the rest of the story bears it out."""
    document = analysis.document
    title = title_of(document)
    for sentence, label in zip(document.sentences[:8], analysis.labels, strict=False):
        if category in label.categories and (found := _INTRODUCED.match(sentence.text)):
            name = found["name"]
            if name in _DAYS:
                continue
            bare = name.removeprefix("The ")
            is_word = " " not in bare and (bare.lower() in OPENERS | STOP_WORDS or frequency(bare.lower()) > 0)
            is_used = any(f" {bare}" in other.text for other in document.sentences if other is not sentence)
            if bare.lower() not in STOP_WORDS and (not is_word or is_used or (title and f" {bare}" in title.text)):
                return name
    return None


def stand_in(text: str, previous: str, client: str) -> re.Match[str] | None:
    """An opening "It", "Its" or "The company" that can only be the client, whom the sentence before is about."""
    is_about_client = previous.startswith((f"{client} ", f"{client}, "))
    return (_IT.match(text) or _FIRM.match(text)) if is_about_client else None


def owning(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"
