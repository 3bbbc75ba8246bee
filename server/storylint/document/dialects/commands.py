"""Lines that speak to a site's builder: a table of contents, a page break, an included file, a short form's meaning."""

import re

from storylint.document.dialects.page import Page

_COMMAND = re.compile(
    r"^[ \t]*+(\[TOC\]|\\(?:newpage|pagebreak|clearpage|tableofcontents)|-+8<-+ .*|\*\[[^\]\n]++\]:.*) *$", re.MULTILINE
)


def read(page: Page) -> None:
    for command in page.find_lines(_COMMAND, "[TOC]", "\\", "8<-", "*["):
        page.set_aside(*command.span(1))
