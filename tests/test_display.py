"""What the Python API returns shows itself as the commands do, and is still the plain thing that it is said to be."""

import copy
import json
import pickle
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import duckdb
import pytest
from IPython.core.formatters import DisplayFormatter

import evalhouse
from evalhouse.present.display import Section, Shown
from evalhouse.present.report.charts import CHARTS
from evalhouse.present.text_table import TextTable
from support import cli

A, B = "sim-rlvr-v2", "sim-base"
ANSWERS = {
    "table": (lambda folder: evalhouse.table([A, B], folder), ["table", A, B]),
    "card": (lambda folder: evalhouse.card(A, folder), ["card", A]),
    "compare": (
        lambda folder: evalhouse.compare(A, B, folder, benchmark="math500"),
        ["compare", A, B, "--benchmark", "math500"],
    ),
    "overall": (lambda folder: evalhouse.compare_overall(A, B, folder), ["compare", A, B]),
    "status": (evalhouse.status, ["status"]),
}


class Example(Shown):
    def __init__(self, *blocks):
        self.blocks = lambda: blocks


def displayed(thing):
    return DisplayFormatter().format(thing)[0]


def numbers(text):
    return re.findall(r"\d+(?:\.\d+)?", text)


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page()


@pytest.mark.parametrize("name", ANSWERS)
def test_a_notebook_shows_the_numbers_that_the_command_prints(demo, page, name):
    ask, command = ANSWERS[name]
    answer = ask(demo.folder)
    shown = displayed(answer)
    page.set_content(shown["text/html"])
    seen = page.inner_text("body")
    assert numbers(seen) == numbers(cli(*command, "-w", demo.folder).stdout) != []
    assert shown["text/plain"] == repr(answer)
    assert "SIMULATED" in seen
    assert "SIMULATED" in repr(answer)
    assert len(repr(answer).splitlines()) < 45


def test_a_long_answer_is_cut_with_a_count_and_print_gives_all():
    rows = [[f"r{row}c{column}" for column in range(51)] for row in range(201)]
    notes = [*(f"Note {n}." for n in range(14)), "SIMULATED data."]
    answer = Example(TextTable("", rows, notes), *[Section("Title", ["x" * 5000] * 3)] * 3)
    text, html = repr(answer), displayed(answer)["text/html"]
    assert re.findall(r"and (\d+ more \w+)", text) == [
        "190 more rows",
        "44 more columns",
        "4 more notes",
        "2 more sections",
    ]
    assert re.findall(r"and (\d+ more \w+)", html) == ["100 more rows", "10 more columns", "3 more sections"]
    assert [part in text for part in ("r10c50", "SIMULATED", "r11c0", "r1c6")] == [True, True, False, False]
    assert len(re.findall(r"r\d+c\d+", str(answer))) == 201 * 51
    assert repr(Example(Section("", list("abcdefghijklm")))).endswith("j\n... and 3 more lines, which print() shows.")


def test_text_stays_text(page):
    odd = "<img src=x onerror=alert(1)> $a_1$ &amp; \\(b\\)"
    answer = Example(Section(odd, [odd, "\x1b[31m"]), TextTable(odd, [[odd, odd], [odd, odd]], [odd]))
    page.set_content(displayed(answer)["text/html"])
    assert page.inner_text("body > .mathjax_ignore.tex2jax_ignore").count(odd) == 8
    assert "\x1b" not in repr(answer)


def test_a_comparison_is_a_relation(demo):
    compared = evalhouse.compare(A, B, demo.folder)
    expected = demo.rows(f"select benchmark, diff from compare('{A}', '{B}') where benchmark = 'gsm8k'")
    assert isinstance(compared, duckdb.DuckDBPyRelation)
    assert len(compared) == len(compared.df()) == len(compared.fetchall()) == 6
    chosen = compared.filter("benchmark = 'gsm8k'").select("benchmark, diff")
    assert (type(chosen), chosen.fetchall()) == (duckdb.DuckDBPyRelation, expected)
    assert compared.query("rows", "select count(*) from rows").fetchall() == [(6,)]


@pytest.mark.parametrize(("detail", "column"), [("questions", "outcome"), ("crossover", "band_low")])
def test_the_details_of_a_comparison_are_a_table(demo, page, detail, column):
    rows = evalhouse.compare(A, B, demo.folder, benchmark="aime24", detail=detail)
    page.set_content(displayed(rows)["text/html"])
    assert column in page.locator("thead th").all_inner_texts()
    assert page.locator("tbody tr").count() == {"questions": 30, "crossover": 16}[detail]


def test_a_status_is_a_dataclass(demo):
    assert asdict(evalhouse.status(demo.folder))["n_runs"] == demo.value("select count(distinct run) from evaluations")


# The demo has nothing for the other two.
@pytest.mark.parametrize("chart", ["scores", *(name for name in CHARTS if name not in ("suspects", "training"))])
def test_a_plot_shows_as_a_picture(demo, chart):
    options = {"names": "ext*"} if chart == "scores" else {}
    shown = displayed(evalhouse.plot_spec(chart, demo.folder, width=300, **options))
    assert shown.keys() == {"image/png", "text/plain"}
    assert shown["image/png"].startswith(b"\x89PNG")
    assert len(shown["text/plain"]) < 800


def test_a_specification_is_a_dict_that_shows_what_is_changed_in_it(demo):
    spec = evalhouse.plot_spec("leaderboard", demo.folder, width=400)
    assert json.loads(json.dumps(spec)) == copy.deepcopy(spec) == spec
    sizes = [DisplayFormatter().format(one)[1]["image/png"]["width"] for one in (spec, spec | {"width": 500})]
    assert sizes == [400, 500]
    assert "Mine" in repr(spec | {"title": "Mine"})


def test_a_saved_plot_is_a_path_that_shows_its_chart(demo, tmp_path):
    path = evalhouse.save_plot("judge", tmp_path / "a.pdf", demo.folder)
    assert displayed(path)["image/png"] == displayed(evalhouse.plot_spec("judge", demo.folder))["image/png"]
    assert isinstance(path, Path)
    assert path == tmp_path / "a.pdf" == pickle.loads(pickle.dumps(path)) == copy.copy(path)
    assert displayed(path.parent).keys() == {"text/plain"}
    assert path.rename(path.with_stem("b")).read_bytes().startswith(b"%PDF")


def test_reading_and_showing_import_nothing_heavy(demo):
    code = f"""
import sys, evalhouse as e
folder = sys.argv[1]
e.connect(folder, follow=True).sql("from runs").fetchall()
for answer in (e.status(folder), e.table((), folder), e.card({A!r}, folder), e.compare({A!r}, {B!r}, folder)):
    answer._repr_mimebundle_()
print(sys.modules.keys() & {{"dbt", "great_expectations", "pandas", "IPython", "vl_convert"}})
"""
    ran = subprocess.run([sys.executable, "-c", code, demo.folder], capture_output=True, text=True, check=False)
    assert ran.stdout == "set()\n", ran.stderr
