"""The invariants of evaluations, and of the figures that they report."""

from evalhouse.pipeline.checks.rules import Rule, Suite, absent, at_most, between, equal, holds

_MEND = "Mend the row, or run the evaluation again."
_CONTRACT = "Mend the row, or replace the seed nltower_contract if your set-up differs."


def _first_question(condition: str) -> str:
    return f"""(
        select concat('correct = ', min_by(c.correct, c.position), ' and n = ', min_by(c.n, c.position),
            ' for question ', min_by(c.question, c.position))
        from counts as c where c.part_id = f.counts_part_id and ({condition})
    )"""


def _contract(name: str, column: str) -> Rule:
    return Rule(
        f"nltower_{name}",
        equal(f"stated_{column}", f"contract_{column}"),
        f"'{name} = ' || contract_{column}",
        f"coalesce(nullif(stated_{column}, -1)::varchar, 'a blank')",
        _CONTRACT,
    )


def _listed(rule: str) -> str:
    return f"'one of ' || (select string_agg(value, ', ') from contract where rule = '{rule}')"


VERSIONS = Suite(
    "versions",
    (
        Rule("no_missing_key", absent("missing_keys"), "'no blank key'", "'a blank ' || missing_keys", _MEND),
        Rule(
            "has_questions",
            between("n_questions", 1, None),
            "'at least one scored question'",
            "'none'",
            "Score the samples, or name the verdicts with --column correct=NAME.",
        ),
        Rule("has_samples", between("n_samples", 1, None), "'n >= 1'", _first_question("c.n < 1"), _MEND),
        Rule(
            "correct_not_negative",
            between("least_correct", 0, None),
            "'correct >= 0'",
            _first_question("c.correct < 0"),
            _MEND,
        ),
        Rule(
            "correct_at_most_n",
            between("least_wrong", 0, None),
            "'correct <= n'",
            _first_question("c.correct > c.n"),
            _MEND,
        ),
        Rule(
            "no_repeated_question",
            between("n_repeated", 0, 0),
            "'each question, and each numbered sample of it, once'",
            "'a repeat of question ' || repeated_question",
            "Remove the repeat, or name the column that tells the rows apart with --column ROLE=NAME.",
        ),
        Rule(
            "questions_as_declared",
            equal("n_questions", "declared_questions"),
            "declared_questions || ' questions, as the file declares'",
            "n_questions",
            _MEND,
        ),
        Rule(
            "samples_as_declared",
            equal("odd_samples", "declared_samples"),
            "declared_samples || ' samples of each question, as the file declares'",
            _first_question("c.n != f.declared_samples"),
            _MEND,
        ),
        Rule(
            "expected_questions",
            equal("n_questions", "expected_questions"),
            "expected_questions || ' questions'",
            "n_questions",
            "Finish the evaluation, or change `expectations` in evalhouse.yml.",
        ),
        Rule(
            "expected_samples",
            equal("odd_samples", "expected_samples"),
            "expected_samples || ' samples of each question'",
            "odd_samples",
            "Finish the evaluation, or change `expectations` in evalhouse.yml.",
        ),
        _contract("n_test", "n_questions"),
        _contract("n_samples", "n_samples"),
        _contract("temperature", "temperature"),
        Rule("nltower_seed", holds("is_known_seed"), _listed("seed"), "seed", _CONTRACT),
        Rule("nltower_test", holds("is_known_test"), _listed("test"), "benchmark", _CONTRACT),
        Rule(
            "nltower_run_id",
            equal("bare_run", "run_from_columns"),
            "'the id that its columns give, ' || run_from_columns",
            "run",
            _MEND,
        ),
        Rule(
            "nltower_same_questions",
            holds("has_usual_questions"),
            "'the questions of the other evaluations of ' || benchmark",
            """coalesce('question ' || (
                select min(question) from counts as own
                where own.part_id = f.counts_part_id and own.question not in (
                    select question from counts as usual where usual.part_id = f.usual_part_id and question is not null
                )
            ) || ', which they lack', 'only some of them')""",
            _MEND,
        ),
    ),
)

FIGURES = Suite(
    "figures",
    (
        Rule("finite_figure", holds("is_finite"), "'a number for ' || name", "value", _MEND),
        Rule(
            "rate_within_0_1",
            between("rate", 0, 1),
            "name || ' within [0, 1]'",
            "value",
            "Mend the row. For percentages, write the % sign or pass --set scale=percent.",
        ),
        Rule(
            "pass_at_k_never_falls",
            at_most("floor", "ceiling"),
            "format('{} of at least {:.6g}, as at the k before', name, floor)",
            "value",
            _MEND,
        ),
        Rule(
            "reported_equals_recomputed",
            at_most("gap", "tolerance"),
            "concat(name, ' = ', round(reference, 12), "
            "if(recomputed is null, ', as the file also says', ', as the question rows give'))",
            "value || ', as the file reports'",
            "They can't both be right. Check that they come from one run.",
        ),
        Rule(
            "nltower_mean_tokens",
            at_most("mean_tokens", "max_mean_tokens"),
            "format('{} of at most {:g}', name, max_mean_tokens)",
            "value",
            _CONTRACT,
        ),
        Rule("tokens_not_negative", between("mean_tokens", 0, None), "name || ' >= 0'", "value", _MEND),
    ),
)
