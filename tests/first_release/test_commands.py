"""Every command, flag, exit code, rule name and JSON key of the first release."""

import csv
import io
import json
import sys

import pytest
from first_release.common import (
    CASE,
    DRAFT,
    FAMILIES,
    FINISHED,
    MODEL,
    PROFILE,
    STORED,
    checked,
    marked,
    run,
    story,
    write,
    write_libraries,
)
from first_release.offered import json_keys, json_outputs

from storylint import __version__

CATEGORIES = (
    "Background Problem Expert_Knowledge Solution Benefit Client_Appreciation "
    "Impact Detection Cause Resolution Lesson Follow_Up"
).split()
MARKERS = ["Skill", "Task", "Role", "Concept"]
COMPONENTS = (
    "Arena Timeframe Context Protagonist Antagonist Motivation Primary_Objective Means Modus_Operandi Resistance "
    "Symbolism Red_Herring Result empty"
).split()
RULES = [
    *FAMILIES,
    *(f"{family}/{subject}" for family in ("depth", "order", "detail") for subject in CATEGORIES + MARKERS),
    *(f"coverage/{component}" for component in COMPONENTS),
    "detail/section",
    "readability/long-sentence",
    "readability/long-word",
]
FIGURES = "overall depth flow dist_mean z_sum scf_all fres perplexity entropy".split()
LOWER_IS_BETTER = {"dist_mean", "scf_all", "perplexity", "entropy"}
# With these, no figure depends on the bundled weights or profiles.
FIXED = ("--profile", PROFILE, "--model", MODEL)


def succeeds(*argv):
    result = run(*argv)
    assert result.code == 0, result.err
    return result


def rows(result):
    return list(csv.DictReader(io.StringIO(result.out)))


def test_every_json_key_keeps_its_type():
    outputs = json_outputs()
    now = {path: types for name, output in outputs.items() for path, types in json_keys(output, name).items()}
    changed = {}
    for path, *types in map(str.split, (STORED / "json-keys.txt").read_text("utf-8").splitlines()):
        # A reader of fractions can read a whole number, but not the other way round.
        allowed = {*types, "integer"} if "number" in types else set(types)
        if path not in now or not now[path] <= allowed:
            changed[path] = now.get(path, "gone")
    assert changed == {}
    assert {output["version"] for name, output in outputs.items() if name != "progress"} == {1}

    documents = outputs["check"]["documents"]
    assert [document["status"] for document in documents] == ["checked", "checked", "checked", "skipped", "error"]
    for document in documents[-2:]:
        empty = {"profile": None, "sentences": [], "metrics": {}, "scores": None, "summary": None, "findings": []}
        assert {key: document[key] for key in empty} == empty


def test_version_and_help():
    assert succeeds("--version").out == f"storylint {__version__}\n"
    for command in ("check", "server", "profile", "rank", "compare", "coverage"):
        assert command in succeeds("--help").out and f"storylint {command}" in succeeds(command, "-h").out


def test_every_rule_name_is_accepted():
    write("storylint.toml", "[severity]\n" + "".join(f'"{rule}" = "off"\n' for rule in RULES))
    document = checked(write("draft.md", f"{DRAFT}\n<!-- storylint-disable {' '.join(RULES)} -->\n"))
    assert (document["status"], document["notices"]) == ("checked", [])
    assert [f["rule"] for f in document["findings"] if f["rule"] in RULES] == []


def test_comments_turn_a_rule_off_and_on():
    text = story(
        "<!-- storylint-disable spelling -->", "We recieve it.", "<!-- storylint-enable -->", "It is seperate."
    )
    assert marked(checked(write("a.md", text)), text, "spelling") == [("seperate", "info")]


