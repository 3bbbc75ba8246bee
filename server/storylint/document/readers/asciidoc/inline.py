"""AsciiDoc's inline markup, macros and attribute references."""

import re
from collections.abc import Mapping
from html import unescape

from storylint.document.readers.source import Closers, marked, scan
from storylint.document.readers.tree import Inline, Style
from storylint.document.visible import Visible

_OPENER = re.compile(
    r"\\(?P<escaped>[*_`#^~+{\[<|]|(?=https?:))|(?P<break>[ \t]\+(?:\n|\Z))|(?P<comment>^//.*\n?)"
    r"|(?P<entity>&#?\w{1,32};)|\{(?P<attribute>\w[\w-]{0,60})\}(?P<path>[^\s\[\]]{0,200}+\[)?"
    r"|(?P<quote>[\"']`(?=\S)|`[\"'](?!\w)|`'(?=\w))|(?P<anchor>\[\[\[?[\w:.-]++(?:,[^\[\]]*+)?\]\]\]?)"
    r"|<<(?P<id>[^<>,\s][^<>,]*+)(?:,(?P<label>[^<>]++))?>>|(?P<raised>\^[^\s^]++\^)|~(?P<lowered>[^\s~]++)~"
    r"|\(\(\([^()]{1,200}+\)\)\)|\(\((?P<term>[^()]{1,200}+)\)\)"
    r"|(?P<macro>footnote(?:ref)?:|(?<!\w)(?:link:|xref:|mailto:|image:|icon:|kbd:|btn:|menu:|pass:|anchor:|stem:"
    r"|latexmath:|indexterm:|https?://))"
    r"(?P<target>\+\+[^\s+]{1,2000}+\+\+|[^\s\[\]]{0,2000}+)(?P<opens>\[)?"
    r"|(?:\[(?P<role>[.#]?[a-z][\w.# -]{0,60}+)\])?(?P<sign>\+\+\+|\+\+|\*\*|__|``|##|(?<![\w;:}])[*_`#+](?=\S))",
    re.MULTILINE,
)
_STYLES: dict[str, Style] = {"*": "bold", "_": "italic", "`": "code", "#": "plain", "+": "plain"}
_CLOSERS = {
    **{sign: re.compile(rf"(?<=\S){re.escape(sign)}(?!\w)") for sign in _STYLES},
    **{sign: re.compile(re.escape(sign)) for sign in ("+++", "++", "**", "__", "``", "##")},
}
_BRACKET = re.compile(r"(?<!\\)\](?!\+\+)")
# A footnote may hold links.
_NESTED = re.compile(r"(?:[^\[\]]|\[[^\[\]]{0,300}+\]){0,2000}+\]")
_PASSED = re.compile(r"\+\+([^+]{1,80})\+\+")
_MACROS: dict[str, Style] = {
    **dict.fromkeys(("footnote:", "footnoteref:", "stem:", "latexmath:", "anchor:", "indexterm:"), "note"),
    **dict.fromkeys(("image:", "icon:"), "image"),
    **dict.fromkeys(("btn:", "menu:", "pass:"), "plain"),
    "kbd:": "code",
}
_LINK_OPTIONS = re.compile(r"(?:\^|, ?\w+=.*)?\Z", re.DOTALL)
_DEEPEST = 4
BUILT_IN = dict.fromkeys(("empty", "blank", "zwsp", "wj"), "") | dict(
    zip(
        "sp nbsp plus amp lt gt vbar deg startsb endsb apos quot asterisk tilde caret lsquo rsquo ldquo rdquo".split(),
        "  +&<>|°[]'\"*~^‘’“”",
        strict=True,
    ),
    cpp="C++",
)


