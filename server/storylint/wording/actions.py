"""A report's actions that are still to be done, and whether anyone answers for each."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from storylint.document import Document
from storylint.document.habits import NEWLINE
from storylint.memory import remembered
from storylint.profile.types import Profile
from storylint.story.analysis import Analysis
from storylint.story.sections import promised

_MONTH = (
    "Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|Sep(t|tember)?|Oct(ober)?|Nov(ember)?"
    "|Dec(ember)?"
)
_COMMITMENT = re.compile(
    rf"[@#]\w|\b[A-Z][A-Z\d]+-\d+|https?://|\]\(|\]\[|\[[xX]\]|\b({_MONTH}|Q[1-4]|(Mon|Tues|Wednes|Thurs|Fri)day)\b"
    r"|\d[-/.]\d\d?[-/.]\d|\b20\d\d\b|\([A-Z][a-z]+\b|(\bby|\S [-–—]) [A-Z][a-z]+"
    r"|(?:^|[:.] )\W*(?!We|It|This|That|These|They|There|Someone|Somebody|Staff|Everyone|An?\b|The|No\b|All)"
    r"[A-Z][a-z]+( [A-Z][a-z]+)?( team)? (will|to|owns|is|has)\b|\b[a-z]+ team (will|owns|is to)\b"
    r"|, [A-Z][a-z]+ [A-Z][a-z]+ will\b|(?:->|→|[(,:]) ?(?:\w+ ){1,2}team\b|\b\d\d[-/]\d\d\W*$"
    r"|\b(?:relations|desk|office|department|partner|supervisor|manager|lead|engineer|officer|director|coordinator"
    r"|operations|support|security|finance) (?:will|to|is to) |\bwithin (?:\w+ ){1,2}(?:days|weeks?|months?)\b"
    r"|(?i:\b(owner|owns|owned by|assign(ee|ed)|responsible|in charge|lead:|due|deadline|ticket|bug \d|(this"
    r"|next) (week|month|sprint|quarter)|tomorrow)\b)"
)
_DONE = re.compile(
    r"\b(done|completed?|now|already|(has|have)( \w+)? (been|\w+ed)|(we|was|were) (\w+ly |also )?(\w+ed|made|built"
    r"|set|put))\b"
    r"|^\W*\w+ed\b",
    re.IGNORECASE,
)
_TRACKS = re.compile(
    r"own|who|assign|respons|lead|team|due|date|when|by\b|deadline|ticket|bug|issue|ref|jira", re.IGNORECASE
)
_STATUS = re.compile(r"status|state|progress|done", re.IGNORECASE)
_UNFILLED = re.compile(r"\W*(?:n/?a|tb[acd]|none|unassigned|nobody|everyone|all|)\W*", re.IGNORECASE)
_CLOSED = re.compile(r"done|complete|closed|fixed|shipped|finished|resolved|yes|✓|✔|✅", re.IGNORECASE)
_TO_DO = ("vague_action", "prevention", "readiness")
_OF_ALL = re.compile(r"\b(?:all|both|each|these|them|following|below|own\w*|track\w*|will)\b|:\W*$", re.IGNORECASE)
_SHARED = re.compile(
    r"\b(?:both|all of these|all (?:three|four)|the same team|each of these|also|too)\b", re.IGNORECASE
)
# Where a heading or a list vouches for an action, less is asked of the model than in running prose.
_SURE, _LIKELY, _FAINT = 0.7, 0.4, 0.1


class Action(NamedTuple):
    # The first, of an item or a cell.
    sentence: int
    is_tracked: bool


def follow_up(profile: Profile) -> str:
    """The category whose sentences need an owner; empty if there is none."""
    return next((category for category in profile.categories if profile.advice[category].needs_owner), "")


@remembered
def is_accounted_for(source: str) -> bool:
    """Whether an action, as it is typed with its links, has an owner, a date or a ticket, or is done already."""
    return bool(_COMMITMENT.search(source) or _DONE.search(source))


def _section(analysis: Analysis, index: int) -> tuple[str, ...]:
    """The categories that its heading, or one above that, promises."""
    document, sentence = analysis.document, analysis.document.sentences[index]
    above = reversed(document.headings[: sentence.heading + 1] if sentence.heading is not None else ())
    found = (promised(heading.text, analysis.profile) for heading in above if heading.section_end > sentence.start)
    return next(filter(None, found), ())


def is_action(analysis: Analysis, index: int, category: str) -> bool:
    """A step that a job took, or that responders did, is in the imperative too, but under another heading."""
    label, section = analysis.labels[index], _section(analysis, index)
    to_do = sum(label.points[point] for point in _TO_DO) if label.points else label.probabilities[category]
    if analysis.roles[index] in ("timeline", "summary") or index in analysis.quoted:
        return False
    if category in section:
        is_listed = analysis.document.sentences[index].kind == "item" and label.points.get("done", 1) < _LIKELY
        return to_do >= _LIKELY or (is_listed and label.probabilities[category] >= _LIKELY)
    is_elsewhere = set(section) & set(analysis.profile.required)
    return not is_elsewhere and to_do >= _SURE and label.probabilities[category] >= _SURE


def is_specific(analysis: Analysis, index: int) -> bool:
    """Is it an action that can be called done?"""
    return index < len(analysis.labels) and not {"prevention", "readiness"}.isdisjoint(analysis.labels[index].foci)


def _row_is_tracked(analysis: Analysis, block: int) -> bool:
    ledger = analysis.ledger
    table, row, own = ledger.cells[block]
    for column, cell in row.items():
        head, text = ledger.text_of(table.header.get(column)), ledger.text_of(cell)
        if _STATUS.search(head) and _CLOSED.search(text):
            return True
        if column != own and _TRACKS.search(head) and not _UNFILLED.fullmatch(text):
            return True
    return False


def _source(document: Document, block: int) -> str:
    """With the rest of its line, since a link or a tag may lie outside its sentences, and with its sub-items."""
    own, last = document.blocks[block], block
    while own.kind == "item" and last + 1 < len(document.blocks):
        below = document.blocks[last + 1]
        if below.kind != "item" or below.start - below.line <= own.start - own.line + 1:
            break
        last += 1
    line_end = NEWLINE.search(document.text, document.blocks[last].end, document.blocks[last].end + 500)
    return document.text[
        own.line if own.kind != "cell" else own.start : line_end.start() if line_end else document.blocks[last].end
    ]


@remembered
def _answers_for_all(source: str) -> bool:
    return bool(_COMMITMENT.search(source) and _OF_ALL.search(source))


def _has_one_owner(document: Document, block: int) -> bool:
    """Does the paragraph before its list or table, or the one after, answer for them all?"""
    blocks, group = document.blocks, document.blocks[block].group
    before = next((index for index in range(block, -1, -1) if blocks[index].group != group), None)
    after = next((index for index in range(block, len(blocks)) if blocks[index].group != group), None)
    sources = [
        _source(document, i) for i in (before, after) if i is not None and blocks[i].kind in ("paragraph", "heading")
    ]
    return any(map(_answers_for_all, sources))


def _is_tracked(analysis: Analysis, block: int) -> bool:
    document = analysis.document.as_markdown
    is_in_row = block in analysis.ledger.cells and _row_is_tracked(analysis, block)
    return is_in_row or is_accounted_for(_source(document, block)) or _has_one_owner(document, block)


def open_actions(analysis: Analysis, category: str) -> Iterator[Action]:
    document = analysis.document.as_markdown
    sentences = document.sentences
    likely = analysis.likely(category, _FAINT if analysis.has_heads else _SURE)
    likely = likely.union(*(analysis.raising.get(point, ()) for point in _TO_DO))
    found = (index for index in sorted(likely) if is_action(analysis, index, category))
    for block, members in groupby(found, lambda index: sentences[index].block):
        indices, own = list(members), document.blocks[block]
        if own.kind != "paragraph":
            yield Action(indices[0], _is_tracked(analysis, block))
            continue
        # In a paragraph, each action has the words up to the next. One that names several answers for the rest.
        starts = [own.start, *(sentences[index].start for index in indices[1:]), own.end]
        is_shared = _SHARED.search(document.text, own.start, own.end) and is_accounted_for(_source(document, block))
        for index, (start, end) in zip(indices, pairwise(starts), strict=True):
            is_last = end == own.end
            source = document.text[start:end] + (_source(document, block)[end - own.line :] if is_last else "")
            yield Action(index, bool(is_shared) or is_accounted_for(source))
