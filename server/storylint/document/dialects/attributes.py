"""Attributes and labels, as Pandoc, kramdown, MyST and Obsidian write them. A block is never parted from its own."""

import re
from bisect import bisect_right

from storylint.document.dialects.page import Page

_ONE = r"""[.#][A-Za-z_][\w:.-]*+|[A-Za-z][\w:-]*+=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s{}"']++)"""
# Pandoc wraps a long list of them.
_INSIDE = rf"(?::[^{{}}\n]*+| *+(?:(?:{_ONE})[ ,]*+(?:\n *+)?)++|-|=\w++)\}}"
_ATTRIBUTES = rf"\{{(?<!\{{\{{){_INSIDE}"
_LINE = re.compile(rf"^[ \t>]*+((?:{_ATTRIBUTES} *+)++|\([\w:. /-]++\)=|\^[A-Za-z\d-]++) *$", re.MULTILINE)
_BLOCK_ID = re.compile(r"\^(?<= \^)[A-Za-z\d][A-Za-z\d-]++(?=(?: #[\w/-]++)* *$).*", re.MULTILINE)
_SPAN = re.compile(rf"\[(?<![!\]]\[)([^\[\]]++)\]{_ATTRIBUTES}")
# They follow markup or end a line. Elsewhere, `{job="api"}` is what the writer is talking about.
_INLINE = re.compile(rf"\{{(?:(?<=[)\]`*_>$].){_INSIDE}|(?<= .){_INSIDE}(?=[ #]*+$)|:[^{{}}\n]*+\}})", re.MULTILINE)
# Pandoc's citations and inline notes are no more prose than its attributes.
_NOTE = re.compile(r"\[-?@[\w:.-]{1,60}?\d[^\[\]\n]*+\](?![(\[])|\^\[[^\[\]]++\]")
_COMMENT = re.compile(r"\{::comment\}(?:[^{]++|\{(?!:[:/]))*+\{:/(?:comment)?\}")
# A heading, a list item, or lines up to a blank one.
_BLOCK = re.compile(r"^[ \t]*+(?:#{1,6} .*|\S.*(?:\n[ \t]*+(?!#{1,6} |[-*+] |\d+[.)] )\S.*)*+)", re.MULTILINE)


def _owner(page: Page, blocks: list[tuple[int, int]], start: int, end: int) -> tuple[int, int]:
    """The extent of an attribute line with the block that it describes."""
    index = bisect_right(blocks, (start, len(page.text))) - 1
    first, last = blocks[index]
    above, below = blocks[max(index - 1, 0)], blocks[min(index + 1, len(blocks) - 1)]
    is_label = page.bare[start] == "("
    is_first, is_last = not page.bare[max(first, start - 80) : start].strip(" \t>"), last <= end
    is_first = is_first and start - first < 80
    if is_first and not is_label and page.bare.count("\n", above[1], first) == 1:
        return above[0], last if page.bare[above[0]] != "#" else end
    if is_last and (is_label or (is_first and page.bare.startswith("{:", start))):
        return first, below[1]
    return (above[0], last) if is_first and is_last else (first, last)


def read(page: Page) -> None:
    for comment in page.find(_COMMENT, "{::comment}"):
        page.leave_out(*comment.span())
    lines = [line.span(1) for line in page.find_lines(_LINE, "{", ")=", "^")]
    ids = [(found.start(), page.trimmed(*found.span())) for found in page.find(_BLOCK_ID, " ^")]
    if lines or ids:
        blocks = [(block.start(), page.trimmed(*block.span())) for block in _BLOCK.finditer(page.bare)]
        for start, end in lines + ids:
            page.contain(*_owner(page, blocks, start, page.trimmed(start, end)))
            page.leave_out(start, end)
    for span in page.find(_SPAN, "]{"):
        page.unwrap(span.span(), span.span(1))
    for found in (*page.find(_INLINE, "{"), *page.find(_NOTE, "[@", "[-@", "^[")):
        page.hide(*found.span())
