"""Words that a link depends on: a heading's, which give it its address, and a label's."""

import re
import unicodedata
from urllib.parse import unquote

from storylint.document.types import Document, Edit
from storylint.positions import NEWLINE

# `](#a-heading)`, `href="#a-heading"`, `[label]: #a-heading` and `[[#A heading]]`, but not `{#an-id}` or `issue #4`.
_FRAGMENT = re.compile(r"#(?:(?<=[^\s{#]#)|(?<=\]: #))([^\[\]|\r\n]{1,200}(?=\]\]|\|[^\[\]\r\n]{0,200}\]\])|[\w%.-]+)")
_CROSS_REFERENCE = re.compile(r"(?:<<|xref:)([^,>\[\r\n]{1,200})")
_LONGEST_LABEL = 200
_BEFORE_LABEL_WORDS = re.compile(r"(\[?)\[([^\[\]]*)\Z")
_AFTER_LABEL_WORDS = re.compile(r"([^\[\]]*)\](?!\(|\[[^\]])")
_DEFINITION = re.compile(r"\[([^\[\]]{1,200})\]:")


def may_have_links(document: Document) -> bool:
    """In HTML an address is an attribute, and reStructuredText's reader guards its own targets."""
    text = document.text
    if document.twin is not None:
        return document.syntax == "asciidoc"
    return "]:" in text or "[[" in text or _FRAGMENT.search(text) is not None


def _letters(name: str) -> str:
    """What every tool's address for a heading has in common with it."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name).casefold()))


def _renames_heading(document: Document, edit: Edit) -> bool:
    heading = next((own for own in document.headings if own.start <= edit.start and edit.end <= own.end), None)
    # A paragraph that is put beside a heading may touch it.
    if heading is None or NEWLINE.search(edit.text):
        return False
    pattern = _CROSS_REFERENCE if document.syntax == "asciidoc" else _FRAGMENT
    name = _letters(heading.text)
    return bool(name) and any(name in _letters(unquote(target)) for target in pattern.findall(document.text))


def _renames_label(text: str, edit: Edit) -> bool:
    """That of `[a label]` which is defined elsewhere, or the page of `[[a page|its alias]]`."""
    before = _BEFORE_LABEL_WORDS.search(text, max(edit.start - _LONGEST_LABEL, 0), edit.start)
    after = _AFTER_LABEL_WORDS.match(text, edit.end, edit.end + _LONGEST_LABEL)
    if not (before and after):
        return False
    if before[1]:
        return "|" not in before[2]
    label = text[before.start(2) : after.end(1)].casefold().split()
    return any(defined.casefold().split() == label for defined in _DEFINITION.findall(text))


def breaks_link(document: Document, edit: Edit) -> bool:
    return _renames_heading(document, edit) or (document.twin is None and _renames_label(document.text, edit))
