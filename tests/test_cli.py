import csv
import io
import json
import os
import shutil
import subprocess
import sys

import duckdb
import pytest

import evalhouse
from evalhouse.cli.main import COMMANDS
from support import Warehouse, cli, write, write_counts, write_csv


def sql(demo, query, *options, **more):
    return cli("sql", "-w", demo.folder, *options, *([query] if query else []), **more)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example(command):
    assert f"example:\n  evalhouse {command}" in cli(command, "--help").stdout


def test_output_formats_keep_text_as_text(demo):
    query = "select '=1+1' as a, -2.5 as b, 'x|<b>' as c, null as d, 'nan'::double as e"
    assert json.loads(sql(demo, query, "--format", "json").stdout) == [
        {"a": "=1+1", "b": -2.5, "c": "x|<b>", "d": None, "e": None}
    ]
    assert list(csv.reader(io.StringIO(sql(demo, query, "--format", "csv").stdout)))[1][:2] == ["'=1+1", "-2.5"]
    assert r"| =1+1 | -2.5 | x\|\<b\> |  |" in sql(demo, query, "--format", "markdown").stdout
    assert "x|<b>" in sql(demo, query).stdout
    assert json.loads(sql(demo, "select 1 where false", "--format", "json").stdout) == []


def test_a_pivot_finds_its_own_columns(demo):
    assert (
        sql(demo, "select 1; pivot (values ('a'), ('b'), ('b')) t(x) on x;", "--format", "csv").stdout == "a,b\n1,2\n"
    )


def test_a_query_comes_from_stdin_or_a_file_and_goes_to_parquet(demo, tmp_path):
    assert sql(demo, None, "--format", "csv", input="select 7 as x; -- seven").stdout == "x\n7\n"
    query = write(tmp_path / "q.sql", "from pass_at(10);")
    assert sql(demo, None, "-f", query, "--output", tmp_path / "it's.parquet").returncode == 0
    assert len(duckdb.read_parquet(str(tmp_path / "it's.parquet"))) == demo.value("select count(*) from pass_at(10)")


@pytest.mark.parametrize(
    "query",
    [
        "drop table marts.scores",
        "create table x as select 1",
        "copy runs to 'x.csv'",
        "copy (pivot runs on m) to 'x.csv'",
        "selec 1",
        "from enable_profiling(format='json', save_location='x.json'); select 42",
        "from enable_logging(storage='file', storage_path='log'); select 42",
        "from query('from enable_profiling(save_location=''x.txt'')'); select 42",
        "create temp table t as from enable_logging(storage='file', storage_path='log'); select 42",
        "create persistent/**/secret s (type http); select 42",
    ],
)
def test_sql_only_reads(demo, tmp_path, query):
    ran = sql(demo, query, cwd=tmp_path, env=os.environ | {"HOME": str(tmp_path)})
    assert (ran.returncode, "Traceback" in ran.stderr, list(tmp_path.iterdir())) == (1, False, [])


def test_sql_may_read_files_and_make_temporary_things(demo, tmp_path):
    write(tmp_path / "mine.csv", "x\n21\n")
    query = "/* a */ CREATE OR REPLACE TEMP TABLE t as from 'mine.csv'; create temporary macro f(x) as 2 * x; "
    assert sql(demo, query + "select f(x) as y from t", "--format", "csv", cwd=tmp_path).stdout == "y\n42\n"


def test_no_output_holds_a_terminal_escape_from_a_file(tmp_path):
    name = "\x1b[31mred\x1b]0;title\x07\x9b2J\u202e"
    rows = [(model, q, 4, 1) for model in (name, "b") for q in "xy"]
    write_csv(tmp_path / "r" / name / "t.csv", "model,question,n,correct", rows)
    write(tmp_path / "r" / name / "cut.jsonl", '{"question": 1, "correct": true}\n{"quest')
    runs = "select run from runs"
    for arguments in (
        *(["build", "r", "--dry-run"], ["build", "r"], ["status"], ["build", f"r/{name}/absent"]),
        *(["sql", runs, "--format", style] for style in ("table", "markdown")),
        *(["sql", "select error(max(run)) from runs where run != 'b'"], ["compare", name, "b"], ["card", name]),
    ):
        ran = cli(*arguments, cwd=tmp_path)
        assert "red" in ran.stdout + ran.stderr, arguments
        assert not set(ran.stdout + ran.stderr) & set("\x1b\x07\x9b\u202e"), arguments
    assert name in cli("sql", runs, "--format", "csv", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "code"),
    [(["sql", "selec 1"], 1), (["sql", "from scores", "--format", "csv"], 0), (["status"], 0), (["sql", "-x"], 2)],
)
def test_a_closed_pipe_changes_no_exit_code(demo, arguments, code):
    assert with_closed_pipe(*arguments, "-w", demo.folder) == code


