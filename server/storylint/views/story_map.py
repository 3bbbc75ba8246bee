"""The geometry of the story map. Horizontal measures are percentages and vertical ones pixels, so it fits any width."""

from dataclasses import dataclass

from storylint.document import Sentence
from storylint.document.types import overlapping
from storylint.profile.types import Profile, spoken
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis
from storylint.views.wording import excerpt

# story.css gives the lanes' labels the same height.
LANE = 24
# And it has this many hues.
HUES = 7
# Beyond this many sentences the strip wraps, so that each stays wide enough to click.
ONE_ROW, PER_ROW = 80, 50
ROW, WRAPPED_ROW, GAP = 20, 8, 6


@dataclass(frozen=True)
class Lane:
    category: str
    y: int
    band_x: float
    band_width: float


@dataclass(frozen=True)
class Cell:
    sentence: Sentence
    title: str
    # Its place along the lanes, and in the strip.
    x: float
    strip_x: float
    strip_y: int
    # The likeliest category's comes first.
    lanes: list[Lane]
    # The lane in which it is out of place.
    misplaced: Lane | None


@dataclass(frozen=True)
class StoryMap:
    lanes: list[Lane]
    cells: list[Cell]
    step: float
    strip_step: float
    row_height: int
    strip_height: int
    is_wrapped: bool
    # How many order findings there are.
    moves: int
    lane_height: int = LANE


def hue(profile: Profile, subject: str | None) -> str:
    """A CSS class. Advice is in the genre's own order, so a category keeps its colour under any profile."""
    categories: list[str | None] = [name for name in profile.advice if name in profile.positions]
    return f"hue-{categories.index(subject) % HUES}" if subject in categories else "hue-none"


def _lanes(profile: Profile) -> dict[str, Lane]:
    lanes = {}
    for row, category in enumerate(profile.categories):
        low, high = (
            100 * min(max(end, 0), 1) for end in (profile.positions[category].low, profile.positions[category].high)
        )
        lanes[category] = Lane(category, row * LANE, low, high - low)
    return lanes


def story_map(analysis: Analysis, findings: tuple[Finding, ...]) -> StoryMap:
    sentences, lanes = analysis.document.sentences, _lanes(analysis.profile)
    is_wrapped = len(sentences) > ONE_ROW
    per_row, row_height = (PER_ROW, WRAPPED_ROW) if is_wrapped else (len(sentences), ROW)
    moves = [finding for finding in findings if finding.family == "order"]
    move_of = {index: move for move in moves for index in overlapping(sentences, move.start, move.end)}
    cells = []
    for index, (sentence, label) in enumerate(zip(sentences, analysis.labels, strict=True)):
        move = move_of.get(index)
        names = ", ".join(map(spoken, label.categories)) or "No category"
        cells.append(
            Cell(
                sentence,
                title=f"{index + 1}. {names}{', out of place' if move else ''}: {excerpt(sentence.text)}",
                x=100 * index / len(sentences),
                strip_x=100 * (index % per_row) / per_row,
                strip_y=index // per_row * row_height,
                lanes=[lanes[category] for category in label.categories],
                misplaced=lanes.get(move.rule.removeprefix("order/")) if move else None,
            )
        )
    strip_height = cells[-1].strip_y + row_height + GAP
    return StoryMap(
        list(lanes.values()), cells, 100 / len(cells), 100 / per_row, row_height, strip_height, is_wrapped, len(moves)
    )
