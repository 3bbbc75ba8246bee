"""Learns a profile in two passes over the stories, with the same analysis that checks a draft."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from storylint.document import Document, parse, read_draft
from storylint.errors import StorylintError
from storylint.library.journal import Journal, open_journal
from storylint.library.statistics import RunningSpread, covariance, distribution, spread
from storylint.library.terms import Proposal, TermCounter
from storylint.model.encoder import load_model
from storylint.profile.guide import load_guide
from storylint.profile.storage import save_profile
from storylint.profile.types import FORMAT, Profile, Spread, metric_name
from storylint.story.analysis import Analysis
from storylint.story.context import in_context
from storylint.story.genre import likeliest_genre
from storylint.story.labels import Labeller
from storylint.story.metrics import sequence
from storylint.story.metrics.flow import position
from storylint.story.metrics.overall import depth_part
from storylint.story.prose import why_not_prose
from storylint.story.settings import Settings
from storylint.story.stage import BRIEF_LENGTH

# With fewer stories than this, a tenth percentile rests on two or three of them.
ENOUGH_STORIES = 30
GENRE_SAMPLE = 20

# Called with what is being done, and how many of how many stories it has been done to.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Learned:
    profile: Profile
    # Each names a file and why it was left out.
    skipped: list[str]
    proposals: list[Proposal]
    warning: str | None


def journal_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.resume")


def _read_story(path: Path) -> Document:
    draft = read_draft(path)
    try:
        document = parse(draft.text, draft.syntax)
    except StorylintError as error:
        raise StorylintError(f"{path}: {error}") from error
    if reason := why_not_prose(document.as_markdown.text, document.sentences):
        raise StorylintError(f"{path}: {reason}")
    if len(document.sentences) < BRIEF_LENGTH:
        raise StorylintError(f"{path}: has fewer than {BRIEF_LENGTH} sentences, too few for a finished story.")
    return document


class _Learner:
    def __init__(self, paths: Sequence[Path], settings: Settings, journal: Journal, progress: Progress) -> None:
        self._paths, self._settings, self._journal, self._progress = paths, settings, journal, progress
        self._model = load_model(settings.model)
        self._manifest = self._model.manifest
        self.skipped: dict[Path, str] = {}
        self.terms = TermCounter(journal)

    def _stories(self, stage: str, paths: Sequence[Path]) -> Iterator[Document]:
        for done, path in enumerate(paths, 1):
            try:
                yield _read_story(path)
            except StorylintError as error:
                self.skipped[path] = str(error)
            self._progress(stage, done, len(paths))
        if len(self.skipped) == len(self._paths):
            raise StorylintError(f"There is no story to learn from. {next(iter(self.skipped.values()))}")

    def _analyses(self, stage: str, profile: Profile) -> Iterator[Analysis]:
        labeller = Labeller(self._manifest, profile, self._settings.skills, self._settings.roles)
        for document in self._stories(stage, self._paths):
            readings = self._journal.read_all([sentence.text for sentence in document.sentences])
            labels = in_context(list(map(labeller.label, readings)), document, self._model, profile)
            yield Analysis(document, profile, self._settings, labels)

    def blank(self, name: str, genre: str | None) -> Profile:
        if genre is None:
            sample = self._stories("Choosing the genre", self._paths[:: max(len(self._paths) // GENRE_SAMPLE, 1)])
            readings = [r for story in sample for r in self._journal.read_all([s.text for s in story.sentences[:30]])]
            genre = likeliest_genre(readings, self._manifest)
        guide, anywhere = load_guide(genre), Spread(0.5, 0.5)
        positions = dict.fromkeys(self._manifest.thresholds.get(genre, ()), anywhere)
        return Profile(
            FORMAT, name, genre, self._manifest.id, 0, guide.required, guide.components, positions,
            metrics={}, covariance=(), fres=anywhere, standing={}, trigrams={}, terms={}, advice=guide.advice,
        )  # fmt: skip

    def with_order_and_terms(self, profile: Profile) -> Profile:
        """What depends on no other statistic. This is the pass in which the model runs."""
        positions = {category: RunningSpread() for category in profile.positions}
        trigrams: Counter[str] = Counter()
        for analysis in self._analyses("Reading", profile):
            # Context knows each sentence's place, so it would narrow the bands that order is judged by.
            categories = [label.alone.categories for label in analysis.labels]
            for category, running in positions.items():
                running.add([position(i, len(categories)) for i, names in enumerate(categories) if category in names])
            trigrams.update(sequence.trigrams(sequence.symbols(categories)))
            self.terms.add(analysis)
        bands = {category: running.spread() for category, running in positions.items()}
        return replace(profile, positions=bands, trigrams=dict(sorted(trigrams.items())), terms=self.terms.terms())

    def with_densities(self, profile: Profile) -> Profile:
        """Concepts depend on the terms, and flow on the positions, so these take a second pass."""
        subjects, figures = profile.subjects, array("d")
        for analysis in self._analyses("Measuring", profile):
            figures.extend(analysis.counts[subject] / len(analysis.labels) for subject in subjects)
            figures.extend(analysis.substance.densities[subject] for subject in subjects)
            figures.extend((analysis.substance.flow, analysis.fres or 0.0))
        table = np.frombuffer(figures).reshape(-1, 2 * len(subjects) + 2)
        densities, substance, (flow, fres) = table[:, : len(subjects)], table[:, len(subjects) : -2], table[:, -2:].T
        metrics = {
            metric_name(subject): distribution(column) for subject, column in zip(subjects, densities.T, strict=True)
        }
        profile = replace(
            profile, documents=len(table), metrics=metrics, covariance=covariance(densities), fres=spread(fres)
        )
        depth = [depth_part(dict(zip(subjects, row, strict=True)), profile) for row in substance]
        return replace(profile, standing={"depth": spread(depth), "flow": spread(flow)})


def learn_profile(
    paths: Sequence[Path],
    output: Path,
    *,
    name: str | None = None,
    genre: str | None = None,
    credit: str = "",
    settings: Settings | None = None,
    progress: Progress = lambda stage, done, total: None,
) -> Learned:
    """Writes the profile to `output`. If interrupted, the same call goes on from where the model had got to."""
    if not paths:
        raise StorylintError("There is no story to learn from. Give a folder of Markdown, Word or other drafts.")
    settings = settings or Settings()
    with open_journal(journal_path(output), load_model(settings.model)) as journal:
        learner = _Learner(paths, settings, journal, progress)
        profile = learner.with_densities(learner.with_order_and_terms(learner.blank(name or output.stem, genre)))
        profile, proposals = replace(profile, credit=credit), learner.terms.proposals(settings)
        save_profile(profile, output)
    journal_path(output).unlink()
    warning = f"Only {profile.documents} stories: grades and scores will be rough below {ENOUGH_STORIES}."
    return Learned(
        profile, list(learner.skipped.values()), proposals, warning if profile.documents < ENOUGH_STORIES else None
    )