class Phrase:
    def __init__(self, words: Visible, attributes: Mapping[str, str], depth: int = 0) -> None:
        self.words, self.attributes, self.depth, self.closers = words, attributes, depth, Closers(words.text)

    def read(self) -> list[Inline]:
        return scan(self.words, _OPENER, self._at) if self.depth < _DEEPEST else [self.words]

    def _inner(self, start: int, end: int) -> list[Inline]:
        return Phrase(self.words.cut(start, end), self.attributes, self.depth + 1).read()

    def _as(self, text: str, found: re.Match[str]) -> Visible:
        return Visible.of(text, self.words.starts[found.start()], self.words.ends[found.end() - 1])

    def _label_end(self, start: int, end: int) -> int:
        """A link's options follow its words."""
        options = _LINK_OPTIONS.search(self.words.text, start, end)
        return options.start() if options else end

    def _at(self, found: re.Match[str]) -> tuple[Inline, int] | None:
        if found["sign"]:
            return self._pair(found)
        if found["attribute"]:
            return self._attribute(found)
        return self._macro(found) if found["macro"] else (self._single(found), found.end())

    def _single(self, found: re.Match[str]) -> Inline:
        words, span = self.words, found.span()
        match found.lastgroup:
            case "escaped":
                return self._as(found["escaped"], found)
            case "entity":
                return self._as(unescape(found[0]), found)
            case "quote":
                return self._as(found[0].strip("`"), found)
            case "id" | "label":
                return marked(
                    "link" if found["label"] else "code", words, span, [words.cut(*found.span(found.lastgroup))]
                )
            case "lowered" | "term":
                return marked("plain", words, span, [words.cut(*found.span(found.lastgroup))])
            case "comment" if found[0].lstrip("/ ").startswith(("storylint-disable", "storylint-enable")):
                return marked("comment", words, span, [words.cut(*span)])
        return marked("break" if found["break"] else "note" if found["raised"] else "plain", words, span)

    def _attribute(self, found: re.Match[str]) -> tuple[Inline, int]:
        """One that is set in another file reads as a name in code type, or as the address of a link."""
        name, span = found["attribute"].lower(), (found.start(), found.end("attribute") + 1)
        value = self.attributes.get(name)
        if (
            found["path"]
            and (value is None or "://" in value)
            and (closer := self.closers.after(found.end(), _BRACKET))
        ):
            inner = self._inner(found.end(), self._label_end(found.end(), closer.start()))
            address = (value or "") + found["path"][:-1]
            return marked("link", self.words, (found.start(), closer.end()), inner, address), closer.end()
        if value is None:
            return marked("code", self.words, span, [self.words.cut(*found.span("attribute"))]), span[1]
        mark = marked("plain", self.words, span)
        words = Visible.of(value, mark.start, mark.end)
        return words if name in BUILT_IN else mark._replace(inner=[words]), span[1]

    def _pair(self, found: re.Match[str]) -> tuple[Inline, int] | None:
        sign = found["sign"]
        if not (closer := self.closers.after(found.end() + 1, _CLOSERS[sign])):
            return None
        own, style = self.words.cut(found.end(), closer.start()), _STYLES[sign[0]]
        if style == "code" and len(own.text) > 2 and own.text[0] == own.text[-1] == "+":
            own = own.cut(len(own.text) - len(own.text.lstrip("+")), len(own.text.rstrip("+")))
        elif style == "code":
            own = own.replace(_PASSED.finditer(own.text), lambda passed: passed[1])
        inner = [own] if sign[0] in "`+" else self._inner(found.end(), closer.start())
        style = "struck" if "line-through" in (found["role"] or "") else style
        return marked(style, self.words, (found.start(), closer.end()), inner), closer.end()

    def _macro(self, found: re.Match[str]) -> tuple[Inline, int] | None:
        if not found["opens"]:
            return None
        nested = found["macro"].startswith("footnote") and _NESTED.match(self.words.text, found.end())
        if not (closer := nested or self.closers.after(found.end(), _BRACKET)):
            return None
        name, span, style = found["macro"], (found.start(), closer.end()), _MACROS.get(found["macro"], "link")
        address = name * name.startswith("http") + found["target"].strip("+")
        end = self._label_end(found.end(), closer.start()) if style == "link" else closer.start()
        if style == "link" and end == found.end():
            inner: list[Inline] = [self.words.cut(found.start() if name[-1] != ":" else found.end("macro"), end - 1)]
        else:
            inner = [] if style in ("note", "image") else self._inner(found.end(), end)
        return marked(style, self.words, span, inner, address), closer.end()
