"""`evalhouse build --watch`, as a process of its own."""

import os
import random
import re
import signal
import subprocess
import sys
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import duckdb
import psutil
import pytest

import evalhouse
from evalhouse.store.publish import WATCHED, earlier_builds
from support import REPOSITORY, Warehouse, cli, content, write, write_counts, write_jsonl
from watching import until, watching

N_RANKS, N_STEPS, N_QUESTIONS = 4, 50, 20


def samples(step, rank):
    """Simulated: of a question's four samples, (step + question ** 2) % 5 are correct."""
    questions = range(rank, N_QUESTIONS, N_RANKS)
    return [{"question": q, "sample": s, "correct": s < (step + q * q) % 5} for q in questions for s in range(4)]


def log_steps(rank):
    """Logs the steps that come on stdin, a line at a time."""
    for step in map(int, sys.stdin):
        evalhouse.log(samples(step, rank), run="rl", step=step, benchmark="math")


def read_throughout(warehouse, stop):
    """Checks every count of every build that it meets, and gives how many rows each had."""
    query = "select step, question::int, n, correct from question_scores join evaluations using (evaluation_id)"
    sizes = []
    while not stop.wait(0.2):
        rows = warehouse.rows(query)
        assert all((n, correct) == (4, (step + q * q) % 5) for step, q, n, correct in rows)
        sizes.append(len(rows))
    return sizes


def test_four_ranks_log_while_the_watcher_is_killed_and_restarted(tmp_path):
    warehouse, stop = Warehouse(tmp_path / "warehouse"), threading.Event()
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(REPOSITORY / "tests"), *sys.path])}
    ranks = [
        subprocess.Popen(
            [sys.executable, "-c", f"import test_watch; test_watch.log_steps({rank})"],
            cwd=tmp_path, env=environment, stdin=subprocess.PIPE, text=True,
        )
        for rank in range(N_RANKS)
    ]  # fmt: skip

    def log(steps):
        for rank in ranks:
            print(*steps, sep="\n", file=rank.stdin, flush=True)

    def has(n_steps):
        return warehouse.value("select count(*) from question_scores") == n_steps * N_QUESTIONS

    with ThreadPoolExecutor(1) as pool:
        try:
            with watching(tmp_path):
                log(range(10))
                until(lambda: has(10))
                reading = pool.submit(read_throughout, warehouse, stop)
                log(range(10, 30))
                until((warehouse.folder / ".work" / "draft" / "evalhouse.duckdb").exists)
            log(range(30, 40))
            with watching(tmp_path):
                until(lambda: has(40))
                log(range(35, N_STEPS))
                for rank in ranks:
                    rank.stdin.close()
                assert [rank.wait() for rank in ranks] == [0] * N_RANKS
                until(lambda: has(N_STEPS) and not list(warehouse.folder.glob("inbox/*.logged")))
        finally:
            stop.set()
            for rank in ranks:
                rank.kill()
    sizes = reading.result()
    assert sizes == sorted(sizes) and len(set(sizes)) > 1

    for step in range(N_STEPS):
        rows = [row for rank in range(N_RANKS) for row in samples(step, rank)]
        write_jsonl(tmp_path / "files" / "rl" / f"step_{step}" / "math.jsonl", rows)
    fresh = Warehouse(tmp_path / "fresh").build(tmp_path / "files")
    but_origins = dict.fromkeys(content(fresh), "columns(lambda name: name not in ('source_file', 'recorded_at'))")
    assert content(warehouse, but_origins) == content(fresh, but_origins)
    assert (evalhouse.status(warehouse.folder).n_rejections, warehouse.rows("from findings")) == (
        0,
        fresh.rows("from findings"),
    )


def test_it_follows_files_settings_and_models_and_outlasts_their_faults(tmp_path):
    warehouse, results = Warehouse(tmp_path / "warehouse"), tmp_path / "results"

    def means():
        return dict(warehouse.rows("select run, value from scores where metric = 'mean'"))

    broken = write(results / "a" / "math.jsonl", '{"question": 1, "correct": true}\n{"question": 2, "cor')
    with watching(tmp_path, "results") as watch:
        watch.says("No usable input")
        write(broken, broken.read_text() + 'rect": false}\n')
        until(lambda: means() == {"a": 0.5})

        write(results / "cut" / "math.jsonl", '{"question": 1, "correct": true}\n{"question": 2, "cor')
        write_counts(results / "b" / "math.csv", [(4, 1)])
        until(lambda: means() == {"a": 0.5, "b": 0.25})
        watch.says("Rejected: ")

        write(tmp_path / "evalhouse.yml", "k: [three]")
        watch.says("k.0: Input should be a valid integer")
        model = write(tmp_path / "lab" / "models" / "mine.sql", "select 1 as version")
        write(tmp_path / "evalhouse.yml", "k: [3]\nproject: lab")
        until(lambda: warehouse.rows("from scores where k = 3"))
        write(model, "select 2 as version")
        until(lambda: warehouse.value("from mine") == 2)

        # The watcher does not name its source again, which would let these rows back in.
        assert cli("forget", "results/a", cwd=tmp_path).returncode == 3
        write_counts(results / "c" / "math.csv", [(4, 4)])
        until(lambda: means() == {"b": 0.25, "c": 1})

        family = watch.family()
        evalhouse.log([{"question": 1, "correct": False}], warehouse.folder, run="d", benchmark="math")
        until((warehouse.folder / ".work" / "draft").exists)
        watch.process.terminate()
        assert watch.process.wait(60) == 0
    assert not psutil.wait_procs(family, 30)[1] or all(one.status() == "zombie" for one in family if one.is_running())
    assert not (warehouse.folder / ".work" / "draft").exists()
    log = watch.log.read_text()
    assert log.endswith("Stopped.\n") and "Traceback" not in log and log.count("cut/math.jsonl") <= 2
    assert warehouse.build() and means() == {"b": 0.25, "c": 1, "d": 0}


