"""How words look, by their tag or by a style sheet. Google Docs says bold with a class, and has no `<b>`."""

import re

from storylint.document.readers.html.elements import Element
from storylint.document.readers.tree import Style

_TAGS: dict[str, Style] = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em", "cite"), "italic"),
    **dict.fromkeys(("s", "del", "strike"), "struck"),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), "code"),
    **dict.fromkeys(("sup", "math"), "note"),
    **dict.fromkeys(("img", "svg", "video", "iframe", "object", "embed", "canvas", "ac:image"), "image"),
    "br": "break",
    # What Word and LibreOffice call a footnote's mark.
    **dict.fromkeys((".MsoFootnoteReference", ".MsoEndnoteReference", ".sdfootnoteanc"), "note"),
}
# Word's `mso-bidi-font-weight` and the like are for other scripts.
_DECLARATIONS: dict[Style, re.Pattern[str]] = {
    "note": re.compile(r"vertical-align: ?super"),
    "code": re.compile(r"(?<!-)font-family:[^;]{0,60}(?:courier|consolas|\bmono|menlo|source code)"),
    "struck": re.compile(r"text-decoration[^;]{0,40}line-through"),
    "italic": re.compile(r"(?<!-)font-style: ?italic"),
    "bold": re.compile(r"(?<!-)font-weight: ?(?:bold|[6-9]00)"),
}
_NOT_BOLD = re.compile(r"(?<!-)font-weight: ?normal")
_UNSEEN = re.compile(r"display: ?none|mso-hide: ?all")
_RULE = re.compile(r"(?:^|(?<=[};]))\s*+(?:span|p)?(\.[\w-]++)\s*+\{([^{}]*+)\}")
_LONGEST = 1000


class Looks:
    def __init__(self, text: str, root: Element) -> None:
        sheets = (text[own.inner : own.end] for own in root.walk() if own.tag == "style")
        self._classes = {found[1]: found[2][:_LONGEST].lower() for sheet in sheets for found in _RULE.finditer(sheet)}

    def _declarations(self, element: Element) -> str:
        own = element.attributes.get("style", "").lower()
        return ";".join([own, *(self._classes.get(name, "") for name in element.names)])

    def is_unseen(self, element: Element) -> bool:
        return "hidden" in element.attributes or _UNSEEN.search(self._declarations(element)) is not None

    def styles_of(self, element: Element) -> list[Style]:
        """Innermost first."""
        declarations = self._declarations(element)
        if named := sorted(element.names & _TAGS.keys()):
            # What is copied from Google Docs comes inside a `<b>` that is not bold.
            return [] if element.tag == "b" and _NOT_BOLD.search(declarations) else [_TAGS[named[0]]]
        return [style for style, pattern in _DECLARATIONS.items() if pattern.search(declarations)]
