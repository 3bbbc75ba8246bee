"""Seeded random edits, opens, closes, cancellations and settings changes over the real protocol, in each format.

In each position encoding, fails on a crash, a failed request, a stale or out-of-range diagnostic, a last result
that differs from a fresh one, or memory that does not level off.
"""

import argparse
import asyncio
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled
from pygls.lsp.client import LanguageClient

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "readers" / "samples"
MARKDOWN = [*sorted((ROOT / "examples").glob("*.md")), *sorted((ROOT / "tests" / "snapshots").glob("*.md"))]
# The drafts that each of the editor's languages opens with.
DRAFTS = {
    "markdown": MARKDOWN,
    "plaintext": MARKDOWN,
    "restructuredtext": [SAMPLES / "sphinx.rst"],
    "asciidoc": [SAMPLES / "antora.adoc"],
    "html": [SAMPLES / "confluence.html", SAMPLES / "google-docs.html"],
}
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LANGUAGES = {f"untitled:draft%20{number}": name for number, name in enumerate([*DRAFTS, "markdown", "markdown"])}
URIS = list(LANGUAGES)
# Edits fall between sentences and come from a small pool, so that the model is not the whole cost.
ODDITIES = [
    *("\n", "\n\n", "\r\n", "\r", "\u2028", "\f", "\x85", "> ", "- ", "**", "`", "\n## Results\n", "TBD. "),
    *("🔥🔥 We recieve alerts. ", "Café teh end. ", "[TODO Benefit: what?] ", "<!-- é --> ", "\n| a | 𝒷 |\n|-|-|\n"),
    *(" Costs fell from £80 to £60, a saving of 40%.", "\n- 14:02 UTC Alerts fired.\n", "\n\n## Summary\n\n"),
    *("\n\n.. note::\n\n   ", "\n====\n", "\n\n|===\n", "<p>", "</table>", "<li>Improve monitoring.</li>"),
]
OPENINGS = [
    "",
    "",
    "\ufeff",
    "---\nstorylint: incident\n---\n",
    "---\nstorylint: inc\n---\n",
    "---\nstorylint: [\n---\n",
]
SETTINGS: list[dict[str, object]] = [
    {},
    {"profile": "case-study", "categoryHints": True},
    {"profile": "incident", "severity": {"spelling": "hint"}},
    {"profile": "contextual-master", "order": "paper", "skills": ["diary"]},
    {"enable": False},
    {"profil": 1, "model": "/no/such/model"},
]
PATIENCE_SECONDS = 120
# The second half of a run may add this much to the server's memory.
MAX_GROWTH_MB = 20
# In a shorter run it is still loading readers, views and the model's second session, so its memory is not judged.
STEPS_TO_SETTLE = 1000


def resident_mb(process_id: int) -> float:
    status = Path(f"/proc/{process_id}/status")
    if status.exists():
        return int(re.findall(r"VmRSS:\s*(\d+)", status.read_text())[0]) / 1024
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process_id)])) / 1024


def pieces_of(file: Path) -> list[str]:
    return re.split(r"(?<=[.\n])(?=\s)|(?<=</p>)", file.read_text("utf-8"))


