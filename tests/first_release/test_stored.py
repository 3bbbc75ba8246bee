"""What a user stored with the first release opens whole, and takes effect."""

import json
import re
import shutil
from pathlib import Path

import pytest
import tomlkit
import yaml
from first_release.common import (
    BACKGROUND,
    BENEFIT,
    DECISIONS,
    DRAFT,
    FINISHED,
    MODEL,
    MUDDLED,
    PROBLEM,
    PROFILE,
    SOLUTION,
    STORED,
    checked,
    marked,
    markers,
    run,
    story,
    write,
)

from storylint.checker import check_file
from storylint.document import Edit, apply_edits
from storylint.profile.storage import load_profile, save_profile

NO_BENEFIT = story(BACKGROUND, PROBLEM, SOLUTION, "We wrote tests.")
OWN_WORDS = "A route wrangler did Zorbel mapping for flurbish orders that we recieve, at a cost of TBD."


def as_stored(value, stored):
    """The parts of `value` that `stored` has, in its shape, so that a later release may add others."""
    if isinstance(stored, dict):
        return {k: as_stored(value[k] if hasattr(value, "keys") else getattr(value, k), v) for k, v in stored.items()}
    if isinstance(stored, list):
        return [as_stored(*pair) for pair in zip(value, stored, strict=True)]
    return value


def test_profile_1_opens_whole_with_the_keys_meant_for_editing():
    advice = {
        "noun": "gain",
        "advice": "Say what Harbour gained.",
        "example": "Costs halved.",
        "prompt": "what was gained?",
        "headings": ["gains"],
        "too_early": "Too soon.",
        "too_late": "Too late.",
        "needs_figure": "How much?",
        "needs_owner": "",
        "home": "",
    }
    edits = {"advice": {"Benefit": advice}, "origins": {"fres": "A guess"}, "credit": "Our wiki"}
    stored = json.loads(PROFILE.read_bytes()) | edits
    write("team.json", json.dumps(stored))
    save_profile(load_profile("team.json"), Path("again.json"))
    del stored["format"]
    assert as_stored(load_profile("team.json"), stored) == as_stored(load_profile("again.json"), stored) == stored

    document = checked(write("a.md", NO_BENEFIT), "--profile", "team.json", "--model", MODEL)
    (lack,) = (finding for finding in document["findings"] if finding["rule"] == "depth/Benefit")
    assert lack["severity"] == "warning" and advice["advice"] in lack["message"]
    write("lenient.json", json.dumps(json.loads(PROFILE.read_bytes()) | {"required": ["Problem"]}))
    lenient = checked("a.md", "--profile", "lenient.json", "--model", MODEL)
    assert "warning" not in [severity for _, severity in marked(lenient, NO_BENEFIT, "depth/Benefit")]


def test_profile_1_grades_by_its_own_figures():
    document = checked(write("a.md", FINISHED), "--profile", PROFILE)
    assert document["profile"] == "team" and document["scores"]["overall"] in range(101)
    usual = json.loads(PROFILE.read_bytes())["metrics"]
    z_scores = ((document["metrics"][name]["value"] - u["mean"]) / u["deviation"] for name, u in usual.items())
    assert document["scores"]["z_sum"] == pytest.approx(sum(z_scores))


def test_decisions_1_and_the_dictionary_take_effect_and_survive_a_new_decision():
    text = story(BACKGROUND, SOLUTION, BENEFIT[1:], "Costs fell. We recieve flurbish orders.")

    def effects():
        document = checked(write("a.md", text), "--model", MODEL)
        rules = [finding["rule"] for finding in document["findings"]]
        label = document["sentences"][2]["categories"]
        is_picked = document["profile"] == "contextual-master"
        return is_picked, label == ["Expert_Knowledge"], "depth/Problem" not in rules, rules.count("spelling")

    write("storylint.toml", 'profile = "case-study"')
    assert effects() == (False, False, False, 2)
    shutil.copytree(DECISIONS, ".storylint", dirs_exist_ok=True)
    assert effects() == (True, True, True, 0)
    store = check_file(Path("a.md")).plan.context.store()
    store.correct("story", PROBLEM[0], ["Problem"])
    store.add_word("quorble")
    assert effects() == (True, True, True, 0)
    # The ignored word was confined to its own file, and the dictionary is for all.
    assert marked(checked(write("b.md", text)), text, "spelling") == [("recieve", "info")]


def assert_own_settings_hold(path, text):
    document = checked(write(path, text))
    assert marked(document, text, "spelling") == [("recieve", "hint")] and marked(document, text, "placeholder") == []
    assert {("Skill", "Zorbel mapping"), ("Role", "route wrangler")} <= markers(document, text)
    assert check_file(Path(path)).plan.settings.order == "paper"
    return document


