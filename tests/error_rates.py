"""How often intervals and tests are wrong, on simulated sweeps and on redrawn public results.

Each study writes its results and then reads its rates back through the stored SQL. A sample is right with chance
logistic(question + recipe + seed + interaction). `noise` is the standard deviation of a seed's shift.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from support import SHARED_WILD, exact_pass_at

REPLICATES = 200
# Of a study that needs a call for each.
CALLED_REPLICATES = 50
INTERACTION = 0.6


class Regime(NamedTuple):
    questions: int
    n: int
    mean: float
    sd: float

    def true_score(self, noise=0.0):
        nodes, weights = np.polynomial.hermite_e.hermegauss(150)
        return expit(self.mean + nodes * np.sqrt(self.sd**2 + INTERACTION**2 + noise**2)) @ weights / weights.sum()


HARD, BIG, SMALL = Regime(30, 64, -9, 3.5), Regime(256, 64, -1, 2.5), Regime(200, 4, -1, 2.5)
SUITE = [Regime(questions, 8, -1, 2.5) for questions in (30, 30, 60, 100, 200, 300)]


def table(rng, regime, models, benchmark="b"):
    """Rows for models that share their questions. Each model is (config, seed, step, shift)."""
    config, seed, step, shift = zip(*models, strict=True)
    logits = rng.normal(regime.mean, regime.sd, regime.questions) + np.array(shift)[:, None]
    correct = rng.binomial(regime.n, expit(logits + rng.normal(0, INTERACTION, logits.shape)))
    columns = {"config": config, "seed": seed, "step": step}
    return pd.DataFrame(
        {name: np.repeat(values, regime.questions) for name, values in columns.items()}
        | {"benchmark": benchmark, "question": np.tile(np.arange(regime.questions), len(models))}
        | {"n": regime.n, "correct": correct.ravel()}
    )


def recipe(rng, name, n_seeds, noise, gain=0.0, step=1):
    return [(name, seed, step, gain + rng.normal(0, noise)) for seed in range(n_seeds)]


def replicated(rng, regime, name, models):
    """Each replicate is a benchmark."""
    return [table(rng, regime, models(), f"{name}{i}") for i in range(REPLICATES)]


def covers(rows, truth, prefix=""):
    return (rows[f"{prefix}ci_low"] <= truth) & (truth <= rows[f"{prefix}ci_high"])


def low_rates(rng):
    warehouse = yield replicated(rng, HARD, "hard", lambda: recipe(rng, "weak", 1, 0))
    rows = warehouse.frame("from scores where config = 'weak' and metric = 'mean'")
    yield {"low rates: cover": covers(rows, HARD.true_score())}


def flat_runs(rng):
    def run(name, shifts):
        return [(name, 0, 100 * (i + 1), shift) for i, shift in enumerate(shifts)]

    def runs():
        wobble = rng.normal(0, 0.1, (3, 6))
        return (
            run("flat", wobble[0]) + run("walk", wobble[1].cumsum()) + run("rise", wobble[2] + np.linspace(0, 0.5, 6))
        )

    warehouse = yield replicated(rng, BIG, "trend", runs)
    found = {name: warehouse.frame(f"from trend('{name}')").p_value < 0.05 for name in ("flat", "walk", "rise")}
    yield {"trend, flat: false": found["flat"], "trend, drift: false": found["walk"], "trend: power": found["rise"]}


def sweep(rng, name, noises):
    """Twelve two-seed recipes, of which the third is better, and two of one seed."""
    return [
        model
        for i, noise in enumerate(noises)
        for model in recipe(rng, f"{name}{i}", 2 if i < 12 else 1, noise, 0.6 * (i == 2))
    ]


def pooled_tests(warehouse, name):
    designs = {"2 v 2": (0, 1), "2 v 1": (0, 12), "1 v 1": (12, 13), "power": (2, 0)}
    for design, (a, b) in designs.items():
        rows = warehouse.frame(f"select p_value, p_pooled from compare('{name}{a}', '{name}{b}')")
        assert rows.notna().all(axis=None)
        what = "power" if design == "power" else f"false {design}"
        yield f"{name}: {what}", rows.p_pooled < 0.05
        yield f"{name}: {what}, unpooled", rows.p_value < 0.05


def even_seeds(rng):
    warehouse = yield replicated(rng, BIG, "even", lambda: sweep(rng, "even", [0.2] * 14))
    two, one = (warehouse.frame(f"from seed_means where config = 'even{i}' and metric = 'mean'") for i in (0, 12))
    yield dict(pooled_tests(warehouse, "even")) | {
        "even: cover": covers(two, BIG.true_score(0.2), "pooled_"),
        "even: cover, unpooled": covers(two, BIG.true_score(0.2)),
        "even: cover, one seed": covers(one, BIG.true_score(0.2), "pooled_"),
        "even: width": (two.pooled_ci_high - two.pooled_ci_low) / (two.ci_high - two.ci_low).mean(),
    }


def uneven_seeds(rng):
    warehouse = yield replicated(rng, BIG, "uneven", lambda: sweep(rng, "uneven", 0.2 * rng.lognormal(0, 0.6, 14)))
    yield dict(pooled_tests(warehouse, "uneven"))


def noisy_seeds(rng):
    """The recipes that are tested are four times as noisy as the rest."""
    noises = [0.4] * 3 + [0.1] * 9 + [0.4] * 2
    warehouse = yield replicated(rng, BIG, "noisy", lambda: sweep(rng, "noisy", noises))
    yield dict(pooled_tests(warehouse, "noisy"))


def equal_boards(rng):
    """Ten equal entries. Those that are `apart` end at different steps, so they have no pool."""
    boards = {"checkpoints": (1, 0, 0), "recipes": (2, 0.3, 0), "apart": (2, 0.3, 1)}

    def entries(name, n_seeds, noise, stride):
        return [model for i in range(10) for model in recipe(rng, f"{name}{i}", n_seeds, noise, step=1 + stride * i)]

    warehouse = yield [
        rows.assign(board=name, entry=rows.config.str[-1])
        for name, design in boards.items()
        for rows in replicated(rng, SMALL, name, lambda name=name, design=design: entries(name, *design))
    ]
    claims = warehouse.frame("select benchmark, bool_or(p_holm < 0.05) as is_false from matched('entry') group by all")
    ties = warehouse.frame("select benchmark, bool_and(is_tied_with_leader) as is_right from leaderboard group by all")
    rates = {}
    for name in boards:
        rates[f"{name}: matched false"] = claims.is_false[claims.benchmark.str.startswith(name)]
        rates[f"{name}: ties right"] = ties.is_right[ties.benchmark.str.startswith(name)]
        query = "select count(*) filter (where rank_low = 1 and rank_high = 10) = 10 from ranks('{}{}')"
        rates[f"{name}: ranks right"] = [warehouse.value(query.format(name, i)) for i in range(CALLED_REPLICATES)]
    yield rates


def overall_scores(rng):
    """Two equal recipes of three seeds, whose luck is much the same on six benchmarks. Each replicate is a step."""
    noise, shared, tables = 0.3, 0.8, []
    for step in range(1, REPLICATES + 1):
        luck = np.sqrt(shared) * rng.normal(0, noise, (2, 3))
        for j, regime in enumerate(SUITE):
            shifts = luck + np.sqrt(1 - shared) * rng.normal(0, noise, luck.shape)
            models = [(f"all{i}", seed, step, shift) for (i, seed), shift in np.ndenumerate(shifts)]
            tables.append(table(rng, regime, models, f"part{j}"))
    warehouse = yield tables
    rows = warehouse.frame("from overall('part*', all_steps := true) where config = 'all0'")
    query = "select p_value < 0.05 from compare_overall('all0', 'all1', step_a := {0}, step_b := {0})"
    yield {
        "overall: cover": covers(rows, SUITE[0].true_score(noise)),
        "overall: false": [warehouse.value(query.format(step + 1)) for step in range(CALLED_REPLICATES)],
    }


def forecasts(rng):
    """16 of each real question's 128 samples. For coverage the questions are redrawn too."""
    tables, truths = [], {}
    for run, rows in pd.read_csv(SHARED_WILD / "counts" / "deepscaler32k.csv").groupby("run"):
        truths[run] = np.mean([float(exact_pass_at(128, c, 64)) for c in rows.correct])
        for step in range(1, CALLED_REPLICATES + 1):
            for benchmark, c in (("same", rows.correct.to_numpy()), ("redrawn", rng.choice(rows.correct, len(rows)))):
                drawn = {"question": range(len(c)), "n": 16, "correct": rng.hypergeometric(c, 128 - c, 16)}
                tables.append(pd.DataFrame({"config": run, "seed": 0, "step": step, "benchmark": benchmark, **drawn}))
    warehouse = yield tables
    rows = warehouse.frame("from pass_forecast(64) where benchmark in ('same', 'redrawn')")
    truth = rows.config.map(truths)
    is_redrawn, is_covered = rows.benchmark == "redrawn", covers(rows, truth)
    yield {"forecast: error": abs(rows.value - truth)[~is_redrawn]} | {
        f"forecast: cover, model {i}": is_covered[is_redrawn & (rows.config == run)] for i, run in enumerate(truths, 1)
    }


