"""Rows leave a warehouse only by `forget`, or by a newer readable version of their own file."""

import gzip
import json
import os
import shutil
import sys

import duckdb
import pytest

import evalhouse
from evalhouse.pipeline.project import Project
from evalhouse.store import publish
from support import Warehouse, as_plain_user, cli, copy_warehouse, write, write_counts, write_csv


def counts(path, correct=0):
    return write_counts(path, [(4, correct), (4, correct)])


def held(warehouse):
    """The correct count of each run."""
    query = "select run, max(correct) from raw.question_counts join raw.parts using (part_id) group by part_id, run"
    rows = warehouse.rows(query)
    assert len(rows) == len(dict(rows))
    return dict(rows)


def builds(warehouse):
    return {path.name for path in (warehouse.folder / "builds").iterdir()}


@pytest.fixture
def r(tmp_path, store):
    """A source with the runs `a`, which solved nothing, and `b`, built into `store`."""
    counts(tmp_path / "r" / "a" / "math.csv")
    counts(tmp_path / "r" / "b" / "math.csv", 2)
    store.build(tmp_path / "r")
    return tmp_path / "r"


def test_purged_rows_stay_when_equal_bytes_arrive_later(store, r):
    shutil.rmtree(r / "a")
    store.build()
    counts(r / "other" / "math.csv")
    assert held(store.build()) == {"a": 0, "b": 2, "other": 0}


def test_a_file_that_is_edited_into_the_bytes_of_a_purged_one_takes_nothing(store, r):
    shutil.rmtree(r / "a")
    counts(r / "b" / "math.csv")
    assert held(store.build()) == {"a": 0, "b": 0}


@pytest.mark.parametrize(("n_purged", "n_new"), [(2, 1), (1, 2), (2, 2)])
def test_equal_bytes_are_a_move_only_one_for_one(store, r, n_purged, n_new):
    purged, new = [f"old{i}" for i in range(n_purged)], [f"new{i}" for i in range(n_new)]
    paths = [counts(r / run / "math.csv", 1) for run in purged]
    store.build()
    for path in paths:
        path.unlink()
    for run in new:
        counts(r / run / "math.csv", 1)
    assert held(store.build()).keys() == {"a", "b", *purged, *new}


def test_a_renamed_folder_moves_with_all_its_equal_files(store, r):
    counts(r / "a" / "aime.csv")
    store.build()
    (r / "a").rename(r / "renamed")
    assert "have moved" in store.build().result.notices[0]
    assert sorted(store.column("select run from raw.parts")) == ["b", "renamed", "renamed"]


def test_a_file_that_moves_to_a_rejected_path_keeps_its_rows(store, tmp_path):
    paths = [counts(tmp_path / "p" / "rl" / f"seed{seed}" / "math.csv", seed) for seed in (1, 2)]
    store.build(tmp_path / "p", pattern="{config}/seed{seed}/{benchmark}.csv")
    (tmp_path / "p" / "archive").mkdir()
    paths[0].rename(tmp_path / "p" / "archive" / "math.csv")
    assert held(store.build()) == {"rl_seed1": 1, "rl_seed2": 2}
    assert store.column("select status from files") == ["rejected", "missing", "loaded"]


def test_a_link_takes_no_folder_from_its_own_path(store, r):
    (r / "0").mkdir()
    (r / "0" / "best").symlink_to("../b")
    (r / "itself").symlink_to("itself")
    assert held(store.build()) == {"a": 0, "b": 2}


@pytest.mark.parametrize("resume", [False, True])
def test_a_file_that_was_purged_before_a_rollback_has_not_just_vanished(store, r, resume):
    shutil.rmtree(r / "a")
    counts(r / "bad" / "math.csv", 4)
    evalhouse.rollback(store.build().folder)
    counts(r / "other" / "math.csv")
    assert held(store.build(resume=resume)).keys() - {"bad"} == {"a", "b", "other"}


def test_resume_brings_back_sources_and_purged_files_many_builds_later(store, r, tmp_path):
    counts(r / "purged" / "math.csv", 3)
    store.build(counts(tmp_path / "s" / "c" / "math.csv", 4).parents[1])
    shutil.rmtree(r / "purged")
    evalhouse.rollback(store.folder)
    for number in range(4):
        counts(r / "later" / "math.csv", number)
        assert held(store.build()) == {"a": 0, "b": 2, "later": number}
    shutil.rmtree(r / "later")
    assert held(store.build(resume=True)) == {"a": 0, "b": 2, "c": 4, "later": 3, "purged": 3}
    counts(tmp_path / "s" / "d" / "math.csv", 1)
    assert held(store.build())["d"] == 1
    assert (store.result.status.is_held, len(builds(store))) == (False, 3)


