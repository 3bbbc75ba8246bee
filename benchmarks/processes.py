"""Runs Storylint and its peers as their users do, and takes their time and memory. For Linux."""

import json
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

STORYLINT = [sys.executable, "-m", "storylint"]
# The disk cache would make each run quicker than the last.
ENVIRONMENT = os.environ | {"ORT_DISABLE_TELEMETRY": "1", "STORYLINT_NO_CACHE": "1"}


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float
    output: str
    cpu_seconds: float


def run(*command: str | Path, cwd: Path | None = None, variables: dict[str, str] | None = None) -> Run:
    began, env = time.perf_counter(), ENVIRONMENT | (variables or {})
    with subprocess.Popen(command, cwd=cwd, env=env, stdout=subprocess.PIPE, encoding="utf-8") as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {command[0]}")
    return Run(time.perf_counter() - began, usage.ru_maxrss / 1024, output, usage.ru_utime + usage.ru_stime)


class Editor:
    """A blocking client, so that none of the time is its own."""

    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self._server = subprocess.Popen([*STORYLINT, "server"], env=ENVIRONMENT, stdin=pipe, stdout=pipe)
        self._version = 0
        self._send("initialize", {"processId": None, "rootUri": None, "capabilities": {}}, id=1)
        while self._receive().get("id") != 1:
            pass
        self._send("initialized", {})

    def _send(self, method: str, params: object, **more: object) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self) -> Any:
        stream = self._server.stdout
        assert stream
        head = b"".join(iter(lambda: stream.readline().strip(), b""))
        return json.loads(stream.read(int(re.findall(rb"Length: (\d+)", head)[0])))

    def show(self, text: str) -> float:
        """Seconds to this text's first diagnostics."""
        began, self._version = time.perf_counter(), self._version + 1
        document = {"uri": "untitled:story", "version": self._version}
        if self._version == 1:
            self._send("textDocument/didOpen", {"textDocument": document | {"languageId": "markdown", "text": text}})
        else:
            self._send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        while self._receive().get("params", {}).get("version") != self._version:
            pass
        return time.perf_counter() - began

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self._server.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def cpu_when_idle(self, seconds: float) -> float:
        before = self.cpu_seconds()
        time.sleep(seconds)
        return self.cpu_seconds() - before

    def close(self) -> float:
        """The server's peak memory, in MB."""
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self._server.pid}/status").read_text())[0]
        self._server.communicate()
        return int(peak) / 1024
