"""Code, formulas and HTML comments, in which no dialect's marks count; and the fences that hold prose instead."""

import re

from storylint.document.dialects.myst import holds_prose, open_directive
from storylint.document.dialects.page import MARGIN, Page

_FENCE = re.compile(rf"{MARGIN}(?P<fence>`{{3,}}+(?!.*`)|~{{3,}}+)(?P<info>.*)", re.MULTILINE)
_INLINE = re.compile(
    r"``(?:[^`\n]|`(?!`))*+``|`(?<!\\`)[^`\n]*+(?:\n(?! *\n)[^`\n]*+)?`|\$\$[^$]*+\$\$"
    r"|<(?:(?P<comment>!--(?:[^<-]++|-(?!->)|<(?!!--))*+-->)|(pre|script|style)\b(?:[^<]++|<(?!/?\2))*+</\2>)"
)


def _closes(line: re.Match[str], opener: re.Match[str]) -> bool:
    indent, opener_indent = (each.start("fence") - each.start() for each in (line, opener))
    return line["fence"].startswith(opener["fence"]) and not line["info"].strip() and indent < opener_indent + 4


def _fences(page: Page) -> None:
    code = None
    directives: list[re.Match[str]] = []
    for line in page.find_lines(_FENCE, "```", "~~~"):
        if code:
            if _closes(line, code):
                page.blank(code.start("fence"), line.end("fence"), "~")
                code = None
        elif directives and _closes(line, directives[-1]):
            page.set_aside(*line.span("fence"))
            page.contain(directives.pop().start("fence"), line.end("fence"), is_fenced=True)
        elif holds_prose(line["info"]):
            open_directive(page, line.start("fence"), *line.span("info"))
            directives.append(line)
        else:
            code = line
    for line in directives:
        page.contain(line.start("fence"), len(page.text), is_fenced=True)


def read(page: Page) -> None:
    _fences(page)
    for found in page.find(_INLINE, "`", "$$", "<"):
        page.blank(*found.span(), "`")
        if found["comment"]:
            page.comments.append(found)
