"""The ONNX session and its sentence cache."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from storylint.document import Edit, apply_edits
from storylint.errors import StorylintError
from storylint.model.cache import DiskCache
from storylint.model.context_weights import read_context_weights
from storylint.model.fingerprint import fingerprint, stamps
from storylint.model.fitted import Fitted
from storylint.model.manifest import (
    BUNDLED,
    CURE,
    GRAPH,
    HEADS,
    SECOND_OPINION,
    STATES,
    TOKENIZER,
    Manifest,
    read_manifest,
)
from storylint.model.reading import Reading, weigh_opinions
from storylint.model.switch import uses_disk
from storylint.model.tokens import tokenize
from storylint.spelling import plain_mends

if TYPE_CHECKING:
    import onnxruntime

# onnxruntime reads this when it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

OUTPUTS = ["categories", "tags", "genres", "places", "embedding"]
HEAD_OUTPUTS = ["points", "shares", "meaning"]
# How many readings are kept that nothing else holds. None is of a text longer than the encoder reads.
RECENT_SENTENCES = 2048
# The encoder reads 128 tokens; the rest of a huge sentence need not even be tokenised.
MAX_CHARACTERS = 2000
# Reading this many sentences in company shows that the work is bulk, and is worth a second session's memory.
BULK_SENTENCES = 150
# In a draft this long, the rest of a check is better use of a second core than a share of one sentence is.
LONG_SENTENCES = 300
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def open_session(graph: Path, threads: int = min(CORES, 4)) -> onnxruntime.InferenceSession:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    # Threads spin between the operators of a call, and sleep as soon as it ends.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])


def _unmended(offsets: NDArray[np.int32], mends: Sequence[Edit]) -> NDArray[np.int32]:
    """Offsets into the mended sentence, as offsets into the sentence that was typed."""
    for mend in mends:
        is_after = offsets >= mend.start + len(mend.text)
        offsets = np.where(is_after, offsets + (mend.end - mend.start - len(mend.text)), np.minimum(offsets, mend.end))
    return offsets


class _Network:
    """What only a sentence that is in no cache needs."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        try:
            self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self.session = open_session(folder / GRAPH)
            self.heads = open_session(folder / HEADS, threads=1) if manifest.points else None
            self.second = open_session(folder / SECOND_OPINION, threads=1) if manifest.has_context else None
        except Exception as error:  # Both libraries raise subclasses of nothing narrower.
            raise StorylintError(f"{folder}: the model does not load ({error}). {CURE}") from error


