"""`evalhouse plot scores`, and the sizes and short names that it draws."""

import json
import random
from xml.etree import ElementTree

import pytest

import evalhouse
from evalhouse.cli.main import main
from evalhouse.present.report.names import LENGTHS, short_names
from support import SHARED_WILD, Warehouse, cli, needs_shared_data, write_csv

RANDOM = random.Random(3)
# For each model: its accuracy on two benchmarks, and its cost on them. Coarse values make ties.
AGENTS = {f"agent{i}": [(RANDOM.randint(1, 9) / 10, RANDOM.randint(1, 6) / 4) for _ in "ab"] for i in range(30)}
SIZED = {
    "lm-70m": 0.2,
    "lm-1.4b": 0.4,
    "lm-70m-tuned": 0.3,
    "lm-1.4b-tuned": 0.5,
    "lm-8b-tuned": 0.7,
    "lm-x": 0.6,
    "lm-y": 0.1,
}
LOSSES = {"long": {0: 4.0, 100: 3.0, 200: 2.5}, "short": {0: 4.0, 100: 2.8}}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scores") / "in"
    rows = [
        (name, "", benchmark, metric, value)
        for name, results in AGENTS.items()
        for benchmark, pair in zip("ab", results, strict=True)
        for metric, value in zip(("accuracy", "cost"), pair, strict=True)
    ]
    rows += [(name, "", "c", "accuracy", value) for name, value in SIZED.items()]
    rows += [(name, "", "c", "perplexity", round(2 / value)) for name, value in SIZED.items()]
    write_csv(folder / "final.csv", "model,benchmark,metric,value", [(row[0], *row[2:]) for row in rows])
    losses = [(name, step, "d", "loss", value) for name, curve in LOSSES.items() for step, value in curve.items()]
    write_csv(folder / "steps.csv", "model,step,benchmark,metric,value", losses)
    labels = [("lm-x", "3B", "web"), ("lm-8b-tuned", "8,030,000,000", "books"), ("lm-70m", "", "web")]
    write_csv(folder / "labels.csv", "run,params,data", labels)
    return Warehouse(folder.with_name("warehouse")).build(folder)


@pytest.fixture
def plot(warehouse):
    def draw(**options):
        spec = evalhouse.plot_spec("scores", warehouse.folder, **options)
        return spec["datasets"]["rows"], " ".join(spec["title"].get("subtitle", []))

    return draw


def texts(path):
    return list(ElementTree.parse(path).getroot().itertext())


def test_size_is_the_label_or_else_in_the_name(plot):
    rows, notes = plot(x="params", names="lm-*", color="tuned")
    assert {row["name"]: (row["x"], row["value"], row["series"]) for row in rows} == {
        "lm-70m": (7e7, 0.2, "not tuned"),
        "lm-1.4b": (1.4e9, 0.4, "not tuned"),
        "lm-x": (3e9, 0.6, "not tuned"),
        "lm-70m-tuned": (7e7, 0.3, "tuned"),
        "lm-1.4b-tuned": (1.4e9, 0.5, "tuned"),
        "lm-8b-tuned": (8.03e9, 0.7, "tuned"),
    }
    assert "no size (give the label params) are left out: lm-y" in notes
    assert {row["series"] for row in plot(x="params", names="lm-*")[0]} == {"lm", "lm-tuned", "lm-x"}


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("EleutherAI/pythia-v1.1-1.4b-deduped", 1.4e9),
        ("Qwen/Qwen2.5-0.5B-Instruct", 5e8),
        ("Qwen2.5-7B-Instruct-1M", 7e9),
        ("Qwen3-30B-A3B", 3e10),
        ("llama3:8b", 8e9),
        ("llama3_8b", 8e9),
        ("gemma-2-2b", 2e9),
        ("bigscience/bloom-1b7", 1.7e9),
        ("SmolLM2-135M", 1.35e8),
        *((name, None) for name in ("llama_3_8b", "Mixtral-8x7B", "gpt-4o-mini", "run-4bit", "a1b2c3", "t5-base")),
    ],
)
def test_the_size_in_a_name(warehouse, name, size):
    assert warehouse.value("select model_size(?)", name) == pytest.approx(size)


def test_the_pareto_front_is_what_nothing_beats(plot):
    rows, notes = plot(x="cost", names="agent*", facet="benchmark")
    for place, panel in enumerate(["a", "b", "Average"]):
        points = {
            name: results[place] if place < 2 else tuple(round((a + b) / 2, 9) for a, b in zip(*results, strict=True))
            for name, results in AGENTS.items()
        }
        front = {
            name
            for name, own in points.items()
            if not any(other != own and other[0] >= own[0] and other[1] <= own[1] for other in points.values())
        }
        drawn = [row for row in rows if row["panel"] == panel]
        assert {row["name"]: pytest.approx((row["value"], row["x"])) for row in drawn} == points
        assert {row["name"] for row in drawn if row["is_on_front"]} == front
    assert "Pareto" in notes


