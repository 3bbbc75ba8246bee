"""Loads what a first check needs, in the order that gets there soonest."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

from storylint.lsp.failures import log_failure
from storylint.lsp.options import Options
from storylint.memory import Memory


def _load_rules() -> None:
    from storylint.document import parse
    from storylint.spelling import misspellings
    from storylint.story.markers.gazetteer import bundled_gazetteer

    import_module("storylint.lsp.checking")
    import_module("storylint.settings.handover")
    for kind in ("Skill", "Role"):
        bundled_gazetteer(kind)
    list(misspellings(parse("This loads the dictionary.", "markdown").sentences, frozenset()))


def _load_core(options: Options) -> None:
    from storylint.model.encoder import load_model

    # onnxruntime lets go of the interpreter while it loads. If it fails, the first check says why.
    with ThreadPoolExecutor(1, "model") as loader:
        if "model" not in options.values:
            loader.submit(lambda: load_model(None).open())
        _load_rules()


def warm_up(options: Options, is_warm: threading.Event) -> None:
    Memory().use()
    try:
        if options.enable:
            _load_core(options)
    except Exception as error:
        log_failure(error)
    if not gc.isenabled():
        # What start-up made lives for good, so no collection need look at it.
        gc.freeze()
        gc.enable()
    is_warm.set()
