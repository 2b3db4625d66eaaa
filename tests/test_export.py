"""Exports to a real PostgreSQL, read as BI tools read it, and to a folder."""

import shutil
import subprocess
import threading
import zipfile
from pathlib import Path

import duckdb
import psycopg
import pytest
import sqlalchemy
import yaml

import evalhouse
from evalhouse.present.exporters import superset
from postgres import PASSWORD, find_server, free_port, running_server
from support import Warehouse, cli, copy_warehouse, require, write, write_counts, write_csv

JDBC_DRIVER = Path("/usr/share/java/postgresql.jar")
AWKWARD = 'a "run", with\\ a\nbreak; drop table x --'


@pytest.fixture(scope="module")
def server():
    require(find_server(), "PostgreSQL's server is not installed")
    with running_server() as url, pytest.MonkeyPatch.context() as patch:
        patch.setenv("PGPASSWORD", PASSWORD)
        yield url


@pytest.fixture(scope="module")
def exported(server, demo):
    assert cli("export", server, "-w", demo.folder).returncode == 0
    return server


def query(url, sql):
    with psycopg.connect(url) as pg:
        rows = pg.execute(sql)
        return rows.fetchall() if rows.description else None


def comments(demo):
    return dict(demo.rows("select column_name, comment from duckdb_columns() where table_name = 'scores'"))


def test_every_row_arrives_exactly_but_question_rows(exported, demo):
    for table in ("marts.scores", "marts.seed_means", "marts.runs", "audit.builds", "audit.findings"):
        assert sorted(query(exported, f"select * from {table}"), key=repr) == sorted(
            demo.rows(f"from {table}"), key=repr
        )
    assert query(exported, "select to_regclass('marts.question_scores')") == [(None,)]


def test_psql(exported, demo):
    command = [find_server() / "psql", exported, "-XAtc", "select count(*) from marts.evaluations"]
    assert int(subprocess.check_output(command)) == demo.value("select count(*) from evaluations")


def test_sqlalchemy_reflects_types_descriptions_and_indexes(exported, demo):
    engine = sqlalchemy.create_engine(exported.replace("postgresql", "postgresql+psycopg"))
    table = sqlalchemy.Table("scores", sqlalchemy.MetaData(), schema="marts", autoload_with=engine)
    engine.dispose()
    assert {column.name: column.comment for column in table.columns} == comments(demo)
    assert [table.c[name].type.python_type for name in ("seed", "step", "value")] == [str, int, float]
    assert ["benchmark", "metric", "k"] in [index.columns.keys() for index in table.indexes]


def test_jdbc_metadata(exported, demo):
    require(shutil.which("javac") and JDBC_DRIVER.exists(), "a JDK or PostgreSQL's JDBC driver is not installed")
    address = "jdbc:" + exported.replace("lab@", "")
    command = ["java", "-cp", JDBC_DRIVER, Path(__file__).with_name("Columns.java"), address, "lab", PASSWORD]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert f"value\tfloat8\t{comments(demo)['value'].splitlines()[0]}" in lines


def test_grants_views_and_readers_survive_a_refill(exported, demo):
    query(exported, "create role viewer; grant select on marts.scores to viewer")
    query(exported, "create view marts.mine as select run from marts.scores; create table marts.notes as select 1")
    counts, stop = set(), threading.Event()

    def read():
        while not stop.is_set():
            counts.update(query(exported, "select count(*) from marts.mine"))

    thread = threading.Thread(target=read)
    thread.start()
    evalhouse.export(exported, demo.folder)
    stop.set(), thread.join()
    assert counts == {demo.row("select count(*) from scores")}
    assert query(exported, "select has_table_privilege('viewer', 'marts.scores', 'select')") == [(True,)]
    assert query(exported, "select * from marts.notes") == [(1,)]


def test_a_table_that_it_did_not_create_is_left_alone(server, demo):
    query(server, "create schema their_marts; create table their_marts.scores as select 'theirs'")
    ran = cli("export", server, "--schema-prefix", "their_", "-w", demo.folder)
    assert (ran.returncode, "did not create" in ran.stderr) == (1, True)
    assert query(server, "select * from their_marts.scores") == [("theirs",)]
    assert query(server, "select count(*) from pg_tables where schemaname like 'their%'") == [(1,)]


def n_rows(url, table):
    return query(url, f"select count(*) from {table}")[0][0]


@pytest.mark.parametrize("is_format_1", [False, True])
def test_a_table_that_is_renamed_moved_or_inherits_is_its_users(server, demo, is_format_1):
    prefix = f"r{is_format_1:d}_"
    marts, sizes = f"{prefix}marts", evalhouse.export(server, demo.folder, schema_prefix=prefix)
    if is_format_1:
        query(server, f"alter table {prefix}audit.evalhouse_exports drop name")
    query(server, f"alter table {marts}.scores rename to scores_for_paper")
    query(server, f"create schema {prefix}paper; alter table {marts}.runs set schema {prefix}paper")
    query(server, f"create table {marts}.mine () inherits ({marts}.evaluations)")
    query(server, f"insert into {marts}.mine select * from {marts}.evaluations limit 1")
    for _ in range(2):
        evalhouse.export(server, demo.folder, schema_prefix=prefix)
    assert n_rows(server, f"{marts}.scores_for_paper") == n_rows(server, f"{marts}.scores") == sizes[f"{marts}.scores"]
    assert n_rows(server, f"{prefix}paper.runs") == n_rows(server, f"{marts}.runs") == sizes[f"{marts}.runs"]
    assert n_rows(server, f"{marts}.mine") == 1