def test_resume_brings_back_options_a_settings_file_and_a_move(store, r, tmp_path):
    (r / "a").rename(r / "moved")
    store.build(r, set={"temperature": 1}, config=write(tmp_path / "own.yml", "k: [3]"))
    evalhouse.rollback(store.folder)
    assert held(store.build()) == {"a": 0, "b": 2}
    assert held(store.build(resume=True)) == {"moved": 0, "b": 2}
    assert store.column("select distinct protocol from raw.parts") == ["t=1.0"]
    assert store.value("select value from raw.settings where key = 'k'") == "[3]"


def test_resume_brings_back_question_rows_that_spark_wrote(store, r):
    counts(r / "c" / "math.csv", 3)
    store.build()
    (folder := store.folder / "question_rows" / "by-spark").mkdir(parents=True)
    with duckdb.connect(store.folder / "current" / "evalhouse.duckdb") as db:
        rows = "from raw.question_counts where correct = 3"
        db.execute(f"copy (select * exclude (load_id) {rows}) to '{folder}/0.parquet'")
        db.execute(f"insert into raw.question_folders select distinct load_id, 'by-spark' {rows}; delete {rows}")
    evalhouse.rollback(store.folder)
    counts(r / "d" / "math.csv", 1)
    store.build().build(resume=True)
    assert store.rows("select run, correct from raw.external_counts join raw.parts using (part_id)") == [("c", 3)] * 2


def test_an_unreadable_version_does_not_end_a_hold(store, r):
    path = counts(r / "c" / "math.csv", 3)
    evalhouse.rollback(store.build().folder)
    write(path, "question,n,correct\nq1,4")
    store.build()
    assert held(store.build(resume=True))["c"] == 3


def test_resume_takes_the_newest_rows_that_were_undone(store, r):
    path = counts(r / "b" / "math.csv", 3)
    evalhouse.rollback(store.build().folder)
    write(path, "question,n,correct\nq1,4")
    evalhouse.rollback(store.build().folder)
    assert held(store.build(resume=True))["b"] == 3


def test_what_is_held_can_be_forgotten(store, r):
    counts(r / "c" / "math.csv", 3)
    evalhouse.rollback(store.build().folder)
    assert not evalhouse.forget(r / "c", store.folder).status.is_held
    assert held(store.build(resume=True)) == {"a": 0, "b": 2}


@pytest.mark.parametrize("links", ["dropped", "followed", "emptied"])
@pytest.mark.parametrize("is_rolled_back", [False, True])
def test_a_copy_without_links_is_read_and_then_repaired(store, r, tmp_path, links, is_rolled_back):
    shutil.rmtree(r / "a")
    store.build()
    if is_rolled_back:
        evalhouse.forget(r / "a", store.folder)
        evalhouse.rollback(store.folder)
    copy = Warehouse(copy_warehouse(store.folder, tmp_path / "copy", links))
    (copy.folder / ".evalhouse").unlink()
    assert held(copy) == {"a": 0, "b": 2}
    counts(r / "c" / "math.csv", 3)
    assert held(copy.build()) == {"a": 0, "b": 2, "c": 3}
    assert "Repaired" in copy.result.notices[0]
    assert (copy.folder / "current").is_symlink()
    evalhouse.rollback(copy.folder)
    assert held(copy) == {"a": 0, "b": 2}


def test_a_link_to_a_build_that_is_gone_is_explained(store, r):
    shutil.rmtree((store.folder / "current").resolve())
    before = builds(store)
    with pytest.raises(evalhouse.EvalhouseError, match="Put that build back"):
        store.build()
    assert builds(store) == before


def test_a_build_of_unknown_origin_is_named_and_never_deleted(store, r):
    stray = shutil.copytree((store.folder / "current").resolve(), store.folder / "builds" / "for-the-paper")
    for number in range(4):
        counts(r / "c" / "math.csv", number)
        store.build()
    assert (store.result.status.stray_builds, len(builds(store))) == ([str(stray)], 4)


