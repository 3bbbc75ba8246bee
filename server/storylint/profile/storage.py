"""Finding, loading and saving profiles."""

import json
import re
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from storylint.errors import StorylintError
from storylint.files import cached_until_changed, read_json, refuse_special, write_atomically
from storylint.profile.genre import NEW, Guide
from storylint.profile.guide import GENRES, load_guide
from storylint.profile.own import marker_advice, own_fault
from storylint.profile.types import FORMAT, MARKER_KINDS, Advice, Profile, metric_name

BUNDLED_NAMES = ("case-study", "contextual-master", "incident")
CURE = "Restore it, or learn it again with `storylint profile learn`."
_IN_WHEEL = Path(__file__).parent / "bundled"
BUNDLED = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[3] / "profiles"


def is_file_name(profile: str) -> bool:
    return bool(re.search(r"\.\w|[/\\]", profile))


def load_profile(profile: str) -> Profile:
    """A bundled profile by name, or a profile file by path."""
    if profile in BUNDLED_NAMES:
        return _load(BUNDLED / f"{profile}.json")
    if is_file_name(profile) or Path(profile).is_file():
        return _load(Path(profile))
    raise StorylintError(
        f"There is no profile called '{profile}'. Use auto, {', '.join(BUNDLED_NAMES)} or the path of a profile file."
    )


@cached_until_changed
def _load(path: Path) -> Profile:
    refuse_special(path, "Give the path of a profile file.")
    profile = read_json(path, Profile, FORMAT, CURE)
    if fault := _fault(profile) or _covariance_fault(profile := _as_learned(profile)):
        raise StorylintError(f"{path}: is not a valid profile ({fault}). {CURE}")
    return with_advice(profile)


def with_advice(profile: Profile) -> Profile:
    """Fills in what its file leaves to its genre."""
    guide = {field.name: getattr(_usual_guide(profile), field.name) for field in fields(Guide)}
    advice = _usual_advice(profile) | {category: profile.advice[category] for category in profile.own} | profile.advice
    return replace(profile, advice=advice, guide=Guide(**guide | _differences(profile.guide, Guide())))


def _usual_guide(profile: Profile) -> Guide:
    return (
        Guide(called="draft", title_prompt="what is it about?") if profile.is_new_genre else load_guide(profile.genre)
    )


def _usual_advice(profile: Profile) -> dict[str, Advice]:
    return marker_advice() if profile.is_new_genre else load_guide(profile.genre).advice


def _differences(guide: Guide, usual: Guide) -> dict[str, Any]:
    own = {field.name: getattr(guide, field.name) for field in fields(Guide)}
    return {name: value for name, value in own.items() if value != getattr(usual, name)}


def _fault(profile: Profile) -> str | None:
    if profile.genre not in (*GENRES, NEW):
        return f"its genre is not one of {', '.join((*GENRES, NEW))}"
    if sorted([*profile.positions, *MARKER_KINDS]) != sorted([*_usual_advice(profile), *profile.own]):
        return f"`positions` does not list the categories of the {profile.genre} genre, and those in `own`"
    if fault := own_fault(profile):
        return fault
    if set(profile.metrics) != {metric_name(subject) for subject in profile.subjects}:
        return "`metrics` does not list one density for each category and marker"
    if not (profile.required or profile.is_new_genre) or not set(profile.required) <= set(profile.positions):
        return "`required` must name some of its categories"
    if not {"depth", "flow"} <= set(profile.standing):
        return "`standing` lacks `depth` or `flow`"
    if any(len(trigram.split()) != 3 for trigram in profile.trigrams):
        return "a key of `trigrams` is not three categories"
    size = len(profile.metrics)
    if [len(row) for row in profile.covariance] != [size] * size:
        return f"`covariance` is not {size} by {size}"
    return None


def _follows_metrics(profile: Profile) -> bool:
    deviations = [usual.deviation for usual in profile.metrics.values()]
    return np.allclose(np.sqrt(np.abs(np.diag(profile.covariance))), deviations, atol=1e-3)


def _as_learned(profile: Profile) -> Profile:
    """A formatter or a database may sort the keys, but the covariance keeps the order in which they were learned."""
    if _follows_metrics(profile):
        return profile
    categories = (subject for subject in (*_usual_advice(profile), *profile.own) if subject in profile.positions)
    profile = replace(profile, positions={category: profile.positions[category] for category in categories})
    return replace(profile, metrics={name: profile.metrics[name] for name in map(metric_name, profile.subjects)})


def _covariance_fault(profile: Profile) -> str | None:
    if not _follows_metrics(profile):
        return "the diagonal of `covariance` does not give the deviations of `metrics`"
    if np.linalg.eigvalsh(profile.covariance).min() < -1e-6:
        return "`covariance` has a negative eigenvalue"
    return None


def save_profile(profile: Profile, path: Path) -> None:
    """One line an entry, so that a change of profile reads well in a diff."""
    usual = _usual_advice(profile)
    own = {subject: advice for subject, advice in profile.advice.items() if advice != usual.get(subject)}
    values = {field.name: getattr(profile, field.name) for field in fields(Profile)}
    values |= {"format": FORMAT, "advice": own, "guide": _differences(profile.guide, _usual_guide(profile))}
    entries = []
    for key, value in msgspec.to_builtins(values).items():
        text = json.dumps(value, allow_nan=False)
        if value and isinstance(value, dict):
            text = "{\n" + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in value.items()) + "\n }"
        entries.append(f' "{key}": {text}')
    write_atomically(path, "{\n" + ",\n".join(entries) + "\n}\n")
