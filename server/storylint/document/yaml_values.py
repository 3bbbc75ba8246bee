"""YAML, which is slow to import, so only a draft with front matter loads this."""

import json
import re
from typing import Any

import yaml


class _Loader(yaml.SafeLoader):
    def compose_node(self, parent: Any, index: Any) -> Any:
        """An alias of a list or a table reads as empty, since nested ones can stand for billions of values."""
        is_alias = self.check_event(yaml.AliasEvent)
        node = super().compose_node(parent, index)
        if is_alias and isinstance(node, yaml.CollectionNode):
            return type(node)(node.tag, [], node.start_mark, node.end_mark)
        return node


def load(body: str) -> object:
    """Raises ValueError, with a reason on one line."""
    try:
        return yaml.load(body, _Loader)
    except yaml.MarkedYAMLError as error:
        # The opening fence is line 1.
        line = f" (line {error.problem_mark.line + 2})" if error.problem_mark else ""
        raise ValueError(f"{error.problem}{line}") from error
    except (yaml.YAMLError, AttributeError, LookupError, OverflowError) as error:
        raise ValueError("it holds a character or a value that YAML does not allow") from error


def with_value(body: str, path: tuple[str, ...], value: str, newline: str) -> str:
    """Sets the entry at `path`, whose tables exist, and keeps the rest as typed."""
    scalar = value if re.fullmatch(r"[\w./-]+", value) and _is_string(value) else json.dumps(value, ensure_ascii=False)
    table: Any = yaml.compose(body, _Loader)
    for name in path[:-1]:
        table = next(node for key, node in reversed(table.value) if key.value == name)
    for key, node in reversed(table.value if isinstance(table, yaml.MappingNode) else []):
        if key.value == path[-1]:
            # An alias has the place of what it stands for, which is earlier.
            is_alias = node.start_mark.index < key.end_mark.index
            rest = body[key.end_mark.index :]
            old = (
                re.split(r"(?<=\w)(?=[\s,}])", rest, maxsplit=1)[0]
                if is_alias
                else body[key.end_mark.index : node.end_mark.index]
            )
            return f"{body[: key.end_mark.index]}: {scalar}{rest[len(old.rstrip()) :]}"
    entry = f"{path[-1]}: {scalar}"
    if table is not None and getattr(table, "flow_style", False):
        at = body.index("{", table.start_mark.index) + 1
        return f"{body[:at]}{entry}{', ' if table.value else ''}{body[at:]}"
    if not isinstance(table, yaml.MappingNode) or not table.value:
        return body + entry + newline
    first = table.value[0][0].start_mark
    if len(path) == 1:
        return f"{body}{' ' * first.column}{entry}{newline}"
    return f"{body[: first.index]}{entry}{newline}{' ' * first.column}{body[first.index :]}"


def _is_string(value: str) -> bool:
    """False for what YAML would read as a number, a date or a truth value."""
    return value[0].isalpha() and load(value) == value
