"""What the views and the text report both say."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from storylint.checker import Report
from storylint.coverage.types import Status
from storylint.document import Document
from storylint.profile.types import Profile
from storylint.rules import is_about_whole_story
from storylint.rules.finding import Finding, Fix, Related
from storylint.story.metrics import overall

USUAL_SCORE = overall.USUAL_SCORE
# A total may have hundreds of parts.
MOST_RELATED = 8
FACT_STATUSES: dict[Status, str] = {
    "kept": "kept",
    "missing": "missing",
    "changed": "changed",
    "not-in-source": "not in the story",
}
_PROFILE_TITLES = {"case-study": "Case study", "contextual-master": "Contextual Master", "incident": "Incident report"}
_COMMENT = re.compile(
    r" ?(?:<!--.*?(?:-->|\Z)|(?<![\d'\"])%%.*?(?:%%|\Z)|\{#\s.*?(?:#\}|\Z)|\{\{?[<% ]{0,3}/\*.*?(?:\*/[ %>]*\}+|\Z)"
    r"|\{%-? *comment\b.*?(?:endcomment *-?%\}|\Z))",
    re.DOTALL,
)
_LONG_QUOTATION = re.compile(r"“([^”]{30,})”")
# A section is marked from its heading, which would otherwise run on into its first sentence.
_HEADING_END = re.compile(r"\A(.*\w)(?:\r?\n){2,}")
_FIRST_SENTENCE = re.compile(r"((?:“[^”]*”|[^“])*?[.?!]) (.+)", re.DOTALL)


def profile_title(name: str) -> str:
    return _PROFILE_TITLES.get(name, name)


def finished(profile: Profile) -> str:
    """What a draft is set beside."""
    return "documents" if profile.is_new_genre else "stories"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def excerpt(text: str, length: int = 90) -> str:
    text = " ".join(text[: 4 * length].split())
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}…"


def words_at(document: Document, place: Finding | Related) -> str:
    """As Markdown, which reads more easily than the tags and entities of HTML, and without the writer's comments."""
    start, end = place.start, place.end
    if document.origins:
        start, end = (bisect_left(document.origins.starts, offset) for offset in (start, end))
    return _COMMENT.sub("", document.as_markdown.text[start:end]).strip().removeprefix("| ")


def marked_words(finding: Finding, document: Document) -> str:
    """Empty where they add nothing: the message quotes them, or it is about the whole story."""
    marked = words_at(document, finding)
    is_quoted = marked in finding.message or any(words in marked for words in _LONG_QUOTATION.findall(finding.message))
    return "" if is_about_whole_story(finding) or is_quoted else excerpt(_HEADING_END.sub(r"\1: ", marked[:280]), 70)


def related_words(place: Related, words: str) -> str:
    """Away from the editor, "It starts here" needs the words that it points at."""
    marked = excerpt(words, 50)
    is_quoted = len(place.message) <= len(words) and not place.message.endswith(".")
    return place.message if is_quoted or marked in place.message else f"{place.message.removesuffix('.')}: {marked}"


def offered_fixes(finding: Finding) -> Sequence[Fix]:
    """Of two figures or dates that disagree, only the writer knows which is right, so each is offered."""
    return finding.fixes()[: 3 if finding.family in ("figures", "time") else 1]


def fix_lines(finding: Finding) -> list[str]:
    return [f"{'Or' if rank else 'Fix'}: {fix.title}" for rank, fix in enumerate(offered_fixes(finding))]


def split_message(message: str) -> tuple[str, str]:
    """A message says what is wrong, and then what to do about it."""
    match = _FIRST_SENTENCE.fullmatch(message)
    return (match[1], match[2]) if match else (message, "")


def own_notices(report: Report) -> list[str]:
    """Those about this text. The others are about the set-up, and every text shares them."""
    return [notice for notice in report.notices if notice.startswith(f"{report.plan.context.name}:")]
