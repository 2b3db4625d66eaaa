// Picks the rows that each chart shows, and hands them to Vega. All the numbers come ready made.

const data = JSON.parse(document.getElementById("data").textContent);
const state = { choice: new Map(), labels: new Map(), highlighted: [], only: false };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function menu(label, options, value, onChange) {
  const select = element("select", { name: label }, ...options.map(([key, text]) => new Option(text, key)));
  select.value = value;
  select.onchange = () => onChange(select.value);
  return element("label", {}, label, select);
}

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const chosen = (view, name) => view.params.choice[name] ?? "";

function allowedConfigs() {
  const kept = [...state.labels].map(([label, value]) => new Set(new Map(new Map(data.labels).get(label)).get(value)));
  return data.configs.filter((config) => kept.every((configs) => configs.has(config)));
}

class Figure {
  constructor(chart) {
    this.chart = chart;
    this.node = document.getElementById(chart.name);
    this.showsAll = false;
    this.part(".more").onclick = () => { this.showsAll = !this.showsAll; refresh(); };
    this.part(".show-sql").onclick = ({ target }) => {
      target.ariaExpanded = this.part(".source").hidden;
      this.part(".source").hidden = !this.part(".source").hidden;
    };
    this.part(".save-csv").onclick = () => saving.csv(chart, this.shown);
    this.part(".save-svg").onclick = () => saving.svg(chart, this.spec(720, this.shown.view.title));
  }

  part(selector) {
    return this.node.querySelector(selector);
  }

  // Charts share their choices: each takes the reader's where it has them, and otherwise its own first.
  pickView() {
    let views = this.chart.views;
    const offered = this.chart.choices.map(([name, values]) => {
      const present = new Set(views.map((view) => chosen(view, name)));
      const value = present.has(state.choice.get(name)) ? state.choice.get(name) : chosen(views[0], name);
      views = views.filter((view) => chosen(view, name) === value);
      return { name, value, values: values.filter((one) => present.has(one)) };
    });
    return { view: views[0], offered };
  }

  pickRows(all) {
    if (!this.chart.byConfig) return { rows: all, highlighted: [], configs: [], kept: null };
    const allowed = new Set(allowedConfigs());
    const present = [...new Set(all.map((row) => row.config))];
    const configs = present.filter((config) => allowed.has(config));
    let highlighted = state.highlighted.filter((config) => configs.includes(config));
    if (this.chart.highlights && !highlighted.length) highlighted = configs.slice(0, data.limits.curves);
    const first = this.chart.isRanked && !this.showsAll ? configs.slice(0, data.limits.rows) : configs;
    const kept = new Set([...(state.only && highlighted.length ? [] : first), ...highlighted]);
    const rows = all.filter((row) => kept.has(row.config));
    return { rows, highlighted, configs, kept: kept.size < present.length ? [...kept] : null };
  }

  spec(width, title) {
    const { view, rows, highlighted } = this.shown;
    const params = { ...view.params, highlighted, full_width: width };
    if (this.chart.highlights) {
      const isOwn = state.highlighted.includes(highlighted[0]);
      Object.assign(params, { series: highlighted, palette: isOwn ? state.highlighted : highlighted });
    }
    return structuredClone({
      ...(width < data.limits.narrow ? this.chart.narrow : this.chart.wide),
      ...(title && { title: { text: title, subtitle: view.notes } }),
      width,
      datasets: { rows },
      params: Object.entries(params).map(([name, value]) => ({ name, value })),
    });
  }

  async draw() {
    const { view, offered } = this.pickView();
    const width = this.part(".chart").clientWidth;
    const filters = this.chart.byConfig && [[...state.labels], state.highlighted, state.only, this.showsAll];
    const key = JSON.stringify([view.params.choice, width, filters]);
    if (key === this.key) return;
    this.key = key;
    this.shown = { view, ...this.pickRows(await unpack(view.rows)) };
    this.describe(offered);
    const holder = this.part(".chart");
    holder.style.minHeight = `${holder.clientHeight}px`;
    this.node.embedded?.finalize();
    holder.replaceChildren();
    if (this.shown.rows.length) {
      const formatTooltip = (value, escape) => this.tooltip(value, escape);
      const options = { ...saving.embedding, tooltip: { formatTooltip } };
      this.node.embedded = await vegaEmbed(holder.appendChild(element("div")), this.spec(width), options);
      this.node.embedded.view.addEventListener("click", (_, item) => item?.datum?.config && toggle(item.datum.config));
    }
    holder.style.minHeight = "";
  }

