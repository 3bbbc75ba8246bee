"""Stories of any length, from the model-written sentences in `model-export/data`."""

import random
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent.parent / "model-export" / "data"
# A story's usual arc, by the codes of `corpus.py`.
ARC = "BPPSSSSRRA"
PARAGRAPH = 5


@cache
def sentences_of(code: str, genre: str = "stories") -> list[str]:
    lines = (line for path in sorted(DATA.glob(f"*/{genre}*.tsv")) for line in path.read_text("utf-8").splitlines())
    return [line[2:] for line in lines if line.startswith(f"{code}\t") and line.endswith(".") and '"' not in line]


def story_sentences(size: int, seed: int = 0) -> list[str]:
    """In the usual order, and all different up to about 3,000."""
    rng, codes = random.Random(seed), [ARC[index * len(ARC) // size] for index in range(size)]
    chosen = []
    for code in dict.fromkeys(codes):
        pool, wanted = sentences_of(code), codes.count(code)
        chosen += rng.sample(pool, min(wanted, len(pool))) + rng.choices(sentences_of("S"), k=wanted - len(pool))
    return chosen


def as_story(sentences: list[str]) -> str:
    paragraphs = (" ".join(sentences[start : start + PARAGRAPH]) for start in range(0, len(sentences), PARAGRAPH))
    return "\n\n".join(("---\nstorylint: case-study\n---\n\n# A story", *paragraphs)) + "\n"


def story_text(size: int, seed: int = 0) -> str:
    return as_story(story_sentences(size, seed))
