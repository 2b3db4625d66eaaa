// What the reader has chosen. It is kept after the # of the address, so that a reload or a link gives the same view.

const state = {};
const TEXTS = ["search", "sort", "order", "model"];
const SWITCHES = ["only", "intervals"];

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const under = (prefix) => [...given].filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]);
  state.choice = new Map(under("show."));
  // An address may be of an earlier report, with names that this one lacks.
  state.labels = new Map(under("where.").filter(([label, value]) => labels.get(label)?.has(value)));
  state.highlighted = unique(given.getAll("highlight")).filter((config) => data.configs.includes(config)).slice(-data.colours.length);
  state.unfolded = new Set(given.getAll("all"));
  for (const name of TEXTS) state[name] = given.get(name) ?? "";
  for (const name of SWITCHES) state[name] = given.has(name);
  state.only &&= state.highlighted.length > 0;
}

function writeAddress() {
  const pairs = [
    ...[...state.choice].map(([name, value]) => [`show.${name}`, value]),
    ...[...state.labels].map(([label, value]) => [`where.${label}`, value]),
    ...state.highlighted.map((config) => ["highlight", config]),
    ...[...state.unfolded].map((name) => ["all", name]),
    ...TEXTS.filter((name) => state[name]).map((name) => [name, state[name]]),
    ...SWITCHES.filter((name) => state[name]).map((name) => [name, "yes"]),
  ];
  history.replaceState(null, "", `${location.href.split("#")[0]}#${new URLSearchParams(pairs)}`);
}

// Every change of the state goes through here.
function update(change) {
  change();
  state.only &&= state.highlighted.length > 0;
  refresh();
  writeAddress();
}

function toggleHighlight(config) {
  const others = state.highlighted.filter((one) => one !== config);
  update(() => {
    state.highlighted = others.length < state.highlighted.length ? others : [...others, config].slice(-data.colours.length);
  });
}

function toggleUnfolded(name) {
  update(() => state.unfolded.delete(name) || state.unfolded.add(name));
}

function allowedConfigs() {
  const kept = [...state.labels].map(([label, value]) => new Set(labels.get(label).get(value)));
  return data.configs.filter((config) => kept.every((configs) => configs.has(config)));
}

// Of these configurations: those that the labels allow, the highlighted among them, and those to show.
function pickConfigs(present, most) {
  const allowed = new Set(allowedConfigs());
  const configs = present.filter((config) => allowed.has(config));
  const highlighted = state.highlighted.filter((config) => configs.includes(config));
  return { configs, highlighted, kept: new Set([...(state.only ? [] : configs.slice(0, most)), ...highlighted]) };
}

function filterNotes() {
  const tests = [...state.labels].map(([label, value]) => `${label} = ${value}`);
  return tests.length ? [`Only ${tests.join(", ")}.`] : [];
}
