"""`evalhouse table`, on made-up counts whose scores are known exactly."""

import csv
import io
import json
import re
import shutil
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

import evalhouse
from evalhouse.cli.main import main
from evalhouse.present.answers.numbers import amount
from evalhouse.present.markup import as_text
from support import SHARED_WILD, Warehouse, cli, exact_pass_at, needs_shared_data, require, write, write_csv

ODD = "a_b & 50% #1 {x} <b> $\\\N{GREEK SMALL LETTER ALPHA}é~^|--y"
SIZES = {"small": 30, "big": 200}
SKILLS = {("base", 0): 0.3, ("rl", 100): 0.45, ("rl", 200): 0.6, ("rl-close", 200): 0.59, ("llama3:8", 0): 0.4}
RANDOM = np.random.default_rng(15)
CORRECT = {
    (*row, name): RANDOM.binomial(4, skill, size) for row, skill in SKILLS.items() for name, size in SIZES.items()
}
CORRECT["rl", 300, "small"] = np.full(30, 4)
CORRECT["half", 0, "small"] = np.full(30, 1)
CORRECT["torn", 1, "small"], CORRECT["torn", 2, "big"] = np.full(30, 2), np.full(200, 1)
MAIN = ["base", "rl", "rl-close"]


def score(run, step, benchmark, k=1):
    return sum(exact_pass_at(4, int(c), k) for c in CORRECT[run, step, benchmark]) / SIZES[benchmark]


def expected(run, step, k=1):
    scores = {name: score(run, step, name, k) for name in SIZES}
    return pytest.approx({"name": run, "step": step, **scores, "average": sum(scores.values()) / 2})


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    rows = [(*key, 1.0, f"q{i}", 4, c) for key, counts in CORRECT.items() for i, c in enumerate(counts)]
    rows += [("base", 0, "small", 0, f"q{i}", 1, i < 12) for i in range(30)]
    rows += [("greedy-only", 0, "small", 0, f"q{i}", 1, i < 6) for i in range(30)]
    header = "model,step,benchmark,temperature,question,n,correct"
    write_csv(folder / "in" / "counts.csv", header, [(*row[:-1], int(row[-1])) for row in rows])
    write_csv(folder / "in" / "labels.csv", "run,method", [("rl", "RL"), ("rl-close", "RL"), ("llama3:8", "Other")])
    typed = [(ODD, "20%", "30%", "25%"), ("=模型", "10%", "15%", "12.5%")]
    write_csv(folder / "in" / "typed.csv", "model,small,big,Average", typed)
    figures = [(f"lm-{i}", "wiki", "perplexity", 10 + i) for i in range(3)]
    figures += [(f"mt-{i}", "news", "bleu", 20 + i) for i in range(2)]
    write_csv(folder / "in" / "figures.csv", "model,benchmark,metric,value", figures)
    zeros = [(f"zero-{i}", "hard", f"q{q}", 0) for i in range(3) for q in range(9)]
    write_csv(folder / "in" / "zeros.csv", "model,benchmark,question,correct", zeros)
    config = write(
        folder / "evalhouse.yml", "sources: [in]\nsuites: {Both: [small, big]}\nbenchmarks: {big: {label: BIG-200}}\n"
    )
    return Warehouse(folder / "warehouse").build(config=config)


@pytest.fixture
def table(warehouse):
    return lambda names, **options: evalhouse.table(names, warehouse.folder, **options)


def records(made):
    return json.loads(made.text("json"))


def cells(made, column):
    return {
        (name, benchmark): value
        for name, benchmark, value in made.cells.select(f"name, benchmark, {column}").fetchall()
    }


def notes(made):
    return " ".join(made.notes)


def test_each_row_is_at_its_own_step_with_the_plain_average_last(warehouse):
    ran = cli("table", "rl:200", "base", "rl:100", "llama3:8", "--format", "json", "-w", warehouse.folder)
    rows = json.loads(ran.stdout)
    assert rows == [expected("rl", 200), expected("base", 0), expected("rl", 100), expected("llama3:8", 0)]
    assert list(rows[0]) == ["name", "step", "big", "small", "average"]
    assert "different steps" in ran.stderr


