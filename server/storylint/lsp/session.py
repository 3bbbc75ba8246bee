"""The open documents, and when each is checked. All of this runs on the event loop."""

import asyncio
import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

from lsprotocol.types import MessageType

from storylint.lsp.client import Client, ProgressBar
from storylint.lsp.diagnostics import failed, status
from storylint.lsp.drafts import Checked, Draft, Revision, path_of
from storylint.lsp.failures import APOLOGY, log_failure
from storylint.lsp.jobs import Job, Progress
from storylint.lsp.options import Options

P, T = ParamSpec("P"), TypeVar("T")
# How long a request waits for the check of the newest text.
PATIENCE_SECONDS = 3
# A keystroke in a long text makes thousands of short-lived objects and hardly a cycle.
COLLECT_AFTER_OBJECTS = 50_000


def _warm_up(options: Options) -> None:
    try:
        if options.enable:
            from storylint.lsp.checking import warm_up

            warm_up(options)
    finally:
        # What start-up made lives for good, so no collection need look at it.
        gc.freeze()
        gc.set_threshold(COLLECT_AFTER_OBJECTS)
        gc.enable()


class Session:
    def __init__(self, client: Client, options: Options) -> None:
        self.client, self.options = client, options
        self.drafts: dict[str, Draft] = {}
        self.folders: list[Path] = []
        self.find_folders()
        self._loop = asyncio.get_running_loop()
        # A document has one step at a time in this queue, so a long one takes turns with the others.
        self._checkers = ThreadPoolExecutor(2, "check")
        self._helpers = ThreadPoolExecutor(2, "request")
        # Decisions are read, changed and written back, so only one at a time.
        self.deciding = asyncio.Lock()
        # After the reply to `initialize`, which would otherwise share the interpreter with it.
        self._loop.call_soon(self._loop.run_in_executor, self._checkers, _warm_up, options)

    async def off_loop(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a request, which never queues behind a check."""
        return await self._loop.run_in_executor(self._helpers, partial(work, *args, **kwargs))

    def find_folders(self) -> None:
        self.folders = [folder for uri in self.client.folder_uris if (folder := path_of(uri))]

    def job(self, draft: Draft) -> Job:
        file, client = draft.revision.file, self.client
        holding = [folder for folder in self.folders if file.is_relative_to(folder)] if file else self.folders[:1]
        workspace = max(holding, key=lambda folder: len(folder.parts), default=None)
        return Job(draft.revision, self.options, workspace, draft.choice, client.is_trusted, client.rules_uri)

    def open(self, revision: Revision) -> None:
        if revision.uri in self.drafts:
            self.close(revision.uri)
        self.drafts[revision.uri] = Draft(revision)
        self.check(self.drafts[revision.uri])

    def close(self, uri: str) -> None:
        draft = self.drafts.pop(uri)
        if draft.task:
            draft.task.cancel()
        draft.checked = None
        draft.is_current.set()
        self.client.publish(uri, [])

    def check(self, draft: Draft) -> None:
        draft.is_due = True
        draft.is_current.clear()
        draft.task = draft.task or self._loop.create_task(self._keep_checked(draft))

    def check_all(self) -> None:
        for draft in self.drafts.values():
            draft.may_alert = True
            self.check(draft)

    def is_newest(self, revision: Revision) -> bool:
        return revision.uri in self.drafts and self.drafts[revision.uri].revision is revision

    async def fresh(self, uri: str) -> Checked | None:
        """What is known about the newest text, which may be only its opening."""
        if (draft := self.drafts.get(uri)) is None:
            return None
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not draft.is_current.is_set():
                    await draft.is_current.wait()
        return draft.checked if draft.checked and self.is_newest(draft.checked.revision) else None

    async def _keep_checked(self, draft: Draft) -> None:
        """Edits that arrive during a check make one more check between them, of the newest."""
        progress = ProgressBar(self.client, "Storylint is reading")
        try:
            while draft.is_due:
                draft.is_due = False
                if draft.chooses_again:
                    draft.choice, draft.chooses_again = None, False
                try:
                    await self._check_once(draft, progress)
                except Exception as error:
                    log_failure(error)
                    if not draft.is_due:
                        await self._publish(draft, failed(draft.revision, APOLOGY, alert=False))
        finally:
            draft.task = None
            progress.end()

    async def _check_once(self, draft: Draft, progress: ProgressBar) -> None:
        steps = self.job(draft).steps()
        while not draft.is_due:
            step = await self._loop.run_in_executor(self._checkers, steps.__next__)
            if isinstance(step, Progress):
                draft.readings = step.readings
                progress.report(step.done, step.total)
                continue
            if step.report and not step.is_partial:
                draft.readings, draft.choice = step.report.readings, step.report.choice or draft.choice
            if not draft.is_due:
                await self._publish(draft, step)
            if not step.is_partial:
                return

    async def _publish(self, draft: Draft, checked: Checked) -> None:
        client, revision = self.client, checked.revision
        client.publish(revision.uri, checked.diagnostics, revision.version)
        draft.checked = checked
        draft.is_current.set()
        if checked.is_partial:
            return
        if checked.profile_file and (draft.may_alert or checked.report):
            client.watch_file(checked.profile_file)
        for alert in checked.alerts if draft.may_alert else ():
            client.tell_once(alert, MessageType.Error if alert == checked.error else MessageType.Warning)
        draft.may_alert = False
        client.refresh(hints=self.options.category_hints, lenses=self.options.code_lens)
        if client.is_rich:
            client.protocol.notify("storylint/status", await self.off_loop(status, checked))
