"""Obsidian's comments, embeds, links, highlights and tags. Its block ids are attributes, and its callouts alerts."""

import re

from storylint.document.dialects.page import Page

# In `100%%` and `LIKE '%%'` it opens nothing. One that is glued to a word does not run past a blank line.
_COMMENT = re.compile(
    r"%%(?:(?<!\S%%)(?:[^%]++|%(?!%))*+|(?<![\d'\"%]%%)(?:[^%\n]++|%(?!%)|\n(?! *\n))*+)%%",
)
_LINK = re.compile(r"(!)?\[\[(?!TODO\b)([^\[\]|\n]++)(?:\|([^\[\]\n]++))?\]\](?!\()")
_HIGHLIGHT = re.compile(r"==(?<![\w=]==)(?=[^\s=])([^=\n]++)(?<=\S)==(?![\w=])")
_CLOSING_TAGS = re.compile(
    r"#(?:(?<=^#)|(?<=[.!?] #))[A-Za-z][\w/-]*+(?: #[A-Za-z][\w/-]*+){0,20}+(?= *$)", re.MULTILINE
)


def read(page: Page) -> None:
    for comment in page.find(_COMMENT, "%%"):
        page.leave_out(*comment.span())
    for link in page.find(_LINK, "[["):
        if link[1]:
            page.leave_out(*link.span())
        else:
            # A note's name is an address: to respell it would break the link.
            page.unwrap(link.span(), link.span(3 if link[3] else 2), verbatim=not link[3])
    for highlight in page.find(_HIGHLIGHT, "=="):
        page.unwrap(highlight.span(), highlight.span(1))
    for tags in page.find(_CLOSING_TAGS, "#"):
        # Alone on the last line of a paragraph, it may be a chat channel that ends a sentence.
        if page.bare[max(tags.start() - 80, 0) : tags.start()].removesuffix("\n").rstrip(" ")[-1:] in ".!?\n":
            page.hide(*tags.span())