def test_check_formats():
    write("draft.md", DRAFT)

    def report(*flags):
        result = run("check", "draft.md", *flags)
        assert result.code == 1
        return result

    assert "recieve" in report().out and report().out == report("--format", "text").out
    assert "::notice title=storylint spelling,file=draft.md,line=17," in report("--format", "github").out
    assert "On time at Harbour Foods" in report("--format", "html").out.partition("<html")[2]
    sarif = report("--format", "sarif").json
    (typo,) = (result for result in sarif["runs"][0]["results"] if result["ruleId"] == "spelling")
    assert sarif["version"] == "2.1.0" and typo["locations"][0]["physicalLocation"]["region"]["startLine"] == 17
    assert typo["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {"text": "receive"}


@pytest.mark.parametrize(
    ("severity", "codes"), [("warning", [1, 1, 1, 0]), ("info", [0, 1, 1, 0]), ("hint", [0, 0, 1, 0])]
)
def test_check_fail_on(severity, codes):
    write("a.md", "We recieve it.")
    # Whatever else a later release finds in it is turned off.
    others = {finding["rule"]: "off" for finding in checked("a.md")["findings"]}
    severities = others | {"spelling": severity}
    write("storylint.toml", "[severity]\n" + "".join(f'"{rule}" = "{level}"\n' for rule, level in severities.items()))
    assert [run("check", "a.md", "--fail-on", level).code for level in ("warning", "info", "hint", "never")] == codes
    assert run("check", "a.md").code == codes[0]
    assert run("check", "a.md", "missing.md", "--fail-on", "never").code == 2


def test_check_paths_and_profiles(monkeypatch):
    names = [f"a.{suffix}" for suffix in ("markdown", "md", "mdx", "text", "txt")]
    for name in names:
        write(f"stories/{name}", FINISHED)
    for paths, count in ((["stories"], 5), (["**/a.m*"], 3), (["stories/a.?d", "stories/a.txt"], 2)):
        documents = run("check", *paths, "--format", "json").json["documents"]
        assert [(document["status"], document["auto"]) for document in documents] == [("checked", True)] * count
    for name in ("case-study", "contextual-master", "incident"):
        assert checked("stories/a.md", "--profile", name)["profile"] == name
    assert checked("stories/a.md", "--profile", "auto")["auto"] is True
    assert checked("stories/a.md", "--profile", "off")["status"] == "skipped"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(DRAFT.encode())))
    assert marked(checked("-"), DRAFT, "spelling") == [("recieve", "info")]


def test_profile_learn_and_show():
    write_libraries()
    assert "team.json" in succeeds("profile", "learn", "final", "-o", "team.json", "--genre", "story").out
    shown = succeeds("profile", "show", "team.json", "--format", "json").json
    assert (shown["name"], shown["genre"], shown["documents"]) == ("team", "story", 3)
    flags = ("--name", "ours", "--genre", "incident", "--credit", "Our wiki", "--model", MODEL, "--format", "text")
    succeeds("profile", "learn", "final", "--output", "other.json", *flags)
    shown = succeeds("profile", "show", "other.json", "--format", "json").json
    assert [shown[key] for key in ("name", "genre", "credit", "model")] == ["ours", "incident", "Our wiki", "tiny"]
    assert "Cause_density" in succeeds("profile", "show", "incident").out
    assert "Benefit_density" in succeeds("profile", "show", "case-study", "--format", "text").out


def test_rank_by_each_figure():
    write_libraries()
    for by in (*FIGURES, "Benefit_density", "Skills_density"):
        ranking = succeeds("rank", "initial", "--by", by, *FIXED, "--format", "json").json
        figures = [document[by] for document in ranking["documents"]]
        assert ranking["by"] == by and len(figures) == 4
        assert figures == sorted(figures, reverse=by not in LOWER_IS_BETTER)


