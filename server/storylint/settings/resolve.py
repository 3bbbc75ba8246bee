"""Puts the layers of settings in order for one document."""

import os
import re
from dataclasses import replace
from pathlib import Path

from storylint.document import Document
from storylint.files import read_text
from storylint.profile.storage import is_file_name
from storylint.settings.config import FILE_NAMES, config_layer, nearest_config, placed
from storylint.settings.context import Context as Context
from storylint.settings.decisions import DECISIONS, DICTIONARY, Store
from storylint.settings.layer import FRONT_MATTER_KEYS, Layer, read_layer
from storylint.settings.mistakes import SettingError, under
from storylint.settings.project import known_categories, profile_home
from storylint.settings.rule_names import may_be_teams, require_rule
from storylint.story.settings import OFF, Settings

EDITOR_SOURCE = "Editor settings"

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
    home = profile_home(name, context) if isinstance(name := values.get("profile"), str) else context.folder
    return read_layer(values, _front_matter_source(context), home, FRONT_MATTER_KEYS, waits_for_profiles=True)


def _front_matter_source(context: Context) -> str:
    return f"{context.name} (front matter)"


def _confined(layer: Layer, context: Context) -> Layer:
    is_kept = not is_file_name(layer.profile or "") or context.may_read(layer.profile or "")
    return layer if context.trusted else replace(layer, model=None, profile=layer.profile if is_kept else None)


def _dropped_profile(layers: tuple[Layer, Layer, Layer], context: Context) -> list[str]:
    """A notice, if the profile that would be in force is one that an untrusted workspace cannot use."""
    nearest = next((layer for layer in layers if layer.profile), None)
    if nearest is None or context.flags.profile or _confined(nearest, context).profile:
        return []
    # Under the draft's name, it is a mark in the draft and no pop-up, which suits what may be half typed.
    opening = "The profile" if nearest is layers[-1] else f"{context.name}: the profile"
    return [
        f"{opening} {os.path.normpath(nearest.profile or '')} is not used, since it lies outside this workspace, "
        "which is not trusted. Trust the workspace, or move the profile into it."
    ]


def require_teams_rules(layer: Layer, source: str, context: Context, in_force: str) -> None:
    """Judges the names that had to wait for the profiles."""
    if waiting := list(filter(may_be_teams, layer.severity)):
        categories = known_categories(context, in_force)
        for rule in waiting:
            with under("severity", rule):
                require_rule(rule, source, categories)


def comment_notices(document: Document, context: Context, in_force: str) -> list[str]:
    """About the first wrong name in a `storylint-disable` comment."""
    rules = dict.fromkeys(rule for directive in document.directives for rule in directive.rules)
    categories = known_categories(context, in_force) if any(map(may_be_teams, rules)) else ()
    try:
        for rule in rules:
            require_rule(rule, context.name, categories)
    except SettingError as error:
        return [str(error)]
    return []


def _judge_rules(config: Layer, front_matter: Layer, context: Context, in_force: str) -> list[str]:
    """A wrong name in the editor's settings is only a notice, as its other mistakes are."""
    try:
        require_teams_rules(config, "", context, in_force)
    except SettingError as error:
        file = context.folder and nearest_config(context.folder)
        raise placed(error, file, read_text(file)) if file else error from None
    require_teams_rules(front_matter, _front_matter_source(context), context, in_force)
    try:
        require_teams_rules(context.editor, EDITOR_SOURCE, context, in_force)
    except SettingError as error:
        return [str(error)]
    return []


def resolve_settings(document: Document, context: Context) -> Settings:
    return settings_and_store(document, context)[0]


def settings_and_store(document: Document, context: Context) -> tuple[Settings, Store]:
    """The store is where its decisions are, which a check needs too."""
    store = context.store_in_force()
    # The dictionary may be a link to a file of any name.
    if context.file and (holds_settings(context.file) or str(context.file) == store.dictionary_file):
        return Settings(profile=OFF), store
    config = config_layer(context.folder, context.file) if context.folder else Layer()
    front_matter = front_matter_layer(document, context)
    store = store.recognising(document)
    decided = Layer(profile=store.picked_profile(), words=store.dictionary())
    notices = _dropped_profile((decided, front_matter, config), context)
    config, front_matter, decided = (_confined(layer, context) for layer in (config, front_matter, decided))
    settings = config.over(context.editor.over(Settings()))
    if context.file and is_boilerplate(context.file):
        settings = replace(settings, profile=OFF)
    settings = decided.over(front_matter.over(settings))
    # A flag chooses among profiles; it does not bring back what is excluded.
    if settings.profile == OFF:
        return settings, store
    settings = context.flags.over(settings)
    # A profile that is not used cannot vouch for the names of its categories.
    notices = notices or _judge_rules(config, front_matter, context, settings.profile)
    return replace(settings, notices=tuple(notices)), store
