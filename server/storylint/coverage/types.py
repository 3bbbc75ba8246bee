"""What is scored, and how a label fared in a text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Status = Literal["kept", "missing", "changed", "not-in-source"]


@dataclass(frozen=True, slots=True)
class Match:
    status: Status
    # From 0 to 100; 0 unless the label is kept.
    score: float = 0.0
    # The words that keep or change the label.
    text: str = ""


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    # With no sources, every label counts as present in them.
    sources: tuple[str, ...]
    components: Mapping[str, tuple[str, ...]]
    summaries: Mapping[str, str]
    # People's score for each summary, and a reference summary for ROUGE.
    human: Mapping[str, float] = field(default_factory=dict)
    reference: str = ""
