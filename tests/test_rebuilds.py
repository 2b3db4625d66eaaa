"""A warehouse that is built again and again holds what one clean build would."""

import json
import os
import random
import shutil
import time

import duckdb
import pytest

import evalhouse
from support import Warehouse, cli, content, write, write_counts, write_csv

SETTINGS = ("", "k: [3]", "exclude: [{config: a, reason: test}]", "expected_seeds: {b: [1, 2, 3]}")
PATHS = [
    f"{c}_seed{s}/step_{t}/{b}" for c in "ab" for s in (1, 2) for t in (10, 20) for b in ("counts.csv", "samples.jsonl")
]


def random_file(rng, path):
    """Mostly sound. Some break an invariant, and some have only the first questions."""
    counts = [rng.randint(0, 4) for _ in range(rng.choice([6, 6, 6, 4]))]
    if path.endswith(".csv"):
        counts[0] = 5 if rng.random() < 0.15 else counts[0]
        return "question,n,correct,level\n" + "".join(f"q{i},4,{c},{i % 2}\n" for i, c in enumerate(counts))
    samples = [{"question": f"q{i}", "sample": j, "correct": j < c} for i, c in enumerate(counts) for j in range(4)]
    return "".join(json.dumps(sample) + "\n" for sample in samples)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 1))))
def test_any_history_gives_what_a_clean_build_gives(tmp_path, seed):
    rng, results, config = random.Random(seed), tmp_path / "results", write(tmp_path / "evalhouse.yml", "")
    warehouse = Warehouse(tmp_path / "warehouse")
    # The last readable version of each unforgotten file.
    kept = {path: random_file(rng, path) for path in rng.sample(PATHS, 10)}
    for path, text in kept.items():
        write(results / path, text)
    warehouse.build(results, config=config)
    forgotten, done = set(), set()
    actions = ["add", "edit", "move", "delete", "cut", "forget", "settings"]
    for _ in range(4):
        # One action a path in each round, since a build sees only where several ended up.
        present = [path for path in kept if (results / path).exists()]
        free = [path for path in PATHS if path not in kept and path not in forgotten]
        rng.shuffle(present), rng.shuffle(free)
        to_forget = []
        for action in sorted(actions, key=lambda action: (action in done, rng.random()))[:4]:
            done.add(action)
            path = free.pop() if action == "add" else present.pop()
            if action in ("add", "edit"):
                kept[path] = random_file(rng, path)
                write(results / path, kept[path])
            elif action == "move":
                targets = [other for other in free if other[-3:] == path[-3:]]
                if targets and (results / path).read_text() == kept[path]:
                    free.remove(targets[0])
                    kept[targets[0]] = kept.pop(path)
                    write(results / targets[0], kept[targets[0]])
                    (results / path).unlink()
            elif action == "delete":
                (results / path).unlink()
            elif action == "cut":
                write(results / path, kept[path] + ("q9" if path.endswith(".csv") else '{"quest'))
            elif action == "forget":
                to_forget.append(path)
                del kept[path]
            else:
                write(config, rng.choice(SETTINGS[1:]))
        if to_forget:
            forgotten.update(to_forget)
            evalhouse.forget([results / path for path in to_forget], warehouse.folder)
        warehouse.build()
    assert done == set(actions)

    shutil.rmtree(results)
    for path, text in kept.items():
        write(results / path, text)
    clean = Warehouse(tmp_path / "clean").build(results, config=config)
    assert clean.value("select count(partial_value) from seed_means") > 0
    assert content(warehouse) == content(clean)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("rebuilds")
    for run in ("one", "two"):
        write_counts(root / "results" / run / "b.csv", [(4, 1), (4, 2 + (run == "two"))])
    Warehouse(root / "warehouse").build(root / "results")
    shutil.copytree(root, saved := tmp_path_factory.mktemp("saved") / "root", symlinks=True)
    return root, saved


@pytest.fixture
def lab(built):
    """A folder of two runs and its warehouse, put back as they were for each test."""
    root, saved = built
    shutil.rmtree(root)
    shutil.copytree(saved, root, symlinks=True)
    warehouse = Warehouse(root / "warehouse")
    warehouse.results = root / "results"
    return warehouse


def means(warehouse):
    return dict(warehouse.rows("select run, value from scores where metric = 'mean'"))


def test_with_nothing_changed_no_dbt_starts(lab, monkeypatch):
    (lab.results / "one" / "b.csv").touch()
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    ran = cli("build", "-w", lab.folder)
    assert (ran.returncode, ran.stdout.startswith("Nothing new")) == (0, True)
    assert "dbt_client" not in ran.stderr
    assert len(list((lab.folder / "builds").iterdir())) == 1


def test_settle_leaves_a_fresh_file_and_only_the_new_one_is_read(lab):
    fresh = write_counts(lab.results / "three" / "b.csv", [(4, 4)])
    ran = cli("build", "-w", lab.folder, "--settle", "5m")
    assert (ran.returncode, "still changing" in ran.stderr, "three" in means(lab)) == (0, True, False)
    os.utime(fresh, (time.time() - 301,) * 2)
    assert lab.build(settle=300).result.n_files_read == 1
    assert means(lab)["three"] == 1


