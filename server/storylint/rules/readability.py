"""When a story is harder to read than its profile's, the few longest sentences and words."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import compress, islice

from storylint.document import Edit, Sentence, Span, overlaps
from storylint.memory import remembered
from storylint.rules.finding import Finding, Fix
from storylint.rules.rule import Rule
from storylint.spelling.forms import commonness
from storylint.story.analysis import Analysis
from storylint.story.labels import Label
from storylint.story.metrics.readability import counts, fres, syllables

FEW = 3
LONG_SENTENCE_WORDS = 35
LONG_WORD_SYLLABLES, LONG_WORD_LETTERS = 5, 14
# Everyday words such as "responsibility" are long but not hard.
EVERYDAY_FREQUENCY = 2000
# A word that the story uses this often is one of its key terms.
KEY_TERM_USES = 3

# Each fits wherever the long word does, in the same sense.
_PLAIN = {
    "accomplishing": "achieving",
    "additionally": "also",
    "approximately": "roughly",
    "commencement": "start",
    "consequently": "as a result",
    "demonstrating": "showing",
    "endeavoring": "trying",
    "endeavouring": "trying",
    "expeditiously": "quickly",
    "individualised": "tailored",
    "individualized": "tailored",
    "instantaneously": "instantly",
    "methodologies": "methods",
    "methodology": "method",
    "modification": "change",
    "modifications": "changes",
    "necessitated": "required",
    "necessitates": "requires",
    "necessitating": "requiring",
    "predominantly": "mainly",
    "subsequently": "later",
    "utilisation": "use",
    "utilising": "using",
    "utilization": "use",
    "utilizing": "using",
}
# A whole word: no part of a hyphenated term, a path or a file name.
_WORD = re.compile(r"(?<![^\s(])[A-Za-z][a-z]{8,}(?=[,.;:!?)]*(?:\s|$))")
_QUOTATION = re.compile(r'"[^"]*"?')
_ARTICLE = re.compile(r"\ban? $", re.IGNORECASE)


@remembered
def _long_words(text: str) -> tuple[tuple[str, Span], ...]:
    """In lower case. A capital marks a name, unless it opens the sentence and has a plain equivalent."""
    found = []
    for match in _WORD.finditer(text):
        word = match[0].lower()
        is_long = len(word) >= LONG_WORD_LETTERS and syllables(word) >= LONG_WORD_SYLLABLES
        is_hard = is_long and 0 < commonness(word) < EVERYDAY_FREQUENCY
        if (word in _PLAIN or is_hard) if match[0] == word else (word in _PLAIN and match.start() == 0):
            found.append((word, Span(*match.span())))
    return tuple(found)


def _own_sentences(analysis: Analysis) -> list[tuple[Sentence, Label]]:
    """Not cells, which are terse by nature, nor someone else's words."""
    pairs = zip(analysis.document.sentences, analysis.labels, strict=True)
    return [(sentence, label) for sentence, label in pairs if sentence.kind not in ("cell", "quote")]


def _quotations(sentence: Sentence) -> list[Span]:
    return [Span(*match.span()) for match in _QUOTATION.finditer(sentence.text)]


def _long_sentences(analysis: Analysis, detail: str) -> Iterator[Finding]:
    def own_words(sentence: Sentence) -> int:
        text, kept = sentence.text, (*sentence.verbatim, *_quotations(sentence))
        return counts(text)[0] - sum(counts(text[span.start : span.end])[0] for span in kept)

    long = [s for s, _ in _own_sentences(analysis) if counts(s.text)[0] >= LONG_SENTENCE_WORDS]
    for sentence in sorted(long, key=own_words, reverse=True)[:FEW]:
        if own_words(sentence) >= LONG_SENTENCE_WORDS:
            message = f"This sentence runs to {counts(sentence.text)[0]} words. Try splitting it."
            yield Finding(
                "readability/long-sentence", "hint", sentence.start, sentence.end, message, sentence.text, detail
            )


