// What a chart shows, in the forms that can be taken away: SQL, a command, CSV and SVG.

const literal = (text) => `'${text.replaceAll("'", "''")}'`;
const word = (text) => (/^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
const option = (name, value) => `--${name}${value.startsWith("-") ? "=" : " "}${word(value)}`;

function download(name, type, text) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function cell(value) {
  if (typeof value !== "string") return value ?? "";
  // A spreadsheet would run text that begins so as a formula.
  const text = /^([=+@\t\r]|-.*[^0-9.eE+-])/s.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

window.saving = {
  // Level 1 is errors alone: Vega warns of every interval that is absent.
  embedding: { actions: false, renderer: "svg", logLevel: 1 },

  sql(chart, { view, kept }) {
    const tests = Object.entries(view.params.choice).map(([name, value]) =>
      value === null ? `${name} is null` : `${name} = ${literal(value)}`);
    if (kept) tests.push(kept.length ? `config in (\n        ${kept.map(literal).join(",\n        ")}\n    )` : "false");
    return `select * from (\n\n${chart.sql}\n\n)\nwhere ${tests.join("\n    and ")};`;
  },

  command(chart, { view, highlighted }, state, showsAll) {
    const isShared = (name) => chart.views.every((other) => other.params.choice[name] === view.params.choice[name]);
    const choices = Object.entries(view.params.choice).filter(([name]) => name === "run" || !isShared(name));
    return [
      `evalhouse plot ${chart.name} -o ${chart.name}.pdf`,
      ...choices.map(([name, value]) => option(name, value ?? "")),
      ...(chart.byConfig ? [...state.labels].map(([label, value]) => option("where", `${label}=${value}`)) : []),
      ...highlighted.filter((config) => state.highlighted.includes(config)).map((config) => option("highlight", config)),
      ...(chart.byConfig && state.only ? ["--only"] : []),
      ...(showsAll ? ["--top 0"] : []),
    ].join(" ");
  },

  csv(chart, { view, rows }) {
    const note = view.notes.join(" ");
    const columns = note ? [...chart.columns, "note"] : chart.columns;
    const lines = rows.map((row) => columns.map((column) => cell({ ...view.params.choice, ...row, note }[column])));
    download(`${chart.name}.csv`, "text/csv", [columns, ...lines].map((line) => `${line.join(",")}\n`).join(""));
  },

  async svg(chart, spec) {
    const { view, finalize } = await vegaEmbed(document.createElement("div"), spec, this.embedding);
    download(`${chart.name}.svg`, "image/svg+xml", await view.toSVG());
    finalize();
  },
};
