"""Sentences that use something which only the sentences after them introduce."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from storylint.document import Gap, can_move, can_reach
from storylint.ordering.cohesion import overlap, stems
from storylint.ordering.pointers import Pointer, has_pronoun, has_quantity, new_things, pointer_in
from storylint.ordering.storyline import Storyline

# What introduces it is looked for among this many sentences.
REACH = 12
# How much nearer in subject that must be than the sentences that it now follows.
MARGIN = 0.05


@dataclass(frozen=True)
class Premature:
    index: int
    # Those that point back.
    words: str
    gap: Gap


def _nearness(story: Storyline, one: int, other: int) -> float:
    first, second = story.labels[one].meaning, story.labels[other].meaning
    meaning = 0.0 if first is None or second is None else float(first.astype(float) @ second)
    return meaning + overlap(story.sentences[one].text, story.sentences[other].text)


def _is_named_before(story: Storyline, index: int, noun: str) -> bool:
    wanted, start = stems(noun), story.sentences[index].start
    headings = (heading for heading in story.analysis.document.headings if heading.start < start)
    return not wanted or any(wanted & stems(told.text) for told in chain(reversed(story.sentences[:index]), headings))


def _answers(story: Storyline, index: int, is_alone: bool) -> bool:
    """ "We therefore built..." rightly opens the work, and draws on the section before."""
    parts = story.analysis.plot.remedy, story.analysis.plot.answer
    is_promised = not is_alone and any(story.promises[index, story.categories.index(part)] for part in parts)
    is_answer = is_promised or any(part in story.labels[index].categories for part in parts)
    return is_answer and not has_pronoun(story.sentences[index].text)


def _within_reach(story: Storyline, index: int) -> list[int]:
    """A problem goes no further than the results."""
    outcome = story.categories.index(story.analysis.plot.outcome)
    is_barred = story.may_be_trouble[index] and not story.promises[index, outcome]
    return [
        other
        for other in range(index + 1, min(index + 1 + REACH, len(story)))
        if story.is_body[other]
        and not pointer_in(story.sentences[other].text)
        and not (is_barred and story.promises[other, outcome])
    ]


def _introducers(story: Storyline, index: int, pointer: Pointer, is_alone: bool, opens_section: bool) -> list[int]:
    """The sentences that may introduce what it points at; none if the reader may have met that already."""
    sentences, is_cut_off = story.sentences, is_alone or opens_section
    if pointer.kind == "reason" and (not is_cut_off or _answers(story, index, is_alone)):
        return []
    after = _within_reach(story, index)
    near = [other for other in after if sentences[other].heading == sentences[index + 1].heading]
    if pointer.noun:
        # Amid a paragraph, a pointer often gives a new name to what was just said.
        is_plain = is_cut_off or pointer.kind == "part"
        texts = ((i, sentences[i].text if is_plain else new_things(sentences[i].text)) for i in after)
        naming = [other for other, text in texts if stems(pointer.noun) & stems(text)]
        hosts = naming or (near if is_cut_off and pointer.kind == "part" else [])
        return hosts if hosts and not _is_named_before(story, index, pointer.noun) else []
    if pointer.kind == "rest":
        is_counted = any(has_quantity(sentence.text) for sentence in sentences[max(index - 2, 0) : index])
        return [other for other in near if has_quantity(sentences[other].text)] if is_cut_off or not is_counted else []
    return near if is_cut_off or story.blocks[index] != story.blocks[index - 1] else []


def _gap(story: Storyline, index: int, pointer: Pointer) -> Gap | None:
    """After the sentence that introduces it, and after any that lean on that one."""
    blocks, sentences = story.blocks, story.sentences
    opens_section = sentences[index - 1].heading != sentences[index].heading
    is_last = blocks[index] != blocks[index + 1]
    is_alone = bool(is_last and blocks[index] != blocks[index - 1])
    is_leant_on = story.leans[index + 1] and not is_last
    if is_leant_on or not (hosts := _introducers(story, index, pointer, is_alone, opens_section)):
        return None
    host = max(hosts, key=lambda other: _nearness(story, index, other))
    above = max(_nearness(story, index, other) for other in range(max(index - 2, 0), index))
    is_stranded = (opens_section and is_alone) or ((opens_section or is_alone) and pointer.kind != "reason")
    if not is_stranded and _nearness(story, index, host) < above + MARGIN:
        return None
    while host + 1 < len(story) and story.leans[host + 1] and blocks[host + 1] == blocks[host]:
        host += 1
    return Gap(host, "after") if can_reach(story.analysis.document, index, Gap(host, "after")) else None


def premature_sentences(story: Storyline) -> Iterator[Premature]:
    for index, sentence in enumerate(story.sentences[1:-1], 1):
        if (
            (pointer := pointer_in(sentence.text))
            and sentence.kind == "paragraph"
            and story.is_body[index]
            and can_move(story.analysis.document, index, index)
            and (gap := _gap(story, index, pointer))
        ):
            yield Premature(index, pointer.words, gap)
