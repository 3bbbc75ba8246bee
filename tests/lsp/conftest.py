import json
import os
import tempfile
from pathlib import Path

import pytest
import pytest_asyncio
from lsp.editor import SPY, start

from storylint.profile.storage import BUNDLED


@pytest.fixture(scope="session")
def roots(tmp_path_factory):
    """The two folders of the shared server's workspace."""
    return tmp_path_factory.mktemp("first root"), tmp_path_factory.mktemp("second")


@pytest.fixture(scope="session")
def spy_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("spy")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_editor(roots, spy_folder):
    async with start(SPY, folders=roots, env={**os.environ, "SPY": str(spy_folder)}) as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="session")
async def editor(shared_editor, spy_folder):
    """With no document open, default settings and nothing received."""
    yield shared_editor
    (spy_folder / "stall").unlink(missing_ok=True)
    for uri in list(shared_editor.texts):
        shared_editor.close(uri)
    shared_editor.configure()
    await shared_editor.ask("storylint/profiles", {})
    for received in (*shared_editor.sent.values(), shared_editor.client.progress_reports):
        received.clear()


@pytest.fixture
def folder(roots):
    """A part of the workspace with decisions of its own."""
    path = Path(tempfile.mkdtemp(dir=roots[0]))
    (path / ".storylint").mkdir()
    return path


@pytest.fixture
def profile_with():
    """Writes a copy of the bundled case-study profile, with some keys changed."""

    def write(path, **changes):
        path.write_text(json.dumps(json.loads((BUNDLED / "case-study.json").read_bytes()) | changes))

    return write
