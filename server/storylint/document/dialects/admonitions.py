"""Asides with no closing mark: MkDocs' admonitions and tabs, GitHub's alerts and Obsidian's callouts."""

import re
from dataclasses import dataclass

from storylint.document.dialects.page import Page

_HEADER = re.compile(
    r"""^[ \t]*+(?P<header>!!! ?[A-Za-z"].*|(?P<tab>===[+!]{0,2}) +["'].*"""
    r"|\?\?\?\+? ?[A-Za-z].*(?=\n(?: *\n)?(?: {4}|\t)))",
    re.MULTILINE,
)
_LINE = re.compile(r"^([ \t]*+)\S.*", re.MULTILINE)
# A list item, to the parser, so that what is indented below it is read as blocks and not as code.
_ITEM = "+   ___"
_ALERT = re.compile(
    r"^[ \t]*+(?:[-*+] +)?(?P<quote>>[ \t>]*+)(?P<mark>\[!(?P<kind>[\w-]++)(?:\|[^\]\n]*+)?\][+-]?)(?P<title>.*)",
    re.MULTILINE,
)
# More of a quotation: lines with its mark, and lines that carry on its paragraph.
_QUOTED = re.compile(r"(?:\n[ \t]*+(?:>|(?![#_]|[-*+] )\S).*)*+")


@dataclass
class _Open:
    start: int
    indent: int
    # Where the first of a set of tabs starts.
    tabs: int | None


def _indented(page: Page) -> None:
    headers = {header.start(): header for header in page.find_lines(_HEADER, "!!!", "???", "===")}
    opened: list[_Open] = []
    end = 0
    for line in _LINE.finditer(page.bare) if headers else ():
        indent, header = len(line[1].expandtabs(4)), headers.get(line.start())
        is_tab = bool(header and header["tab"])
        is_lazy = not header and page.bare.count("\n", end, line.start()) == 1 and line[0].lstrip()[0] not in "#_"
        tabs = line.start()
        while opened and indent <= opened[-1].indent and not is_lazy:
            closed = opened.pop()
            page.contain(closed.start, end)
            if closed.tabs is not None and is_tab and closed.indent == indent:
                tabs = closed.tabs
            elif closed.tabs is not None:
                page.contain(closed.tabs, end)
        end = page.trimmed(*line.span())
        if header:
            opened.append(_Open(line.start(), indent, tabs if is_tab else None))
            _open_item(page, header.start("header"), end)
    for closed in opened:
        page.contain(closed.start, end)
        page.contain(closed.start if closed.tabs is None else closed.tabs, end)


def _open_item(page: Page, start: int, end: int) -> None:
    if end - start < len(_ITEM):
        page.set_aside(start, end)
    else:
        page.rewrite(start, _ITEM.ljust(end - start, "_"))
        page.shells.add(start)


def _alerts(page: Page) -> None:
    end = 0
    for alert in page.find_lines(_ALERT, "[!"):
        # One inside another is taken to last as long.
        if alert.start() >= end and (rest := _QUOTED.match(page.bare, alert.end())):
            end = page.trimmed(alert.start(), rest.end())
        page.contain(alert.start(), end)
        page.open_with(alert.start("mark"), *alert.span("title"))
        if alert["kind"].lower() not in ("quote", "cite"):
            page.shells.add(alert.start("quote") + alert["quote"].rindex(">"))


def read(page: Page) -> None:
    _indented(page)
    _alerts(page)
