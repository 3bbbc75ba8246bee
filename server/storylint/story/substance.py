"""A story without its repeats and its padding, so that neither can raise the overall score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from storylint.document import Sentence
from storylint.profile.types import MARKER_KINDS, Profile
from storylint.story.labels import Label
from storylint.story.markers.gazetteer import bundled_gazetteer
from storylint.story.metrics.overall import Substance, flow_part
from storylint.story.sections import Role

# A sentence needs this many words that are not names to say anything.
MIN_PLAIN_WORDS = 3
# This many names in a row are a list, whatever introduces them.
LIST_LENGTH = 4
_JOINERS = frozenset(("and", "or", "plus", "also"))


@dataclass(frozen=True, slots=True)
class _Content:
    wording: str
    is_padding: bool
    # Whether it is padding that names tools.
    is_tool_list: bool
    # Each category's probability, then whether it has each kind of marker.
    row: tuple[float, ...]


_contents: WeakKeyDictionary[Label, _Content] = WeakKeyDictionary()


def _says_nothing(text: str, names: Sequence[tuple[int, int]]) -> bool:
    """A few words, a name alone, or a list of names."""
    words = [word for word in re.finditer(r"\w[\w.+#'-]*", text) if word[0] not in _JOINERS]
    plain = sum(w[0][0].islower() and not any(start <= w.start() < end for start, end in names) for w in words)
    is_list = text.count(",") + text.count(";") >= LIST_LENGTH - 2 and len(words) - plain >= max(LIST_LENGTH + 1, plain)
    return bool(names and is_list) or (plain < MIN_PLAIN_WORDS and (bool(names) or len(words) <= MIN_PLAIN_WORDS))


def _content(text: str, label: Label) -> _Content:
    if (content := _contents.get(label)) is None:
        kinds = {marker.kind for marker in label.markers}
        row = (*label.probabilities.values(), *(float(kind in kinds) for kind in MARKER_KINDS))
        names = [(m.start, m.end) for m in label.markers if m.kind == "Skill"]
        names += [(start, end) for start, end, _ in bundled_gazetteer("Skill").find(text)]
        wording, is_padding = " ".join(re.findall(r"\w+", text.lower())), _says_nothing(text, names)
        content = _contents[label] = _Content(wording, is_padding, is_padding and bool(names), row)
    return content


def tool_lists(sentences: Sequence[Sentence], labels: Sequence[Label]) -> NDArray[np.bool_]:
    """Whether each only names tools. That reads as work, but tells none."""
    return np.array(
        [_content(s.text, label.alone).is_tool_list for s, label in zip(sentences, labels, strict=True)], bool
    )


def first_tellings(sentences: Sequence[Sentence], labels: Sequence[Label], roles: Sequence[Role]) -> list[int]:
    """The sentences that are no padding, each once. The body's copy is the one that counts, not the summary's."""
    firsts: dict[str, int] = {}
    for index in sorted(range(len(labels)), key=lambda index: roles[index] != "body"):
        if not (content := _content(sentences[index].text, labels[index].alone)).is_padding:
            firsts.setdefault(content.wording, index)
    return sorted(firsts.values())


def substance_of(
    sentences: Sequence[Sentence], labels: Sequence[Label], roles: Sequence[Role], profile: Profile
) -> Substance:
    """Probabilities stand in for labels, so that a small edit makes a small difference.

    They are each sentence's own: in context, flow would confirm itself, and padding would sway its neighbours.
    """
    kept, categories = first_tellings(sentences, labels, roles), list(labels[0].probabilities)
    rows = np.array([_content(sentences[index].text, labels[index].alone).row for index in kept])
    rows = rows.reshape(-1, len(categories) + len(MARKER_KINDS))
    # Squaring keeps the model's many faint guesses from adding up to a category that is not there.
    densities = (rows**2).sum(0) / max(len(kept), 1)
    told = rows[[roles[index] != "summary" for index in kept], : len(categories)]
    flow = flow_part(told, [profile.positions[category] for category in categories])
    return Substance(dict(zip((*categories, *MARKER_KINDS), densities.tolist(), strict=True)), flow)
