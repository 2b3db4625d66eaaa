"""Comparisons and cards give the same rows in plain DuckDB 1.4, on a renamed copy, with none of our code."""

import pytest

from support import REPOSITORY, on_oldest_duckdb

A, B = "'extended_unified_mixed-2.14B_m8'", "'extended_unified_mixed-2.14B_m0'"
QUERIES = {
    "compare": f"from compare({A}, {B}, k := 4)",
    "test_comparisons": "from compare('sim-rlvr-v2', 'sim-base', benchmark := 'math500', cluster := 'level')",
    "compare_questions": "from compare_questions('sim-rlvr-v2', 'sim-base', benchmark := 'AIME')",
    "crossover": "from crossover('sim-rlvr-v2', 'sim-base', benchmark := 'aime24')",
    "leaderboard_at": "from leaderboard_at(4) union all from marts.leaderboard",
    "ranked_sides": "select name, rank, leader from ranked_sides(1, null, null) order by side_id",
    "is_significant": "select is_significant(0.049), is_significant(0.05)",
    "matched": "from matched('m', baseline := 0)",
    "trend": f"from trend({A})",
    "best_checkpoint": "from best_checkpoint('sim-rlvr-v2', slice := 'L3-5')",
    "checkpoint_sides": f"from trend({A}, benchmark := 'overall')",
    "estimate_sides": f"from compare({A}, {B}, k := 3, slice := 'head256')",
    "pair_questions": "from compare('printed-rlvr-v2', 'printed-rlvr-v1')",
    "overall": "from overall(['nltw_m', 'nltw_hb'], k := 4)",
    "overall_sides": "from overall(['AIME', 'math5*'], all_steps := true)",
    "compare_overall": f"select * exclude (by_benchmark), len(by_benchmark) from compare_overall({A}, {B})",
    "ranks": "from ranks('nltw_hb') union all from ranks('math500', protocol := 'greedy')",
    "pass_forecast": "from pass_forecast(128)",
    "question_quality": "from question_quality('nltw_m') order by question",
    "why_no_rows": "from why_no_rows('sim-bas', 'sim-rlvr-v2', benchmark := 'math500')",
    "holm": "select holm(0.03, [0.01, 0.03, 0.04])",
    "benjamini_hochberg": "select benjamini_hochberg(0.03, [0.01, 0.03, 0.04])",
    "difficulty": "from difficulty('sim-*', benchmark := 'aime24')",
    "clustered_scores": "from clustered_scores('level', k := 2)",
    "g_pass_at_k": "select g_pass_at_k(16, 9, 8, 0.5)",
    "g_pass_at": "from g_pass_at(8, 0.5)",
    "model_card": f"from model_card(['sim-rlvr-v2', 'printed-rlvr-v2', {A}])",
    "matched_pairs": "from matched_pairs([{label: 'm', baseline: '0'}, {label: 'init', baseline: null}])",
    "averaged_sides": "from overall('nltw_m', k := 3)",
    "results_table": "from results_table(['ext*', 'init*'], baseline := 'init_mixed-534M', rounded_to := 1)",
    "table_cells": "from results_table('sim-*', ['AIME', 'math500'], metric := 'pass@3')",
    "table_rows": "from table_rows(['sim-rlvr-v2:100', 'init*', 'nobody']) order by all",
    "score_points": "from score_points('mean_tokens', 'sim-*', color := 'rlvr', facet := 'benchmark')",
    "model_size": "select model_size('pythia-1.4b'), model_size('gpt')",
    "is_rate_metric": "select is_rate_metric('cap_rate'), is_rate_metric('cost')",
    "schedule": "from schedule(10, seed := 3, source_caps := map {'math12k': 0.1})",
}


@pytest.fixture(scope="module")
def old_rows(demo):
    return dict(zip(QUERIES, on_oldest_duckdb(demo, list(QUERIES.values())), strict=True))


def test_every_function_is_called():
    assert {path.stem for path in (REPOSITORY / "models" / "functions").glob("*/*.sql")} == QUERIES.keys()


@pytest.mark.parametrize("name", QUERIES)
def test_duckdb_14_gives_the_same_rows(demo, old_rows, name):
    expected = demo.rows(QUERIES[name])
    assert expected
    assert old_rows[name] == [pytest.approx(list(row), abs=1e-7) for row in expected]
