"""MDX: tags with JavaScript in their props, comments, expressions, imports and exports."""

import re
from functools import reduce

from storylint.document.dialects.page import Page

_BRACES = reduce(lambda inner, _: rf"\{{(?:[^{{}}]++|{inner})*+\}}", range(8), r"\{[^{}]*+\}")
_PROP = rf"""[\w:@.-]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|{_BRACES}|[^\s"'<>{{}}]++))?|{_BRACES}"""
_TAG = re.compile(rf"<(?<!\{{<)(?P<name>/?[A-Za-z][\w.-]*+)(?P<props>(?:\s++(?:{_PROP}))*+\s*+)/?>")
_COMMENT = re.compile(r"\{/\*(?:[^*{]++|\*(?!/)|\{(?!/\*))*+\*/ *\}")
_MODULE = re.compile(
    rf"^(?:import (?:[\w*, ]*+(?:{_BRACES} from )?)['\"].*"
    rf"|export (?:const|let|default|function) (?:{_BRACES}|[^\n{{]++|\n(?! *\n))*+)",
    re.MULTILINE,
)
# `{isStaff && (` and `{plan === "pro" ? (`, and the lines that go on with them or end them.
_CONDITION = re.compile(
    r"^[ \t]*+(?:(?P<opens>\{[^{}\n]{1,200}(?:&&|\?|=>)(?: ?\(| ?<>| ?\(<>)?)"
    r"|(?P<turns>\) ?: ?\()|(?:</>)?\){0,2}(?: ?: ?null)?\}) *$",
    re.MULTILINE,
)
# A fragment's tag, or an expression such as `{rows.map(...)}`, on lines of its own.
_SCRIPT = re.compile(rf"^[ \t]*+(</?>|(?=\{{[a-z]\w*+(?:\.[a-z]|\(| (?:&&|\?) )){_BRACES}) *$", re.MULTILINE)
_PROSE = re.compile(r">[^<>{}]*?\w \w++ \w")


def _conditions(page: Page) -> None:
    opened: list[list[int]] = []
    for line in page.find_lines(_CONDITION, "{", "}", "):", ") :") if "{" in page.bare else ():
        if line["opens"]:
            opened.append([line.start()])
        elif not opened:
            continue
        elif line["turns"]:
            opened[-1].append(line.start())
        else:
            page.contain_branches(opened.pop(), page.trimmed(*line.span()))
        page.set_aside(line.end() - len(line[0].lstrip()), line.end())


def read(page: Page) -> None:
    for comment in page.find(_COMMENT, "{/*"):
        page.leave_out(*comment.span())
    for module in page.find_lines(_MODULE, "import ", "export "):
        page.set_aside(*module.span())
    for tag in page.find(_TAG, "<"):
        name, props = tag["name"], tag["props"]
        if "{" in props or ("\n" in props and "=" in props) or ("." in name and name.lstrip("/")[0].isupper()):
            plain = name.replace(".", "-") + " a"[: len(props)].ljust(len(props), "a")
            page.rewrite(tag.start("name"), plain)
    _conditions(page)
    for script in page.find_lines(_SCRIPT, "<>", "</>", "{"):
        if not _PROSE.search(script[1]):
            page.set_aside(*script.span(1))