def test_any_metric_is_a_curve_and_an_early_end_is_marked(plot, warehouse, tmp_path):
    rows, _ = plot(metric="loss")
    assert {(row["name"], row["x"]): row["value"] for row in rows} == {
        (name, step): value for name, curve in LOSSES.items() for step, value in curve.items()
    }
    for chart, options in (("scores", {"metric": "loss"}), ("learning-curves", {})):
        drawn = texts(evalhouse.save_plot(chart, tmp_path / "loss.svg", warehouse.folder, **options))
        assert [text for text in drawn if text.startswith("ends at")] == ["ends at 100"]
        assert not any("%" in text for text in drawn)
    assert "log axis are left out" in plot(metric="loss", log_x=True, log_y=True)[1]


def test_a_label_is_an_axis_a_panel_or_a_filter(plot):
    assert {(row["x"], row["value"]) for row in plot(x="data", names="lm-*")[0]} == {
        ("web", 0.2),
        ("web", 0.6),
        ("books", 0.7),
    }
    assert {row["panel"] for row in plot(x="params", names="lm-*", facet="data")[0]} == {
        "data = web",
        "data = books",
        "no data",
    }
    rows, notes = plot(x="params", where={"data": "web"})
    assert ([row["name"] for row in rows], notes) == (["lm-70m", "lm-x"], "Only data = web.")


def test_the_best_by_perplexity_come_first(warehouse):
    spec = evalhouse.plot_spec("figures", warehouse.folder, choose={"metric": "perplexity"}, top=2)
    assert [(row["config"], row["value"]) for row in spec["datasets"]["rows"]] == [("lm-8b-tuned", 3), ("lm-x", 3)]


@pytest.mark.parametrize("width", [360, 640])
def test_panels_fit_the_width(demo, tmp_path, width):
    path = evalhouse.save_plot("scores", tmp_path / "a.svg", demo.folder, names="ext*", facet="benchmark", width=width)
    assert float(ElementTree.parse(path).getroot().get("width")) == pytest.approx(width, rel=0.06)
    assert {"nltw_hb", "nltw_m", "Average"} <= set(texts(path))
    assert any(text.startswith("SIMULATED") for text in texts(path))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["scores", "--x", "cots"], "cost"),
        (["scores", "--x", "params", "lm-*", "--color", "dedup"], "No name has the word"),
        (["scores", "agent*", "--x", "params"], "no size"),
        (["scores", "agent*"], "no step"),
        (["scores", "lm-*", "--x", "data", "--log-x"], "no numbers"),
        (["scores", "agent*", "--x", "cost", "--facet", "name"], "30 panels"),
        (["scores", "--suite", "raw"], "no choice of suite"),
        (["leaderboard", "--x", "params"], "Only the chart scores takes x"),
    ],
)
def test_a_mistake_is_named(warehouse, capsys, arguments, message):
    assert main(["plot", *arguments, "-w", str(warehouse.folder)]) in (1, 2)
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("seed", range(20))
def test_short_names_are_never_alike(seed):
    rng = random.Random(seed)
    words = [
        "organisation/",
        "Llama-3.1-8B",
        "_lr1e-5",
        "_lr2e-5",
        "_seed1",
        "-",
        "instruct",
        "x" * 30,
        "模型",
        "_kl0.01",
    ]
    names = {"".join(rng.choices(words, k=rng.randint(1, 12))) for _ in range(60)}
    made = short_names(names)
    for forms in made["short_names"]:
        short = dict(zip(made["long_names"], forms, strict=True))
        assert len({short.get(name) or name for name in names}) == len(names)


def test_short_names_fit_and_keep_what_differs():
    names = [f"some-org/Llama-3.1-8B-Instruct_grpo_{lr}_kl0.01_batch512_math_v2_final" for lr in ("lr1e-5", "lr2e-5")]
    for length, (one, other) in zip(LENGTHS[:-1], short_names(names)["short_names"], strict=False):
        assert ("lr1e" in one, "lr2e" in other, len(one) <= length) == (True, True, True)


@needs_shared_data
def test_the_scaling_of_pythia(tmp_path):
    folder, source = tmp_path / "warehouse", SHARED_WILD / "lm-eval"
    evalhouse.build(source, folder)
    options = ("--x", "params", "--color", "deduped", "--benchmark", "piqa", "-o", tmp_path / "pythia.svg")
    assert cli("plot", "scores", *options, "-w", folder).returncode == 0
    assert {"deduped", "not deduped", "100M", "1B", "10B"} <= set(texts(tmp_path / "pythia.svg"))
    rows = evalhouse.plot_spec("scores", folder, x="params", color="deduped", benchmarks="piqa")["datasets"]["rows"]
    published = {}
    for path in source.glob("*pythia/**/*.json"):
        size = path.name.split("_")[0].split("-")[0]
        key = (round(float(size[:-1]) * {"m": 1e6, "b": 1e9}[size[-1]]), "deduped" in path.name)
        published[key] = json.loads(path.read_text())["results"]["piqa"]["acc"]
    assert len(published) == 16
    assert {(round(row["x"]), row["series"] == "deduped"): row["value"] for row in rows} == pytest.approx(published)