def test_a_copy_without_links_does_not_take_a_users_own_folder_for_the_newest_build(store, r, tmp_path):
    shutil.copytree((store.folder / "current").resolve(), store.folder / "builds" / "for-the-paper")
    counts(r / "c" / "math.csv", 3)
    store.build()
    shutil.rmtree(r / "c")
    copy = Warehouse(copy_warehouse(store.folder, tmp_path / "copy", "dropped"))
    assert held(copy) == held(copy.build()) == {"a": 0, "b": 2, "c": 3}


def test_a_build_that_was_killed_just_before_the_swap_is_published(store, r, monkeypatch):
    path = counts(r / "c" / "math.csv", 3)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(publish, "_swap_link", lambda layout: sys.exit())
        store.build()
    path.unlink()
    assert (held(store.build())["c"], store.result.status.stray_builds) == (3, [])


def test_a_refresh_from_another_projects_folder_is_a_plain_refresh(store, r, tmp_path, monkeypatch):
    counts(tmp_path / "theirs" / "r" / "z" / "math.csv")
    write(tmp_path / "theirs" / "evalhouse.yml", "sources: [r]\nexclude: [{run: b, reason: theirs}]\nexport: [out]")
    monkeypatch.chdir(tmp_path / "theirs")
    assert not store.build().result.is_published
    assert "evalhouse.yml is not used" in store.result.notices[0]
    assert not (tmp_path / "theirs" / "out").exists()


def test_a_settings_file_that_is_written_later_beside_the_warehouse_holds_from_any_folder(tmp_path):
    counts(tmp_path / "mine" / "r" / "a" / "math.csv")
    assert cli("build", "r", cwd=tmp_path / "mine").returncode == 0
    write(tmp_path / "mine" / "evalhouse.yml", "export: [out]")
    write(tmp_path / "evalhouse.yml", "export: [wrong]")
    assert cli("build", "-w", "mine/warehouse", cwd=tmp_path).returncode == 0
    assert [path.parent for path in tmp_path.rglob("marts") if ".work" not in path.parts] == [tmp_path / "mine" / "out"]


def test_a_rollback_exports_beside_the_settings_file(store, r, tmp_path):
    counts(r / "c" / "math.csv")
    store.build(config=write(tmp_path / "project" / "evalhouse.yml", "export: [out]"))
    shutil.rmtree(tmp_path / "project" / "out")
    evalhouse.rollback(store.folder)
    assert (tmp_path / "project" / "out" / "marts").is_dir()


def test_a_source_that_is_taken_out_of_the_file_is_no_longer_read_and_keeps_its_rows(store, r, tmp_path):
    counts(tmp_path / "s" / "c" / "math.csv", 3)
    store.build(config=(config := write(tmp_path / "evalhouse.yml", "sources: [s]")))
    write(config, "")
    counts(tmp_path / "s" / "d" / "math.csv", 1)
    # The file that it held has not vanished, so this is no move.
    counts(r / "e" / "math.csv", 3)
    assert held(store.build()) == {"a": 0, "b": 2, "c": 3, "e": 3}
    evalhouse.forget(tmp_path / "s", store.folder)
    assert "c" not in held(store)


def test_an_option_is_kept_or_refused(store, tmp_path):
    for source in "st":
        counts(tmp_path / source / source / "math.csv")
    config = write(tmp_path / "evalhouse.yml", "sources: [s, {path: t, set: {run: listed}}]")
    store.build(tmp_path / "s", set={"run": "named"}, config=config)
    assert held(store.build()).keys() == {"named", "listed"}
    with pytest.raises(evalhouse.UsageError, match="yml gives the options"):
        store.build(tmp_path / "t", set={"run": "other"})
    write(config, "sources: [s, t]")
    assert held(store.build()).keys() == {"named", "t"}


def test_a_file_that_is_named_again_keeps_the_options_of_its_glob(store, tmp_path):
    path = counts(tmp_path / "g" / "a" / "math.csv")
    store.build(tmp_path / "g" / "*" / "*.csv", set={"run": "named"})
    assert held(store.build(path)) == {"named": 0}


