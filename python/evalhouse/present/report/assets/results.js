// Sorts and searches the opening tables, which are written whole, and opens all of one model's results.

const FIRST_MODELS = 20;
const byText = new Intl.Collator("en", { numeric: true }).compare;

const labelsOf = (config) => [...labels].flatMap(([label, values]) =>
  [...values].filter(([, configs]) => configs.includes(config)).map(([value]) => `${label} = ${value}`));

class Results {
  constructor(node, place) {
    this.node = node;
    this.name = `table-${place + 1}`;
    this.headers = [...node.querySelectorAll("thead th")];
    this.rows = [...node.querySelectorAll("tbody tr")].map((row) => ({ row, config: row.cells[0].dataset.value }));
    for (const part of node.querySelectorAll(".controls, .tools")) part.hidden = false;
    node.classList.toggle("averaged", this.headers.at(-1).textContent.startsWith("Average"));
    for (const header of this.headers) {
      header.replaceChildren(element("button", { onclick: () => this.sortBy(header) }, header.textContent));
    }
    for (const { row, config } of this.rows) {
      // A long name may break between its words.
      const words = row.cells[0].textContent.split(/(?<=[_/@])/).flatMap((word) => [word, element("wbr")]);
      row.cells[0].replaceChildren(element("button", { title: "All its results" }, ...words));
      row.onclick = () => getSelection().isCollapsed && update(() => { state.model = config; });
    }
    this.part("[name=search]").oninput = ({ target }) => update(() => { state.search = target.value; });
    this.part("[name=intervals]").onchange = ({ target }) => update(() => { state.intervals = target.checked; });
    this.part(".more").onclick = () => toggleUnfolded(this.name);
    this.part(".save-csv").onclick = () => this.save();
  }

  part(selector) {
    return this.node.querySelector(selector);
  }

  // The first press puts the best first, and the next turns the order round.
  sortBy(header) {
    const turned = { ascending: "descending", descending: "ascending" }[header.ariaSort];
    update(() => Object.assign(state, { sort: header.textContent, order: turned ?? header.dataset.value ?? "ascending" }));
  }

  sorted() {
    const column = this.headers.findIndex((header) => header.textContent === state.sort);
    const sign = state.order === "descending" ? -1 : 1;
    this.headers.forEach((header, place) => { header.ariaSort = place !== column ? null : sign < 0 ? "descending" : "ascending"; });
    if (column < 0) return this.rows;
    const value = ({ row }) => row.cells[column].dataset.value;
    const compare = column ? (a, b) => a - b : byText;
    const known = this.rows.filter((one) => value(one) !== undefined).sort((a, b) => sign * compare(value(a), value(b)));
    return [...known, ...this.rows.filter((one) => value(one) === undefined)];
  }

  draw() {
    const rows = this.sorted();
    const words = state.search.toLowerCase().split(/\s+/).filter(Boolean);
    const found = rows.filter((one) => words.every((word) =>
      (one.text ??= [one.config, ...labelsOf(one.config)].join(" ").toLowerCase()).includes(word)));
    const isFolded = !state.unfolded.has(this.name);
    const { configs, highlighted, kept } = pickConfigs(found.map((one) => one.config), isFolded ? FIRST_MODELS : Infinity);
    const wanted = new Set(state.only ? kept : configs);
    this.wanted = rows.filter(({ config }) => wanted.has(config));
    for (const { row, config } of rows) {
      row.hidden = !kept.has(config);
      row.classList.toggle("highlighted", highlighted.includes(config));
    }
    // Moving a row takes the focus from it.
    const body = this.part("tbody");
    if (rows.some(({ row }, place) => body.children[place] !== row)) body.append(...rows.map(({ row }) => row));

    this.node.classList.toggle("plain", !state.intervals);
    this.part("[name=intervals]").checked = state.intervals;
    if (this.part("[name=search]").value !== state.search) this.part("[name=search]").value = state.search;
    this.part(".more").hidden = configs.length <= FIRST_MODELS || state.only;
    this.part(".more").textContent = isFolded ? `Show all ${configs.length}` : `Show the first ${FIRST_MODELS}`;
    const { scrollWidth, clientWidth } = this.part(".numbers");
    this.node.classList.toggle("overflowing", scrollWidth > clientWidth);
    this.part(".status").textContent = [
      !kept.size && "No row matches the search and the filters.",
      kept.size && kept.size < rows.length && `${kept.size} of ${rows.length} rows; the marks and notes are those of all.`,
      scrollWidth > clientWidth && `Scroll sideways for all ${this.headers.length} columns.`,
    ].filter(Boolean).join(" ");
    this.part(".save-csv").disabled = !kept.size;
  }

  save() {
    const note = [this.part(".numbers p").textContent, ...filterNotes()].join(" ").replace("Percentages", "Fractions");
    const number = (cell) => (cell.dataset.value === undefined ? null : Number(cell.dataset.value));
    const lines = this.wanted.map(({ row, config }, place) => [config, ...[...row.cells].slice(1).map(number), place ? "" : note]);
    saveCsv("results", [[...this.headers.map((header) => header.textContent), "note"], ...lines]);
  }
}

const dialog = document.getElementById("model");
let models;

async function drawModel() {
  const tests = state.model && (await (models ??= unpack(data.models).then((pairs) => new Map(pairs)))).get(state.model);
  if (!tests) return dialog.close();
  dialog.querySelector("h2").textContent = state.model;
  const figure = ([metric, value, interval]) =>
    element("div", {}, element("dt", {}, metric), element("dd", {}, value, " ", element("small", {}, interval)));
  dialog.querySelector(".tests").replaceChildren(
    element("p", { className: "caption" }, labelsOf(state.model).join(" · ")),
    ...tests.map(([title, remark, figures]) => element("div", { className: "item" },
      element("p", {}, element("b", {}, title), " ", element("span", { className: "quiet" }, remark)),
      element("dl", {}, ...figures.map(figure)))),
  );
  if (!dialog.open) dialog.showModal();
}

dialog.onclose = () => state.model && update(() => { state.model = ""; });
dialog.onclick = ({ target }) => target === dialog && dialog.close();
