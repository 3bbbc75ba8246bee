"""The settings in force for one document."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

AUTO = "auto"
# As a profile: do not check this document.
OFF = "off"

Severity = Literal["warning", "info", "hint"]
Order = Literal["editor", "paper"]


@dataclass(frozen=True)
class Settings:
    # AUTO, OFF, a bundled profile's name or a profile file's path.
    profile: str = AUTO
    model: Path | None = None
    order: Order = "editor"
    # By rule (`depth/Role`) or family (`depth`).
    severity: Mapping[str, Severity | Literal["off"]] = field(default_factory=dict)
    words: frozenset[str] = frozenset()
    skills: frozenset[str] = frozenset()
    roles: frozenset[str] = frozenset()
    # ESCM component -> the values that the writer gave in front matter.
    facts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # What the user should know about settings that were not obeyed.
    notices: tuple[str, ...] = ()
