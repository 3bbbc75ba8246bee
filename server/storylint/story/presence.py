"""Whether a draft has one of a team's own categories, and where it would stand if it had."""

from collections.abc import Iterator

from storylint.profile.headings import is_contents
from storylint.story.analysis import Analysis
from storylint.story.own.labels import has_reliable_head
from storylint.story.own.outline import Headed, is_filled
from storylint.story.sections import sentences_under

# With no headings to go by, a part is missing only if no sentence is even this likely to be of it.
_FAINT = 0.15
# Among headed sections, it takes a sentence this sure, by its words alone, to stand in for one.
_SURE = 0.8


def neighbours(analysis: Analysis, category: str) -> tuple[Headed | None, Headed | None]:
    """The sections that it would follow and precede."""
    order = analysis.profile.guide.order
    ranked = [(order.index(section.categories[0]) - order.index(category), section) for section in analysis.outline]
    before = max((pair for pair in reversed(ranked) if pair[0] < 0), key=lambda pair: pair[0], default=(0, None))
    after = min((pair for pair in ranked if pair[0] > 0), key=lambda pair: pair[0], default=(0, None))
    return before[1], after[1]


def _unknown_sections(analysis: Analysis, category: str) -> Iterator[range]:
    """The sentences of each section in its place whose heading the profile does not know. The first may be a title."""
    headings, (before, after) = analysis.document.headings, neighbours(analysis, category)
    if beside := before or after:
        for heading in headings[before.heading + 1 if before else 1 : after.heading if after else None]:
            if heading.level == headings[beside.heading].level and not is_contents(heading.text):
                yield sentences_under(analysis.document, heading)


def _has_another_heading(analysis: Analysis, category: str) -> bool:
    """A section in its place reads more like it than like any other part."""
    column = analysis.profile.categories.index(category)
    sums = (
        [sum(shares) for shares in zip(*(analysis.alone[i].probabilities.values() for i in own), strict=True)]
        for own in _unknown_sections(analysis, category)
        if len(own) > 1
    )
    return any(0 < own[column] == max(own) for own in sums)


def has_own(analysis: Analysis, category: str) -> bool:
    document, profile = analysis.document, analysis.profile
    headed = [section for section in analysis.outline if category in section.categories]
    if any(label.corrected and category in label.categories for label in analysis.labels):
        return True
    if headed:
        return any(is_filled(document, section, profile) for section in headed)
    if not profile.is_new_genre or category in profile.detectors:
        return bool(analysis.counts[category])
    if not analysis.outline:
        return has_reliable_head(profile) and bool(analysis.likely(category, _FAINT))
    is_told = has_reliable_head(profile) and any(own.probabilities[category] >= _SURE for own in analysis.alone)
    return is_told or _has_another_heading(analysis, category)
