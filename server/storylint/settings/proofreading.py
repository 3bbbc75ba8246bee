"""Looks for mistakes in a settings file for its own sake, whether or not a draft would meet them."""

import os
from pathlib import Path

from storylint.errors import StorylintError
from storylint.profile.storage import is_file_name, load_profile
from storylint.settings.config import is_ours, placed, read_config
from storylint.settings.context import Context
from storylint.settings.layer import Layer
from storylint.settings.mistakes import Keys, SettingError, mistake
from storylint.settings.resolve import require_teams_rules
from storylint.story.settings import AUTO


def _require_files(layer: Layer, context: Context) -> None:
    named: dict[Keys, str | None] = {("profiles", glob): name for glob, name in layer.profiles.items()}
    for keys, name in {("profile",): layer.profile, **named}.items():
        try:
            if name and is_file_name(name) and context.may_read(name):
                load_profile(name)
        except StorylintError as error:
            raise mistake("", str(error), *keys) from error
    if layer.model and context.trusted and not os.path.isdir(layer.model):  # noqa: PTH112
        raise mistake("", f"{layer.model}: is not a folder. Give the path of a model folder.", "model")


def check_config(text: str, file: Path, context: Context) -> None:
    """Raises the first mistake. The text need not have been saved."""
    if not (is_ours(text.encode(errors="replace"), file) and (layer := read_config(text, file))):
        return
    try:
        _require_files(layer, context)
        if not is_file_name(profile := layer.profile or AUTO) or context.may_read(profile):
            require_teams_rules(layer, "", context, profile)
    except SettingError as error:
        raise placed(error, file, text) from None
