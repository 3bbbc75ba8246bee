"""WordprocessingML's elements by their short names, which Strict and Transitional files share."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from lxml import etree

Element: TypeAlias = Any
_NAMESPACES = (
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "{http://purl.oclc.org/ooxml/wordprocessingml/main",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006",
)
# What tracked changes have taken out, settings, and the reading aid above a word.
_UNREAD = frozenset({"del", "moveFrom", "pPr", "sdtPr", "rt", ""})
_GENERATED = ("Table of Contents", "Bibliographies")


# A comment's tag is a function, and no word.
@lru_cache(maxsize=1024)
def short(tag: object) -> str:
    """Empty for what is not Word's own, such as a formula or a shape."""
    namespace, _, name = str(tag).partition("}")
    return name if namespace in _NAMESPACES else ""


def name_of(element: Element) -> str:
    return short(element.tag)


def qualified(beside: Element, name: str) -> str:
    return f"{beside.tag.partition('}')[0]}}}{name}"


def child(element: Element | None, path: str) -> Element | None:
    for name in path.split("/"):
        if element is None:
            break
        element = next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def attribute(element: Element | None, name: str = "val") -> str:
    return "" if element is None else str(element.get(qualified(element, name), ""))


def number(element: Element | None, name: str = "val", default: int = 0) -> int:
    value = attribute(element, name)
    return int(value) if value.isdecimal() and len(value) < 11 else default


def is_on(element: Element | None) -> bool:
    return element is not None and attribute(element) not in ("0", "false", "off")


def every(root: Element, *names: str) -> Iterator[Element]:
    yield from root.iter(*(qualified(root, name) for name in names))


def made(beside: Element, name: str, **attributes: str) -> Element:
    """A new element in the namespace of another."""
    values = {qualified(beside, key): value for key, value in attributes.items()}
    return etree.Element(qualified(beside, name), values, {beside.prefix: etree.QName(beside).namespace or ""})


def set_text(node: Element, text: str) -> Element:
    node.text = text
    node.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return node


def contents(element: Iterable[Element], *names: str) -> Iterator[Element]:
    """Looks through wrappers such as content controls, hyperlinks and tracked insertions."""
    for inner in element:
        name = short(inner.tag)
        if name in names:
            yield inner
        elif name == "AlternateContent":
            # Each alternative says the same, and the last does so most plainly.
            for alternative in inner[-1:]:
                yield from contents(alternative, *names)
        elif name not in _UNREAD and len(inner) and not (name == "sdt" and is_generated(inner)):
            yield from contents(inner, *names)


def is_generated(control: Element) -> bool:
    return attribute(child(control, "sdtPr/docPartObj/docPartGallery")) in _GENERATED
