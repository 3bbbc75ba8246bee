"""Every promised Python name is still offered. More may be added, and a new parameter needs a default."""

import re
from functools import reduce
from importlib import import_module
from pkgutil import resolve_name

from first_release.common import STORED
from first_release.offered import parameters, returned

LINE = re.compile(r"(?P<name>[\w.]+)(?:\((?P<parameters>.*)\))?(?P<attributes>(?: \.\w+)*)")
CODE_MAP = (
    "analysis checker cli comparison coverage document genre labels learning learning.learn library lsp markers "
    "metrics model ordering profile prose reorder rules sections settings spelling substance summary views"
).split()


def _accepts(now, was):
    """A parameter may gain a default or a place, but not lose or change either."""
    (name, _, default), (old_name, _, old_default) = now.partition("="), was.partition("=")
    keeps_default = old_default in ("", default) or (old_default == "..." and default != "")
    return name in (old_name, old_name.lstrip("*")) and keeps_default


def _breaks(line, things):
    name, listed, attributes = LINE.fullmatch(line).groups()
    first, *rest = name.split(".")
    try:
        thing = reduce(getattr, rest, things[first]) if first in things else resolve_name(name)
    except (ImportError, AttributeError):
        yield f"{name} is gone"
        return
    # A dataclass's field with no default is on its instances only.
    fields = getattr(thing, "__dataclass_fields__", ())
    for attribute in attributes.replace(".", "").split():
        if not hasattr(thing, attribute) and attribute not in fields:
            yield f"{name}.{attribute} is gone"
    if listed is not None:
        was, now = listed.split(", ") if listed else [], list(parameters(thing))
        for place, old in enumerate(was):
            candidates = now if old.startswith("*") else now[place : place + 1]
            if kept := next((new for new in candidates if _accepts(new, old)), None):
                now[now.index(kept)] = "kept=..."
            else:
                yield f"{name} no longer takes {old}"
        yield from (f"{name} now needs {new}" for new in now if "=" not in new)


def test_every_listed_name_keeps_its_parameters_and_attributes():
    things, lines = returned(), (STORED / "python-names.txt").read_text("utf-8").splitlines()
    assert [fault for line in lines for fault in _breaks(line, things)] == []


def test_a_star_import_still_gives_each_package_s_names():
    listing = (STORED / "python-names.txt").read_text("utf-8")
    for package in ("storylint.document", "storylint.spelling", "storylint.summary"):
        names = set(re.findall(rf"^{package}\.(\w+)", listing, re.MULTILINE))
        assert names and names <= set(import_module(package).__all__)


def test_the_modules_of_the_code_map_import():
    def imports(name):
        try:
            # A folder left with only its caches imports too, but has no file.
            return import_module(f"storylint.{name}").__file__ is not None
        except ImportError:
            return False

    assert [name for name in CODE_MAP if not imports(name)] == []