@pytest.mark.parametrize("name", ["storylint.toml", "pyproject.toml"])
def test_a_settings_file(name):
    stored = (STORED / "settings/storylint.toml").read_text("utf-8")
    shared = "[tool.storylint]\n" + re.sub(r"^\[", "[tool.storylint.", stored, flags=re.MULTILINE)
    write(f"project/{name}", stored if name == "storylint.toml" else shared)
    shutil.copy(PROFILE, "project/team.json")
    shutil.copytree(MODEL, "project/model")
    text = f"{NO_BENEFIT}\n{OWN_WORDS}\n"
    document = assert_own_settings_hold("project/stories/a.md", text)
    assert document["profile"] == "team" and document["sentences"][0]["probabilities"]["Benefit"] == 0.02
    assert [severity for _, severity in marked(document, text, "depth/Benefit")] == ["info"]
    assert checked(write("project/outages/a.md", text))["profile"] == "incident"
    assert checked(write("project/archive/a.md", text))["status"] == "skipped"


@pytest.mark.parametrize("language", ["yaml", "toml"])
def test_front_matter(language):
    stored = (STORED / "front-matter.md").read_text("utf-8")
    if language == "toml":
        values = yaml.load(stored.replace("---", ""), yaml.BaseLoader)
        stored = f"+++\n{tomlkit.dumps(values)}+++\n"
    document = assert_own_settings_hold("a.md", f"{stored}\n{MUDDLED}\n{OWN_WORDS} The depot is in Leeds.\n")
    assert (document["profile"], document["notices"]) == ("contextual-master", [])
    facts = {(fact["component"], fact["value"], fact["status"]) for fact in document["summary"]["facts"]}
    own = {
        ("Protagonist", "Harbour Foods", "kept"),
        ("Arena", "Leeds", "missing"),
        ("Arena", "Bradford", "not-in-source"),
    }
    assert own <= facts


def test_front_matter_of_one_word():
    assert checked(write("a.md", f"---\nstorylint: incident\n---\n{FINISHED}"))["profile"] == "incident"
    assert checked(write("b.md", f"---\nstorylint: off\n---\n{FINISHED}"))["status"] == "skipped"


def test_model_folder_1():
    """`record.py` shows what the tiny model knows."""
    text = story(
        "The firm was founded here. Orders were late. We knew why. We built a planner. Costs fell.",
        "They thanked us. A wrangler began rerouting with Zorbel and PostgreSQL. It is not zorbel.",
    )
    document = checked(write("a.md", text), "--model", MODEL, "--profile", "case-study")
    labels = [["Background"], ["Problem"], ["Expert_Knowledge"], ["Solution"], ["Benefit"], [], [], []]
    assert [sentence["categories"] for sentence in document["sentences"]] == labels
    assert document["sentences"][5]["probabilities"]["Client_Appreciation"] == 0.6
    found = markers(document, text)
    assert {("Role", "wrangler"), ("Task", "rerouting"), ("Skill", "Zorbel")} <= found and (
        "Skill",
        "zorbel",
    ) not in found

    text = story(
        "It runs daily. We had an outage. An alert came. It was because of us. We restored it.",
        "We learned. We will act.",
    )
    document = checked(write("b.md", text), "--model", MODEL)
    assert (document["profile"], document["auto"]) == ("incident", True)
    labels = "Background Impact Detection Cause Resolution Lesson Follow_Up".split()
    assert [sentence["categories"] for sentence in document["sentences"]] == [[label] for label in labels]


def test_model_folder_1_serves_every_rule_and_format_and_its_checksums_count():
    write("a.md", DRAFT + "\nThe firm was founded here. Orders were late.\n")
    for form in ("text", "json", "sarif", "github", "html"):
        result = run("check", "a.md", "--model", MODEL, "--format", form)
        assert result.code == 1 and "recieve" in result.out
    damaged = Path(shutil.copytree(MODEL, "damaged")) / "words.bin"
    damaged.write_bytes(bytes(damaged.stat().st_size))
    result = run("check", "a.md", "--model", "damaged")
    assert result.code == 2 and "words.bin" in result.err


def test_report_1_means_what_a_new_report_means():
    """Nothing reads a report but users' scripts, which set an old one beside a new one."""
    stored = json.loads((STORED / "report-1.json").read_bytes())
    fresh = run("check", write("draft.md", DRAFT), "--format", "json").json
    (was,), (now,) = stored["documents"], fresh["documents"]
    assert fresh["version"] == stored["version"] and was.keys() <= now.keys()

    def same(old, new, *keys):
        return [old[key] for key in keys] == [new[key] for key in keys]

    assert same(was, now, "path", "status", "reason", "profile", "auto")
    assert all(same(*pair, "start", "end") for pair in zip(was["sentences"], now["sentences"], strict=True))
    assert same(was["summary"]["facts"][0], now["summary"]["facts"][0], "component", "value", "status", "span")
    plainest = [finding for finding in was["findings"] if finding["severity"] != "hint"]
    for old in plainest:
        (new,) = (f for f in now["findings"] if same(old, f, "rule", "start"))
        assert same(old, new, "severity", "end", "line", "column")
    edits = [Edit(**edit) for finding in plainest for fix in finding["fixes"] for edit in fix["edits"]]
    assert apply_edits(DRAFT, edits) == DRAFT.replace("£70,000", "£90,000").replace("recieve", "receive")
