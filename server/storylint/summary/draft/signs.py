"""What the ranker sees of a sentence: its category, its place, its wording and how central it is."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from storylint.facts.entries import HEADLINE_KINDS
from storylint.facts.statement import Statement, statement_of
from storylint.facts.words import LIGHT_STEMS
from storylint.profile.genre import Part
from storylint.story.analysis import Analysis
from storylint.story.sections import promised, title_of
from storylint.summary.draft.cues import cues_in
from storylint.summary.draft.kinship import kinship_of
from storylint.summary.draft.leaning import has_pronoun
from storylint.summary.draft.pool import Candidate
from storylint.timing.stages import TROUBLE, stages_in

# As in the TextRank paper.
_DAMPING = 0.85
_COMPARES = re.compile(r"\b(?:from .+ to|instead of|down from|up from|compared (?:to|with)|used to|against)\b")
# What did no harm is no part of a summary.
_SPARED = re.compile(
    r"^(?:No|None|Nobody|Nothing)\b[^,]* (?:was|were) (?:lost|exposed|affected|harmed|deleted)\b"
    r"|^[^,]* (?:not (?:affected|impacted)|unaffected)\b"
)
# It names the trouble only to say what lay behind it.
_BLAMES = re.compile(r"(?:The|This) (?:\w+ )?was (?:caused by|due to|triggered by) ")
_FIRM = re.compile(r"(?:The|Our) (?:client|customer|company|firm)\b")


def text_rank(sentences: Sequence[frozenset[str]]) -> NDArray[np.float64]:
    """TextRank (Mihalcea, 2004): PageRank over the words that sentences share. The ranks average about 1."""
    shared = np.array([[len(a & b) for b in sentences] for a in sentences], dtype=float)
    lengths = np.log(2 + shared.diagonal())
    np.fill_diagonal(shared, 0)
    weights = shared / np.add.outer(lengths, lengths)
    steps = weights / np.maximum(weights.sum(axis=0), 1e-9)
    size = len(sentences)
    return np.linalg.solve(np.eye(size) - _DAMPING * steps, np.full(size, 1 - _DAMPING)).astype(np.float64)


def _tells_length(statement: Statement) -> bool:
    has_range = sum(bool(stamp.clock) for stamp in statement.stamps) > 1
    return has_range or any(entry.kind == "seconds" for entry in statement.entries)


def suits(candidate: Candidate, part: Part) -> bool:
    if part.seeks == "duration":
        return _tells_length(candidate.statement) and not candidate.is_note
    if _SPARED.match(candidate.text) or (part.is_in_title and _BLAMES.match(candidate.text)):
        return False
    # "We" is supplied only for the writers' own work.
    return (
        not candidate.was_field
        and (part.is_deed or not candidate.was_bare)
        and bool(part.label or not candidate.is_note)
    )


class Signs:
    def __init__(self, analysis: Analysis, pool: Sequence[Candidate], client: str | None) -> None:
        self.analysis, self.client = analysis, client
        title = title_of(analysis.document)
        self.title = statement_of(title.text if title else "")
        self.ranks = dict(zip(pool, text_rank([c.statement.stems for c in pool]), strict=True))
        # For each sentence and category, about how many sentences of that category have come before it.
        sure = analysis.probabilities**2
        self.before = sure.cumsum(axis=0) - sure
        self.after = sure.sum(axis=0) - sure.cumsum(axis=0)
        # The same, of sentences with a figure, and counting a doubtful category for more.
        has_figure = np.zeros((len(sure), 1))
        has_figure[[one.index for one in pool if one.statement.amounts]] = 1
        measured = np.minimum(2 * analysis.probabilities, 1) ** 2 * has_figure
        self.first_measured = measured * 0.4 ** (measured.cumsum(axis=0) - measured)
        self.common = {
            one: self._content(one) | self._wording(one) | self._placing(one) | kinship
            for one, kinship in zip(pool, kinship_of(analysis, pool, self.title), strict=True)
        }

    def _content(self, candidate: Candidate) -> dict[str, float]:
        statement, text, title = candidate.statement, candidate.text, self.title
        label = self.analysis.labels[candidate.index]
        words = title.stems - LIGHT_STEMS
        figures = {(amount.figure.value, amount.figure.unit) for amount in title.amounts}
        return {
            **label.probabilities,
            **{kind: any(marker.kind == kind for marker in label.markers) for kind in ("Task", "Skill")},
            "client": self.client.removeprefix("The ") in text if self.client else bool(_FIRM.match(text)),
            "figure": bool(statement.amounts),
            "headline figure": any(entry.kind in HEADLINE_KINDS for entry in statement.entries),
            "change": bool(statement.changes or (statement.amounts and _COMPARES.search(text))),
            "length": _tells_length(statement),
            "trouble": bool(TROUBLE.search(text.lower())),
            **{stage: stage in stages_in(text) for stage in ("detected", "mitigated", "resolved")},
            "percentage": "%" in text or "percent" in text,
            "money": any(sign in text for sign in "$£€"),
            "dated": bool(statement.stamps),
            "title's words": 2 * len(words & statement.stems) / max(len(words), 3),
            "title's figure": any((a.figure.value, a.figure.unit) in figures for a in statement.amounts),
            "rank": min(float(self.ranks[candidate]), 2) - 1,
        }

    def _wording(self, candidate: Candidate) -> dict[str, float]:
        text = candidate.text
        length = len(text.split())
        return {
            "short": max(12 - length, 0) / 6,
            "words": min(length, 30) / 15 - 1,
            **cues_in(self.analysis.document.sentences[candidate.index].text),
            "few words": max(6 - len(candidate.statement.stems), 0) / 3,
            "pronoun": has_pronoun(text),
            "we": text.startswith(("We ", "I ")),
            "leans": candidate.leans,
            "note": candidate.is_note,
            "bare": candidate.was_bare,
            "field": candidate.was_field,
        }

    def _placing(self, candidate: Candidate) -> dict[str, float]:
        analysis, index = self.analysis, candidate.index
        sentence = analysis.document.sentences[index]
        paragraph = analysis.document.blocks[sentence.block].sentences
        begun = zip(analysis.profile.categories, self.before[index], strict=True)
        return {
            **{f"after {category}": 1 - 0.5**count for category, count in begun},
            "opening": 0.6**index,
            "place": index / len(analysis.labels) - 0.5,
            "opens paragraph": paragraph.start == index,
            "ends paragraph": paragraph.start < index == paragraph.stop - 1,
            "opens section": index > 0 and analysis.document.sentences[index - 1].heading != sentence.heading,
            "listed": sentence.kind != "paragraph",
            "timeline": analysis.roles[index] == "timeline",
        }

    def of(self, candidate: Candidate, part: Part) -> dict[str, float]:
        analysis, index = self.analysis, candidate.index
        document, label = analysis.document, analysis.labels[index]
        heading = document.sentences[index].heading
        promises = promised("" if heading is None else document.headings[heading].text, analysis.profile)
        lead_in = document.sentences[index].text[: candidate.trims[0].end]
        column, chance = analysis.profile.categories.index(part.category), label.probabilities[part.category]
        return self.common[candidate] | {
            "chance": chance,
            "chance alone": label.alone.probabilities[part.category],
            "chance before": analysis.probabilities[index - 1, column] if index else 0,
            "chance after": analysis.probabilities[index + 1, column] if index + 1 < len(analysis.labels) else 0,
            "its label": part.category in promised(lead_in, analysis.profile),
            "unlikely": min(float(np.log(chance + 0.01)) / 2 + 0.5, 0),
            "likeliest": label.categories[:1] == (part.category,),
            "first of its kind": 0.5 ** self.before[index, column],
            "early of its kind": 0.85 ** self.before[index, column],
            "first with a figure": 2 * self.first_measured[index, column],
            "last of its kind": 0.5 ** self.after[index, column],
            "carries on": index > 0 and part.category in analysis.labels[index - 1].categories,
            "its heading": part.category in promises,
            "another's heading": bool(promises) and part.category not in promises,
        }
