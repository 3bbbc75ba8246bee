"""One source of settings, checked: the editor's, a `storylint.toml`, front matter or flags."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Literal, get_args

import msgspec

from storylint.profile.storage import BUNDLED_NAMES, is_file_name
from storylint.settings.mistakes import cure, mistake, nearest, under
from storylint.settings.rule_names import FAMILIES as FAMILIES
from storylint.settings.rule_names import may_be_teams
from storylint.settings.rule_names import require_rule as require_rule
from storylint.story.settings import AUTO, OFF, Order, Settings, Severity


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
        raise mistake(source, f"there is no {what} '{name}'. {cure(nearest(name, known), known)}")


def _check_severities(severities: object, source: str, waits_for_profiles: bool) -> None:
    if not isinstance(severities, Mapping):
        return
    for rule, level in severities.items():
        with under("severity", rule):
            if not (waits_for_profiles and may_be_teams(rule)):
                require_rule(rule, source)
            require_known(level, (*get_args(Severity), OFF), "severity", source)


def _locate(name: str, folder: Path | None, source: str, *keys: str) -> str:
    try:
        return str((folder or Path()) / Path(name).expanduser())
    except RuntimeError as error:
        raise mistake(source, f"cannot find the home folder in '{name}'. Give the full path.", *keys) from error


def _profile(name: str, folder: Path | None, source: str, *keys: str) -> str:
    if is_file_name(name):
        return _locate(name, folder, source, *keys)
    if name not in (known := (AUTO, OFF, *BUNDLED_NAMES)):
        advice = cure(nearest(name, known), (*known, "the path of a profile file"))
        raise mistake(source, f"there is no profile '{name}'. {advice}", *keys)
    return name


def _converted(values: Mapping[str, object], source: str) -> Layer:
    try:
        return msgspec.convert(values, Layer)
    except msgspec.ValidationError as error:
        keys = re.findall(r"`\$\.(\w+)", str(error))
        raise mistake(source, f"{str(error).replace('`$.', '`')}. Correct that setting.", *keys) from error


def read_layer(
    values: Mapping[str, object],
    source: str,
    folder: Path | None,
    keys: Collection[str] = KEYS,
    *,
    waits_for_profiles: bool = False,
) -> Layer:
    """`source` names the values in messages, and their paths are relative to `folder`.

    With `waits_for_profiles`, a rule that may be a team's own is left for `resolve_settings` to judge.
    """
    for key in values:
        with under(key):
            require_known(key, keys, "setting", source)
    _check_severities(values.get("severity"), source, waits_for_profiles)
    if order := values.get("order"):
        with under("order"):
            require_known(order, get_args(Order), "order", source)
    layer = _converted(values, source)
    return replace(
        layer,
        profile=layer.profile and _profile(layer.profile, folder, source, "profile"),
        model=layer.model and _locate(layer.model, folder, source, "model"),
        profiles={glob: _profile(name, folder, source, "profiles", glob) for glob, name in layer.profiles.items()},
    )
