"""Is this English prose at all? The model has an opinion on anything, so it must not be asked about the rest."""

import re
from collections.abc import Sequence
from itertools import islice

from storylint.batches import for_each
from storylint.document import Sentence
from storylint.document.logs import log_lines

# Common in English and in none of its neighbours.
_ENGLISH = frozenset(
    "the and to that with for from this were have has had they their our which are be been by not it its at "
    "but we you he she his her of is when what who would could now after into more than".split()
)
_FOREIGN = frozenset(
    "der das und nicht ein eine wir mit von zu ist den dem im auf für sich wurde werden le les des une et est "
    "nous du dans pour qui que el los las una y en del por con para se il di che della non per het een van "
    "niet os um uma com não och att är det som på og er nie się na".split()
)
_FENCE = re.compile(r"^ *(?:```|~~~)", re.MULTILINE)
_TOLD = re.compile(r"\W?[A-Z][a-z']*,?(?: [^\s=]+){3,}[.!?]\W?")
# With this many whole sentences of its own, a draft only quotes its log.
_FEWEST_TOLD = 3
_SAMPLE_CHARACTERS = 20_000
_SAMPLE_SENTENCES = 200


@for_each
def _word_counts(text: str) -> tuple[int, int, int]:
    """Words that are surely English, words that surely are not, and all words."""
    words = re.findall(r"[^\W\d_]+", text.lower())
    foreign = sum(1 if word in _FOREIGN else len(word) // 3 if word[0] > "\u036f" else 0 for word in words)
    return sum(word in _ENGLISH for word in words), foreign, len(words)


def _is_log(text: str, sentences: Sequence[Sentence]) -> bool:
    told = (sentence for sentence in sentences if _TOLD.fullmatch(sentence.text))
    sample = text[:_SAMPLE_CHARACTERS]
    if len(list(islice(told, _FEWEST_TOLD))) == _FEWEST_TOLD or _FENCE.search(sample):
        return False
    lines = [line for line in sample.splitlines() if line.strip()]
    entries = sum(log_lines(lines))
    return entries >= 3 and entries > 0.7 * len(lines)


def why_not_prose(text: str, sentences: Sequence[Sentence]) -> str | None:
    if _is_log(text, sentences):
        return "This looks like a log file, not prose."
    counts = _word_counts([sentence.text for sentence in sentences[:_SAMPLE_SENTENCES]])
    english, foreign, words = map(sum, zip((0, 0, 0), *counts, strict=True))
    if (foreign >= 3 and foreign > english) or (words >= 80 and english < 0.03 * words):
        return "This does not look like English prose, and Storylint reads only English."
    return None
