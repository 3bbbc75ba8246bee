"""Domain relevance (Navigli and Velardi): is a phrase a term of the trade, or everyday English?"""

import re
from collections.abc import Mapping

# A term must be half as common again in the domain as in general English.
THRESHOLD = 0.6


def term_words(phrase: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", phrase.casefold())


def domain_relevance(phrase: str, terms: Mapping[str, tuple[float, float]]) -> float:
    """P(t|domain) / (P(t|domain) + P(t|general)).

    A term that the profile has not seen is as relevant as its most relevant word. A word that it has not seen
    is no everyday word, since those turn up in any three stories.
    """
    words = term_words(phrase)
    if rates := terms.get(" ".join(words)):
        domain, general = rates
        return domain / (domain + general) if domain else 0.0
    return max(domain_relevance(word, terms) for word in words) if len(words) > 1 else float(len(words))