def spoiled_questions(rng):
    """A real board of 37 models, with the verdicts of one question in twenty inverted."""
    board = pd.read_csv(SHARED_WILD / "counts" / "arena_cruxeval_output.csv", index_col=0).reset_index(drop=True)
    spoiled = [rng.choice(len(board), len(board) // 20, replace=False) for _ in range(5)]
    tables = []
    for i, questions in enumerate(spoiled):
        rates = board.copy()
        rates.iloc[questions] = 1 - rates.iloc[questions]
        rows = rates.rename_axis("question").reset_index().melt("question", var_name="config").dropna()
        rows = rows.assign(seed=0, step=1, benchmark=f"spoiled{i}", n=30, correct=(30 * rows.value).round().astype(int))
        tables.append(rows.drop(columns="value"))
    warehouse = yield tables
    rows = pd.concat(
        warehouse.frame(f"from question_quality('spoiled{i}')").assign(
            is_spoiled=lambda found, questions=questions: found.question.astype(int).isin(questions)
        )
        for i, questions in enumerate(spoiled)
    )
    yield {"questions: found": rows.is_suspect[rows.is_spoiled], "questions: false": rows.is_suspect[~rows.is_spoiled]}


SIMULATED = [low_rates, flat_runs, even_seeds, uneven_seeds, noisy_seeds, equal_boards, overall_scores]
REDRAWN = [forecasts, spoiled_questions]


def measure(studies, seed, warehouse):
    """One round: each rate's name, and its outcome in each replicate."""
    running = [study(np.random.default_rng([seed, i])) for i, study in enumerate(studies)]
    source = warehouse.folder.with_name("results")
    source.mkdir(parents=True)
    for study, run in zip(studies, running, strict=True):
        pd.concat(next(run)).to_parquet(source / f"{study.__name__}.parquet", index=False)
    assert warehouse.build(source).result.status.rejections == []
    return {name: np.array(outcomes, float) for run in running for name, outcomes in run.send(warehouse).items()}
