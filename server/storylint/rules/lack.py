"""Whether a story lacks one of its parts. `depth` says so, and the other rules then leave that part alone."""

from storylint.profile.types import metric_name
from storylint.rules.prompts import sections_for
from storylint.story.analysis import Analysis
from storylint.story.presence import has_own

# Raising probabilities to this power counts the sentences that the model is sure of, and few of its slips.
SURENESS = 4
# A longer story needs no more of a category than one of this length, and this many sentences are never too few.
LONG, PLENTY = 40, 7
# For a required category that the genre gives no share; and for one that its usual story does without.
USUALLY_THIN, FAINT = 0.1, 0.003
# Two sentences that are this likely, or one under a heading that promises it, are enough at any length.
PLAIN, DOUBTFUL = 0.8, 0.2
# A name among this many first sentences is the client's.
OPENING = 2


def _is_plainly_there(analysis: Analysis, category: str) -> bool:
    plain = [analysis.document.sentences[i] for i in analysis.likely(category, PLAIN) - analysis.unfinished]
    sections = sections_for(analysis, category)
    return len(plain) > 1 or any(own.end <= sentence.start < own.section_end for own in sections for sentence in plain)


def _discounted(analysis: Analysis, category: str) -> list[int]:
    """Sentences that hold a leftover, and doubtful ones under the heading of a later part or another required one."""
    document, profile = analysis.document, analysis.profile
    others = {*profile.required, *profile.categories[profile.categories.index(category) :]} - {category}
    promises = enumerate(analysis.promises)
    foreign = {index for index, own in promises if not others.isdisjoint(own) and category not in own}
    doubtful = analysis.likely(category, DOUBTFUL) - analysis.likely(category, PLAIN) if foreign else ()
    return [*analysis.unfinished, *(index for index in doubtful if document.sentences[index].heading in foreign)]


def is_lacking(analysis: Analysis, category: str) -> bool:
    if category in analysis.profile.own:
        return not has_own(analysis, category)
    if analysis.counts[category] >= PLENTY:
        return False
    usual, odds = analysis.profile.metrics[metric_name(category)], analysis.column(category).copy()
    odds[_discounted(analysis, category)] = 0
    sure = (odds[analysis.tellings] ** SURENESS).sum()
    share = analysis.profile.guide.thin.get(category, USUALLY_THIN)
    is_thin = sure < max(share * usual.q2 * min(len(analysis.tellings), LONG), FAINT)
    return bool(is_thin) and not _is_plainly_there(analysis, category)


def is_introduced(analysis: Analysis, category: str) -> bool:
    """Many a story brings in its client while it tells the problem, and so needs no background of its own."""
    if not any(part.seeks == "client" and part.category == category for part in analysis.profile.guide.summary):
        return False
    opening = (word for statement in analysis.statements[:OPENING] for word in statement.words[1:])
    return analysis.counts[category] > 0 or any(word.is_name_like and word.is_capitalised for word in opening)


def is_called_missing(analysis: Analysis, category: str) -> bool:
    """Does `depth` warn of it?"""
    severities = analysis.settings.severity
    is_on = (severities.get(f"depth/{category}") or severities.get("depth")) != "off"
    return is_on and category in analysis.profile.required and is_lacking(analysis, category)
