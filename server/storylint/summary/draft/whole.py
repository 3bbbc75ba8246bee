"""Whether some words are a whole statement of fact, and not a note, a caption, a plan or a word to the reader."""

import re

from storylint.facts.terms import read
from storylint.facts.words import Word

FEWEST_WORDS, MOST_WORDS = 4, 52
_FEWEST_IN_NOTE = 2

_PAST = (
    "arose became began broke brought built bought came caught chose drew drove fell felt found froze gave got grew "
    "held kept knew laid led left lost made meant met overran overwrote paid ran rebuilt rewrote rose sat saw sent "
    "shrank sold sought spent stood struck taught threw told took undertook went won withdrew wrote cut put hit set"
    " shut"
).replace(" ", "|")
_AUXILIARY = r"is|are|was|were|has|have|had|does|do|did|can|cannot|could|would|must|\w+n't|\w+'(?:ve|re)"
_PRESENT = (
    r"(?:allow|build|cost|cover|deliver|employ|enable|get|give|handle|help|keep|let|make|manage|need|offer|operate|own"
    r"|provide|receive|require|run|save|see|sell|send|serve|spend|support|take|use|work)s|supplies|relies"
)
# A participle is no verb of its own after "to be", a preposition or an article, or before "by".
_VERB = re.compile(
    rf"\b(?:{_AUXILIARY}|now \w+)\b|(?<=\w )(?<!\bbe )(?<!being )(?<!\bto )(?<!\bof )(?<!\bthe )(?<!\ba )(?<!\ban )"
    rf"(?<!\band )(?<!\bfor )(?<!\bwith )(?:[a-z-]+[a-df-z]ed|agreed|freed|{_PAST}|{_PRESENT})\b(?! by [a-z]+ing)"
)
_HAS_AUXILIARY = re.compile(rf"\b(?:{_AUXILIARY})\b")
_ARTICLE = re.compile(r"\b(?:the|an?|we|our|their|its|team)\b", re.IGNORECASE)
_SUBORDINATE = re.compile(
    r"\b(?:that|which|who|whose|where|when|while|because|so|as|after|before|until|if|how|what|since)\b"
)
_OPENS_WITH_VERB = re.compile(
    rf"(?:\w+ly )?(?:\w+[a-df-z]ed|agreed|freed|{_PAST}|{_AUXILIARY})\b(?!-)"
    r"|(?!(?:today|now|yesterday|when|while|after|before|once|as|in|on|at|by|for|with|from|during|since|over|all|both"
    r"|half|because|although|within|without|through|across|under|until|despite|\w+ing)\b)[a-z-]+ (?:the|an?|our|your"
    r"|all|that)\b",
    re.IGNORECASE,
)
# Without the article, "Automated emails" may be a thing and not a deed.
_DEED = re.compile(
    r"(?:[A-Z][a-z]+ed(?: back| out| up| off)?|Built|Rebuilt|Rewrote|Set up) (?=(?:the|an?|all|our|to) )"
    r"|(?:Reduced|Cut|Saved|Increased|Raised|Delivered|Launched|Helped|Enabled) (?=.*\d)"
)
_MAIN_CLAUSE = re.compile(r", (?:the|an?|we|our|[A-Z]\w+) ")
_OPENS_WITH_CLAUSE = re.compile(r"(?:Because|Although|Though|While|When|Which|Whether|Not to)\b")
_NOUN_WITH_CLAUSE = re.compile(r"An? [^,]+ in which ")
# A log entry tells of a moment, and is no longer true.
_UNDER_WAY = re.compile(r"\b(?:(?:is|are) (?:now |still )?[a-z]+ing|(?:was|were) being)\b")
_CLIPPED_PASSIVE = re.compile(r"(?!The |We |Team )(?:[\w-]+ ){1,4}[a-z]+ed (?:from|to|by|in|as|on|due)\b")
_QUOTATION = re.compile(r'"[^"]*"')
# What was proposed, or what it was for, may be in any tense.
_PURPOSE = re.compile(r"\b(?:so|proposed|recommended|agreed) that\b[^,.;]*|\bshould have\b")
_NOT_A_FACT = re.compile(
    r"\b(?:will|shall|should|won't|\w+'ll|(?:is|are) going to|plans? to|planning to|hopes? to|intends? to|expects? to"
    r"|(?:is|are) (?:expected|due|scheduled|planned) to|next (?:year|month|week|quarter|steps?)|in (?:the )?future"
    r"|looking (?:ahead|forward)|perhaps|maybe|imagine|let's)\b|^If\b",
    re.IGNORECASE,
)
_COVERING = re.compile(
    r"\b(?:please|sorry|apologi[sz]e|thanks? (?:you|for|go)|(?:learn|read|find out) more|click|on request"
    r"|(?<![a-z] )see (?:also|the|our|more)|case stud(?:y|ies)|(?:this|the|our) (?:blog|post|article|write-up"
    r"|post-?mortem)"
    r"|all times|screenshot|pictured|photo(?: by| credit|:)|(?:figure|fig\.|table|image) \d|the above|(?:detailed"
    r"|described|listed|explained) in the|as follows|the following(?! (?:\w+ )?(?:day|morning|week|month|year)s?\b)"
    r"|(?:shown|listed|described|mentioned|noted|see|graph|chart|image|table) (?:above|below|earlier)|here)\b"
    r"|\b(?<!from )(?:above|below)[.,)]|https?://|www\.|[@|{}<>\[\]=]|\.\.\.|…|[?!]",
    re.IGNORECASE,
)
# What befell the reader is a fact, and what the reader can or should do is not.
_TO_THE_READER = re.compile(r"\byour?\b", re.IGNORECASE)
_ADVISES = re.compile(r"\b(?:if|can|may|must|need|want|is|are|have|has|do|\w+'(?:d|re|ve))\b", re.IGNORECASE)
_IN_THE_PAST = re.compile(rf"\w (?:was|were|had|did|could|[a-z]+ed|{_PAST})\b")
# A page may say, and a fault explain, but only somebody with a name or a pronoun is being quoted.
_SAYS = r"(?:says|said|explains|explained|recalls|recalled|adds|notes|remembers|puts? it)"
_SPEECH = re.compile(
    rf"\b(?:[A-Z]\w+,?|she|he|they) (?:also )?{_SAYS}\b(?! an? | the )|, {_SAYS}\b|\b{_SAYS} (?:that|[A-Z])"
    r"|\b[Aa]ccording to\b"
)
_SPOKEN = re.compile(r'[,:] "|[,.]" [a-z]|"(?:[^" ]+ ){8}[^"]*"(?!\w)')


