"""`figures/arithmetic`: a share, change, multiple, total or payback that the figures beside it don't give."""

from collections.abc import Iterator

from storylint.facts.rewrite import figure_like, plain_figure, replace_words
from storylint.facts.roles import opposite
from storylint.reckoning.directions import WrongDirection, wrong_directions
from storylint.reckoning.wrong import WrongFigure
from storylint.rules.finding import Finding, Fix
from storylint.rules.rule import Rule
from storylint.rules.working import refigured, shown
from storylint.story.analysis import Analysis

NAME = "figures/arithmetic"


def _wrong_sum(analysis: Analysis, wrong: WrongFigure) -> Finding:
    stated, figure = wrong.stated, wrong.stated.figure
    right = plain_figure(figure, wrong.right)
    ending = (
        f", so it has not {stated.text}"
        if figure.form == "verb" and figure.text.endswith("d")
        else f", not {stated.text}"
    )
    message = f"{wrong.working[:1].upper()}{wrong.working[1:]} {right}{ending}. Correct {wrong.to_correct}."
    words = figure_like(figure, wrong.right, stated.line.prose.text[figure.end :])
    links = ((source.span, source.text) for source in wrong.sources)
    return shown(
        NAME, stated.span, message, links, lambda: list(refigured(analysis, stated, wrong.right, f"Use {words}"))
    )


def _wrong_direction(analysis: Analysis, wrong: WrongDirection) -> Finding:
    (before, after), prose = wrong.pair, wrong.pair.before.line.prose
    verb, (old, new) = prose.text[wrong.start : wrong.end], wrong.pair.values
    message = f"{before.text} to {after.text} is a {'rise' if new > old else 'fall'}, but this says “{verb}”. "

    def fixes() -> Iterator[Fix]:
        source = analysis.document.text
        if (other := opposite(verb)) and (edit := replace_words(source, prose, wrong.start, wrong.end, other)):
            yield Fix(f"Use “{other}”", (edit,))
        swaps = [next(refigured(analysis, a, b.figure.value, ""), None) for a, b in ((before, after), (after, before))]
        if all(swaps):
            yield Fix("Swap the two figures", tuple(swap.edits[0] for swap in swaps if swap))

    links = ((cited.span, cited.text) for cited in wrong.pair)
    span = prose.source_span(wrong.start, wrong.end)
    return shown(NAME, span, f"{message}Change the word, or swap the figures.", links, lambda: list(fixes()))


def check(analysis: Analysis) -> Iterator[Finding]:
    yield from (_wrong_sum(analysis, wrong) for wrong in analysis.groundwork.wrong_sums)
    yield from (_wrong_direction(analysis, wrong) for wrong in wrong_directions(analysis.ledger))


RULE = Rule(
    name=NAME,
    severity="warning",
    line="A share, change, multiple, total or payback is not what the figures beside it give.",
    about="""\
The finding shows its working. It also marks "four changes" above a list of three, and "fell" above figures that rise.
The fix writes the right value in the sentence's own unit and form, and in the title and the summary if they repeat it.

Fair rounding ("nearly half" for 48%), percentage points and lists that are plainly partial ("including") are left
alone. [Figures and times](figures.md) says what Storylint can read.
""",
    failing="Monthly hosting costs fell from £80,000 to £60,000, a saving of 40%.",
    passing="Monthly hosting costs fell from £80,000 to £60,000, a saving of a quarter.",
    check=check,
    suits="prose",
    priority=1,
    proves_fixes=True,
    fixes_when_named=True,
    yields_to=("coverage",),
)
