// What a table or a chart shows, in the forms that can be taken away: SQL, a command, CSV and SVG.

// Level 1 is errors alone: Vega warns of every interval that is absent.
const EMBEDDING = { actions: false, renderer: "svg", logLevel: 1 };

const literal = (text) => `'${text.replaceAll("'", "''")}'`;
const word = (text) => (/^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
const option = (name, value) => `--${name}${value.startsWith("-") ? "=" : " "}${word(value)}`;

function download(name, type, text) {
  const link = element("a", { download: name, href: URL.createObjectURL(new Blob([text], { type })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  // A spreadsheet would run text that begins so as a formula.
  const text = /^([=+@\t\r]|-.*[^0-9.eE+-])/s.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function saveCsv(name, lines) {
  // Without the byte order mark, Excel reads the file in the system's old encoding.
  download(`${name}.csv`, "text/csv", `\ufeff${lines.map((line) => `${line.map(csvCell).join(",")}\n`).join("")}`);
}

function saveChartCsv(chart, { view, rows, notes }) {
  const columns = unique([...chart.columns, "note"]);
  const lines = rows.map((row) => {
    const whole = { ...view.params.choice, ...row, note: unique([row.note && `${row.note}.`, ...notes]).filter(Boolean).join(" ") };
    return columns.map((column) => whole[column]);
  });
  saveCsv(chart.name, [columns, ...lines]);
}

async function saveSvg(name, spec) {
  const { view, finalize } = await vegaEmbed(element("div"), spec, EMBEDDING);
  download(`${name}.svg`, "image/svg+xml", await view.toSVG());
  finalize();
}

function shownSql(chart, { view, rows, hidden }) {
  const tests = Object.entries(view.params.choice).map(([name, value]) =>
    value === null ? `${name} is null` : `${name} = ${literal(value)}`);
  const kept = unique(rows.map((row) => row.config));
  if (hidden.length) tests.push(kept.length ? `config in (\n        ${kept.map(literal).join(",\n        ")}\n    )` : "false");
  return `select * from (\n\n${chart.sql}\n\n)\nwhere ${tests.join("\n    and ")};`;
}

function shownCommand(chart, { view, highlighted }) {
  const isShared = (name) => chart.views.every((other) => other.params.choice[name] === view.params.choice[name]);
  const choices = Object.entries(view.params.choice).filter(([name]) => name === "run" || !isShared(name));
  return [
    `evalhouse plot ${chart.name} -o ${chart.name}.pdf`,
    ...choices.map(([name, value]) => option(name, value ?? "")),
    ...(chart.byConfig ? [...state.labels].map(([label, value]) => option("where", `${label}=${value}`)) : []),
    ...highlighted.map((config) => option("highlight", config)),
    ...(chart.byConfig && state.only ? ["--only"] : []),
    ...(state.unfolded.has(chart.name) ? ["--top 0"] : []),
  ].join(" ");
}
