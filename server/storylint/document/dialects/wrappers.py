"""Marks that open and close around text: template tags, HTML and MDX tags, paired comments and `:::` fences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from storylint.document.dialects.myst import holds_code, open_directive
from storylint.document.dialects.page import MARGIN, Page
from storylint.document.inline import is_inline_tag, is_read_as_words

# Liquid, Jinja, Markdoc and Zola; Hugo's shortcodes; Go's templates and Handlebars; HTML and MDX.
_TAG = re.compile(
    r"\{%[-+]?\s*+(?P<liquid>/?[A-Za-z][\w-]*+\(?)(?:[^%{]++|%(?!\})|\{(?!%))*+%\}"
    r"|\{\{[<%]\s*+(?P<hugo>/? *+[A-Za-z][\w./-]*+)(?:[^{}]++|\{(?!\{)|\}(?!\}))*+\}\}"
    r"|\{\{[-~]?\s*+(?P<go>[#^/]\w++|(?:if|range|with|block|define|else|end)\b)[^{}]*+\}\}"
    r"""|<(?P<html>/?[A-Za-z][\w.-]*+)(?=[\s/>])(?:[^<>"]++|"[^"]*+")*+>"""
)
_SELF_CLOSING = re.compile(r"/ ?(?:>|[>%]\}\}|%\})$")
_BRANCHES = frozenset({"else", "elsif", "elif", "elseif", "when", "empty"})
_CONDITIONS = frozenset({"if", "unless", "case", "for", "ifversion"})
# These hold all that follows until they are closed. Any other may stand alone.
_NEVER_ALONE = frozenset({"%if", "%capture", "{{", "<div", "<details", "<blockquote", "<section", "<aside", ":", "/"})
_COMMENT_WORD = re.compile(r"[a-z]+")
_STARTS, _ENDS = {"start", "begin", "disable", "off"}, {"end", "stop", "enable", "on"}
_FENCE = re.compile(rf"{MARGIN}(?P<fence>:{{3,}}+|::(?=[a-z]| *$)|/{{3,}}+(?= [a-z]| *$))(?P<info>.*)", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n\s*\n")


class _Tag(NamedTuple):
    start: int
    end: int
    # What pairs it with another.
    key: str
    does: Literal["open", "branch", "close"]


def _tags(page: Page) -> Iterator[_Tag]:
    for tag in page.find(_TAG, "{%", "{{", "<"):
        family = tag.lastgroup or ""
        name = tag[family].lower()
        closes = name.startswith("/" if family in ("hugo", "html") else ("/", "end"))
        name = name.removeprefix("/" if name[0] == "/" else "end").strip(" _-") if closes else name
        if family == "liquid":
            key = "%if" if name in _BRANCHES | _CONDITIONS else "%" if name.endswith("(") else f"%{name}"
        else:
            key = {"hugo": f"{{{{<{name}", "go": "{{", "html": f"<{name}"}[family]
        if not _SELF_CLOSING.search(tag[0][-5:]):
            is_branch = name in _BRANCHES and key in ("%if", "{{")
            yield _Tag(*tag.span(), key, "close" if closes else "branch" if is_branch else "open")


def _comments(page: Page) -> Iterator[_Tag]:
    """`<!-- BEGIN INTERNAL -->`, `<!-- tabs:start -->` or `<!-- storylint-disable -->`."""
    for comment in page.comments:
        words = _COMMENT_WORD.findall(comment[0][:200].lower())[:3]
        name = next((word for word in words if word not in _STARTS | _ENDS), "")
        if not (_STARTS | _ENDS).isdisjoint(words):
            yield _Tag(*comment.span(), f"!{name}", "close" if _STARTS.isdisjoint(words) else "open")


def _fences(page: Page) -> Iterator[_Tag]:
    code = None
    for line in page.find_lines(_FENCE, "::", "///"):
        fence, info = line["fence"], line["info"].strip()
        start, end = line.start("fence"), page.trimmed(*line.span())
        if code is None and holds_code(info):
            code = start
        elif code is None:
            open_directive(page, start, *line.span("info"))
            key = "::" if fence == "::" else fence[0]
            # Microsoft Learn writes `:::image source="a.png":::`, and `:::row:::` with `:::row-end:::`.
            if not (info.endswith(":::") and "=" in info and "{" not in info):
                yield _Tag(start, end, key, "open" if info and not info.rstrip(": ").endswith("-end") else "close")
        elif not info:
            page.set_aside(code, end)
            code = None


def _close(page: Page, tags: list[_Tag], end: int) -> None:
    opener = tags[0]
    if opener.key[0] == "<":
        if is_inline_tag(opener.key[1:]) and not _BLANK_LINE.search(
            page.bare, opener.start, min(end, opener.end + 5000)
        ):
            return
        if is_read_as_words(page.text[opener.start : opener.end]):
            page.leave_out(opener.start, opener.end)
    page.contain_branches([tag.start for tag in tags], end)


def read(page: Page) -> None:
    opened: dict[str, list[list[_Tag]]] = defaultdict(list)
    for tag in chain(_tags(page), _comments(page), _fences(page)):
        waiting = opened[tag.key]
        if tag.does == "open":
            waiting.append([tag])
        elif waiting and tag.does == "branch":
            waiting[-1].append(tag)
        elif waiting:
            _close(page, waiting.pop(), tag.end)
    for key in _NEVER_ALONE:
        for tags in opened[key]:
            _close(page, tags, len(page.text))
