"""Which rules and threads suit a new genre. Its finished documents decide: a rule that nags them is left off."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from storylint.model.manifest import Manifest
from storylint.profile.genre import Pair
from storylint.profile.guide import GENRES, load_guide
from storylint.profile.types import Profile, spoken
from storylint.rules import DECLARED
from storylint.story.analysis import Analysis
from storylint.story.sections import heading_role
from storylint.threads import main_threads

# A rule suits if it marks less than this share of the documents; a thread, if it is tied up in at least this share.
_QUIET, _TIED = 0.1, 0.6
# How much a category's sentences must read as a problem, on average, to start a thread.
_TROUBLED = 0.25
_THREAD_RULE = "thread/problem"


def _under(profile: Profile, analyses: Sequence[Analysis]) -> list[Analysis]:
    return [replace(analysis, profile=profile) for analysis in analyses]


def _likely_pairs(profile: Profile, analyses: Sequence[Analysis], manifest: Manifest) -> list[Pair]:
    """From the category that reads most like a story's problem, to each later one that is required."""
    column = manifest.outputs.index((GENRES[0], load_guide(GENRES[0]).plot.trouble))
    labels = [label for analysis in analyses for label in analysis.labels if label.considered is not None]
    told = [c for c in profile.guide.order if c in profile.required and heading_role(spoken(c)) == "body"]

    def troubled(category: str) -> float:
        own = [
            label.considered[column]
            for label in labels
            if label.considered is not None and category in label.categories
        ]
        return float(np.mean(own or [0]))

    trouble = max(told[: (len(told) + 1) // 2], key=troubled, default=None)
    if trouble is None or troubled(trouble) < _TROUBLED:
        return []
    return [Pair(trouble, answer) for answer in told[told.index(trouble) + 1 :]]


def _with_thread(profile: Profile, analyses: Sequence[Analysis], manifest: Manifest) -> Profile:
    def threaded(pair: Pair) -> Profile:
        return replace(profile, guide=replace(profile.guide, threads=(pair,)))

    def tied(pair: Pair) -> int:
        threads = (thread for analysis in _under(threaded(pair), analyses) for thread in main_threads(analysis))
        return sum(thread.answer is not None for thread in threads)

    counts = {pair: tied(pair) for pair in _likely_pairs(profile, analyses, manifest)}
    best = max(counts, key=counts.__getitem__, default=None)
    return threaded(best) if best and counts[best] >= _TIED * len(analyses) else profile


def with_what_suits(profile: Profile, analyses: Sequence[Analysis], manifest: Manifest) -> Profile:
    """`analyses` are of its finished documents, if there are any."""
    profile = _with_thread(profile, analyses, manifest) if analyses else profile
    names = [name for name, rule in DECLARED.items() if rule.suits == "telling"]
    names += [_THREAD_RULE] if profile.guide.pairs else []
    analyses = _under(replace(profile, guide=replace(profile.guide, rules=tuple(names))), analyses)
    marked = {name: sum(any(True for _ in DECLARED[name](analysis)) for analysis in analyses) for name in names}
    suited = tuple(sorted(name for name in names if marked[name] < max(_QUIET * len(analyses), 1)))
    return replace(profile, guide=replace(profile.guide, rules=suited))
