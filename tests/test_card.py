"""The card: its evaluation files, judge, traits and printed tables."""

import csv
import io
import json

import numpy as np
import pytest
from scipy import stats

import evalhouse
from evalhouse.pipeline.checks import card as checks
from evalhouse.present.answers.card_layout import card_tables
from evalhouse.present.markup import as_latex, as_markdown
from support import Warehouse, cli, write, write_csv, write_jsonl

RNG = np.random.default_rng(7)
LEVELS = np.repeat([1, 3, 4, 5], 25)
EASE = RNG.normal(0, 1, (100, 1))
CORRECT = {run: RNG.logistic(size=(100, 4)) < EASE + skill for run, skill in {"base": 0, "sft": -2, "rl": 0.1}.items()}
SEEDS = RNG.binomial(4, 0.5, (3, 40))
WORDS = RNG.integers(20, 300, 30)
ODD = "a|b_c & 50% [x](y) <b>"
VERDICTS = "run_a,run_b,judge,prompt,order,winner"


def write_evaluation(folder, correct, *, has_rows=True, **changes):
    rows = [
        {"id": f"m{i}", "problem": f"Problem {i}", "answer": "1", "level": int(level), "tag": ""}
        | {"responses": [""] * 4, "correct": row.tolist(), "boxed": ["1" if x else "2" for x in row]}
        | {"gen_tokens": [100, 200, 300, 400 + i], "hit_max": [False, False, False, i < 10]}
        for i, (level, row) in enumerate(zip(LEVELS, correct, strict=True))
    ]
    summary = {"task": "math500", "tag": "", "n": 4, "greedy": False, "temperature": 0.6, "problems": 100}
    summary |= {"acc": correct.mean(), "pass_at_n": correct.any(1).mean(), "boxed_rate": 1.0, "hit_max_rate": 0.025}
    summary |= {"mean_gen_tokens": 262.375, "acc_L3_5": correct[25:].mean(), "n_L3_5": 75}
    summary["acc_by_level"] = {str(level): correct[level == LEVELS].mean() for level in (1, 3, 4, 5)}
    write(folder / "avg4" / "math500.summary.json", json.dumps(summary | changes))
    if has_rows:
        write_jsonl(folder / "avg4" / "math500.jsonl", rows)


def write_head_to_head(path, a, pairs, win_rate):
    summary = {"a": f"gens/{a}/final.jsonl", "b": "gens/sft/final.jsonl", "judge": "luna", "a_win_rate": win_rate}
    pairs = [{"id": i, "p_a": p, "consistent": same, "items": {}} for i, (p, same) in enumerate(pairs)]
    write(path, json.dumps({"summary": summary, "pairs": pairs}))


