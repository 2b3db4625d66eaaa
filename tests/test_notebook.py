"""The example notebook and the Python API, in a Jupyter kernel that has only evalhouse and ipykernel."""

import base64
import json
import os
import re
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from jupyter_client.manager import KernelManager
from packaging.requirements import Requirement

import evalhouse
from support import REPOSITORY, write, write_counts

NOTEBOOK = json.loads((REPOSITORY / "docs" / "training.ipynb").read_text(encoding="utf-8"))
CELLS = {cell["id"]: cell for cell in NOTEBOOK["cells"] if cell["cell_type"] == "code"}


def with_dependencies(requirements):
    """The names of these installed distributions, and of all that they need."""
    seen, waiting = set(), [(Requirement(text), "") for text in requirements]
    while waiting:
        wanted, extra = waiting.pop()
        if wanted.marker is None or wanted.marker.evaluate({"extra": extra}):
            found = distribution(wanted.name)
            new = {(found.name, extra) for extra in ("", *wanted.extras)} - seen
            seen |= new
            waiting += [(Requirement(text), extra) for _, extra in new for text in found.requires or ()]
    return {name for name, _ in seen}


def bare_environment(folder):
    """A virtual environment of links to what `pip install evalhouse ipykernel` would install. Returns its Python."""
    venv.create(folder, symlinks=True)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    installed = map(distribution, with_dependencies([*project["dependencies"], "ipykernel"]))
    for path in {one.locate_file(file.parts[0]) for one in installed for file in one.files}:
        if path.name not in ("..", "__pycache__"):
            (site / path.name).symlink_to(path)
    write(site / "evalhouse.pth", str(Path(evalhouse.__file__).parents[1]))
    return folder / "bin" / "python"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebook")


@pytest.fixture(scope="module")
def run(folder, tmp_path_factory):
    """Runs a cell, which must print nothing, and gives what it displays, by MIME type."""
    manager = KernelManager(transport="ipc", ip=str(tmp_path_factory.mktemp("ipc") / "k"))
    manager.kernel_spec.argv[0] = str(bare_environment(tmp_path_factory.mktemp("bare")))
    manager.start_kernel(cwd=folder, env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"})
    client = manager.client()

    def run(code):
        messages = []
        reply = client.execute_interactive(code, output_hook=messages.append, timeout=600)
        assert reply["content"]["status"] == "ok", "\n".join(reply["content"]["traceback"])
        assert [message["content"] for message in messages if message["msg_type"] in ("stream", "error")] == []
        return next((message["content"]["data"] for message in messages if "data" in message["content"]), None)

    try:
        client.start_channels()
        client.wait_for_ready(timeout=120)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


@pytest.fixture(scope="module")
def shown(run):
    return {name: run("".join(cell["source"])) for name, cell in CELLS.items()}


def test_the_kernel_has_nothing_else(run):
    names = ["duckdb", "ipywidgets", "matplotlib", "polars", "pytest", "sqlalchemy"]
    code = f"import importlib.util; list(filter(importlib.util.find_spec, {names}))"
    assert run(code)["text/plain"] == "['duckdb']"


def test_the_notebook_stores_no_outputs():
    assert [cell["outputs"] for cell in CELLS.values()] == [[]] * len(CELLS)


def test_its_answers_are_html_and_short_text(shown):
    expected = {
        "train": ["Published", "12 evaluations of 2 runs"],
        "table": ["SIMULATED", "Average", "At step 300"],
        "compare": ["SIMULATED", "rl is ahead of sft", "Of 200 questions"],
    }
    for name, parts in expected.items():
        assert shown[name].keys() == {"text/html", "text/plain"}
        assert [part for part in parts for text in shown[name].values() if part not in text] == []
        assert len(shown[name]["text/plain"]) < 1000


def test_its_table_has_the_skills_that_were_simulated(shown):
    averages = re.findall(r">(\w+)</th><td.*>([\d.]+)<.*</tr>", shown["table"]["text/html"])
    # 400 answers have a standard error of 2.5 points.
    assert {run: float(value) for run, value in averages} == pytest.approx({"rl": 60, "sft": 40}, abs=7.5)


def test_its_plot_is_a_picture(shown):
    assert base64.b64decode(shown["plot"]["image/png"]).startswith(b"\x89PNG")
    assert re.fullmatch(r"<Vega-Lite chart of \d+ rows: .{,150}SIMULATED.{,150}>", shown["plot"]["text/plain"])


def test_its_connection_follows(shown):
    steps = [re.findall(r"(rl|sft) +│ +(\d+)", shown[name]["text/plain"]) for name in ("before", "after")]
    assert steps == [[("rl", "300"), ("sft", "300")], [("rl", "400"), ("sft", "300")]]


def test_the_rest_of_the_api_works(run, shown, folder):
    for name, correct in (("a", 1), ("b", 3)):
        write_counts(folder / "results" / name / "other.csv", [(4, correct), (4, correct)])
    expected = {
        'evalhouse.preview("results")': "2 to read",
        'evalhouse.build("results")': "after reading 2 files",
        'evalhouse.compare("a", "b").df()[["value_a", "value_b"]]': "0.75",
        'evalhouse.compare_overall("rl", "sft", step_a=300)': "2 wins",
        'evalhouse.card("rl")': "SIMULATED data: rl.",
        "evalhouse.list_plots()": "leaderboard",
        "evalhouse.rollback()": "Went back",
        "evalhouse.status()": "14 evaluations of 2 runs",
        "evalhouse.build().status": "Rolled back",
    }
    for code, part in expected.items():
        assert {part in text for text in run(code).values()} == {True}, code
        assert "text/html" in run("_")
    assert "image/png" in run('evalhouse.save_plot("leaderboard", "plot.svg")')
    run('evalhouse.export("exported"); evalhouse.write_report("report.html");')
    assert {"plot.svg", "exported", "report.html"} <= {path.name for path in folder.iterdir()}
