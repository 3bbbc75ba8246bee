import json
import os
import shutil

import pytest
from systems import IS_WINDOWS

from storylint.profile.storage import BUNDLED
from storylint.settings.layer import Layer
from storylint.settings.profile_files import MAX_PROFILE_BYTES
from storylint.settings.project import project_profiles
from storylint.settings.resolve import Context


def put_profile(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return str(shutil.copy(BUNDLED / "incident.json", path))


def profiles_of(file, **context):
    return project_profiles(Context(file.name, file, **context))


@pytest.mark.parametrize(
    ("marker", "text"),
    [("storylint.toml", ""), ("storylint.toml", "= broken"), ("pyproject.toml", "[tool.storylint]"), (".git", "")],
)
def test_profiles_are_found_up_to_the_root_nearest_first(tmp_path, marker, text):
    root = tmp_path / "repo"
    own = [put_profile(root / n) for n in ("a/b/near.json", "a/profiles/p.json", "top.json", ".storylint/s.json")]
    for other in (tmp_path / "above.json", root / "elsewhere/beside.json"):
        put_profile(other)
    (root / marker).write_text(text)
    (root / "a/pyproject.toml").write_text("[project]")
    (root / "a/.storylint").mkdir()
    assert profiles_of(root / "a/b/draft.md") == tuple(own)


def test_with_no_marker_the_root_is_the_workspace_or_the_current_folder(tmp_path, monkeypatch):
    top, near, draft = put_profile(tmp_path / "top.json"), put_profile(tmp_path / "a/n.json"), tmp_path / "a/draft.md"
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert profiles_of(draft) == (near,)
    assert profiles_of(draft, workspace=tmp_path) == (near, top)
    assert project_profiles(Context("Untitled-1", workspace=tmp_path)) == (top,)
    assert project_profiles(Context("text")) == ()
    monkeypatch.chdir(tmp_path)
    assert profiles_of(draft) == (near, top)


def test_named_profiles_come_first_and_an_untrusted_workspace_reaches_none_outside(tmp_path):
    root = tmp_path / "repo"
    outside, inside, own = (put_profile(tmp_path / n) for n in ("out.json", "repo/x/in.json", "user/own.json"))
    lying = put_profile(root / "lying.json")
    (root / "storylint.toml").write_text('profile = "../out.json"\n[profiles]\na = "x/in.json"\nb = "gone.json"')
    if not IS_WINDOWS:
        (root / "profiles").symlink_to(tmp_path / "user")
        (root / "link.json").symlink_to(outside)
    context = {"workspace": root, "editor": Layer(profile=own)}
    assert profiles_of(root / "a.md", **context)[:3] == (outside, inside, own)
    assert profiles_of(root / "a.md", **context, trusted=False) == (inside, own, lying)


def test_only_a_profile_is_taken_for_one_however_it_is_saved(tmp_path):
    values = json.loads((BUNDLED / "incident.json").read_bytes())
    (tmp_path / "sorted.json").write_text(json.dumps(values, sort_keys=True, indent=4), "utf-16")
    (tmp_path / "package.json").write_text('{"name": "x", "format": 1, "genre": "jazz"}')
    (tmp_path / "binary.json").write_bytes(bytes(range(256)))
    (tmp_path / "folder.json").mkdir()
    if not IS_WINDOWS:
        (tmp_path / "dangling.json").symlink_to("nothing")
        os.mkfifo(tmp_path / "pipe.json")
    os.truncate(put_profile(tmp_path / "huge.json"), MAX_PROFILE_BYTES + 1)
    assert profiles_of(tmp_path / "a.md") == (str(tmp_path / "sorted.json"),)


def test_a_profile_that_comes_or_goes_is_seen_at_once(tmp_path):
    (file := tmp_path / "team.json").touch()
    os.utime(tmp_path, (1, 1))
    assert profiles_of(tmp_path / "a.md") == ()
    put_profile(file)
    assert profiles_of(tmp_path / "a.md") == (str(file),)
    file.unlink()
    assert profiles_of(tmp_path / "a.md") == ()


def test_the_bundled_profiles_are_no_teams():
    assert profiles_of(BUNDLED.parent / "draft.md") == ()
