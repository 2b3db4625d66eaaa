"""A user's own dbt models are built with ours, and one that fails holds nothing else back."""

import subprocess
import sys
import urllib.error
import urllib.request

import psutil
import pytest

from support import Warehouse, write, write_counts

PROJECT = {
    "models/best.sql": "select run, {{ double_it('value') }} as twice, {{ z() }} as z from {{ ref('scores') }} "
    "join {{ ref('wanted') }} using (run) where metric = 'mean'",
    "macros/double_it.sql": "{% macro double_it(x) %}2 * {{ x }}{% endmacro %}",
    "seeds/wanted.csv": "run\none\n",
    "models/broken.sql": "select no_such_column from {{ ref('scores') }}",
    "models/after_broken.sql": "select * from {{ ref('broken') }}",
    "models/bad ref.sql": "select * from {{ ref('nowhere') }}",
    "models/doubted.sql": "select 1 as x",
    "tests/x_is_two.sql": "select * from {{ ref('doubted') }} where x != 2",
}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    root = tmp_path_factory.mktemp("user")
    for name, text in PROJECT.items():
        write(root / "ours" / name, text)
    write_counts(root / "results" / "one" / "b.csv", [(4, 1)])
    return Warehouse(root / "warehouse").build(root / "results", config=write(root / "evalhouse.yml", "project: ours"))


def tables(warehouse):
    return set(warehouse.column("select table_name from information_schema.tables where table_schema = 'main'"))


def test_a_model_may_use_our_marts_and_macros(warehouse):
    assert warehouse.row("from best") == ("one", 0.5, pytest.approx(1.959964))


def test_failures_and_their_dependants_are_left_out_and_named(warehouse):
    assert tables(warehouse) == {"best"}
    assert warehouse.result.exit_code == 3
    assert set(warehouse.rows("select parse_filename(source_file, true), rule from rejections")) == {
        *((name, "user_model") for name in ("broken", "after_broken", "bad ref", "doubted")),
        ("x_is_two", "user_test"),
    }
    assert warehouse.build().result.exit_code == 3


def test_the_lineage_site_is_served_on_loopback(warehouse):
    command = [sys.executable, "-m", "evalhouse", "docs", "--port", "0", "-w", warehouse.folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[2]
            assert [c.laddr.ip for c in psutil.Process(server.pid).net_connections()] == ["127.0.0.1"]
            page = urllib.request.urlopen(address).read()
            assert b"model.evalhouse.best" in page and b"model.evalhouse.seed_means" in page
            with pytest.raises(urllib.error.HTTPError, match="404"):
                urllib.request.urlopen(address + "profiles.yml")
        finally:
            server.kill()


def test_new_results_reach_the_models_and_failures_still_stand(warehouse):
    write_counts(warehouse.folder.parent / "results" / "one" / "b.csv", [(4, 3)])
    assert warehouse.build().value("select twice from best") == 1.5
    assert (tables(warehouse), warehouse.result.status.n_rejections) == ({"best"}, 5)


def test_mending_them_clears_the_rejections(warehouse):
    models = warehouse.folder.parent / "ours" / "models"
    write(models / "broken.sql", "select 1 as y")
    write(models / "doubted.sql", "select 2 as x")
    (models / "bad ref.sql").unlink()
    assert warehouse.build().result.exit_code == 0
    assert tables(warehouse) == {"best", "broken", "after_broken", "doubted"}


def test_an_edit_runs_that_model_and_its_dependants(warehouse):
    write(warehouse.folder.parent / "ours" / "models" / "broken.sql", "select 7 as z")
    assert set(warehouse.build().result.node_seconds) == {"model.evalhouse.broken", "model.evalhouse.after_broken"}
    assert warehouse.rows("select z from after_broken") == [(7,)]


def test_hooks_and_ephemeral_models_work_build_after_build_and_a_deleted_model_goes(warehouse):
    models = warehouse.folder.parent / "ours" / "models"
    (models / "after_broken.sql").unlink()
    write(models / "runs_only.sql", "{{ config(materialized='ephemeral') }} select run from {{ ref('runs') }}")
    hook = "{{ config(materialized='replaced_table', post_hook='update {{ this }} set n = -n') }}"
    write(models / "counted.sql", hook + " select count(*) as n from {{ ref('runs_only') }}")
    assert warehouse.build().value("from counted") == -1
    write_counts(warehouse.folder.parent / "results" / "two" / "b.csv", [(4, 3)])
    assert warehouse.build().value("from counted") == -2
    assert tables(warehouse) == {"best", "broken", "doubted", "counted"}


def test_a_model_that_runs_out_of_memory_beside_another_is_run_again_alone(warehouse):
    models = warehouse.folder.parent / "ours" / "models"
    simulated = "select if({{ target.threads }} = 1, 5, error('Out of Memory Error')) as x"
    write(models / "hungry.sql", "{{ config(materialized='table') }}" + simulated)
    write(models / "after_hungry.sql", "select x + 1 from {{ ref('hungry') }}")
    assert warehouse.build().result.exit_code == 0
    assert warehouse.value("from after_hungry") == 6
    write(models / "hungry.sql", "select error('Out of Memory Error') as x")
    assert warehouse.build().result.exit_code == 3
    assert not tables(warehouse) & {"hungry", "after_hungry"}