def test_rank_filters_and_formats():
    write("all/plain.md", FINISHED.replace("PostgreSQL", "C"))
    write("all/concept.md", FINISHED)
    write("all/skill.md", FINISHED.replace("PostgreSQL", "Zorbel"))

    def ranked(*flags):
        return sorted(row["path"][4:] for row in rows(succeeds("rank", "all", *FIXED, *flags, "--format", "csv")))

    assert ranked() == ["concept.md", "plain.md", "skill.md"]
    assert ranked("--skill", "zorbel") == ["skill.md"] and ranked("--concept", "PostgreSQL") == ["concept.md"]
    assert ranked("--skill", "COBOL", "--skill", "Zorbel") == ranked("--concept", "x", "--concept", "PostgreSQL") == []
    header = succeeds("rank", "all", "--format", "csv").out.splitlines()[0].split(",")
    assert {"rank", "path", "profile", "sentences", *FIGURES, "Benefit_density"} <= set(header)
    table = succeeds("rank", "all").out
    assert "plain.md" in table and table == succeeds("rank", "all", "--format", "table").out


def test_compare():
    write_libraries()
    files = ("compare", "initial/0.md", "final/0.md")
    assert "recieve" in succeeds(*files).out and "recieve" in succeeds(*files, "--format", "text").out
    revision = succeeds(*files, *FIXED, "--format", "json").json
    assert revision["profile"] == "team" and set(FIGURES) <= {metric["metric"] for metric in revision["metrics"]}
    for key, typo in (("resolved", "teh"), ("remaining", "recieve"), ("new", "seperate")):
        assert [typo in finding["message"] for finding in revision[key] if finding["rule"] == "spelling"] == [True]

    folders = ("compare", "initial", "final", "--scores", "scores.csv", *FIXED)
    assert "Essay" in succeeds(*folders).out
    result = succeeds(*folders, "--format", "json").json
    tests = {test["metric"]: test for test in result["tests"]}
    assert result["pairs"] == 3 and set(FIGURES) - {"depth", "flow"} <= tests.keys()
    essay = [tests["Essay"][key] for key in ("pairs", "initial_mean", "final_mean", "t", "p_value")]
    assert essay == pytest.approx([2, 0.4, 0.65, 5, 0.0628], abs=1e-4)


def test_coverage():
    write("cases.jsonl", json.dumps({key: value for key, value in CASE.items() if key != "human"}))

    def scored(*flags, file="cases.jsonl"):
        return succeeds("coverage", file, *flags, "--format", "json").json

    def statuses(*flags, **file):
        careless = next(result for result in scored(*flags, **file)["results"] if result["summary"] == "careless")
        return {name: component["status"] for name, component in careless["components"].items()}

    assert scored() == scored("--matcher", "facts") and scored()["systems"]["careful"]["score"] == 100
    assert (statuses()["Means"], statuses()["Protagonist"]) == ("kept", "missing")
    assert set(statuses("--components", "Arena,Means")) == {"Arena", "Means"}
    assert statuses("--components", "objective") == statuses()
    assert statuses("--matcher", "paper")["Arena"] == "kept"
    strict = statuses("--matcher", "paper", "--threshold", "Arena=95", "--threshold", "Means=80")
    assert (strict["Arena"], strict["Means"]) == ("missing", "kept")
    for flag, enough, too_few in (("--select", 2, 1), ("--truncate", 100, 2)):
        assert scored("--matcher", "paper", flag, enough)["discarded"] == []
        assert [case["id"] for case in scored("--matcher", "paper", flag, too_few)["discarded"]] == ["depot"]

    text = succeeds("coverage", "cases.jsonl").out
    assert "careless" in text and text == succeeds("coverage", "cases.jsonl", "--format", "text").out
    first = rows(succeeds("coverage", "cases.jsonl", "--format", "csv"))[0]
    assert {"id", "system", "score", "component", "status", "component_score", "matches"} <= first.keys()
    assert (first["id"], first["system"], first["status"]) == ("depot", "careful", "kept")
    write(
        "cases.csv",
        "id,system,summary,source1,Arena,component:Tool\nc,careless,We use Kafka.,Kafka in Leeds.,Leeds,Kafka\n",
    )
    assert statuses(file="cases.csv") == {"Arena": "missing", "Tool": "kept"}
