"""The scores of a whole story: what each is called, which way is better, and what it means."""

from dataclasses import dataclass

from storylint.story.analysis import Analysis, Scores


@dataclass(frozen=True)
class Figure:
    # Its field in `Scores`, and its key in JSON.
    key: str
    name: str
    is_higher_better: bool
    meaning: str

    def of(self, scores: Scores) -> float | None:
        value: float | None = getattr(scores, self.key)
        return value


STANDING = (
    Figure("overall", "Overall", True, "Where it stands among finished ones, on depth and flow, less its open points."),
    Figure("depth", "Depth", True, "Whether it says enough about each thing that a reader looks for."),
    Figure("flow", "Flow", True, "Whether its sentences come in the order that a reader expects."),
)
PAPER = (
    Figure("dist_mean", "Dist_mean", False, "How far its mix of content is from that of the average finished one."),
    Figure("z_sum", "Z_sum", True, "How much more of everything it holds than the average, in deviations."),
    Figure("scf_all", "SCF_all", False, "How often a sentence is outside its usual band. Finished ones have some."),
    Figure("fres", "FRES", True, "Flesch reading ease, which falls as sentences and words grow longer."),
    Figure("perplexity", "Perplexity", False, "How surprising its run of categories is, given finished ones."),
    Figure("entropy", "Entropy", False, "How hard it is to tell the next sentence's category from this one's."),
)
FIGURES = {figure.key: figure for figure in (*STANDING, *PAPER)}


def all_figures(analysis: Analysis) -> dict[str, float | None]:
    """The scores by their keys, and then the densities."""
    scores = {key: figure.of(analysis.scores) for key, figure in FIGURES.items()}
    return scores | {name: metric.value for name, metric in analysis.metrics.items()}
