// Asks the server for a newer report, and shows it in place of this one.

const POLL_MS = 400;
const PATIENCE_MS = 120_000;
const badge = document.getElementById("live");

function say(state, text) {
  badge.className = state;
  setText(badge, text);
}

// A redraw would close an open menu, or take a button from under a click.
const isInUse = () => document.querySelector(":is(button:active, tr:active, .chart:active, select:open)");

function show({ title, body, edition }) {
  const focused = document.activeElement;
  const table = focused.closest(".results");
  const report = document.getElementById("report");
  document.title = title;
  patch(report, body);
  report.dataset.edition = edition;
  start();
  if (!focused.isConnected) {
    const buttons = [...(table?.querySelectorAll("table button") ?? [])];
    buttons.find((button) => button.textContent === focused.textContent)?.focus({ preventScroll: true });
  }
}

async function poll() {
  const { edition } = document.getElementById("report").dataset;
  const news = await fetch(`news?${edition}`, { signal: AbortSignal.timeout(PATIENCE_MS) }).then((reply) => reply.json()).catch(() => null);
  if (!news) return say("lost", "No longer live. Waiting for the server.");
  // Another release's content needs its own scripts.
  if (news.version !== badge.dataset.version) return location.reload();
  say(news.problem ? "bad" : "", news.problem ? `Not up to date. ${news.problem}` : "Live");
  await drawn;
  if (news.content && !isInUse()) show(news.content);
}

async function keepUp() {
  // A hidden tab asks for nothing, so that no report is made for it.
  if (!document.hidden) await poll().catch(console.error);
  setTimeout(keepUp, POLL_MS);
}

keepUp();
