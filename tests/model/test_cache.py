import json
import os
import random
import shutil
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import fields, replace

import numpy as np
import pytest
from drafts import BENEFIT, FINISHED, PROBLEM

import storylint
from storylint.cli import main
from storylint.model import cache, fingerprint, store
from storylint.model.cache import DiskCache, cache_file
from storylint.model.encoder import Model, load_model
from storylint.model.manifest import BUNDLED, checksum

TEXTS = [*PROBLEM, *BENEFIT, "…"]


@pytest.fixture(autouse=True)
def own_cache_folder(tmp_path, monkeypatch):
    for variable in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "cache"))
    monkeypatch.delenv("STORYLINT_NO_CACHE", raising=False)


@pytest.fixture(scope="module")
def readings():
    return load_model(None).read_all(TEXTS)


@pytest.fixture
def disk(readings):
    (disk := DiskCache(b"a model")).keep(readings)
    return disk


def is_same(one, other):
    pairs = [(np.asarray(getattr(one, f.name)), np.asarray(getattr(other, f.name))) for f in fields(one)]
    return all(a.dtype == b.dtype and np.array_equal(a, b) for a, b in pairs)


def has_all(disk, readings):
    found = disk.recall([reading.text for reading in readings])
    return all(reading.text in found and is_same(found[reading.text], reading) for reading in readings)


def copies(reading, numbers):
    return [replace(reading, text=str(number)) for number in numbers]


def test_a_reading_comes_back_whole_and_only_for_its_own_model(disk, readings):
    assert has_all(disk, readings)
    assert disk.recall(["Nobody has read this.", "\ud800"]) == {}
    assert DiskCache(b"another model").recall(TEXTS) == {}


def test_the_file_shows_neither_the_words_nor_what_would_give_them_back(disk, readings):
    stored = cache_file().read_bytes()
    for reading in readings[:-1]:
        assert max(reading.text.split(), key=len).encode() not in stored
        assert not any(array.tobytes()[:24] in stored for array in (reading.embedding, reading.meaning, reading.words))


@pytest.mark.skipif(os.name == "nt", reason="A user's folders are private there already.")
def test_only_its_owner_may_read_it(disk):
    assert [stat.S_IMODE(path.stat().st_mode) for path in (cache_file(), cache_file().parent)] == [0o600, 0o700]


def test_the_least_recently_used_make_room(monkeypatch, readings):
    monkeypatch.setattr(cache, "MAX_BYTES", 500_000)
    monkeypatch.setattr(cache, "BATCH", 10)
    disk, favourite = DiskCache(b""), readings[1:2]
    for day in range(12):
        monkeypatch.setattr(store.time, "time", lambda day=day: 86_400 * day)
        disk.keep(copies(readings[0], range(40 * day, 40 * day + 40)))
        assert day == 0 or has_all(disk, favourite)
        disk.keep(favourite)
    assert 400_000 < cache_file().stat().st_size < 600_000
    assert list(disk.recall(["0", "200", "440", "479"])) == ["440", "479"]


def run_sql(statement):
    with closing(sqlite3.connect(cache_file())) as database:
        database.executescript(statement)


DAMAGE = {
    "truncated": lambda file: file.write_bytes(file.read_bytes()[:20_000]),
    "garbage": lambda file: file.write_bytes(random.Random(0).randbytes(50_000)),
    "a folder": lambda file: (file.unlink(), (file / "inner").mkdir(parents=True)),
    "a folder for its journal": lambda file: (file.unlink(), file.with_name(f"{file.name}-journal").mkdir()),
    "deleted": lambda file: shutil.rmtree(file.parent),
    "another schema": lambda file: run_sql("ALTER TABLE sealed RENAME reading TO other"),
    "rows cut short": lambda file: run_sql("UPDATE sealed SET reading = substr(reading, 1, 900)"),
    "rows emptied": lambda file: run_sql("UPDATE sealed SET reading = NULL"),
    "rows mixed up": lambda file: run_sql("UPDATE sealed SET reading = (SELECT max(reading) FROM sealed)"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_rebuilt(disk, readings, damage):
    DAMAGE[damage](cache_file())
    assert len(disk.recall(TEXTS)) <= 1
    disk.keep(readings)
    assert has_all(disk, readings)


def test_no_flipped_byte_gives_a_wrong_reading_or_an_error(disk, readings):
    sound, rng, noticed = cache_file().read_bytes(), random.Random(0), 0
    used = [at for at, byte in enumerate(sound) if byte]
    for at in [*used[:400:10], *rng.sample(used, 40)]:
        cache_file().write_bytes(sound[:at] + bytes([sound[at] ^ 1 << rng.randrange(8)]) + sound[at + 1 :])
        found = disk.recall(TEXTS)
        assert all(is_same(found[reading.text], reading) for reading in readings if reading.text in found)
        noticed += len(found) < len(TEXTS)
        disk.keep(readings)
        assert has_all(disk, readings)
    assert noticed > 40


def test_a_lock_is_waited_for_once_and_its_file_is_spared(disk, readings, monkeypatch):
    monkeypatch.setattr(cache, "WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(cache_file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert disk.recall(TEXTS) == {}
    assert disk.recall(TEXTS) == {}
    later = time.monotonic() + cache.REST_SECONDS
    monkeypatch.setattr(cache.time, "monotonic", lambda: later)
    assert has_all(disk, readings)


def test_a_folder_that_cannot_be_made_costs_only_the_cache(tmp_path, readings):
    (tmp_path / "cache").write_text("Somebody's file.")
    (disk := DiskCache(b"")).keep(readings)
    assert disk.recall(TEXTS) == {}
    assert (tmp_path / "cache").read_text() == "Somebody's file."


def test_a_full_disk_costs_only_the_cache(monkeypatch, readings):
    monkeypatch.setattr(cache, "SCHEMA", f"{store.SCHEMA} PRAGMA max_page_count = 8;")
    DiskCache(b"").keep(copies(readings[0], range(100)))
    assert not cache_file().exists()


WRITER = """
import itertools, sys
from dataclasses import replace
from storylint.model import cache
cache.WAIT_SECONDS = 60
disk = cache.DiskCache(b"a model")
[reading] = disk.recall([sys.argv[1]]).values()
for number in itertools.count():
    disk.keep([replace(reading, text=f"{sys.argv[2]} {number} {copy}") for copy in range(20)])
    print(flush=True)
    input() if number < 5 else None
"""


def test_two_writers_and_a_kill_lose_nothing_that_was_written(disk, readings):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", WRITER, TEXTS[0], "one"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", WRITER, TEXTS[0], "other"], **pipes) as other,
    ):
        try:
            for _ in range(5):
                for writer in (one, other):
                    assert writer.stdout.readline()
                for writer in (one, other):
                    writer.stdin.write(b"\n")
                    writer.stdin.flush()
            assert one.stdout.readline()
        finally:
            one.kill()
            other.kill()
    written = (f"{name} {number} {copy}" for name in ("one", "other") for number in range(5) for copy in range(20))
    assert has_all(disk, [*readings, *copies(readings[0], written)])


