import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from lsp.editor import MISPLACED

DOC = Path(__file__).parents[2] / "docs" / "editors.md"


@pytest.mark.editor
def test_neovim_applies_a_move_with_the_documented_set_up(tmp_path, rough_draft):
    tools = os.environ.get("STORYLINT_TOOLS")
    neovim = (tools and shutil.which("nvim", path=Path(tools, "bin"))) or shutil.which("nvim")
    assert neovim, "Neovim is neither in $STORYLINT_TOOLS/bin nor on PATH."
    (set_up := tmp_path / "init.lua").write_text(re.search(r"```lua\n(.*?)```", DOC.read_text("utf-8"), re.DOTALL)[1])
    # Neovim counts in bytes, so these put the sentence's columns to the test.
    text = rough_draft.replace("Midlands", "Midlands 🔥 and a café")
    (draft := tmp_path / "my story.md").write_text(text, "utf-8")
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    run = subprocess.run(
        [neovim, "--clean", "-n", "--headless", "-l", Path(__file__).with_name("apply_move.lua"), set_up, draft],
        env={**os.environ, "PATH": path, "XDG_STATE_HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert run.returncode == 0, run.stderr
    moved = draft.read_text("utf-8")
    assert moved.index(MISPLACED) > moved.index("£600,000")
    assert sorted(moved.split()) == sorted(text.split())
