"""The evidence that a line with no heading markup is a heading."""

import re

_TOPIC = (
    r"(?:(?:the|our|key|main|executive|business|project|incident|client|customer|technical|user|proposed) ){0,2}"
    r"(?:summary|overview|abstract|introduction|background|context|situation|challenges?|problems?(?: statement)?"
    r"|goals?|objectives?|tasks?|actions?(?: taken)?"
    r"|approach|solutions?|method(?:s|ology)?|implementation|results?|outcomes?|benefits?|impact"
    r"|conclusions?|timeline|root causes?(?: analysis)?|trigger|detection|response|resolution|recovery|mitigations?"
    r"|remediation|contributing factors|lessons?(?: learne?[dt])?|learnings|takeaways|action items|next steps"
    r"|follow[- ]ups?(?: actions)?|testimonials?|feedback|acknowledge?ments|references|appendix|tl;dr"
    r"|what (?:happened|we did|we learne?[dt]|went (?:well|wrong))|where we got lucky)"
)
_SECTION = rf"(?=[A-Z])(?i:{_TOPIC}(?:(?: and | & | ?/ ?){_TOPIC})?)"
_SECTION_LINE = re.compile(rf"(?:\d+(?:\.\d+)*[.)]? )?{_SECTION} ?:?")
_RUN_IN = re.compile(rf"{_SECTION} ?[:.](?= )")
_SMALL_WORD = re.compile("an?|the|and|or|but|of|to|in|on|at|by|for|with|from|as|vs|into")
_LEAD_IN = re.compile(
    r"(?i)^(?:we|i|it|they|here)\b|\b(?:includ\w+|is|are|was|were|being|to|we|said|says|wrote|follows?|example|\w+ed):$"
)
_CAPITALS = re.compile(r"(?=.*[^\W\d]{4})(?=.{6})(?!ERROR|WARN|INFO |TODO|FIXME|\d\d)(?:[^\W_]|[ '&/?,:.()–—-])+")
_NOT_A_TITLE = re.compile(r"[.!,;][\"')]*$|^[^\w\"']")


def is_section_name(line: str) -> bool:
    return _SECTION_LINE.fullmatch(line) is not None


def run_in_label(line: str) -> str | None:
    """The `Challenge:` of `Challenge: text`, or the `Challenge.` of `Challenge. Text`."""
    found = _RUN_IN.match(line)
    return found[0] if found else None


def could_be_title(line: str, most_words: int) -> bool:
    return len(line) < 160 and line.count(" ") < most_words and not line[0].islower() and not _NOT_A_TITLE.search(line)


def is_capitals(line: str) -> bool:
    """`OUR NEW PLATFORM`, but not a lone acronym or a line of a log."""
    return line.isupper() and could_be_title(line, 14) and _CAPITALS.fullmatch(line) is not None


def is_title_case(line: str) -> bool:
    """`About the Client`, but not a name and a job title."""
    if not could_be_title(line, 7) or re.search(r"[,:\"(?\x00]|^\d", line.removesuffix(":")):
        return False
    return all(not word[0].islower() or _SMALL_WORD.fullmatch(word) for word in line.split())


def is_label(line: str) -> bool:
    """`Team size:`, but not the lead-in `Our goals were:`."""
    return line.endswith(":") and could_be_title(line, 3) and not _LEAD_IN.search(line)
