"""The editor's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from storylint.model.switch import is_cache_allowed

SWITCHES = ("enable", "categoryHints", "codeLens", "cache")
CORE_KEYS = ("profile", "model", "order", "severity", "words", "skills", "roles")
CLIENT_KEYS = ("path", "trace")


@dataclass(frozen=True)
class Options:
    """As the editor sent them. `checking` validates them, since that takes the core."""

    values: Mapping[str, object] = field(default_factory=dict)

    @staticmethod
    def read(settings: object) -> "Options":
        """Editors send what is unset as null, and Lua sends an empty table as a list."""
        values = settings if isinstance(settings, dict) else {}
        return Options({key: v for key, v in values.items() if key not in CLIENT_KEYS and v not in (None, "", [], {})})

    @property
    def enable(self) -> bool:
        return self.values.get("enable") is not False

    @property
    def category_hints(self) -> bool:
        return self.values.get("categoryHints") is True

    @property
    def cache(self) -> bool:
        """A mistaken value, such as "off", is taken as no."""
        return self.values.get("cache", True) is True and is_cache_allowed()

    @property
    def code_lens(self) -> bool:
        return self.values.get("codeLens") is not False
