"""AsciiDoc's inline markup, macros and attribute references."""

import re
from collections.abc import Mapping
from html import unescape

from storylint.document.readers.source import Closers, marked, scan
from storylint.document.readers.tree import Inline, Mark, Style
from storylint.document.visible import Visible

_OPENER = re.compile(
    r"\\(?P<escaped>[*_`#^~+{\[<|]|(?=https?:))|(?P<break>[ \t]\+(?:\n|\Z))|(?P<comment>^//.*\n?)"
    r"|(?P<entity>&#?\w{1,32};)|\{(?P<attribute>\w[\w-]{0,60})\}(?!\S{0,200}?\[)|(?P<dash>(?<=\w)--(?=\w)|(?<= )--(?= ))"
    r"|(?P<quote>[\"']`(?=\S)|`[\"'](?!\w)|`'(?=\w))|(?P<anchor>\[\[\[?[\w:.-]++(?:,[^\[\]]*+)?\]\]\]?)"
    r"|<<(?P<id>[^<>,\s][^<>,]*+)(?:,(?P<label>[^<>]++))?>>|(?P<raised>\^[^\s^]++\^)|~(?P<lowered>[^\s~]++)~"
    r"|(?P<macro>footnote(?:ref)?:|(?<!\w)(?:link:|xref:|mailto:|image:|icon:|kbd:|btn:|menu:|pass:|anchor:|stem:"
    r"|latexmath:|indexterm:|https?://|\{\w[\w-]{0,60}\}))(?P<target>\+\+[^\s+]{1,2000}+\+\+|[^\s\[\]]{0,2000}+)(?P<opens>\[)?"
    r"|(?:\[(?P<role>[.#]?[a-z][\w.# -]{0,60}+)\])?(?P<sign>\+\+\+|\+\+|\*\*|__|``|##|(?<![\w;:}])[*_`#+](?=\S))",
    re.MULTILINE,
)
_STYLES: dict[str, Style] = {"*": "bold", "_": "italic", "`": "code", "#": "plain", "+": "plain"}
_CLOSERS = {
    **{sign: re.compile(rf"(?<=\S){re.escape(sign)}(?!\w)") for sign in _STYLES},
    **{sign: re.compile(re.escape(sign)) for sign in ("+++", "++", "**", "__", "``", "##")},
}
_BRACKET = re.compile(r"(?<!\\)\](?!\+\+)")
_MACROS: dict[str, Style] = {
    **dict.fromkeys(("footnote:", "footnoteref:", "stem:", "latexmath:", "anchor:", "indexterm:"), "note"),
    **dict.fromkeys(("image:", "icon:"), "image"),
    **dict.fromkeys(("btn:", "menu:", "pass:"), "plain"),
    "kbd:": "code",
}
_LINK_OPTIONS = re.compile(r"(?:\^|, ?\w+=.*)?\Z", re.DOTALL)
_DEEPEST = 4
BUILT_IN = {
    **dict.fromkeys(("empty", "blank", "zwsp", "wj"), ""),
    **{"sp": " ", "nbsp": " ", "plus": "+", "amp": "&", "lt": "<", "gt": ">", "vbar": "|", "deg": "°", "cpp": "C++"},
    **{"startsb": "[", "endsb": "]", "apos": "'", "quot": '"', "asterisk": "*", "tilde": "~", "caret": "^"},
    **{"lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "backslash": "\\", "backtick": "`"},
}


class Phrase:
    def __init__(self, words: Visible, attributes: Mapping[str, str], depth: int = 0) -> None:
        self.words, self.attributes, self.depth, self.closers = words, attributes, depth, Closers(words.text)

    def read(self) -> list[Inline]:
        return scan(self.words, _OPENER, self._at) if self.depth < _DEEPEST else [self.words]

    def _inner(self, start: int, end: int) -> list[Inline]:
        return Phrase(self.words.cut(start, end), self.attributes, self.depth + 1).read()

    def _as(self, text: str, found: re.Match[str]) -> Visible:
        return Visible.of(text, self.words.starts[found.start()], self.words.ends[found.end() - 1])

    def _at(self, found: re.Match[str]) -> tuple[Inline, int] | None:
        if found["sign"]:
            return self._pair(found)
        return self._macro(found) if found["macro"] else (self._single(found), found.end())

    def _single(self, found: re.Match[str]) -> Inline:
        words, span = self.words, found.span()
        match found.lastgroup:
            case "escaped":
                return self._as(found["escaped"], found)
            case "entity":
                return self._as(unescape(found[0]), found)
            case "dash" | "quote":
                return self._as("—" if found["dash"] else found[0].strip("`"), found)
            case "attribute":
                return self._attribute(found)
            case "id" | "label":
                return marked(
                    "link" if found["label"] else "code", words, span, [words.cut(*found.span(found.lastgroup))]
                )
            case "lowered":
                return marked("plain", words, span, [words.cut(*found.span("lowered"))])
            case "comment" if found[0].lstrip("/ ").startswith(("storylint-disable", "storylint-enable")):
                return marked("comment", words, span, [words.cut(*span)])
        return marked("break" if found["break"] else "note" if found["raised"] else "plain", words, span)

    def _attribute(self, found: re.Match[str]) -> Mark:
        """One that is set in another file reads as a name in code type."""
        value = self.attributes.get(found["attribute"].lower())
        if value is None:
            return marked("code", self.words, found.span(), [self.words.cut(*found.span("attribute"))])
        return marked("plain", self.words, found.span(), [self._as(value, found)])

    def _pair(self, found: re.Match[str]) -> tuple[Inline, int] | None:
        sign = found["sign"]
        if not (closer := self.closers.after(found.end() + 1, _CLOSERS[sign])):
            return None
        own, style = self.words.cut(found.end(), closer.start()), _STYLES[sign[0]]
        if style == "code" and len(own.text) > 2 and own.text[0] == own.text[-1] == "+":
            own = own.cut(len(own.text) - len(own.text.lstrip("+")), len(own.text.rstrip("+")))
        inner = [own] if sign[0] in "`+" else self._inner(found.end(), closer.start())
        style = "struck" if "line-through" in (found["role"] or "") else style
        return marked(style, self.words, (found.start(), closer.end()), inner), closer.end()

    def _macro(self, found: re.Match[str]) -> tuple[Inline, int] | None:
        closer = self.closers.after(found.end(), _BRACKET) if found["opens"] else None
        if not closer:
            return None
        name, span, style = found["macro"], (found.start(), closer.end()), _MACROS.get(found["macro"], "link")
        address = (name if name.startswith("http") else self.attributes.get(name[1:-1], "")) + found["target"].strip(
            "+"
        )
        options = _LINK_OPTIONS.search(self.words.text, found.end(), closer.start())
        end = options.start() if options and style == "link" else closer.start()
        if style == "link" and end == found.end():
            inner: list[Inline] = [self.words.cut(found.start() if name[-1] != ":" else found.end("macro"), end - 1)]
        else:
            inner = [] if style in ("note", "image") else self._inner(found.end(), end)
        return marked(style, self.words, span, inner, address), closer.end()
