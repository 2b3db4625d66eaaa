"""Kills, full disks and races, for real, with a reader querying throughout."""

import os
import random
import resource
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import duckdb
import psutil
import pytest

from evalhouse.ingest import loading
from evalhouse.store.layout import DATABASE, Layout
from support import Warehouse, cli, write_counts

KILLS = int(os.environ.get("KILLS", 5))


@contextmanager
def reader(warehouse):
    """Opens the published file again and again. Each answer must be whole, and none may have fewer rows."""
    answers, errors, stop = [], [], threading.Event()

    def query():
        while not stop.wait(0.05):
            try:
                with duckdb.connect(warehouse.folder / "current" / "evalhouse.duckdb", read_only=True) as db:
                    answers.append(
                        db.sql("select count(*), (select count(*) from marts.runs) from pass_at(2)").fetchall()[0]
                    )
            except Exception as error:
                errors.append(error)

    thread = threading.Thread(target=query)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
    assert not errors
    assert answers == sorted(answers)
    assert answers and all(scores == runs for scores, runs in answers)


class Lab(Warehouse):
    def __init__(self, root, folder):
        super().__init__(folder)
        self.results, self.runs = root / "results", set()
        self.add_run()
        self.build(self.results)

    def add_run(self):
        self.runs.add(run := f"run{len(self.runs)}")
        return write_counts(self.results / run / "b.csv", [(200, len(self.runs)), (200, 0)])

    def start_build(self, **options):
        command = [sys.executable, "-m", "evalhouse", "build", "-w", self.folder]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)

    def published_runs(self):
        return set(self.column("select run from pass_at(1)"))

    def runs_awaiting_the_swap(self):
        """Those of a finished build that was killed just before its swap, which the next build makes for it."""
        link = Layout.at(self.folder).next_link
        if link.is_symlink() and (database := self.folder / link.readlink() / DATABASE).exists():
            with duckdb.connect(database, read_only=True) as db:
                yield {run for (run,) in db.sql("select run from pass_at(1)").fetchall()}

    def assert_recovers(self):
        assert cli("build", "-w", self.folder).returncode == 0
        assert self.published_runs() == self.runs
        assert not (self.folder / ".work" / "draft").exists()
        assert len(list((self.folder / "builds").iterdir())) <= 4


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    root = tmp_path_factory.mktemp("accidents")
    return Lab(root, root / "warehouse")


def test_kills_at_random_moments(lab):
    rng, n_killed = random.Random(0), 0
    with reader(lab):
        lab.add_run()
        start = time.monotonic()
        lab.assert_recovers()
        seconds = time.monotonic() - start
        while n_killed < KILLS:
            whole = [lab.published_runs(), *lab.runs_awaiting_the_swap()]
            lab.add_run()
            process, start, children = lab.start_build(start_new_session=True), time.monotonic(), []
            with suppress(subprocess.TimeoutExpired):
                # A third of the kills come late, around the swap.
                process.wait(seconds * rng.uniform(rng.choice([0, 0, 0.85]), 1))
                # It finished first, so builds have become quicker.
                seconds = time.monotonic() - start
            with suppress(psutil.Error, ProcessLookupError):
                children = psutil.Process(process.pid).children()
                # Either the whole group, as a service manager would, or only the parent, as the OOM killer would.
                rng.choice([os.kill, os.killpg])(process.pid, signal.SIGKILL)
            process.communicate()
            assert process.returncode in (0, -signal.SIGKILL)
            n_killed += process.returncode != 0
            assert lab.published_runs() in (*whole, lab.runs)
            assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(children, 2)[1])
        lab.assert_recovers()


def test_two_builds_at_once(lab):
    lab.add_run()
    with reader(lab):
        processes = [lab.start_build(), lab.start_build()]
        outputs = sorted(process.communicate()[0].split()[0] for process in processes)
    assert (outputs, [process.returncode for process in processes]) == (["Nothing", "Published"], [0, 0])
    assert lab.published_runs() == lab.runs


def test_a_file_that_changes_while_it_is_read(lab, monkeypatch):
    before, path, read_file = lab.published_runs(), lab.add_run(), loading.read_file

    def read_while_a_job_writes(*arguments):
        name = read_file(*arguments)
        with path.open("a") as stream:
            stream.write("q2,200,200\n")
        return name

    with reader(lab), monkeypatch.context() as patch:
        patch.setattr(loading, "read_file", read_while_a_job_writes)
        assert "changed while it was read" in lab.build().value("select message from rejections")
    assert lab.published_runs() == before
    lab.assert_recovers()
    assert lab.value("select n_questions from evaluations where source_file = ?", str(path)) == 3


def test_a_write_that_the_system_refuses(lab):
    before, limit = lab.published_runs(), (lab.folder / "current" / "evalhouse.duckdb").stat().st_size // 2
    lab.add_run()
    with reader(lab):
        process = lab.start_build(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
        message = process.communicate()[1]
        assert (process.returncode, "Traceback" in message, lab.published_runs()) == (1, False, before)
        lab.assert_recovers()


def test_a_full_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("filling a disk needs the right to mount a small one")
    try:
        lab = Lab(tmp_path, disk / "warehouse")
        before, size = lab.published_runs(), (lab.folder / "current" / "evalhouse.duckdb").stat().st_size
        lab.add_run()
        with reader(lab):
            # No room at all; none for the copy; none for the models.
            for room in (0, size // 2, size + 300_000):
                with (disk / "filler").open("wb") as filler:
                    os.posix_fallocate(filler.fileno(), 0, psutil.disk_usage(str(disk)).free - room)
                ran = cli("build", "-w", lab.folder)
                assert (ran.returncode, "Traceback" in ran.stderr, lab.published_runs()) == (1, False, before)
                assert "space" in ran.stderr or "full" in ran.stderr
            (disk / "filler").unlink()
            lab.assert_recovers()
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)
