"""The open documents, and when each is checked. All of this runs on the event loop."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from lsprotocol.types import MessageType

from storylint.errors import StorylintError
from storylint.lsp.client import Client, ProgressBar
from storylint.lsp.diagnostics import failed, status
from storylint.lsp.drafts import Checked, Departure, Draft, Revision, path_of
from storylint.lsp.failures import APOLOGY, log_failure
from storylint.lsp.jobs import Job, Progress
from storylint.lsp.marks import Mark
from storylint.lsp.options import Options
from storylint.lsp.warm_up import warm_up

P = ParamSpec("P")
T = TypeVar("T")
# How long a request waits for the check of the newest text.
PATIENCE_SECONDS = 3

# Of a request or a command, given its parameters.
Handler = Callable[["Session", Any], Awaitable[object]]


def _steps(job: Job) -> Iterator[Progress | Checked]:
    """It loads the core, so only a worker thread runs it."""
    if job.options.enable:
        from storylint.lsp.checking import check_in_steps

        yield from check_in_steps(job)
    else:
        yield Checked(job.revision)


class Session:
    def __init__(self, client: Client, options: Options) -> None:
        self.client, self.options = client, options
        self.drafts: dict[str, Draft] = {}
        self.folders: list[Path] = []
        self.find_folders()
        # The files opened or saved since an untitled draft last changed, and the last untitled draft to close.
        self.arrivals: set[str] = set()
        self.departure: Departure | None = None
        self._marks: dict[Path, Mark] = {}
        self._background: set[asyncio.Task[None]] = set()
        self._loop = asyncio.get_running_loop()
        # A document has one step at a time in this queue, so a long one takes turns with the others.
        self._checkers = ThreadPoolExecutor(2, "check")
        self._helpers = ThreadPoolExecutor(2, "request")
        self._decider = ThreadPoolExecutor(1, "decision")
        self._keeper = ThreadPoolExecutor(1, "cache")
        self.warm_up()

    def warm_up(self) -> None:
        """Other work waits for this, since threads that import one package at once can deadlock."""
        self._is_warm = threading.Event()
        # After the reply to `initialize`, which would otherwise share the interpreter with it.
        self._loop.call_soon(threading.Thread(target=warm_up, args=(self.options, self._is_warm)).start)

    def _submit(self, pool: ThreadPoolExecutor, work: Callable[[], T]) -> Future[T]:
        def when_warm() -> T:
            self._is_warm.wait()
            return work()

        return pool.submit(copy_context().run, when_warm)

    def _run(self, pool: ThreadPoolExecutor, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._submit(pool, work), loop=self._loop)

    async def off_loop(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a request, which never queues behind a check."""
        return await self._run(self._helpers, partial(work, *args, **kwargs))

    def in_turn(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """For what touches the stored decisions, which is done in the order asked."""
        return self._run(self._decider, partial(work, *args, **kwargs))

    def queued(self, work: Callable[[], T]) -> Future[T]:
        """As `in_turn`, with a result that later work in that queue can read."""
        return self._submit(self._decider, work)

    def in_background(self, work: Awaitable[object]) -> None:
        """Nobody asked for this work, so a file that it cannot use is left for a check or a command to name."""

        async def guarded() -> None:
            try:
                with suppress(StorylintError):
                    await work
            except Exception as error:
                log_failure(error)

        self._background.add(task := self._loop.create_task(guarded()))
        task.add_done_callback(self._background.discard)

    def find_folders(self) -> None:
        self.folders = [folder for uri in self.client.folder_uris if (folder := path_of(uri))]

    def workspace_of(self, file: Path | None) -> Path | None:
        holding = [folder for folder in self.folders if file.is_relative_to(folder)] if file else self.folders[:1]
        return max(holding, key=lambda folder: len(folder.parts), default=None)

    def job(self, draft: Draft) -> Job:
        revision, client = draft.revision, self.client
        workspace, window = self.workspace_of(revision.file), client.window if revision.is_untitled else ""
        trusted, folders = client.is_trusted, tuple(self.folders)
        return Job(revision, self.options, workspace, draft.choice, trusted, client.rules_uri, window, folders)

    def take_up(self, uri: str) -> Draft | None:
        """The open draft, if there is one. The rest of this message's work is done in its memory."""
        if draft := self.drafts.get(uri):
            draft.memory.use()
        return draft

    def open(self, revision: Revision) -> None:
        if revision.uri in self.drafts:
            self.close(revision.uri)
        self.drafts[revision.uri] = Draft(revision)
        self.check(self.drafts[revision.uri])

    def close(self, uri: str) -> None:
        draft = self.drafts.pop(uri)
        if draft.task:
            draft.task.cancel()
        self._keep_readings(draft.checked)
        draft.checked = None
        draft.is_current.set()
        self.client.publish(uri, [])
        self._mark_settings()

    def _keep_readings(self, checked: Checked | None) -> None:
        """In the disk cache: when a draft opens, is saved or closes, and so not for each half-typed sentence."""
        if (report := checked and checked.report) and report.readings and self.options.cache:
            self.in_background(self._run(self._keeper, lambda: report.plan.model.keep(report.readings)))

    def _mark_settings(self) -> None:
        """In the files whose mistakes have failed a draft. One that is open here is checked as it is typed instead."""
        files = {draft.revision.file for draft in self.drafts.values()}
        marks = (draft.checked.mark for draft in self.drafts.values() if draft.checked and draft.checked.mark)
        before, self._marks = self._marks, {mark.file: mark for mark in marks if mark.file not in files}
        for file in {*before, *self._marks} - files:
            if file and (mark := self._marks.get(file)) != before.get(file):
                self.client.publish(file.as_uri(), [mark.diagnostic] if mark else [])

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
        if (draft := self.take_up(uri)) is None:
            return None
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not draft.is_current.is_set():
                    await draft.is_current.wait()
        return draft.checked if draft.checked and self.is_newest(draft.checked.revision) else None

    async def _keep_checked(self, draft: Draft) -> None:
        """Edits that arrive during a check make one more check between them, of the newest."""
        draft.memory.use()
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
        steps = _steps(self.job(draft))
        while not draft.is_due:
            step = await self._run(self._checkers, steps.__next__)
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
        self._mark_settings()
        if checked.is_partial:
            return
        if checked.profile_file and (draft.may_alert or checked.report):
            client.watch_file(checked.profile_file)
        for alert in (*(checked.alerts if draft.may_alert else ()), *checked.notices):
            client.tell_once(alert, MessageType.Error if alert == checked.error else MessageType.Warning)
        if draft.may_alert:
            self._keep_readings(checked)
        draft.may_alert = False
        client.refresh(hints=self.options.category_hints, lenses=self.options.code_lens)
        if client.is_rich:
            client.protocol.notify("storylint/status", await self.off_loop(status, checked))
