"""What the installed Storylint offers, in the terms of the stored listings."""

import inspect
import json
from collections import defaultdict
from pathlib import Path

import docx
from first_release.common import CASE, DRAFT, FINISHED, MODEL, run, write, write_libraries

from storylint.checker import check_text
from storylint.settings.resolve import Context

_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def parameters(function):
    """`name`, `name=default`, or `*name=default` when by keyword only. A default that is no literal is `...`."""
    for p in inspect.signature(function).parameters.values():
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            is_literal = p.default in (None, ()) or isinstance(p.default, str | int)
            default = "" if p.default is p.empty else f"={p.default!r}" if is_literal else "=..."
            yield ("*" if p.kind is p.KEYWORD_ONLY else "") + p.name + default


def returned():
    """One of each thing that the promised names return. Where its class lives is not promised, so it is not asked."""
    store = Context("listed", workspace=Path.cwd()).store()
    store.correct("story", "A sentence of another story.", ["Problem"])
    store.ignore("spelling", "flurbish")
    report = check_text(DRAFT)
    analysis, profile = report.analysis, report.analysis.profile
    return {
        "Advice": profile.advice["Benefit"],
        "Analysis": analysis,
        "Choice": check_text(FINISHED).choice,
        "Correction": store.decisions().labels[0],
        "Decisions": store.decisions(),
        "Distribution": profile.metrics["Benefit_density"],
        "Ignored": store.decisions().ignored[0],
        "Label": analysis.labels[0],
        "Manifest": report.plan.model.manifest,
        "Marker": next(marker for label in analysis.labels for marker in label.markers),
        "Metric": analysis.metrics["Benefit_density"],
        "Model": report.plan.model,
        "Plot": analysis.plot,
        "Profile": profile,
        "Reading": report.readings[0],
        "Scores": analysis.scores,
        "Settings": report.plan.settings,
        "SourceMap": check_text("We *built* it.").plan.document.sentences[0].source_map,
        "Spread": profile.fres,
        "Store": store,
        "Substance": analysis.substance,
    }


def json_outputs():
    """Each command's JSON, from inputs in the working folder that fill every list."""
    write_libraries()
    write("draft.md", DRAFT)
    write("outage.md", DRAFT.replace("case-study", "incident") + "\n<!-- storylint-disable speling -->\n")
    write("README.md", FINISHED)
    word = docx.Document()
    word.add_paragraph("We built a route planner.")
    word.save("draft.docx")
    write("cases.jsonl", f"{json.dumps(CASE)}\n{json.dumps(CASE | {'id': 'other', 'sources': ['No one came.']})}\n")
    commands = {
        "check": ["check", "draft.md", "outage.md", "draft.docx", "README.md", "missing.md"],
        # The stored model is sure to propose a skill, whatever the bundled one comes to know.
        "learn": ["profile", "learn", "final", "-o", "team.json", "--model", MODEL],
        "show": ["profile", "show", "contextual-master"],
        "rank": ["rank", "final", "--profile", "case-study"],
        "compare-files": ["compare", "initial/0.md", "final/0.md", "--profile", "case-study"],
        "compare-folders": ["compare", "initial", "final", "--profile", "case-study", "--scores", "scores.csv"],
        "coverage": ["coverage", "cases.jsonl", "--matcher", "paper"],
    }
    runs = {name: run(*argv, "--format", "json") for name, argv in commands.items()}
    progress = [json.loads(line) for line in runs["learn"].err.splitlines() if line.startswith("{")]
    outputs = {name: result.json for name, result in runs.items()}
    # Which figures a bundled profile estimates may change.
    outputs["show"]["origins"] = {"*": next(iter(outputs["show"]["origins"].values()))}
    return outputs | {"progress": progress}


def json_keys(value, path, found=None):
    """Path -> the types of its values, leaving out null. The path to a value shows what holds it."""
    found = defaultdict(set) if found is None else found
    if isinstance(value, dict):
        for key, item in value.items():
            json_keys(item, f"{path}.{key}", found)
    elif isinstance(value, list):
        for item in value:
            json_keys(item, f"{path}[]", found)
    elif value is not None:
        found[path].add(_JSON_TYPES[type(value)])
    return found