def test_a_model_is_known_by_its_content_and_what_runs_it(tmp_path, monkeypatch):
    def known():
        return fingerprint.fingerprint(tmp_path, {})

    (tmp_path / "layers.bin").write_bytes(b"first")
    first = known()
    (tmp_path / "layers.bin").write_bytes(b"other")
    assert known() != first
    (tmp_path / "layers.bin").write_bytes(b"first")
    assert known() == first
    monkeypatch.setattr(fingerprint, "_versions", lambda library: ["99"])
    assert known() != first


def test_a_folder_that_changes_under_its_id_shares_no_readings(tmp_path, readings):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    (before := Model(folder)).keep(readings[:1])
    assert list(Model(BUNDLED).recall(TEXTS)) == TEXTS[:1]
    (folder / "tokenizer.json").write_bytes((folder / "tokenizer.json").read_bytes() + b"\n")
    manifest = json.loads((folder / "model.json").read_bytes())
    manifest["checksums"]["tokenizer.json"] = checksum(folder / "tokenizer.json")
    (folder / "model.json").write_text(json.dumps(manifest))
    assert Model(folder).recall(TEXTS) == {}
    before.keep(readings)
    assert list(before.recall(TEXTS)) == TEXTS[:1]


@pytest.fixture
def as_new_process(monkeypatch):
    """Gives a function that makes the model forget, and returns the sentences that it reads from then on."""
    model, read = Model(BUNDLED), []
    monkeypatch.setattr("storylint.checker.load_model", lambda folder: model)
    monkeypatch.setattr(model, "read", lambda text, *_, **__: read.append(text) or load_model(None).read(text))

    def forget():
        model._cache.clear()
        read.clear()
        return read

    return forget


def test_the_report_is_the_same_with_no_cache_a_cold_one_and_a_warm_one(tmp_path, capsys, as_new_process):
    (draft := tmp_path / "a.md").write_text(f"{BENEFIT[0]} We recieved it.\n\n{FINISHED}", "utf-8")

    def run(*flags):
        read = as_new_process()
        main(["check", str(draft), "--format", "json", *flags])
        return capsys.readouterr(), bool(read), cache_file().exists()

    report, *rest = run("--no-cache")
    assert rest == [True, False]
    assert [run(), run(), run("--no-cache")] == [(report, True, True), (report, False, True), (report, True, True)]


@pytest.mark.parametrize("command", ["check", "fix", "comment", "rank", "compare", "profile learn", "profile edit"])
def test_every_command_that_reads_has_the_flag(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert "--no-cache" in capsys.readouterr().out


def test_python_uses_it_only_when_asked_and_allowed(monkeypatch, as_new_process):
    storylint.check_text(PROBLEM[0])
    with monkeypatch.context() as patch:
        patch.setenv("STORYLINT_NO_CACHE", "1")
        with storylint.disk_cache():
            storylint.check_text(PROBLEM[1])
    assert not cache_file().exists()
    with storylint.disk_cache():
        storylint.check_text(PROBLEM[2])
        read = as_new_process()
        storylint.check_text(" ".join(PROBLEM))
    assert sorted(read) == sorted(PROBLEM[:2])


def test_a_model_with_nothing_to_read_opens_no_session(readings, monkeypatch):
    load_model(None).keep(readings)
    monkeypatch.setattr("storylint.model.encoder.open_session", None)
    with storylint.disk_cache():
        assert all(map(is_same, Model(BUNDLED).read_all(TEXTS), readings))
        with pytest.raises(storylint.StorylintError, match="the model does not load"):
            Model(BUNDLED).read_all(["Nobody has read this."])
