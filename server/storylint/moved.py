"""Keeps each module that a release offered importable from where it was."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Under `storylint`. A package takes its modules with it.
MOVED = {
    "analysis": "story.analysis",
    "comparison": "library.comparison",
    "genre": "story.genre",
    "labels": "story.labels",
    "learning": "library",
    "markers": "story.markers",
    "metrics": "story.metrics",
    "prose": "story.prose",
    "sections": "story.sections",
    "settings.types": "story.settings",
    "substance": "story.substance",
}


def _new_path(name: str) -> str | None:
    for old, new in MOVED.items():
        if f"{name}.".startswith(f"storylint.{old}."):
            return name.replace(f"storylint.{old}", f"storylint.{new}", 1)
    return None


class _Forwarder:
    """A finder and loader that gives the old path the very same module, so that its classes are the same too."""

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        new = _new_path(name) if name.startswith("storylint.") else None
        return ModuleSpec(name, self, origin=new) if new else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(str(_new_path(module.__name__)))


def keep_old_paths() -> None:
    sys.meta_path.insert(0, _Forwarder())
