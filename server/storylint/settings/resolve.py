"""Puts the layers of settings in order for one document."""

import re
from dataclasses import replace
from pathlib import Path

from storylint.document import Document
from storylint.profile.storage import is_file_name
from storylint.settings.config import FILE_NAMES, config_layer
from storylint.settings.context import Context as Context
from storylint.settings.decisions import DECISIONS, DICTIONARY
from storylint.settings.layer import FRONT_MATTER_KEYS, Layer, read_layer
from storylint.story.settings import OFF, Settings

# In lower case, most of these names could open a story's name, so only those in capitals may go on (LICENSE-MIT).
_BOILERPLATE = re.compile(
    r"(?i:(readme|change_?log|changes|release[-_ ]?notes|licen[cs]e|copying|notice|authors|contributors|maintainers"
    r"|contributing|code[-_]of[-_]conduct|third[-_]?party[-_]?(notices|licen[cs]es)|(pull_request|issue)_template)(\.\w+)*"
    r"|(\w+[-_])?(requirements|constraints)([-_.]\w+)?\.txt|(cmakelists|robots|llms)\.txt)"
    r"|(README|CHANGELOG|LICEN[CS]E|COPYING|NOTICE)[-_].*"
    r"|(HISTORY|NEWS|SECURITY|SUPPORT|INSTALL|TODO|GOVERNANCE|CODEOWNERS)(\.\w+)?"
)


def is_boilerplate(file: Path) -> bool:
    """README, CHANGELOG, LICENSE, requirements.txt and the like."""
    return bool(_BOILERPLATE.fullmatch(file.name))


def holds_settings(file: Path) -> bool:
    """An editor opens most of these as plain text."""
    return file.name.lower() in (*FILE_NAMES, DECISIONS, DICTIONARY)


def _as_texts(value: object) -> list[str]:
    """YAML reads a year as a number, and a date as a date."""
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item is not None]


def front_matter_layer(document: Document, context: Context) -> Layer:
    value = document.front_matter.values.get("storylint") if document.front_matter else None
    if value is None or value is True:
        return Layer()
    values = dict(value) if isinstance(value, dict) else {"profile": value}
    # YAML reads a bare `off` as false.
    if values.get("profile") is False:
        values["profile"] = OFF
    if isinstance(severity := values.get("severity"), dict):
        values["severity"] = {rule: OFF if level is False else level for rule, level in severity.items()}
    if isinstance(facts := values.get("facts"), dict):
        values["facts"] = {component: _as_texts(fact) for component, fact in facts.items()}
    return read_layer(values, f"{context.name} (front matter)", context.folder, FRONT_MATTER_KEYS)


def _confined(layer: Layer, context: Context) -> Layer:
    is_kept = not is_file_name(layer.profile or "") or context.may_read(layer.profile or "")
    return replace(layer, model=None, profile=layer.profile if is_kept else None)


def resolve_settings(document: Document, context: Context) -> Settings:
    store = context.store_in_force()
    # The dictionary may be a link to a file of any name.
    if context.file and (holds_settings(context.file) or str(context.file) == store.dictionary_file):
        return Settings(profile=OFF)
    config = config_layer(context.folder, context.file) if context.folder else Layer()
    front_matter = front_matter_layer(document, context)
    decided = Layer(profile=store.recognising(document).picked_profile(), words=store.dictionary())
    if not context.trusted:
        config, front_matter, decided = (_confined(layer, context) for layer in (config, front_matter, decided))
    settings = config.over(context.editor.over(Settings()))
    if context.file and is_boilerplate(context.file):
        settings = replace(settings, profile=OFF)
    settings = decided.over(front_matter.over(settings))
    # A flag chooses among profiles; it does not bring back what is excluded.
    return settings if settings.profile == OFF else context.flags.over(settings)
