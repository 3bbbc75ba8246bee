"""The names that editors, key bindings and hooks were given."""

import json
import sys

import yaml
from first_release.common import BENEFIT, DRAFT, FINISHED, MODEL, MUDDLED, PROBLEM, TESTS
from lsp.editor import codes, only, start

SERVER = (sys.executable, "-m", "storylint", "server")
CASE_STUDY = "---\nstorylint: case-study\n---\n\n"
COMMANDS = (
    "newStory openExample showPanel pickProfile toggleHints correctLabel reorder draftSummary exportReport "
    "learnProfile restart showLog"
).split()
SETTINGS = {
    "boolean": ("enable", "categoryHints", "codeLens"),
    "string": ("profile", "order", "path", "model"),
    "array": ("words", "skills", "roles"),
    "object": ("severity",),
}


def test_the_extension_keeps_its_ids():
    package = json.loads((TESTS.parent / "client-vscode/package.json").read_bytes())
    offered = package["contributes"]
    assert (package["publisher"], package["name"]) == ("storylint", "storylint")
    assert {f"storylint.{name}" for name in COMMANDS} <= {command["command"] for command in offered["commands"]}
    assert "storylint.story" in [view["id"] for views in offered["views"].values() for view in views]
    # VS Code takes one section of settings, or a list of them.
    sections = offered["configuration"] if isinstance(offered["configuration"], list) else [offered["configuration"]]
    settings = {key.removeprefix("storylint."): v for section in sections for key, v in section["properties"].items()}
    for kind, names in SETTINGS.items():
        assert [name for name in names if kind not in settings[name]["type"]] == []
    assert {"editor", "paper"} <= set(settings["order"]["enum"])


def test_the_pre_commit_hook_keeps_its_id():
    assert "storylint" in [
        hook["id"] for hook in yaml.safe_load((TESTS.parent / ".pre-commit-hooks.yaml").read_bytes())
    ]


async def test_the_server_s_requests_and_commands(tmp_path):
    async with start((*SERVER, "--stdio"), folders=[tmp_path]) as editor:
        uri, diagnostics = await editor.check(DRAFT + "\nIt was flurbish.\n", (tmp_path / "a.md").as_uri())
        status, version = await editor.status(uri), editor.versions[uri]
        assert [status[key] for key in ("state", "profile", "isAuto", "reason")] == [
            "checked",
            "case-study",
            False,
            None,
        ]
        assert status["overall"] in range(101)

        profiles = {profile["name"]: profile["description"] for profile in await editor.ask("storylint/profiles", {})}
        assert {"auto", "case-study", "contextual-master", "incident", "off"} <= profiles.keys()
        assert "storylint: incident" in await editor.ask("storylint/template", {"profile": "incident"})
        assert "<html" in await editor.ask("storylint/report", {"uri": uri})
        panel = await editor.ask("storylint/panel", {"uri": uri})
        assert panel["version"] == version and "</" in panel["html"]
        offsets = {"start": DRAFT.index("recieve"), "end": DRAFT.index("recieve") + 7}
        assert (
            editor.text_in(uri, await editor.ask("storylint/locate", {"uri": uri, "version": version, **offsets}))
            == "recieve"
        )
        assert "Benefit" in await editor.hover(uri, BENEFIT[0])
        assert any("receive" in action["title"] for action in await editor.actions(uri, "recieve"))

        place = {"uri": uri, "position": editor.position(uri, BENEFIT[0])}
        await editor.command("correct", **place, version=version, categories=["Problem"])
        await editor.command("addWord", uri=uri, word="flurbish")
        await editor.command("ignore", uri=uri, rule="spelling", subject="recieve")
        assert codes(diagnostics).count("spelling") == 2 and "spelling" not in codes(await editor.recheck(uri))
        label = await editor.ask("storylint/sentence", place)
        assert (label["categories"], label["corrected"]) == (["Problem"], True) and "Benefit" in label["all"]
        await editor.command("correct", **place, categories=None)
        await editor.command("setProfile", uri=uri, profile="incident")
        assert (await editor.status(uri))["profile"] == "incident"

        uri, diagnostics = await editor.check("We recieve it.")
        await editor.command(
            "applyFix", uri=uri, version=editor.versions[uri], finding=codes(diagnostics).index("spelling")
        )
        assert editor.texts[uri] == "We receive it."

        uri, _ = await editor.check(CASE_STUDY + MUDDLED)
        await editor.command("reorder", uri=uri)
        assert editor.texts[uri].index(PROBLEM[2]) < editor.texts[uri].index(BENEFIT[0])
        await editor.command("draftSummary", uri=uri)
        assert "Summary" in editor.texts[uri]


async def test_the_editor_s_settings(tmp_path):
    settings = {
        "enable": True,
        "categoryHints": True,
        "codeLens": True,
        "path": "storylint",
        "profile": "contextual-master",
        "model": str(MODEL),
        "order": "paper",
        "severity": {"spelling": "hint"},
        "words": ["flurbish"],
        "skills": ["Quorble"],
        "roles": ["snarfler"],
    }
    async with start(SERVER, folders=[tmp_path], settings=settings) as editor:
        text = FINISHED + "\nA snarfler will recieve flurbish orders in Quorble, as we knew.\n"
        uri, diagnostics = await editor.check(text)
        assert (await editor.status(uri))["profile"] == "contextual-master" and "setup" not in codes(diagnostics)
        assert only(diagnostics, "spelling")["severity"] == 4
        hover = await editor.hover(uri, "A snarfler")
        assert "Expert Knowledge" in hover and "Quorble" in hover and "snarfler" in hover

        async def annotations():
            whole = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}
            hints = await editor.ask("textDocument/inlayHint", {"textDocument": {"uri": uri}, "range": whole})
            return bool(hints), bool(await editor.ask("textDocument/codeLens", {"textDocument": {"uri": uri}}))

        assert await annotations() == (True, True)
        editor.configure(categoryHints=False, codeLens=False)
        assert "spelling" in codes(await editor.recheck(uri)) and await annotations() == (False, False)
        editor.configure(enable=False)
        assert await editor.recheck(uri) == []
