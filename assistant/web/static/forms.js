// The dialog of a move or a button: its fields, then the ways that send it.

import { show } from "./answers.js";
import { tap } from "./commands.js";
import { get } from "./connection.js";
import { button, dialogTitle } from "./controls.js";
import { open, opened } from "./dialog.js";
import { h, signed } from "./dom.js";
import { actions, draw, submits } from "./page.js";

const MOST_LETTERS = 30; // in a row of buttons; a longer choice is a drop-down list

/** Only what is certain reads 0% or 100%. */
function percent(share) {
  const sure = Math.abs(share - Math.round(share)) < 1e-9;
  return `${sure ? Math.round(100 * share) : Math.min(99, Math.max(1, Math.round(100 * share)))}%`;
}

function chip(label, slot, value, said) {
  const on = said[slot] === value;
  return button(label, {
    "data-do": "choose",
    "data-slot": slot,
    "data-value": JSON.stringify(on ? null : value),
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

function form(_, { title, about, fields, ways, said, query }) {
  const way = ({ label, score, colour, note, odds, text, group }, index) => [
    group && group !== ways[index - 1]?.group && h("li", { "data-key": group }, h("h3", group)),
    h(
      `li.${colour ?? "plain"}`,
      { "data-key": label },
      h(
        "button",
        { value: index },
        h("span.way", label, score != null && ` ${signed(score)}`, note && [" ", h("span.note", note)]),
        odds && chances(odds),
        text && h("small.text", " ", text),
      ),
    ),
  ];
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
function filledIn({ title, fields, ways, said, query }, element, submitter) {
  const way = ways[submitter?.value ?? 0];
  const typed = [...new FormData(element)]
    .map(([slot, text]) => [slot, text.trim()])
    .filter(([, text]) => text);
  // A choice can lapse, as an archetype does with its playbook.
  const stands = ([slot, value]) =>
    fields.some((each) => each.slot === slot && (each.kind === "switch" || each.options.some(([, one]) => one === value)));
  const given = { ...Object.fromEntries(Object.entries(said).filter(stands)), ...Object.fromEntries(typed) };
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

function choose(slot, value) {
  opened.said = { ...opened.said, [slot]: value };
  if (value == null) delete opened.said[slot];
  draw();
  opened.reload();
}

Object.assign(actions, {
  choose: ({ slot, value }) => choose(slot, JSON.parse(value)),
  form: (data) =>
    open(form, { query: JSON.parse(data.form), said: {}, back: opened?.stays ? opened : null }, ({ query, said }) =>
      get("form", { ...query, said: JSON.stringify(said) }),
    ),
});

submits.form = (element, submitter) => {
  const { wanting, ...command } = filledIn(opened, element, submitter);
  return wanting ? show([{ status: "refused", text: `${wanting}: choose one first.` }]) : tap(command);
};

document.addEventListener("change", ({ target }) => {
  if (target.dataset.slot) choose(target.dataset.slot, JSON.parse(target.value || "null"));
});
