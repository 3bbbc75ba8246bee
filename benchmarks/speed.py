"""Storylint's speed and memory beside Vale's, harper.js's and PyTorch's, in one run. It needs Linux, Vale and npm."""

import argparse
import json
import shutil
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from made_stories import as_story, story_sentences, story_text
from processes import STORYLINT, Editor, run
from tokenizers import Tokenizer

from storylint.model.manifest import BUNDLED, GRAPH, TOKENIZER
from storylint.model.tokens import tokenize

tokens_of = partial(tokenize, Tokenizer.from_file(str(BUNDLED / TOKENIZER)))
HARPER = Path(__file__).parent.parent / ".tools" / "harper"
HARPER_RELEASE = "harper.js@2.10"
HARPER_SCRIPT = """
import { readFileSync } from "node:fs";
import { LocalLinter } from "harper.js";
import { binary } from "harper.js/binary";
const linter = new LocalLinter({ binary }), times = [];
for (const text of JSON.parse(readFileSync(process.argv[1], "utf8"))) {
  const began = performance.now();
  await linter.lint(text, { language: "markdown" });
  times.push((performance.now() - began) / 1000);
}
console.log(JSON.stringify(times));
"""
TYPED = " and then some more words follow it"
USUAL, LONG, BULK, REPEATS, BATCH = 30, 1000, 1000, 5, 32


