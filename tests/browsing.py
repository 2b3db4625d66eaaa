"""Opens the report in headless Chromium."""

from contextlib import contextmanager

# Each mark's row, and the values that its place on the screen stands for.
MARKS = """([figure, layer]) => {
    const { view } = document.getElementById(figure).embedded;
    const at = (axis, place) => view.scale(axis).invert?.(place);
    return [...document.querySelectorAll(`#${figure} .${layer}_marks > *`)].map(({ __data__: item }) => (
        { ...item.datum, at_x: at("x", item.x), at_y: at("y", item.y), at_x2: at("x", item.x2) }
    ));
}"""


class Report:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]", timeout=120_000)

    def choose(self, within, **values):
        for name, value in values.items():
            self.page.select_option(f"#{within} select[name={name}]", value)
            self.settle()

    def click(self, selector):
        self.page.click(selector)
        self.settle()

    def marks(self, chart, layer="points"):
        return self.page.evaluate(MARKS, [chart, layer])

    def configs(self, chart):
        return list(dict.fromkeys(mark["config"] for mark in self.marks(chart)))

    def table(self):
        """The rows in view of the first table."""
        rows = self.page.locator(".results >> nth=0").locator("tbody tr:visible").all()
        return [[cell.strip() for cell in row.locator("> *").all_inner_texts()] for row in rows]

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def download(self, chart, kind):
        with self.page.expect_download() as saved:
            self.page.click(f"#{chart} .save-{kind}")
        return saved.value.path().read_text(encoding="utf-8-sig")


@contextmanager
def opened(browser, path, width=1200, address="", **options):
    """Whatever is done to the page, it logs no error and asks for nothing."""
    page = browser.new_page(viewport={"width": width, "height": 900}, offline=True, **options)
    errors, requests = [], []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri() + address)
    report = Report(page)
    report.settle()
    yield report
    page.close()
    assert (errors, set(requests)) == ([], {path.as_uri()})
