"""Which of a draft's times some words name, as "the restart" names "14:41 Ana restarts the database"."""

import re
from collections.abc import Iterable

from storylint.facts.words import LIGHT_STEMS, content_stems
from storylint.timing.instants import Instant
from storylint.timing.stages import stages_in

# Words that any event of an incident might have.
_GENERAL = LIGHT_STEMS | content_stems(
    "incident outage issue problem service system site team time fully completely finally officially approximately "
    "utc gmt morning afternoon evening night"
)
_FIRST_SENTENCE = re.compile(r"\.(?: |$)")


def telling_stems(words: str) -> frozenset[str]:
    return content_stems(words) - _GENERAL


def named_by(words: str, instants: Iterable[Instant]) -> list[Instant]:
    """Those that have the most of the words, if that is nearly all of them."""
    stems = telling_stems(words)
    scored = [(len(stems & telling_stems(instant.words)), instant) for instant in instants]
    most = max((shared for shared, _ in scored), default=0)
    return [instant for shared, instant in scored if shared == most] if most and 3 * most >= 2 * len(stems) else []


def touched_by(words: str, instants: Iterable[Instant]) -> list[Instant]:
    """All that have one of the words, or are at the stage that they tell of."""
    stems, stages = telling_stems(words), stages_in(words)
    return [instant for instant in instants if stems & telling_stems(instant.words) or stages & instant.stages]


def is_retold(words: str, entry: Instant) -> bool:
    """Do the words and the entry's first sentence say much the same?"""
    told = telling_stems(_FIRST_SENTENCE.split(entry.words)[0])
    own = telling_stems(words)
    shared = len(own & told)
    return shared > 1 and 4 * shared >= 3 * len(own) and 3 * shared >= len(told)
