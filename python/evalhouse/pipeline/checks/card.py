"""The invariants of judge verdicts, traits and the prompt pool."""

from evalhouse.pipeline.checks.rules import Rule, Suite, absent, between

_MEND = "Mend the row, or write the file again."


def _one_version(name: str, remedy: str) -> Rule:
    remedy = f"Forget one of the files, put a date in both names, or tell them apart with {remedy}."
    return Rule(name, absent("contradiction"), "expected", "contradiction", remedy)


JUDGE = Suite(
    "judge",
    (
        Rule("has_verdicts", between("n_prompts", 1, None), "'a valid verdict'", "'none'", "Run the judge again."),
        Rule("verdict_within_0_1", absent("impossible_score"), "'p_a within [0, 1]'", "impossible_score", _MEND),
        Rule(
            "win_rate_equals_recomputed",
            between("gap", 0, 1e-6),
            "'a_win_rate = ' || recomputed || ', as the pairs give'",
            "reported || ', as the summary reports'",
            "The summary and the pairs can't both be right. Write the file again.",
        ),
        _one_version("one_verdict", "--set judge=NAME"),
    ),
)

TRAITS = Suite(
    "traits",
    (
        Rule("has_values", between("n_values", 1, None), "'a value of the trait'", "'only blanks'", _MEND),
        _one_version("one_trait_value", "--set run=NAME or --set step=N"),
    ),
)

POOL = Suite(
    "pool",
    (
        Rule(
            "possible_counts",
            absent("impossible_counts"),
            "'k >= 1 and 0 <= n_correct <= k'",
            "impossible_counts",
            _MEND,
        ),
        Rule("pass_rate_equals_recomputed", absent("wrong_rate"), "'passrate = n_correct / k'", "wrong_rate", _MEND),
        Rule(
            "one_row_an_id",
            absent("repeated_id"),
            "'one row for an id'",
            "'different rows for ' || repeated_id",
            "Give each problem an id of its own, or add a source column.",
        ),
        _one_version("one_problem_version", "--set run=NAME or --set source=NAME"),
    ),
)

SUITES = (JUDGE, TRAITS, POOL)