def _is_free(span: Span, sentence: Sentence, label: Label) -> bool:
    """Whether the writer could choose another word here."""
    terms = (Span(marker.start, marker.end) for marker in label.markers if marker.kind != "Task")
    fixed = (*sentence.verbatim, *_quotations(sentence), *terms)
    return not any(overlaps(span, other) for other in fixed)


def _plain_fix(text: str, sentence: Sentence, span: Span) -> list[Fix]:
    word, source = sentence.text[span.start : span.end], sentence.source_span(span.start, span.end)
    plain = _PLAIN.get(word.lower())
    # "a" or "an" may not suit the new word, and markup inside the old one would be cut in half.
    if not plain or _ARTICLE.search(sentence.text, 0, span.start) or text[source.start : source.end] != word:
        return []
    plain = plain if word.islower() else plain.capitalize()
    return [Fix(f"Change to “{plain}”", (Edit(source.start, source.end, plain),))]


def _longest_words(analysis: Analysis, detail: str) -> Iterator[Finding]:
    """Each word once, those with a plain equivalent first."""
    document = analysis.document
    places = [(w, span, s, label) for s, label in _own_sentences(analysis) for w, span in _long_words(s.text)]
    uses = Counter(word for word, *_ in places)
    passed = {word.lower() for word in analysis.settings.words}
    passed.update(word for heading in document.headings for word, _ in _long_words(heading.text.lower()))
    passed.update(word for word, count in uses.items() if count >= KEY_TERM_USES and word not in _PLAIN)
    for word, span, sentence, label in sorted(places, key=lambda place: (place[0] not in _PLAIN, -syllables(place[0]))):
        if word in passed or not _is_free(span, sentence, label):
            continue
        passed.add(word)
        source = sentence.source_span(span.start, span.end)
        advice = f"“{_PLAIN[word].capitalize()}” is plainer." if word in _PLAIN else "Would a shorter one do?"
        message = f"“{sentence.text[span.start : span.end]}” is a long word. {advice}"
        fixes = partial(_plain_fix, document.text, sentence, span)
        yield Finding("readability/long-word", "hint", source.start, source.end, message, word, detail, fixes=fixes)


def check(analysis: Analysis) -> Iterator[Finding]:
    # A list of tools is many short "sentences", which would make any story look easy.
    ease = fres(compress(analysis.texts, (~analysis.is_tool_list).tolist()))
    usual = analysis.profile.fres
    if not analysis.is_scored or ease is None or ease >= usual.low:
        return
    detail = f"Reading ease (FRES) is {ease:.0f}. Most finished ones score over {usual.low:.0f}; higher is easier."
    yield from _long_sentences(analysis, detail)
    yield from islice(_longest_words(analysis, detail), FEW)


RULE = Rule(
    name="readability",
    severity="hint",
    line="A long sentence or word makes a hard story harder.",
    about="""\
These hints appear only when the story as a whole is clearly harder to read than the profile's finished stories: more
than one standard deviation below their average [reading ease](profiles.md#the-other-figures).

- `readability/long-sentence` marks up to three sentences of 35 words or more.
- `readability/long-word` marks up to three words that have a plain equivalent, which it offers as a fix, or that are
  uncommon and have five syllables or more.

Table cells, quotations, code, names and the story's own key terms are left alone.
""",
    failing="""\
Harbour Foods is an independent distribution organisation supplying educational establishments.
Unreliable deliveries were continually disappointing institutional customers.
We implemented an automated scheduling application.
Our engineers subsequently integrated it with the ordering, invoicing and warehouse systems, after interviewing the
transport planners, analysing a year of historical operational information and agreeing a timetable for the migration
with the managers of both depots.
Unpunctual deliveries decreased by 90%.
""",
    passing="""\
Harbour Foods is a wholesaler that supplies 300 schools from two depots.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
We analysed a year of delivery logs with the transport planners.
Our engineers built a route planner in Python and PostgreSQL.
Late orders fell from 10% to 1% within a term.
""",
    check=check,
    subjects=lambda: ("long-sentence", "long-word"),
    priority=60,
    fixes_when_named=True,
)
