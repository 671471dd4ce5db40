// The parts of a sheet, in the looks that the pack gives them. Each shows its value in words or numbers too.

import { h, signed, unseen } from "./dom.js";
import { picture, times } from "./pictures.js";

const DROP = "M8 1c2.5 4.5 7 8 7 12a7 7 0 0 1-14 0c0-4 4.5-7.5 7-12z";

const number = (gauge) => (gauge.signed ? signed(gauge.level) : gauge.level);
const worded = (gauge) => (gauge.of == null ? number(gauge) : `${gauge.level} of ${gauge.of}`);

function drawn({ shape, level, of, parts }) {
  // Of a group's boxes, those of its later tracks are solid and come first.
  const solid = level - (parts[0]?.[1] ?? level);
  const one = (n) =>
    shape === "drops"
      ? picture(n < level ? "svg.on" : "svg", "0 0 16 21", h("path", { d: DROP }))
      : h(n < solid ? "i.solid" : n < level ? "i.on" : "i");
  const all = times(of, one);
  const across = Math.min(6, Math.ceil(of / 2));
  const inRows = () =>
    times(Math.ceil(of / across), (n) => h("span", all.slice(n * across, (n + 1) * across)));
  return h(`span.${shape}`, { "aria-hidden": "true" }, shape === "boxes" ? inRows() : all);
}

export function vitals({ gauges }) {
  const vital = (gauge) =>
    h(
      `p.${gauge.colour ?? "plain"}`,
      h("span.label", `${gauge.label} `),
      h("b", number(gauge)),
      gauge.shape === "number"
        ? gauge.of != null && h("span.quiet", ` of ${gauge.of}`)
        : [drawn(gauge), unseen(` of ${gauge.of}`)],
      gauge.parts.length > 0 &&
        unseen(`: ${gauge.parts.map(([name, level]) => `${level} ${name}`).join(", ")}`),
    );
  const large = gauges.filter((each) => each.size === "large");
  return large.length > 0 && h("div.vitals", large.map(vital));
}

const lesser = (gauges, whole) =>
  gauges.filter((each) => each.size === "usual" || (whole && each.size === "small"));

/** `whole` includes what is left off the MC's cards. */
export function gauges(card, whole) {
  const one = (gauge) =>
    h(
      `li.${gauge.colour ?? "plain"}`,
      h("span", gauge.label),
      drawn(gauge),
      unseen(
        [",", gauge.level, "of", gauge.of, gauge.group?.toLowerCase?.()]
          .filter((e) => e || e === 0)
          .join(" "),
      ),
    );
  const shown = lesser(card.gauges, whole).filter((each) => each.shape !== "number");
  return shown.length > 0 && h("ul.gauges", shown.map(one));
}

const pairs = (all) =>
  all.length > 0 &&
  h(
    "dl.figures",
    all.map(([name, value]) => h("div", h("dt", name), " ", h("dd", value))),
  );

export const figures = (card, whole) =>
  pairs(
    lesser(card.gauges, whole)
      .filter((each) => each.shape === "number")
      .map((each) => [each.label, worded(each)]),
  );

export const scores = (card) =>
  card.scores.map((row) => pairs(row.map(([name, score]) => [name, signed(score)])));

export function marks(card) {
  const mark = ({ heading, text, colour }) =>
    h(`li.${colour ?? "plain"}`, heading && h("span.quiet", `${heading}: `), text);
  const shown = card.marks.filter((each) => !each.small);
  return shown.length > 0 && h("ul.marks", shown.map(mark));
}

export function profile(card) {
  const line = ({ heading, text }) => h("li", heading && h("span.label", `${heading} `), text);
  const shown = card.marks.filter((each) => each.small);
  return shown.length > 0 && h("ul.profile", shown.map(line));
}

export const alarmed = (card) => card.marks.some((each) => each.colour === "red");
