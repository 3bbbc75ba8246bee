import tomllib

import pytest

from storylint.errors import StorylintError
from storylint.settings.writing import write_settings

CHANGES = {"profile": "team.json", "skills": ["Go", "Zig"]}
NEW = 'profile = "team.json"\nskills = ["Go", "Zig"]\n'


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "storylint.toml",
            "# Ours\n\n# Quiet\n[severity]\norder='off'",
            f"# Ours\n\n{NEW}\n# Quiet\n[severity]\norder='off'",
        ),
        (
            "storylint.toml",
            'profile  = "auto"  # café\nskills = [\n  "Go",  # ours\n]\n',
            'profile  = "team.json"  # café\nskills = [\n  "Go",  # ours\n  "Zig",\n]\n',
        ),
    ],
)
def test_only_the_setting_changes(tmp_path, name, before, after, encoding, newline):
    (file := tmp_path / name).write_text(before, encoding, newline=newline)
    write_settings(file, CHANGES)
    assert file.read_bytes() == after.replace("\n", newline).encode(encoding)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    "table",
    [
        '[tool.storylint]\nwords = ["a"]',
        '[tool.storylint.severity]\norder = "off"',
        '[tool.storylint]\nwords = ["a"]\n[tool.b]\n[tool.storylint.severity]\norder = "off"',
        '[tool]\nstorylint.words = ["a"]',
        '[tool]\nstorylint = { words = ["a"] }',
    ],
)
def test_a_pyproject_keeps_all_else(tmp_path, table):
    opening, ending = '[project]  # ours\nname = "x"\n\n', "\n\n[tool.ruff]\nline-length=99\n"
    (file := tmp_path / "pyproject.toml").write_text(opening + table + ending)
    wanted = tomllib.loads(file.read_text())
    wanted["tool"]["storylint"] |= CHANGES
    write_settings(file, CHANGES)
    assert tomllib.loads(text := file.read_text()) == wanted
    assert text.startswith(opening) and text.endswith(ending[1:])


def test_a_file_with_a_mistake_is_left_alone(tmp_path):
    (file := tmp_path / "storylint.toml").write_text('\nskills = "Go"')
    with pytest.raises(StorylintError, match="line 2"):
        write_settings(file, CHANGES)
    assert file.read_text() == '\nskills = "Go"'
