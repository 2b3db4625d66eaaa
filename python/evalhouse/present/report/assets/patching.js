// Makes part of the page like newer markup, in place, so that what is open, focused or scrolled stays so.

// The scripts fill these, so the markup says nothing new of them.
const SCRIPTED = "figure, #filters, .controls, .tools";
// The scripts reorder its rows, so it can't be compared with the markup.
const REPLACED = ".results table";

const keyOf = (node) => node.id || `${node.tagName} ${node.dataset.key ?? node.classList[0]}`;

function patchChildren(parent, newer) {
  const spare = Map.groupBy([...parent.children].filter((node) => !node.matches(REPLACED)), keyOf);
  const wanted = [...newer.childNodes].map((next) => {
    const node = next instanceof Element && spare.get(keyOf(next))?.shift();
    if (node && !node.matches(SCRIPTED) && !node.isEqualNode(next)) {
      for (const { name, value } of next.attributes) if (name !== "open") node.setAttribute(name, value);
      patchChildren(node, next);
    }
    return node || next;
  });
  const kept = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let place = parent.firstChild;
  for (const node of wanted) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
}

function patch(parent, markup) {
  patchChildren(parent, element("template", { innerHTML: markup }).content);
}
