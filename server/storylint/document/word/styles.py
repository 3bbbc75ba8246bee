"""What styles, and the styles that they are based on, make of a paragraph and its runs."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from storylint.document.word.elements import Element, attribute, child, every, is_on, name_of, number
from storylint.document.word.types import Look, Role

# Word stores its own styles under their English names. Other programs store the names that they show.
_HEADING = (
    "heading|überschrift|titre|t[ií]tulo|titolo|encabezado|cabeçalho|kop|rubrik|overskrift|otsikko|nagłówek|nadpis"
    "|címsor|naslov|titlu|başlık|заголовок|επικεφαλίδα|見出し|标题|標題|제목"
)
_LEVEL = re.compile(rf"(?:{_HEADING}) ?([1-9])")
_ROLES: dict[Role, re.Pattern[str]] = {
    "title": re.compile("title|titel|titre|t[ií]tulo|titolo|tytuł|название|表題|标题"),
    "body": re.compile("subtitle|untertitel|sous-titre|subt[ií]tulo|sottotitolo|ondertitel|author|date"),
    "unread": re.compile(
        r"toc ?(?:\d|heading)|(?:contents|index|verzeichnis|tm|tdc) ?\d|contents heading|table of figures|bibliography"
        "|(?:.* )?caption|beschriftung|légende|didascalia|bijschrift|legenda"
    ),
    "code": re.compile(r"(?:source ?)?code(?: ?(?:block|listing|sample|snippet|text))?|.*preformatted.*"),
    "quote": re.compile(".*quot(?:e|ations?)|block ?text|.*zitat|citation|cita|citazione|citaat"),
    "item": re.compile(r"list ?(?:bullet|number) ?\d?"),
}
_CODE_WORDS = re.compile("verbatim ?char|source text|html (?:code|keyboard|typewriter)|(?:inline ?)?code(?: ?char)?")
_FIXED_WIDTH = re.compile(r"courier|consolas|menlo|monaco|lucida console|\bmono(?:space)?\b|\bcode\b", re.IGNORECASE)
# A paragraph's style and a run's style that both set one of these cancel out.
_TOGGLES = ("b", "i", "vanish", "strike")
_BODY_LEVEL = 9
# In half points.
_USUAL_SIZE, _LEAST_LIFT = 20, 4

Format = Mapping[str, bool | str | int]


class Style(NamedTuple):
    role: Role = "body"
    # A heading's from 1, or an item's from 0.
    level: int = 0
    # Its list in the numbering part, if any.
    numbering: str = ""
    format: Format = MappingProxyType({})


def _format(properties: Element | None) -> Format:
    found: dict[str, bool | str | int] = {}
    for setting in () if properties is None else properties:
        name = name_of(setting)
        if name in _TOGGLES or name == "dstrike":
            found[name] = is_on(setting)
        elif name in ("vertAlign", "rStyle"):
            found[name] = attribute(setting)
        elif name in ("sz", "position"):
            found[name] = number(setting)
        elif name == "rFonts" and (font := attribute(setting, "asciiTheme") or attribute(setting, "ascii")):
            found["fixed"] = _FIXED_WIDTH.search(font) is not None
    return found


def _named(style: Style, name: str) -> Style:
    if heading := _LEVEL.fullmatch(name):
        return style._replace(role="heading", level=int(heading[1]))
    role = next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)
    if role == "item":
        return style._replace(role=role, level=max(int(name[-1]) - 1, 0) if name[-1].isdigit() else 0)
    if _CODE_WORDS.fullmatch(name):
        style = style._replace(format={**style.format, "code": True})
    return style._replace(role=role, level=0) if role else style


def _set_out(style: Style, properties: Element | None) -> Style:
    """With what a paragraph, or its style, says of the outline and of lists."""
    if properties is None or not len(properties):
        return style
    outline = number(child(properties, "outlineLvl"), default=-1)
    if 0 <= outline < _BODY_LEVEL and style.role != "title":
        style = style._replace(role="heading", level=outline + 1)
    elif outline == _BODY_LEVEL and style.role == "heading":
        style = style._replace(role="body", level=0)
    if (listed := child(properties, "numPr")) is not None and style.role in ("body", "item"):
        numbering = attribute(child(listed, "numId")) or style.numbering
        level = number(child(listed, "ilvl"), default=style.level)
        style = style._replace(role="body" if numbering in ("", "0") else "item", level=level, numbering=numbering)
    return style


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._elements = {attribute(own, "styleId"): own for own in (() if root is None else every(root, "style"))}
        self._defaults = _format(child(root, "docDefaults/rPrDefault/rPr"))
        self._usual = next((key for key, own in self._elements.items() if _is_default(own)), "")
        self._known = {"": Style()}
        self._looks: dict[object, Look | None] = {}

    def _style(self, key: str) -> Style:
        chain: dict[str, Element | None] = {}
        while key not in self._known and key not in chain:
            chain[key] = self._elements.get(key)
            key = attribute(child(chain[key], "basedOn"))
        style = self._known.get(key, Style())
        for key, element in reversed(chain.items()):
            # A style that the file does not define is Word's own of that name.
            own = {"b": True} if element is None and key == "Strong" else _format(child(element, "rPr"))
            style = _set_out(style._replace(format={**style.format, **own}), child(element, "pPr"))
            # Other names for it may follow a comma.
            name = (attribute(child(element, "name")) or key).partition(",")[0]
            style = self._known[key] = _named(style, name.lower()[:100])
        return style

    def of_paragraph(self, paragraph: Element) -> Style:
        properties = child(paragraph, "pPr")
        named = self._style(attribute(child(properties, "pStyle")) or self._usual)
        style = _set_out(named, properties)
        # Word keeps a heading in the outline whatever level its paragraph asks for.
        return named if named.role in ("heading", "unread") else style

    def look(self, properties: Element | None, paragraph: Style) -> Look | None:
        """Of a run; None if it is hidden or struck out."""
        # A file may have a run for each letter, and few of them differ.
        key = (id(paragraph.format), properties is not None and tuple([(own.tag, *own.items()) for own in properties]))
        if key not in self._looks:
            self._looks[key] = self._look(_format(properties), paragraph.format)
        return self._looks[key]

    def _look(self, own: Format, paragraph: Format) -> Look | None:
        styled = self._style(str(own.get("rStyle", ""))).format
        toggled = {name: False for name in _TOGGLES if paragraph.get(name) and styled.get(name)}
        whole = {**self._defaults, **paragraph, **styled, **toggled, **own}
        if whole.get("vanish") or whole.get("strike") or whole.get("dstrike"):
            return None
        bold, italic, code, fixed = (bool(whole.get(name)) for name in ("b", "i", "code", "fixed"))
        size, usual = (int(look.get("sz", 0)) for look in (whole, {**self._defaults, **paragraph}))
        # A superscript may be set by hand, as small type above the line.
        is_lifted = int(whole.get("position", 0)) >= _LEAST_LIFT and 0 < size < (usual or _USUAL_SIZE)
        return Look(bold, italic, code, fixed, size, "superscript" if is_lifted else str(whole.get("vertAlign", "")))


def _is_default(style: Element) -> bool:
    return attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true", "on")
