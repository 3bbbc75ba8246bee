import shutil
import subprocess
import sys

import pytest
from lsp.editor import codes, only, start, until
from pygls.exceptions import JsonRpcException

from storylint.checker import check_file

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEMPLATE = """\
# Title

## Motivation

Say why this is worth doing.

## Design

Explain how it will work.

## Prior art

Tell how others have solved this.
"""
DRAFT = """\
# Cache the price list

## Motivation

The checkout page loads the whole price list on every visit. Customers wait four seconds for it. Many of them leave.

## Design

Each web server will keep the price list in memory. A message on the queue tells it when a price has changed.
The server then fetches that one price again. If the queue is down, the copy expires after five minutes.
"""


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learned")
    (folder / "template.md").write_text(TEMPLATE, "utf-8")
    learn = ["profile", "learn", "template.md", "-o", "design.json", "--genre", "new"]
    subprocess.run([sys.executable, "-m", "storylint", *learn], cwd=folder, check=True, capture_output=True)
    return folder / "design.json"


@pytest.fixture
def project(folder, learned):
    for name in (".git", "profiles", "drafts/new"):
        (folder / name).mkdir(parents=True)
    shutil.copy(learned, folder / "profiles")
    return folder


async def adopt(editor, source, profile, **taken):
    return await editor.ask("storylint/adopt", {"uri": source.as_uri(), "learned": profile.as_uri(), **taken})


async def test_a_profile_taken_into_use_holds_in_the_editor_and_in_a_clone(editor, project, tmp_path, rough_draft):
    (draft := project / "drafts/new/a.md").write_text(rough_draft, "utf-8")
    uri, _ = await editor.check(rough_draft, draft.as_uri())
    async with editor.rechecking(uri):
        done = await adopt(editor, project / "drafts", project / "profiles/design.json", use=True)
    assert (done["uri"], done["caveats"]) == ((project / "storylint.toml").as_uri(), [])
    assert done["message"].startswith(f'Wrote profile = "profiles/design.json" to {project.name}/storylint.toml.')
    assert (await editor.status(uri))["profile"] == "design"
    await adopt(editor, project / "drafts", project / "profiles/design.json", skills=["Zig"], roles=["doula"])
    report = check_file(shutil.move(project, tmp_path / "clone") / "drafts/new/a.md")
    assert (report.profile_name, report.plan.settings.skills, report.plan.settings.roles) == (
        "design",
        {"Zig"},
        {"doula"},
    )


async def test_what_still_outranks_it_is_named(editor, project):
    (project / "storylint.toml").write_text('profile = "incident"\n[profiles]\n"outages/**" = "incident"\n')
    (project / "drafts/new/pyproject.toml").write_text("[tool.storylint]\n")
    await editor.check(f"---\nstorylint: case-study\n---\n{DRAFT}", (project / "own.md").as_uri())
    done = await adopt(editor, project / "drafts", project / "profiles/design.json", use=True)
    assert "in place of incident" in done["message"]
    for caveat, named in zip(done["caveats"], ("outages/**", "drafts/new/pyproject.toml", "own.md"), strict=True):
        assert named in caveat


async def test_a_profile_outside_the_project_keeps_its_full_path(editor, project, learned):
    done = await adopt(editor, project, learned, use=True)
    assert learned.as_posix() in (project / "storylint.toml").read_text()
    assert "colleagues and CI will not have it" in done["caveats"][0]


async def test_a_new_story_finds_its_profile_wherever_it_is_saved(editor, project):
    offered = await editor.ask("storylint/profiles", {"beside": (project / "drafts/a.md").as_uri()})
    (name,) = (profile["name"] for profile in offered if profile.get("title") == "design")
    assert name == f"{project.name}/profiles/design.json"
    text = await editor.ask("storylint/template", {"profile": name})
    assert "Tell how others have solved this" in text
    for uri in (None, (project / "drafts/new/a.md").as_uri()):
        assert (await editor.status(editor.open(text, uri)))["profile"] == "design"


@pytest.mark.parametrize(("file", "language"), [("a.md", "markdown"), ("a.txt", "plaintext")])
async def test_a_picked_profile_holds_in_a_clone(editor, project, tmp_path, file, language):
    uri, _ = await editor.check(DRAFT, (project / "drafts/new" / file).as_uri(), language)
    assert (await editor.ask("storylint/profiles", {"uri": uri}))[1]["name"] == "profiles/design.json"
    await editor.command("setProfile", uri=uri, profile=str(project / "profiles/design.json"))
    (project / "drafts/new" / file).write_text(editor.texts[uri], "utf-8")
    clone = shutil.move(project, tmp_path / "clone")
    assert check_file(clone / "drafts/new" / file).plan.settings.profile == str(clone / "profiles/design.json")