class Run:
    def __init__(self, encoding: str, seed: int) -> None:
        self.encoding, self.chance, self.client = encoding, random.Random(seed), LanguageClient("stress", "1")
        self.drafts = {language: list(map(pieces_of, files)) for language, files in DRAFTS.items()}
        self.pieces: dict[str, list[str]] = {}
        self.version, self.seen = 0, Counter[str]()
        self.rules: set[str] = set()
        # The texts that the server may still report on, by version.
        self.texts: dict[str, dict[int, str]] = {uri: {} for uri in URIS}
        self.shown: dict[str, types.PublishDiagnosticsParams] = {}
        self.faults: list[str] = []
        self.requests: list[Any] = []
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.published(params))
        self.client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: None)

    def published(self, params: types.PublishDiagnosticsParams) -> None:
        self.shown[params.uri] = params
        if params.version is None and not params.diagnostics:
            return
        if (text := self.texts[params.uri].get(params.version or 0)) is None:
            self.faults.append(f"stale diagnostics for version {params.version}")
            return
        codec, size = CODECS[self.encoding]
        lines = [line.encode(codec) for line in re.split(r"\r\n?|\n", text)]
        for found in params.diagnostics:
            self.seen[LANGUAGES[params.uri]] += 1
            self.rules.add(re.sub(r"/[A-Z].*", "", str(found.code)))
            start, end = found.range.start, found.range.end
            if start > end or any(
                p.line >= len(lines) or p.character * size > len(lines[p.line]) for p in (start, end)
            ):
                self.faults.append(f"{found.code} is out of range in version {params.version}")
            elif "fault of its own" in found.message or "failed on this draft" in found.message:
                self.faults.append(f"the check of version {params.version} failed")
            elif found.code == "spelling":
                word = lines[start.line][start.character * size : end.character * size].decode(codec, "replace")
                if f"“{word}”" not in found.message:
                    self.faults.append(f"a spelling finding marks {word!r} in version {params.version}")

    def forget_before(self, uri: str, version: int) -> None:
        """The server answers in order, so once it answers this it has seen that older versions are gone."""

        def forget(_answer: object) -> None:
            self.texts[uri] = {kept: text for kept, text in self.texts[uri].items() if kept >= version}

        self.requests.append(self.client.protocol.send_request("storylint/profiles", {}, forget))

    def send(self, uri: str, pieces: list[str]) -> None:
        self.version += 1
        text = self.texts[uri][self.version] = "".join(pieces)
        if uri in self.pieces:
            identifier = types.VersionedTextDocumentIdentifier(self.version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(identifier, [change]))
        else:
            item = types.TextDocumentItem(uri, LANGUAGES[uri], self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.pieces[uri] = pieces
        self.forget_before(uri, self.version)

    def edit(self, uri: str) -> None:
        pieces, chance = list(self.pieces[uri]), self.chance
        at = chance.randint(0, len(pieces))
        sources = [ODDITIES, *self.drafts["markdown"], *self.drafts[LANGUAGES[uri]]]
        pieces[at : at + chance.randint(0, 2)] = [chance.choice(chance.choice(sources))]
        self.send(uri, pieces)

    def close(self, uri: str) -> None:
        del self.pieces[uri]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
        self.forget_before(uri, self.version + 1)

    def save(self, uri: str) -> None:
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def configure(self, settings: dict[str, object]) -> None:
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"storylint": settings}))

    def ask(self, uri: str) -> None:
        """About any place, whether or not it exists. One request in three is cancelled."""
        document, at = types.TextDocumentIdentifier(uri), types.Position(*map(self.chance.randrange, (30, 300)))
        span = types.Range(types.Position(0, 0), at)
        method, params = self.chance.choice(
            [
                (types.TEXT_DOCUMENT_HOVER, types.HoverParams(document, at)),
                (types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionParams(document, span, types.CodeActionContext([]))),
                (types.TEXT_DOCUMENT_INLAY_HINT, types.InlayHintParams(document, span)),
                (types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensParams(document)),
                ("storylint/panel", {"uri": uri}),
            ]
        )
        identifier = self.chance.randbytes(8).hex()
        self.requests.append(self.client.protocol.send_request(method, params, msg_id=identifier))
        if self.chance.random() < 1 / 3:
            self.client.cancel_request(types.CancelParams(identifier))

    def step(self) -> None:
        uri = self.chance.choice(URIS)
        if uri not in self.pieces:
            return self.send(uri, [self.chance.choice(OPENINGS), *self.chance.choice(self.drafts[LANGUAGES[uri]])])
        steps: list[Callable[[str], None]] = [self.edit, self.ask, self.close, self.save]
        steps.append(lambda _: self.configure(self.chance.choices(SETTINGS, [4, 4, 3, 3, 1, 1])[0]))
        return self.chance.choices(steps, [66, 22, 5, 4, 3])[0](uri)

    async def answered(self) -> None:
        answers = asyncio.gather(*map(asyncio.wrap_future, self.requests), return_exceptions=True)
        self.requests = []
        for answer in await asyncio.wait_for(answers, PATIENCE_SECONDS):
            if isinstance(answer, Exception) and not isinstance(answer, JsonRpcRequestCancelled):
                self.faults.append(f"a request failed: {answer}")

    async def diagnostics_of(self, uri: str, pieces: list[str]) -> list[types.Diagnostic]:
        self.send(uri, pieces)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while uri not in self.shown or self.shown[uri].version != self.version:
                await asyncio.sleep(0.005)
        return list(self.shown[uri].diagnostics)

    async def compare_with_fresh(self) -> None:
        self.configure({"profile": "case-study"})
        for uri, pieces in list(self.pieces.items()):
            edited = await self.diagnostics_of(uri, pieces)
            self.close(uri)
            if edited != await self.diagnostics_of(uri, pieces):
                self.faults.append(f"{uri} differs from a fresh copy")

    def judge_memory(self, sizes: list[float]) -> str:
        steps = len(sizes)
        middle, end = (statistics.median(sizes[steps * tenth // 10 : steps * (tenth + 1) // 10]) for tenth in (4, 9))
        if end - middle > MAX_GROWTH_MB:
            self.faults.append("memory did not level off")
        return f"memory {middle:.0f} MB half way, {end:.0f} MB at the end"

    async def run(self, steps: int) -> None:
        client, began, sizes = self.client, time.monotonic(), []
        await client.start_io(sys.executable, "-m", "storylint", "server")
        assert client._server and client._server.stderr
        log = asyncio.create_task(client._server.stderr.read())
        general = types.GeneralClientCapabilities(position_encodings=[self.encoding])
        # An editor that takes edits is offered fixes.
        capabilities = types.ClientCapabilities(types.WorkspaceClientCapabilities(apply_edit=True), general=general)
        await client.initialize_async(types.InitializeParams(capabilities))
        await self.diagnostics_of(URIS[0], self.drafts["markdown"][0])
        for _ in range(steps):
            self.step()
            # Bursts, in which edits overtake checks, and pauses, in which checks finish.
            if self.chance.random() < 0.2:
                await self.answered()
            if steps >= STEPS_TO_SETTLE:
                sizes.append(resident_mb(client._server.pid))
        await self.compare_with_fresh()
        await self.answered()
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()  # type: ignore[no-untyped-call]
        if (logged := (await log).decode()) or client._server.returncode:
            self.faults.append(f"the server ended with {client._server.returncode} and logged: {logged}")
        memory = self.judge_memory(sizes) if sizes else "too short to judge memory"
        print(
            f"{self.encoding}: {steps} steps in {time.monotonic() - began:.0f} s, {len(self.faults)} faults; {memory}",
            f"diagnostics checked: {dict(self.seen)}",
            f"of these rules: {' '.join(sorted(self.rules))}",
            *self.faults[:10],
            sep="\n  ",
            flush=True,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000, help="in each encoding; at least 10")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--encoding", choices=CODECS, help="only this one")
    arguments = parser.parse_args()
    runs = [Run(encoding, arguments.seed + number) for number, encoding in enumerate(CODECS)]
    runs = [run for run in runs if arguments.encoding in (None, run.encoding)]
    for run in runs:
        # With a full cache, the model's second session would open late, and look like a leak.
        with TemporaryDirectory() as cache:
            os.environ["XDG_CACHE_HOME"] = cache
            asyncio.run(run.run(arguments.steps))
    return any(run.faults for run in runs)


if __name__ == "__main__":
    sys.exit(main())
