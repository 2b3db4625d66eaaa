"""`evalhouse dbt` is dbt itself on a copy of a real warehouse, and the project keeps to its layers."""

import json

import pytest

from support import cli


@pytest.fixture
def dbt(demo):
    before = {path: path.lstat().st_mtime_ns for path in demo.folder.rglob("*")}
    yield lambda *arguments: cli("dbt", *arguments, "-w", demo.folder)
    assert {path: path.lstat().st_mtime_ns for path in demo.folder.rglob("*")} == before


def test_only_staging_reads_sources_and_everything_is_described(dbt):
    keys = ["unique_id", "name", "description", "depends_on", "original_file_path"]
    kinds = ["--resource-types", "model", "source", "seed"]
    nodes = list(
        map(json.loads, dbt("ls", "-q", *kinds, "--output", "json", "--output-keys", *keys).stdout.splitlines())
    )
    assert [node["name"] for node in nodes if not node["description"]] == []
    reads = {
        (parent, node["original_file_path"])
        for node in nodes
        for parent in node.get("depends_on", {}).get("nodes", [])
        if parent.startswith("source.")
    }
    sources = [node for node in nodes if node["unique_id"].startswith("source.")]
    assert reads == {(source["unique_id"], f"models/staging/stg_{source['name']}.sql") for source in sources}
    assert len(sources) > 30


def test_show_sees_every_family(dbt, demo):
    ran = dbt("show", "-q", "--output", "json", "--inline", "select count(*) as n from {{ ref('int_published') }}")
    assert json.loads(ran.stdout)["show"] == [{"n": demo.value("select count(*) from evaluations")}]


def test_build_runs_every_model_and_test_on_real_rows(dbt):
    ran = dbt("build")
    assert (ran.returncode, "WARN=0 ERROR=0 SKIP=0" in ran.stdout) == (0, True), ran.stdout[-3000:]


def test_dbts_exit_code_is_passed_on(dbt):
    assert dbt("ls", "--no-such-option").returncode == 2
