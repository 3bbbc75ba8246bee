"""The lines of properties that Notion and Obsidian put under a title. They hold facts, but are no part of the story."""

import re

from storylint.document.dialects.page import Page
from storylint.document.headings import is_section_name
from storylint.document.pieces import Leaf, inline_pieces

_TITLE = re.compile(r"\s*+(?:# .*|\S.*\n=+ *)\n")
_PROPERTY = re.compile(
    r"\s*?^(?P<line>(?P<key>[^\s:#>|<!*+`_\d-][^:\n.]{0,40})::?(?: ++(?P<value>.*)|$))", re.MULTILINE
)
_USUAL_KEY = re.compile(r"(?i)tags?|status|owners?|authors?|type|category|(?:created|last edited)(?: by| time)?")
_MOST_KEY_WORDS, _MOST_PROPERTIES = 4, 60
# Words with no comma between them, too many for a name or a date; or a few that end as a sentence does.
_TELLS = re.compile(r"(?:[^\s,]++ ){8}[^\s,]|(?: [a-z]++){2}[^.!?]{0,40}[.!?]$")


def _is_between_properties(page: Page, line: re.Match[str], above: list[re.Match[str]]) -> bool:
    below = _PROPERTY.match(page.bare, line.end())
    return bool(above and below and "\n\n" not in page.bare[above[-1].end() : below.start("line")].replace(" ", ""))


def read(page: Page) -> None:
    page.settle()
    title = _TITLE.match(page.bare)
    found: list[re.Match[str]] = []
    while (
        title and len(found) < _MOST_PROPERTIES and (line := _PROPERTY.match(page.bare, (found or [title])[-1].end()))
    ):
        # With no value, it is a heading or a lead-in, unless it stands in the middle of the block.
        is_lead_in = not (line["value"] or "").strip() and not _is_between_properties(page, line, found)
        if line["key"].count(" ") >= _MOST_KEY_WORDS or is_lead_in:
            break
        found.append(line)
    for line in found if len(found) > 1 or (found and _USUAL_KEY.fullmatch(found[0]["key"])) else ():
        start, end = line.start("line"), page.trimmed(*line.span("line"))
        is_wrapped = line is found[-1] and page.bare[line.end() + 1 : line.end() + 2].islower()
        if not (is_section_name(line["key"]) or is_wrapped or _TELLS.search((line["value"] or "").strip()[:1000])):
            leaf = Leaf("property", start, end, inline_pieces(page.source[start:end]), 0)
            page.leaves[end] = [leaf]
            page.set_aside(start, end)
