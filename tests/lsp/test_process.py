"""Each of these has a server to itself."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest
from lsp.editor import MISPLACED, SERVER, SPY, codes, start, until
from pygls.exceptions import JsonRpcInvalidParams

STRESS = Path(__file__).parents[2] / "benchmarks" / "stress.py"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


async def exit_code(editor):
    return await asyncio.wait_for(editor.process.wait(), 30)


@pytest.mark.parametrize("ending", ["editor dies", "input closes", "shutdown"])
async def test_the_server_exits_during_inference(tmp_path, ending):
    (tmp_path / "stall").touch()
    with subprocess.Popen(
        [sys.executable, "-c", "input()"], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        async with start(SPY, env={**os.environ, "SPY": str(tmp_path)}, process_id=parent.pid) as editor:
            editor.open("We stall here.")
            await until((tmp_path / "read").exists)
            if ending == "editor dies":
                parent.kill()
                parent.wait()
            elif ending == "input closes":
                editor.process.stdin.close()
            else:
                await editor.client.shutdown_session()
            assert await exit_code(editor) == (0 if ending == "shutdown" else 1)


@on_linux
async def test_with_checking_off_not_even_the_model_is_loaded(rough_draft):
    async with start(settings={"enable": False}) as editor:
        uri, found = await editor.check(rough_draft)
        assert (found, await editor.actions(uri, MISPLACED)) == ([], [])
        libraries = Path(f"/proc/{editor.process.pid}/maps")
        assert "onnxruntime" not in libraries.read_text()
        async with editor.rechecking(uri):
            editor.configure(enable=True)
        assert "depth/Benefit" in codes(await editor.diagnostics(uri))
        assert "onnxruntime" in libraries.read_text()


@on_linux
async def test_no_socket_is_opened_and_nothing_is_written(tmp_path, rough_draft):
    (home := tmp_path / "home").mkdir()
    # Without the tests' own switch for onnxruntime's telemetry.
    async with start(SPY, env={"HOME": str(home), "TMPDIR": str(home), "SPY": str(tmp_path)}) as editor:
        uri, _ = await editor.check(rough_draft)
        await editor.choose(uri, MISPLACED, "Move this Solution sentence later")
        await editor.ask("storylint/report", {"uri": uri})
        process = Path(f"/proc/{editor.process.pid}")
        opened = [str(link.readlink()) for link in (process / "fd").iterdir()]
        local = {f"socket:[{line.split()[6]}]" for line in (process / "net" / "unix").read_text().splitlines()}
        assert [name for name in opened if name.startswith("socket:") and name not in local] == []
        await editor.client.shutdown_session()
    assert not (tmp_path / "network").exists()
    assert list(home.iterdir()) == []


async def test_a_fault_ends_nothing_and_the_log_has_no_draft(tmp_path, capfd, rough_draft):
    async with start(SPY, env={**os.environ, "SPY": str(tmp_path)}) as editor:
        uri, found = await editor.check("Our secret client will detonate the release.")
        assert (codes(found), (await editor.status(uri))["state"]) == (["setup"], "error")
        malformed = {"textDocument": {"uri": uri}, "position": "secret"}
        editor.client.protocol._send_data({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": malformed})
        with pytest.raises(JsonRpcInvalidParams):
            await editor.ask("storylint/sentence", malformed)
        answer = editor.client.protocol._request_futures["bad"] = asyncio.Future()
        editor.client.protocol._send_data({"jsonrpc": "2.0", "id": "bad", "method": "textDocument/hover", "params": {}})
        with pytest.raises(JsonRpcInvalidParams):
            await asyncio.wait_for(answer, 30)
        editor.change(uri, rough_draft)
        assert "depth/Benefit" in codes(await editor.diagnostics(uri))
        assert editor.messages == []
        await editor.client.shutdown_session()
    log = capfd.readouterr().err
    assert "storylint: ValueError in" in log
    assert "read_all" in log
    assert "secret" not in log
    assert "Fernhill" not in log


def test_the_server_exits_when_nobody_reads_its_answers():
    with subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as server:
        server.stdout.close()
        server.stdin.write(b"Content-Length: 2\r\n\r\n[]")
        assert server.wait(60) == 1


def test_input_that_is_not_the_protocol_ends_quietly():
    ended = subprocess.run(SERVER, input=b"hello\n", capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout) == (1, b"")


@on_linux
async def test_memory_levels_off_as_documents_open_and_close():
    async with start() as editor:
        sizes = []
        for number in range(200):
            # A large comment makes a kept document show, and costs the model nothing.
            uri, _ = await editor.check(f"<!-- {number} {'x' * 300_000} -->\n\nWe fixed it.")
            editor.close(uri)
            sizes.append(
                int(Path(f"/proc/{editor.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
            )
        assert sizes[-1] - sizes[99] < 100 * 300_000 / 3


def test_a_short_stress_run():
    """In one encoding. test_positions.py has the others."""
    argv = [sys.executable, STRESS, "--steps", "200", "--encoding", "utf-16"]
    run = subprocess.run(argv, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.startswith("utf-16: 200 steps")
    assert "'markdown': " in run.stdout