def test_a_new_release_rebuilds_without_the_source_files(lab):
    before = content(lab)
    shutil.rmtree(lab.results)
    with duckdb.connect(lab.folder / "current" / "evalhouse.duckdb") as db:
        db.execute("update raw.meta set value = '\"older\"' where key = 'project_digest'; delete from marts.scores")
    lab.build()
    assert content(lab) == before
    assert lab.column("select distinct status from files") == ["missing"]


def test_an_unmounted_source_loses_nothing_and_comes_back(lab):
    before = content(lab)
    away = lab.results.rename(lab.results.with_name("away"))
    lab.results.mkdir()
    ran = cli("build", "-w", lab.folder)
    assert (ran.returncode, "gone" in ran.stderr, content(lab)) == (0, True, before)
    away.replace(lab.results)
    assert lab.build().result.n_files_read == 0
    assert lab.column("select distinct status from files") == ["loaded"]


def test_a_forgotten_path_stays_out_until_it_is_named(lab):
    assert cli("forget", lab.results / "two", "-w", lab.folder).returncode == 0
    write_counts(lab.results / "two" / "c.csv", [(4, 4)])
    assert list(means(lab.build())) == ["one"]
    assert lab.value("select count(*) from raw.question_counts") == 2
    assert lab.build(lab.results / "two").value("select count(*) from evaluations where run = 'two'") == 2
    ran = cli("forget", "elsewhere", "-w", lab.folder)
    assert (ran.returncode, "holds nothing from" in ran.stderr) == (1, True)


def test_a_scheduled_build_does_not_undo_a_rollback(lab):
    assert "no earlier build" in cli("rollback", "-w", lab.folder).stderr
    write_counts(lab.results / "one" / "b.csv", [(4, 4), (4, 4)])
    assert means(lab.build())["one"] == 1
    assert cli("rollback", "-w", lab.folder).returncode == 0
    write_counts(lab.results / "three" / "b.csv", [(4, 0)])
    assert means(lab.build()) == {"one": 0.375, "two": 0.5, "three": 0}
    assert "held back" in lab.result.notices[0]
    assert evalhouse.status(lab.folder).is_held
    assert means(lab.build(resume=True))["one"] == 1
    assert not evalhouse.status(lab.folder).is_held


def test_status_shows_a_failed_attempt_and_its_age(lab):
    config = write(lab.results.parent / "evalhouse.yml", "project: ours")
    write(config.with_name("ours") / "seeds" / "nltower_contract.csv", "no,such\ncolumns,here\n")
    assert cli("build", "-w", lab.folder, "--config", config).returncode == 1
    state = json.loads(cli("status", "-w", lab.folder, "--format", "json").stdout)
    assert state["last_attempt"]["outcome"] == "failed"
    assert 0 <= state["last_attempt"]["age_seconds"] <= state["seconds_since_build"]
    assert means(lab) == {"one": 0.375, "two": 0.5}


@pytest.mark.parametrize("command", [["build"], ["rollback"], ["forget", "x"], ["sql", "select 1"]])
def test_a_newer_format_is_refused_untouched(lab, command):
    with duckdb.connect(lab.folder / "current" / "evalhouse.duckdb") as db:
        db.execute("update raw.meta set value = '99' where key = 'format_version'")
    before = {path: path.lstat().st_mtime_ns for path in lab.folder.rglob("*")}
    ran = cli(*command, "-w", lab.folder)
    assert (ran.returncode, "format version 99" in ran.stderr) == (1, True)
    assert {path: path.lstat().st_mtime_ns for path in lab.folder.rglob("*")} == before


def test_a_warehouse_needs_nothing_of_the_one_that_cached_the_parse(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    source = write_counts(tmp_path / "m" / "b.csv", [(4, 1)])
    shutil.rmtree(Warehouse(tmp_path / "first").build(source).folder)
    assert means(Warehouse(tmp_path / "second").build(source)) == {"m": 0.25}


def test_settings_for_the_users_own_dbt_projects_do_not_reach_a_build(tmp_path, monkeypatch):
    write(tmp_path / ".env", "DBT_EMPTY=true\nDBT_PROFILES_DIR=nowhere\n")
    monkeypatch.setenv("DBT_PROJECT_DIR", "nowhere")
    warehouse = Warehouse(tmp_path / "warehouse").build(write_counts(tmp_path / "b.csv", [(4, 1)]))
    assert warehouse.value("select value from pass_at(1)") == 0.25


def test_a_refresh_takes_any_name_as_text(lab):
    names = ["it's */ {{ 1 }} {% x %} %s \\ ? $1; --", "null", "007"]
    write_csv(lab.results / "b.csv", "model,question,n,correct", [(name, q, 4, 4) for name in names for q in "ab"])
    rows = lab.build().rows("select config, value from seed_means where metric = 'mean'")
    assert sorted(rows) == sorted([("one", 0.375), ("two", 0.5), *((name, 1) for name in names)])


def test_one_icl_checkpoint_is_left_of_several(lab):
    cell = {"n_trials": 4, "per_seed": {"seed-0": {"acc": 0.25}}}
    for arm in "ab":
        write(lab.results / arm / "1M" / "100M.json", json.dumps({"results": {"toy": {"a": cell}}}))
    for run in "xyz":
        write_counts(lab.results / run / "b.csv", [(4, 4)])
    evalhouse.forget([lab.results / name for name in ("one", "two", "a")], lab.build().folder)
    write_counts(lab.results / "three" / "b.csv", [(4, 4)])
    assert lab.build().rows("select arm, acc from icl_cells") == [("b", 0.25)]
