"""Finds what is not yet written, and cuts out what is not prose."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Literal

from storylint.document.slots import SLOT, is_guidance
from storylint.document.types import Placeholder
from storylint.document.visible import HARD_BREAK, WALL, Visible

_PROMPT = r"\[TODO\b[^\[\]:]{0,60}:(?:[^\[\]]|\[[^\[\]]*+\])*+\]"
# No template language has a variable such as `{{Customer name}}`, which is a slot.
_TEMPLATE_TAG = (
    r"\{\{(?! ?[A-Z][A-Za-z]*+(?: [A-Za-z]++)++ ?\}\})(?:[^{}]|\{[^{}]*+\})*+\}\}"
    r"|\{%(?:[^%{]++|%(?!\})|\{(?!%))*+%\}|\{#[\w ][^{}]*+\}"
)
_NOT_PROSE = re.compile(
    rf"(?P<line>^(?:(?:{_TEMPLATE_TAG}) ?)++$)"
    rf"|\s?(?:(?P<prompt>{_PROMPT})|{_TEMPLATE_TAG})|(?P<note>\[\^[\w-]++\])",
    re.MULTILINE,
)
_LEFTOVER = re.compile(
    # Each starts a word or is a mark, which rules out most places at once.
    r"(?:\b(?=\w)|(?=[\[<{?]))(?:\[(?:TODO|TBD|TBC|X{2,})\]"
    r"|\b(?:TBD|TBC|TODO|FIXME|XXX+\b%?|XX?%|(?i:hh:mm(?::ss)?|yyyy[-/]mm[-/]dd|(?:dd/mm|mm/dd)/yyyy))(?!\w)"
    r"""|(?<![\w?!)"'])\?\?+"""
    rf"|\b(?i:lorem\sipsum(?:\sdolor[a-z, ]*[a-z])?)|{SLOT})"
)
_LINE_ENDS = f"\n{HARD_BREAK}{WALL}"
_LETTER = re.compile(r"[^\W\d_]")


def _placeholder(words: Visible, span: tuple[int, int], kind: Literal["prompt", "leftover"]) -> Placeholder:
    start, end = span
    return Placeholder(words.starts[start], words.ends[end - 1], kind, " ".join(words.text[start:end].split()))


def _leftovers(mask: str) -> Iterator[re.Match[str]]:
    """A hard wrap changes nothing."""
    return _LEFTOVER.finditer(mask.replace("\n", " "))


def _filler(found: re.Match[str]) -> str:
    if found["line"]:
        return WALL
    is_before_word = found.string[found.end() : found.end() + 1] not in " \n\v\f.,;:!?)\"'"
    return (found[0][0] if found[0][0].isspace() else " ") if is_before_word else ""


def _guidance(words: Visible, italics: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Italics that take up whole lines, and tell their reader what to write."""
    done = 0
    for first, last in sorted(italics):
        start, end = bisect_left(words.starts, first), bisect_left(words.starts, last)
        end += words.mask[end : end + 1] in (".", "?")
        is_apart = words.mask[max(start - 1, 0) : start] in _LINE_ENDS and words.mask[end : end + 1] in _LINE_ENDS
        if done <= start < end and is_apart and is_guidance(words.mask[start:end].replace("\n", " ")):
            yield start, end
            done = end


def _without(words: Visible, spans: list[tuple[int, int]]) -> Visible:
    edges = [0, *(edge for span in spans for edge in span), len(words.text)]
    return Visible.join([words.cut(*kept) for kept in zip(edges[::2], edges[1::2], strict=True)]).single_spaced()


def take_placeholders(
    words: Visible, italics: Sequence[tuple[int, int]] = ()
) -> tuple[Visible, list[Placeholder], list[tuple[int, int]]]:
    """The words without guidance, prompts, template tags and footnote marks; the placeholders; where marks stood."""
    words = words.single_spaced()
    guidance = list(_guidance(words, italics))
    found = [_placeholder(words, span, "leftover") for span in guidance]
    words = _without(words, guidance) if guidance else words
    cuts = list(_NOT_PROSE.finditer(words.mask)) if "[" in words.mask or "{" in words.mask else []
    found += [_placeholder(words, cut.span("prompt"), "prompt") for cut in cuts if cut["prompt"]]
    notes = [(words.starts[cut.start()], words.ends[cut.end() - 1]) for cut in cuts if cut["note"]]
    if cuts:
        words = words.replace(cuts, _filler).single_spaced()
    found += [_placeholder(words, leftover.span(), "leftover") for leftover in _leftovers(words.mask)]
    return words, sorted(found, key=lambda placeholder: placeholder.start), notes


def has_words(mask: str, *, besides_leftovers: bool) -> bool:
    return _LETTER.search(_LEFTOVER.sub("", mask) if besides_leftovers else mask) is not None
