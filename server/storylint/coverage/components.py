"""The twelve elementary scenario components (De Kock, 2014), as in Table 1 of Kirilov et al."""

import re
import unicodedata

COMPONENT_TYPES = {
    "Arena": "objective",
    "Timeframe": "objective",
    "Context": "objective",
    "Protagonist": "objective",
    "Antagonist": "objective",
    "Motivation": "subjective",
    "Primary_Objective": "subjective",
    "Means": "objective",
    "Modus_Operandi": "objective",
    "Resistance": "objective",
    "Symbolism": "interpretable",
    "Red_Herring": "interpretable",
}


def bare(name: str) -> str:
    """A name without its case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


_BY_BARE_NAME = {bare(name): name for name in COMPONENT_TYPES} | {"time": "Timeframe"}


def standard_name(name: str) -> str:
    """`modus operandi` is `Modus_Operandi`. A name outside the twelve is the user's own, and stays as it is."""
    return _BY_BARE_NAME.get(bare(name), name.strip())