def write_judges(folder):
    # 98.5 of 199: 75 prompts with one winner in both orders, 121 split, 3 with one verdict and 1 with none.
    pairs = [(1, True)] * 37 + [(0, True)] * 38 + [(0.5, False)] * 121 + [(1, False), (0, False), (0, False)]
    write_head_to_head(folder / "h2h.json", "rl", [*pairs, (None, False)], 98.5 / 199)
    write_head_to_head(folder / "wrong_rate.json", "wrong", pairs, 0.6)
    write_head_to_head(folder / "impossible.json", "impossible", [(3, True), (0, True)], 1.5)
    ties = [("tied", "y", "j", i, "ab", winner) for i, winner in enumerate(["a", "b", *["tie"] * 98])]
    biased = [("biased", "y", "j", i, order, order[0]) for i in range(10) for order in ("ab", "ba")]
    turned = [("x", "y", "j", 1, "ab", "a"), ("y", "x", "j", 1, "ab", "b"), ("y", "x", "j", 2, "ab", "a")]
    write_csv(folder / "a.csv", VERDICTS, [*ties, *biased, *turned, ("mute", "y", "j", 1, "ab", "")])
    write_csv(folder / "b_copy.csv", VERDICTS, biased)
    write_csv(folder / "c_other.csv", VERDICTS, [("torn", "y", "j", i, "ab", "b") for i in range(9)])
    write_csv(folder / "d_other.csv", VERDICTS, [("torn", "y", "j", i, "ab", "a") for i in range(9)])


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("card") / "in"
    for run, correct in CORRECT.items():
        write_evaluation(folder / run / ("checkpoint-100" if run == "rl" else ""), correct)
    write_evaluation(folder / "rl" / "checkpoint-50", CORRECT["sft"])
    write_evaluation(folder / "summary_only", CORRECT["base"], has_rows=False)
    write_evaluation(folder / "disagrees", CORRECT["base"], acc_L3_5=0.999)
    write_evaluation(folder / "cut", CORRECT["base"], problems=500)
    seeded = [("recipe", s, "seeded", i, 3 + i % 2, 4, c) for s, row in enumerate(SEEDS) for i, c in enumerate(row)]
    write_csv(folder / "seeded.csv", "config,seed,benchmark,question,level,n,correct", seeded)
    figures = [(run, "gsm8k", "acc", value) for run, value in ((ODD, "82.0%"), ("printed", "83.0%"))]
    write_csv(folder / "printed.csv", "run,benchmark,metric,value", figures)
    write_csv(folder / "parents.csv", "run,parent", [("sft", "base"), ("rl", "base")])
    write_judges(folder / "judge")
    traits = [("rl", f"p{i}", i < 7, words, "") for i, words in enumerate(WORDS) for _ in range(2)]
    write_csv(folder / "a_traits.csv", "run,prompt,bazinga,words,unused", traits)
    for name, value, extra in (("b", 1, [("rl", "a_traits", "p0", "leak", "")]), ("c", 2, [])):
        long = [("torn", "a_traits", "p0", "words", value), *extra]
        write_csv(folder / f"{name}.csv", "run,benchmark,prompt,trait,value", long)
    config = write(folder.parent / "settings.yml", "lineage: {rl: sft, cut: summary_only, summary_only: cut}")
    return Warehouse(folder.parent / "warehouse").build(folder, config=config)


def test_every_check_fails_on_its_own_file_and_on_no_other(warehouse):
    found = warehouse.rows("select regexp_extract(source_file, '/in/(.*)', 1), rule from rejections")
    assert set(found) - {("cut/avg4/math500.jsonl", "not_cut_short")} == {
        ("disagrees/avg4/math500.summary.json", "reported_equals_recomputed"),
        ("judge/a.csv", "has_verdicts"),
        ("judge/impossible.json", "verdict_within_0_1"),
        ("judge/wrong_rate.json", "win_rate_equals_recomputed"),
        ("judge/c_other.csv", "one_verdict"),
        ("judge/d_other.csv", "one_verdict"),
        ("b.csv", "has_values"),
        ("b.csv", "one_trait_value"),
        ("c.csv", "one_trait_value"),
    }
    assert {"not_cut_short", *(r.name for r in checks.JUDGE.rules + checks.TRAITS.rules)} <= {rule for _, rule in found}
    assert warehouse.column("select run_a from judge_win_rates") == ["biased", "rl", "tied", "x"]


def test_a_summary_and_its_rows_are_one_evaluation(warehouse):
    query = "select metric, (value, basis) from scores where run = 'base' and protocol = 't=0.6' and k is null"
    assert dict(warehouse.rows(query)) == {
        "mean": (pytest.approx(CORRECT["base"].mean()), "computed"),
        "mean_tokens": (pytest.approx(262.375), "computed"),
        "cap_rate": (pytest.approx(0.025), "computed"),
        "box_rate": (1, "reported"),
    }
    reconciled = "select agrees from reconciliation join evaluations using (evaluation_id) where run = 'base'"
    assert warehouse.column(reconciled) == [True] * 9


def test_a_summary_alone_gives_reported_slices(warehouse):
    row = warehouse.row(
        "select value, n_questions, basis from slice_scores where run = 'summary_only' and slice = 'L3-5'"
    )
    assert row == (pytest.approx(CORRECT["base"][25:].mean()), 75, "reported")


