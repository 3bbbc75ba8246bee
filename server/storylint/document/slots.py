"""What a template leaves to be replaced: slots in brackets, a word processor's prompts, guidance in italics."""

import re

_NOUN = (
    "(?:(?i:name|title|date|time|number|link|url|id|owner|author|description|summary|duration|severity|amount|metric"
    "|percentage|quote|here)|Industry|Client|Customer|Company|Vendor)"
)
_ORDER = (
    "(?i:insert|enter|add|your|describe|explain|summari[sz]e|outline|provide|include|specify|fill in"
    "|type (?:here|text|the|your)|list (?:the|any|all|of)|link to|name of|(?:an? )?(?:brief|short|one-line)"
    "|briefly|(?:summary|description|title|date) of)"
)
_NO_NAME = r"(?!(?i:the|an?|at|in|on|of|this|that|our|their|see|click|read|more|over|all|no|every|each|real|local)\b)"
_IN_BRACKETS = (
    rf"[\[<](?<![\w\]/=:.-].)(?:{_ORDER}\b[^\[\]<>]{{0,200}}"
    rf"|{_NO_NAME}(?:[\w/']{{1,20}}[ _]){{1,3}}(?=[a-zA-Z]){_NOUN})[\]>](?![/\w])"
    r"|\[(?:Client|Customer|Company|Name|Date|Number|Title|CLIENT|CUSTOMER|COMPANY|NAME|DATE|NUMBER|TITLE)\]"
    r"|\[(?<![\w\]].)(?:date|number|amount|(?i:month,? year|name, (?:job )?title))\]|\[(?<=[a-z] .)[XN]\](?=%| [a-z])"
)
# Not `/users/{id}`, `${HOME}`, `{a, b}`, `{"key": 1}` or a variable that the writer is telling us about.
_IN_BRACES = (
    r"\{(?<![^\s(\"'£€#*_~].)\{? ?(?:(?:[A-Za-z#][\w'/.-]*+[:,]? )(?<!, )[\w(][^{}=<>|;\\+*]{0,300}"
    rf"|[A-Z][a-z]++|[A-Z][A-Z_]*+|{_NOUN}(?:[/ ]{_NOUN})?|client|customer|company|vendor|product|team)"
    rf"\}}\}}?(?![/\w]|[.:-][\w{{])"
)
_WORD_PROMPTS = (
    r"\bClick (?:or tap )?(?:here )?to (?:enter|add) (?:text|an? date|(?:an? )?title)\b\.?"
    r"|(?<![^\n\v\f])(?<!\w )Choose (?:an item|a building block)\.|(?<=: )Choose an item\."
    r"|\bEnter any content that you want to repeat[^.]{0,80}\."
)
_HERE = (
    r"\b(?:Describe|Explain|Summari[sz]e|Insert|Enter|Type|(?:Add|Write) your) (?:[\w'-]++ ){1,8}?here(?:\.|$)"
    r"|\b(?:Your |The )?(?i:text|content|title|summary|description|quote|details|name) (?:goes|go) here\b\.?"
)
SLOT = "|".join((_IN_BRACKETS, _IN_BRACES, _WORD_PROMPTS, _HERE))

_WRITING = (
    r"(?:descriptions?|summary|summaries|overview|paragraphs?|sentences?|bullets?|timeline|details|explanation"
    r"|screenshots?|what|how|why|who|when|whether|any|anything|here|this section|relevant|brief|short"
    r"|(?:root )?causes?|factors|lessons|action items|steps taken|impact|quote|results|outcomes|names?)\b"
)
_GUIDANCE = re.compile(
    r"(?:^|[.?:!] )\W{0,2}(?:(?:Please|Briefly|Optionally,?|If [^,.]{1,60},|In (?:\w+ ){1,4}sentences?,) )?"
    r"(?:(?i:describe|explain|summari[sz]e|outline|fill (?:in|out)|use this (?:section|space|template)"
    r"|(?:replace|delete|remove) this|this section (?:should|is for|must))\b"
    r"|(?i:include|add|list|provide|write|give|enter|insert|state|document|link|identify|detail|record|note|mention"
    rf"|specify|capture|attach|paste|share|tell|say|discuss|quantify|be specific)(?: [\w'-]++,?){{0,3}}? {_WRITING})"
    r"|^\W{0,2}(?:(?:An? )?(?:[Bb]rief|[Ss]hort|[Oo]ne[- ](?:line|sentence|paragraph)) (?:description|summary|overview)"
    r"|(?:Instructions?|Guidance):|[Ee]\.g\.|(?:One|Two|\d) (?:or|to) \w+ (?:sentences|paragraphs))"
    r"|^(?:What|How|Why|Who|When|Which|Where|Did|Was|Were)\b[^?.]{1,200}\? [A-Z][^?.]{1,200}\?"
)
# A template speaks to its user, and of no incident in particular.
_PARTICULAR = re.compile(
    r"^\W*(?:We|I|Our|Note:|Update|Figure)\b|\b(?:[Oo]wner|[Dd]ue):? \w+ ?\d|\b[A-Z]{2,}-\d|^\W?\""
)


def is_guidance(italic: str) -> bool:
    """Whether a passage that is wholly in italics tells its reader what to write."""
    return _GUIDANCE.search(italic) is not None and not _PARTICULAR.search(italic)
