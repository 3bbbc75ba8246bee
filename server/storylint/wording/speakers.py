"""Does the reader learn who is speaking?"""

import re

from storylint.document import Sentence
from storylint.memory import remembered
from storylint.story.analysis import Analysis, once_an_analysis
from storylint.story.quotations import Quotation

_SAYS = (
    r"sa(?:id|ys|ying)|t(?:old|ells)|wr(?:ote|ites)|(?:puts?|sum(?:s|med)) it|add(?:s|ed)|explain(?:s|ed)|recall(?:s"
    r"|ed)"
    r"|remark(?:s|ed)|comment(?:s|ed)|not(?:es|ed)|observe[ds]|admit(?:s|ted)|reflect(?:s|ed)|joke[ds]|ask(?:s|ed)"
    r"|points? out|pointed out|repl(?:y|ies|ied)|state[ds]|conclude[ds]|continue[ds]|remember(?:s|ed)|according to"
    r"|in the words of|words"
    r"|verdict"
)
_SPEECH = re.compile(rf"\b(?:{_SAYS})\b", re.IGNORECASE)
_NOBODY = re.compile(
    r"\b(?:some(?:one|body)|(?:one|a|another) (?:person|individual|source|voice)|(?:some )?people|they)"
    rf"(?: [a-z]+){{0,3}}? (?:{_SAYS})\b|\b(?:{_SAYS}) (?:some(?:one|body)|one person)\b"
    r"|\b(?:it|we|I) (?:was|were|is|ha(?:s|ve) been|had been) (?:\w+ )?(?:said|told|remarked|observed|put|commented)\b"
    r"|\b(?:we|I) (?:over)?heard\b|\b(?:one|a|the) (?:\w+ )?(?:comment|remark|quote|feedback"
    r"|reaction)s? (?:\w+ ){0,3}?(?:was|read|ran|said)\b"
    r"|\banonymous\b",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|me|us|[Yy]ou)\b")
# What comes before a quoted term, title or message.
_NAMES_A_THING = re.compile(
    r"\b(?:messages?|errors?|alerts?|warnings?|banners?|notices?|notifications?|signs?|labels?|titled|entitled|called|named"
    r"|headed|headline|subject|slogan|motto|text|page|screen|reading|reads?|logs?|logged|output|question|prompt|button"
    r"|status|like|such as|phrase|mission|principle|rule|definition|policy|clause|law|act|template|email"
    r"|letter)\b[^.]{0,40}$",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|\b[A-Z][a-z]+ [A-Z][\w']+|\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b|@\w")
_CREDIT = re.compile(r"\s*[-–—~(]|.*\s[-–—] ?[A-Z]")
_FEWEST_WORDS, _LONGEST_CREDIT = 6, 14


def _is_speech(words: str, before: str, after: str, may_be_impersonal: bool) -> bool:
    is_sentence = words[:1].isupper() and words.endswith((".", "!", "?", ",")) and not words.istitle()
    is_alone = not before.strip() or before.rstrip().endswith((".", "!", "?", ":"))
    if len(words.split()) < _FEWEST_WORDS or _NAMES_A_THING.search(before):
        return False
    is_led = bool(_SPEECH.search(before[-60:] + after[:30]))
    return is_led or (is_sentence and is_alone and (may_be_impersonal or bool(_PERSONAL.search(words))))


@remembered
def _lacks_in_paragraph(words: str, before: str, after: str, may_be_impersonal: bool) -> bool | None:
    """None where its own paragraph does not settle it."""
    if not _is_speech(words.strip(), before, after, may_be_impersonal):
        return False
    lead, tail = re.split(r"(?<=[.!?]) ", before)[-1], re.split(r"(?<=[.!?]) ", after.strip())[0]
    if _NOBODY.search(f"{lead} … {tail[:40]}"):
        return True
    is_credited = _SPEECH.search(f"{lead} {tail}") or _CREDIT.match(after or words) or lead.strip()
    return False if is_credited or _NAME.search(before[-200:]) else None


def _names_somebody(analysis: Analysis, index: int) -> bool:
    if not 0 <= index < len(analysis.labels):
        return False
    text = analysis.document.sentences[index].text
    has_role = any(marker.kind == "Role" for marker in analysis.labels[index].markers)
    is_named = _NAME.search(text) or has_role
    return text.endswith(":") or bool(is_named and _SPEECH.search(text)) or bool(has_role and _NAME.search(text))


def _is_credit(sentence: Sentence | None) -> bool:
    """As in "Ana Reyes, head of catering", on a line of its own."""
    if sentence is None:
        return False
    is_short = len(sentence.text.split()) <= _LONGEST_CREDIT and not sentence.text.endswith(".")
    return is_short or bool(re.match(r"[-–—~]|[A-Z][\w']+ [A-Z][\w']+,", sentence.text))


@once_an_analysis
def doubtful_quotations(analysis: Analysis) -> list[tuple[int, bool]]:
    """The places of those whose own paragraph gives no speaker, each with whether that settles it."""
    found, is_story = [], not analysis.plot.is_repair
    for place, own in enumerate(analysis.quotations):
        if (lacks := _lacks_in_paragraph(own.words, own.before, own.after, own.has_marks and is_story)) is not False:
            found.append((place, bool(lacks)))
    return found


def lacks_speaker_nearby(analysis: Analysis, quotation: Quotation, previous: Quotation | None) -> bool:
    """`previous` is the quotation before."""
    document, (first, after) = analysis.document, (quotation.sentences.start, quotation.sentences.stop)
    own = document.sentences[first]
    following = document.sentences[after] if after < len(document.sentences) else None
    heading = document.headings[own.heading].text if own.heading is not None else ""
    return not (
        (previous is not None and first - previous.sentences.stop <= 1)
        or (following and following.heading == own.heading and _is_credit(following))
        or (first > 0 and document.sentences[first - 1].heading == own.heading and _names_somebody(analysis, first - 1))
        or (_SPEECH.search(heading) and _NAME.search(heading))
        or document.as_markdown.text.count(quotation.words[:60]) > 1
    )
