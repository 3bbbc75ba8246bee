"""A draft's decisions in words. What is stored is hashes, so each is named by what it matches in the draft."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Literal

from storylint.checker import Report
from storylint.document import Span
from storylint.profile.types import spoken
from storylint.settings.decisions import Store
from storylint.settings.dictionary import first_uses
from storylint.settings.fingerprint import digest, fingerprint
from storylint.settings.records import EVERY_DOCUMENT
from storylint.story.settings import OFF
from storylint.views.wording import excerpt, marked_words, profile_title, split_message


@dataclass(frozen=True)
class Decision:
    kind: Literal["label", "ignored", "word", "profile"]
    # Not its place in the list, so that undoing it twice undoes nothing else.
    id: str
    title: str
    detail: str
    span: Span | None
    undo: Callable[[Store], None]


def _labels(report: Report) -> Iterator[Decision]:
    if not (analysis := report.analysis):
        return
    for sentence, label in zip(analysis.document.sentences, analysis.labels, strict=True):
        if label.corrected:
            title = f"Labelled as {' and '.join(map(spoken, label.categories)) or 'no category'}"
            undo = partial(Store.correct, genre=analysis.profile.genre, sentence=sentence.text, categories=None)
            span = Span(sentence.start, sentence.end)
            yield Decision("label", digest("label", sentence.text), title, excerpt(sentence.text), span, undo)


def _ignored(report: Report, store: Store) -> Iterator[Decision]:
    entries = [entry for entry in store.decisions().ignored if entry.document in (store.document, EVERY_DOCUMENT)]
    used = set()
    for finding in report.ignored:
        keys = fingerprint(finding.subject)
        used.update(own := [entry for entry in entries if entry.is_for(finding.rule, keys, store.document)])
        reach = " in every draft" if any(entry.document == EVERY_DOCUMENT for entry in own) else ""
        yield Decision(
            "ignored",
            digest(finding.rule, keys[0]),
            f"Ignored{reach}: {split_message(finding.message)[0]}",
            marked_words(finding, report.plan.document),
            Span(finding.start, finding.end),
            partial(Store.stop_ignoring, rule=finding.rule, keys=keys),
        )
    for entry in entries:
        if entry.document == store.document and entry not in used:
            keys = tuple(entry.keys.split())
            undo = partial(Store.stop_ignoring, rule=entry.rule, keys=keys)
            detail = "The draft has no such finding now."
            yield Decision("ignored", digest(entry.rule, *keys[:1]), f"Ignored: {entry.rule}", detail, None, undo)


def _words(report: Report, store: Store) -> Iterator[Decision]:
    for word, span in first_uses(store.dictionary(), report.text).items():
        undo = partial(Store.remove_word, word=word)
        yield Decision("word", digest("word", word.casefold()), f"Added “{word}” to the dictionary", "", span, undo)


def _profile(store: Store) -> Iterator[Decision]:
    if profile := store.picked_profile():
        name = profile_title(PurePath(profile).name)
        title = "Turned checking off" if profile == OFF else f"Picked the profile “{name}”"
        yield Decision("profile", digest("profile"), title, "", None, partial(Store.pick_profile, profile=None))


def decisions_in(report: Report) -> list[Decision]:
    """Each once, however often its words recur."""
    store = report.plan.context.store_in_force().recognising(report.plan.document)
    in_text = (*_labels(report), *_ignored(report, store), *_words(report, store)) if report.analysis else ()
    firsts: dict[str, Decision] = {}
    for decision in (*_profile(store), *in_text):
        firsts.setdefault(decision.id, decision)
    return list(firsts.values())
