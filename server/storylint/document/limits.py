"""How large a draft may be."""

from storylint.errors import StorylintError

MAX_CHARACTERS = 2_000_000
MAX_LINES = 100_000
MAX_SENTENCES = 20_000


def too_long(limit: int, unit: str, name: str = "This draft") -> StorylintError:
    return StorylintError(f"{name} is too long to check: the limit is {limit:,} {unit}. Split it into smaller files.")
