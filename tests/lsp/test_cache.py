import os
import sqlite3
from contextlib import closing, suppress

import pytest
from lsp.editor import SPY, start, until

STORY = " ".join(f"We moved depot {number}." for number in range(70))


@pytest.fixture
def env(tmp_path):
    folders = dict.fromkeys(("SPY", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path))
    return {**os.environ, **folders, "STORYLINT_NO_CACHE": ""}


def rows(folder):
    for file in folder.rglob("*.sqlite"):
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file)) as database:
            return database.execute("SELECT count(*) FROM sealed").fetchone()[0]
    return 0


async def test_a_draft_reopens_unread_and_typing_stores_nothing(tmp_path, env):
    async with start([*SPY, "server"], env=env, settings={"cache": False}) as editor:
        editor.close((await editor.check("Nobody keeps this."))[0])
        await editor.check("Nor this.")
        assert not list(tmp_path.rglob("*.sqlite"))
        editor.close(*editor.texts)
        editor.configure()
        uri, first = await editor.check(STORY)
        await until(lambda: rows(tmp_path) == 70)
        for typed in ("It wor", "It work", "It worked."):
            editor.change(uri, f"{STORY} {typed}")
            await editor.diagnostics(uri)
        assert rows(tmp_path) == 70
        editor.save(uri)
        await until(lambda: rows(tmp_path) == 71)
        editor.change(uri, f"{STORY} It paid.")
        await editor.diagnostics(uri)
        editor.close(uri)
        await until(lambda: rows(tmp_path) == 72)
    (tmp_path / "read").unlink()
    async with start([*SPY, "server"], env=env) as editor:
        assert (await editor.check(STORY, uri))[1] == first
        await editor.check(f"{STORY} It worked. It paid. It is new. So is this. And this.")
    read = (tmp_path / "read").read_text("utf-8").splitlines()
    assert sorted(read) == ["And this.", "It is new.", "So is this."]


async def test_the_flag_turns_it_off(tmp_path, env):
    async with start([*SPY, "server", "--no-cache"], env=env, settings={"cache": True}) as editor:
        await editor.check(STORY)
    assert not list(tmp_path.rglob("*.sqlite"))
