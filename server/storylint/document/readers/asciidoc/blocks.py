"""AsciiDoc's blocks. No parser for Python gives their places in the source, so they are read here."""

import re
from collections.abc import Sequence

from storylint.document.readers.asciidoc.inline import BUILT_IN, Phrase
from storylint.document.readers.asciidoc.lists import item_at, read_list
from storylint.document.readers.asciidoc.tables import rows_of
from storylint.document.readers.source import Line, joined, lines_of, trimmed
from storylint.document.readers.tree import MAX_DEPTH, Inline, Kind, Node, Page, comment, holding
from storylint.document.visible import Visible

_HEADING = re.compile(r"(={1,6}|#{1,6})\s+(?=\S)")
_UNDERLINES = "=-~^+"
_DELIMITER = re.compile(r"([-.+=*_/])\1{3,}+|--|[|,!]={3,}+|```[^`]*")
# A prompt is in brackets too, and is no list of attributes.
_ATTRIBUTES = re.compile(r"\[(?!TODO\b|TB[CD]\])(?:\[[^\]]*\]|(?:[\w.#%{,\"'](?:[^\]]|\](?=\"))*+)?)\]")
_TITLE = re.compile(r"\.[^\s.]")
_ENTRY = re.compile(r":(!?\w[\w-]*+!?):(?:\s+|$)")
_CONDITION = re.compile(r"(?:ifn?def|ifeval)::[^\[\s]*+\[(.*)\]")
_MACRO = re.compile(r"([a-z][\w-]*+)::[^\[\s][^\[]*+\[.*\]|(toc|endif)::\S*\[\]|<<<")
_RULE = re.compile(r"'{3,}|-( ?)-\1-|\*( ?)\*\2\*")
_ADMONITION = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+")
_CALLOUT = re.compile(r"<[0-9.]{1,2}> ")
_SPEAKER = re.compile(r"\[(?:quote|verse)[^,\]]*+, *(?=[^\]\s])")
_DELIMITED: dict[str, Kind] = {"-": "code", ".": "code", "`": "code", "+": "picture", "/": "hidden", "_": "quote"}
_STYLES: dict[str, Kind] = {
    **dict.fromkeys(("source", "listing", "literal"), "code"),
    **dict.fromkeys(("pass", "stem", "latexmath", "mermaid", "plantuml", "graphviz", "ditaa"), "picture"),
    **dict.fromkeys(("NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION", "sidebar", "example"), "container"),
    **dict.fromkeys(("quote", "verse"), "quote"),
    "comment": "hidden",
}
_LONGEST_VALUE = 200

# A block, and the index of the line after it.
_Read = tuple[Node, int]


def _opens_condition(line: Line) -> bool:
    found = _CONDITION.fullmatch(line.text)
    return found is not None and (not found[1] or line.text.startswith("ifeval"))


def _closer(lines: Sequence[Line], at: int) -> int:
    """The line that closes a delimited block or a condition, or the end."""
    wanted, depth = "```" if lines[at].text.startswith("`") else lines[at].text, 1
    is_condition = _opens_condition(lines[at])
    for index in range(at + 1, len(lines)):
        if is_condition:
            depth += _opens_condition(lines[index]) - lines[index].text.startswith("endif::")
        if not depth or (not is_condition and lines[index].text == wanted):
            return index
    return len(lines)


def _is_metadata(line: Line) -> bool:
    return not line.column and bool(_ATTRIBUTES.fullmatch(line.text) or _TITLE.match(line.text))


