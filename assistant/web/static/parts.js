// The pieces that the MC's view and a player's share. Each shows its value in words or numbers too.

import { h, signed, title, unseen } from "./dom.js";

const TIERS = { miss: "Miss", partial: "Partial hit", full: "Full hit", advanced: "Advanced hit" };
const SPOTS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" }; // cells of a 3 by 3 grid
const DROP = "M8 1c2.5 4.5 7 8 7 12a7 7 0 0 1-14 0c0-4 4.5-7.5 7-12z";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const picture = (selector, box, ...shapes) => h(selector, { viewBox: box, "aria-hidden": "true" }, shapes);
const pips = (kind, count, of) =>
  h(
    `span.pips.${kind}`,
    { "aria-hidden": "true" },
    times(of, (n) => h(n < count ? "i.on" : "i")),
  );

export const section = (id, heading, ...children) =>
  h(
    "section",
    { id, tabindex: -1, "aria-labelledby": `${id}-title` },
    h("h2", { id: `${id}-title` }, heading),
    children,
  );

export function hunger(sheet) {
  const drops = times(5, (n) =>
    picture(n < sheet.hunger ? "svg.on" : "svg", "0 0 16 21", h("path", { d: DROP })),
  );
  return h("p.hunger", h("span.label", "Hunger "), h("b", sheet.hunger), h("span.drops", drops));
}

export function harm({ harm: { superficial, aggravated }, harm_boxes: boxes }) {
  const mark = (n) => (n < aggravated ? "i.aggravated" : n < aggravated + superficial ? "i.on" : "i");
  return h(
    "p.harm",
    h("span.label", "Harm "),
    h("b", superficial + aggravated),
    h(
      "span.pips.boxes",
      { "aria-hidden": "true" },
      times(boxes, (n) => h(mark(n))),
    ),
    unseen(` of ${boxes}: ${superficial} superficial, ${aggravated} aggravated`),
  );
}

export function surges(sheet, withScores) {
  const row = ([name, count]) =>
    h(
      `li.${name}`,
      h("span", title(name), withScores && [" ", h("b", signed(sheet.resonances[name]))]),
      pips("round", count, 5),
      unseen(`, ${count} ${count === 1 ? "surge" : "surges"}`),
    );
  return h("ul.surges", { "aria-label": "Surges" }, Object.entries(sheet.surges).map(row));
}

export function marks(sheet) {
  const items = [
    sheet.frenzy && h("li.alarm", "Frenzy"),
    sheet.alleviate.map((name) => h("li.alarm", `Alleviate ${name}`)),
    sheet.conditions.map((text) => h("li.condition", unseen("Condition: "), text)),
    sheet.holds.map((text) => h("li.hold", text)),
    sheet.bonuses.map((text) => h("li.bonus", text)),
    sheet.blush && h("li.bonus", "Blush of Life"),
  ]
    .flat()
    .filter(Boolean);
  return items.length > 0 && h("ul.marks", items);
}

export const figures = (pairs) =>
  h(
    "dl.figures",
    pairs.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );

export const soul = (sheet) =>
  figures([
    ["Humanity", sheet.humanity],
    ["Stains", sheet.stains],
    ["XP", sheet.xp],
  ]);

function die(face, kept) {
  const spot = (cell) => h("circle", { cx: 9 + 9 * (cell % 3), cy: 9 + 9 * Math.floor(cell / 3), r: 3.2 });
  const body = h("rect", { x: 1, y: 1, width: 34, height: 34, rx: 7 });
  return picture(kept ? "svg.die" : "svg.die.dropped", "0 0 36 36", body, [...SPOTS[face]].map(spot));
}

export function lastRoll({ roll }) {
  if (!roll) return section("roll", "Last roll", h("p.quiet", "No roll yet this scene."));
  const kept = [...roll.kept];
  const dice = roll.dice.map((face) => die(face, kept.includes(face) && kept.splice(kept.indexOf(face), 1)));
  return section(
    "roll",
    "Last roll",
    h("p.who", roll.title, roll.secret && [" ", h("span.tag", "Secret")]),
    h(
      `div.result.${roll.tier}`,
      h("b.total", roll.total),
      h("span.tier", " ", TIERS[roll.tier], roll.messy && h("small", ` Messy ${roll.messy}`)),
      h("span.dice", dice),
    ),
    h("p.arithmetic", roll.arithmetic),
  );
}

