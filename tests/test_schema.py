"""The extension's schema for storylint.toml says what the server accepts."""

import json
import re
from pathlib import Path
from typing import get_args

from storylint.profile.storage import BUNDLED_NAMES
from storylint.settings.layer import CONFIG_KEYS, FAMILIES
from storylint.story.settings import AUTO, OFF, Order, Severity

SCHEMA = json.loads((Path(__file__).parents[1] / "client-vscode/schemas/storylint.schema.json").read_text("utf-8"))
KEYS = SCHEMA["properties"]


def test_the_keys_are_the_servers_and_each_is_described():
    assert {key for key, rule in KEYS.items() if rule["description"]} == set(CONFIG_KEYS)


def test_the_choices_are_the_servers():
    assert set(SCHEMA["definitions"]["profile"]["anyOf"][0]["enum"]) == {AUTO, OFF, *BUNDLED_NAMES}
    assert set(KEYS["order"]["enum"]) == set(get_args(Order))
    assert set(KEYS["severity"]["additionalProperties"]["enum"]) == {*get_args(Severity), OFF}
    assert set(re.findall(r"\w+", KEYS["severity"]["propertyNames"]["pattern"])) == set(FAMILIES)