def test_it_polls_waits_out_a_writer_and_serves_its_page(tmp_path):
    warehouse, results = Warehouse(tmp_path / "warehouse"), tmp_path / "results"
    write_counts(results / "a" / "math.csv", [(4, 1)])
    with watching(tmp_path, "results", "--poll", "0.2", "--settle", "5", "--serve", "0") as watch:
        watch.says("Published")
        with (results / "a" / "slow.csv").open("w", buffering=1) as slow:
            slow.write("question,correct\nq0,1\n")
            # Builds go on meanwhile, and what is logged does not wait.
            evalhouse.log([{"question": 1, "correct": True}], warehouse.folder, run="logged-run", benchmark="math")
            until(lambda: slow.write(f"q{slow.tell()},0\n") and warehouse.rows("from scores where run = 'logged-run'"))
            assert warehouse.rows("from scores where benchmark = 'slow'") == []
        n_rows = len((results / "a" / "slow.csv").read_text().splitlines()) - 1
        assert until(lambda: warehouse.column("select n_questions from evaluations where benchmark = 'slow'")) == [
            n_rows
        ]
        [address] = re.findall(r"http://127\.0\.0\.1:\d+", watch.log.read_text())
        with urllib.request.urlopen(address) as page:
            assert b"logged-run" in page.read()
        watch.process.send_signal(signal.SIGINT)
        assert watch.process.wait(60) == 0


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--serve"], 2, "need --watch"),
        (["--watch", "--dry-run"], 2, "nothing to --watch"),
        (["--watch", "--serve", "70000"], 2, "expected a port"),
        (["--watch", "nowhere"], 1, "no such file or folder"),
    ],
)
def test_a_wrong_start_is_refused(tmp_path, arguments, code, words):
    ran = cli("build", *arguments, cwd=tmp_path, timeout=120)
    assert (ran.returncode, words in ran.stderr) == (code, True), ran.stderr


@pytest.mark.parametrize(
    ("history", "kept"),
    [
        # U is a build that a user asked for, w one of a watcher's, and - one that ran no models.
        ("UUUUU", [3, 2]),
        ("UU-U-", [2, 0]),
        ("Uwwwwww", [5, 4, 0]),
        ("UUUUww-www", [8, 7, 3, 2, 1]),
        ("UwwUwwwUwwww", [10, 9, 7, 6, 3, 2]),
        ("UwwwUUU", [5, 4]),
    ],
)
def test_a_watchers_builds_do_not_push_out_those_before_a_users_changes(history, kept):
    with duckdb.connect() as db:
        db.execute("create schema raw; create table raw.builds (build_id int, changes text, n_models_run int)")
        rows = [(number, WATCHED if mark == "w" else "files", mark != "-") for number, mark in enumerate(history)]
        db.executemany("insert into raw.builds values (?, ?, ?)", rows)
        assert earlier_builds(db) == kept


def test_many_refreshes_hold_memory_and_disk_level_and_can_be_rolled_back(tmp_path):
    """`REFRESHES=200` lengthens it."""
    warehouse, rng, n_refreshes = (
        Warehouse(tmp_path / "warehouse"),
        random.Random(0),
        int(os.environ.get("REFRESHES", 12)),
    )
    warehouse.build(write_counts(tmp_path / "before" / "math.csv", [(4, 1)]))
    memory, disk, handles = [], [], []
    with watching(tmp_path) as watch:
        for step in range(n_refreshes):
            rows = [{"question": q, "correct": rng.random() < 0.5} for q in range(8)]
            logged = evalhouse.log(rows, warehouse.folder, run="rl", step=step, benchmark="math")
            until(lambda: not logged.exists())  # noqa: B023
            memory.append(sum(one.memory_info().rss for one in watch.family()))
            handles.append(sum(one.num_fds() + one.num_threads() for one in watch.family()))
            disk.append(sum(path.stat().st_size for path in warehouse.folder.rglob("*") if path.is_file()))
    third = n_refreshes // 3
    for name, sizes in {"memory": memory, "disk": disk, "handles": handles}.items():
        print(name, sizes)
        assert median(sizes[-third:]) < 1.15 * median(sizes[third:-third]), name

    left = []
    for _ in range(3):
        evalhouse.rollback(warehouse.folder)
        left.append(warehouse.value("select count(*) from evaluations where run = 'rl'"))
    assert left == [n_refreshes - 1, n_refreshes - 2, 0]
    assert warehouse.build(resume=True).value("select count(*) from evaluations where run = 'rl'") == n_refreshes
