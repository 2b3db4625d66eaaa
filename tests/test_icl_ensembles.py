"""Ensembles from probabilities, held against NumPy."""

import shutil
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from icl_support import (
    BILLION,
    TARGETS,
    cell,
    numpy_scores,
    probability_rows,
    random_probabilities,
    scored_cell,
    target_rows,
    write_npz,
    write_parquet,
    write_results,
)
from support import Warehouse, on_oldest_duckdb, write_csv, write_jsonl

RNG = np.random.default_rng(3)


def any_shape():
    return (RNG.integers(2, 6), RNG.integers(1, 30), RNG.integers(1, 4), RNG.choice([2, 3, 7, 50, 300]))


def tied():
    """Eighths over a few tokens, which add up exactly and tie at most positions."""
    shape = (*any_shape()[:3], RNG.integers(2, 7))
    return RNG.multinomial(8, [1 / shape[3]] * shape[3], shape[:3]) / 8, RNG.integers(shape[3], size=shape[1:3])


def one_trial(target, *seeds):
    return np.array(seeds)[:, None, None], np.array([[target]])


CASES = {
    "wide": {f"c{i}": random_probabilities(RNG, any_shape()) for i in range(25)},
    "narrow": {f"c{i}": random_probabilities(RNG, any_shape(), np.float32) for i in range(25)},
    "tied": {f"c{i}": tied() for i in range(40)},
    "csv": {"c": random_probabilities(RNG, (3, 10, 2, 5))},
    "jsonl": {"c": random_probabilities(RNG, (3, 10, 2, 5))},
    "by-hand": {
        "all-wrong": one_trial(0, [0.4, 0.6, 0], [0.4, 0, 0.6]),
        # The winner is no seed's favourite, and the target is that of two.
        "dark-horse": one_trial(0, [0.5, 0.45, 0.05, 0], [0.5, 0.45, 0, 0.05], [0, 0.45, 0.55, 0]),
        "tie-first": one_trial(0, [0.75, 0.25], [0.25, 0.75]),
        "tie-second": one_trial(1, [0.75, 0.25], [0.25, 0.75]),
    },
}
HALVES = random_probabilities(RNG, (4, 16, 3, 256), np.float16)
CONTROL = random_probabilities(RNG, (4, 16, 1, 256), np.float16)
SOLO = random_probabilities(RNG, (1, 16, 2, 4))
FIGURES = "acc, acc_mean, p_correct"


def rows_of(arm):
    rows = [row for name, case in CASES[arm].items() for row in probability_rows(arm, name, *case)]
    return [rows[i] for i in RNG.permutation(len(rows))]


def write_tables(folder):
    for arm in ("wide", "tied", "by-hand"):
        write_parquet(folder / f"{arm}.parquet", rows_of(arm))
    # The seeds of one ensemble need not share a file.
    rows = rows_of("narrow")
    write_parquet(folder / "narrow-0.parquet", [row for row in rows if row["seed"] == "0"], "float32")
    write_parquet(folder / "narrow-rest.parquet", [row for row in rows if row["seed"] != "0"], "float32")
    write_jsonl(folder / "probs.jsonl", rows_of("jsonl"))
    rows = rows_of("csv")
    write_csv(folder / "probs.csv", ",".join(rows[0]), [row.values() for row in rows])
    write_parquet(folder / "solo.parquet", probability_rows("solo", "c", *SOLO))


def write_archives(folder):
    probs, targets = HALVES
    results = {"s": {"c": scored_cell(probs, targets), "json-only": cell(0.125, 0.25), "some": cell(0, 0, 0)}}
    write_results(folder / "npz/1M/1000M.json", results)
    ragged = probs.copy()
    ragged[:, :8, 1:] = 0
    write_npz(folder / "npz/1M/1000M.probs.npz", s__c=probs, s__ragged=ragged, control__c=CONTROL[0])
    short = [row for row in target_rows("ragged", targets) if row[2] >= 8 or row[3] == 0]
    control = target_rows("c", CONTROL[1], "control")
    write_csv(folder / "npz/targets.csv", TARGETS, [*target_rows("c", targets), *short, *control])
    write_parquet(folder / "some.parquet", probability_rows("npz", "some", *one_trial(0, [0.0, 1.0], [0.0, 1.0])))
    write_npz(folder / "waiting/1M/1000M.probs.npz", s__c=probs)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probabilities")
    write_tables(folder)
    write_archives(folder)
    return folder


