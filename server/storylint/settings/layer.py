"""One source of settings, checked: the editor's, a `storylint.toml`, front matter or flags."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import msgspec

from storylint.errors import StorylintError
from storylint.profile.storage import BUNDLED_NAMES, is_file_name
from storylint.rules import DECLARED
from storylint.story.settings import AUTO, OFF, Order, Settings, Severity

FAMILIES = tuple(dict.fromkeys(rule.family for rule in DECLARED.values()))


@dataclass(frozen=True)
class Layer:
    """None, or empty, leaves a setting to the layers below."""

    profile: str | None = None
    model: str | None = None
    order: Order | None = None
    severity: dict[str, Severity | Literal["off"]] = field(default_factory=dict)
    words: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    facts: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Glob -> profile; the last match wins.
    profiles: dict[str, str] = field(default_factory=dict)
    exclude: tuple[str, ...] = ()

    def over(self, below: Settings) -> Settings:
        # A family set here outranks one of its rules set further away.
        inherited = {rule: level for rule, level in below.severity.items() if rule.split("/")[0] not in self.severity}
        return Settings(
            profile=self.profile or below.profile,
            model=Path(self.model) if self.model else below.model,
            order=self.order or below.order,
            severity=inherited | self.severity,
            words=below.words.union(self.words),
            skills=below.skills.union(self.skills),
            roles=below.roles.union(self.roles),
            facts={**below.facts, **self.facts},
        )


KEYS = tuple(f.name for f in fields(Layer))
CONFIG_KEYS = tuple(key for key in KEYS if key != "facts")
FRONT_MATTER_KEYS = tuple(key for key in KEYS if key not in ("model", "profiles", "exclude"))


def require_known(name: object, known: Collection[str], what: str, source: str) -> None:
    if not isinstance(name, str) or name not in known:
        folded = {choice.casefold(): choice for choice in known}
        typed = unicodedata.normalize("NFKC", str(name)).casefold()
        nearest = folded[get_close_matches(typed, folded, n=1, cutoff=0)[0]]
        raise StorylintError(f"{source}: there is no {what} '{name}'. Did you mean '{nearest}'?")


@cache
def _rules() -> frozenset[str]:
    return frozenset(name for rule in DECLARED.values() for name in rule.names)


def require_rule(rule: object, source: str) -> None:
    """A component of the writer's own has a rule too, so only a near miss of a usual one is wrong."""
    if not str(rule).startswith("coverage/") or get_close_matches(str(rule), _rules(), n=1, cutoff=0.9):
        require_known(rule, _rules(), "rule", source)


def _check_severities(severities: object, source: str) -> None:
    if not isinstance(severities, Mapping):
        return
    for rule, level in severities.items():
        require_rule(rule, source)
        require_known(level, (*get_args(Severity), OFF), "severity", source)


def _locate(name: str, folder: Path | None, source: str) -> str:
    try:
        return str((folder or Path()) / Path(name).expanduser())
    except RuntimeError as error:
        raise StorylintError(f"{source}: cannot find the home folder in '{name}'. Give the full path.") from error


def _profile(name: str, folder: Path | None, source: str) -> str:
    if is_file_name(name):
        return _locate(name, folder, source)
    require_known(name, (AUTO, OFF, *BUNDLED_NAMES), "profile", source)
    return name


def read_layer(values: Mapping[str, object], source: str, folder: Path | None, keys: Collection[str] = KEYS) -> Layer:
    """`source` names the values in messages, and their paths are relative to `folder`."""
    for key in values:
        require_known(key, keys, "setting", source)
    _check_severities(values.get("severity"), source)
    if order := values.get("order"):
        require_known(order, get_args(Order), "order", source)
    try:
        layer = msgspec.convert(values, Layer)
    except msgspec.ValidationError as error:
        raise StorylintError(f"{source}: {str(error).replace('`$.', '`')}. Correct that setting.") from error
    return replace(
        layer,
        profile=layer.profile and _profile(layer.profile, folder, source),
        model=layer.model and _locate(layer.model, folder, source),
        profiles={glob: _profile(name, folder, source) for glob, name in layer.profiles.items()},
    )
