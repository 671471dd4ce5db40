// Builds and updates the page. Strings only ever become text nodes, so no name can become markup.

const SVG_TAGS = new Set(["svg", "circle", "path", "rect"]);

/** h("button.primary", { "data-do": "close" }, "Close"). Children that are false, null or "" are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("data-key") ?? node.id ?? ""}`;

/** Makes the children of `old` match `fresh`, keeping each node that it can, so focus and typing stay put. */
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  const spare = new Map();
  for (const node of old.childNodes) spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  const kept = wanted.map((node) => spare.get(keyOf(node))?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, index) => {
    const placed = kept[index] ?? node;
    if (old.childNodes[index] !== placed) old.insertBefore(placed, old.childNodes[index] ?? null);
    if (placed === node || placed.isEqualNode(node)) return;
    if (node.nodeType === Node.TEXT_NODE) {
      placed.data = node.data;
      return;
    }
    if (placed.open) node.open = true; // a <details> that the user has opened
    for (const name of placed.getAttributeNames()) if (!node.hasAttribute(name)) placed.removeAttribute(name);
    for (const { name, value } of node.attributes) placed.setAttribute(name, value);
    patch(placed, node);
  });
}

/** If the focused control goes, as an answered list does, focus falls to the section around it. */
export function render(container, ...children) {
  const focused = document.activeElement;
  const around = focused?.parentElement?.closest("[tabindex='-1']:not([data-waits])");
  patch(container, h("div", ...children));
  if (focused && !focused.isConnected) {
    (around?.isConnected ? around : container.querySelector("[tabindex='-1']"))?.focus({
      preventScroll: true,
    });
  }
}

/** An open dialog covers the rest of the page and shuts it out, so what must stay on top moves into it. */
export function float(element) {
  const place = document.querySelector("dialog[open]") ?? document.body;
  if (element.parentNode !== place) place.append(element);
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const unseen = (text) => h("span.unseen", text);
