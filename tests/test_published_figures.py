"""Real, public files give the figures that were published with them."""

import csv
import json
import re

import pytest

from support import SHARED_DATA, Warehouse, needs_shared_data

pytestmark = needs_shared_data

AIME = SHARED_DATA / "counts" / "uw-nsl+Temporal_Forgetting"


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    return Warehouse(tmp_path_factory.mktemp("published")).build(SHARED_DATA)


def manifest(format_name):
    """The files of one format whose published figure was recomputed, each with that figure as printed."""
    with (SHARED_DATA / "MANIFEST.tsv").open(encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream, delimiter="\t") if row["format"] == format_name]
    found = [(SHARED_DATA / r["path"], r["published_figure"]) for r in rows if "yes (" in r["recomputed_same"]]
    assert found
    return found


def numbers(text):
    return [float(number) for number in re.findall(r"(?<![\w.@^])\d+\.\d+", text)]


def scores(warehouse, path, metric="mean", **identity):
    """Each (value, se, basis) of one metric, by k, for the evaluation that came from this file or folder."""
    conditions = "".join(f" and s.{name} = ?" for name in identity)
    return warehouse.rows(
        "select value, se, basis from scores as s join evaluations using (evaluation_id)"
        f" where starts_with(source_file, ?) and metric = ?{conditions} order by k",
        *(str(path), metric, *identity.values()),
    )


def pass_at(warehouse, k, name):
    return warehouse.value(
        f"select value from pass_at({k}) join evaluations using (evaluation_id) where contains(source_file, ?)", name
    )


def test_only_the_two_cut_files_are_rejected_and_their_figures_stand(warehouse):
    rejected = warehouse.rows("select benchmark, rule from audit.rejections order by all")
    assert rejected == [("gsm8k", "not_cut_short"), ("math_perturbed_full", "not_cut_short")]
    standing = "select distinct basis, n_questions from scores where benchmark in ('gsm8k', 'math_perturbed_full')"
    assert sorted(warehouse.rows(standing)) == [("reported", 1319), ("reported", 5000)]
    assert warehouse.value("select bool_and(agrees) from audit.reconciliation")


@pytest.mark.parametrize("format_name", ["inspect", "lighteval"])
def test_means_and_standard_errors(warehouse, format_name):
    for path, published in manifest(format_name):
        mean, se = numbers(published.partition("{")[2])
        # One run was saved both as .eval and as .json.
        [(value, error, basis)] = scores(warehouse, path.with_suffix(""))
        assert (value, error or 0, basis) == (pytest.approx(mean), pytest.approx(se, abs=1e-9), "computed"), path


def test_lm_eval_gives_every_metric_of_the_full_and_the_limited_run(warehouse):
    for path, published in manifest("lm-eval"):
        results = json.loads((path.parent / published.split()[0]).read_text())["results"]["truthfulqa_gen"]
        metrics = [key.removesuffix(",none") for key in results if "," in key and "_stderr" not in key]
        assert len(metrics) == 12
        for metric in metrics:
            expected = [pytest.approx(results[f"{metric}{what},none"], abs=1e-9) for what in ("", "_stderr")]
            assert scores(warehouse, path, grader=metric) == [(*expected, "computed")]


def test_old_lm_eval_gives_each_checkpoint(warehouse):
    found = warehouse.rows(
        "select source_file, s.step, value, se from scores as s join evaluations using (evaluation_id)"
        " where s.benchmark = 'arc_easy' and s.grader = 'acc'"
    )
    expected = [
        (str(path), int(path.stem.partition("step")[2]), *(pytest.approx(n, abs=1e-12) for n in numbers(published)))
        for path, published in sorted(manifest("lm-eval-legacy"), key=lambda row: str(row[0]))
    ]
    assert sorted(found) == expected


def test_evalplus(warehouse):
    for path, published in manifest("evalplus"):
        found = [scores(warehouse, path, grader=grader)[0][0] for grader in ("base", "plus")]
        assert found == pytest.approx(numbers(published), abs=0.00051)
    mbpp = "select value from scores where benchmark = 'Mbpp' and metric = 'mean' order by grader"
    assert warehouse.column(mbpp) == pytest.approx([0.75188, 0.611529], abs=1e-6)


def test_livecodebench_as_its_harness_wrote_it(warehouse):
    for path, published in manifest("livecodebench"):
        [(value, _, basis)] = scores(warehouse, path, "pass@k")
        assert (value, basis) == (pytest.approx(numbers(published)[-1]), "computed")


def test_cruxeval(warehouse):
    [(path, published)] = manifest("cruxeval")
    assert [100 * pass_at(warehouse, k, str(path)) for k in (1, 5)] == pytest.approx(numbers(published), abs=1e-9)


def test_tau_bench(warehouse):
    [(path, published)] = manifest("tau-bench")
    found = [value for value, *_ in scores(warehouse, path, "pass^k")]
    assert found == pytest.approx(numbers(published), abs=0.0005)


def test_nemo_skills(warehouse):
    for folder, published in {path.parent: published for path, published in manifest("nemo-skills")}.items():
        grader, curve, spread = re.search(r"\d\.(\w+) = \[(.*)\], std_err_across_runs ([\d.]+)", published).groups()
        found = scores(warehouse, folder, "pass@k", grader=grader)
        assert [100 * value for value, *_ in found] == pytest.approx(numbers(curve), abs=1e-4)
        assert {basis for *_, basis in found} == {"computed"}
        own = {name: float(percent) / 100 for name, percent in re.findall(r"(majority@\d) ([\d.]+)", published)}
        for name, value in (own | {"std_err_across_runs": float(spread)}).items():
            assert scores(warehouse, folder, name, grader=grader)[0][0] == pytest.approx(value, abs=1e-6)


def test_one_column_for_each_gsm8k_system(warehouse):
    found = warehouse.rows(
        "select run, round(value * n_questions) from scores"
        " where benchmark = 'example_model_solutions' and metric = 'mean' and n_questions = 1319"
    )
    assert dict(found) == {
        "6b_finetuning": 286,
        "6b_verification": 515,
        "175b_finetuning": 458,
        "175b_verification": 742,
    }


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
    found = [100 * pass_at(warehouse, k, "aime24_step256") for k in range(1, 65)]
    assert found == pytest.approx([curve[f"1_{k}"] for k in range(1, 65)], abs=1e-9)


@pytest.mark.parametrize(
    ("name", "expected"),
    {"loop1": 0.676829, "loop3": 0.664634, "new1": 0.481707, "multi": 0.536585, "samplesone": 0.541667}.items(),
)
def test_human_eval_averages_each_task_first(warehouse, name, expected):
    assert pass_at(warehouse, 1, name) == pytest.approx(expected, abs=1e-6)


def test_qwen_math(warehouse):
    assert [pass_at(warehouse, k, "math_cot_100") for k in (1, 8)] == pytest.approx([0.91, 0.96])