export function lists({ lists: open, questions = [], moves, role }) {
  const option = (tap, words, number, text) =>
    h(
      "li",
      { "data-key": words },
      tap("button.option", words, h("b", number), " ", h("span", text[0].toUpperCase() + text.slice(1))),
    );
  const tapper =
    (list) =>
    (selector, words, ...label) =>
      h(selector, { type: "button", "data-say": words, "data-list": list }, label);
  const group = (id, heading, ...children) =>
    h(
      "div.list",
      { "data-key": id, role: "group", "aria-labelledby": id },
      h("h3", { id }, heading),
      children,
    );

  const list = (each) => {
    const tap = tapper(each.id);
    const chooser = each.chooser === "mc" ? "MC picks" : role === "mc" ? `${each.character} picks` : "Pick";
    const about = [each.chooser === "mc" && each.character, moves[each.move]].filter(Boolean).join(", ");
    const tail = [" ", h("span.quiet", about), each.secret && [" ", h("span.tag", "Secret")]];
    if (each.owes_harm && role === "mc") {
      const amounts = [1, 2, 3, 4].map((amount) => tap("button", `${amount} harm`, `${amount} Harm`));
      return group(`harm-${each.id}`, [`How much Harm to ${each.character}?`, tail], h("p.buttons", amounts));
    }
    return group(
      `list-${each.id}`,
      [`${chooser} ${each.pick}`, tail],
      h(
        "ul",
        each.options.map(({ number, text }) => option(tap, `pick ${number}`, number, text)),
        each.extras.map(({ say, text }) => option(tap, `pick ${say}`, "Or", text)),
      ),
      role === "mc" &&
        h(
          "p.buttons",
          tap("button", "you choose", "At random"),
          tap("button", "something else", "Something else"),
          tap("button", "skip", "Skip"),
        ),
    );
  };
  const held = ({ move, options }, index) =>
    group(
      `questions-${index}`,
      ["Ask ", h("span.quiet", move)],
      h(
        "ul",
        options.map((text, n) => option(tapper(null), `I ask question ${n + 1} from ${move}`, n + 1, text)),
      ),
    );

  const groups = [...open.map(list), ...questions.map(held)];
  const panel = section("lists", "Open lists", groups.length ? groups : h("p.quiet", "Nothing to pick."));
  panel.classList.toggle("empty", !groups.length);
  return panel;
}

export function clock({ name, filled, segments }) {
  const point = (n) => {
    const angle = (2 * Math.PI * Math.min(n, segments - 0.001)) / segments;
    return `${(20 + 18 * Math.sin(angle)).toFixed(2)} ${(20 - 18 * Math.cos(angle)).toFixed(2)}`;
  };
  const wedge = (n) =>
    h(n < filled ? "path.on" : "path", {
      d: `M20 20L${point(n)}A18 18 0 ${+(segments === 1)} 1 ${point(n + 1)}z`,
    });
  return [
    picture("svg.clock", "0 0 40 40", times(segments, wedge)),
    h("span", name, " ", h("b", `${filled} of ${segments}`)),
  ];
}

export function chat(lines, heading, example) {
  const line = ({ id, status, heard, seat, text, brief, secret }) =>
    h(
      `li.${status}`,
      { "data-key": id },
      heard && h("p.heard", `${seat ?? "MC"}: ${heard}`),
      h("p", secret && [h("span.tag", "Secret"), " "], brief ?? text),
    );
  return section(
    "chat",
    heading,
    h(
      "div",
      { id: "log", tabindex: 0, role: "group", "aria-label": "What has happened" },
      h("ol", lines.map(line)),
    ),
    h(
      "form",
      { "data-submit": "command" },
      h("input", {
        id: "command",
        name: "text",
        "aria-label": "Command",
        placeholder: example,
        maxlength: 500,
        autocomplete: "off",
        autocapitalize: "off",
        autocorrect: "off",
        enterkeyhint: "send",
      }),
      h("button.primary", "Send"),
    ),
  );
}

export const dialogTitle = (text) =>
  h(
    "div.dialog-head",
    h("h2", { id: "dialog-title" }, text),
    h("button", { type: "button", "data-do": "close" }, "Close"),
  );
