"""The report as an export target, and as a served page that follows the builds."""

import json
import re
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest

import evalhouse
from browsing import Report, opened
from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.report import current
from evalhouse.present.report.server import serving
from evalhouse.store.layout import Layout
from support import Warehouse, cli, write, write_counts, write_csv

MARKUP = "<img src=x onerror=alert(1)>"
# The colour of each configuration's points.
COLOURS = """() => Object.fromEntries([...document.querySelectorAll("#learning-curves .points_marks > *")]
    .map(({ __data__: item }) => [item.datum.config, item.fill]))"""


def write_step(folder, run, step, solved):
    rows = [(run, step, name, f"q{i}", int(i < solved)) for name in ("algebra", "biology") for i in range(40)]
    write_csv(folder / f"{run.encode().hex()}-{step}.csv", "model,step,benchmark,question,correct", rows)


def get(url, **headers):
    with urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=120) as reply:
        return reply.read().decode()


def news(url, edition=""):
    return json.loads(get(f"{url}news?{edition}"))


def build_again(store, folder, settings):
    """Publishes a build that has one more file."""
    write_counts(folder / "results" / f"{len(list(folder.glob('results/*')))}.csv", [(4, 1)])
    return store.build(folder / "results", config=write(folder / "evalhouse.yml", settings)).result


@pytest.fixture
def renderings(monkeypatch):
    """The title of each report that is made."""
    titles, make = [], current.content_of

    def counted(db, warehouse, title, *options):
        titles.append(title)
        return make(db, warehouse, title, *options)

    monkeypatch.setattr(current, "content_of", counted)
    return titles


def test_a_new_point_arrives_and_the_view_is_kept(browser, tmp_path):
    results, warehouse = tmp_path / "results", Warehouse(tmp_path / "warehouse")
    for run, solved in (("a", 20), ("b", 10), ("c", 15)):
        for step in (100, 200):
            write_step(results, run, step, solved + step // 100)
    labels = [("a", "small"), ("b", "small"), ("c", "large"), (MARKUP, "small"), ("e", "large")]
    write_csv(results / "labels.csv", "run,init", labels)
    layout, errors = Layout.at(warehouse.folder), []

    with closing(browser.new_page(viewport={"width": 1200, "height": 900})) as page:
        report = Report(page)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))

        def wait_for(selector):
            page.wait_for_selector(selector, state="attached", timeout=120_000)
            report.settle()

        def points():
            return {(mark["config"], mark["step"]) for mark in report.marks("learning-curves")}

        def view():
            return page.evaluate("""() => ({
                address: location.hash,
                menus: [...document.querySelectorAll("#filters select, #learning-curves select")].map((s) => s.value),
                sorted: document.querySelector("[aria-sort]").textContent,
                typing: [document.activeElement.name, document.activeElement.selectionStart],
                isSqlOpen: !document.querySelector("#learning-curves .source").hidden,
                top: Math.round(document.getElementById("learning-curves").getBoundingClientRect().top),
            })""")

        with serving(layout, 0) as url:
            page.goto(url)
            assert "Waiting for a build" in page.inner_text("body")
            warehouse.build(results)
            wait_for("header :text('12 evaluations')")
            report.choose("filters", init="small")
            report.choose("learning-curves", benchmark="biology")
            report.click(".results th button:text('Model')")
            report.click("#learning-curves .show-sql")
            page.fill(".results [name=search]", "smal")
            page.keyboard.press("ArrowLeft")
            report.settle()
            page.evaluate("document.getElementById('learning-curves').scrollIntoView()")
            before, first_points, colours = view(), points(), page.evaluate(COLOURS)
            assert first_points == {("a", 100), ("a", 200), ("b", 100), ("b", 200)}

            # b takes the lead, and of two new runs the filter allows one.
            write_step(results, "b", 300, 35)
            for step in (100, 200):
                write_step(results, MARKUP, step, 30)
                write_step(results, "e", step, 5)
            warehouse.build()
            wait_for("header :text('22 evaluations')")
            assert points() == first_points | {("b", 300), (MARKUP, 100), (MARKUP, 200)}
            assert view() == before
            assert page.evaluate(COLOURS).items() > colours.items()
            assert [row[0] for row in report.table()] == [MARKUP, "a", "b"]
            assert (page.locator("img").count(), page.inner_text("#live"), errors) == (0, "Live", [])

        wait_for("#live:text('No longer live')")
        evalhouse.rollback(warehouse.folder)
        with serving(layout, urlsplit(url).port):
            wait_for("header :text('12 evaluations')")
            assert (points(), view(), page.inner_text("#live")) == (first_points, before, "Live")


def test_open_sections_stay_and_a_failure_is_said(browser, store, tmp_path):
    for name in "abcde":
        write(tmp_path / "results" / f"{name}.png", "")
    build_again(store, tmp_path, "export: [{to: page.html, title: First}]")
    with serving(Layout.at(store.folder), 0) as url, closing(browser.new_page()) as page:
        page.goto(url)
        page.click("#skipped summary")
        write(tmp_path / "results" / "f.png", "")
        build_again(store, tmp_path, "export: [{to: page.html, title: Second}]")
        page.wait_for_selector("#skipped details[open] li:text('f.png')")
        assert page.title() == "Second"

        build_again(store, tmp_path, f"export: [{{to: page.html, cards: ['{MARKUP}']}}]")
        assert f"is called '{MARKUP}'" in page.wait_for_selector("#live.bad").inner_text()
        assert page.inner_text("h1") == "Second"


