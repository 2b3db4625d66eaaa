"""The wheel, the plain dbt project, and what the published file promises to other programs."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import duckdb
import pytest

from support import REPOSITORY, Warehouse, cli, on_oldest_duckdb, write, write_counts


def test_a_wheel_runs_from_another_folder_and_is_not_written_to(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=REPOSITORY, check=True
    )
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    installed = {path: path.stat().st_mtime_ns for path in site.rglob("*")}
    write_counts(tmp_path / "work" / "results" / "m" / "b.csv", [(4, 1), (4, 2)])
    write(tmp_path / "work" / "ours" / "models" / "mine.sql", "select {{ z() }} as z, run from {{ ref('runs') }}")
    write(tmp_path / "work" / "evalhouse.yml", "project: ours\nsources: [results]\n")
    options = {"cwd": tmp_path / "work", "env": {**os.environ, "PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}}
    where = "from evalhouse.pipeline.project import OUR_PROJECT as p; print(p)"
    assert subprocess.check_output([sys.executable, "-c", where], text=True, **options).startswith(str(site))
    assert cli("build", **options).returncode == 0
    warehouse = Warehouse(tmp_path / "work" / "warehouse")
    assert warehouse.value("select value from pass_at(1)") == 0.375
    assert warehouse.row("from mine") == (pytest.approx(1.959964), "m")
    assert {path: path.stat().st_mtime_ns for path in site.rglob("*")} == installed


@pytest.fixture(scope="module")
def dbt(tmp_path_factory):
    """Runs plain dbt in a copy of the checkout."""
    checkout = tmp_path_factory.mktemp("checkout")
    for name in ("models", "macros", "seeds", "tests/dbt"):
        shutil.copytree(REPOSITORY / name, checkout / name)
    for name in ("dbt_project.yml", "profiles.yml", "selectors.yml"):
        shutil.copy(REPOSITORY / name, checkout)

    def run(*arguments):
        command = [Path(sys.executable).with_name("dbt"), *arguments]
        return subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=False)

    run.checkout = checkout
    return run


def test_plain_dbt_builds_on_a_scratch_database(dbt):
    ran = dbt("build")
    assert ran.returncode == 0, ran.stdout[-3000:]


def test_our_own_contracts_and_tests_can_fail(dbt, demo):
    (dbt.checkout / "target").mkdir(exist_ok=True)
    database = shutil.copyfile(demo.folder / "current" / "evalhouse.duckdb", dbt.checkout / "target/evalhouse.duckdb")
    with duckdb.connect(database) as db:
        db.execute("insert into marts.scores select * replace (2.0 as value) from marts.scores where k = 1 limit 1")
        db.execute("update merged.all_seed_means set n_seeds = 0; delete from scope.scope")
    for name in ("evaluations/evaluations", "scores/suite_scores", "comparisons/leaderboard"):
        model = dbt.checkout / "models" / "marts" / f"{name}.sql"
        model.write_text(f"select * replace (step * 1e0 as step) from ({model.read_text()})")
    tests = ("scores_are_coherent", "seed_means_are_coherent", "grain_scores_evaluation_id__metric__k__True")
    assert dbt("run", "--selector", "work").returncode == 0
    output = dbt("test", "--select", *tests).stdout
    assert all(f"in test {name} " in output for name in tests)
    models = ("evaluations", "suite_scores", "leaderboard")
    output = " ".join(dbt("run", "--select", *models).stdout.split())
    assert all(f"/{name}.sql) This model has an enforced contract that failed" in output for name in models)


def test_every_public_column_is_flat_and_described(demo):
    assert (
        demo.rows("""
        select table_name, column_name from duckdb_columns()
        where schema_name in ('marts', 'audit')
            and (regexp_matches(data_type, '\\[|STRUCT|MAP') or (coalesce(comment, '') = '' and table_name != 'runs'))
    """)
        == []
    )


def test_duckdb_1_4_reads_every_table_and_calls_pass_at(demo):
    tables = demo.column(
        "select table_schema || '.' || table_name from information_schema.tables where table_schema != 'raw'"
    )
    queries = [f"select count(*), max(hash(t)) is null from {table} as t" for table in tables]
    queries += ["select count(*), round(sum(value + ci_high), 9) from pass_at(10)", "select pass_at_k(4, 1, 2)"]
    assert on_oldest_duckdb(demo, queries) == [list(map(list, demo.rows(query))) for query in queries]