class Model:
    """Safe to share between threads.

    A reading is cached while it is recent or anything still holds it, so an open document of any length
    stays cached and a closed one does not.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._stamps = folder, stamps(folder)
        self.manifest = read_manifest(folder)
        self.fitted = Fitted(folder, self.manifest)
        self.context_weights = read_context_weights(folder) if self.manifest.has_context else {}
        self._network: _Network | None = None
        self._read_in_company = 0
        self._cache: WeakValueDictionary[str, Reading] = WeakValueDictionary()
        self._recent: deque[Reading] = deque(maxlen=RECENT_SENTENCES)
        self._lock, self._opening = threading.Lock(), threading.Lock()
        self._pool = ThreadPoolExecutor(CORES, "encoder")

    def open(self) -> _Network:
        """Reading does this when it has to. Call it to pay for it, or to hear of a fault, sooner."""
        with self._opening:
            self._network = self._network or _Network(self._folder, self.manifest)
        return self._network

    @cached_property
    def fingerprint(self) -> bytes:
        return fingerprint(self._folder, self.manifest.checksums)

    @cached_property
    def _disk(self) -> DiskCache:
        return DiskCache(self.fingerprint)

    @cached_property
    def _bulk_session(self) -> onnxruntime.InferenceSession:
        """A sentence on each core is quicker than all cores on one, and gives the same result."""
        self.open()
        return open_session(self._folder / GRAPH, threads=1)

    def read(self, text: str, session: onnxruntime.InferenceSession | None = None) -> Reading:
        """One uncached call. Never a batch, whose members would affect each other through shared int8 scales."""
        network, head = self.open(), text[:MAX_CHARACTERS]
        # A typo falls apart into strange tokens, so the encoder reads the word that was meant.
        mends = plain_mends(head)
        tokens = tokenize(network.tokenizer, apply_edits(head, mends))
        wanted = [*OUTPUTS, STATES] if network.heads or network.second else OUTPUTS
        categories, tags, genres, places, embedding, *states = (session or network.session).run(wanted, tokens.inputs)
        firsts = [i for i, word in enumerate(tokens.words) if word is not None and word != tokens.words[i - 1]]
        ends = [*firsts[1:], len(tokens.ids) - 1]
        words = [
            (tokens.offsets[first][0], tokens.offsets[end - 1][1]) for first, end in zip(firsts, ends, strict=False)
        ]
        reading = Reading(
            text,
            categories[0].copy(),
            genres[0].copy(),
            places[0].copy(),
            _unmended(np.array(words, np.int32).reshape(-1, 2), mends),
            tags[0, firsts].astype(np.float16),
            embedding[0].astype(np.float16),
        )
        if network.second:
            [opinions] = network.second.run(None, {STATES: states[0]})
            reading = replace(reading, considered=weigh_opinions(reading.categories, opinions[0]))
        if not network.heads:
            return reading
        points, shares, meaning = network.heads.run(HEAD_OUTPUTS, {STATES: states[0]})
        # The first and last tokens are no words.
        peaks = shares[0, 1:-1].argmax(0) + 1 if len(tokens.ids) > 2 else np.zeros(len(points[0]), int)
        foci = _unmended(np.array([tokens.offsets[peak][0] for peak in peaks], np.int32), mends)
        return replace(reading, points=points[0].copy(), foci=foci, meaning=meaning[0].astype(np.float16))

    def _read_many(self, texts: Sequence[str]) -> list[Reading]:
        self._read_in_company += len(texts)
        session = self._bulk_session if self._read_in_company >= BULK_SENTENCES else self.open().session
        # Each in the caller's memory, and no two threads can be in one context.
        contexts = [copy_context() for _ in texts]
        return list(self._pool.map(lambda context, text: context.run(self.read, text, session), contexts, texts))

    def _read_beside(self, text: str, work: Callable[[], None]) -> Reading:
        """onnxruntime lets go of the interpreter while it runs."""
        working = self._pool.submit(work)
        reading = self.read(text, self._bulk_session)
        if not working.cancel():
            wait([working])
        return reading

    def _known(self, texts: Sequence[str]) -> dict[str, Reading | None]:
        with self._lock:
            return dict(zip(texts, map(self._cache.get, texts), strict=True))

    def unread(self, texts: Sequence[str]) -> list[str]:
        """The distinct texts that `read_all` would have to run the encoder on."""
        return [text for text, reading in self._known(texts).items() if reading is None]

    def _remember(self, readings: Mapping[str, Reading]) -> None:
        with self._lock:
            self._cache.update(readings)
            self._recent.extend(reading for text, reading in readings.items() if len(text) <= MAX_CHARACTERS)

    def recall(self, texts: Sequence[str]) -> dict[str, Reading]:
        """Those that the disk has. Holding them keeps them in memory."""
        self._remember(found := self._disk.recall(texts))
        return found

    def keep(self, readings: Sequence[Reading]) -> None:
        """Unless the folder has changed under a running program, whose readings may then be of either model."""
        if stamps(self._folder) == self._stamps:
            self._disk.keep(readings)

    def read_all(self, texts: Sequence[str], meanwhile: Callable[[], None] | None = None) -> list[Reading]:
        """`meanwhile` only gets ahead with later work: it may not be run at all, and a failure in it is dropped."""
        known = self._known(texts)
        missing = [text for text, reading in known.items() if reading is None]
        if is_cached := bool(missing) and uses_disk.get():
            known.update(self.recall(missing))
            missing = [text for text in missing if known[text] is None]
        if meanwhile and len(missing) == 1 and len(texts) >= LONG_SENTENCES:
            fresh = [self._read_beside(missing[0], meanwhile)]
        else:
            fresh = self._read_many(missing) if len(missing) > 1 else list(map(self.read, missing))
        self._remember(by_text := dict(zip(missing, fresh, strict=True)))
        readings = [known[text] or by_text[text] for text in texts]
        if is_cached:
            self.keep(readings)
        return readings


@lru_cache(maxsize=2)
def load_model(folder: Path | None) -> Model:
    """The model in `folder`, or the bundled one."""
    return Model(folder or BUNDLED)
