"""MyST's directives, roles and comments. Obsidian's `ad-note` fences are directives too."""

import re

from storylint.document.dialects.page import Page

# Between backticks, any other name is code, as in R Markdown's `{r}`.
_PROSE = re.compile(
    r"\s*(?:ad-[a-z]+|\{(?:note|warning|admonition|tip|hint|important|caution|danger|error|attention|seealso|todo"
    r"|dropdown|toggle|card|card-carousel|grid|grid-item|grid-item-card|tabs?|tab-set|tab-item|tabbed|margin|sidebar"
    r"|aside|topic|epigraph|pull-quote|highlights|blockquote|only|ifconfig|div|container|compound|table|list-table"
    r"|version(?:added|changed)|deprecated)\})",
    re.IGNORECASE,
)
# Between colons, any other name is prose.
_CODE = re.compile(
    r"\s*\{(?:code|code-block|code-cell|sourcecode|literalinclude|include|math|mermaid|graphviz|figure|image|raw"
    r"|toctree|contents|bibliography|csv-table|eval-rst)\}"
)
_OPTIONS = re.compile(
    r"(?:\n[ \t]*:[\w-]+:(?![^\s]).*|\n(?:title|collapse|icon|color): .*)++"
    r"|\n[ \t]*--- *(?:\n(?![ \t]*---)[ \t]*\S.*){0,30}+\n[ \t]*---"
)
_ROLE = re.compile(r"\{[a-z][\w:+-]*+\}(?=`)")
_COMMENT = re.compile(r"(?:\A|\n *\n)((?:% .*(?:\n(?=% ))?)++)")


def holds_prose(info: str) -> bool:
    return _PROSE.match(info) is not None


def holds_code(info: str) -> bool:
    return _CODE.match(info) is not None


def open_directive(page: Page, start: int, info: int, end: int) -> None:
    """Sets aside a fence's first line, and the options below it."""
    if options := _OPTIONS.match(page.bare, end):
        page.set_aside(start, options.end())
    elif name := _PROSE.match(page.bare, info, end):
        page.open_with(start, name.end(), end)
    else:
        page.set_aside(start, end)


def read(page: Page) -> None:
    for role in page.find(_ROLE, "}`"):
        page.hide(*role.span())
    for comment in page.find(_COMMENT, "% " if page.bare.startswith("% ") else "\n% "):
        page.set_aside(*comment.span(1))
