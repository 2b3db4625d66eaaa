// The page's data, and small makers of elements.

let data, labels;

function readData() {
  data = JSON.parse(document.getElementById("data").textContent);
  labels = new Map(data.labels.map(([label, values]) => [label, new Map(values)]));
}

const unique = (values) => [...new Set(values)];

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Setting the same text again would drop a selection, and have a screen reader repeat it.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function menu(label, options, value, onChange) {
  const select = element("select", { name: label }, ...options.map(([key, text]) => new Option(text, key, key === value, key === value)));
  select.onchange = () => onChange(select.value);
  return element("label", {}, label, select);
}

// A menu whose choice is an action. A browser reports a change for each key pressed on a closed menu, so those wait for Enter.
function actionMenu(label, values, onChoose) {
  let isBrowsing = false;
  const options = [["", "choose…"], ...values.map((value) => [value, value])];
  const made = menu(label, options, "", (value) => value && !isBrowsing && onChoose(value));
  const select = made.querySelector("select");
  select.onkeydown = select.onkeypress = (event) => {
    if (event.key === "Enter" && select.value) {
      event.preventDefault();
      onChoose(select.value);
    }
    isBrowsing = true;
    setTimeout(() => { isBrowsing = false; });
  };
  select.onblur = () => { select.value = ""; };
  return made;
}

// Replaces some controls if they differ, and keeps the focus on the one of the same name.
function replaceControls(holder, controls) {
  if (controls.length === holder.children.length && controls.every((one, place) => one.isEqualNode(holder.children[place]))) return;
  const name = holder.contains(document.activeElement) && document.activeElement.name;
  holder.replaceChildren(...controls);
  [...holder.querySelectorAll("[name]")].find((control) => control.name === name)?.focus({ preventScroll: true });
}