def row(figure: str, ours: str, peer: str, ratio: str) -> None:
    print(f"| {figure} | {ours} | {peer} | {ratio} |", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms"


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def keystrokes(size: int) -> tuple[list[str], list[str]]:
    """The story, and its middle sentence, as each letter is typed at that sentence's end."""
    # The same sentence at every size, since the model's time depends on its length.
    sentence = story_sentences(USUAL)[USUAL // 2]
    others = [other for other in story_sentences(size) if other != sentence][: size - 1]
    text = as_story([*others[: size // 2], sentence, *others[size // 2 :]])
    sentences = [f"{sentence[:-1]}{TYPED[:count]}." for count in range(len(TYPED)) if TYPED[count - 1] != " "]
    return [text.replace(sentence, typed) for typed in sentences], sentences


def vale_seconds(vale: str, text: str, folder: Path) -> float:
    (folder / ".vale.ini").write_text("[*]\nBasedOnStyles = Vale\n")
    (folder / "story.md").write_text(text, "utf-8")
    return median(run(vale, "--no-exit", "story.md", cwd=folder).seconds for _ in range(REPEATS))


def harper(texts: list[str], folder: Path) -> tuple[float, float]:
    """A warm linter's seconds for each keystroke, and its peak memory."""
    if not (HARPER / "node_modules").is_dir():
        run("npm", "install", "--silent", "--prefix", HARPER, HARPER_RELEASE)
    (folder / "texts.json").write_text(json.dumps(texts))
    done = run("node", "--input-type=module", "--eval", HARPER_SCRIPT, folder / "texts.json", cwd=HARPER)
    return median(json.loads(done.output)[1:]), done.peak_mb


def typing(editor: Editor, texts: list[str]) -> float:
    editor.show(texts[0])
    # A long text's first diagnostics are only its opening's.
    while editor.cpu_when_idle(0.3):
        pass
    editor.show(texts[1])
    times = []
    for text in texts[2:]:
        time.sleep(0.1)
        times.append(editor.show(text))
    return median(times)


def model_call(sentences: list[str]) -> float:
    """With the same pause before each as a keystroke has, since a pause lets the processor's caches go cold."""
    from storylint.model.encoder import open_session

    session, times = open_session(BUNDLED / GRAPH), []
    for sentence in sentences[2:]:
        call = partial(session.run, None, tokens_of(sentence).inputs)
        time.sleep(0.1)
        times.append(timed(call))
    return median(times)


def measure_typing(vale: str, folder: Path) -> None:
    (texts, sentences), editor = keystrokes(USUAL), Editor()
    ours, idle, peak = typing(editor, texts), editor.cpu_when_idle(5), editor.close()
    harper_seconds, harper_peak = harper(texts, folder)
    for name, theirs in {"Vale": vale_seconds(vale, texts[0], folder), "harper.js": harper_seconds}.items():
        row(f"keystroke, {USUAL} sentences", ms(ours), f"{name}: {ms(theirs)}", f"{theirs / ours:.1f} times faster")
    row("peak memory", f"{peak:.0f} MB", f"harper.js: {harper_peak:.0f} MB", f"{peak / harper_peak:.2f} of it")
    row("CPU in 5 idle seconds", ms(idle), "", "")
    long_texts, editor = keystrokes(LONG)[0], Editor()
    long, theirs = typing(editor, long_texts), vale_seconds(vale, long_texts[0], folder)
    editor.close()
    row(f"keystroke, {LONG:,} sentences", ms(long), f"Vale: {ms(theirs)}", f"{theirs / long:.1f} times faster")
    row(f"keystroke, {LONG:,} sentences", ms(long), f"in {USUAL}: {ms(ours)}", f"{long / ours:.2f} times as long")
    bare = model_call(sentences)
    row(f"keystroke, {USUAL} sentences", ms(ours), f"a bare model call: {ms(bare)}", f"{ours / bare:.1f} times as long")


def measure_start() -> None:
    def start() -> float:
        began, editor = time.perf_counter(), Editor()
        editor.show(text)
        seconds = time.perf_counter() - began
        editor.close()
        return seconds

    text, imports = story_text(USUAL), "import pygls.lsp.server, onnxruntime"
    ours = median(start() for _ in range(REPEATS))
    bare = median(run(sys.executable, "-c", imports).seconds for _ in range(REPEATS))
    row("start to first diagnostics", ms(ours), f"bare imports: {ms(bare)}", f"{ours / bare:.1f} times as long")


def measure_bulk() -> None:
    import torch
    from transformers import DistilBertConfig, DistilBertModel

    from storylint.model.encoder import load_model

    model, sentences = load_model(None), story_sentences(BULK, seed=1)
    ours = BULK / timed(lambda: model.read_all(sentences))
    # Its speed does not depend on its weights, so none are downloaded.
    network = DistilBertModel(DistilBertConfig()).train(False)
    ids = sorted((torch.tensor(tokens_of(sentence).ids) for sentence in sentences), key=len)

    def in_batches(size: int) -> float:
        batches = (torch.nn.utils.rnn.pad_sequence(ids[i : i + size], batch_first=True) for i in range(0, BULK, size))
        with torch.inference_mode():
            return BULK / timed(lambda: [network(batch, attention_mask=batch > 0)[0].shape for batch in batches])

    for way, theirs in {f"batches of {BATCH}": in_batches(BATCH), "one at a time": in_batches(1)}.items():
        row("sentences a second", f"{ours:.0f}", f"fp32 PyTorch, {way}: {theirs:.0f}", f"{ours / theirs:.1f} times")


def measure_growth(folder: Path) -> None:
    for size in (USUAL, 10 * USUAL, 100 * USUAL):
        (folder / "story.md").write_text(story_text(size), "utf-8")
        done = run(*STORYLINT, "check", "--fail-on=never", folder / "story.md")
        row(f"`check`, {size:,} sentences", f"{done.seconds:.1f} s, {done.peak_mb:.0f} MB", "", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vale", default="vale", help="the program, if it is not on PATH")
    if not (vale := shutil.which(parser.parse_args().vale)):
        parser.error("Vale was not found. Install it, and give its path with --vale.")
    row("figure", "Storylint", "beside it", "ratio")
    row(*["---"] * 4)
    with TemporaryDirectory() as scratch:
        # A child's peak memory counts its parent's, so the parts that load models here come last.
        measure_growth(Path(scratch))
        measure_start()
        measure_typing(str(Path(vale).absolute()), Path(scratch))
        measure_bulk()


if __name__ == "__main__":
    main()
