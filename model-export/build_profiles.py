"""Learn the bundled profiles from a corpus, with a model folder's labels."""

from dataclasses import replace

import numpy as np
from workshop import Workshop, step_parser

from storylint.library import find_drafts
from storylint.library.learn import learn_profile
from storylint.library.statistics import spread
from storylint.profile.storage import save_profile
from storylint.profile.types import Distribution, Spread
from storylint.story.metrics.overall import depth_part
from storylint.story.settings import Settings

# Name -> the corpus's folder, and the genre.
SOURCES = {
    "case-study": ("stories", "story"),
    "contextual-master": ("written", "story"),
    "incident": ("incidents", "incident"),
}
CREDIT = "Statistics of published documents, whose sources are credited in Storylint's NOTICE."
PAPER = "Pawar et al., Evaluation Metrics for Depth and Flow of Knowledge in Non-fiction Narrative Texts"
# p10, q1, q2, q3, mean, deviation.
TABLE_2 = {
    "Skills_density": (0.000, 0.048, 0.103, 0.174, 0.125, 0.103),
    "Tasks_density": (0.300, 0.387, 0.500, 0.615, 0.509, 0.178),
    "Roles_density": (0.037, 0.067, 0.100, 0.148, 0.111, 0.066),
    "Concepts_density": (0.000, 0.875, 1.333, 1.681, 1.193, 0.746),
    "Background_density": (0.053, 0.091, 0.136, 0.188, 0.143, 0.073),
    "Problem_density": (0.091, 0.143, 0.200, 0.269, 0.209, 0.097),
    "Expert_Knowledge_density": (0.043, 0.074, 0.107, 0.143, 0.113, 0.056),
    "Solution_density": (0.192, 0.250, 0.320, 0.400, 0.327, 0.108),
    "Benefit_density": (0.050, 0.091, 0.138, 0.190, 0.143, 0.073),
    "Client_Appreciation_density": (0.000, 0.037, 0.061, 0.091, 0.066, 0.042),
}
SOLUTION_POSITION, FRES = Spread(0.60, 0.22), Spread(40.2, 8.4)


def put_published_figures(shop: Workshop, name: str) -> None:
    """The paper's figures replace the learned ones; what it does not publish stays as an estimate."""
    learned, path = shop.profile(name), shop.profiles / f"{name}.json"
    metrics = {name: Distribution(*TABLE_2[name][4:], *TABLE_2[name][:4]) for name in learned.metrics}
    scale = np.array([usual.deviation for usual in metrics.values()]) / np.sqrt(np.diag(learned.covariance))
    estimate = f"estimated from {learned.documents} model-written stories"
    profile = replace(
        learned,
        metrics=metrics,
        covariance=tuple(map(tuple, (np.outer(scale, scale) * learned.covariance).round(8).tolist())),
        positions=learned.positions | {"Solution": SOLUTION_POSITION},
        fres=FRES,
        origins={
            "metrics": "published, Table 2",
            "fres": "published, section 7.2",
            "covariance": f"the published deviations, with correlations {estimate}",
            **{f"positions.{category}": estimate for category in learned.positions},
            "positions.Solution": "published, section 6",
            **dict.fromkeys(("standing", "trigrams", "terms"), estimate),
        },
        credit=f"Published figures: {PAPER}.",
        marks_thin=True,
    )
    save_profile(profile, path)
    substances = [shop.analysed(text, name).substance for *_, text in shop.documents("written")]
    depth, flow = [depth_part(s.densities, profile) for s in substances], [s.flow for s in substances]
    save_profile(replace(profile, standing={"depth": spread(depth), "flow": spread(flow)}), path)


def main(argv: list[str] | None = None) -> None:
    shop = Workshop.of(step_parser(__doc__).parse_args(argv))
    shop.profiles.mkdir(parents=True, exist_ok=True)
    for name, (group, genre) in SOURCES.items():
        # Learning finds these readings in the model's memory, and the later steps find them on disk.
        for *_, text in shop.documents(group):
            shop.analysed(text, genre)
        paths, settings = list(find_drafts(shop.corpus / group / "train")), Settings(model=shop.folder)
        learned = learn_profile(paths, shop.profiles / f"{name}.json", genre=genre, credit=CREDIT, settings=settings)
        print(f"{name}: {learned.profile.documents} documents", *learned.skipped, sep="\n  ")
    put_published_figures(shop, "contextual-master")


if __name__ == "__main__":
    main()