def test_the_default_step_is_the_last_that_has_the_benchmarks(table):
    assert records(table("rl")) == [expected("rl", 200)]
    assert "A later step lacks some of these results: rl." in table("rl").notes
    assert records(table("rl", benchmarks="small")) == [{"name": "rl", "step": 300, "small": 1, "average": 1}]


def test_patterns_and_the_order_of_rows(table):
    assert [(row["name"], row["step"]) for row in records(table(["rl*:200", "b*", "rl:200"]))] == [
        *(("rl", 200), ("rl-close", 200), ("base", 0))
    ]
    averages = [row["average"] for row in records(table((), benchmarks=list(SIZES)))]
    known = [value for value in averages if value is not None]
    assert averages == [*sorted(known, reverse=True), None, None]


def test_there_is_no_average_over_missing_cells_or_mixed_steps(table):
    made = table(["base", "half", "torn", "greedy-only"])
    assert records(made)[1:] == [
        {"name": "half", "step": 0, "big": None, "small": 0.25, "average": None},
        {"name": "torn", "step": 2, "big": 0.25, "small": 0.5, "average": None},
        {"name": "greedy-only", "step": None, "big": None, "small": None, "average": None},
    ]
    assert "leaves no average: half, greedy-only." in notes(made)
    assert "in no average: torn on small (1)." in notes(made)
    assert "greedy-only has small only under another protocol or grader." in made.notes
    assert "Average" not in table(["half", "torn"]).text()


@pytest.mark.parametrize("options", [{"k": 3}, {"metric": "pass@3"}, {"metric": "pass@k", "k": 3}])
def test_any_k(table, options):
    assert records(table("rl:100", **options)) == [expected("rl", 100, k=3)]


def test_protocols_are_chosen_and_named(table):
    assert [row["small"] for row in records(table(["base", "greedy-only"], protocol="greedy"))] == [0.4, 0.2]
    assert records(table("greedy-only"))[0]["small"] == 0.2
    mixed = table("base", protocol=["greedy", "t=1.0"])
    assert records(mixed)[0]["average"] == pytest.approx((Fraction(2, 5) + score("base", 0, "big")) / 2)
    assert "Measured differently: t=1.0 (BIG-200); greedy (small)." in mixed.notes


def test_a_suite_is_one_column_and_one_share_of_the_average(table):
    [row] = records(table("base", benchmarks=["Both", "small"]))
    both = (score("base", 0, "small") + score("base", 0, "big")) / 2
    assert (row["Both"], row["average"]) == pytest.approx((both, (both + score("base", 0, "small")) / 2))


def holm(ps, size):
    order = sorted(ps, key=ps.get)
    return dict(
        zip(order, np.minimum(1, np.maximum.accumulate([ps[n] * (size - i) for i, n in enumerate(order)])), strict=True)
    )


def paired_p(a, b, benchmark, k):
    def each(run, name):
        return np.array([float(exact_pass_at(4, int(c), k)) for c in CORRECT[*run, name]])

    if benchmark:
        return stats.ttest_rel(each(a, benchmark), each(b, benchmark)).pvalue
    parts = [(each(a, name) - each(b, name)) / 2 for name in SIZES]
    variances = [part.var(ddof=1) / len(part) for part in parts]
    df = sum(variances) ** 2 / sum(v**2 / (len(part) - 1) for v, part in zip(variances, parts, strict=True))
    return 2 * stats.t.sf(abs(sum(part.mean() for part in parts)) / sum(variances) ** 0.5, df)


@pytest.mark.parametrize("k", [1, 2])
def test_marks_and_differences_agree_with_scipy(table, k):
    runs = [run for run in SKILLS if run != ("rl", 100)]
    made = table([f"{run}:{step}" for run, step in runs], baseline="base", k=k)
    best, tied, adjusted, diffs = (cells(made, c) for c in ("is_best", "is_tied_with_best", "diff_p_holm", "diff"))
    for column in [*SIZES, None]:
        values = {
            run: np.mean([float(score(*run, name, k)) for name in ([column] if column else SIZES)]) for run in runs
        }
        leader = max(values, key=values.get)
        ps = holm({run: paired_p(run, leader, column, k) for run in runs if run != leader}, size=6)
        for run in runs:
            assert best[run[0], column] == (values[run] == values[leader])
            assert tied[run[0], column] == (ps.get(run, 1) >= 0.05)
            assert (diffs[run[0], column] or 0) == pytest.approx(values[run] - values["base", 0])
    assert set(tied.values()) == {True, False}
    for run in runs[1:]:
        ps = holm({column: paired_p(run, ("base", 0), column, k) for column in [*SIZES, None]}, size=3)
        assert {column: adjusted[run[0], column] for column in ps} == pytest.approx(ps, rel=1e-6)


