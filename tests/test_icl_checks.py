"""Each rule of in-context learning is broken once, in an arm named after the case, beside a cell that is good."""

import shutil

import numpy as np
import pytest

from evalhouse.errors import EvalhouseError
from evalhouse.pipeline.checks.icl import SUITES
from icl_support import (
    BILLION,
    HEADLINE,
    TARGETS,
    TOKENS_PER_ROUND,
    cell,
    probability_rows,
    random_probabilities,
    scored_cell,
    target_rows,
    write_npz,
    write_parquet,
    write_results,
)
from support import Warehouse, write, write_csv, write_jsonl

PROBS, ANSWERS = random_probabilities(np.random.default_rng(0), (2, 8, 2, 4))
NAN = float("nan")

BAD_CELLS = {
    "no-trials": ("icl_cell_is_whole", cell(0.5, n_trials=0)),
    "no-seed": ("icl_cell_is_whole", cell()),
    "blank": ("icl_cell_is_whole", cell(0.5, None)),
    "percent": ("icl_accuracy_in_range", cell(0.5, 50)),
    "negative": ("icl_accuracy_in_range", cell(-0.125)),
    "nan": ("icl_cell_is_whole", cell(NAN)),
    "off-grid": ("icl_accuracy_on_grid", cell(0.5, 0.3)),
    "mean-as-ensemble": ("icl_accuracy_on_grid", cell(0.5, 0.625, ensemble={"acc": 0.5625, "p_correct": 0.25})),
    "lone-ensemble": ("icl_ensemble_has_seeds", cell(0.5, ensemble={"acc": 0.5, "p_correct": 0.25})),
    "p-correct": ("icl_ensemble_p_correct", cell(0.5, 0.5, ensemble={"acc": 0.5, "p_correct": 0.2501})),
}


def first_row(**changes):
    return lambda rows: [rows[0] | changes, *rows[1:]]


BAD_PROBABILITIES = {
    "short-sum": ("icl_probabilities_sum_to_one", first_row(probs=[0.25, 0.25, 0.25, 0.24912345678])),
    "nan-probs": ("icl_probabilities_sum_to_one", first_row(probs=[0.5, 0.5, 0.0, NAN])),
    "below-zero": ("icl_probabilities_not_negative", first_row(probs=[1.25, -0.25, 0.0, 0.0])),
    "target-high": ("icl_target_in_vocabulary", lambda rows: [row | {"target": 4} for row in rows]),
    "target-low": ("icl_target_in_vocabulary", lambda rows: [row | {"target": -1} for row in rows]),
    "repeated": ("icl_each_position_once", lambda rows: rows + rows),
    "lost-trial": ("icl_seeds_share_trials", lambda rows: rows[2:]),
    "other-target": ("icl_seeds_share_trials", first_row(target=int(ANSWERS[0, 0] + 1) % 4)),
    "other-width": ("icl_seeds_share_trials", first_row(probs=[0.5, 0.5, 0.0, 0.0, 0.0])),
}
OTHERS = {
    "sp": "icl_round_agrees_with_tokens",
    "up": "icl_path_agrees_with_meta",
    "moved-size": "icl_path_agrees_with_meta",
    "moved-tokens": "icl_path_agrees_with_meta",
    "no-tokens": "icl_checkpoint_is_known",
    "figure-range": "icl_figure_in_range",
    "figure-twice": "icl_figures_agree",
    "figure-stale": "icl_reported_figure_agrees",
    "loss-stale": "icl_reported_figure_agrees",
    "undated": "icl_files_agree",
    "seed-twice": "icl_each_seed_once",
    "unnamed": "icl_seeds_are_named",
    "two-targets": "icl_one_table_of_targets",
    "wrong-targets": "icl_probabilities_agree_with_results",
    "headline": "icl_accuracy_on_grid",
}
RULES = {arm: rule for arm, (rule, _) in (BAD_CELLS | BAD_PROBABILITIES).items()} | OTHERS

