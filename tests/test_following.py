"""A connection that follows the latest build, while builds come and go."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import duckdb
import pandas as pd
import psutil
import pytest

import evalhouse
from evalhouse.store import opening
from support import write_counts

# `files` is in the schema `audit`, so this needs the search path.
N_FILES = "select count(*) from files where status = 'loaded'"


@pytest.fixture
def add_file(store, tmp_path):
    """Publishes a build with one more file. The first is there already."""
    results = tmp_path / "results"

    def add():
        write_counts(results / f"run{len(list(results.glob('*')))}" / "math.csv", [(4, 1)])
        store.build(results)

    add()
    return add


def n_files(db):
    [(number,)] = db.execute(N_FILES).fetchall()
    return number


def open_builds(store):
    files = psutil.Process().open_files()
    return {file.path for file in files if file.path.startswith(str(store.folder / "builds"))}


def test_each_query_goes_to_the_latest_build_and_a_plain_connection_stays(store, add_file):
    with evalhouse.connect(store.folder, follow=True) as following, evalhouse.connect(store.folder) as plain:
        cursor = following.cursor()
        assert [n_files(db) for db in (following, cursor, plain)] == [1, 1, 1]
        add_file()
        assert following.sql(N_FILES).fetchall() == [(2,)]
        assert [n_files(db) for db in (following, cursor, plain)] == [2, 2, 1]
        evalhouse.rollback(store.folder)
        assert [n_files(db) for db in (following, cursor, plain)] == [1, 1, 1]


def test_what_was_asked_of_a_deleted_build_still_comes_from_it(store, add_file):
    first = (store.folder / "current").resolve()
    with evalhouse.connect(store.folder, follow=True) as db:
        relation, cursor = db.sql(N_FILES), db.cursor()
        cursor.execute(N_FILES)
        for _ in range(4):
            add_file()
        assert not first.exists()
        assert n_files(db) == 5
        assert relation.fetchall() == cursor.fetchall() == [(1,)]


def test_a_build_is_released_when_nothing_uses_it(store, add_file):
    with evalhouse.connect(store.folder, follow=True) as db:
        relation = db.sql(N_FILES)
        for expected in (2, 3):
            add_file()
            assert n_files(db) == expected
        assert len(open_builds(store)) == 2
        del relation
        assert open_builds(store) == {str((store.folder / "current" / "evalhouse.duckdb").resolve())}
    assert open_builds(store) == set()


@pytest.mark.parametrize("follow", [False, True])
def test_a_build_may_be_deleted_between_finding_and_opening_it(store, add_file, monkeypatch, follow):
    def open_too_late(path):
        monkeypatch.setattr(opening, "open_for_reading", open_for_reading)
        add_file()
        shutil.rmtree(path.parent)
        return open_for_reading(path)

    open_for_reading = opening.open_for_reading
    monkeypatch.setattr(opening, "open_for_reading", open_too_late)
    with evalhouse.connect(store.folder, follow=follow) as db:
        assert n_files(db) == 2


def test_threads_follow_through_cursors_while_builds_are_published(store, add_file):
    is_over = Event()

    def watch(db):
        with db.cursor() as cursor:
            seen = [n_files(cursor)]
            while not is_over.wait(0.01):
                seen.append(n_files(cursor))
            return [*seen, n_files(cursor)]

    with evalhouse.connect(store.folder, follow=True) as db, ThreadPoolExecutor() as pool:
        watchers = [pool.submit(watch, db) for _ in range(3)]
        try:
            for _ in range(5):
                add_file()
        finally:
            is_over.set()
        for watcher in watchers:
            seen = watcher.result()
            assert (seen, seen[-1]) == (sorted(seen), 6)


@pytest.mark.filterwarnings("ignore:pandas only supports SQLAlchemy")
def test_it_works_with_pandas(store, add_file):
    with evalhouse.connect(store.folder, follow=True) as db:
        mine = pd.DataFrame({"x": [1, 2]})
        assert db.sql("select sum(x) from mine").fetchall() == [(mine.x.sum(),)]
        add_file()
        assert pd.read_sql(N_FILES, db).to_numpy().tolist() == [[2]]
        assert db.execute("select sum(x) from mine").fetchall() == [(3,)]


def test_a_temporary_table_lasts_until_the_next_build(store, add_file):
    with evalhouse.connect(store.folder, follow=True) as db:
        db.execute("create temp table kept as select 7")
        assert db.table("kept").fetchall() == [(7,)]
        add_file()
        with pytest.raises(duckdb.CatalogException):
            db.sql("from kept")


def test_closing_it_closes_its_cursors_and_not_the_reverse(store, add_file):
    with evalhouse.connect(store.folder, follow=True) as db:
        closed, used, unused = db.cursor(), db.cursor(), db.cursor()
        assert n_files(closed) == 1
        closed.close()
        assert [n_files(db), n_files(used)] == [1, 1]
    add_file()
    for one in (db, closed, used, unused):
        with pytest.raises(duckdb.ConnectionException):
            one.sql("select 1")


def test_a_missing_warehouse_is_reported_at_once(tmp_path):
    with pytest.raises(evalhouse.EvalhouseError, match="There is no warehouse"):
        evalhouse.connect(tmp_path, follow=True)