def test_it_agrees_with_the_leaderboard_and_the_overall_score(demo):
    made = evalhouse.table(["ext*", "init*"], demo.folder)
    found = {key: value for key, value in cells(made, "(value, is_tied_with_best)").items() if value[0] is not None}
    board = demo.rows("select config, benchmark, value, is_tied_with_leader from leaderboard where protocol = 't=1.0'")
    assert {key: pytest.approx(value) for key, value in found.items() if key[1]} == {r[:2]: r[2:] for r in board}
    spans = cells(made, "(value, ci_low, ci_high)")
    overall = demo.rows("select config, (value, ci_low, ci_high) from overall('nltw*') where value is not null")
    assert [spans[name, None] for name, _ in overall] == [pytest.approx(span) for _, span in overall]


def test_lower_is_better_and_all_level(table):
    made = table(["lm-*"])
    assert [name for (name, _), is_best in cells(made, "is_best").items() if is_best] == ["lm-0"]
    assert re.search(r"wiki ↓\n─+\nlm-0 +10\.0\*", made.text())
    assert not any(cells(table("zero-*"), "is_best").values())
    [row] = records(table("base"))
    mixed = table(["base", "lm-0"])
    assert records(mixed)[0]["average"] == row["average"]
    assert "without wiki" in notes(mixed)


def test_a_figure_of_unknown_direction_is_shown_and_not_ranked(table):
    made = table("mt-*")
    assert [row["news"] for row in records(made)] == [20, 21]
    assert not any(cells(made, "is_best").values())
    assert {"Scores (bleu).", "Not ranked, as it is not known whether higher is better: news."} <= set(made.notes)


def test_typed_figures_are_named_and_their_own_average_is_not_averaged(table):
    made = table(["base", ODD])
    assert records(made)[1] == pytest.approx(
        {"name": ODD, "step": None, "big": 0.3, "small": 0.2, "Average (benchmark)": 0.25, "average": 0.25}
    )
    assert f"Reported figures, not recomputed from question rows: {ODD}." in made.notes


def test_groups(table):
    made = table(["rl", "llama3:8", "half", "rl-close"], group="method", baseline="base")
    assert [(row["name"], row["method"]) for row in records(made)] == [
        *(("base", None), ("llama3:8", "Other"), ("rl", "RL"), ("rl-close", "RL"), ("half", None))
    ]
    assert made.layout.headings == {2: "method = Other", 3: "method = RL", 5: "no method"}


def test_every_format_shows_the_same_numbers_and_marks(table):
    made = table([*MAIN, "half"], benchmarks="big")
    texts = [
        f"{float(100 * score(run, step, 'big')):.1f}" for run, step in (("base", 0), ("rl", 200), ("rl-close", 200))
    ]
    low, second, top = sorted(texts)
    for style, best, tied in [
        ("table", f"{top}*", f"{second}†"),
        ("markdown", f"**{top}**", f"{second}†"),
        ("latex", rf"\textbf{{{top}}}", rf"{second}\rlap{{$^\dagger$}}"),
        ("html", f"<b>{top}</b>", f"{second}<sup>&#8224;</sup>"),
    ]:
        text = made.text(style)
        assert (best in text, tied in text, "BIG-200" in text) == (True, True, True), style
        assert re.search(rf"{low}(</td>| +\|| \\\\|\n)", text), style
    assert "[" not in made.text()
    low, high = cells(made, "(ci_low, ci_high)")["base", "big"]
    assert f"[{100 * low:.2f}, {100 * high:.2f}]" in table(MAIN, intervals=True, digits=2).text()


def test_a_narrow_terminal_gets_the_columns_in_blocks(table):
    lines = as_text([table(MAIN, intervals=True).layout], width=40).splitlines()
    assert max(map(len, lines)) <= 40
    assert sum(line.startswith("rl-close ") for line in lines) == 3