def test_win_rate_of_a_head_to_head_file(warehouse):
    [row] = warehouse.frame("from judge_win_rates where run_a = 'rl'").itertuples()
    assert (row.run_b, row.judge, row.n_prompts, row.n_invalid, row.n_both_orders) == ("sft", "luna", 199, 1, 196)
    assert (row.win_rate, row.wilson_low, row.wilson_high) == pytest.approx((0.494975, 0.426265, 0.563875), abs=1e-6)
    assert (row.se, row.order_agreement) == pytest.approx((stats.sem([1] * 38 + [0] * 40 + [0.5] * 121), 75 / 196))
    assert row.wilson_low < row.ci_low < row.ci_high < row.wilson_high
    assert np.isnan(row.first_position_rate)


@pytest.mark.parametrize(
    ("run", "expected", "finding"),
    [
        ("tied", (100, 0.5, None, 0.5), ["judge_one_order"]),
        ("biased", (10, 0.5, 0, 1), ["judge_order_disagreement"]),
        ("x", (2, 0.5, 1, pytest.approx(2 / 3)), []),
    ],
)
def test_win_rates_of_a_table(warehouse, run, expected, finding):
    query = "select n_prompts, win_rate, order_agreement, first_position_rate from judge_win_rates where run_a = ?"
    assert warehouse.row(query, run) == expected
    assert warehouse.column("select rule from findings where run = ?", run) == finding


def test_traits_count_prompts_and_not_replies(warehouse):
    rows = warehouse.rows("select trait, n_prompts, value, ci_low, ci_high from trait_scores")
    assert rows == [
        pytest.approx(("bazinga", 30, 7 / 30, *stats.binomtest(7, 30).proportion_ci(method="wilson"))),
        pytest.approx(("words", 30, WORDS.mean(), *stats.ttest_1samp(WORDS, 0).confidence_interval())),
    ]


def test_each_run_is_tested_against_its_parent_and_its_base(warehouse):
    rows = evalhouse.card("rl", warehouse.folder).scores.df()
    assert list(rows.run.unique()) == ["base", "sft", "rl"]
    own = rows[rows.run == "rl"]
    assert set(zip(own.parent, own.base, own.step, strict=True)) == {("sft", "base", 100)}
    [hard] = own[own.slice == "L3-5"].itertuples()
    for rival, diff, p in (("sft", hard.parent_diff, hard.parent_p_value), ("base", hard.base_diff, hard.base_p_value)):
        a, b = CORRECT["rl"][25:].mean(1), CORRECT[rival][25:].mean(1)
        assert (diff, p) == pytest.approx((a.mean() - b.mean(), stats.ttest_rel(a, b).pvalue))
    assert own.base_p_holm.min() == pytest.approx(min(1, own.base_p_value.min() * own.base_p_value.count()))


def test_a_step_and_a_baseline_can_be_named(warehouse):
    rows = evalhouse.card(["rl"], warehouse.folder, step=50, baseline="summary_only", metrics=["mean"]).scores.df()
    [row] = rows[(rows.run == "rl") & rows.slice.isna()].itertuples()
    assert (row.parent_diff, row.parent_p_value, row.base) == (0, 1, "summary_only")
    assert row.base_diff == pytest.approx(CORRECT["sft"].mean() - CORRECT["base"].mean())
    # The summary gives its number of questions, so it is tested unpaired.
    reported, own = CORRECT["base"].mean(), CORRECT["sft"].mean(1)
    se = np.sqrt(stats.sem(own) ** 2 + reported * (1 - reported) / (len(own) - 1))
    assert (row.base_p_value, row.base_is_paired) == (
        pytest.approx(2 * stats.norm.sf(abs(row.base_diff) / se), 1e-4, 0),
        False,
    )
    with pytest.raises(evalhouse.EvalhouseError, match="no complete result to show at step 7"):
        evalhouse.card("rl", warehouse.folder, step=7)


def test_a_circular_lineage_ends(warehouse):
    assert set(evalhouse.card("cut", warehouse.folder).scores.df().run) == {"cut", "summary_only"}


