"""The manual is true: its queries and commands run, its links lead somewhere, and its references are current."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import evalhouse
from evalhouse.present.report.charts import CHARTS
from evalhouse.store.query import run_query
from support import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
REFERENCES = runpy.run_path(str(REPOSITORY / "scripts" / "write_references.py"))


def blocks(page, language):
    return [text for name, text in FENCED.findall(page.read_text(encoding="utf-8")) if name == language]


def commands(page):
    """Each command, and what the page shows it to print. It goes on past a backslash, or within quotes."""
    pattern = r"""^ *\$ (evalhouse\b(?:\\.|"[^"]*"|'[^']*'|[^\n])*)\n(.*?)(?=^ *\$ |\Z)"""
    return [pair for text in blocks(page, "console") for pair in re.findall(pattern, text, re.MULTILINE | re.DOTALL)]


def is_shown_by(shown, printed):
    """Three dots stand for anything. A page that shows no output promises none."""
    pattern = ".*".join(map(re.escape, re.split(r"^\.\.\.\n| \.\.\.\n", shown, flags=re.MULTILINE)))
    return not shown or bool(re.fullmatch(pattern, printed, re.DOTALL))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    text = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text(encoding="utf-8")))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            yield link


QUERIES = {f"{page.name}-{n}": sql for page in PAGES for n, sql in enumerate(blocks(page, "sql"), 1)}


@pytest.mark.parametrize("name", QUERIES)
def test_a_query_runs(demo, name):
    with evalhouse.connect(demo.folder) as db:
        rows = run_query(db, QUERIES[name]).fetchall()
    # The demo has no rejections, so a query for them rightly finds none.
    assert rows or "rejections" in QUERIES[name] or not name.startswith("cookbook")


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_of_a_page_run_in_order(demo, tmp_path, page):
    if page.name == "README.md":
        shutil.copytree(REPOSITORY / "docs" / "example", tmp_path / "docs" / "example")
    # A page that begins by making the demo has no need of a copy.
    elif commands(page)[0][0].split("#")[0].strip() != "evalhouse demo":
        shutil.copytree(demo.folder, tmp_path / "warehouse", symlinks=True)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for line, shown in commands(page):
        shell = ["bash", "-o", "pipefail", "-c", line]
        ran = subprocess.run(
            shell, cwd=tmp_path, env=environment, input="", capture_output=True, text=True, timeout=600, check=False
        )
        assert ran.returncode == 0, f"{line}\n{ran.stderr}"
        assert is_shown_by(shown, ran.stdout), f"{line}\n{ran.stdout}"


@pytest.mark.parametrize(
    ("page", "written"),
    [("report.md", {"report.html", "aime.pdf"}), ("paper.md", {"results.tex", "scaling.pdf"}), ("notebooks.md", set())],
)
def test_a_python_example_runs(demo, tmp_path, monkeypatch, page, written):
    (tmp_path / "warehouse").symlink_to(demo.folder)
    monkeypatch.chdir(tmp_path)
    [example] = blocks(REPOSITORY / "docs" / page, "python")
    exec(example, {})
    assert {path.name for path in tmp_path.iterdir()} == {"warehouse", *written}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    assert list(broken_links(page)) == []


def test_the_scanners_find_what_they_should(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `b` c?\n[1](#a-b-c) [2](#d) [3](gone.md) [4](https://example.com) ![5](page.md#a-b-c) `[6](no)`\n"
        '```console\n$ evalhouse sql "select\n1" \\\n  -o x.csv\noutput\n$ ls\n$ evalhouse status\n```\n'
    )
    assert list(broken_links(page)) == ["#d", "gone.md"]
    assert commands(page) == [('evalhouse sql "select\n1" \\\n  -o x.csv', "output\n"), ("evalhouse status", "")]
    printed = ["a\nb 1\nc 2.\nd\n", "b 1\nc\n", "a\nb 2\nc\n"]
    assert [is_shown_by("...\nb 1\nc ...\n", text) for text in printed] == [True, True, False]


@pytest.mark.parametrize("name", REFERENCES["PAGES"])
def test_a_reference_is_current(name):
    written = (REPOSITORY / "docs" / name).read_text(encoding="utf-8")
    assert written == REFERENCES["render"](name), "Run `make docs`."


def test_the_references_cover_the_catalog_and_the_charts(demo):
    tables, report = ((REPOSITORY / "docs" / name).read_text(encoding="utf-8") for name in ("tables.md", "report.md"))
    public = "select table_schema || '.' || table_name from information_schema.tables where table_schema in (?, ?)"
    assert set(demo.column(public, "marts", "audit")) == set(re.findall(r"^## (\w+\.\w+)$", tables, re.MULTILINE))
    functions = "select function_name from duckdb_functions() where not internal and comment not like 'Internal%'"
    assert set(demo.column(functions)) == set(re.findall(r"^\| `(\w+)\(", tables, re.MULTILINE))
    assert [name for name in CHARTS if f"`{name}`" not in report] == []
