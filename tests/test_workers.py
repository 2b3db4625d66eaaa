"""dbt and Great Expectations stay loaded between a program's builds, and each build still sees today's project."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from support import Warehouse, write, write_counts

WARM_UP_AND_BUILD = """
import sys, time
import evalhouse
from evalhouse.pipeline.project import Project
from evalhouse.pipeline.transform import warm_up
from evalhouse.settings.config import Config
from evalhouse.store.layout import Layout

warm_up(Layout.at("warehouse"), Project.find("ours", "duckdb"), Config())
try:
    print("warm", flush=True)
    time.sleep(300)
except KeyboardInterrupt:
    print(evalhouse.build("results", "warehouse", config="evalhouse.yml").exit_code, flush=True)
sys.stdin.read()
"""


def workers(pid=None):
    children = psutil.Process(pid).children(recursive=True)
    return {p for p in children if p.status() != psutil.STATUS_ZOMBIE and "evalhouse.pipeline" in str(p.cmdline())}


def test_warm_workers_outlast_a_broken_model_and_ctrl_c_but_not_their_program(tmp_path):
    write(tmp_path / "ours" / "models" / "broken.sql", "select * from {{ ref('nowhere') }}")
    write(tmp_path / "evalhouse.yml", "project: ours")
    write_counts(tmp_path / "results" / "one" / "b.csv", [(4, 1)])
    (tmp_path / "tmp").mkdir()
    env = os.environ | {"TMPDIR": str(tmp_path / "tmp"), "PYTHONDONTWRITEBYTECODE": ""}
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    command = [sys.executable, "-c", WARM_UP_AND_BUILD]
    with subprocess.Popen(command, cwd=tmp_path, env=env, text=True, start_new_session=True, **pipes) as program:
        try:
            assert program.stdout.readline() == "warm\n"
            started = workers(program.pid)
            assert len(started) == 2
            os.killpg(program.pid, signal.SIGINT)
            assert program.stdout.readline() == "3\n"
            assert workers(program.pid) == started
            assert list((tmp_path / "tmp").iterdir()) == []
        finally:
            program.kill()
    _, left = psutil.wait_procs(started, timeout=10)
    assert {p.status() for p in left} <= {psutil.STATUS_ZOMBIE}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    root = tmp_path_factory.mktemp("workers")
    write(root / "ours" / "macros" / "factor.sql", "{% macro factor() %}2{% endmacro %}")
    write(root / "ours" / "models" / "scaled.sql", "select {{ factor() }} * count(*) as n from {{ ref('runs') }}")
    write_counts(root / "results" / "one" / "b.csv", [(4, 1)])
    return Warehouse(root / "warehouse").build(root / "results", config=write(root / "evalhouse.yml", "project: ours"))


def test_a_build_that_runs_no_model_keeps_the_workers(warehouse):
    before = workers()
    write(warehouse.folder.parent / "results" / "notes.json", '{"note": "no result"}')
    result = warehouse.build().result
    assert (result.is_published, result.node_seconds, len(before), workers()) == (True, {}, 2, before)


def test_an_edited_macro_reaches_a_model_whose_text_is_the_same(warehouse):
    assert warehouse.value("from scaled") == 2
    write(warehouse.folder.parent / "ours" / "macros" / "factor.sql", "{% macro factor() %}3{% endmacro %}")
    assert warehouse.build().value("from scaled") == 3


def test_a_users_incremental_model_gets_all_that_dbt_offers(warehouse):
    root = warehouse.folder.parent
    config = "{{ config(materialized='incremental', on_schema_change='append_new_columns') }}"
    query = "select count(*) as n {{ ', true as is_later' if is_incremental() }} from {{ ref('runs') }}"
    write(root / "ours" / "models" / "growth.sql", config + query)
    warehouse.build()
    write_counts(root / "results" / "two" / "b.csv", [(4, 1)])
    assert warehouse.build().rows("from growth order by n") == [(1, None), (2, True)]


def test_a_replaced_table_is_held_to_its_contract(warehouse):
    models = warehouse.folder.parent / "ours" / "models"
    write(models / "typed.sql", "{{ config(materialized='replaced_table') }} select 'text' as x")
    model = "{name: typed, config: {contract: {enforced: true}}, columns: [{name: x, data_type: integer}]}"
    write(models / "typed.yml", f"models: [{model}]")
    assert "contract" in warehouse.build().value("select observed from rejections")
