"""Takes off a sentence what only ties it to its place: a time stamp, a label, "However," or "says Ana"."""

import re
from collections.abc import Sequence

from storylint.document import Document, Edit, Sentence, Span, apply_edits, parse
from storylint.facts.statement import Statement
from storylint.spelling.dictionary import frequency
from storylint.summary.draft.whole import has_verb

_BEFORE_STAMP = re.compile(r"[\[(~ ]*(?:(?:ca|c|approx)\.? )?")
_AFTER_STAMP = re.compile(r"(?: ?\([^)]*\))?[\])]?(?: ?[:|–—-]+ | (?=[A-Z]))")
_NUMBERING = re.compile(r"\d\d?(?:\.\d\d?)+ (?=[A-Z][a-z]* )")
# Any other label may say what the sentence is about, or limit it: "Europe: ...", "Hypothesis: ...".
_LABEL = re.compile(
    r"(?:(?:the|root|user|customer|business|key) )?(?:impact|context|background|cause|trigger|resolution|identified"
    r"|detection|problem|challenge|solution|approach|results?|outcomes?|benefits?|client|fix|update|resolved"
    r"|mitigation|recovery|what happened|description|short version|in short)(?: ?:| [–—-]) ",
    re.IGNORECASE,
)
_CONNECTIVE = re.compile(
    r"(?:(?:However|As a result|As a consequence|Consequently|Therefore|Thus|Additionally|In addition|Moreover|Also"
    r"|Furthermore|Unfortunately|Fortunately|Ultimately|Finally|Eventually|Overall|In the end|In short|In fact|Indeed"
    r"|To that end|To this end|In response|As such|Meanwhile|Plus|Most importantly|Best of all|So|But|And|Yet"
    r"|Instead|Then|Next|Hence|Further|Worse|In consequence|Somehow|Not least of all|In turn|Later|Subsequently"
    r"|First|Second|Third|Lastly"
    r"|To (?:address|solve|fix|tackle|meet|overcome) (?:this|that|these|those)(?: \w+)?),"
    r"|So(?! (?:far|that|much|many|long|few|little)\b)|But(?! for\b)|And|Yet(?! another\b)"
    r"|Therefore|Thus|Hence|Also|Unfortunately|Then|(?:First|Next)(?= (?:we|I) )|Instead(?! of\b)|It turned out that"
    r"|(?:This|That)(?:,? in turn,?)? (?:meant|means) that"
    r"|(?:That|[IO]n that|This(?= time)|On this) (?:night|morning|afternoon|evening|day|summer|winter|time|occasion)"
    r"(?:,|(?= (?:the|an?|we|our) ))"
    r"|It was (?:discovered|found|determined) that) "
)
_INNER_CONNECTIVE = re.compile(
    r", (?:however|therefore|in turn),(?= )| (?:also|therefore|then)(?= [a-z]+[ ,])| (?:as well|instead)(?=\.$)"
)
# Past a conjunction or a comma, a connective ties the sentence's own clauses together.
_SECOND_CLAUSE = re.compile(r"[,;:(\"]| (?:and|but|or|if|when|until|by|since|which|who|that|only)\b", re.IGNORECASE)
_TIME_TAKEN = re.compile(
    r"(?:Time to \w+|(?:Total |Incident |Outage )?(?:duration|downtime))(:) \d[\d. ]*(?:[hmsd]\w*[\d, ]*)+\.?",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"([^"]+?)[,.]?",? (?:says|said|explains|explained|adds|added|notes|noted) [^"]+')
_ATTRIBUTED = re.compile(r"(.+), (?:says|said) (?:the )?[A-Z][^\"]+")
# Out of its quotation marks, it would be the author speaking.
_SPEAKER = re.compile(r"\b(?:I|me|my|[Ww]e|us|[Oo]ur|really|pretty|super|amazing|great|lot|things?|stuff|like)\b")
_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*\\?[\r\n]\s*")
_FOOTNOTE = re.compile(r"\[\^[^\]]+\]")
_ENDS = re.compile(r"\.[\"')\]]*$")


def _after_stamp(text: str, statement: Statement) -> int:
    start = 0
    for place, stamp in enumerate(statement.stamps[:2]):
        if not (stamp.clock or (stamp.date and stamp.date.day)):
            break
        if not (stamp.lead.strip() in ("-", "–", "to") if place else _BEFORE_STAMP.fullmatch(stamp.lead)):
            break
        if gap := _AFTER_STAMP.match(text, stamp.end):
            start = gap.end()
    return start


def _core(text: str, statement: Statement) -> Span:
    """The part of a sentence's text that says something."""
    start, end = _after_stamp(text, statement), len(text)
    if (said := _QUOTED.fullmatch(text) or _ATTRIBUTED.fullmatch(text)) and not _SPEAKER.search(said[1]):
        start, end = said.span(1)
    for opening in (_NUMBERING, _LABEL, _CONNECTIVE, _CONNECTIVE):
        if found := opening.match(text, start, end):
            start = found.end()
    return Span(start, end)


def trims_of(text: str, statement: Statement) -> list[Edit]:
    """In order. The first takes off the opening and the last the ending, and either may be empty."""
    core, inner = _core(text, statement), []
    if taken := _TIME_TAKEN.fullmatch(text):
        inner.append(Edit(*taken.span(1), " was"))
    found = _INNER_CONNECTIVE.search(text, core.start, core.end)
    before = text[core.start : found.start()] if found else ""
    # After the verb, "however" sets one half of the sentence against the other.
    if found and not _SECOND_CLAUSE.search(before) and not (found[0].startswith(",") and has_verb(before)):
        inner.append(Edit(*found.span(), ""))
    return [Edit(0, core.start, ""), *inner, Edit(core.end, len(text), "")]


def is_time_taken(text: str) -> bool:
    """A field of a form, such as "Time to recovery: 25 minutes"."""
    return bool(_TIME_TAKEN.fullmatch(text))


def is_stopped(text: str) -> bool:
    return bool(_ENDS.search(text))


def capitalised(text: str) -> str:
    """Only a plain word takes a capital: not `iOS`, `kube-proxy` or a user's handle."""
    word = re.match(r"[a-z']+(?=[ ,])", text)
    return text[0].upper() + text[1:] if word and frequency(word[0]) else text


def as_written(document: Document, sentence: Sentence, trims: Sequence[Edit]) -> str | None:
    """With its own markup, so that code stays code. None if it cannot be cut out and still read the same."""
    opening, *inner, ending = trims
    kept = sentence.source_span(opening.end, ending.start)
    start = kept.start if opening.end else sentence.start
    end = kept.end if ending.start < ending.end else sentence.end
    # A cut at a word in code type falls inside its backticks.
    start -= bool(opening.end) and document.text[start - 1] == "`"
    spans = [sentence.source_span(edit.start, edit.end) for edit in inner]
    moved = [Edit(span.start - start, span.end - start, edit.text) for span, edit in zip(spans, inner, strict=True)]
    plain = apply_edits(sentence.text, trims)
    marked = _FOOTNOTE.sub("", _LINE_BREAK.sub(" ", apply_edits(document.text[start:end], moved)))
    # A field's bold type would be out of place in prose.
    for text in (plain,) if is_time_taken(sentence.text) else (marked, plain):
        if " ".join(read.text for read in parse(text, document.syntax).sentences) == plain:
            return capitalised(text if is_stopped(plain) else f"{text}.")
    return None