def _is_headline(text: str) -> bool:
    words = [term for term in read(text).terms if isinstance(term, Word) and not term.is_stop]
    return sum(not word.is_capitalised for word in words) <= len(words) // 6


def _has_main_verb(text: str, is_note: bool) -> bool:
    """A note, such as a list item with no full stop, has to prove it; prose is taken at its word."""
    if not is_note:
        return not _NOUN_WITH_CLAUSE.match(text) or bool(_VERB.search(_SUBORDINATE.split(text)[0]))
    if _UNDER_WAY.search(text) or (_CLIPPED_PASSIVE.match(text) and not _HAS_AUXILIARY.search(text)):
        return False
    main = _SUBORDINATE.split(text.split(", ", 1)[-1] if _MAIN_CLAUSE.search(text) else text)[0]
    return bool(_HAS_AUXILIARY.search(main) or main.startswith("We ") or (_VERB.search(main) and _ARTICLE.search(main)))


def _lacks_subject(text: str) -> bool:
    """As in "Restarted the pod", but not "Founded in 1984, the firm grew" or "Missed visits fell"."""
    if _OPENS_WITH_CLAUSE.match(text):
        return "," not in text
    if not (opening := _OPENS_WITH_VERB.match(text)) or _MAIN_CLAUSE.search(text):
        return False
    rest = text[opening.end() :].split()[:5]
    is_adjective = rest and not _ARTICLE.search(f"{opening[0]} {rest[0]}") and rest[0] not in ("in", "to", "on", "that")
    return not (is_adjective and _VERB.search(_SUBORDINATE.split(" ".join(rest))[0]))


def has_verb(text: str) -> bool:
    return bool(_VERB.search(text))


def is_bare_deed(text: str) -> bool:
    """A note such as "Restarted the pod", which lacks only its "We"."""
    return bool(_DEED.match(text)) and _lacks_subject(text)


def is_fact(text: str) -> bool:
    """Whether it tells what happened, as a sentence or as a note."""
    own_words = _QUOTATION.sub("", text)
    return (
        _FEWEST_IN_NOTE <= len(text.split()) <= MOST_WORDS
        and (text[0].isalnum() or text[0] in "£$€")
        and not text.endswith((":", ";", ",", "-", " and", " or"))
        and text.count("(") == text.count(")")
        and text.count('"') % 2 == 0
        and not (_NOT_A_FACT.search(_PURPOSE.sub("", own_words)) or _COVERING.search(own_words) or _SPEECH.search(text))
        and not _SPOKEN.search(text)
        and not (
            _TO_THE_READER.search(own_words) and (_ADVISES.search(own_words) or not _IN_THE_PAST.search(own_words))
        )
    )


def is_whole(text: str, is_note: bool) -> bool:
    """Whether a fact is told in a sentence, with a subject and a verb."""
    is_fragment = len(text.split()) < FEWEST_WORDS or _is_headline(text) or _lacks_subject(text)
    return not is_fragment and _has_main_verb(text, is_note)
