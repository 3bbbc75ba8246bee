import json
import os
import re
import shutil
import stat
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, found, story
from systems import move_user_folders, needs_links

from storylint.checker import check_file, check_text
from storylint.errors import StorylintError
from storylint.library import find_drafts
from storylint.settings.decisions import Decisions
from storylint.settings.resolve import Context

TYPED = "We analysed a year of delivrey logs with the transprot planners."


@pytest.fixture(autouse=True)
def own_user_data(tmp_path_factory, monkeypatch):
    move_user_folders(monkeypatch, tmp_path_factory.mktemp("user"))


@pytest.fixture
def context(tmp_path):
    return Context("a.md", tmp_path / "a.md", workspace=tmp_path)


def label_of(sentence, text, context):
    analysis = check_text(text, "markdown", context).analysis
    return analysis.labels[[s.text for s in analysis.document.sentences].index(sentence)]


def test_a_correction_survives_a_move_and_mended_typos_and_touches_no_other_sentence(context):
    context.store().correct("story", TYPED, ["Problem"])
    moved = story(BACKGROUND, [SOLUTION[0], *PROBLEM], SOLUTION[1:], BENEFIT)
    assert label_of(SOLUTION[0], moved, context).categories == ("Problem",)
    assert sum(label.corrected for label in check_text(moved, "markdown", context).analysis.labels) == 1
    context.store().correct("story", SOLUTION[0], None)
    assert label_of(SOLUTION[0], moved, context).categories == ("Solution",)


@pytest.mark.parametrize(
    ("typed", "other", "is_same"),
    [
        ("Costs flel sharply.", "Costs fell sharply.", True),
        ("We built the the new route planner first.", "We built the new route planner first.", True),
        ("Hte planners built a new route map.", "The planners built a new route map.", True),
        ("Costs fell sharply.", "Costs rose sharply.", False),
        (SOLUTION[0], SOLUTION[1], False),
    ],
)
def test_which_sentences_count_as_the_same(context, typed, other, is_same):
    context.store().correct("story", typed, ["Benefit"])
    assert (context.store().decisions().label("story", other) is not None) is is_same


def test_the_file_holds_no_word_of_the_draft_and_the_command_line_reads_it(context, tmp_path):
    context.file.write_text(story(BACKGROUND, SOLUTION, BENEFIT), "utf-8")
    [finding] = found(check_file(context.file), "depth/Problem")
    context.store().ignore(finding.rule, finding.subject)
    context.store().correct("story", BENEFIT[0], ["Solution"])
    assert found(check_file(context.file), "depth/Problem") == []
    stored = (tmp_path / ".storylint/decisions.json").read_text("utf-8").lower()
    values = re.sub(r'"\w+":', "", stored)
    assert set(re.findall(r"[a-z]{4,}", FINISHED.lower())).isdisjoint(re.findall(r"\w+", values))


def test_ignoring_a_whole_story_finding_leaves_other_stories_alone(context, tmp_path):
    context.store().ignore("depth/Problem", "")
    (tmp_path / "b.md").write_text(story(BACKGROUND, SOLUTION, BENEFIT), "utf-8")
    assert found(check_file(tmp_path / "b.md"), "depth/Problem")


def test_with_no_folder_open_decisions_go_to_the_users_data_folder(tmp_path):
    file = tmp_path / "a.md"
    file.write_text("We recieve the flurbish orders.\n", "utf-8")
    store = Context("a.md", file).store()
    store.add_word("flurbish")
    assert [finding.subject for finding in found(check_file(file), "spelling")] == ["recieve"]
    assert list(tmp_path.iterdir()) == [file]


def test_a_picked_profile_wins_over_the_configuration(context, tmp_path):
    (tmp_path / "storylint.toml").write_text('profile = "case-study"\n', "utf-8")
    context.store().pick_profile("incident")
    assert check_text(FINISHED, "plaintext", context).profile_name == "incident"


@pytest.mark.parametrize("text", ['{"format": 1, "labels": [', '{"format": 2}'])
def test_a_damaged_or_newer_file_is_named_and_never_written_over(context, tmp_path, text):
    (path := tmp_path / ".storylint/decisions.json").parent.mkdir()
    path.write_text(text, "utf-8")
    with pytest.raises(StorylintError, match=r"decisions\.json"):
        context.store().ignore("spelling", "teh")
    assert path.read_text("utf-8") == text