def test_a_configuration_shows_its_seed_mean(warehouse):
    rows = warehouse.rows("select slice, (value, ci_low, ci_high) from model_card(['recipe']) where metric = 'mean'")
    whole = warehouse.row("select value, ci_low, ci_high from seed_means where config = 'recipe' and metric = 'mean'")
    value, low, high = dict(rows)["L3-5"]
    assert dict(rows)[None] == pytest.approx(whole)
    assert value == pytest.approx(SEEDS.mean() / 4)
    assert low < whole[1] < whole[2] < high


def test_the_command_marks_what_holds(warehouse):
    text = cli("card", "rl", "-w", warehouse.folder).stdout
    cells = next(line for line in text.splitlines() if "math500 t=0.6 avg@4" in line).split("|")[2:-1]
    assert [float(cell.split()[0]) for cell in cells] == pytest.approx(
        [100 * c.mean() for c in CORRECT.values()], abs=0.051
    )
    assert [cell.split()[-1][-1] for cell in cells] == ["]", "▼", "▲"]
    for part in ("rl against sft, its parent", "rl against base, its base", "49.5 [", "bazinga", "23.3%"):
        assert part in text
    rows = list(csv.DictReader(io.StringIO(cli("card", "rl", "--format", "csv", "-w", warehouse.folder).stdout)))
    assert float(rows[0]["value"]) == pytest.approx(CORRECT["base"].mean())
    assert "Did you mean 'printed'" in cli("card", "printd", "-w", warehouse.folder).stderr


def test_printed_figures_give_a_card_with_no_test_and_names_stay_text(warehouse):
    numbers = evalhouse.card([ODD, "printed"], warehouse.folder)
    assert numbers.scores.select("count(base_p_value), count(ci_low), max(base_diff)").fetchall() == [
        (0, 0, pytest.approx(0.01))
    ]
    tables = card_tables(numbers, wide=True)
    scores, differences = ([[cell.text for cell in row] for row in table.cells] for table in tables)
    assert scores == [["", "gsm8k mean"], [ODD, "82.0"], ["printed", "83.0"]]
    assert differences == [["", "difference"], ["gsm8k mean", "+1.0"]]
    assert r"| a\|b_c \& 50% \[x\](y) \<b\> | 82.0" in as_markdown(tables)
    assert r"{}a\textbar{}b\_c \& 50\% [x](y) \textless{}b\textgreater{} & 82.0 \\" in as_latex(tables)


def test_the_demo_credits_the_printed_table_and_labels_the_rest(demo):
    printed, simulated = (
        as_markdown(card_tables(evalhouse.card(f"{kind}-rlvr-v2", demo.folder))) for kind in ("printed", "sim")
    )
    assert ("tbooy/" in printed, "SIMULATED" in printed, "+1.6" in printed) == (True, False, True)
    assert ("tbooy/" in simulated, "SIMULATED" in simulated) == (False, True)


def test_only_an_ancestor_is_called_a_base(warehouse):
    def titles(*runs, **options):
        return [table.title for table in card_tables(evalhouse.card(runs, warehouse.folder, **options))]

    assert titles(ODD, "printed")[1] == f"printed against {ODD}"
    assert "rl against base, its base" in titles("rl", baseline="base")
    assert "sft against rl" in titles("sft", baseline="rl")
    assert "base" not in " ".join(card_tables(evalhouse.card(["recipe", "base"], warehouse.folder))[0].notes)


def test_protocol_and_grader_choose_the_measures(demo):
    def measures(run, **options):
        return set(evalhouse.card(run, demo.folder, **options).scores.select("protocol, grader, note").fetchall())

    assert measures("sim-rlvr-v2") == {("greedy", None, None), ("t=0.6", None, None)}
    assert measures("sim-rlvr-v2", protocol="greedy") == {("greedy", None, None)}
    assert {grader for _, grader, _ in measures("printed-rlvr-v2", grader="printed")} == {"printed"}
    assert "no complete result" in cli("card", "sim-base", "--grader", "printed", "-w", demo.folder).stderr
    assert "Did you mean 'greedy'" in cli("card", "sim-base", "--protocol", "gredy", "-w", demo.folder).stderr
    assert "AIME pools the questions of its benchmarks." in cli("card", "sim-base", "-w", demo.folder).stdout
