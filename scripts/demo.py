"""`dev.py try`: the report on an example draft, and then that draft in an editor."""

import json
import re
import shutil
import subprocess
import sys
import webbrowser
from urllib.parse import urlencode

from scripts.platforms import this_target
from scripts.set_up import set_up_python
from scripts.shell import PYTHON, ROOT, DevError, attempt, command_line, run, say
from scripts.vsix import package, vsix_path

DRAFT = ROOT / "examples" / "case-study-draft.md"


def _serve() -> None:
    """code-server passes the draft to a window that is open. Otherwise it starts, and the address names the draft."""
    words = command_line("code-server", DRAFT, DRAFT.parent)
    query = {"folder": DRAFT.parent, "payload": json.dumps([["openFile", f"vscode-remote://{DRAFT}"]])}
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        for line in server.stdout or ():
            print(line, end="", flush=True)
            if listening := re.search(r"HTTPS? server listening on (http\S+)", line):
                address = f"{listening[1]}?{urlencode(query)}"
                say(f"The draft is at {address} (Ctrl+C stops code-server)")
                webbrowser.open(address)


def try_it() -> None:
    set_up_python(for_tests=False)
    draft = DRAFT.relative_to(ROOT)
    say(f"storylint check {draft}")
    # 1 only means that the draft has faults, as it should.
    if attempt(PYTHON, "-m", "storylint", "check", draft) not in (0, 1):
        raise DevError("The example could not be checked.")
    editor = next(filter(shutil.which, ("code", "code-server")), None)
    if not editor:
        return say("To see this as you type, put VS Code's `code` command on PATH and run this again")
    package([this_target()])
    run(editor, "--install-extension", vsix_path(this_target()), "--force")
    if editor == "code":
        return run(editor, DRAFT.parent, DRAFT)
    # With nobody at the terminal, a server would never be stopped.
    return _serve() if sys.stdin.isatty() else say(f"Installed. Start code-server, and open {draft}")
