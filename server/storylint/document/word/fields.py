"""What fields, hyperlinks and content controls make of the text inside them."""

import re
from dataclasses import dataclass, field

from storylint.document.word.elements import Element, attribute, child, every, is_on, name_of
from storylint.document.word.types import Look

_TEXT = ("t", "tab", "noBreakHyphen")
# Lists that Word makes from the rest of the document, and the marks of footnotes.
_GENERATED = re.compile(r"\s*(?:TOC|TOA|INDEX|BIBLIOGRAPHY|NOTEREF|ADDIN (?:ZOTERO_BIBL|EN\.REFLIST))\b", re.IGNORECASE)
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"?([^\s"\\][^\s"]*)', re.IGNORECASE)
# Word's own limit.
_DEEPEST = 20


@dataclass
class _Field:
    # Where its instruction and its result start among the nodes that are inside any field.
    start: int
    result: int | None = None
    instruction: list[str] = field(default_factory=list)


class Fields:
    def __init__(self, body: Element, addresses: dict[str, str]) -> None:
        self.unread: set[Element] = set()
        self._prompts: set[Element] = set()
        self._addresses: dict[Element, str] = {}
        for element in every(body, "hyperlink", "fldSimple", "sdt"):
            self._read_wrapper(element, addresses)
        if next(every(body, "fldChar"), None) is not None:
            self._read_marks(body)

    def look_of(self, node: Element, look: Look) -> Look:
        address, is_prompt = self._addresses.get(node, ""), node in self._prompts
        return look._replace(address=address, is_prompt=is_prompt) if address or is_prompt else look

    def _read_wrapper(self, element: Element, addresses: dict[str, str]) -> None:
        if name_of(element) == "fldSimple":
            self._obey(attribute(element, "instr"), list(every(element, *_TEXT)))
        elif name_of(element) == "hyperlink":
            key = next((value for name, value in element.items() if name.endswith("}id")), "")
            self._addresses.update(dict.fromkeys(every(element, *_TEXT), addresses.get(key, "")))
        elif is_on(child(element, "sdtPr/showingPlcHdr")):
            self._prompts.update(every(element, *_TEXT))

    def _obey(self, instruction: str, result: list[Element]) -> None:
        if _GENERATED.match(instruction):
            self.unread.update(result)
        elif link := _HYPERLINK.match(instruction):
            self._addresses.update(dict.fromkeys(result, link[1]))

    def _read_marks(self, body: Element) -> None:
        """Such a field may run over many paragraphs. One that never ends hides nothing."""
        opened: list[_Field] = []
        nodes: list[Element] = []
        for element in every(body, "fldChar", "instrText", *_TEXT):
            name = name_of(element)
            mark = attribute(element, "fldCharType") if name == "fldChar" else ""
            if mark == "begin":
                opened.append(_Field(len(nodes)))
            elif not opened:
                continue
            elif mark == "separate":
                opened[-1].result = len(nodes)
            elif mark == "end":
                own = opened.pop()
                if len(opened) < _DEEPEST:
                    self.unread.update(nodes[own.start : own.result])
                    self._obey("".join(own.instruction), [] if own.result is None else nodes[own.result :])
            elif name == "instrText":
                opened[-1].instruction.append(element.text or "")
            else:
                nodes.append(element)
