"""Fit the second category head and the context stage on a model folder's frozen encoder, and add them to it."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import msgspec
from context_cases import cases_of
from context_scores import score_rows
from corpus import added_examples
from export import export_second_opinion
from fit_categories import Opinions, fit_categories, lesson, lessons_of, out_of_fold
from fit_context import fit_context
from model_folder import record_source, replacing
from pretrained import CATEGORY_TEACHER, HELP, pinned
from states import expose_states, read_states
from stories import Story, read_stories
from teacher import teacher_states
from workshop import step_parser

from storylint.model.context_weights import ContextFile
from storylint.model.encoder import Model
from storylint.model.manifest import CONTEXT, FORMAT, SECOND_OPINION, read_manifest
from storylint.model.reading import weigh_opinions

# The written gains are few beside the stories.
_GAIN_REPEATS = 6


def write_context(stories: Sequence[Story], stand_in: Opinions, unseen: Opinions, folder: Path) -> None:
    """Prints how it does on stories from organisations that it was not fitted on."""
    rng, genres = Random(0), {}
    print("| genre | group | alone | plain | with headings |\n| --- | --- | --- | --- | --- |")
    suited = [story for story in stories if story.suits_teacher or not story.is_seen]
    for genre, thresholds in read_manifest(folder).thresholds.items():
        own = [story for story in suited if story.genre == genre]
        cases = [case for story in own for case in cases_of(story, stand_in if story.is_seen else unseen, rng)]
        print(*score_rows(cases, thresholds), sep="\n")
        genres[genre] = fit_context(cases)
    (folder / CONTEXT).write_bytes(msgspec.json.encode(ContextFile(FORMAT, genres)))


def main(argv: list[str] | None = None) -> None:
    parser = step_parser(__doc__)
    parser.add_argument("--teacher", type=pinned, default=CATEGORY_TEACHER, help=HELP)
    parser.add_argument("--epochs", type=int, default=3)
    arguments = parser.parse_args(argv)
    folder, epochs, checkpoints = arguments.model, arguments.epochs, arguments.checkpoints
    stories = list(read_stories(arguments.corpus, arguments.added))
    gains = _GAIN_REPEATS * [lesson(e.text, e.genre, e.categories) for e in added_examples(arguments.added / "gains")]
    texts = [text for story in stories for text in story.texts]
    teacher = out_of_fold(stories, [], {}, teacher_states(arguments.teacher, texts, checkpoints), epochs)
    expose_states(folder)
    states = read_states(folder, texts + [gain.text for gain in gains], checkpoints)
    second = out_of_fold(stories, gains, teacher, states, epochs)
    readings = Model(folder).read_all([text for story in stories if not story.is_seen for text in story.texts])
    unseen = {reading.text: weigh_opinions(reading.categories, second[reading.text]) for reading in readings}
    head = fit_categories([*lessons_of(stories, teacher), *gains], states, epochs)
    with replacing(folder, SECOND_OPINION, CONTEXT):
        export_second_opinion(head, folder)
        write_context(stories, teacher, unseen, folder)
    record_source(folder, "category_teacher", arguments.teacher)


if __name__ == "__main__":
    main()