def test_names_stay_text(table, tmp_path):
    made = table([ODD, "=模型"])
    page = ElementTree.fromstring(f"<div>{made.text('html')}</div>")
    assert [row[0].text for row in page.iter("tr")] == ["Model", ODD, "=模型"]
    saved = made.save(tmp_path / "t.csv").read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf")
    assert [row["name"] for row in csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))] == [ODD, "'=模型"]
    assert made.df()["name"].tolist() == [ODD, "=模型"]


def compiled(folder, *parts):
    """LaTeX's log, once it has made a PDF."""
    require(shutil.which("pdflatex"), "LaTeX is not installed")
    write(
        folder / "paper.tex",
        "\n".join([r"\documentclass{article}\usepackage{booktabs}\begin{document}", *parts, r"\end{document}"]),
    )
    ran = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper.tex"], cwd=folder, input=b"", capture_output=True, check=False
    )
    assert ran.returncode == 0, ran.stdout.decode(errors="replace")[-2000:]
    assert (folder / "paper.pdf").stat().st_size
    return ran.stdout.decode(errors="replace")


def test_the_latex_of_table_card_and_sql_compiles(warehouse, demo, tmp_path):
    commands = [
        (warehouse, "table", *MAIN, ODD, "half", "lm-0", "--group", "method", "--baseline", "base", "--intervals"),
        (warehouse, "sql", f"select '[1]' as \"a_b\", '{ODD}' as name, -1.5 as x union all select '*', null, 2"),
        (demo, "card", "sim-rlvr-v2"),
    ]
    parts = [cli(*command, "--format", "latex", "-w", where.folder).stdout for where, *command in commands]
    assert all(r"\toprule" in part for part in parts)
    compiled(tmp_path, *parts)


@pytest.mark.parametrize(
    ("value", "is_rate", "text"),
    [
        (0.0225, True, "+2.3"),
        (0.5225 - 0.5, True, "+2.3"),
        (-0.0125, True, "-1.3"),
        (-1e-9, True, "+0.0"),
        (45, False, "+45.0"),
        (99.96, False, "+100"),
        (0, False, "+0"),
    ],
)
def test_a_half_rounds_away_from_zero(value, is_rate, text):
    assert amount(value, is_rate, "+") == text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bas"], "Did you mean 'base'"),
        (["x*"], "No run or configuration"),
        (["rl:150"], "rl has no step 150. Its steps: 100, 200, 300."),
        (["--benchmark", "smal"], "Did you mean 'small'"),
        (["base", "--benchmark", "small", "--benchmark", "wiki"], "None of these runs has a score on wiki."),
        (["base", "-k", "8"], "with k 8"),
        (["base", "-k", "0"], "whole number"),
        (["--metric", "perplexit"], "Did you mean 'perplexity'"),
        (["--protocol", "gredy"], "Did you mean 'greedy'"),
        (["--group", "size"], "No label is called 'size'"),
        (["--baseline", "rl*"], "must be one run"),
        (["-o", "table.pdf"], ".tex"),
    ],
)
def test_a_mistake_is_named(warehouse, capsys, arguments, message):
    assert main(["table", *arguments, "-w", str(warehouse.folder)]) in (1, 2)
    assert message in capsys.readouterr().err


@needs_shared_data
def test_the_published_averages_of_open_rs(tmp_path):
    """knoveleng/open-rs prints the average of its rounded cells. Unrounded, the first is 53.06."""
    folder = tmp_path / "warehouse"
    assert cli("build", SHARED_WILD / "lighteval", "--pattern", "{config}_{step}/*/*/*/*", "-w", folder).returncode == 0

    def latex(*options):
        return cli("table", "Exp1:100", "Exp2:50", "Exp3:50", "--format", "latex", *options, "-w", folder).stdout

    def averages(text):
        return [
            re.search(r"\d\d\.\d", line.split("&")[-1])[0] for line in text.splitlines() if line.startswith("{}Exp")
        ]

    assert averages(latex("--average-rounded")) == ["53.0", "55.7", "56.3"]
    assert averages(latex()) == ["53.1", "55.7", "56.3"]
    assert "Overfull" not in compiled(tmp_path, latex())
