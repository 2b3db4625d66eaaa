"""Real, public files give the figures that were published with them."""

import json

import pytest

from support import SHARED_DATA, Warehouse, needs_shared_data

pytestmark = needs_shared_data

AIME = SHARED_DATA / "counts" / "uw-nsl+Temporal_Forgetting"


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    sources = [SHARED_DATA / name for name in ("counts/jdf-prog+LiveCodeBench", "human-eval", "qwen-math")]
    return Warehouse(tmp_path_factory.mktemp("published")).build(AIME, *sources)


def pass_at(warehouse, k, name):
    return warehouse.value(
        f"select value from pass_at({k}) join evaluations using (evaluation_id) where contains(source_file, ?)", name
    )


def test_nothing_is_rejected(warehouse):
    assert warehouse.result.status.rejections == []


@pytest.mark.parametrize(
    ("model", "published"),
    [
        ("Qwen2.5-Ins-7B", (0.1386138613861386, 0.17656765676567657, 0.19801980198019803)),
        ("grpo-n8", (0.15148514851485148, 0.1828932893289329, 0.18811881188118812)),
    ],
)
def test_livecodebench(warehouse, model, published):
    assert [pass_at(warehouse, k, model) for k in (1, 5, 10)] == pytest.approx(published, abs=1e-12)


def test_the_whole_aime_curve(warehouse):
    curve = json.loads(next(AIME.rglob("pass_at_k_results*.json")).read_text())
    found = [100 * pass_at(warehouse, k, "aime24") for k in range(1, 65)]
    assert found == pytest.approx([curve[f"1_{k}"] for k in range(1, 65)], abs=1e-9)


@pytest.mark.parametrize(
    ("name", "expected"),
    {"loop1": 0.676829, "loop3": 0.664634, "new1": 0.481707, "multi": 0.536585, "samplesone": 0.541667}.items(),
)
def test_human_eval_averages_each_task_first(warehouse, name, expected):
    assert pass_at(warehouse, 1, name) == pytest.approx(expected, abs=1e-6)


def test_qwen_math(warehouse):
    assert [pass_at(warehouse, k, "math_cot_100") for k in (1, 8)] == pytest.approx([0.91, 0.96])
