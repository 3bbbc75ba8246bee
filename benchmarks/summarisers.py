"""Kirilov et al.'s comparison of extractive and Transformer summarisers, under ESCM and ROUGE, on a file of cases."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import combinations
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import msgspec
import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer
from tqdm import tqdm

from storylint.cli.coverage import positive_count
from storylint.coverage.cases import read_cases
from storylint.coverage.evaluation import ROUGE_NAMES, evaluate, rouge_reference
from storylint.coverage.score import Method, prepare_sources
from storylint.coverage.types import Case
from storylint.document import parse
from storylint.errors import StorylintError
from storylint.files import read_json, write_atomically

Summariser = Callable[[str], str]
FORMAT = 1
# As in Mihalcea and Tarau's TextRank.
DAMPING = 0.85
# The library stops at 20 tokens for a model that names no length. This is the length that BART names.
LIBRARY_TOKENS, SUMMARY_TOKENS = 20, 142
_STEMS = DefaultTokenizer(use_stemmer=True)


def _sentences(text: str) -> list[str]:
    return [sentence.text for sentence in parse(text, "plaintext").sentences]


def lead(text: str, count: int) -> str:
    return " ".join(_sentences(text)[:count])


def textrank(text: str, count: int) -> str:
    """PageRank over sentences, tied by the words that they share over the logarithms of their lengths."""
    sentences = _sentences(text)
    words = [_STEMS.tokenize(sentence) for sentence in sentences]
    ties = np.zeros((len(words), len(words)))
    for (one, own), (two, other) in combinations(enumerate(words), 2):
        if (lengths := len(own) * len(other)) > 1:
            ties[one, two] = ties[two, one] = len(set(own) & set(other)) / np.log(lengths)
    shares = ties / np.maximum(ties.sum(0), 1e-9)
    ranks = np.linalg.solve(np.eye(len(words)) - DAMPING * shares, np.full(len(words), 1 - DAMPING))
    # Of equals, the earlier.
    best = np.argsort(-ranks.round(9), kind="stable")[:count]
    return " ".join(sentences[place] for place in sorted(best))


@dataclass
class Transformer:
    """With the decoding settings that its makers published. It is not loaded if all its summaries are saved."""

    name: str
    prefix: str

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        cure = "Name a sequence-to-sequence model on the hub, such as facebook/bart-large-cnn, or its folder."
        try:
            from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

            model = AutoModelForSeq2SeqLM.from_pretrained(self.name)
            return AutoTokenizer.from_pretrained(self.name), model
        except ImportError as error:
            raise StorylintError(f"--model needs the `train` group of dependencies ({error}).") from error
        except (OSError, ValueError) as error:
            raise StorylintError(f"{self.name}: does not load ({str(error).splitlines()[0]}) {cure}") from error

    def __call__(self, text: str) -> str:
        tokenizer, model = self._parts
        most = getattr(model.config, "max_position_embeddings", None)
        inputs = tokenizer(self.prefix + text, truncation=True, max_length=most, return_tensors="pt")
        own = model.generation_config
        has_length = own.max_new_tokens or (own.max_length or 0) > LIBRARY_TOKENS
        length = {} if has_length else {"max_new_tokens": SUMMARY_TOKENS}
        [summary] = model.generate(**inputs, **length, do_sample=False)
        return str(tokenizer.decode(summary, skip_special_tokens=True)).strip()


@dataclass(frozen=True)
class Saved:
    format: int
    # By a hash of the model's name and all that it was given, so that a changed case is summarised again.
    summaries: dict[str, str]


def saving(model: Transformer, path: Path) -> Summariser:
    saved = read_json(path, Saved, FORMAT, "Give --save another file.") if path.exists() else Saved(FORMAT, {})

    def save() -> None:
        write_atomically(path, msgspec.json.format(msgspec.json.encode(saved)))

    def summarise(text: str) -> str:
        key = sha256(ascii((model.name, model.prefix, text)).encode()).hexdigest()
        if key not in saved.summaries:
            saved.summaries[key] = model(text)
            save()
        return saved.summaries[key]

    # A folder that cannot be written is named before the model has spent any time.
    save()
    return summarise


def summarised(case: Case, summarisers: Mapping[str, Summariser], method: Method) -> Case:
    text = prepare_sources(case.sources, method.select, method.truncate)
    return replace(case, summaries={name: summarise(text) for name, summarise in summarisers.items()}, human={})


def _cell(scores: Sequence[float]) -> str:
    """The mean and its standard error."""
    if len(scores) < 2:
        return f"{scores[0]:.1f}" if scores else "-"
    return f"{fmean(scores):.1f} ± {stdev(scores) / len(scores) ** 0.5:.1f}"


def table(cases: Sequence[Case], method: Method) -> Iterator[str]:
    by_matcher = {matcher: evaluate(cases, replace(method, matcher=matcher)) for matcher in ("facts", "paper")}
    scorer = RougeScorer(list(ROUGE_NAMES), use_stemmer=True)
    header = ["summariser", "words", *(f"ESCM, `{matcher}`" for matcher in by_matcher), *ROUGE_NAMES.values()]
    rows = [header, ["---"] * len(header)]
    for system in cases[0].summaries:
        escm = ([r.score for r in found.results if r.summary == system] for found in by_matcher.values())
        scores = [scorer.score(rouge_reference(case), case.summaries[system]) for case in cases]
        rouge = ([100 * score[key].fmeasure for score in scores] for key in ROUGE_NAMES)
        words = fmean(len(case.summaries[system].split()) for case in cases)
        rows.append([system, f"{words:.0f}", *map(_cell, (*escm, *rouge))])
    yield from (f"| {' | '.join(row)} |" for row in rows)
    referenced = sum(bool(case.reference) for case in cases)
    yield f"\nCases: {len(cases)}. ROUGE is F1, against the reference in {referenced} and the labels in the rest."
    for matcher, found in by_matcher.items():
        yield from (f"The `{matcher}` matcher discarded {case.id}: {case.reason}." for case in found.discarded)


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cases", type=Path, metavar="CASES", help="as for `storylint coverage`, with sources")
    add("--model", metavar="NAME", help="a summariser on the model hub, or a folder; without it, none is run")
    add("--prefix", default="", metavar="TEXT", help="what the model wants before a text, such as 'summarize: '")
    add("--save", type=Path, metavar="FILE", help="keeps the model's summaries; default: NAME.summaries.json, here")
    add("--sentences", type=positive_count, default=3, metavar="N", help="for lead and TextRank (default: 3)")
    add("--select", type=positive_count, metavar="N", help="use only the first N sources of each case")
    add("--truncate", type=positive_count, default=500, metavar="N", help="cut them to N words in all (default: 500)")
    add("--limit", type=positive_count, metavar="N", help="use only the first N cases")
    add("--show", action="store_true", help="print each summary too")
    return parser.parse_args(argv)


def _compare(arguments: argparse.Namespace) -> None:
    cases, count = read_cases(arguments.cases)[: arguments.limit], arguments.sentences
    for case in cases:
        if not case.sources or not any(case.components.values()):
            lacking = "labels to score by" if case.sources else "sources to summarise"
            raise StorylintError(f"{arguments.cases}: the case “{case.id}” has no {lacking}. Add them, or remove it.")
    summarisers: dict[str, Summariser] = {
        f"lead-{count}": lambda text: lead(text, count),
        f"TextRank-{count}": lambda text: textrank(text, count),
    }
    if arguments.model:
        path = arguments.save or Path(f"{arguments.cases.stem}.summaries.json")
        summarisers[arguments.model] = saving(Transformer(arguments.model, arguments.prefix), path)
    method = Method(select=arguments.select, truncate=arguments.truncate)
    cases = [summarised(case, summarisers, method) for case in tqdm(cases, unit=" cases", disable=None, leave=False)]
    for case in cases if arguments.show else ():
        print(case.id, *(f"{system}: {summary}" for system, summary in case.summaries.items()), sep="\n  ", end="\n\n")
    print(*table(cases, method), sep="\n")


def main(argv: Sequence[str] | None = None) -> int:
    try:
        _compare(_arguments(argv))
    except StorylintError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. Run the same command again to go on from here.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
