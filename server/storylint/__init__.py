"""Storylint coaches people who write case studies and incident reports. `docs/python.md` describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

from storylint.errors import StorylintError
from storylint.moved import keep_old_paths

if TYPE_CHECKING:
    from storylint.checker import Report, check_file, check_text
    from storylint.document import Edit, Fix, apply_edits
    from storylint.model.switch import disk_cache
    from storylint.rules.finding import Finding
    from storylint.story.analysis import Scores

__version__ = "0.2.0"
__all__ = [
    "Edit",
    "Finding",
    "Fix",
    "Report",
    "Scores",
    "StorylintError",
    "apply_edits",
    "check_file",
    "check_text",
    "disk_cache",
]

_HOMES = {
    "Edit": "document",
    "Fix": "document",
    "apply_edits": "document",
    "Finding": "rules.finding",
    "Scores": "story.analysis",
    "Report": "checker",
    "check_file": "checker",
    "check_text": "checker",
    "disk_cache": "model.switch",
}

keep_old_paths()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """On first use, so that `storylint server` can answer before the core has loaded."""
        if name not in _HOMES:
            raise AttributeError(f"module 'storylint' has no attribute '{name}'")
        return getattr(import_module(f"storylint.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