def test_a_write_that_is_cut_short_leaves_the_old_file(context, monkeypatch):
    store = context.store()
    store.correct("story", BENEFIT[0], ["Problem"])
    before = store.decisions()

    def die(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", die)
    with pytest.raises(KeyboardInterrupt):
        store.correct("story", BENEFIT[1], ["Problem"])
    assert store.decisions() == before != Decisions()
    assert [path.name for path in store.folder.iterdir()] == ["decisions.json"]


def test_a_workspace_that_cannot_be_written_is_one_clear_error(context, tmp_path):
    (tmp_path / ".storylint").touch()
    with pytest.raises(StorylintError, match="cannot be written"):
        context.store().add_word("flurbish")


@needs_links
def test_a_linked_dictionary_stays_linked(context, tmp_path):
    (shared := tmp_path / "team.txt").write_text("alpha\n", "utf-8")
    (tmp_path / ".storylint").mkdir()
    (tmp_path / ".storylint/dictionary.txt").symlink_to(shared)
    context.store().add_word("flurbish")
    assert shared.read_text("utf-8") == "alpha\nflurbish\n"


def test_stored_decisions_of_format_1_open_whole(context, tmp_path):
    shutil.copytree(Path(__file__).parent / "format-1", tmp_path / ".storylint")
    report = check_text(story(BACKGROUND, SOLUTION, BENEFIT, "We recieve flurbish orders."), "markdown", context)
    assert report.profile_name == "contextual-master"
    assert report.analysis.labels[2].categories == ("Expert_Knowledge",)
    assert found(report, ("spelling", "depth/Problem")) == []


def test_stored_decisions_with_a_trace_and_a_relative_profile_open_whole(tmp_path):
    shutil.copytree(Path(__file__).parent / "format-1-traced", tmp_path / ".storylint")
    shutil.copy(Path(__file__).parent.parent / "profile/format-1.json", tmp_path / "team.json")
    for name in ("renamed.txt", "a.txt"):
        (tmp_path / name).write_text(f"{FINISHED}\nWe recieve orders.\n", "utf-8")
        report = check_file(tmp_path / name)
        assert (report.profile_name, found(report, "spelling")) == ("team", [])


def test_a_decision_made_with_no_folder_open_holds_once_one_is_open(tmp_path):
    Context("a.md", tmp_path / "a.md").store().add_word("recieve")
    report = check_text("We recieve alerts.", "markdown", Context("a.md", tmp_path / "a.md", workspace=tmp_path))
    assert found(report, "spelling") == []


def test_a_new_word_goes_after_the_dictionary_as_its_owner_keeps_it(context, tmp_path):
    (tmp_path / ".storylint").mkdir()
    (file := tmp_path / ".storylint" / "dictionary.txt").write_bytes(b"zebroid\r\n\r\naardwolfish")
    context.store().add_word("flurbish")
    assert file.read_bytes() == b"zebroid\r\n\r\naardwolfish\r\nflurbish\r\n"


@needs_links
def test_an_untrusted_workspace_cannot_link_the_dictionary_to_another_file(tmp_path):
    (tmp_path / ".storylint").mkdir()
    (other := tmp_path / "notes").write_text("my notes\n")
    (tmp_path / ".storylint" / "dictionary.txt").symlink_to(other)
    with pytest.raises(StorylintError, match="is a link"):
        Context("a.md", tmp_path / "a.md", trusted=False).store().add_word("flurbish")
    assert other.read_text() == "my notes\n"


def test_an_ignored_contradiction_returns_when_the_story_changes(context, finished_story):
    def contradictions(text):
        return [f for f in found(check_text(text, "markdown", context), "coverage") if f.severity == "warning"]

    slipped = finished_story.replace("62%", "70%", 1)
    [finding] = contradictions(slipped)
    context.store().ignore(finding.rule, finding.subject)
    assert contradictions(slipped) == []
    assert len(contradictions(slipped.replace("62%", "61%"))) == 1


def test_ignoring_a_prompt_leaves_it_marked_in_other_drafts(context, tmp_path):
    text = story(FINISHED, "[TODO Benefit: what got better, and by how much?]", title=None)
    for name in ("a.md", "b.md"):
        (tmp_path / name).write_text(text, "utf-8")
    [finding] = found(check_file(context.file), "placeholder")
    context.store().ignore(finding.rule, finding.subject)
    assert [len(found(check_file(tmp_path / name), "placeholder")) for name in ("a.md", "b.md")] == [0, 1]


@pytest.mark.parametrize("place", ["team.json", "standards/team", "../team.json"])
def test_a_picked_profile_holds_in_a_clone_at_another_path(tmp_path, place):
    drafts = tmp_path / "mine" / "drafts"
    for folder in (drafts / "standards", drafts.parent / ".git"):
        folder.mkdir(parents=True)
    shutil.copy(Path(__file__).parent.parent / "profile/format-1.json", drafts / place)
    (drafts / "a.txt").write_text(FINISHED, "utf-8")
    Context("a.txt", drafts / "a.txt", workspace=drafts).store().pick_profile(str(drafts / place))
    drafts.parent.rename(tmp_path / "theirs")
    assert check_file(tmp_path / "theirs/drafts/a.txt").profile_name == "team"


def test_a_profile_stored_by_its_full_path_keeps_its_effect(context, tmp_path):
    profile = shutil.copy(Path(__file__).parent.parent / "profile/format-1.json", tmp_path / "team.json")
    (tmp_path / ".storylint").mkdir()
    stored = {"format": 1, "profiles": {"a0c6b80996": str(profile)}}
    (tmp_path / ".storylint/decisions.json").write_text(json.dumps(stored), "utf-8")
    assert check_text(FINISHED, "plaintext", context).profile_name == "team"


@pytest.mark.skipif(os.name == "nt", reason="a file has its folder's permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_write_keeps_the_files_permissions(context, mode):
    store = context.store()
    for word in ("flurbish", "quorble"):
        for file in store.folder.glob("*"):
            file.chmod(mode)
        store.add_word(word)
        store.ignore("spelling", word)
    assert [stat.S_IMODE(file.stat().st_mode) for file in store.folder.iterdir()] == [mode, mode]


@pytest.mark.parametrize(("refusals", "words"), [(3, ("alpha", "beta")), (99, ("alpha",))])
def test_a_write_is_tried_again_while_windows_has_the_file_open(context, monkeypatch, refusals, words):
    def replace_once_closed(source, target):
        if next(attempts) < refusals:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    store, replace, attempts = context.store(), os.replace, iter(range(99))
    store.add_word("alpha")
    monkeypatch.setattr("os.replace", replace_once_closed)
    monkeypatch.setattr("time.sleep", lambda _: None)
    with nullcontext() if "beta" in words else pytest.raises(StorylintError, match="has the file open"):
        store.add_word("beta")
    assert store.dictionary() == words
    assert [file.name for file in store.folder.iterdir()] == ["dictionary.txt"]


def test_a_window_that_dies_while_writing_does_not_lock_the_others_out(context):
    store = context.store()
    script = (
        "import os, pathlib, sys; from storylint.files import locked\n"
        "with locked(pathlib.Path(sys.argv[1])): os._exit(3)"
    )
    assert subprocess.run([sys.executable, "-c", script, store.folder / "dictionary.txt"]).returncode == 3
    assert list(store.folder.iterdir())
    store.add_word("flurbish")
    assert store.dictionary() == ("flurbish",)


def test_removing_a_word_leaves_the_rest_as_its_owner_keeps_it(context, tmp_path):
    (tmp_path / ".storylint").mkdir()
    (file := tmp_path / ".storylint/dictionary.txt").write_bytes(b"Zebroid\r\n\r\nzebroids zebroid quorble\r\nzebroid")
    context.store().remove_word("zebroid")
    assert file.read_bytes() == b"\r\nzebroids quorble\r\n"


@pytest.mark.parametrize("name", [".storylint/dictionary.txt", "dictionary.txt", "storylint.toml", "pyproject.toml"])
def test_our_own_files_are_never_checked_as_drafts(tmp_path, name):
    (tmp_path / ".storylint").mkdir()
    (file := tmp_path / name).write_text("# We recieve the orders that come in from the depot.\n", "utf-8")
    context = Context(name, file, tmp_path)
    context.store().pick_profile("incident")
    assert check_text(FINISHED, "plaintext", context, profile="case-study").analysis is None
    assert find_drafts(file.parent) == []


@needs_links
def test_nor_is_the_file_that_the_dictionary_links_to(tmp_path):
    (shared := tmp_path / "team.txt").write_text(FINISHED, "utf-8")
    (tmp_path / ".storylint").mkdir()
    (tmp_path / ".storylint/dictionary.txt").symlink_to(shared)
    assert check_file(tmp_path / ".storylint/dictionary.txt").analysis is None
