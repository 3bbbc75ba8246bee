"""The domain's vocabulary: term statistics, and names that the gazetteers lack."""

import math
from collections import Counter
from dataclasses import dataclass

from spellchecker import SpellChecker

from storylint.library.journal import Journal
from storylint.story.analysis import Analysis
from storylint.story.markers.gazetteer import Gazetteer, bundled_gazetteer
from storylint.story.markers.relevance import term_words
from storylint.story.settings import Settings

# Teams learn from confidential stories, so nothing that only one or two of them say is kept.
MIN_DOCUMENTS = 3
MAX_TERMS = 20_000
MAX_PROPOSALS = 50
MILLION = 1_000_000


@dataclass(frozen=True)
class Proposal:
    """A skill or a role that the tagger found and no gazetteer lists."""

    kind: str
    name: str
    documents: int


class TermCounter:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._words = 0

    def add(self, analysis: Analysis) -> None:
        found: dict[str, Counter[str]] = {"term": Counter(), "Skill": Counter(), "Role": Counter()}
        for sentence, label in zip(analysis.document.sentences, analysis.labels, strict=True):
            words = term_words(sentence.text)
            self._words += len(words)
            found["term"].update(words)
            for marker in label.markers:
                name = sentence.text[marker.start : marker.end]
                if marker.kind in found:
                    found[marker.kind][name] += 1
                elif marker.kind == "Concept" and len(phrase := term_words(name)) > 1:
                    found["term"][" ".join(phrase)] += 1
        for kind, uses in found.items():
            self._journal.count(kind, uses.items())

    def terms(self) -> dict[str, tuple[float, float]]:
        """General English is pyspellchecker's word frequencies; a phrase there is as likely as its words together."""
        general = SpellChecker().word_frequency

        def rates(term: str, uses: int) -> tuple[float, float]:
            chance = math.prod(general[word] / general.total_words for word in term.split())
            return float(f"{MILLION * uses / self._words:.3g}"), round(MILLION * chance, 1)

        return {
            term: rates(term, uses) for term, uses, _ in sorted(self._journal.common("term", MIN_DOCUMENTS, MAX_TERMS))
        }

    def proposals(self, settings: Settings) -> list[Proposal]:
        proposals = []
        for kind, own in (("Skill", Gazetteer(settings.skills)), ("Role", Gazetteer(settings.roles))):
            new: dict[str, Proposal] = {}
            for name, _, documents in self._journal.common(kind, MIN_DOCUMENTS, MAX_TERMS):
                if name not in own and name not in bundled_gazetteer(kind):
                    new.setdefault(name.casefold().removesuffix("s"), Proposal(kind, name, documents))
            proposals += list(new.values())[:MAX_PROPOSALS]
        return proposals
