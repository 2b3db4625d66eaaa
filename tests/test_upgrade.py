"""A warehouse that a release wrote opens, whole, in this one. Each is made here, by that release's own code."""

import io
import os
import re
import shutil
import subprocess
import sys
import tarfile

import pytest

import evalhouse
from evalhouse.store.schema import FORMAT_VERSION
from leaky_files import write_leaky_files
from support import REPOSITORY, SHARED_DATA, Warehouse, cli, content, files_with, require, write_counts, write_csv

# The commit that released each earlier format.
RELEASES = {1: "aa4595a"}
REWRITTEN = ("meta", "builds", "files", "incumbents")


def test_every_earlier_format_is_tested():
    assert list(RELEASES) == list(range(1, FORMAT_VERSION))


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    """Runs that release's command."""
    command = ["git", "-C", REPOSITORY, "archive", RELEASES[request.param]]
    archive = shutil.which("git") and subprocess.run(command, capture_output=True, check=False).stdout
    require(archive, "this copy of evalhouse has no git history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder := tmp_path_factory.mktemp("release"), filter="data")

    def run(*arguments):
        command = [sys.executable, "-m", "evalhouse", *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": str(folder / "python")}
        ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        assert ran.returncode in (0, 3), ran.stderr

    run.format = request.param
    return run


def format_of(warehouse):
    return warehouse.value("select value::integer from raw.meta where key = 'format_version'")


def columns_of(warehouse, schema):
    query = """select table_name, string_agg('"' || column_name || '"', ', ' order by column_index)
        from duckdb_columns() where schema_name = ? group by all"""
    return dict(warehouse.rows(query, schema))


def raw_rows(warehouse, like):
    """For each raw table that `like` has: how many rows there are, and a hash of the columns that `like` has."""
    return {
        table: warehouse.row(f"select count(*), sum(hash({columns})) from raw.{table}")
        for table, columns in columns_of(like, "raw").items()
        if table not in {*REWRITTEN, "settings"} and not table.endswith("_failures")
    }


@pytest.fixture(scope="module")
def old(release, demo, tmp_path_factory):
    """The demo's files and the public ones, built by the release and then deleted."""
    root = tmp_path_factory.mktemp("old")
    sources = [shutil.copytree(demo.folder / "simulated-results", root / "results" / "simulated")]
    if SHARED_DATA.is_dir():
        sources.append(root / "results" / "public")
        sources[-1].symlink_to(SHARED_DATA)
    release("build", *sources, "-w", root / "warehouse")
    shutil.rmtree(root / "results")
    warehouse = Warehouse(root / "warehouse")
    assert format_of(warehouse) == release.format
    return warehouse


def test_before_any_build_a_command_works_or_says_to_run_one(old, tmp_path):
    a, b = (f"extended_unified_mixed-2.14B_m{m}" for m in (8, 0))
    before = {path: path.lstat().st_mtime_ns for path in old.folder.rglob("*")}
    for command in (["sql", "from pass_at(2)"], ["status"], ["compare", a, b], ["card", a]):
        ran = cli(*command, "-w", old.folder, cwd=tmp_path)
        assert (ran.returncode, ran.stderr, bool(ran.stdout)) == (0, "", True)
    for command in (["report"], ["plot", "pass-at-k"], ["export", "out"], ["dashboard"]):
        ran = cli(*command, "-w", old.folder, cwd=tmp_path)
        assert (ran.returncode, ran.stderr.count("\n"), "Run `evalhouse build`" in ran.stderr) == (1, 1, True)
    assert {path: path.lstat().st_mtime_ns for path in old.folder.rglob("*")} == before


def test_every_row_and_score_outlives_its_file_and_the_upgrade(old, tmp_path):
    new = Warehouse(shutil.copytree(old.folder, tmp_path / "warehouse", symlinks=True)).build()
    assert format_of(new) == FORMAT_VERSION
    assert raw_rows(new, like=old) == raw_rows(old, like=old)
    settings = "select key, value from raw.settings"
    assert set(new.rows(settings)) >= set(old.rows(settings))
    # Format 1's leaderboard ranked what had other questions than the rest, and left out figures such as perplexity.
    board = {"leaderboard": "benchmark, protocol, grader, config, step, value, leader"}
    assert set(content(new, board)["leaderboard"]) >= set(content(old, board)["leaderboard"])
    columns = {table: names for table, names in columns_of(old, "marts").items() if table != "leaderboard"}
    # Its intervals were too narrow at low rates, and most reported figures had none.
    repaired = ("scores", "slice_scores", "suite_scores", "seed_means", "judge_win_rates", "trait_scores")
    columns |= {table: re.sub(r', "(se|se_questions|ci_low|ci_high)"', "", columns[table]) for table in repaired}
    assert content(new, columns) == content(old, columns)
    errors = "select se, ci_low, ci_high from scores where basis = 'computed' order by evaluation_id, metric, k"
    now, before = new.frame(errors).fillna(0), old.frame(errors).fillna(0)
    assert list(now.se) == pytest.approx(list(before.se))
    assert ((now.ci_low <= before.ci_low + 1e-9) & (now.ci_high >= before.ci_high - 1e-9)).all()
    assert all(content(old)[table] for table in ("scores", "seed_means", "icl_ensembles", "judge_win_rates"))
    assert new.rows(query := "select path from files where has_rows order by all") == old.rows(query)
    assert set(new.rows(query := "select rule, run, benchmark, source_file from findings")) >= set(old.rows(query))
    assert new.rows("from builds")[:-1] == old.rows("from builds")
    assert not new.build().result.is_published


def test_what_a_release_misread_is_read_again_or_withdrawn(release, tmp_path):
    results, warehouse = tmp_path / "results", Warehouse(tmp_path / "warehouse")
    for rank in range(2):
        rows = [("sharded", "b", f"q{rank}{i}", rank, f"2026-01-0{rank + 1}") for i in range(2)]
        write_csv(results / f"rank{rank}.csv", "model,benchmark,question,correct,date", rows)
    rows = [("mixed", "c", f"q{i}", way, i % 2) for way, n in (("cot", 6), ("direct", 5)) for i in range(n)]
    write_csv(results / "mixed.csv", "model,benchmark,question,style,correct", rows)
    release("build", results, "-w", warehouse.folder)
    query = "select run, value from pass_at(1) order by run"
    assert warehouse.rows(query) == [("mixed", 0.5), ("sharded", 1)]
    assert warehouse.build().rows(query) == [("sharded", 0.5)]
    assert warehouse.column("select rule from rejections") == ["unambiguous_column"]
    assert warehouse.value("select count(*) from raw.samples") == 4 + 11


def test_the_first_build_scrubs_what_is_stored_and_resume_does_too(release, tmp_path):
    results, warehouse = write_leaky_files(tmp_path / "results"), Warehouse(tmp_path / "warehouse")
    release("build", results, "-w", warehouse.folder, "--set", "api_key=LEAK13")
    assert warehouse.value("select count(*) from run_labels where value like '%LEAK%'") > 0
    # A second source, rolled back. The build after that uses its ids again.
    later = write_counts(tmp_path / "later" / "undone" / "b.csv", [(4, 3)]).parents[1]
    release("build", later, "-w", warehouse.folder, "--set", "note=token=LEAK14")
    release("rollback", "-w", warehouse.folder)
    write_counts(results / "since" / "b.csv", [(4, 2)])
    release("build", "-w", warehouse.folder)
    scores = warehouse.rows("select benchmark, grader, value from pass_at(1) order by all")
    shutil.rmtree(results), shutil.rmtree(later)

    assert warehouse.build().rows("select benchmark, grader, value from pass_at(1) order by all") == scores
    assert warehouse.value("select protocol from evaluations where run = 'inspected'").endswith('judge={"n": 2}')
    means = dict(warehouse.build(resume=True).rows("select run, value from pass_at(1) where benchmark = 'b'"))
    assert means == {"undone": 0.75, "since": 0.5}
    assert [source["source"] for source in warehouse.result.status.sources] == [str(later), str(results)]
    evalhouse.export(tmp_path / "exported", warehouse.folder, format="csv", questions=True)
    assert files_with("LEAK", warehouse.folder / "current", warehouse.folder / ".work", tmp_path / "exported") == []
    for table in warehouse.column("select table_schema || '.' || table_name from information_schema.tables"):
        assert warehouse.value(f"select count(*) from {table} as t where contains(t::varchar, 'LEAK')") == 0, table