@pytest.fixture(scope="module")
def warehouse(folder, tmp_path_factory):
    return Warehouse(tmp_path_factory.mktemp("warehouse")).build(folder)


def ensemble(warehouse, arm, name, columns=FIGURES, section="s"):
    query = f"select {columns} from marts.icl_ensembles where arm = ? and section = ? and cell = ?"
    return warehouse.row(query, arm, section, name)


def test_nothing_is_rejected(warehouse):
    assert warehouse.column("select message from audit.rejections") == []


@pytest.mark.parametrize("arm", CASES)
def test_ensembles_equal_numpys(warehouse, arm):
    found = warehouse.frame(f"from marts.icl_ensembles where arm = '{arm}'").set_index("cell")
    assert set(found.index) == set(CASES[arm])
    for name, (probs, targets) in CASES[arm].items():
        row, scores = found.loc[name], numpy_scores(probs, targets)
        seeds = [numpy_scores(seed[None], targets)[0] for seed in probs]
        assert (row.n_seeds, row.n_trials, row.basis) == (len(probs), len(targets), "computed")
        assert (row.acc, row.acc_mean, row.p_correct) == approx(scores, abs=1e-12)
        assert (row.seed_mean_acc, row.best_seed_acc) == approx((np.mean(seeds), max(seeds)))
        assert (row.gain_over_mean, row.gain_over_best) == approx((scores[0] - np.mean(seeds), scores[0] - max(seeds)))


@pytest.mark.parametrize("arm", CASES)
def test_each_seed_equals_numpys(warehouse, arm):
    rows = warehouse.rows(f"select cell, seed::integer, {FIGURES} from marts.icl_cells where arm = ?", arm)
    assert len(rows) == sum(len(probs) for probs, _ in CASES[arm].values())
    for name, seed, *scores in rows:
        probs, targets = CASES[arm][name]
        assert scores == approx(numpy_scores(probs[[seed]], targets), abs=1e-12)


def test_the_tied_cases_do_tie():
    means = [probs.mean(0) for probs, _ in CASES["tied"].values()]
    assert sum(((mean == mean.max(-1, keepdims=True)).sum(-1) > 1).sum() for mean in means) > 100


def test_every_seed_is_wrong_and_the_ensemble_right(warehouse):
    assert ensemble(warehouse, "by-hand", "all-wrong", "acc, best_seed_acc, gain_over_best") == (1, 0, 1)


def test_a_token_that_no_seed_favours_can_win(warehouse):
    assert ensemble(warehouse, "by-hand", "dark-horse", "acc, best_seed_acc") == (0, 1)


def test_a_tie_goes_to_the_lowest_index(warehouse):
    assert [ensemble(warehouse, "by-hand", name, "acc") for name in ("tie-first", "tie-second")] == [(1,), (0,)]


def test_one_seed_is_scored_but_is_no_ensemble(warehouse):
    assert warehouse.row(f"select {FIGURES} from marts.icl_cells where arm = 'solo'") == approx(numpy_scores(*SOLO))
    assert warehouse.rows("from marts.icl_ensembles where arm = 'solo'") == []


def test_an_archive_is_scored_with_its_targets_and_the_seeds_of_its_result_file(warehouse):
    assert ensemble(warehouse, "npz", "c") == approx(numpy_scores(*HALVES))
    assert ensemble(warehouse, "npz", "c", "basis, tokens") == ("computed", BILLION)
    seeds = warehouse.column("select seed from marts.icl_cells where arm = 'npz' and cell = 'ragged' order by 1")
    assert seeds == ["seed-0", "seed-1", "seed-2", "seed-3"]
    assert warehouse.row("select count(*), bool_and(agrees) from audit.icl_reconciliation") == (7, True)


