"""Which file speaks for an evaluation when several could, and what labels and settings do."""

import pytest

from support import Warehouse, write, write_csv

CONFIG = """
expected_seeds: {"declared*": [1, 2]}
expectations: [{benchmark: sized, n_questions: 2, n_samples: 4}]
exclude: [{run: "debug[1]*", reason: a broken tokenizer}]
pool_reruns: [{run: pooled}]
"""


def result(path, model, correct, benchmark="b", **columns):
    header = ",".join(["model,benchmark,question,n,correct", *columns])
    return write_csv(path, header, [(model, benchmark, i, 4, c, *columns.values()) for i, c in enumerate(correct)])


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    """Built twice, so that some results are already published when their rivals arrive."""
    root = tmp_path_factory.mktemp("versions")
    files = root / "results"
    result(files / "first.csv", "incumbent", [1, 1])
    result(files / "edited.csv", "edited", [1, 1])
    result(files / "cut.csv", "cut", [1, 1])
    result(files / "purged.csv", "purged", [1, 1])
    result(files / "a_2026-01-05.csv", "dated", [1, 1])
    write_csv(files / "before" / "b.csv", "question,n,correct", [("x", 9, 2)])
    warehouse = Warehouse(root / "warehouse").build(files, config=write(root / "evalhouse.yml", CONFIG))
    warehouse.before = warehouse.rows("from scores where run = 'incumbent'")

    result(files / "a_newcomer.csv", "incumbent", [4, 4])
    result(files / "edited.csv", "edited", [2, 2])
    write(files / "cut.csv", "model,benchmark,question,n,correct\ncut,b,0,4,4\ncut,b,1")
    (files / "purged.csv").unlink()
    (files / "before").rename(files / "after")
    result(files / "a_2026-02-01.csv", "dated", [3, 3])
    result(files / "a_2026-01-09.csv", "dated", [2, 2])
    for name, correct in (("1", [1, 2]), ("2", [3, 4])):
        result(files / f"rival{name}.csv", "rivals", correct)
        result(files / f"twin{name}.csv", "twins", [1, 2])
        result(files / f"rerun{name}.csv", "pooled", correct)
        result(files / f"draw{name}.csv", "draws", correct, sample_seed=name)
        result(files / f"exp_{name}0" / "b.csv", "shared", correct)
        result(files / f"exp_{name}0" / "c.csv", "shared", [1, 1], "c")
        result(files / f"trained{name}.csv", "seeded", correct, seed=name, lr="1e-5")
    result(files / "good.csv", "survivor", [1, 1])
    result(files / "bad.csv", "survivor", [9, 1])
    result(files / "declared.csv", "declared", [1, 1], seed=1)
    result(files / "sized1.csv", "three", [1, 1, 1], "sized")
    write_csv(files / "five" / "sized.csv", "question,n,correct", [(0, 4, 1), (1, 5, 1)])
    result(files / "debug.csv", "debug[1] run", [9, 1])
    result(files / "counts.csv", "printed", [1, 2, 2])
    result(files / "other_counts.csv", "misprinted", [1, 2])
    result(files / "short_counts.csv", "short", [1, 2])
    write(
        files / "table.csv",
        "model,benchmark,metric,value,n_questions\nprinted,b,accuracy,41.7%,\nprinted,b,ppl,12.5,\n"
        "printed,b,pass@8,1.0,\nmisprinted,b,accuracy,37.6%,\nshort,b,accuracy,50.0%,10\n",
    )
    write(files / "samples" / "b.csv", "question,sample,correct\nq,0,1\nq,0,1\n")
    write(files / "attempts" / "b.csv", "question,correct\n1,1\n1.1,0\n1.2,1\n")
    write(files / "labels.csv", 'run,"Size ""x"" {{ 1 }}",status\nedited,7B\'s,old\n')
    write(files / "README.md", "Notes")
    return warehouse.build()


def means(warehouse, run):
    return warehouse.column("select value from scores where run = ? and metric = 'mean' order by benchmark", run)


def rules(warehouse, table, run):
    return warehouse.column(f"select rule from {table} where run = ? order by rule", run)


def test_loading_others_changes_no_figure_or_id(warehouse):
    assert warehouse.rows("from scores where run = 'incumbent'") == warehouse.before


def test_an_undated_newcomer_is_rejected_naming_the_published_file(warehouse):
    file, theirs, own = warehouse.row("select source_file, expected, observed from rejections where run = 'incumbent'")
    assert file.endswith("a_newcomer.csv")
    assert ("first.csv" in theirs, "(1.0) here" in own) == (True, True)


