"""Joins the tagger's spans with the gazetteers and the profile's terms."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from storylint.document import overlaps
from storylint.model.reading import Reading
from storylint.model.tokens import OUTSIDE
from storylint.story.markers.gazetteer import Gazetteer, bundled_gazetteer, job_words
from storylint.story.markers.relevance import THRESHOLD, domain_relevance
from storylint.story.markers.tags import decode_spans

# A listed name counts unless the tagger all but rules it out, as it does `go` the verb.
LISTED_BELIEF = 0.05
# In an unfamiliar trade the tagger takes any noun in -er for a job, so a role that holds no listed word needs this.
UNLISTED_ROLE_BELIEF = 0.7
_OFFICE = re.compile(r"\b(head|chief) of\b", re.IGNORECASE)
_FORM_OF_ADDRESS = re.compile(r"(dr|mrs?|ms|miss|prof|sir)\.?", re.IGNORECASE)
_LOOSE_END = re.compile(r"( (of|and|for|the|on|in))?[ .,;:(-]*$")
_REST_OF_NAME = re.compile(r"([._][a-z\d]\w*|-\d\w*)+")


@dataclass(frozen=True, slots=True)
class Marker:
    kind: str
    # Into the sentence's own text.
    start: int
    end: int


def _whole_words(text: str, kind: str, start: int, end: int) -> Marker:
    """The tokenizer cuts `Node.js` and `DO-178C` apart, and a span may stop between the pieces or end loosely."""
    end = start + len(_LOOSE_END.sub("", text[start:end]))
    rest = _REST_OF_NAME.match(text, end)
    return Marker(kind, start, rest.end() if rest else end)


class MarkerFinder:
    def __init__(
        self,
        tag_biases: Mapping[str, float],
        terms: Mapping[str, tuple[float, float]],
        skills: frozenset[str],
        roles: frozenset[str],
    ) -> None:
        self._biases = tag_biases
        self._columns = {kind: column for column, kind in enumerate(tag_biases)}
        self._terms = terms
        self._team = {"Skill": Gazetteer(skills), "Role": Gazetteer(roles)}

    def find(self, reading: Reading) -> tuple[Marker, ...]:
        """Skills, roles and concepts never overlap, and the surer source wins. A task may hold any of them."""
        text = reading.text
        candidates = [
            Marker(kind, start, end) for kind, team in self._team.items() for start, end, _ in team.find(text)
        ]
        roles = [marker for marker in self._tagged(reading, "Role") if self._is_role(reading, marker)]
        named = self._tagged(reading, "Skill") + roles
        for kind in self._team:
            listed = (Marker(kind, start, end) for start, end, _ in bundled_gazetteer(kind).find(text))
            named += [marker for marker in listed if self._belief(reading, marker) >= LISTED_BELIEF]
        # `Elastic Kubernetes Service` is one name, though the tagger may see two in it.
        candidates += sorted(named, key=lambda marker: marker.start - marker.end)
        concepts = self._tagged(reading, "Concept")
        candidates += [c for c in concepts if domain_relevance(text[c.start : c.end], self._terms) >= THRESHOLD]
        names: list[Marker] = []
        for candidate in candidates:
            if not any(overlaps(candidate, name) for name in names):
                names.append(candidate)
        return tuple(sorted(names + self._tagged(reading, "Task"), key=lambda marker: (marker.start, -marker.end)))

    def _tagged(self, reading: Reading, kind: str) -> list[Marker]:
        spans = decode_spans(reading.tags[:, self._columns[kind]], self._biases[kind])
        words = reading.words
        markers = (
            _whole_words(reading.text, kind, int(words[first, 0]), int(words[end - 1, 1])) for first, end in spans
        )
        return [m for m in markers if any(map(str.isalpha, reading.text[m.start : m.end]))]

    def _is_role(self, reading: Reading, marker: Marker) -> bool:
        name = reading.text[marker.start : marker.end]
        if _OFFICE.search(name) or any(job_words().find(name)):
            return True
        belief = self._belief(reading, marker)
        biased = belief / (belief + (1 - belief) * math.exp(-self._biases["Role"]))
        return biased >= UNLISTED_ROLE_BELIEF and not _FORM_OF_ADDRESS.fullmatch(name)

    def _belief(self, reading: Reading, marker: Marker) -> float:
        covered = (reading.words[:, 0] < marker.end) & (reading.words[:, 1] > marker.start)
        outside = reading.tags[covered, self._columns[marker.kind], OUTSIDE]
        return 1 - float(outside.mean()) if len(outside) else 0.0
