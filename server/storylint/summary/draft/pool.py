"""The sentences of a story that could stand in its summary, trimmed."""

import re
from dataclasses import dataclass

from storylint.document import Edit, apply_edits
from storylint.document.containers import is_withheld
from storylint.facts.statement import Statement, statement_of
from storylint.story.analysis import Analysis
from storylint.summary.draft.client import owning, stand_in
from storylint.summary.draft.leaning import leans
from storylint.summary.draft.people import People, is_pronoun
from storylint.summary.draft.trim import as_written, capitalised, is_stopped, is_time_taken, trims_of
from storylint.summary.draft.whole import is_bare_deed, is_fact, is_whole

_LINK_ONLY = re.compile(r"\[[^\]]*\]\([^)]*\)\W*|[*_]+[^*_]+[*_]\W*")
# A label or a time stamp that could not be trimmed.
_LABELLED = re.compile(r"(?:\S+ ){0,3}\S+(?::| -) |(?:[A-Z]\w+ (?:(?:of|and|the) )?)+\w+: |\d+[-/.]\d+[-/.]\d+ \d")
# Wherever it stands, as many words as this and a full stop make a sentence.
_WORDS_IN_PROSE = 8
_OPENS_AS_PROSE = re.compile(r"(?:The|We|Our|It|This) ")


@dataclass(frozen=True, eq=False)
class Candidate:
    # Into the document's sentences, and the edits to that sentence's text.
    index: int
    trims: tuple[Edit, ...]
    statement: Statement
    # Whether it makes sense only straight after the sentence before it.
    leans: bool
    # Whether it was a note with no subject, and has been given "We".
    was_bare: bool
    # Whether it was a field that gives a length of time.
    was_field: bool
    # Whether it is no sentence, like "Limiter switched off", and so can only follow a label.
    is_note: bool
    # The edit among `trims` that puts a name for "she" or "he".
    naming: Edit | None

    @property
    def text(self) -> str:
        return self.statement.terms.text


def written(analysis: Analysis, candidate: Candidate, previous: Candidate | None = None) -> str | None:
    """A pronoun stays one where the previous sentence has just been given the same name."""
    names = {one.naming.text.removesuffix("'s") if one and one.naming else None for one in (candidate, previous)}
    trims = [edit for edit in candidate.trims if len(names) > 1 or edit is not candidate.naming]
    markdown = analysis.document.as_markdown
    return as_written(markdown, markdown.sentences[candidate.index], trims)


def _candidate(analysis: Analysis, index: int, client: str | None, people: People) -> Candidate | None:
    document, role = analysis.document.as_markdown, analysis.roles[index]
    sentence = document.sentences[index]
    if sentence.kind == "quote" or sentence.tied_before or sentence.tied_after or index in analysis.unfinished:
        return None
    if role == "aside" or _LINK_ONLY.fullmatch(document.text, sentence.start, sentence.end):
        return None
    if is_withheld(analysis.document, analysis.document.sentences[index].start):
        return None
    opening, *inner, ending = trims_of(sentence.text, statement_of(sentence.text, sentence.verbatim))
    start = opening.end
    core = sentence.text[start : ending.start]
    naming = people.naming(index, start, ending.start)
    if naming is None and not (index and people.is_about_somebody(index - 1)):
        return None
    person = naming[0] if naming and is_pronoun(sentence.text[naming[0].start : naming[0].end]) else None
    was_bare = is_bare_deed(core)
    if was_bare:
        naming = [Edit(start, start + 1, f"We {core[0].lower()}")]
    elif client and index and (found := stand_in(capitalised(core), document.sentences[index - 1].text, client)):
        naming = [Edit(start, start + found.end(), owning(client) if found[0] == "Its" else client)]
    trims = (opening, *sorted([*inner, *(naming or ())], key=lambda edit: edit.start), ending)
    text = capitalised(apply_edits(sentence.text, trims))
    is_prose = is_stopped(sentence.text) and role != "timeline"
    is_prose = is_prose and (sentence.kind == "paragraph" or bool(_OPENS_AS_PROSE.match(text)))
    is_prose = is_prose or (
        is_stopped(sentence.text) and not core[:1].islower() and len(text.split()) >= _WORDS_IN_PROSE
    )
    if not is_fact(text) or _LABELLED.match(text):
        return None
    was_field = is_time_taken(sentence.text)
    is_note = not (was_field or is_whole(text, is_note=not is_prose))
    statement = statement_of(text)
    if is_note and all(any(s.start <= word.start < s.end for s in statement.stamps) for word in statement.words):
        return None
    needs_previous = naming is None or (index > 0 and leans(statement))
    return Candidate(index, trims, statement, needs_previous, was_bare, was_field, is_note, person)


def candidates_of(analysis: Analysis, indices: list[int], client: str | None) -> list[Candidate]:
    people = People(analysis, client)
    return [candidate for index in indices if (candidate := _candidate(analysis, index, client, people))]
