"""The invariants of in-context learning results: checkpoints, cells, reported figures and probabilities."""

from evalhouse.pipeline.checks.rules import Rule, Suite, absent, at_most, between, holds

_MEND = "Mend the cell, or evaluate the checkpoint again."
_EXPORT = "Write the probabilities again."
# Five decimals, the fewest that the harness's figures are printed with.
_CLOSE = 1e-5

CHECKPOINTS = Suite(
    "icl_checkpoints",
    (
        Rule(
            "icl_checkpoint_is_known",
            absent("unknown_fields"),
            "'an arm, a size and a count of tokens'",
            "'no ' || unknown_fields",
            "Say what is missing with --set arm=NAME --set size=SIZE --set tokens=COUNT.",
        ),
        Rule(
            "icl_round_agrees_with_tokens",
            between("round_error", 0, 500_000),
            "concat(tokens_of_round, ' tokens after round ', stated_round)",
            "stated_tokens",
            "Mend the file, or replace the seed icl_arms if your rounds have another length.",
        ),
        Rule(
            "icl_path_agrees_with_meta",
            holds("path_agrees"),
            "in_path || ', as the path says'",
            "concat_ws(', ', arm, size, 'round ' || stated_round, stated_tokens || ' tokens')",
            "Move the file to where it belongs, or mend its meta.",
        ),
    ),
)

CELLS = Suite(
    "icl_cells",
    (
        Rule("icl_cell_is_whole", absent("lacks"), "'trials, and an acc for each seed, once'", "lacks", _MEND),
        Rule("icl_accuracy_in_range", between("worst_rate", 0, 1), "'rates within [0, 1]'", "worst_rate", _MEND),
        Rule(
            "icl_accuracy_on_grid",
            between("grid_error", 0, _CLOSE),
            "'an acc that is a multiple of 1/' || n_trials",
            "off_grid_acc",
            _MEND,
        ),
        Rule(
            "icl_ensemble_has_seeds",
            between("n_ensembled", 2, None),
            "'several seeds behind an ensemble'",
            "n_ensembled",
            _MEND,
        ),
        Rule(
            "icl_ensemble_p_correct",
            between("p_correct_error", 0, _CLOSE),
            "'the mean of the seeds, ' || seed_mean_p_correct",
            "ensemble_p_correct",
            _MEND,
        ),
    ),
)

FIGURES = Suite(
    "icl_figures",
    (
        Rule("icl_figure_in_range", holds("is_in_range"), "'a value within [0, 1]'", "value", "Mend the row."),
        Rule(
            "icl_figures_agree",
            absent("contradiction"),
            "expected",
            "contradiction",
            "Remove the wrong row, or forget the older table.",
        ),
    ),
)

PROBABILITIES = Suite(
    "ensemble_cells",
    (
        Rule(
            "icl_probabilities_sum_to_one",
            at_most("sum_error", "tolerance"),
            "'sums within ' || round(tolerance, 6) || ' of 1'",
            "'a sum that is off by ' || round(sum_error, 6)",
            "Write probabilities over the whole vocabulary, not logits or the top few.",
        ),
        Rule("icl_probabilities_not_negative", between("smallest", 0, None), "'none below 0'", "smallest", _EXPORT),
        Rule(
            "icl_target_in_vocabulary",
            between("n_bad_targets", 0, 0),
            "'a target from 0 to ' || width - 1 || ' at every position'",
            "n_bad_targets || ' rows without one'",
            "Give each trial and position a target, counting all three from 0.",
        ),
        Rule(
            "icl_each_position_once",
            between("n_repeated", 0, 0),
            "'one row for a seed, trial and position'",
            "n_repeated || ' more'",
            "Remove the repeated rows.",
        ),
        Rule(
            "icl_seeds_share_trials",
            between("n_layouts", 1, 1),
            "'the same trials, positions, targets and vocabulary for every seed'",
            "n_layouts || ' different sets'",
            "Score every seed on the same prompts.",
        ),
        Rule(
            "icl_each_seed_once",
            holds("has_distinct_seeds"),
            "'the probabilities of a seed in one file'",
            "source_files",
            "Forget one of the files.",
        ),
        Rule(
            "icl_seeds_are_named",
            holds("has_named_seeds"),
            "'a result file beside it that names its ' || n_seeds || ' seeds'",
            "'none'",
            "Put X.json, with meta.seeds, beside X.probs.npz.",
        ),
        Rule(
            "icl_one_table_of_targets",
            between("n_target_sets", 0, 1),
            "'one table of targets'",
            "n_target_sets || ' that are as near'",
            "Keep one, or name each X.targets.csv after its X.probs.npz.",
        ),
        Rule(
            "icl_probabilities_agree_with_results",
            at_most("p_correct_error", "tolerance"),
            "'the p_correct that the result file gives each seed'",
            "'a difference of ' || round(p_correct_error, 6)",
            "Check that the targets and the probabilities are of this evaluation.",
        ),
    ),
)

SUITES = (CHECKPOINTS, CELLS, FIGURES, PROBABILITIES)
