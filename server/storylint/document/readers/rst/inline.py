"""reStructuredText's inline markup, and Sphinx's roles."""

import re
from collections.abc import Mapping

from storylint.document.readers.source import Closers, marked, scan
from storylint.document.readers.tree import Inline, Style
from storylint.document.visible import Visible

_BEFORE = r"(?<![^\s\-:/'\"<(\[{‘’“”«–—\u200b])"
_AFTER = r"(?![^\s\-.,:;!?\\/'\")\]}>‘’“”»–—…\u200b])"
_OPENER = re.compile(
    rf"\\(?s:.)|(?P<note>\s?\[(?:#[\w-]*+|\*|[\w.-]++)\]_{_AFTER})"
    rf"|{_BEFORE}(?:(?P<sign>\*\*|\*|``|(?::(?P<role>[\w.+-]{{1,40}}(?::[\w.+-]{{1,40}})?):|_)?`)(?=\S)"
    rf"|\|(?P<name>[^|\s](?:[^|]{{0,80}}[^|\s])?)\|_{{0,2}}{_AFTER}"
    rf"|(?P<reference>[^\W_]++(?:[-.][^\W_]++){{0,8}}+)__?{_AFTER})"
)
_CLOSERS = {
    "**": re.compile(rf"(?<=[^\s\\])\*\*{_AFTER}"),
    "*": re.compile(rf"(?<=[^\s\\])\*{_AFTER}"),
    "``": re.compile(rf"(?<=\S)``{_AFTER}"),
    "`": re.compile(rf"(?<=[^\s\\])`(?:(__?)|:([\w.+-]{{1,40}}):)?{_AFTER}"),
}
_SIGNS: dict[str, Style] = {"**": "bold", "*": "italic", "``": "code"}
# Any other role names something in a program.
_ROLES: dict[str, Style] = {
    **dict.fromkeys(("", "emphasis", "title-reference", "title", "t", "dfn"), "italic"),
    **dict.fromkeys(("abbr", "guilabel", "menuselection", "sub", "subscript", "mark", "underline"), "plain"),
    **dict.fromkeys(("sup", "superscript", "math", "cite", "raw-html", "raw-latex"), "note"),
    **dict.fromkeys(("strike", "del", "strikeout"), "struck"),
    "strong": "bold",
    "term": "link",
}
_ESCAPE = re.compile(r"\\(?s:.)")
_PAIRS = ("''", '""', "()", "[]", "{}", "<>", "“”", "‘’")


def _unescaped(words: Visible) -> Visible:
    return words.replace(_ESCAPE.finditer(words.text), lambda found: found[0][1].strip())


class Phrase:
    """`names` gives the address of each `link_`, and the words of each `|substitution|`."""

    def __init__(self, words: Visible, names: Mapping[str, str]) -> None:
        self.words, self.names, self.closers = words, names, Closers(words.text)

    def read(self) -> list[Inline]:
        return scan(self.words, _OPENER, self._at)

    def _address(self, name: str) -> str:
        return self.names.get("_" + " ".join(name.lower().split()), "")

    def _at(self, found: re.Match[str]) -> tuple[Inline, int] | None:
        words, span = self.words, found.span()
        if found["note"]:
            return marked("note", words, span), found.end()
        if found["reference"]:
            inner: list[Inline] = [words.cut(*found.span("reference"))]
            return marked("link", words, span, inner, self._address(found["reference"])), found.end()
        if found["name"]:
            return self._substitution(found), found.end()
        if not found["sign"]:
            return _unescaped(words.cut(*span)), found.end()
        sign = found["sign"] if found["sign"] in _SIGNS else "`"
        if words.text[found.start() - 1 : found.start()] + words.text[found.end()] in _PAIRS:
            return None
        if not (closer := self.closers.after(found.end() + 1, _CLOSERS[sign])):
            return None
        inner_words, span = words.cut(found.end(), closer.start()), (found.start(), closer.end())
        if sign == "`":
            return self._interpreted(inner_words, span, found["role"] or closer[2] or "", bool(closer[1])), closer.end()
        # Docutils does not nest marks, but writers do.
        inner = [inner_words] if sign == "``" else Phrase(inner_words, self.names).read()
        return marked(_SIGNS[sign], words, span, inner), span[1]

    def _substitution(self, found: re.Match[str]) -> Inline:
        mark, value = marked("code", self.words, found.span()), self.names.get(found["name"])
        if value is None:
            return mark._replace(inner=[self.words.cut(*found.span("name"))])
        return mark._replace(style="plain" if value else "image", inner=[Visible.of(value, mark.start, mark.end)])

    def _interpreted(self, inner: Visible, span: tuple[int, int], role: str, is_link: bool) -> Inline:
        title, bracket, target = inner.text.rpartition("<")
        has_target = bool(bracket) and target.endswith(">") and (not title or title[-1].isspace())
        if has_target and (is_link or role):
            own = inner.cut(0, len(title.rstrip())) if title else inner.cut(1, len(inner.text) - 1)
            return marked("link", self.words, span, [_unescaped(own)], "".join(target[:-1].split()))
        if is_link:
            return marked("link", self.words, span, [_unescaped(inner)], self._address(inner.text))
        if role in ("issue", "pr", "pull", "bug", "ticket"):
            return marked("link", self.words, span, [inner], f"https://tracker/issues/{inner.text}")
        style = _ROLES.get(role, "code")
        return marked(style, self.words, span, [] if style == "note" else [_unescaped(inner)])