# The user's own suite takes the place of ours.
TASK_CELLS = """suite,task,m,section,cell,metric,role,chance,label
mine,copy,2,s,copy|2,acc,curve,0.1,
mine,copy,8,s,copy|8,acc,headline,0.1,
mine,sort,8,s,sort|8,acc_mean,headline,0.1,
mine,hard,8,s,hard|8,acc,task,0.1,
"""


def suite(sort=0.25):
    per_seed = {"seed-0/a.pth": {"acc": sort, "acc_mean": 0.75}}
    return {"s": {"copy|2": cell(0.125), "copy|8": cell(0.5), "sort|8": cell(per_seed=per_seed), "hard|8": cell(0)}}


def write_checkpoints(folder):
    good = {"s": {"good": cell(0.5)}}
    write_results(folder / "a.json", good, arm="sp", size="1M", tag="7", tokens=9 * TOKENS_PER_ROUND)
    write_results(folder / "dclm/1M/1000M.json", good, arm="up", size="1M", tokens=BILLION)
    write_results(folder / "moved-size/3M/1000M.json", good, arm="moved-size", size="1M", tokens=BILLION)
    write_results(folder / "moved-tokens/1M/500M.json", good, arm="moved-tokens", size="1M", tokens=BILLION)
    write_results(folder / "b.json", good, arm="no-tokens", size="1M")
    for name, acc, day in (("a", 0.25, 2), ("b", 0.5, 1)):
        write_results(folder / name / "undated/1M/1000M.json", {"s": {"bad": cell(acc), "good": cell(0.5)}})
        write_results(folder / name / "dated/1M/1000M.json", {"s": {"c": cell(acc)}}, created=f"2026-01-0{day}")
        write_results(folder / name / "copied/1M/1000M.json", good)


def write_figures(folder):
    for arm, results in (("whole", suite()), ("figure-stale", suite()), ("headline", suite(sort=0.3))):
        write_results(folder / arm / "1M/1000M.json", results)
    write_results(folder / "short/1M/1000M.json", {"s": {"copy|8": cell(0.5)}})
    values = [("figure-range", 62.5), ("figure-twice", 0.1), ("figure-twice", 0.2), ("figure-stale", 0.62502)]
    values += [("whole", 0.625), ("headline", 0.625), ("table-only", 0.3)]
    write_csv(folder / "headline.csv", HEADLINE, [(arm, "1M", 1.0, "mine", "seed-0", value) for arm, value in values])
    tasks = [("tasks-only", "7M", 1.0, "mine", task, "seed-0", value) for task, value in (("copy", 0.2), ("sort", 0.4))]
    tasks += [("tasks-too", *row[1:]) for row in tasks]
    tasks.append(("tasks-only", "7M", 1.0, "mine", "Copy.", "seed-1", 0.2))
    write_csv(folder / "tasks.csv", "arm,size,tokens,suite,task,seed,value", tasks)


def write_log(folder, *losses):
    write_jsonl(folder / "log.jsonl", [{"step": n, "tokens": n * 10**8, "val_bpb": loss} for n, loss in losses])


def write_trainings(folder):
    write_log(folder / "loss-stale/1M/seed-0", (1, 2.0))
    write_csv(folder / "valbpb.csv", "arm,size,seed,tokens,val_bpb", [("loss-stale", "1M", "seed-0", 0.1, 2.0002)])
    write_log(folder / "whole/1M/seed-0", (5, 9.0), (5, 3.0), (20, 2.0))
    for rate, last in ((0.001, 2.0), (0.002, 2.5), (0.004, NAN)):
        write_log(folder / f"lrsweep-{rate}/1M/seed-0", (1, 4 - last), (2, 3.0), (3, last))
    write(folder / "lr.json", '{"1M": 0.002}')


