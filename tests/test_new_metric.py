"""The guide's new metric takes one line, and reaches every table and comparison."""

import re
import shutil

import numpy as np
import pytest
from scipy import stats

import evalhouse
from evalhouse.pipeline import project
from support import REPOSITORY, Warehouse, write_csv


def test_the_guides_line_adds_a_metric(tmp_path, monkeypatch):
    [line] = re.findall(r"```yaml\n(.*\n)```", (REPOSITORY / "docs" / "architecture.md").read_text())
    for name in ("models", "macros", "seeds", "tests/dbt"):
        shutil.copytree(REPOSITORY / name, tmp_path / "checkout" / name)
    for path in REPOSITORY.glob("*.yml"):
        text = path.read_text().replace("  question_metrics:\n", f"  question_metrics:\n{line}")
        (tmp_path / "checkout" / path.name).write_text(text)
    monkeypatch.setattr(project, "OUR_PROJECT", tmp_path / "checkout")
    correct = np.random.default_rng(0).integers(0, 9, (2, 2, 30))
    rows = [("ab"[c], s, f"q{q}", 8, correct[c, s, q], q % 2) for c, s, q in np.ndindex(correct.shape)]
    source = write_csv(tmp_path / "b.csv", "config,seed,question,n,correct,level", rows)
    warehouse = Warehouse(tmp_path / "warehouse").build(source)

    chances, asked = stats.hypergeom.sf(1, 8, correct, 4), "metric = 'half@k' and k = 4 and config = 'a'"
    one, averaged = chances[0, 0], chances.mean(axis=1)
    assert warehouse.row(f"select value, se from scores where {asked} and seed = '0'") == pytest.approx(
        (one.mean(), stats.sem(one))
    )
    sliced = f"select value from slice_scores where {asked} and seed = '0' and slice = 'level=0'"
    assert warehouse.value(sliced) == pytest.approx(one[::2].mean())
    assert warehouse.row(f"select value, se_questions from seed_means where {asked}") == pytest.approx(
        (averaged[0].mean(), stats.sem(averaged[0]))
    )
    assert warehouse.value(f"select higher_is_better from latest_scores where {asked}") is True
    compared = evalhouse.compare("a", "b", warehouse.folder, k=4, metric="half@k").select("diff, p_questions")
    assert compared.fetchall()[0] == pytest.approx((np.subtract(*averaged).mean(), stats.ttest_rel(*averaged).pvalue))
