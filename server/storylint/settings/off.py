"""Whether a draft that has failed was to be checked at all. One that is excluded or off raises no error."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from storylint.document import Syntax, parse
from storylint.errors import StorylintError
from storylint.files import CHECK_NAME, read_bytes
from storylint.filetypes import file_type_of
from storylint.settings.config import config_layer
from storylint.settings.resolve import Context, front_matter_layer, holds_settings, is_boilerplate
from storylint.story.settings import OFF

# Enough of a text to hold its front matter.
_OPENING = 21_000


def is_text_off(text: str, syntax: Syntax, context: Context) -> bool:
    """By the nearest layer of settings that is sound and names a profile."""
    file, folder = context.file, context.folder
    layers: tuple[Callable[[], str | None], ...] = (
        lambda: OFF if file and holds_settings(file) else None,
        lambda: context.store_in_force().picked_profile(),
        lambda: front_matter_layer(parse(text[:_OPENING], syntax), context).profile,
        lambda: OFF if file and is_boilerplate(file) else None,
        lambda: (config_layer(folder, file).profile if folder else None) or context.editor.profile,
    )
    for profile_of in layers:
        with suppress(StorylintError, OSError):
            if profile := profile_of():
                return profile == OFF
    return False


def is_file_off(file: Path, context: Context) -> bool:
    """One that is too long, or is not UTF-8, can still say so in its front matter."""
    opening = b""
    with suppress(StorylintError, OSError):
        if file.is_file():
            opening = read_bytes(file, CHECK_NAME, _OPENING)
    return is_text_off(opening.decode("utf-8-sig", "replace"), file_type_of(file.name).syntax, context)