class Blocks:
    def __init__(self) -> None:
        self.attributes = dict(BUILT_IN)
        self.fields: dict[str, Visible] = {}
        self.depth = 0

    def phrase(self, lines: Sequence[Line]) -> list[Inline]:
        return Phrase(joined(lines), self.attributes).read()

    def read(self, lines: Sequence[Line]) -> list[Node]:
        if self.depth > MAX_DEPTH:
            return [self._text(own)] if (own := trimmed(lines)) else []
        self.depth += 1
        nodes, at = list[Node](), 0
        while at < len(lines):
            if lines[at].text:
                explains_code = bool(nodes) and nodes[-1].kind == "code" and _CALLOUT.match(lines[at].text)
                node, at = self.block(lines, at)
                nodes.append(holding("bound", [nodes.pop(), node]) if explains_code else node)
            else:
                at += 1
        self.depth -= 1
        return nodes

    def text_end(self, lines: Sequence[Line], at: int, *, in_list: bool) -> int:
        for index in range(at, len(lines)):
            text = lines[index].text
            if text in ("", "+") or any(p.fullmatch(text) for p in (_DELIMITER, _ATTRIBUTES, _CONDITION, _MACRO)):
                return index
            if (in_list or lines[index - 1].text.endswith(":")) and item_at(lines[index]):
                return index
        return len(lines)

    def block(self, lines: Sequence[Line], at: int) -> _Read:
        """With the title and the attribute lines above it."""
        first, above = lines[at], []
        while at < len(lines) and (not lines[at].text or _is_metadata(lines[at])):
            above += [lines[at]] if lines[at].text else []
            at += 1
        if at == len(lines):
            return Node("hidden", first.start, above[-1].end), at
        attributes = [line for line in above if line.text.startswith("[") and not line.text.startswith("[[")]
        node, end = self._bare_block(lines, at, attributes[-1].text if attributes else "")
        if attributes and node.kind == "quote" and (speaker := _SPEAKER.match(attributes[-1].text)):
            node = holding("bound", [self._speaker(attributes[-1].cut(speaker.end(), -1)), node])
        if above and node.kind in ("paragraph", "list"):
            node = holding("bound", [node])
        node.start = first.start
        return node, end

    def _speaker(self, line: Line) -> Node:
        """The name stands above the quotation, so it is read as a lead-in."""
        words = joined([line])
        words = words.replace(re.finditer(r'"|\b(?:attribution|citetitle)=', words.text), lambda _: "")
        return Node("paragraph", line.start, line.end + 1, inline=[words, Visible.of(" said:", line.end, line.end + 1)])

    def _bare_block(self, lines: Sequence[Line], at: int, attributes: str) -> _Read:
        line = lines[at]
        style = _STYLES.get(re.split(r"[,.#%\]]", attributes[1:])[0])
        if _DELIMITER.fullmatch(line.text) or _opens_condition(line):
            return self._delimited(lines, at, style, attributes)
        if found := _CONDITION.fullmatch(line.text):
            return Node(
                "container", line.start, line.end, self.read([line.cut(*found.span(1))._replace(column=0)])
            ), at + 1
        if line.text.startswith("//"):
            return comment(joined([line.cut(2)]), line.start, line.end), at + 1
        if found := _ENTRY.match(line.text):
            return self._entry(lines, at, found)
        if found := _MACRO.fullmatch(line.text):
            return Node("picture" if found[1] else "hidden", line.start, line.end), at + 1
        if _RULE.fullmatch(line.text):
            return Node("rule", line.start, line.end), at + 1
        if heading := self._heading(lines, at):
            return heading
        if item_at(line) and not style:
            return read_list(self, lines, at)
        end = self.text_end(lines, at + 1, in_list=at > 0 and lines[at - 1].text == "+")
        return self._paragraph(lines[at:end], style), end

    def _text(self, lines: Sequence[Line]) -> Node:
        return Node("paragraph", lines[0].start, lines[-1].end, inline=self.phrase(lines))

    def _paragraph(self, lines: Sequence[Line], style: Kind | None) -> Node:
        first, start, end = lines[0], lines[0].start, lines[-1].end
        if style == "code" or (first.column and not style):
            return Node("code", start, end, inline=[joined(lines)])
        if found := _ADMONITION.match(first.text):
            return Node("container", start, end, [self._text([first.cut(found.end()), *lines[1:]])])
        if first.text.startswith("> "):
            return Node("quote", start, end, self.read([n.cut(n.text[0] == ">")._replace(column=0) for n in lines]))
        if len(lines) > 1 and first.text[0] == lines[-2].text[-1] == '"' and lines[-1].text.startswith("-- "):
            return holding("bound", [holding("quote", [self._text(lines)])])
        if style:
            return Node(style, start, end, [self._text(lines)] if style in ("quote", "container") else [])
        return self._text(lines)

    def _delimited(self, lines: Sequence[Line], at: int, style: Kind | None, attributes: str) -> _Read:
        opener, closer = lines[at].text, _closer(lines, at)
        own, end = lines[at + 1 : closer], min(closer + 1, len(lines))
        last = lines[closer] if closer < len(lines) else trimmed(lines[at:])[-1]
        node = Node(_DELIMITED.get(opener[0], "container"), lines[at].start, last.end)
        if opener == "--" or style == "picture":
            node.kind = style or "container"
        if opener[0] in "|,!":
            node.kind = "table"
            node.children = list(rows_of(own, attributes + "format=csv" * (opener[0] == ","), self.read))
        elif node.kind == "code":
            node.inline = [joined(own)]
        elif node.kind in ("container", "quote"):
            node.children = self.read(own)
        return node, end

    def _entry(self, lines: Sequence[Line], at: int, found: re.Match[str]) -> _Read:
        own, end = [lines[at].cut(found.end())], at + 1
        while own[-1].text.endswith(" \\") and end < len(lines) and lines[end].text:
            own[-1:] = [own[-1].cut(0, -1), lines[end]]
            end += 1
        name, value = found[1].lower(), joined(own)
        self.fields["date" if name == "revdate" else name] = value
        if len(value.text) <= _LONGEST_VALUE and not re.search(r"[\[{*`]", value.text):
            self.attributes[name] = value.text
        return Node("hidden", lines[at].start, lines[end - 1].end), end

    def _heading(self, lines: Sequence[Line], at: int) -> _Read | None:
        line, below = lines[at], lines[at + 1].text if at + 1 < len(lines) else ""
        if found := _HEADING.match(line.text):
            level, end = len(found[1]), at + 1
            title = line.cut(found.end(), len(line.text.removesuffix(f" {found[1]}")))
        elif (
            len(below) > 2
            and abs(len(below) - len(line.text)) < 2
            and line.text[0].isalnum()
            and below[0] in _UNDERLINES
        ):
            if below.strip(below[0]):
                return None
            level, end, title = _UNDERLINES.index(below[0]) + 1, at + 2, line
        else:
            return None
        # The author and the revision stand straight below the document's title.
        for own in lines[end : end + 2] if level == 1 and self.depth == 1 else ():
            is_sentence = own.text.endswith(".") and own.text.count(" ") > 3
            if not own.text[:1].isalnum() or is_sentence or "::" in own.text:
                break
            end += 1
        return Node("heading", line.start, lines[end - 1].end, inline=self.phrase([title]), level=level), end


def read(text: str, start: int) -> Page:
    blocks = Blocks()
    nodes = blocks.read(lines_of(text, start))
    return Page(Node("wrapper", start, len(text), nodes), blocks.fields, start)