@pytest.mark.parametrize("forgotten", [".", "a", "a/math.csv"])
def test_a_forgotten_path_comes_back_when_a_glob_names_it(store, r, forgotten):
    evalhouse.forget(r / forgotten, store.folder)
    store.build(r / "*" / "math.csv")
    counts(r / "c" / "math.csv", 3)
    assert held(store.build()) == {"a": 0, "b": 2, "c": 3}
    evalhouse.forget(r / "a", store.folder)
    assert held(store.build()) == {"b": 2, "c": 3}


def test_a_glob_passes_over_exports_hidden_folders_and_loops(store, tmp_path):
    paths = [counts(tmp_path / "g" / "a" / name) for name in ("math.csv", "step_5/math.csv")]
    counts(tmp_path / "g" / ".trash" / "math.csv"), counts(tmp_path / "g" / "a" / "math.tsv")
    (tmp_path / "g" / "a" / "up").symlink_to("..")
    store.build(config=write(tmp_path / "evalhouse.yml", "sources: ['g/**/*.csv']\nexport: [{to: g/out, format: csv}]"))
    assert store.build().column("select path from files") == list(map(str, paths))


def test_a_path_that_duckdb_cannot_use_is_explained(r, tmp_path):
    with pytest.raises(evalhouse.UsageError, match=r"has a \? in it"):
        evalhouse.build(r, tmp_path / "why?" / "warehouse")


@pytest.mark.parametrize("text", ["", "[1]", '{"a": 5}', '{"at": "'])
def test_damaged_notes_are_written_anew(store, r, text):
    for name in ("digests.json", "last_attempt.json", "exported.json"):
        write(store.folder / ".work" / name, text)
    assert evalhouse.status(store.folder).last_attempt is None
    store.build(config=write(r.parent / "evalhouse.yml", "export: [out]"))
    assert store.result.exit_code == 0
    assert len(json.loads((store.folder / ".work" / "digests.json").read_text())) == 2


def test_a_damaged_hold_is_not_taken_for_none(store, r):
    write(store.folder / "rolled_back.json", "")
    with pytest.raises(evalhouse.EvalhouseError, match="json is damaged"):
        store.build()


def test_a_damaged_cache_is_replaced(emptied, tmp_path, monkeypatch):
    shutil.copytree(os.environ["XDG_CACHE_HOME"], tmp_path / "cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    name = Project.find(None, "duckdb").our_digest
    cache, empty = (tmp_path / "cache" / "evalhouse" / f"{name}.{kind}.gz" for kind in ("msgpack", "duckdb"))
    empty.write_bytes(empty.read_bytes()[:5000])
    for number, damaged in enumerate([cache.read_bytes()[:5000], gzip.compress(b"no parse")], 1):
        cache.write_bytes(damaged)
        counts(tmp_path / "r" / "a" / "math.csv", number)
        assert cli("build", tmp_path / "r", "-w", tmp_path / "new").returncode == 0
        assert Warehouse(tmp_path / "new").value("select value from pass_at(1)") == number / 4
        assert b"model.evalhouse.scores" in gzip.decompress(cache.read_bytes())
    assert b"DUCK" in gzip.decompress(empty.read_bytes())[:20]


def test_folders_and_warehouses_without_permission(tmp_path):
    write_csv(tmp_path / "r" / "good" / "math.csv", "question,n,correct", [("q", 4, 1)])
    private, warehouse = counts(tmp_path / "r" / "private" / "math.csv").parent, Warehouse(tmp_path / "warehouse")
    warehouse.build(tmp_path / "r")
    private.chmod(0)
    ran = as_plain_user("build", "-w", warehouse.folder)
    private.chmod(0o755)
    assert (ran.returncode, f"{private}: readable_folder" in ran.stderr) == (3, True)
    assert held(warehouse) == {"good": 1, "private": 0}
    assert warehouse.build().result.exit_code == 0

    folders = [folder for folder, _, _ in os.walk(warehouse.folder)]
    for mode, commands in ((0o555, ["rollback", "build"]), (0, ["status"])):
        for folder in reversed(folders):
            os.chmod(folder, mode)  # noqa: PTH101
        for command in commands:
            counts(private / "math.csv", 1)
            ran = as_plain_user(command, "-w", warehouse.folder)
            assert (ran.returncode, "Permission denied" in ran.stderr, "Traceback" in ran.stderr) == (1, True, False)
        for folder in folders:
            os.chmod(folder, 0o755)  # noqa: PTH101
