"""A labelled story in the shapes that a draft may take: plain or with headings, and whole, cut short or jumbled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random

import numpy as np
from corpus import CATEGORIES, OUTPUTS
from fit_categories import Opinions
from stories import Row, Story

from storylint.profile.guide import load_guide
from storylint.profile.storage import load_profile
from storylint.story.context import promises_of
from storylint.story.surroundings import Layout, Table, signals_of

# What each shape weighs in fitting. The damaged ones teach that a place or a heading is no proof of a part.
SHAPES = {"plain": 1.0, "headed": 0.7, "paragraphs": 0.3, "cut": 0.25, "begun": 0.25, "jumbled": 0.1}


@dataclass(frozen=True, eq=False)
class Case:
    story: Story
    shape: str
    # A row for each sentence, and a column for each category: by itself, and in truth.
    said: Table
    truth: Table
    signals: dict[str, Table]


def _layout(rows: Sequence[Row], genre: str, has_paragraphs: bool, has_headings: bool) -> Layout:
    titles, sections = [], []
    for title, section in groupby(rows, lambda row: row["heading"] if has_headings else ""):
        titles += [title] if title else []
        sections += [len(titles) - 1] * len(list(section))
    blocks = [row["block"] for row in rows] if has_paragraphs else range(len(rows))
    promises = promises_of(titles, CATEGORIES[genre], load_profile(load_guide(genre).profile))
    return Layout(np.array(blocks), np.array(sections), promises[sections])


def cases_of(story: Story, opinions: Opinions, rng: Random) -> Iterator[Case]:
    columns = [column for column, (genre, _) in enumerate(OUTPUTS) if genre == story.genre]

    def case(shape: str, rows: Sequence[Row], has_paragraphs: bool, has_headings: bool) -> Case:
        said = np.array([opinions[row["text"]][columns] for row in rows], np.float32)
        truth = np.array([[name in row["categories"] for name in CATEGORIES[story.genre]] for row in rows], np.float32)
        signals = signals_of(said, _layout(rows, story.genre, has_paragraphs, has_headings))
        return Case(story, shape, said, truth, signals)

    yield case("plain", story.rows, False, False)
    yield case("headed", story.rows, True, True)
    yield case("paragraphs", story.rows, True, False)
    for category in load_guide(story.genre).required:
        if 0 < len(rest := [row for row in story.rows if category not in row["categories"]]) < len(story.rows):
            yield case("cut", rest, True, rng.random() < 0.7)
    yield case("begun", story.rows[: rng.randint(1, len(story.rows))], True, rng.random() < 0.5)
    yield case("jumbled", rng.sample(story.rows, len(story.rows)), False, False)
