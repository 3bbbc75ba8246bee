"""Write a seeded, degraded copy of each story, as the INITIAL folder of `storylint compare`.

The copies are no real drafts. Each loses every sentence of one required category, and has a share of the
rest displaced. The categories are the model's own, which flatters a comparison by the same model.
"""

import argparse
import random
from pathlib import Path

from storylint.checker import check_file
from storylint.errors import StorylintError
from storylint.library import find_drafts
from storylint.settings.layer import Layer
from storylint.settings.resolve import Context
from storylint.story.analysis import Analysis


def degrade(analysis: Analysis, displaced_share: float, rng: random.Random) -> str:
    """Markdown with the story's own headings and paragraph breaks, and no other markup."""
    document = analysis.document
    cut = rng.choice([category for category in analysis.profile.required if analysis.counts[category]] or [""])
    kept = [s for s, label in zip(document.sentences, analysis.labels, strict=True) if cut not in label.categories]
    order = kept.copy()
    for sentence in rng.sample(kept, round(displaced_share * len(kept))):
        order.remove(sentence)
        order.insert(rng.randrange(len(order) + 1), sentence)
    blocks = {heading.start: f"{'#' * heading.level} {heading.text}" for heading in document.headings}
    for place, sentence in zip(kept, order, strict=True):
        start = document.blocks[place.block].start
        blocks[start] = f"{blocks.get(start, '')} {sentence.text}".lstrip()
    return "\n\n".join(text for _, text in sorted(blocks.items())) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder of finished stories")
    parser.add_argument("target", type=Path, help="a new folder for the copies")
    parser.add_argument("--profile", default="case-study")
    parser.add_argument("--displace", type=float, default=0.25, metavar="SHARE", help="default: 0.25")
    parser.add_argument("--seed", type=int, default=7)
    arguments = parser.parse_args()
    if arguments.target.is_dir() and any(arguments.target.iterdir()):
        parser.error(f"{arguments.target} is not empty. Name a new folder, so that nothing is written over.")
    try:
        for path in find_drafts(arguments.source):
            name = path.relative_to(arguments.source)
            if analysis := check_file(path, Context("", flags=Layer(profile=arguments.profile))).analysis:
                rng, copy = (
                    random.Random(f"{arguments.seed} {name.as_posix()}"),
                    arguments.target / name.with_suffix(".md"),
                )
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_text(degrade(analysis, arguments.displace, rng), "utf-8")
    except StorylintError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