def test_another_warehouse_is_refused_but_a_rollback_is_not(server, demo, store, tmp_path):
    def export(warehouse, *options):
        return cli("export", server, "--schema-prefix", "two_", "-w", warehouse.folder, *options)

    export(demo)
    ran = export(store)
    assert (ran.returncode, "another warehouse" in ran.stderr) == (1, True)
    assert n_rows(server, "two_marts.scores") == demo.value("select count(*) from scores")
    assert (export(store, "--replace").returncode, n_rows(server, "two_marts.scores")) == (0, 0)

    copy = Warehouse(copy_warehouse(store.folder, tmp_path / "copy", "kept"))
    for run in "ab":
        assert export(store.build(write_counts(tmp_path / run / "b.csv", [(4, 1)]))).returncode == 0
    evalhouse.rollback(store.folder)
    assert (export(store).returncode, export(copy).returncode) == (0, 1)


def test_a_publication_of_all_tables(server, demo):
    with psycopg.connect(server, autocommit=True) as pg:
        pg.execute("create database published")
    url = server.removesuffix("postgres") + "published"
    query(url, "create publication everything for all tables")
    sizes = evalhouse.export(url, demo.folder)
    # As an earlier release left them.
    for table in ("marts.scores", "audit.evalhouse_exports"):
        query(url, f"alter table {table} replica identity default")
    evalhouse.export(url, demo.folder)
    assert n_rows(url, "marts.scores") == sizes["marts.scores"]


def test_the_longest_prefix_works_twice_and_a_longer_one_is_refused_at_once(server, demo):
    longest = '%s"' + "é" * 27 + "_"
    assert evalhouse.export(server, demo.folder, schema_prefix=longest)
    assert evalhouse.export(server, demo.folder, schema_prefix=longest)
    ran = cli("export", f"postgresql://127.0.0.1:{free_port()}/x", "--schema-prefix", longest + "x", "-w", demo.folder)
    assert (ran.returncode, "at most 58 bytes" in ran.stderr) == (2, True)


@pytest.mark.parametrize("password", ["s3cret", "s3c/ret", "s3c@ret", "s3c%ret"])
def test_a_password_is_never_shown(server, demo, password):
    ran = cli("export", server.replace("lab@", f"lab:{password}@"), "-w", demo.folder)
    assert ran.returncode in (1, 2)
    assert not any(part in ran.stdout + ran.stderr for part in ("s3c", "ret@", "Traceback"))


def test_after_every_build_and_again_after_a_failure(server, tmp_path, monkeypatch):
    write_csv(tmp_path / "results" / "b.csv", "model,question,n,correct", [(AWKWARD, "007", 4, 1)])
    config = write(tmp_path / "evalhouse.yml", f"export: [{{to: '{server}', schema_prefix: b_, questions: true}}]")
    warehouse = Warehouse(tmp_path / "warehouse")
    with monkeypatch.context() as patch:
        patch.setenv("PGPASSWORD", "wrong")
        assert warehouse.build(tmp_path / "results", config=config).result.exit_code == 3
    assert warehouse.build().result.exit_code == 0
    rows = "select run, question from b_marts.evaluations join b_marts.question_scores using (evaluation_id)"
    assert query(server, rows) == [(warehouse.value("select run from runs"), "007")]

    write_csv(tmp_path / "results" / "c.csv", "model,question,n,correct,Lr %s", [("m", q, 4, 1, "1e-5") for q in "ab"])
    warehouse.build()
    assert query(server, "select \"lr_%s\" from b_marts.runs where run = 'm'") == [("1e-5",)]
    assert not any(PASSWORD.encode() in path.read_bytes() for path in warehouse.folder.rglob("*") if path.is_file())


def test_an_absent_server_is_explained(demo):
    ran = cli("export", f"postgresql://lab@127.0.0.1:{free_port()}/x", "-w", demo.folder)
    assert (ran.returncode, "changed nothing" in ran.stderr) == (1, True)


@pytest.mark.parametrize("kind", ["parquet", "csv"])
def test_a_folder(demo, tmp_path, kind):
    assert cli("export", tmp_path, "--format", kind, "-w", demo.folder).returncode == 0
    total = "select count(*), round(sum(value), 6) from"
    assert duckdb.sql(f"{total} '{tmp_path}/marts/scores.{kind}'").fetchall() == demo.rows(f"{total} scores")
    assert not (tmp_path / "marts" / f"question_scores.{kind}").exists()


def test_a_folder_of_other_files_is_left_alone(demo, tmp_path):
    theirs = write(tmp_path / "marts" / "scores.parquet", "theirs")
    assert (cli("export", tmp_path, "-w", demo.folder).returncode, theirs.read_text()) == (1, "theirs")


def test_a_dashboard_takes_no_password(demo, tmp_path):
    ran = cli("dashboard", "--postgres", "postgresql://a:s3cret@127.0.0.1/b", "-w", demo.folder, cwd=tmp_path)
    assert (ran.returncode, "s3cret" in ran.stderr, list(tmp_path.iterdir())) == (2, False, [])


def test_a_chart_whose_sql_has_changed_is_new_to_superset(demo, tmp_path, monkeypatch):
    def ids():
        evalhouse.dashboard(tmp_path / "d.zip", demo.folder)
        with zipfile.ZipFile(tmp_path / "d.zip") as bundle:
            return {(name, yaml.safe_load(bundle.read(name)).get("uuid")) for name in bundle.namelist()}

    before = ids()
    changed = superset.DESIGN.read_text().replace("as n_files", "* 2 as n_files")
    monkeypatch.setattr(superset, "DESIGN", write(tmp_path / "superset.yml", changed))
    assert {name for name, _ in ids() - before} == {"evalhouse/charts/7.yaml", "evalhouse/datasets/evalhouse/7.yaml"}
