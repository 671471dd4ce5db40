// The dialog of a move or a button: its fields, then the ways that send it.

import { button, dialogTitle } from "./controls.js";
import { h, signed } from "./dom.js";

const MOST_LETTERS = 30; // in a row of buttons; a longer choice is a drop-down list

const percent = (share) => `${Math.round(100 * share)}%`;

function chip(label, slot, value, said) {
  const on = said[slot] === value;
  return button(label, {
    "data-do": "choose",
    "data-slot": slot,
    "data-value": JSON.stringify(on ? null : value),
    "data-steps": true,
    "data-key": label,
    "aria-pressed": String(on),
  });
}

function field({ slot, label, kind, options, needed }, said) {
  const id = `field-${slot}`;
  const listed = kind === "text" || options.map(([text]) => text).join("  ").length > MOST_LETTERS;
  const choice = ([text, value]) =>
    h("option", { value: JSON.stringify(value), selected: said[slot] === value }, text);
  return h(
    "div.field",
    { "data-key": slot, role: !listed && "group", "aria-labelledby": !listed && id },
    listed ? h("label.label", { for: id }, label) : h("span.label", { id }, label),
    kind === "text"
      ? h("input", { id, name: slot, maxlength: 200, autocomplete: "off", required: needed })
      : listed
        ? h(
            "select",
            { id, "data-slot": slot, required: needed },
            h("option", { value: "" }, "—"),
            options.map(choice),
          )
        : h(
            "p.buttons",
            options.map(([text, value]) => chip(text, slot, value, said)),
          ),
  );
}

const chances = ({ miss = 0, partial = 0, full = 0, advanced = 0 }) => [
  h("span.chance", " ", h("b", percent(1 - miss)), " to hit"),
  h("small", ` Miss ${percent(miss)}, partial ${percent(partial)}, full ${percent(full + advanced)}`),
  h("meter", { value: 1 - miss, "aria-hidden": "true" }),
];

export function form(_, { title, about, fields, ways, said, query }) {
  const way = ({ label, score, colour, note, odds }, index) =>
    h(
      `li.${colour ?? "plain"}`,
      { "data-key": label },
      h(
        "button",
        { value: index },
        h("span.way", label, score != null && ` ${signed(score)}`, note && [" ", h("span.note", note)]),
        odds && chances(odds),
      ),
    );
  const switches = fields.filter((each) => each.kind === "switch");
  return [
    dialogTitle(title),
    about && h("p.quiet", about),
    h(
      "form.asks",
      { "data-submit": "form", "data-key": JSON.stringify(query), tabindex: -1 },
      fields.filter((each) => each.kind !== "switch").map((each) => field(each, said)),
      switches.length > 0 &&
        h(
          "p.buttons",
          switches.map(({ label, slot }) => chip(label, slot, true, said)),
        ),
      h("ul.ways", ways.map(way)),
    ),
  ];
}

/** The command that a submitted form stands for, or the label of a field that it still needs. */
export function filledIn({ title, fields, ways, said, query }, element, submitter) {
  const way = ways[submitter?.value ?? 0];
  const typed = [...new FormData(element)]
    .map(([slot, text]) => [slot, text.trim()])
    .filter(([, text]) => text);
  const given = { ...said, ...Object.fromEntries(typed) };
  const wanting = fields.find(({ slot, needed }) => needed && !(slot in given));
  if (wanting) return { wanting: wanting.label };
  const words = ({ slot, label, kind, options }) =>
    kind === "switch" ? label : (options.find(([, value]) => value === given[slot])?.[0] ?? given[slot]);
  const parts = new Set([
    query.character,
    title,
    way.label,
    ...fields.filter(({ slot }) => slot in given).map(words),
  ]);
  const text = [...parts].filter(Boolean).join(", ").slice(0, 500);
  return { text, intent: way.tap.intent, slots: { ...given, ...way.tap.slots } };
}