def test_undated_rivals_are_both_rejected_and_twins_are_one(warehouse):
    assert (means(warehouse, "rivals"), rules(warehouse, "rejections", "rivals")) == ([], ["one_version"] * 2)
    assert (means(warehouse, "twins"), rules(warehouse, "rejections", "twins")) == ([0.375], [])


def test_the_latest_is_current_and_a_finding_gives_both_values(warehouse):
    assert means(warehouse, "dated") == [0.75]
    messages = warehouse.column("select message from findings where rule = 'superseded' order by message")
    assert [("(0.25)" in m, "(0.5)" in m, "(0.75)" in m) for m in messages] == [(1, 0, 1), (0, 1, 1)]


def test_a_broken_version_does_not_hold_a_sound_one_hostage(warehouse):
    assert (means(warehouse, "survivor"), rules(warehouse, "rejections", "survivor")) == ([0.25], ["correct_at_most_n"])


def test_edited_cut_purged_and_moved_files(warehouse):
    assert [means(warehouse, run) for run in ("edited", "cut", "purged", "before")] == [[0.5], [0.25], [0.25], []]
    assert means(warehouse, "after") == [pytest.approx(2 / 9)]
    statuses = warehouse.rows("select parse_filename(path), status from files where status != 'loaded' order by all")
    assert statuses == [("README.md", "skipped"), ("cut.csv", "rejected"), ("purged.csv", "missing")]


def test_folders_tell_checkpoints_of_one_name_apart(warehouse):
    assert [means(warehouse, f"shared@exp_{step}") for step in (10, 20)] == [[0.375, 0.25], [0.875, 0.25]]
    assert "exp_{step}" in warehouse.value("select remedy from findings where run = 'shared@exp_10'")


@pytest.mark.parametrize("run", ["draws", "pooled"])
def test_sampling_seeds_and_named_reruns_are_more_samples(warehouse, run):
    query = "select n, correct from question_scores join evaluations using (evaluation_id) where run = ? order by all"
    assert warehouse.rows(query, run) == [(8, 4), (8, 6)]


def test_training_seeds_are_separate_runs(warehouse):
    assert warehouse.rows("select run, lr from runs where config = 'seeded'") == [
        ("seeded_seed1", "1e-5"),
        ("seeded_seed2", "1e-5"),
    ]
    assert warehouse.value("select value from seed_means where config = 'seeded' and metric = 'mean'") == 0.625


def test_settings(warehouse):
    assert warehouse.row("select value, n_seeds_expected from seed_means where config = 'declared' limit 1") == (
        None,
        2,
    )
    assert rules(warehouse, "rejections", "three") == ["expected_questions"]
    assert rules(warehouse, "rejections", "five") == ["expected_samples"]
    assert [rules(warehouse, table, "debug[1] run") for table in ("rejections", "findings")] == [[], ["excluded"]]


def test_a_computed_value_wins_and_the_printed_one_is_reconciled(warehouse):
    rows = warehouse.rows("select metric, value, basis from scores where run = 'printed' and coalesce(k, 8) = 8")
    assert rows == [("mean", pytest.approx(5 / 12), "computed"), ("ppl", 12.5, "reported")]
    assert rules(warehouse, "findings", "printed") == ["k_above_n"]
    assert warehouse.rows("select reported, agrees from reconciliation order by all") == [(0.376, False), (0.417, True)]
    assert means(warehouse, "misprinted") == []


def test_counts_that_are_cut_short_leave_the_reported_figure(warehouse):
    assert warehouse.rows("select value, basis from scores where run = 'short'") == [(0.5, "reported")]
    assert rules(warehouse, "rejections", "short") == ["not_cut_short"]


def test_repeated_samples_and_ids_like_attempts(warehouse):
    assert rules(warehouse, "rejections", "samples") == ["no_repeated_question"]
    assert rules(warehouse, "findings", "attempts") == ["ids_like_attempts", "unusual_questions"]


def test_a_labels_name_and_value_stay_text(warehouse):
    assert warehouse.value("""select "size_""x""_{{_1_}}" from runs where run = 'edited'""") == "7B's"


def test_rejections_stand_on_a_build_with_nothing_to_do(warehouse):
    again = Warehouse(warehouse.folder).build()
    assert (again.result.is_published, again.result.exit_code) == (False, 3)
