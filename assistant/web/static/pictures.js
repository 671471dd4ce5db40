// Dice, clocks and a phone, drawn.

import { h } from "./dom.js";

const SPOTS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" }; // cells of a 3 by 3 grid

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const picture = (selector, box, ...shapes) =>
  h(selector, { viewBox: box, "aria-hidden": "true" }, shapes);

export function die(face, kept = true) {
  const spot = (cell) => h("circle", { cx: 9 + 9 * (cell % 3), cy: 9 + 9 * Math.floor(cell / 3), r: 3.2 });
  const body = h("rect", { x: 1, y: 1, width: 34, height: 34, rx: 7 });
  return picture(kept ? "svg.die" : "svg.die.dropped", "0 0 36 36", body, [...SPOTS[face]].map(spot));
}

export function clock({ filled, segments }) {
  const point = (n) => {
    const angle = (2 * Math.PI * Math.min(n, segments - 0.001)) / segments;
    return `${(20 + 18 * Math.sin(angle)).toFixed(2)} ${(20 - 18 * Math.cos(angle)).toFixed(2)}`;
  };
  const wedge = (n) =>
    h(n < filled ? "path.on" : "path", {
      d: `M20 20L${point(n)}A18 18 0 ${+(segments === 1)} 1 ${point(n + 1)}z`,
    });
  return picture("svg.clock", "0 0 40 40", times(segments, wedge));
}

export const phone = () =>
  picture(
    "svg.phone",
    "0 0 12 20",
    h("rect", { x: 1, y: 1, width: 10, height: 18, rx: 2 }),
    h("path", { d: "M4 16h4" }),
  );