def test_a_page_is_exported_after_each_build_and_rollback(browser, store, tmp_path, renderings):
    page, settings = tmp_path / "site" / "index.HTM", "export: [{to: site/index.HTM, title: Ours}]"

    def n_files():
        return int(re.search(r"Files: (\d+) loaded", page.read_text())[1])

    assert (build_again(store, tmp_path, settings).problems, n_files()) == ([], 1)
    assert (build_again(store, tmp_path, settings).problems, n_files()) == ([], 2)
    written = page.stat().st_ino
    assert (store.build().result.is_published, page.stat().st_ino) == (False, written)
    page.unlink()
    assert (store.build().result.is_published, n_files()) == (False, 2)
    assert (evalhouse.rollback(store.folder).problems, n_files()) == ([], 1)
    assert renderings == ["Ours"] * 3

    for title in ("Other", "Ours"):
        write(tmp_path / "evalhouse.yml", settings.replace("Ours", title))
        store.build()
        assert f"<h1>{title}</h1>" in page.read_text()
    with opened(browser, page) as report:
        policy = report.page.get_attribute("[http-equiv=Content-Security-Policy]", "content")
        assert policy.startswith("default-src 'none'") and "connect-src" not in policy


def test_a_report_that_fails_is_a_problem_of_the_build(store, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(current, "content_of", lambda *arguments: 1 / 0)
        result = build_again(store, tmp_path, "export: page.html")
    assert result.problems == ["The report could not be made. ZeroDivisionError: division by zero"]
    assert (result.is_published, result.exit_code, (tmp_path / "page.html").exists()) == (True, 3, False)
    assert (store.build().result.problems, (tmp_path / "page.html").exists()) == ([], True)


def test_the_export_command_writes_the_report(store, tmp_path):
    ran = cli("export", "x.html", "-w", store.folder, cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (0, "Wrote x.html.\n")
    assert evalhouse.export(tmp_path / "y.html", store.folder) == {}
    report = evalhouse.write_report(tmp_path / "z.html", store.folder).read_bytes()
    assert (tmp_path / "x.html").read_bytes() == (tmp_path / "y.html").read_bytes() == report


@pytest.mark.parametrize("option", [{"questions": True}, {"format": "csv"}, {"schema_prefix": "a"}, {"replace": True}])
def test_a_page_takes_no_option_of_tables(tmp_path, option):
    with pytest.raises(UsageError, match=f"{next(iter(option))} is for an export of tables"):
        evalhouse.export(tmp_path / "x.html", tmp_path, **option)


@pytest.mark.parametrize(("key", "message"), [("title", "only for a page"), ("titel", "did you mean 'title'")])
def test_a_folder_takes_no_option_of_a_page(tmp_path, key, message):
    settings = write(tmp_path / "evalhouse.yml", f"export: [{{to: folder, {key}: Ours}}]")
    with pytest.raises(UsageError, match=message):
        evalhouse.build(tmp_path, tmp_path / "warehouse", config=settings)


def test_a_build_is_rendered_once_and_only_when_asked_for(store, tmp_path, renderings):
    with serving(Layout.at(store.folder), 0) as url:
        build_again(store, tmp_path, "")
        assert renderings == []
        with ThreadPoolExecutor(4) as pool:
            [edition] = {one["content"]["edition"] for one in pool.map(news, [url] * 4)}
        assert (news(url, edition)["content"], renderings) == (None, ["Evaluation report"])

        build_again(store, tmp_path, "export: [{to: page.html, title: Ours}]")
        assert news(url, edition)["content"]["body"] in (tmp_path / "page.html").read_text()
        assert renderings == ["Evaluation report", "Ours"]
        assert [file.path for file in psutil.Process().open_files() if str(store.folder) in file.path] == []


def test_only_the_page_is_served_and_only_on_loopback(store):
    def status(url, **headers):
        try:
            get(url, **headers)
        except urllib.error.HTTPError as error:
            with error:
                return error.code
        return 200

    def listening(port):
        sockets = psutil.Process().net_connections()
        return [one.laddr.ip for one in sockets if one.laddr.port == port and one.status == psutil.CONN_LISTEN]

    with serving(Layout.at(store.folder), 0) as url:
        port = urlsplit(url).port
        assert listening(port) == ["127.0.0.1"]
        assert {status(url, Host=host) for host in ("localhost", "LOCALHOST:9", "127.0.0.1:9", "[::1]:9")} == {200}
        others = ("", "example.test", "localhost.example.test", "127.0.0.1.example.test:9")
        assert {status(url + path, Host=host) for host in others for path in ("", "news")} == {403}
        assert {status(url + path) for path in ("current/evalhouse.duckdb", "../evalhouse.yml", "page.js")} == {404}
        for bad, reason in ((port, "Address already in use"), (70000, "A port is from 0")):
            with pytest.raises(EvalhouseError, match=f"port {bad}. {reason}"), serving(Layout.at(store.folder), bad):
                pass
    assert listening(port) == []
