import random

import pytest

from evalhouse.pipeline.udfs.hypergeometric import pass_all_k, pass_at_k
from support import exact_pass_all, exact_pass_at


def random_cases(count, seed):
    rng = random.Random(seed)
    for _ in range(count):
        n = rng.choice([1, 2, 5, 64, 200, 3000])
        yield n, rng.choice([0, 1, n, rng.randint(0, n)]), rng.choice([1, n, rng.randint(1, n)])


def test_udfs_are_the_exact_fractions_rounded_once():
    for n, c, k in random_cases(600, seed=1):
        assert pass_at_k(n, c, k) == float(exact_pass_at(n, c, k))
        assert pass_all_k(n, c, k) == float(exact_pass_all(n, c, k))


def test_stored_scalar_is_the_udfs_twin(demo):
    n, c, k = map(list, zip(*random_cases(600, seed=2), strict=True))
    stored = demo.column("select pass_at_k(n, c, k) from (select unnest(?) n, unnest(?) c, unnest(?) k)", n, c, k)
    assert stored == pytest.approx(list(map(pass_at_k, n, c, k, strict=True)), abs=1e-13)


@pytest.mark.parametrize(
    "arguments",
    ["2, 0, 5", "2, 2, 5", "4, 5, 1", "4, -1, 1", "4, 1, 0", "4, 1, 1.5", "null, 0, 1", "4, 0, null"],
)
def test_stored_scalar_is_null_where_it_is_undefined(demo, arguments):
    assert demo.value(f"select pass_at_k({arguments})") is None
