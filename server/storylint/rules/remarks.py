"""What the rules about wording share: the sentences that a head marks, and the words in them that are at fault."""

import re
from collections.abc import Callable, Sequence

from storylint.document.deletion import delete_sentence
from storylint.rules.finding import Finding, Fix, Related
from storylint.story.analysis import Analysis
from storylint.story.settings import Severity

_CLAUSE_END = re.compile(r"[,;:(—–]| - | (?=(?:and|but|because|so|which|while|although|even though) )")
_MOST_WORDS = 9


def marked_by(analysis: Analysis, point: str) -> list[int]:
    """The writer's own sentences that raise a point, the surest first."""
    own = [index for index in analysis.raising.get(point, ()) if index not in analysis.quoted]
    return sorted(own, key=lambda index: -analysis.labels[index].points[point])


def words_at_fault(analysis: Analysis, index: int, point: str) -> str:
    """The clause around the word that the head weighed most."""
    text, focus = analysis.document.sentences[index].text, analysis.labels[index].foci[point]
    breaks = list(_CLAUSE_END.finditer(text))
    start = max((found.end() for found in breaks if found.end() <= focus), default=0)
    end = min((found.start() for found in breaks if found.start() > focus + 2), default=len(text))
    words = list(re.finditer(r"\S+", text[start:end]))
    if len(words) < 3:
        start, words = 0, list(re.finditer(r"\S+", text))
    here = sum(start + word.end() <= focus for word in words)
    first = max(min(here - _MOST_WORDS // 2, len(words) - _MOST_WORDS), 0) if len(words) > _MOST_WORDS + 3 else 0
    shown = words[first : first + _MOST_WORDS] if len(words) > _MOST_WORDS + 3 else words
    phrase = re.sub(r"^(?:and|but|because|so|which|while) ", "", " ".join(word[0] for word in shown)).strip(".,;:)")
    return f"{'…' * (first > 0)}{phrase}{'…' * (shown[-1] is not words[-1])}"


def on_sentence(
    analysis: Analysis,
    rule: str,
    severity: Severity,
    index: int,
    message: str,
    *,
    links: Sequence[tuple[int, str]] = (),
    fixes: Callable[[], Sequence[Fix]] = tuple,
) -> Finding:
    sentences = analysis.document.sentences
    own, related = sentences[index], tuple(Related(sentences[i].start, sentences[i].end, words) for i, words in links)
    return Finding(rule, severity, own.start, own.end, message, own.text, related=related, fixes=fixes)


def deletion(analysis: Analysis, index: int) -> list[Fix]:
    edit = delete_sentence(analysis.document, index)
    return [Fix("Delete this sentence", (edit,))] if edit else []
