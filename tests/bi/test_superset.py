"""A real Superset imports the dashboard, and Chromium runs every chart. Run with `make test-bi`."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import sync_playwright

import evalhouse
from evalhouse.present.exporters import superset as bundle
from postgres import PASSWORD, find_server, free_port, running_server
from support import Warehouse, cli, require, write, write_counts

PROGRAMS = Path(sys.prefix, "superset", "bin")
N_CHARTS = 8
SETTINGS = """
SECRET_KEY = "only-for-tests-only-for-tests-only-for-tests"
WTF_CSRF_ENABLED = TALISMAN_ENABLED = RATELIMIT_ENABLED = False
"""


@pytest.fixture(scope="module")
def lab(demo, tmp_path_factory):
    """The demo's files as a warehouse that can grow, exported after every build."""
    require(find_server(), "PostgreSQL's server is not installed")
    root = tmp_path_factory.mktemp("lab")
    with running_server() as url, pytest.MonkeyPatch.context() as patch:
        patch.setenv("PGPASSWORD", PASSWORD)
        lab = Warehouse(root / "simulated")
        lab.url, lab.results = url, shutil.copytree(demo.folder / "simulated-results", root / "results")
        write_counts(lab.results / "simulated-bad-run" / "b.csv", [(4, 5)])
        yield lab.build(lab.results, config=write(root / "evalhouse.yml", f"export: {url}"))


@pytest.fixture(scope="module")
def superset(lab, tmp_path_factory):
    require((PROGRAMS / "superset").exists(), "Superset is not installed: run `make test-bi`")
    home = tmp_path_factory.mktemp("superset")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"SUPERSET_HOME": str(home), "SUPERSET_CONFIG_PATH": str(write(home / "settings.py", SETTINGS))}

    def run(*arguments):
        ran = subprocess.run([PROGRAMS / "superset", *arguments], env=environment, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr[-3000:]

    run("db", "upgrade")
    names = ("--username", "admin", "--firstname", "Test", "--lastname", "Account", "--email", "admin@example.org")
    run("fab", "create-admin", *names, "--password", PASSWORD)
    run("init")
    # What an earlier release might have left there. Its charts have no rows.
    with pytest.MonkeyPatch.context() as patch:
        design = yaml.safe_load(bundle.DESIGN.read_text())
        for chart in design["charts"]:
            chart["sql"] += " limit 0"
        patch.setattr(bundle, "DESIGN", write(home / "earlier.yml", yaml.safe_dump(design)))
        evalhouse.dashboard(home / "dashboard.zip", lab.folder)
    run("import-dashboards", "-p", home / "dashboard.zip", "-u", "admin")
    for options in ([], ["--postgres", lab.url]):
        assert cli("dashboard", "-w", lab.folder, "-o", home / "dashboard.zip", *options).returncode == 0
        run("import-dashboards", "-p", home / "dashboard.zip", "-u", "admin")
    port = free_port()
    command = [PROGRAMS / "gunicorn", "-b", f"127.0.0.1:{port}", "--threads", "4", "superset.app:create_app()"]
    with (home / "log").open("w") as log, subprocess.Popen(command, env=environment, stderr=log) as server:
        try:
            while socket.socket().connect_ex(("127.0.0.1", port)) and server.poll() is None:
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def page(superset):
    require(shutil.which("chromium"), "Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=superset, viewport={"width": 1600, "height": 1530})
        page.set_default_timeout(120_000)
        page.route(lambda url: not url.startswith(superset), lambda route: route.abort())
        page.request.post("/login/", form={"username": "admin", "password": PASSWORD}, timeout=120_000)
        yield page


def chart_rows(page, number):
    """Opens a dashboard, and gives the rows that Superset fetched for each of its charts, by title."""
    titles = {c["id"]: c["slice_name"] for c in page.request.get(f"/api/v1/dashboard/{number}/charts").json()["result"]}
    assert len(titles) == N_CHARTS
    responses = {}

    def note(response):
        if "/api/v1/chart/data" in response.url and (
            chart := response.request.post_data_json["form_data"].get("slice_id")
        ):
            responses[titles[chart]] = response

    page.on("response", note)
    page.goto(f"/superset/dashboard/{number}/")
    for _ in range(240):
        page.wait_for_timeout(500)
        if len(responses) == N_CHARTS and not page.locator(".loading").count():
            break
    page.remove_listener("response", note)
    assert [response.text() for response in responses.values() if not response.ok] == []
    return {title: response.json()["result"][0]["data"] for title, response in responses.items()}


def test_every_chart_runs_and_follows_a_rebuild(page, lab):
    for number in (1, 2):
        rows = chart_rows(page, number)
        assert len(rows) == N_CHARTS and all(rows.values())
        assert page.locator(".chart-container canvas").count() == 3
        [first] = [row for row in rows["Leaderboard, with 95% intervals"] if row["rank"] == 1]
        for title in ("Learning curves (mean over seeds)", "pass@k at the last complete step"):
            assert sum(row[first["config"]] is not None for row in rows[title]) == 7
        match = "select count(*) from leaderboard where rank = 1 and config = ? and abs(value - ?) < 1e-9"
        assert lab.value(match, first["config"], first["value"]) == 1
        if picture := os.environ.get("SCREENSHOT"):
            page.wait_for_timeout(2000)
            page.screenshot(path=picture)

    write_counts(lab.results / "another-bad-run" / "b.csv", [(4, 6)])
    evalhouse.build(warehouse=lab.folder)
    for number in (1, 2):
        assert len(chart_rows(page, number)["Rejections"]) == 2
