"""What a reader does with the report, and what it then shows, in headless Chromium."""

import csv
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import evalhouse
from browsing import opened
from support import Warehouse, write, write_csv

LONG = [
    f"some-organisation/Llama-3.1-8B-Instruct_grpo_math_{lr}_kl0.01_batch512_warmup100_cosine_v2_final"
    for lr in ("lr1e-5", "lr2e-5")
]
# Of 400 questions. The worst model is the best on the benchmark that sorts first.
SOLVED = {
    "base": (200, 100),
    "rl": (209, 300),
    "worst": (220, 20),
    "模型": (100, 200),
    LONG[0]: (90, 180),
    LONG[1]: (95, 185),
}
LABELS = {"base": ("small", 0), "rl": ("small", 8), "worst": ("large", 0), "模型": ("large", 8)}


def report_of(folder):
    warehouse = Warehouse(folder.with_name(f"{folder.name}-warehouse")).build(folder)
    return evalhouse.write_report(folder.with_suffix(".html"), warehouse.folder)


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    folder = tmp_path_factory.mktemp("use") / "sweep"
    rows = [
        (name, step, benchmark, f"q{i}", int(i < solved * step // 200))
        for name, counts in SOLVED.items()
        for step in (100, 200)
        for benchmark, solved in zip(("algebra", "biology"), counts, strict=True)
        for i in range(400)
    ]
    rows += [("rl", 300, "biology", f"q{i}", int(i < 300)) for i in range(400)]
    rows += [("base", 200, "lonely", f"q{i}", i % 2) for i in range(10)]
    write_csv(folder / "counts.csv", "model,step,benchmark,question,correct", rows)
    write_csv(
        folder / "labels.csv", "run,init,m,parent", [(n, *labels, "base" * (n == "rl")) for n, labels in LABELS.items()]
    )
    write(folder / "notes.json", '{"what": "no results"}')
    warehouse = Warehouse(folder.with_name("warehouse")).build(folder)
    return evalhouse.write_report(folder.with_suffix(".html"), warehouse.folder, benchmarks=["algebra", "biology"])


@pytest.fixture
def report(browser, sweep):
    with opened(browser, sweep) as report:
        yield report


@pytest.fixture(scope="module")
def others(tmp_path_factory):
    """Three sets of models that share no benchmark: many with a wrong answer key, some typed in, and some at 0%."""
    folder = tmp_path_factory.mktemp("use") / "others"
    rng = np.random.default_rng(0)
    skills = np.linspace(0.1, 0.9, 24)
    rows = [
        (f"m{m}", "quiz", f"q{q}", 8, rng.binomial(8, s if q else 1 - s))
        for m, s in enumerate(skills)
        for q in range(20)
    ]
    rows += [(name, "hard", f"q{q}", 8, 0) for name in ("a", "b") for q in range(20)]
    write_csv(folder / "counts.csv", "model,benchmark,question,n,correct", rows)
    write(folder / "typed.csv", "model,gsm8k,math500\nalpha,81.2,45.0\nbeta,77.0,52.4\ngamma,60.5,30.1\n")
    return report_of(folder)


def svg_texts(text):
    return list(ElementTree.fromstring(text).itertext())


def test_the_headline_is_of_the_average(report):
    assert report.texts(".results .answer") == ["rl leads"]
    averages = {name: f"{sum(counts) / 8 + 1e-9:.1f}" for name, counts in SOLVED.items()}
    assert [(row[0], row[-1]) for row in report.table()] == sorted(averages.items(), key=lambda pair: -float(pair[1]))


def test_a_benchmark_that_one_model_has_does_not_decide_the_headline(browser, sweep):
    path = evalhouse.write_report(sweep.with_name("all.html"), sweep.with_name("warehouse"))
    with opened(browser, path) as report:
        assert "lonely" in report.texts(".results thead th")
        assert report.texts(".results .answer") == ["rl leads"]
        assert "the average of 2 benchmarks, which is all that most rows have" in report.page.inner_text(".results")


def test_the_table_is_sorted_and_searched(report):
    def names():
        return [row[0] for row in report.table()]

    report.click(".results th button:text('algebra')")
    assert names() == sorted(SOLVED, key=lambda name: -SOLVED[name][0])
    report.click(".results th button:text('algebra')")
    assert names() == sorted(SOLVED, key=lambda name: SOLVED[name][0])
    report.page.fill(".results [name=search]", "LARGE")
    assert names() == ["模型", "worst"]
    report.page.fill(".results [name=search]", "nobody")
    assert "No row matches" in report.page.inner_text(".results .status")


def test_a_row_opens_all_of_a_models_results(report):
    report.click(".results tbody th button:text-is('base')")
    shown = report.page.inner_text("dialog")
    assert all(part in shown for part in ("init = small", "algebra", "50.0%", "biology", "25.0%", "lonely", "step 200"))
    report.page.keyboard.press("Escape")
    report.page.wait_for_function("() => !location.hash.includes('model=')")
    assert report.page.evaluate("document.activeElement.textContent") == "base"


def test_the_address_holds_the_view(browser, sweep, report):
    def view(one):
        charts = [one.configs(chart) for chart in ("leaderboard", "learning-curves")]
        return one.table(), charts, one.texts("#leaderboard .sql"), one.texts(".chips button")

    first = view(report)
    report.choose("leaderboard", benchmark="biology")
    report.choose("filters", m="8", highlight="模型")
    report.click("#filters input[name=only]")
    report.click(".results th button:text('biology')")
    report.click("nav a:text('Curves')")
    chosen = view(report)
    assert all(now != before for now, before in zip(chosen, first, strict=True))
    with opened(browser, sweep, address=f"#{report.page.url.partition('#')[2]}") as sent:
        assert view(sent) == chosen
    report.page.reload()
    report.settle()
    assert view(report) == chosen
    with opened(browser, sweep, address="#highlight=gone&only=yes&where.m=9&model=gone&sort=gone") as stale:
        assert view(stale) == first


@pytest.mark.parametrize("width", [1200, 360])
def test_long_names_keep_what_differs(browser, sweep, width):
    with opened(browser, sweep, width=width) as report:
        for texts in (report.texts("#leaderboard svg text"), svg_texts(report.download("leaderboard", "svg"))):
            assert not set(LONG) & set(texts)
            assert [sum(lr in text for text in texts) for lr in ("lr1e", "lr2e")] == [1, 1]


def test_a_skipped_file_has_its_name_a_reason_and_a_remedy(report):
    assert report.texts("#unused .answer") == ["1 skipped file"]
    assert re.search(r"sweep/notes\.json\s+Reason: looked for .*\s+Remedy\. If", report.page.inner_text("#skipped"))


def test_only_these_on_a_benchmark_that_they_lack(report):
    report.choose("filters", highlight="rl")
    report.click("#filters input[name=only]")
    report.choose("leaderboard", benchmark="lonely")
    assert report.page.locator("#leaderboard svg").count() == 0
    assert report.page.inner_text("#leaderboard .notice") == "This chart has nothing for rl."


def test_a_filter_leaves_no_false_blank_and_is_named_in_what_is_saved(report):
    report.choose("filters", m="8")
    assert {"0", "8"} & set(report.texts("#grid svg text")) == {"8"}
    for chart in ("grid", "leaderboard"):
        assert "Only m = 8." in svg_texts(report.download(chart, "svg"))
        assert "Only m = 8." in report.download(chart, "csv")
    report.choose("filters", m="")
    for name in ("base", "模型"):
        report.choose("filters", highlight=name)
    report.click("#filters input[name=only]")
    assert report.texts("#grid .hidden_cells_marks text") == ["hidden", "hidden"]


def test_curves_that_end_early_are_marked(report):
    report.choose("leaderboard", benchmark="biology")
    for name in ("rl", "base"):
        report.choose("filters", highlight=name)
    assert [(mark["config"], mark["step"]) for mark in report.marks("learning-curves", "ends")] == [("base", 200)]
    assert report.texts("#learning-curves .end_steps_marks text") == ["ends at 200"]


def test_a_typed_table_of_percentages_is_ranked(browser, others):
    with opened(browser, others) as report:
        typed = report.page.locator(".results:has-text('gsm8k')")
        assert typed.locator(".answer").inner_text() == "beta has the best score"
        assert typed.locator("tbody td:last-child").all_inner_texts() == ["64.7", "63.1", "45.3"]
        report.choose("leaderboard", benchmark="gsm8k")
        assert [(mark["config"], mark["value"]) for mark in report.marks("leaderboard")] == [
            *(("alpha", 0.812), ("beta", 0.77), ("gamma", 0.605))
        ]


def test_models_that_are_all_at_zero_have_no_leader(browser, others):
    with opened(browser, others) as report:
        level = report.page.locator(".results:has-text('hard')")
        assert (level.locator(".answer").inner_text(), level.locator("td b").count()) == ("No leader", 0)
        report.choose("leaderboard", benchmark="hard")
        assert {mark["verdict"] for mark in report.marks("leaderboard")} == {"All level"}
        assert "nothing for hard" in report.page.inner_text("#differences .notice")


def test_a_question_with_a_wrong_key_is_suspect(browser, others):
    with opened(browser, others) as report:
        assert [mark["question"] for mark in report.marks("suspects")] == ["q0"]


def test_a_tap_gives_a_points_value(browser, sweep):
    with opened(browser, sweep, width=390, has_touch=True) as report:
        point = report.page.locator("#leaderboard .points_marks path >> nth=0")
        point.scroll_into_view_if_needed()
        box = point.bounding_box()
        report.page.touchscreen.tap(box["x"] + 18, box["y"])
        assert report.page.inner_text("#leaderboard .reading").startswith("worst, step 200: 55.0% (")
        assert report.texts(".chips button") == []


def test_the_keyboard_reaches_each_point(report):
    report.page.focus("#leaderboard select")
    readings = []
    for key in ("Tab", "ArrowDown", "ArrowDown", "ArrowUp"):
        report.page.keyboard.press(key)
        readings.append(report.page.inner_text("#leaderboard .reading").split(" (")[0].replace(", step 200", ""))
    assert readings == ["worst: 55.0%", "rl: 52.3%", "base: 50.0%", "rl: 52.3%"]
    report.page.keyboard.press("Enter")
    report.settle()
    assert report.texts(".chips button") == ["rl \N{MULTIPLICATION SIGN}"]
    assert report.page.inner_text("#leaderboard .reading").startswith("rl")


def test_keys_on_the_closed_highlight_menu_choose_nothing_until_enter(report):
    report.page.focus("#filters select[name=highlight]")
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "w"):
        report.page.keyboard.press(key)
    assert report.texts(".chips button") == []
    report.page.keyboard.press("Enter")
    assert report.texts(".chips button") == ["worst \N{MULTIPLICATION SIGN}"]


def test_going_back_keeps_the_focus_below_the_bar(report):
    report.choose("filters", highlight="rl")
    report.page.focus("#learning-curves .save-csv")
    gap = """async () => {
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        const top = document.activeElement.getBoundingClientRect().top;
        return top - document.getElementById("filters").getBoundingClientRect().bottom;
    }"""
    for _ in range(30):
        report.page.keyboard.press("Shift+Tab")
        assert report.page.evaluate(gap) >= 0


def test_the_other_charts_follow_the_benchmark_or_say_why_not(report):
    report.choose("leaderboard", benchmark="biology")
    assert "benchmark = 'biology'" in report.texts("#differences .sql")[0]
    assert report.page.inner_text("#differences .notice") == ""
    report.choose("leaderboard", benchmark="lonely")
    assert re.fullmatch(
        r"This chart shows \w+, as it has nothing for lonely: it needs a leader, and a rival .*",
        report.page.inner_text("#differences .notice"),
    )


def test_a_difference_has_one_rounding(report):
    """Nine of 400 questions are 2.25 points."""
    assert "+2.3" in report.texts("#card svg text")
    assert "algebra mean+2.3 " in report.page.locator(".card").text_content()


def test_it_follows_a_dark_theme_and_saves_light(browser, sweep):
    def lightness(report, selector, style):
        colour = report.page.eval_on_selector(selector, f"one => getComputedStyle(one).{style}")
        return np.mean([int(part) for part in re.findall(r"\d+", colour)[:3]]) / 255

    saved = []
    for scheme, is_dark in (("light", False), ("dark", True)):
        with opened(browser, sweep, color_scheme=scheme) as report:
            assert (lightness(report, "#leaderboard", "backgroundColor") < 0.2) == is_dark
            assert (lightness(report, "#leaderboard .role-axis-label text", "fill") > 0.6) == is_dark
            saved.append(report.download("leaderboard", "svg"))
    assert saved[0] == saved[1]


@pytest.mark.parametrize("button", [".results .save-csv", "#leaderboard .save-csv"])
def test_excel_can_read_the_names_in_a_saved_csv(report, button):
    with report.page.expect_download() as saved:
        report.page.click(button)
    content = saved.value.path().read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    [row] = [row for row in csv.reader(content.decode("utf-8-sig").splitlines()) if "模型" in row]
    assert "0.25" in row
