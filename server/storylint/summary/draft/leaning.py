"""What a sentence takes for granted from the ones before it."""

import re
from collections.abc import Iterator

from storylint.facts.statement import Statement
from storylint.facts.words import Word
from storylint.summary.draft.whole import has_verb

_OPENS_LEANING = re.compile(
    r"(?:that|those|they|their|them|its|it(?! (?:took|takes|was|is|became|could take)\b.* (?:to|that|for) )|such|both"
    r"|each (?:of|was|is|had|has)|neither|either|then|next|later|now that|instead|otherwise|similarly|likewise|rather,"
    r"|afterwards?|after(?:wards)? th(?:at|is)|since then|soon|shortly|subsequently|first(?:ly)?,|second(?:ly)?|third"
    r"|lastly|for (?:example|instance|one)|in (?:turn|other words|contrast|particular|addition|parallel|doing so)"
    r"|specifically|at the same time|along the way|from there|on top of|besides|beyond|even (?:so|then)|still|or|nor"
    r"|not only"
    r"|the (?:most recent|latest|last|first) (?:[a-z]+ed|took|was)|(?:most|some|many|all) of (?:them|these)"
    r"|one (?:of (?!the \w+ \w+)\w+|such|was|is)|everything else|others?|some (?:were|are|had)|most (?:were|are|had)"
    r"|the (?:rest|other|result|answer|reason)"
    r"|doing so|to do so|together|once there|there,|as (?:a result|such|well)|additional|further|what's more)\b",
    re.IGNORECASE,
)
_LEANS = re.compile(
    r"\b(?:this(?! (?:year|month|week|morning|spring|summer|autumn|winter|(?-i:[A-Z])[a-z]+|incident|outage"
    r"|project)\b)|these|those(?! (?:who|that|with|in|behind|on|from|of)\b)"
    r"|another|once again|(?:did|does|do|was|were) not(?=\.)|as well(?! as)|the (?:latter|remaining|remainder"
    r"|former(?![ -]\w)|second(?![ -]\w+ (?:day|of))"
    r"|above|other)"
    r"|the same (?:time|way|thing|issue|problem|approach|period)|(?:do|does|did|doing|done) so|such(?! as)"
    r"|(?:at|by|of|in|for|with|from|to|on|after|before|during|about|like|did|do|beyond|all) that|(?:by|until"
    r"|since) then"
    r"|at the time|however|therefore|though[,.]|on the other hand|aforementioned|that way"
    r"|(?:we|was|were|is|are|I|she|he|team) then|and that (?:alone|is|was)|(?:previous|next|following) (?:day"
    r"|morning))(?!\w)"
    r"|[a-z]ed that [a-z]+(?:[.,]| (?:and|with|to|into|from) )"
    r"|^[^,]{1,30} (?:did|does|was|were|had|has), (?:and|but|so)\b"
    r"|\b(?:too|either)[.,]|\b(?<!got )(?<!get )there[.,]",
    re.IGNORECASE,
)
# In a summary, these can only mean the incident that it opens with.
_OF_THE_INCIDENT = re.compile(
    r"This (?:issue )?(?:was (?:caused by|because|due to|(?:resolved|fixed|addressed) (?:by|in))"
    r"|happened because|affected) "
)
_QUOTED = re.compile(r'"[^"]*"')
_THING = re.compile(r"\b(?:it|its|they|them|their|theirs|both|ones?(?=[.,]))\b")
_PLURAL = re.compile(r"(?:[a-rt-z]s|people|staff|team|children)$")
_JOINED = re.compile(r",| (?:and|but|so|that|which|who|when|because|before|after|until|to) ")
_EMPTY_IT = re.compile(r"it (?:\w+ ){0,3}(?:to|that|for) ")


def _nouns_before(statement: Statement, offset: int) -> list[Word]:
    """As near as can be told without a tagger."""
    return [w for w in statement.words if w.end <= offset and not w.is_stop and not w.key.endswith(("ed", "ly", "ing"))]


def _lacks_antecedent(statement: Statement, pronoun: re.Match[str]) -> bool:
    text, start = statement.terms.text, pronoun.start()
    if _EMPTY_IT.match(text, start):
        return False
    # Before any verb it is the subject, and no noun of an opening phrase is likely to be what it means.
    if pronoun[0] in ("it", "they") and not has_verb(text[:start]):
        return True
    # Ending a lone clause, it can mean neither that clause's subject nor its object.
    if pronoun[0] in ("it", "them") and not text[pronoun.end() :].strip(".") and not _JOINED.search(text):
        return True
    nouns = _nouns_before(statement, start)
    if not pronoun[0].startswith("th"):
        return not nouns
    # A firm may be "they", but is seldom "them".
    if any(word.is_capitalised for word in nouns) and pronoun[0] != "them":
        return False
    return not any(_PLURAL.search(text, word.start, word.end) for word in nouns)


def leans(statement: Statement) -> bool:
    """Whether it points at something that only an earlier sentence names."""
    text = statement.terms.text
    opening = _OF_THE_INCIDENT.match(text)
    if _OPENS_LEANING.match(text) or _LEANS.search(_QUOTED.sub("", text), opening.end() if opening else 0):
        return True
    return any(_lacks_antecedent(statement, found) for found in _THING.finditer(text))


def opens_leaning(text: str) -> bool:
    return bool(_OPENS_LEANING.match(text) or _LEANS.search(" ".join(text.split()[:4])))


def has_pronoun(text: str) -> bool:
    return bool(_THING.search(text))


def definite_phrases(statement: Statement) -> Iterator[list[Word]]:
    """The words after each "the", unless the sentence goes on to say which: "the cost of fuel"."""
    words, text = statement.words, statement.terms.text
    for index, article in enumerate(words):
        if article.key != "the":
            continue
        phrase: list[Word] = []
        following = ""
        for word in words[index + 1 : index + 5]:
            is_joined = text[(phrase or [article])[-1].end : word.start] in (" ", "-")
            if not is_joined or word.is_stop or (phrase and word.key.endswith("ed")):
                following = word.key if is_joined else ""
                break
            phrase.append(word)
        if phrase and following not in ("of", "that", "which", "who"):
            yield phrase
