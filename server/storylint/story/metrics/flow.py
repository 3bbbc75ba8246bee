"""Sentence Categories Flow (Pawar et al., section 6)."""

from collections.abc import Mapping, Sequence

from storylint.profile.types import Spread

# Keeps a sentence that is exactly on the edge of its band inside it, whatever the rounding.
_EDGE = 1e-9


def position(index: int, count: int) -> float:
    return (index + 1) / count


def outside_band(categories: Sequence[Sequence[str]], bands: Mapping[str, Spread]) -> dict[str, tuple[int, ...]]:
    """For each category, the sentences that its SCF counts."""
    found: dict[str, list[int]] = {category: [] for category in bands}
    for index, names in enumerate(categories):
        for name in names:
            if abs(position(index, len(categories)) - bands[name].mean) > bands[name].deviation + _EDGE:
                found[name].append(index)
    return {category: tuple(indices) for category, indices in found.items()}
