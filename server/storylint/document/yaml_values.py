"""YAML, which is slow to import, so only a draft with front matter loads this."""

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
