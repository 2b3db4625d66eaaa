"""What the installed Inspect and lm-evaluation-harness write, with their mock models, reconciles."""

import subprocess
import sys
from pathlib import Path

import pytest

from support import Warehouse, require

PYTHON = Path(sys.prefix, "harnesses", "bin", "python")


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    require(PYTHON.exists(), "Inspect and lm-eval are not installed: run `make harnesses`")
    folder = tmp_path_factory.mktemp("real")
    for name in ("inspect", "lm_eval"):
        script = Path(__file__).parent / "mock_runs" / f"run_{name}.py"
        done = subprocess.run([PYTHON, script, folder / "logs" / name], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
    return Warehouse(folder / "warehouse").build(folder / "logs")


def reconciled(warehouse, benchmark):
    """For each grader, the metrics and k that were recomputed and agree."""
    return dict(
        warehouse.rows(
            "select grader, list_sort(list(distinct concat(metric, k))) from audit.reconciliation"
            " join evaluations using (evaluation_id) where benchmark = ? and agrees group by grader",
            benchmark,
        )
    )


def reported(warehouse, benchmark):
    query = "select distinct metric from scores where benchmark = ? and basis = 'reported'"
    return set(warehouse.column(query, benchmark))


def test_every_file_loads_and_nothing_is_rejected(warehouse):
    unread = warehouse.column("select parse_filename(path) from audit.files where status != 'loaded'")
    assert set(unread) <= {"logs.json", "eval-set.json"}
    assert warehouse.result.status.rejections == []


def test_inspects_epochs_and_reducers(warehouse):
    figures = ["mean", "mean_se", "pass@k2", "pass@k_se2", "pass^k2", "pass^k_se2"]
    assert reconciled(warehouse, "reducers") == dict.fromkeys(("match", "includes", "grades"), figures)
    assert reported(warehouse, "reducers") == {"accuracy:max", "accuracy:mode", "accuracy:at_least_2"}
    assert reconciled(warehouse, "as_json") == {"match": ["mean", "mean_se"]}


def test_inspects_other_scores(warehouse):
    plain = {grader: ["mean", "mean_se"] for grader in ("tenths", "parts/a", "parts/b", "gaps")}
    assert reconciled(warehouse, "other_scores") == plain | {"clustered": ["mean"]}


def test_inspects_unfinished_runs(warehouse):
    assert warehouse.column("select benchmark from evaluations where is_partial") == ["failed"]
    assert warehouse.value("select protocol from evaluations where benchmark = 'limited'") == "limit=4"
    assert reported(warehouse, "no_samples") == {"mean"}
    assert reconciled(warehouse, "retried") == {"match": ["mean", "mean_se"]}
    assert warehouse.row("select n_questions, n_samples from evaluations where benchmark = 'retried'") == (6, 2)


def test_lm_evals_filters_metrics_and_groups(warehouse):
    graders = [f"exact_match,{name}" for name in ("whole", "letter", "maj@3")]
    assert reconciled(warehouse, "toy_gen") == {grader: ["mean", "mean_se"] for grader in graders}
    assert reconciled(warehouse, "toy_a").keys() == {"acc", "acc_norm"}
    assert [reported(warehouse, name) for name in ("toy_a", "toy_ppl", "toy_group")] == [
        {"f1"},
        {"perplexity"},
        {"group_mean"},
    ]
    protocols = "select distinct step, protocol, n_questions from evaluations where benchmark = 'toy_gen' order by all"
    assert warehouse.rows(protocols) == [(100, "t=0.7,shots=0", 9), (100, "t=0.7,shots=0,limit=4", 4)]