  describe(offered) {
    const { view, rows, configs, kept } = this.shown;
    const controls = offered.filter(({ values }) => values.length > 1 || values[0]).map(({ name, value, values }) => {
      if (values.length === 1) return element("label", {}, name, element("b", {}, value));
      return menu(name, values.map((one) => [one, one || "none"]), value, (next) => {
        for (const other of offered.slice(0, offered.findIndex((one) => one.name === name))) {
          state.choice.set(other.name, other.value);
        }
        state.choice.set(name, next);
        refresh();
      });
    });
    const focused = this.node.contains(document.activeElement) && document.activeElement.name;
    this.part(".controls").replaceChildren(...controls);
    if (focused) this.part(`select[name="${focused}"]`)?.focus({ preventScroll: true });

    const isCut = kept && kept.length < configs.length;
    this.part(".status").textContent = [
      rows.length ? "" : "No configuration with these labels has a result here. Try another benchmark.",
      isCut ? `${kept.length} of ${configs.length} configurations.` : "",
      ...(rows.length ? view.notes : []),
    ].join(" ");
    const more = this.part(".more");
    more.hidden = !this.chart.isRanked || configs.length <= data.limits.rows || (state.only && state.highlighted.length > 0);
    more.textContent = this.showsAll ? `Show the first ${data.limits.rows}` : `Show all ${configs.length}`;
    this.part(".save-svg").disabled = this.part(".save-csv").disabled = !rows.length;
    this.part(".sql").textContent = saving.sql(this.chart, this.shown);
    this.part(".command").textContent = saving.command(this.chart, this.shown, state, this.showsAll);
  }

  tooltip(value, escape) {
    if (typeof value !== "object") return escape(value);
    const text = (cell) => (typeof cell === "number" && !Number.isInteger(cell) ? +cell.toPrecision(4) : cell);
    const rows = this.chart.columns
      .filter((column) => value[column] != null && typeof value[column] !== "boolean")
      .map((column) => `<tr><td class="key">${column}</td><td class="value">${escape(text(value[column]))}</td></tr>`);
    return `<table>${rows.join("")}</table>`;
  }
}

function toggle(config) {
  const others = state.highlighted.filter((one) => one !== config);
  state.highlighted = others.length < state.highlighted.length ? others : [...others, config].slice(-data.colours.length);
  refresh();
}

function drawFilters() {
  const form = document.getElementById("filters");
  if (!form || data.configs.length < 2) return;
  form.hidden = false;
  const labels = data.labels.map(([label, values]) =>
    menu(label, [["", "all"], ...values.map(([value]) => [value, value])], state.labels.get(label) ?? "", (value) => {
      if (value) state.labels.set(label, value);
      else state.labels.delete(label);
      refresh();
    }));
  const addable = allowedConfigs().filter((config) => !state.highlighted.includes(config));
  const highlight = menu("highlight", [["", "choose…"], ...addable.map((config) => [config, config])], "", toggle);
  const focused = [...form.elements].indexOf(document.activeElement);
  form.querySelector(".controls").replaceChildren(...labels, highlight);

  const chips = state.highlighted.map((config, place) => {
    const chip = element("button", { type: "button", title: "Stop highlighting", onclick: () => toggle(config) }, `${config} ×`);
    chip.style.borderLeftColor = data.colours[place];
    return chip;
  });
  const onchange = ({ target }) => { state.only = target.checked; refresh(); };
  const only = element("label", {}, element("input", { type: "checkbox", name: "only", checked: state.only, onchange }), "only these");
  if (chips.length) form.querySelector(".controls").append(only);
  else state.only = false;
  form.querySelector(".chips").replaceChildren(...chips);
  form.elements[focused]?.focus({ preventScroll: true });
}

const figures = data.charts.map((chart) => new Figure(chart));
let drawn = Promise.resolve();
let waiting = 0;

// One drawing at a time, and what is on the screen first.
function refresh() {
  waiting += 1;
  document.body.ariaBusy = true;
  drawFilters();
  drawn = drawn.then(async () => {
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

// The charts open on the leaderboard's benchmark, where they have it.
if (data.charts[0]?.name === "leaderboard") {
  for (const [name] of data.charts[0].choices) state.choice.set(name, chosen(data.charts[0].views[0], name));
}
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => figures.some((figure) => figure.part(".chart").clientWidth !== JSON.parse(figure.key ?? "[]")[1]) && refresh(), 150);
});
refresh();
