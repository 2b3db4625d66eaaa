// Picks the rows that a chart shows, and hands them to Vega. All the numbers come ready made.

const SAVED_WIDTH = 720;
const chosen = (view, name) => view.params.choice[name] ?? "";

// Lines of at most so many letters, as Vega does not wrap a title.
const wrap = (text, letters) => text.match(new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S{${letters}}`, "g")) ?? [];

// Charts share their choices: each takes those given where it has them, and otherwise its own first.
function pickView(chart, choice) {
  let views = chart.views;
  const offered = chart.choices.map(([name, values]) => {
    const present = new Set(views.map((view) => chosen(view, name)));
    const value = present.has(choice.get(name)) ? choice.get(name) : chosen(views[0], name);
    views = views.filter((view) => chosen(view, name) === value);
    return { name, value, values: values.filter((one) => present.has(one)) };
  });
  return { view: views[0], offered };
}

// Until the reader chooses, the charts are of the leaderboard's first benchmark.
function sharedChoice() {
  const [first] = data.charts;
  const opening = first?.name === "leaderboard" ? pickView(first, state.choice).offered : [];
  return new Map([...opening.map(({ name, value }) => [name, value]), ...state.choice]);
}

class Figure {
  constructor(chart) {
    this.chart = chart;
    this.node = document.getElementById(chart.name);
    this.pointer = new Pointer(this.node, chart.byConfig);
    this.part(".more").onclick = () => toggleUnfolded(chart.name);
    this.part(".show-sql").onclick = ({ target }) => {
      target.ariaExpanded = this.part(".source").hidden;
      this.part(".source").hidden = !this.part(".source").hidden;
    };
    this.part(".save-csv").onclick = () => saveChartCsv(this.chart, this.shown);
    this.part(".save-svg").onclick = () => {
      const { view, notes } = this.shown;
      const title = { text: wrap(view.title, SAVED_WIDTH / 8), subtitle: notes.flatMap((note) => wrap(note, SAVED_WIDTH / 6)) };
      saveSvg(chart.name, { ...this.spec(SAVED_WIDTH), title });
    };
  }

  // Takes a newer build's chart. What is on the screen stays first, though another view may now have more to compare.
  follow(chart) {
    const isShown = (view) => JSON.stringify(view.params.choice) === JSON.stringify(this.shown?.view.params.choice);
    chart.views.sort((a, b) => isShown(b) - isShown(a));
    this.chart = chart;
    return this;
  }

  part(selector) {
    return this.node.querySelector(selector);
  }

  get isResized() {
    return this.part(".chart").clientWidth !== this.width;
  }

  async pickRows(view) {
    const columns = Object.entries(await unpack(view.rows));
    const all = columns[0][1].map((_, row) => Object.fromEntries(columns.map(([name, values]) => [name, values[row]])));
    if (!this.chart.byConfig) return { view, rows: all, hidden: [], configs: [], highlighted: [], notes: view.notes };
    const isFolded = this.chart.isRanked && !state.unfolded.has(this.chart.name);
    const { configs, highlighted, kept } = pickConfigs(unique(all.map((row) => row.config)), isFolded ? data.limits.rows : Infinity);
    const cut = kept.size < configs.length ? [`${kept.size} of ${configs.length} configurations.`] : [];
    const [rows, hidden] = [true, false].map((isKept) => all.filter((row) => kept.has(row.config) === isKept));
    return { view, rows, hidden, configs, highlighted, notes: [...view.notes, ...filterNotes(), ...cut] };
  }

  // Once the reader highlights any, no other configuration has a colour. Otherwise the `held` series keep theirs.
  pickColours(held) {
    const { view, rows, configs, highlighted } = this.shown;
    const { colouredBy, firstColours } = this.chart;
    if (!colouredBy) return view.params.palette && { palette: unique([...held, ...view.params.palette]) };
    const seriesOf = new Map(rows.map((row) => [row.config, row[colouredBy]]));
    const isOwn = state.highlighted.length > 0;
    const present = unique((isOwn ? highlighted : configs).map((config) => seriesOf.get(config)));
    if (isOwn) return { series: present, palette: colouredBy === "config" ? state.highlighted : unique([...held, ...present]) };
    const wanted = unique([...held, ...present.slice(0, firstColours)]);
    const isPresent = (one) => present.includes(one);
    const palette = wanted.length > data.colours.length ? wanted.filter(isPresent).slice(0, data.colours.length) : wanted;
    return { series: palette.filter(isPresent), palette };
  }

  spec(width) {
    const { view, rows, hidden, highlighted } = this.shown;
    const params = { ...this.chart.params, ...view.params, highlighted, full_width: width, ...this.colours };
    return structuredClone({
      ...(width < data.limits.narrow ? this.chart.narrow : this.chart.wide),
      width,
      datasets: { rows, hidden: this.chart.showsHidden ? hidden : [] },
      params: Object.entries(params).map(([name, value]) => ({ name, value })),
    });
  }

  async draw() {
    const choice = sharedChoice();
    const { view, offered } = pickView(this.chart, choice);
    const holder = this.part(".chart");
    const filters = this.chart.byConfig && [[...state.labels], state.highlighted, state.only, state.unfolded.has(this.chart.name)];
    const asked = JSON.stringify([view.params.choice, filters]);
    const key = JSON.stringify([asked, holder.clientWidth, view, this.chart.params, this.chart.byConfig && allowedConfigs()]);
    const isStale = key !== this.key;
    if (isStale) {
      const held = (asked === this.asked && this.colours?.palette) || [];
      [this.key, this.asked, this.width] = [key, asked, holder.clientWidth];
      this.shown = await this.pickRows(view);
      this.colours = this.pickColours(held);
    }
    this.describe(offered);
    if (isStale) await this.embed(holder);
    setText(this.part(".notice"), [...this.unfollowed(choice, offered), ...this.absent()].join(" "));
  }

  // The old picture stays until the new one is ready.
  async embed(holder) {
    const tooltip = { formatTooltip: (value, escape) => this.tooltip(value, escape) };
    const picture = element("div");
    const embedded = this.shown.rows.length ? await vegaEmbed(picture, this.spec(this.width), { ...EMBEDDING, tooltip }) : undefined;
    this.node.embedded?.finalize();
    this.node.embedded = embedded;
    holder.replaceChildren(...(embedded ? [picture] : []));
    this.pointer.restore();
    restoreTooltip();
  }

  // Why the chart is not of the benchmark that the others show.
  unfollowed(choice, offered) {
    const tests = offered.filter(({ name }) => data.test.includes(name) && choice.has(name));
    const place = tests.findIndex(({ name, value }) => choice.get(name) !== value);
    if (place < 0) return [];
    const [wanted, shown] = [({ name }) => choice.get(name), ({ value }) => value].map((pick) =>
      tests.slice(0, place + 1).map(pick).filter(Boolean).join(", "));
    return [`This chart shows ${shown}, as it has nothing for ${wanted}: it needs ${this.chart.needs}.`];
  }

  absent() {
    if (!this.chart.byConfig) return [];
    const { view, configs, highlighted } = this.shown;
    const lacking = state.highlighted.filter((config) => !highlighted.includes(config) && config !== view.params.choice.leader);
    if (!configs.length) return ["No configuration with these labels has a result here. Try another benchmark."];
    if (!lacking.length) return this.shown.rows.length ? [] : [`${state.highlighted[0]} is the leader, from which the others differ.`];
    const allowed = allowedConfigs();
    const [unscored, filtered] = [true, false].map((isAllowed) => lacking.filter((config) => allowed.includes(config) === isAllowed));
    return [
      ...(unscored.length ? [`This chart has nothing for ${unscored.join(", ")}.`] : []),
      ...(filtered.length ? [`The labels chosen hide ${filtered.join(", ")}.`] : []),
    ];
  }

  describe(offered) {
    const { rows, configs, notes } = this.shown;
    const controls = offered.filter(({ values }) => values.length > 1 || values[0]).map(({ name, value, values }) => {
      if (values.length === 1) return element("label", {}, name, element("b", {}, value));
      return menu(name, values.map((one) => [one, one || "none"]), value, (next) => update(() => {
        const wanted = new Map(offered.map((one) => [one.name, one.value])).set(name, next);
        for (const one of pickView(this.chart, wanted).offered) state.choice.set(one.name, one.value);
      }));
    });
    replaceControls(this.part(".controls"), controls);
    this.part(".status").textContent = rows.length ? notes.join(" ") : "";
    const more = this.part(".more");
    more.hidden = !this.chart.isRanked || configs.length <= data.limits.rows || state.only;
    more.textContent = state.unfolded.has(this.chart.name) ? `Show the first ${data.limits.rows}` : `Show all ${configs.length}`;
    this.part(".save-svg").disabled = this.part(".save-csv").disabled = !rows.length;
    setText(this.part(".sql"), shownSql(this.chart, this.shown));
    setText(this.part(".command"), shownCommand(this.chart, this.shown));
  }

  // The point in words, and then what else its row holds.
  tooltip(value, escape) {
    if (typeof value !== "object") return escape(value);
    const said = ["value", "diff", "gain", "ci_low", "ci_high", "verdict", "line", "x"];
    const text = (cell) => (typeof cell === "number" && !Number.isInteger(cell) ? +cell.toPrecision(4) : cell);
    const rows = this.chart.columns
      .filter((column) => value[column] != null && typeof value[column] !== "boolean" && !(value.reading && said.includes(column)))
      .map((column) => `<tr><td class="key">${column}</td><td class="value">${escape(text(value[column]))}</td></tr>`);
    return `<b>${escape(value.reading ?? "")}</b><table>${rows.join("")}</table>`;
  }
}
