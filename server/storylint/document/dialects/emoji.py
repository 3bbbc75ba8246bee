"""Emoji shortcodes, such as `:tada:`, as GitHub, Slack and MkDocs write them."""

import re

from storylint.document.dialects.page import Page

_SHORTCODES = re.compile(r":(?<![\w:/]:)(?:\d?[a-z][a-z\d_+-]*+|[+-]1|100):(?::[a-z\d_+-]++:)*+(?![\w:/`])")


def read(page: Page) -> None:
    for found in page.find(_SHORTCODES, ":"):
        page.hide(*found.span())