def test_a_build_goes_on_when_its_pipe_is_closed(tmp_path):
    write_counts(tmp_path / "r" / "good" / "b.csv", [(4, 1)])
    write_counts(tmp_path / "r" / "bad" / "b.csv", [(4, 5)])
    assert with_closed_pipe("build", tmp_path / "r", "-w", tmp_path / "w") == 3
    assert Warehouse(tmp_path / "w").column("select run from evaluations") == ["good"]


def with_closed_pipe(*arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [sys.executable, "-m", "evalhouse", *map(str, arguments)]
        return subprocess.run(command, stdout=pipe, stderr=pipe, check=False).returncode


@pytest.mark.parametrize("arguments", [("sql", "from pass_at(2)"), ("status",)])
def test_reading_imports_nothing_heavy(demo, monkeypatch, arguments):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {line.split("|")[-1].strip() for line in cli(*arguments, "-w", demo.folder).stderr.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"dbt", "great_expectations", "pandas"}


def test_status(demo, monkeypatch):
    monkeypatch.setenv("EVALHOUSE_WAREHOUSE", str(demo.folder))
    assert "SIMULATED" in cli("status").stdout
    state = json.loads(cli("status", "--format", "json").stdout)
    assert (state["n_rejections"], state["database"]) == (0, f"{demo.folder}/current/evalhouse.duckdb")


def test_exit_codes_and_streams(tmp_path):
    write_counts(tmp_path / "results" / "good" / "b.csv", [(4, 1)])
    write_counts(tmp_path / "results" / "bad" / "b.csv", [(4, 5)])
    ran = cli("build", "results", cwd=tmp_path)
    assert ran.returncode == 3
    assert ran.stdout.startswith("Published")
    assert "correct_at_most_n" in ran.stderr
    refused = cli("demo", cwd=tmp_path)
    assert (refused.returncode, "real results" in refused.stderr) == (1, True)
    assert not (tmp_path / "warehouse" / "simulated-results").exists()


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["build"], 2, "Name a file"),
        (["build", "nowhere"], 1, "no such file"),
        (["build", "notes.md"], 1, "looked for"),
        (["build", "empty"], 1, "No usable input"),
        (["build", "cut.jsonl"], 1, "line 2"),
        (["build", "cut.jsonl", "--set", "benchmrk=x"], 2, "did you mean 'benchmark'"),
        (["build", "cut.jsonl", "--column", "right=x"], 2, "the roles are"),
        (["build", "cut.jsonl", "--config", "typo.yml"], 2, "expected_seed: no such key"),
        (["sql", "select 1"], 1, "no warehouse"),
    ],
)
def test_mistakes_are_explained_and_publish_nothing(tmp_path, arguments, code, words):
    write(tmp_path / "notes.md", "Notes")
    write(tmp_path / "cut.jsonl", '{"question": 1, "correct": true}\n{"quest')
    write(tmp_path / "typo.yml", "expected_seed: {a: [1]}")
    (tmp_path / "empty").mkdir()
    ran = cli(*arguments, cwd=tmp_path)
    assert (ran.returncode, words in ran.stderr, "Traceback" in ran.stderr) == (code, True, False)
    assert not (tmp_path / "warehouse" / "current").exists()


def test_dry_run_shows_where_each_part_came_from(tmp_path):
    write_counts(tmp_path / "results" / "sft" / "s3" / "checkpoint-20" / "aime.csv", [(4, 1)])
    options = ("--pattern", "{config}/s{seed}/*/*", "--set", "temperature=0.6", "--dry-run")
    lines = [" ".join(line.split()) for line in cli("build", "results", *options, cwd=tmp_path).stdout.splitlines()]
    assert "sft_seed3 (1 file): config sft; seed 3; step 20; benchmark aime; protocol t=0.6" in lines
    assert (
        "counts (1 file): run, config, seed from --pattern; step, benchmark from the path; protocol from --set" in lines
    )
    assert not (tmp_path / "warehouse").exists()


def test_real_results_replace_the_demos(demo, tmp_path):
    copy = Warehouse(shutil.copytree(demo.folder, tmp_path / "warehouse", symlinks=True))
    copy.build(write_counts(tmp_path / "mine" / "b.csv", [(4, 1)]))
    assert copy.column("select run from runs") == ["mine"]
    assert not copy.result.status.is_simulated
    assert copy.value("select count(*) from files") == 1
    for table in copy.column("select table_name from duckdb_tables() where schema_name = 'marts'"):
        assert copy.value(f"select count(*) from marts.{table}") < 10


def test_connect_is_read_only(demo):
    with evalhouse.connect(demo.folder) as db, pytest.raises(duckdb.Error, match="read-only"):
        db.execute("delete from marts.scores")
