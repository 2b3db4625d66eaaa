// Draws the page from its address, and again whenever the reader changes anything.

let tables = [];
let figures = [];
let drawn = Promise.resolve();
let waiting = 0;

// One drawing at a time, and what is on the screen first.
function refresh() {
  waiting += 1;
  document.body.ariaBusy = true;
  drawFilters();
  for (const table of tables) table.draw();
  const opened = drawModel();
  drawn = drawn.then(async () => {
    await opened;
    const distance = (figure) => Math.abs(figure.node.getBoundingClientRect().top);
    for (const figure of [...figures].sort((a, b) => distance(a) - distance(b))) {
      await figure.draw().catch((error) => {
        figure.part(".status").textContent = `This chart could not be drawn: ${error.message}`;
        console.error(error);
      });
    }
    document.body.ariaBusy = --waiting > 0;
  });
}

// Takes up the page's data and markup. A live page does so again for each build, and has neither before the first.
function start() {
  if (!document.getElementById("data")) return;
  readData();
  models = undefined;
  tables = [...document.querySelectorAll(".results")].map((node, place) => new Results(node, place));
  const earlier = figures;
  figures = data.charts.map((chart) =>
    earlier.find(({ node }) => node === document.getElementById(chart.name))?.follow(chart) ?? new Figure(chart));
  for (const figure of earlier) if (!figures.includes(figure)) figure.node.embedded?.finalize();
  readAddress();
  refresh();
}

// Following a link within the page would put its target where the reader's choices are kept.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  const section = document.querySelector(link.hash);
  section.scrollIntoView();
  uncover(section);
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
});

let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => figures.some((figure) => figure.isResized) && refresh(), 150);
});
addEventListener("hashchange", () => {
  if (!data) return;
  readAddress();
  refresh();
});
start();
