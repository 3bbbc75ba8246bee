"""Learns a profile in two passes over the stories, with the same analysis that checks a draft."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from storylint.errors import StorylintError
from storylint.library.genre.clusters import Cluster
from storylint.library.genre.discovery import TEMPLATE_STANDING, discovered, from_template, refitted, usually_there
from storylint.library.genre.sections import Read
from storylint.library.genre.suitability import with_what_suits
from storylint.library.genre.template import Guided, is_finished, is_named_template, is_template, template_sections
from storylint.library.journal import Journal, open_journal
from storylint.library.shelf import Progress, Shelf, parse_file
from storylint.library.statistics import RunningSpread, covariance, distribution, spread
from storylint.library.terms import MIN_DOCUMENTS, Proposal, TermCounter
from storylint.model.encoder import load_model
from storylint.profile.genre import NEW
from storylint.profile.guide import GENRES, load_guide
from storylint.profile.storage import load_profile, save_profile, with_advice
from storylint.profile.types import FORMAT, Profile, Spread, metric_name
from storylint.story.analysis import Analysis
from storylint.story.labelling import label_all
from storylint.story.metrics import sequence
from storylint.story.metrics.flow import position
from storylint.story.metrics.overall import depth_part
from storylint.story.presence import has_own
from storylint.story.settings import Settings

# With fewer stories than this, a tenth percentile rests on two or three of them.
ENOUGH_STORIES = 30
# A new genre's categories and head are found from at most this many documents, and its rules tried on this many.
FOUND_IN, TRIED_ON = 300, 60


@dataclass(frozen=True)
class Learned:
    profile: Profile
    # Each names a file and why it was left out.
    skipped: list[str]
    proposals: list[Proposal]
    warning: str | None
    notes: list[str] = field(default_factory=list)
    # By category, where a new genre's documents share no headings.
    clusters: dict[str, Cluster] = field(default_factory=dict)


def journal_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.resume")


class _Learner:
    def __init__(self, shelf: Shelf, settings: Settings, journal: Journal) -> None:
        self._shelf, self._settings, self._journal = shelf, settings, journal
        self._model = load_model(settings.model)
        self._manifest = self._model.manifest
        self.terms = TermCounter(journal)
        self.clusters: dict[str, Cluster] = {}

    def _documents(self, stage: str, most: int | None = None) -> Iterator[Read]:
        for _, document in self._shelf.each(stage, most):
            yield document, self._journal.read_all([sentence.text for sentence in document.sentences])

    def _analyses(self, stage: str, profile: Profile, most: int | None = None) -> Iterator[Analysis]:
        for document, readings in self._documents(stage, most):
            labels = label_all(document, readings, self._model, profile, self._settings)
            yield Analysis(
                document, profile, self._settings, labels, ties=self._manifest.ties, fitted=self._model.fitted
            )

    def _sample(self) -> list[Read]:
        documents = list(self._documents("Finding the categories", FOUND_IN))
        if len(documents) < MIN_DOCUMENTS:
            needs = f"A new genre needs {MIN_DOCUMENTS} finished documents or more, or one template file."
            raise StorylintError(" ".join([needs, *list(self._shelf.skipped.values())[:1]]))
        return documents

    def of_bundled_genre(self, name: str, genre: str | None) -> Profile:
        genres = self._shelf.genres(self._journal, self._model.fitted)
        if genre:
            self._shelf.mention_others(genres, genre)
        genre = genre or self._shelf.keep_one_genre(genres)
        guide, anywhere = load_guide(genre), Spread(0.5, 0.5)
        positions = dict.fromkeys(self._manifest.thresholds.get(genre, ()), anywhere)
        profile = Profile(
            FORMAT, name, genre, self._manifest.id, 0, guide.required, guide.components, positions,
            metrics={}, covariance=(), fres=anywhere, standing={}, trigrams={}, terms={},
        )  # fmt: skip
        return self._measured(with_advice(profile))

    def of_new_genre(self, name: str, template: Sequence[Guided]) -> Profile:
        profile, self.clusters = discovered(self._sample(), template, name, self._manifest.id)
        profile = self._measured(profile, chooses_required=True)
        return with_what_suits(profile, list(self._analyses("Trying the rules", profile, TRIED_ON)), self._manifest)

    def again(self, name: str, profile: Profile) -> Profile:
        """Its categories, advice and requirements stay as a lead has left them."""
        profile = replace(profile, name=name, model=self._manifest.id, origins={}, terms={})
        return self._measured(refitted(profile, self._sample()) if profile.is_new_genre else profile)

    def _measured(self, profile: Profile, chooses_required: bool = False) -> Profile:
        profile = self._with_order_and_terms(profile)
        if chooses_required:
            profile = replace(profile, required=usually_there(profile.found_in, profile.documents))
        return self._with_densities(profile)

    def _with_order_and_terms(self, profile: Profile) -> Profile:
        """What depends on no other statistic."""
        positions = {category: RunningSpread() for category in profile.positions}
        trigrams, found_in, documents = Counter[str](), dict.fromkeys(profile.own, 0), 0
        for analysis in self._analyses("Reading", profile):
            # Context knows each sentence's place, so it would narrow the bands that order is judged by.
            labels = (one if found_in.keys() & one.categories else one.alone for one in analysis.labels)
            categories = [label.categories for label in labels]
            for category, running in positions.items():
                running.add([position(i, len(categories)) for i, names in enumerate(categories) if category in names])
            trigrams.update(sequence.trigrams(sequence.symbols(categories)))
            self.terms.add(analysis)
            found_in = {category: count + has_own(analysis, category) for category, count in found_in.items()}
            documents += 1
        bands = {
            c: running.spread() if found_in.get(c, 1) else profile.positions[c] for c, running in positions.items()
        }
        profile = replace(profile, documents=documents, found_in=found_in, positions=bands)
        return replace(profile, trigrams=dict(sorted(trigrams.items())), terms=self.terms.terms())

    def _with_densities(self, profile: Profile) -> Profile:
        """Concepts depend on the terms, and flow on the positions, so these take a second pass."""
        subjects, figures = profile.subjects, array("d")
        for analysis in self._analyses("Measuring", profile):
            figures.extend(analysis.counts[subject] / len(analysis.labels) for subject in subjects)
            figures.extend(analysis.substance.densities.get(subject, 0) for subject in subjects)
            figures.extend((analysis.substance.flow, analysis.fres or 0.0))
        table = np.frombuffer(figures).reshape(-1, 2 * len(subjects) + 2)
        densities, substance, (flow, fres) = table[:, : len(subjects)], table[:, len(subjects) : -2], table[:, -2:].T
        metrics = {
            metric_name(subject): distribution(column) for subject, column in zip(subjects, densities.T, strict=True)
        }
        profile = replace(profile, metrics=metrics, covariance=covariance(densities), fres=spread(fres))
        depth = [depth_part(dict(zip(subjects, row, strict=True)), profile.modelled) for row in substance]
        standing = {"depth": spread(depth), "flow": spread(flow)}
        # Documents that keep to a template are so alike that any slip would otherwise stand far out.
        for part, least in TEMPLATE_STANDING.items() if profile.is_new_genre else ():
            standing[part] = Spread(standing[part].mean, max(standing[part].deviation, least.deviation))
        return replace(profile, standing=standing)


def _from_template(path: Path, output: Path, name: str, credit: str, settings: Settings) -> Learned:
    if len(sections := template_sections(template := parse_file(path))) < 2:
        raise StorylintError(f"{path}: has fewer than two headed sections. Give a template, or a folder of documents.")
    if is_finished(path, template):
        raise StorylintError(
            f"{path}: reads as a finished document, which a profile must not quote. Give a folder of {MIN_DOCUMENTS} "
            f"or more or, if it is a template, name it template{path.suffix}."
        )
    manifest = load_model(settings.model).manifest
    profile = replace(with_what_suits(from_template(sections, name, manifest.id), (), manifest), credit=credit)
    save_profile(profile, output)
    return Learned(profile, [], [], None, [f"{path.name} was taken as a template, so the profile quotes its guidance."])


def _templates_among(paths: Sequence[Path]) -> dict[Path, list[Guided]]:
    """One that cannot be read is left for the shelf to report."""
    templates = {}
    for path in filter(is_named_template, paths):
        with suppress(StorylintError):
            if is_template(path, document := parse_file(path)):
                templates[path] = template_sections(document)
    return templates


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
    """Writes the profile to `output`. If interrupted, the same call goes on from where the model had got to.

    `genre` is a bundled one, `NEW`, or the path of a profile whose categories are kept.
    """
    if not paths:
        raise StorylintError("There is no story to learn from. Give a folder of Markdown, Word or other drafts.")
    settings, name = settings or Settings(), name or output.stem
    if genre == NEW and len(paths) == 1:
        return _from_template(paths[0], output, name, credit, settings)
    earlier = load_profile(genre) if genre and genre not in (*GENRES, NEW) else None
    is_new = earlier.is_new_genre if earlier else genre == NEW
    templates = _templates_among(paths) if is_new else {}
    if len(templates) == len(paths):
        raise StorylintError(
            f"There are only templates here, such as {paths[0].name}. Give one of them, with `--genre new`."
        )
    shelf = Shelf([path for path in paths if path not in templates], is_new, progress)
    with open_journal(journal_path(output), load_model(settings.model), is_new or bool(earlier)) as journal:
        learner = _Learner(shelf, settings, journal)
        if earlier:
            profile = learner.again(name, earlier)
        elif is_new:
            profile = learner.of_new_genre(name, [own for sections in templates.values() for own in sections])
            use = "gives the prompts" if any(profile.advice[own].advice for own in profile.own) else "left out"
            shelf.notes += [f"{path.name} was taken as the template, and {use}." for path in templates]
        else:
            profile = learner.of_bundled_genre(name, genre)
        profile, proposals = replace(profile, credit=credit or profile.credit), learner.terms.proposals(settings)
        save_profile(profile, output)
    journal_path(output).unlink()
    called = "documents" if is_new else "stories"
    warning = f"Only {profile.documents} {called}: grades and scores will be rough below {ENOUGH_STORIES}."
    is_few = profile.documents < ENOUGH_STORIES
    skipped = list(shelf.skipped.values())
    return Learned(profile, skipped, proposals, warning if is_few else None, shelf.notes, learner.clusters)