def write_probabilities(folder):
    def rows(arm, name):
        return probability_rows(arm, name, PROBS, ANSWERS)

    for arm, (_, spoil) in BAD_PROBABILITIES.items():
        write_parquet(folder / f"{arm}.parquet", rows(arm, "good") + spoil(rows(arm, "bad")))
    write_parquet(folder / "once.parquet", rows("seed-twice", "good") + rows("seed-twice", "bad"))
    write_parquet(folder / "twice.parquet", rows("seed-twice", "bad"))
    for digits in (2, 4):
        arm = f"rounded-{digits}"
        write_parquet(folder / f"{arm}.parquet", probability_rows(arm, "good", PROBS.round(digits), ANSWERS))
    results = {"s": {"good": scored_cell(PROBS, ANSWERS), "bad": scored_cell(PROBS, ANSWERS)}}
    for arm in ("unnamed", "two-targets", "wrong-targets"):
        write_npz(folder / arm / "1M/1000M.probs.npz", s__bad=PROBS)
        write_results(folder / arm / ("1M/500M.json" if arm == "unnamed" else "1M/1000M.json"), results)
        answers = (ANSWERS + (arm == "wrong-targets")) % 4
        write_csv(folder / arm / "targets.csv", TARGETS, target_rows("bad", answers))
    shutil.copy(folder / "two-targets/targets.csv", folder / "two-targets/more.csv")
    turned = scored_cell(PROBS, ANSWERS)
    turned["ensemble"]["acc"] = abs(turned["ensemble"]["acc"] - 0.125)
    write_results(folder / "turned/1M/1000M.json", {"s": {"good": turned}})
    write_parquet(folder / "turned.parquet", rows("turned", "good"))


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    root = tmp_path_factory.mktemp("icl-checks")
    folder = root / "results"
    for arm, (_, bad) in BAD_CELLS.items():
        write_results(folder / arm / "1M/1000M.json", {"s": {"bad": bad, "good": cell(0.5, 0.25)}})
    for write_cases in (write_checkpoints, write_figures, write_trainings, write_probabilities):
        write_cases(folder)
    write(root / "project/seeds/icl_task_cells.csv", TASK_CELLS)
    config = write(root / "evalhouse.yml", f"project: {root / 'project'}\n")
    return Warehouse(root / "warehouse").build(folder, config=config)


def test_every_rule_has_a_case():
    assert {rule.name for suite in SUITES for rule in suite.rules} <= set(RULES.values())


@pytest.mark.parametrize("arm", RULES)
def test_a_case_breaks_its_rule(warehouse, arm):
    rules = set(warehouse.column("select rule from audit.rejections where run = ?", f"{arm}/1M"))
    assert rules == {RULES[arm]}


def test_nothing_else_is_rejected_and_the_rest_is_published(warehouse):
    assert set(warehouse.column("select run from audit.rejections")) == {f"{arm}/1M" for arm in RULES}
    assert warehouse.result.exit_code == 3


def test_a_message_names_the_file_the_cell_and_both_values(warehouse):
    message = warehouse.value("select message from audit.rejections where run = 'off-grid/1M'")
    assert "off-grid/1M/1000M.json, s/bad" in message
    assert "expected an acc that is a multiple of 1/8, found 0.3." in message


@pytest.mark.parametrize("arm", [*BAD_CELLS, *BAD_PROBABILITIES, "seed-twice", "rounded-2", "rounded-4"])
def test_a_bad_cell_is_set_aside_alone(warehouse, arm):
    assert warehouse.column("select cell from marts.icl_cells where arm = ?", arm) == ["good", "good"]
    assert warehouse.column("select cell from marts.icl_ensembles where arm = ?", arm) == ["good"]


def test_a_bad_checkpoint_reaches_no_mart(warehouse):
    arms = ["sp", "up", "dclm", "moved-size", "moved-tokens", "no-tokens"]
    assert warehouse.rows("from marts.icl_cells where list_contains(?, arm)", arms) == []


