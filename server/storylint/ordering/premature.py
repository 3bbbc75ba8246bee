"""Sentences that open a section, or stand alone, and use something that only the sentences after them introduce."""

from collections.abc import Iterator
from dataclasses import dataclass

from storylint.document import Gap, can_land, can_move
from storylint.ordering.cohesion import overlap, stems
from storylint.ordering.pointers import Pointer, pointer_in
from storylint.ordering.storyline import Storyline

# What introduces it is looked for among this many sentences.
REACH = 10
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


def _is_unmet(story: Storyline, index: int, pointer: Pointer, opens_section: bool) -> bool:
    if pointer.noun:
        noun, sentence = stems(pointer.noun), story.sentences[index]
        headings = (heading for heading in story.analysis.document.headings if heading.start < sentence.start)
        return bool(noun) and all(noun.isdisjoint(stems(told.text)) for told in (*story.sentences[:index], *headings))
    # "We therefore built..." rightly opens the work, and draws on the section before.
    analysis = story.analysis
    is_answer = any(
        part in story.labels[index].categories or story.promises[index, story.categories.index(part)]
        for part in (analysis.plot.remedy, analysis.plot.answer)
    )
    return pointer.kind == "part" or (opens_section and not is_answer)


def _gap(story: Storyline, index: int, pointer: Pointer) -> Gap | None:
    """After the sentence that introduces it, and after any that lean on that one."""
    sentences = story.sentences
    after = [
        other
        for other in range(index + 1, min(index + 1 + REACH, len(story)))
        if sentences[other].heading == sentences[index + 1].heading
        and story.is_body[other]
        and not pointer_in(sentences[other].text)
    ]
    naming = [other for other in after if not stems(pointer.noun).isdisjoint(stems(sentences[other].text))]
    if not (hosts := naming if naming or pointer.kind == "thing" else after):
        return None
    host = max(hosts, key=lambda other: _nearness(story, index, other))
    above = max(_nearness(story, index, other) for other in range(max(index - 2, 0), index))
    if _nearness(story, index, host) < above + MARGIN:
        return None
    while host + 1 < len(story) and story.leans[host + 1] and story.blocks[host + 1] == story.blocks[host]:
        host += 1
    return Gap(host, "after") if can_land(story.analysis.document, Gap(host, "after")) else None


def premature_sentences(story: Storyline) -> Iterator[Premature]:
    document, sentences = story.analysis.document, story.sentences
    for block in document.blocks:
        index = block.sentences[0] if block.sentences and block.kind == "paragraph" else 0
        if not 0 < index < len(story) - 1 or not (pointer := pointer_in(sentences[index].text)):
            continue
        opens_section = sentences[index - 1].heading != sentences[index].heading
        is_free = len(block.sentences) == 1 or (opens_section and not story.leans[index + 1])
        if (
            is_free
            and story.is_body[index]
            and (gap := _gap(story, index, pointer))
            and _is_unmet(story, index, pointer, opens_section)
            and can_move(document, index, index)
        ):
            yield Premature(index, pointer.words, gap)
