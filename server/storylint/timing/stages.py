"""What the words beside a time say happened then: the trouble began, was noticed, was declared, or ended."""

import re
from typing import Literal

from storylint.facts.words import content_stems
from storylint.memory import remembered

Stage = Literal["onset", "detected", "declared", "mitigated", "resolved"]
STARTS: frozenset[Stage] = frozenset({"onset", "detected", "declared"})
ENDS: frozenset[Stage] = frozenset({"mitigated", "resolved"})

_TROUBLE = (
    r"fail\w*|errors?|down\b|unavailab\w+|unreachable|inaccessible|unresponsive|offline|outages?|downtime|crash\w*"
    r"|degrad\w+|disrupt\w+|interrupt\w+|tim(?:e|ed|es|ing)[ -]?outs?|unable|could(?: not|n't)|can(?:not|'t)|broke\w*"
    r"|breaks?|expire[ds]|exhaust\w+|stall\w*|stuck|reject\w+|refus\w+|5xx|50[0-4]s?|lock(?:ed|s)? out|not ?ready"
    r"|expos\w+|leak\w*|block(?:ed|ing)|delay\w*|late\b|slow\w*|(?:stop\w*|not) (?:\w+ing)|out of (?:service|action)"
    r"|impact\w*|affect\w*|un\w+able|turn\w+ away|held up|fault|dropp\w+|lost|loses|froze|blank|empty|suspended|held"
    r"|silen(?:t|ce)|frozen|without|kill\w+|wrong"
    r"|twice|read-only|declin(?:es|ed)|fall(?:s|ing)? behind"
)
TROUBLE = re.compile(rf"\b(?:{_TROUBLE})\b")
_NOT_YET = re.compile(
    r"(?:n't|\b(?:believ\w+|some|checked))\b[^.,;]*$|\b(?:not|no|never|still|attempt\w*|tri(?:es|ed)|try\w*|if|to be"
    r"|will|would|briefly|partial\w*|wait\w*)\b[^.,;]*$"
)
_CUES: dict[Stage, str] = {
    "resolved": r"resolved|recovered|restored|recovery (?:is )?(?:confirmed|complete)|all[ -]clear|stood down"
    r"|(?:back|returns?|returned) (?:to|at|within|below) (?:\w+ )?(?:normal|baseline|usual|zero|service|pre-)"
    r"|back (?:up|online|on line|in (?:service|use|action|operation))|normal(?:ly| again| service| levels)|recovers?"
    r"|(?:as|is|are) healthy"
    r"|operational|(?:is|are|was|were) (?:now |all |fully )?(?:reachable|accessible|stable|green|functional"
    r"|back(?: at)?\W*$)"
    r"|looks? (?:good|healthy|fine)|(?:returns?|returned|comes?|came) (?:up|back|online)|stabili[sz]e[ds]"
    r"|(?:incident|outage|impact|errors?|failures?|crashes|disruption|\w+s) (?:is |was |are |were )?"
    r"(?:closed|ends?|ended|over\b|stop(?:s|ped)?(?! \w+ing)|ceases?d?)"
    r"|end of (?:the )?(?:incident|outage|impact|downtime)"
    r"|(?:work|work(?:s|ed|ing)|succeed\w*|available|up|flow\w*|running|accept\w+ \w+|\w+ing) again|resum\w+"
    r"|(?:backlog|queue) (?:is |was |has )?(?:clear\w*|drained|empty)|caught up|succe(?:ed|ssful)\w*|reopen\w*"
    r"|(?:pass\w*|load\w*|open|right|correct|green|healthy|fine|reachable|usable|possible|normal) again|\w+ reachable"
    r"|(?:rates?|levels?|traffic|latency) (?:is |are )?normal|last (?:\w+ ){1,3}(?:went out|sent|delivered|processed)",
    "mitigated": r"mitigat\w+|repaired|fix\w*|roll(?:ed|s|ing)?[ -]?back|revert\w*|restart\w*|disabl\w+|revok\w+"
    r"|rotat\w+|(?:switch|turn)\w* (?:\w+ ){0,3}(?:off|back)|fail(?:ed|s)?[ -]?over|patch\w*|contain\w+|workaround"
    r"|renew\w+|replac\w+|remov\w+|halt\w*|paus\w+|cancel\w+|clear\w+|complete\w*|finish\w+|(?:re)?deployed|closed?",
    "declared": r"declar\w+|incident (?:\w+ )?(?:is |was )?(?:opened|raised|called|created)|opens? an? incident",
    "detected": r"detect\w+|alert\w*|alarm\w*|pag(?:e[ds]|ing)|page (?:sent|fires)|notic\w+|report(?:s|ed)\b|spot\w+"
    r"|discover\w+|investigating|aware|knew|learn(?:ed|t)|found out|first (?:\w+ )?(?:call|complaint|ticket|report)\w*"
    r"|notif\w+|complain\w+|flag(?:s|ged)|acknowledg\w+|ticket|(?:files?|filed|opens?|opened) (?:an? )?issue"
    r"|initial finding|rings|rang|phones|phoned",
    "onset": rf"{_TROUBLE}|onset|occur\w+|introduced"
    r"|(?<!huddle )(?<!call )(?<!investigation )(?:beg[aiu]n\w*|start\w*)",
}
_PATTERNS = {stage: re.compile(rf"\b(?:{cue})\b") for stage, cue in _CUES.items()}
_FIELDS: dict[Stage, str] = {
    "onset": r"start(?:ed|s)?|beg[aiu]ns?|onset|occur(?:s|red)|happened|(?<=first )(?:failure|error|impact)|from",
    "detected": r"detect(?:ed|ion)|noticed|discovered|alerted|reported",
    "declared": r"declared|opened|raised",
    "mitigated": r"mitigat(?:ed|ion)|repaired|fixed|contained",
    "resolved": r"resol(?:ved|ution)|end(?:ed|s)?|recover(?:ed|y)|restored|closed|to|until",
}
_FIELD = re.compile(
    r"\W*(?:(?:time|date|when|of|the|first|"
    r"fault|incident|issue|impact|outage|service|customer|fully|was|declared(?= r)) )*"
    rf"(?:{'|'.join(f'({words})' for words in _FIELDS.values())})(?:[ /](?:time|date|at|on|and|&))*(?: \(\w+\))?\W*"
)

_STAGE_STEMS = content_stems(
    "began started first detected noticed alerted declared resolved recovered restored ended over normal back returned"
)


@remembered
def stages_in(words: str) -> frozenset[Stage]:
    """All that the words might tell of. "Errors end" is no onset, and "not yet fixed" no end."""
    words, found = words.lower(), set[Stage]()
    for stage, pattern in _PATTERNS.items():
        if any(stage == "onset" or not _NOT_YET.search(words, 0, cue.start()) for cue in pattern.finditer(words)):
            found.add(stage)
    return frozenset(found - {"onset", "declared"} if "resolved" in found else found)


def names_only_a_stage(stems: frozenset[str]) -> bool:
    """Is nothing named that began, or was noticed or restored, such as one server?"""
    return bool(stems) and stems <= _STAGE_STEMS


def field_stage(label: str) -> Stage | None:
    """For words that name a stage and nothing more, such as "First detected:" or "Incident resolved"."""
    found = _FIELD.fullmatch(label.lower()) if len(label) < 48 else None
    return list(_FIELDS)[found.lastindex - 1] if found and found.lastindex else None
