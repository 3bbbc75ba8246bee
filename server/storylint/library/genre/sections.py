"""Finds a genre's sections: the headings that its documents share, grouped by wording and by what stands under them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from storylint.document import Document
from storylint.library.terms import MIN_DOCUMENTS
from storylint.model.reading import Reading
from storylint.profile.headings import Key, is_contents, is_variant, key_of, wording_of
from storylint.profile.own import MOST_CATEGORIES
from storylint.story.own.outline import outline_from
from storylint.story.sections import title_of

Read = tuple[Document, Sequence[Reading]]
# A section is a category if this share of the documents have it.
_SHARED = 1 / 3
# Two headings are for one section only if few documents have both. Worded apart, they must also stand this near the
# same place, over text that is this alike.
_TOGETHER, _NEAR, _ALIKE = 0.1, 0.15, 0.5
_LONGEST_HEADING = 80


@dataclass
class _Group:
    keys: list[Key] = field(default_factory=list)
    wordings: list[Counter[str]] = field(default_factory=list)
    # Document -> how far through its sections this one stands.
    places: dict[int, float] = field(default_factory=dict)
    # For each use, how its sentences' embedding differs from that of the rest of its document.
    contents: list[NDArray[np.float32]] = field(default_factory=list)

    @property
    def place(self) -> float:
        return fmean(self.places.values())

    def likeness(self, other: "_Group") -> float:
        if not (self.contents and other.contents):
            return 0.0
        own, theirs = np.mean(self.contents, 0), np.mean(other.contents, 0)
        return float(own @ theirs / (np.linalg.norm(own) * np.linalg.norm(theirs) + 1e-9))

    def kinship(self, other: "_Group") -> float:
        """Above 0 if they are one section."""
        if len(self.places.keys() & other.places.keys()) > _TOGETHER * len(other.places):
            return 0.0
        if any(is_variant(key, other.keys[0]) for key in self.keys):
            return 2 + self.likeness(other)
        return self.likeness(other) - _ALIKE if abs(self.place - other.place) <= _NEAR else 0.0


def _keys(document: Document) -> list[Key]:
    """For each heading. A title over the whole document has none, though every document may have the same."""
    title, headings = title_of(document), document.headings
    is_over_all = title is not None and all(heading.level > title.level for heading in headings[1:])
    keys = [Key() if len(h.text) > _LONGEST_HEADING or is_contents(h.text) else key_of(h.text) for h in headings]
    return [Key(), *keys[1:]] if is_over_all else keys


def _by_wording(documents: Sequence[Read]) -> list[_Group]:
    """The commonest first. A wording that few documents use may be a secret, so it is left out."""
    keys = [_keys(document) for document, _ in documents]
    uses = Counter(key for own in keys for key in set(own) if key)
    groups: dict[Key, _Group] = defaultdict(lambda: _Group(wordings=[Counter()]))
    for number, (document, readings) in enumerate(documents):
        shared = {i: (" ".join(sorted(key)),) for i, key in enumerate(keys[number]) if uses[key] >= MIN_DOCUMENTS}
        outline, embeddings = outline_from(document, shared), np.array([r.embedding for r in readings], np.float32)
        for place, section in enumerate(outline):
            group = groups[key := keys[number][section.heading]]
            group.keys = [key]
            group.wordings[0][wording_of(document.headings[section.heading].text)] += 1
            group.places.setdefault(number, (place + 0.5) / len(outline))
            if section.sentences:
                group.contents.append(embeddings[section.sentences].mean(0) - embeddings.mean(0))
    return sorted((g for g in groups.values() if len(g.places) >= MIN_DOCUMENTS), key=lambda group: -len(group.places))


def _joined(groups: Sequence[_Group]) -> Iterator[_Group]:
    joined: list[_Group] = []
    for group in groups:
        home = max(joined, key=lambda other: other.kinship(group), default=None)
        if home and home.kinship(group) > 0:
            home.keys += group.keys
            home.wordings += group.wordings
            home.places = group.places | home.places
            home.contents += group.contents
        else:
            joined.append(group)
    yield from joined


def shared_sections(documents: Sequence[Read]) -> list[list[str]]:
    """In their usual order, each as its headings, the usual one first. None if fewer than two are shared."""
    shared = [group for group in _joined(_by_wording(documents)) if len(group.places) >= _SHARED * len(documents)]
    shared = shared[:MOST_CATEGORIES]

    def lateness(group: _Group) -> float:
        """By the documents that have both, since a place shifts with the sections that a document leaves out."""
        both = ([group.places[n] > other.places[n] for n in group.places.keys() & other.places] for other in shared)
        return sum(fmean(own) if own else group.place for own in both)

    ordered = sorted(shared, key=lateness) if len(shared) > 1 else []
    return [[wordings.most_common(1)[0][0] for wordings in group.wordings] for group in ordered]