def test_bad_probabilities_leave_the_result_file_standing(warehouse):
    assert warehouse.column("select basis from marts.icl_ensembles where arm = 'wrong-targets'") == ["reported"] * 2


def test_a_headline_is_whole_or_absent(warehouse):
    assert warehouse.rows("select arm, value::decimal(4, 3)::double, basis from marts.icl_headline order by arm") == [
        ("figure-stale", 0.625, "computed"),
        ("table-only", 0.3, "reported"),
        ("tasks-only", 0.3, "reported"),
        ("tasks-too", 0.3, "reported"),
        ("whole", 0.625, "computed"),
    ]
    tasks = warehouse.column("select task from marts.icl_tasks where arm = 'headline' order by task")
    assert tasks == ["copy", "hard"]


def test_the_users_seed_defines_tasks_and_curves(warehouse):
    curves = warehouse.rows("select task, m, value from marts.icl_mcurves where arm = 'whole' order by all")
    assert curves == [("copy", 2, 0.125), ("copy", 8, 0.5), ("hard", 8, 0), ("sort", 8, 0.75)]


def test_a_slip_in_the_users_seed_is_named_and_nothing_is_published(tmp_path):
    write(tmp_path / "project/seeds/icl_task_cells.csv", TASK_CELLS.replace("curve", "headline"))
    config = write(tmp_path / "evalhouse.yml", f"project: {tmp_path / 'project'}\n")
    with pytest.raises(EvalhouseError, match="the task mine/copy has two rows whose role is task or headline"):
        Warehouse(tmp_path / "warehouse").build(write_results(tmp_path / "a/1M/1000M.json", suite()), config=config)


def test_of_two_files_the_later_wins_a_copy_counts_once_and_undated_rivals_both_wait(warehouse):
    rows = warehouse.rows(
        "select arm, cell, acc from marts.icl_cells where arm in ('dated', 'copied', 'undated') order by arm"
    )
    assert rows == [("copied", "good", 0.5), ("dated", "c", 0.25), ("undated", "good", 0.5)]


def test_a_resumed_run_counts_its_later_pass_and_a_loss_between_validations_is_interpolated(warehouse):
    row = warehouse.row("select val_bpb, is_interpolated from marts.icl_bpb_accuracy where arm = 'whole'")
    assert row == (pytest.approx(2.5), True)


def test_the_sweep_judges_a_rate_by_its_last_two_validations(warehouse):
    rows = warehouse.rows("select lr, val_bpb, is_best, is_chosen from marts.icl_lr_sweep order by lr")
    assert rows == [(0.001, 2.5, True, False), (0.002, 2.75, False, True), (0.004, None, False, False)]


def test_a_gap_with_no_variance_to_borrow_has_no_interval(warehouse):
    query = "select diff, se, ci_low, p_value from marts.icl_gaps where arm_a = 'whole' and arm_b = 'table-only'"
    assert warehouse.row(query) == (pytest.approx(0.325), None, None, None)


@pytest.mark.parametrize(
    ("rule", "subjects"),
    [
        ("icl_superseded", ["b/dated/1M/1000M.json"]),
        ("icl_incomplete_headline", ["headline/1M", "short/1M"]),
        ("icl_similar_names", ['tasks "Copy." and "copy"']),
        ("icl_unknown_size", ["7M"]),
        ("icl_rate_not_best", ["chose 0.002, but 0.001"]),
        ("icl_loss_not_finite", ["lrsweep-0.004"]),
        ("icl_probabilities_differ", ["turned/1M/1000M.json"]),
    ],
)
def test_findings(warehouse, rule, subjects):
    messages = warehouse.column("select message from audit.findings where rule = ? order by message", rule)
    assert len(messages) == len(subjects)
    assert all(subject in message for subject, message in zip(subjects, messages, strict=True))
