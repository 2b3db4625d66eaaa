// Draws the page from its address, and again whenever the reader changes anything.

const tables = [...document.querySelectorAll(".results")].map((node, place) => new Results(node, place));
const figures = data.charts.map((chart) => new Figure(chart));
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

// Following a link within the page would put its target where the reader's choices are kept.
for (const link of document.querySelectorAll("a[href^='#']")) {
  link.onclick = (event) => {
    event.preventDefault();
    const section = document.querySelector(link.hash);
    section.scrollIntoView();
    uncover(section);
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
  };
}

let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => figures.some((figure) => figure.isResized) && refresh(), 150);
});
addEventListener("hashchange", () => {
  readAddress();
  refresh();
});
readAddress();
refresh();
