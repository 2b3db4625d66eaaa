// The bar of labels and highlights, which stays at the top of a wide screen.

function drawFilters() {
  const bar = document.getElementById("filters");
  bar.hidden = data.configs.length < 2;
  const menus = [...labels].map(([label, values]) => {
    const options = [["", "all"], ...[...values.keys()].map((value) => [value, value])];
    return menu(label, options, state.labels.get(label) ?? "", (value) =>
      update(() => (value ? state.labels.set(label, value) : state.labels.delete(label))));
  });
  const addable = allowedConfigs().filter((config) => !state.highlighted.includes(config));
  const onchange = ({ target }) => update(() => { state.only = target.checked; });
  const only = element("label", {}, element("input", { type: "checkbox", name: "only", defaultChecked: state.only, onchange }), "only these");
  const controls = [...menus, actionMenu("highlight", addable, toggleHighlight), ...(state.highlighted.length ? [only] : [])];
  replaceControls(bar.querySelector(".controls"), controls);

  const hadFocus = bar.querySelector(".chips").contains(document.activeElement);
  replaceControls(bar.querySelector(".chips"), state.highlighted.map((config, place) => {
    const chip = element("button", { type: "button", title: "Stop highlighting", onclick: () => toggleHighlight(config) }, `${config} ×`);
    chip.dataset.colour = data.colours[place];
    chip.style.setProperty("--colour", data.colours[place]);
    return chip;
  }));
  if (hadFocus && !bar.contains(document.activeElement)) [...bar.querySelectorAll("select")].at(-1).focus({ preventScroll: true });
}

// A browser takes whatever lies under the bar to be in view.
function uncover(node) {
  const bar = document.getElementById("filters");
  if (!bar || bar.hidden || bar.contains(node) || !bar.parentNode.contains(node) || getComputedStyle(bar).position !== "sticky") return;
  const overlap = bar.getBoundingClientRect().bottom + 8 - node.getBoundingClientRect().top;
  if (overlap > 0) scrollBy(0, -overlap);
}

addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && requestAnimationFrame(() => uncover(target)));