def test_padding_is_no_position(warehouse):
    probs, targets = HALVES
    right = probs.astype(float).mean(0).argmax(-1) == targets
    acc, acc_mean = (right[:8, 0].sum() + right[8:].all(1).sum()) / 16, (right[:8, 0].sum() + right[8:].sum()) / 32
    assert ensemble(warehouse, "npz", "ragged", "acc, acc_mean") == approx((acc, acc_mean))


def test_a_control_cell_is_scored_on_its_first_half(warehouse):
    expected = numpy_scores(CONTROL[0][:, :8], CONTROL[1][:8])
    assert ensemble(warehouse, "npz", "c", section="control") == approx(expected)


def test_without_probabilities_the_ensemble_is_the_reported_one(warehouse):
    assert ensemble(warehouse, "npz", "json-only", "acc, seed_mean_acc, basis") == (0.5, 0.1875, "reported")


def test_probabilities_for_some_seeds_do_not_displace_the_ensemble_of_all(warehouse):
    assert ensemble(warehouse, "npz", "some", "n_seeds, basis") == (3, "reported")


def test_an_archive_without_targets_waits_with_a_finding(warehouse, folder):
    assert warehouse.rows("from marts.icl_cells where arm = 'waiting'") == []
    findings = warehouse.rows("select rule, source_file from audit.findings")
    assert findings == [("icl_no_targets", str(folder / "waiting/1M/1000M.probs.npz"))]


@pytest.mark.parametrize("arm", ["narrow", "tied"])
def test_the_function_scores_any_subset_of_seeds(warehouse, arm):
    for seeds in [(1,), *combinations(range(3), 2), (4, 0, 2)]:
        rows = warehouse.rows(f"select cell, n_seeds, {FIGURES} from icl_ensemble({list(seeds)}, arm := '{arm}')")
        assert {row[0] for row in rows} == {name for name, case in CASES[arm].items() if len(case[0]) > max(seeds)}
        for name, n_seeds, *scores in rows:
            probs, targets = CASES[arm][name]
            assert (n_seeds, *scores) == approx((len(seeds), *numpy_scores(probs[list(seeds)], targets)))


@pytest.mark.parametrize("seeds", ["['seed-1', 'seed-3']", "[1, 3]", "['seed-1', '3', 'seed-3']"])
def test_the_function_takes_a_seed_with_or_without_its_prefix(warehouse, seeds):
    query = f"select {FIGURES} from icl_ensemble({seeds}, arm := 'npz', size := '1M', tokens := 1e9)"
    expected = numpy_scores(HALVES[0][[1, 3]], HALVES[1])
    assert warehouse.row(f"{query} where section = 's' and cell = 'c'") == approx(expected)


@pytest.mark.parametrize("arguments", ["[0, 99]", "[0], size := '2M'", "[0], tokens := 2e9", "[]"])
def test_the_function_never_scores_other_seeds_or_checkpoints_than_those_named(warehouse, arguments):
    assert warehouse.rows(f"from icl_ensemble({arguments})") == []


def test_duckdb_1_4_calls_the_function(warehouse):
    query = f"select cell, {FIGURES} from icl_ensemble([0, 1], arm := 'tied')"
    [rows] = on_oldest_duckdb(warehouse, [query])
    assert len(rows) == len(CASES["tied"])
    for name, *scores in rows:
        probs, targets = CASES["tied"][name]
        assert scores == approx(numpy_scores(probs[:2], targets))


def test_a_later_build_scores_what_changed(warehouse, folder, tmp_path):
    shutil.copytree(warehouse.folder, tmp_path / "copy", symlinks=True)
    changed = random_probabilities(RNG, (3, 10, 2, 5))
    write_jsonl(folder / "probs.jsonl", probability_rows("jsonl", "c", *changed))
    write_csv(folder / "waiting/1M/1000M.targets.csv", TARGETS, target_rows("c", HALVES[1]))
    later = Warehouse(tmp_path / "copy").build()
    assert ensemble(later, "jsonl", "c") == approx(numpy_scores(*changed))
    assert ensemble(later, "waiting", "c") == approx(numpy_scores(*HALVES))
    assert ensemble(later, "csv", "c") == ensemble(warehouse, "csv", "c")
    assert later.rows("from audit.findings") == []
