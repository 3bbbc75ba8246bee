"""Hashes that recognise a sentence after a move or a mended typo, and do not give its words away."""

import re
from hashlib import blake2s

from storylint.memory import remembered

# Fewer words than this say too little to be recognised with one of them missing.
DISTINCTIVE_WORDS = 6
MAX_WORDS = 80


def digest(*parts: str) -> str:
    return blake2s("\0".join(parts).encode(errors="replace"), digest_size=5).hexdigest()


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("'", ""))[:MAX_WORDS]


@remembered
def fingerprint(text: str) -> tuple[str, ...]:
    """The first key is the exact wording. Texts that share any key are the same but for a slip."""
    words = words_of(text)
    keys = [digest(*words)]
    if len(words) >= DISTINCTIVE_WORDS:
        keys.append(digest("initials", *(word if word.isdigit() else word[0] for word in words)))
        keys += [digest(*words[:i], *words[i + 1 :]) for i, word in enumerate(words) if not word.isdigit()]
    elif len(words) > 1:
        keys += [digest(*words[:i], word[0], *words[i + 1 :]) for i, word in enumerate(words)]
    return tuple(keys)
