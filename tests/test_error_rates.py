"""The error rates of docs/methods.md. `make error-rates` runs more rounds, with no slack, and prints them."""

import os
import shutil

import numpy as np
import pytest

from error_rates import REDRAWN, SIMULATED, measure
from support import SHARED_WILD, Warehouse

ROUNDS = int(os.environ.get("ROUNDS", "1"))
FIRST_SEED = int(os.environ.get("FIRST_SEED", "0"))
BOUNDS = {
    "low rates: cover": (0.94, 1),
    "trend, flat: false": (0, 0.055),
    "trend: power": (0.6, 1),
    "even: cover": (0.945, 0.985),
    "even: cover, one seed": (0.945, 1),
    "even: width": (0, 0.45),
    "even: power": (0.62, 1),
    **{f"even: false {design}": (0, 0.055) for design in ("2 v 2", "2 v 1", "1 v 1")},
    **{f"uneven: false {design}": (0, 0.075) for design in ("2 v 2", "2 v 1", "1 v 1")},
    **{f"{board}: matched false": (0, 0.055) for board in ("checkpoints", "recipes", "apart")},
    **{f"{board}: ties right": (0.945, 1) for board in ("checkpoints", "recipes", "apart")},
    **{f"{board}: ranks right": (0.945, 1) for board in ("checkpoints", "recipes", "apart")},
    "overall: cover": (0.945, 1),
    "overall: false": (0, 0.06),
    # These show that the simulation has the noise that the methods are there for.
    "even: false 1 v 1, unpooled": (0.4, 1),
    "noisy: false 2 v 2": (0.08, 0.25),
}
REAL_BOUNDS = {
    "forecast: error": (0, 0.01),
    "forecast: cover, model 1": (0.95, 1),
    "forecast: cover, model 2": (0.95, 1),
    "questions: found": (0.45, 1),
    "questions: false": (0, 0.01),
}


def outcomes_of(studies, folder):
    rounds = []
    for seed in range(FIRST_SEED, FIRST_SEED + ROUNDS):
        rounds.append(measure(studies, seed, Warehouse(folder / "round" / "warehouse")))
        shutil.rmtree(folder / "round")
    outcomes = {name: np.concatenate([one[name] for one in rounds]) for name in rounds[0]}
    print("", *(f"{name:36} {values.mean():7.2%} of {len(values):,}" for name, values in outcomes.items()), sep="\n")
    return outcomes


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    return outcomes_of(SIMULATED, tmp_path_factory.mktemp("simulated"))


@pytest.fixture(scope="module")
def redrawn(tmp_path_factory):
    if not SHARED_WILD.is_dir():
        pytest.skip("the public result files are not in ../shared/wild")
    return outcomes_of(REDRAWN, tmp_path_factory.mktemp("redrawn"))


def assert_within(outcomes, low, high):
    """One round is too few to tell, so it may miss a bound by two standard errors."""
    slack = 2 * outcomes.std() / np.sqrt(len(outcomes)) if ROUNDS == 1 else 0
    assert len(outcomes) >= 50
    assert low - slack <= outcomes.mean() <= high + slack


@pytest.mark.parametrize("name", BOUNDS)
def test_a_simulated_rate(simulated, name):
    assert_within(simulated[name], *BOUNDS[name])


@pytest.mark.parametrize("name", REAL_BOUNDS)
def test_a_rate_on_public_results(redrawn, name):
    assert_within(redrawn[name], *REAL_BOUNDS[name])
