"""Finds what is not yet written, and cuts out what is not prose."""

import re
from typing import Literal

from storylint.document.types import Placeholder
from storylint.document.visible import WALL, Visible

_PROMPT = r"\[TODO\b[^\[\]:]{0,60}:(?:[^\[\]]|\[[^\[\]]*+\])*+\]"
_TEMPLATE_TAG = r"\{\{(?:[^{}]|\{[^{}]*+\})*+\}\}|\{%[^{}]*%\}|\{(?::|#\w|/\*)[^{}]*+\}"
_NOT_PROSE = re.compile(
    rf"(?P<line>^(?:(?:{_TEMPLATE_TAG}) ?)++$|^(?::::|!!! ).*)"
    rf"|\s?(?:(?P<prompt>{_PROMPT})|{_TEMPLATE_TAG})|(?P<note>\[\^[\w-]++\])",
    re.MULTILINE,
)
_LEFTOVER = re.compile(
    r"""\[(?:TODO|TBD|TBC|X{2,})\]
    | \b(?:TBD|TBC|TODO|FIXME|XXX+\b%?|XX?%|(?i:hh:mm(?::ss)?|yyyy[-/]mm[-/]dd|(?:dd/mm|mm/dd)/yyyy))(?!\w)
    | (?<![\w?!)"'])\?\?+
    | \b(?i:lorem\sipsum(?:\sdolor[a-z,\ \n]*[a-z])?)
    | [\[<](?i:(?:insert|enter|add|your)\s[^\[\]<>]{1,80}|(?:\w{1,20}\s){1,2}name|name\sof\s[\w\ ]{1,40})[\]>]
    | \[(?:Client|Customer|Company|Name|Date|Number|Title)\]""",
    re.VERBOSE,
)
_LETTER = re.compile(r"[^\W\d_]")


def _placeholder(words: Visible, span: tuple[int, int], kind: Literal["prompt", "leftover"]) -> Placeholder:
    start, end = span
    return Placeholder(words.starts[start], words.ends[end - 1], kind, " ".join(words.text[start:end].split()))


def _filler(found: re.Match[str]) -> str:
    if found["line"]:
        return WALL
    is_before_word = found.string[found.end() : found.end() + 1] not in " \n\v\f.,;:!?)\"'"
    return (found[0][0] if found[0][0].isspace() else " ") if is_before_word else ""


def take_placeholders(words: Visible) -> tuple[Visible, list[Placeholder], list[tuple[int, int]]]:
    """The words without prompts, template tags and footnote marks; all placeholders; and where the marks stood."""
    words = words.single_spaced()
    cuts = list(_NOT_PROSE.finditer(words.mask)) if re.search(r"[\[{]|:::|!!!", words.mask) else []
    found = [_placeholder(words, cut.span("prompt"), "prompt") for cut in cuts if cut["prompt"]]
    notes = [(words.starts[cut.start()], words.ends[cut.end() - 1]) for cut in cuts if cut["note"]]
    if cuts:
        words = words.replace(cuts, _filler).single_spaced()
    found += [_placeholder(words, leftover.span(), "leftover") for leftover in _LEFTOVER.finditer(words.mask)]
    return words, sorted(found, key=lambda placeholder: placeholder.start), notes


def has_words(mask: str, *, besides_leftovers: bool) -> bool:
    return _LETTER.search(_LEFTOVER.sub("", mask) if besides_leftovers else mask) is not None