@pytest.mark.parametrize("form", ["{way}", "${{workspaceFolder}}/{way}", "${{workspaceFolder:{root}}}/{way}"])
async def test_a_relative_profile_serves_every_folder_of_the_workspace(editor, project, roots, tmp_path, form):
    editor.configure(profile=form.format(way=f"{project.name}/profiles/design.json", root=roots[0].name))
    for folder in (*roots, tmp_path):
        assert (await editor.status(editor.open(DRAFT, (folder / "a.md").as_uri())))["profile"] == "design"


async def test_a_teams_rule_names_are_known_to_settings_and_comments(editor, project):
    (config := project / "storylint.toml").write_text(
        'profile = "profiles/design.json"\n[severity]\n"depth/Prior_Art" = "hint"\n'
    )
    editor.configure(severity={"order/Motivation": "off"})
    uri, found = await editor.check(DRAFT, (project / "a.md").as_uri())
    assert only(found, "depth/Prior_Art")["severity"] == 4
    editor.change(uri, f"<!-- storylint-disable depth/Prior_Art detail/Desing -->\n\n{DRAFT}")
    assert "depth/Prior_Art" not in codes(found := await editor.diagnostics(uri))
    assert only(found, "setup")["message"].endswith("Did you mean 'detail/Design'?")
    editor.change(uri, f"---\nstorylint: {{profile: incident, severity: {{depth/Design: off}}}}\n---\n{DRAFT}")
    assert "setup" not in codes(await editor.diagnostics(uri))
    assert editor.messages == []
    editor.configure(severity={"order/Budget": "off"})
    await editor.recheck(uri)
    assert "Editor settings: there is no rule 'order/Budget'" in editor.messages[0]
    config.write_text('[severity]\n\n"depth/Prior_Arts" = "hint"\n')
    message = only(await editor.recheck(uri), "setup")["message"]
    assert message == f"{config}: line 3: there is no rule 'depth/Prior_Arts'. Did you mean 'depth/Prior_Art'?"


async def test_a_mistake_is_marked_in_the_settings_file_until_it_is_mended(editor, folder):
    (config := folder / "pyproject.toml").write_text('[tool.storylint]\nwords = []\nprofil = "incident"\n')
    uri, found = await editor.check(DRAFT, (folder / "a.md").as_uri())
    (mark,) = editor.published(config.as_uri())[-1]["diagnostics"]
    assert (mark["range"]["start"]["line"], mark["range"]["end"]["line"]) == (2, 2)
    assert mark["message"] == "There is no setting 'profil'. Did you mean 'profile'?"
    assert only(found, "setup")["relatedInformation"][0]["location"] == {"uri": config.as_uri(), "range": mark["range"]}
    config.write_text("[tool.storylint]\n")
    await editor.recheck(uri)
    assert editor.published(config.as_uri())[-1]["diagnostics"] == []


@pytest.mark.parametrize("line", ['profile = "gone.json"', 'profiles."*.md" = "gone.json"', 'model = "gone"'])
async def test_a_missing_file_is_marked_where_it_is_named(editor, folder, line):
    (config := folder / "storylint.toml").write_text(f"words = []\n{line}")
    await editor.check(DRAFT, (folder / "a.md").as_uri())
    (mark,) = editor.published(config.as_uri())[-1]["diagnostics"]
    assert mark["range"]["start"]["line"] == 1
    assert mark["message"].startswith(str(folder / "gone"))


async def test_an_open_settings_file_is_marked_as_it_is_typed(editor, folder):
    uri, found = await editor.check('words = []\norder = "pap', (folder / "storylint.toml").as_uri(), "plaintext")
    assert only(found, "setup")["range"]["start"]["line"] == 1
    editor.change(uri, 'words = []\norder = "paper"\n')
    assert (await editor.diagnostics(uri), editor.messages) == ([], [])


async def test_an_untrusted_workspace_says_which_profile_it_leaves_out(tmp_path, learned):
    (tmp_path / "storylint.toml").write_text(f"profile = '{learned}'\nseverity.'depth/Design' = 'off'")
    async with start(folders=[tmp_path], trusted=False) as editor:
        uri, _ = await editor.check(DRAFT, (tmp_path / "a.md").as_uri())
        assert f"{learned} is not used" in (await until(lambda: editor.messages))[0]
        editor.change(uri, f"---\nstorylint: ../theirs.json\n---\n{DRAFT}")
        assert "theirs.json is not used" in only(await editor.diagnostics(uri), "setup")["message"]
        assert len(editor.messages) == 1
        with pytest.raises(JsonRpcException, match="not trusted"):
            await adopt(editor, tmp_path, learned, use=True)
