"""Do final versions score better than initial ones? (Pawar et al., section 7.3)"""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from statistics import fmean, stdev

from storylint.document import SUFFIXES

SIGNIFICANCE = 0.05
# A story's initial and final score on one metric.
Pair = tuple[float | None, float | None]


@dataclass(frozen=True)
class PairedTest:
    metric: str
    higher_is_better: bool
    # Those with a score in both versions.
    pairs: int
    initial_mean: float | None = None
    final_mean: float | None = None
    # Of final less initial. Both are None with one pair, or when every pair differs by the same amount.
    t: float | None = None
    p_value: float | None = None


def _upper_tail(t: float, freedom: int) -> float:
    """Of Student's t distribution, which is a regularised incomplete beta function."""
    import mpmath

    try:
        tail = float(mpmath.betainc(freedom / 2, 0.5, 0, freedom / (freedom + t * t), regularized=True)) / 2
    except (ValueError, mpmath.libmp.NoConvergence):
        # Its series gives up only on a tail far below the smallest float.
        tail = 0.0
    return tail if t > 0 else 1 - tail


def paired_test(metric: str, pairs: Iterable[Pair], higher_is_better: bool) -> PairedTest:
    """One-sided: a small p-value says that the final versions are better."""
    whole = [(initial, final) for initial, final in pairs if initial is not None and final is not None]
    if not whole:
        return PairedTest(metric, higher_is_better, 0)
    initial_mean, final_mean = map(fmean, zip(*whole, strict=True))
    changes = [final - initial for initial, final in whole]
    deviation = stdev(changes) if len(whole) > 1 else 0.0
    # Any smaller spread is the rounding of the subtraction.
    if deviation <= 1e-12 * max(abs(score) for pair in whole for score in pair):
        return PairedTest(metric, higher_is_better, len(whole), initial_mean, final_mean)
    t = fmean(changes) / deviation * math.sqrt(len(whole))
    p_value = _upper_tail(t if higher_is_better else -t, len(whole) - 1)
    return PairedTest(metric, higher_is_better, len(whole), initial_mean, final_mean, t, p_value)


def story_name(file: str) -> str:
    """What stays the same when a story is saved in another format, or on another system."""
    path = PurePath(unicodedata.normalize("NFKC", file).casefold().replace("\\", "/"))
    return (path.with_suffix("") if path.suffix in SUFFIXES else path).as_posix()


def match_files(initial: Sequence[str], final: Sequence[str]) -> dict[str, str]:
    """Initial to final: by the same name or, where that leaves no doubt, by the same story name."""
    same = set(initial) & set(final)
    names = Counter(story_name(file) for file in (*initial, *final) if file not in same)
    others = {story_name(file): file for file in final if file not in same and names[story_name(file)] == 2}
    return {
        file: match for file in initial if (match := file if file in same else others.get(story_name(file))) is not None
    }
