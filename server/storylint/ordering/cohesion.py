"""How a sentence is tied to its neighbours."""

import re

from storylint.document import Sentence
from storylint.memory import remembered

_LEANS = re.compile(
    r"\W*(this|that|these|those|it|its|they|their|them|he|she|his|her|such|both|but|and|so|or|yet|also|then|however"
    r"|instead|thus|therefore|consequently|otherwise|additionally|moreover|furthermore|similarly|likewise|here"
    r"|as a result|because of th(is|at)|for (example|instance)|in (addition|turn|other words|contrast)"
    r"|before(?=,)|(before|until) (then|that|this)"
    r"|to (do|address|solve|fix|achieve) (so|this|that|these))\b"
    r"(?! (case study|story|post|article|report|year|month|week)\b)",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\W*(its?|they|their|he|she|his|her)\b", re.IGNORECASE)
_STOP_WORDS = frozenset(
    "the and for that with this from were was have has had they their our are been not its but you his her "
    "who would could can will now after into more than all also which when what out about one new use used "
    "using them there these those some other only just very such over each how did does any because while "
    "says said".split()
)
# Cutting words to this length joins most forms of a word, at no cost.
_STEM_LENGTH = 5
_FULL_STOP = re.compile(r"[.!?…]\W*$")
_CAPTION_WORDS = 4


@remembered
def leans_back(text: str) -> bool:
    """Whether it needs the sentence before it: "This...", "It...", "But..."."""
    return bool(_LEANS.match(text))


def opens_with_pronoun(text: str) -> bool:
    """A pronoun stands for a thing, which may be named further back; "This" stands for what was just said."""
    return bool(_PRONOUN.match(text))


@remembered
def _reads_as_caption(text: str, is_item: bool) -> bool:
    is_unstopped = not _FULL_STOP.search(text) and (not is_item or ":" in text)
    return is_unstopped or len(text.split()) <= _CAPTION_WORDS


def is_caption(sentence: Sentence) -> bool:
    """A kicker, a run-in heading or a line of a box of facts is no part of the telling."""
    return _reads_as_caption(sentence.text, sentence.kind == "item")


@remembered
def stems(text: str) -> frozenset[str]:
    words = re.findall(r"\w{3,}", text.lower())
    return frozenset(word.removesuffix("s")[:_STEM_LENGTH] for word in words if word not in _STOP_WORDS)


def overlap(one: str, other: str) -> float:
    """The cosine of two sentences' sets of stems."""
    first, second = stems(one), stems(other)
    shared = len(first & second)
    return shared / float((len(first) * len(second)) ** 0.5) if shared else 0.0
