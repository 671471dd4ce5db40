// The MC's sheet editor. Every control sends the command that the MC could have said, so all of it can be undone.

import { h, title, unseen } from "./dom.js";
import { dialogTitle } from "./parts.js";

export function editor({ state }, { name }) {
  const sheet = state.characters.find((each) => each.name === name);
  if (!sheet) return null;

  const tap = (words, ...label) => h("button", { type: "button", "data-say": words }, label);
  const stepper = (label, value, what = label.toLowerCase()) => {
    const step = (by, sign, verb) =>
      h(
        "button",
        {
          type: "button",
          "data-say": `set ${name}'s ${what} to ${value + by}`,
          "data-steps": true,
          "aria-label": `${verb} ${what}`,
        },
        sign,
      );
    return h("li", h("span", label), step(-1, "−", "Lower"), h("b", value), step(1, "+", "Raise"));
  };
  const group = (heading, ...rows) => h("div", h("h3", heading), h("ul.rows", rows));
  const each = (values, suffix = "") =>
    Object.entries(values).map(([key, value]) => stepper(title(key), value, key + suffix));
  const field = (label, start) =>
    h(
      "li",
      { "data-key": label },
      h(
        "form",
        { "data-submit": "command", "data-start": start },
        h("input", {
          name: "text",
          "aria-label": label,
          placeholder: label,
          maxlength: 200,
          autocomplete: "off",
        }),
        h("button", "Save", unseen(` ${label.toLowerCase()}`)),
      ),
    );
  const item = (text, verb, words) =>
    h("li", { "data-key": text }, h("span", text), tap(words, verb, unseen(` ${text}`)));

  return [
    dialogTitle(name),
    h(
      "div.editor",
      { tabindex: -1 },
      group(
        "Tracks",
        stepper("Hunger", sheet.hunger),
        stepper("Humanity", sheet.humanity),
        stepper("Stains", sheet.stains),
        stepper("XP", sheet.xp),
      ),
      group("Surges", each(sheet.surges, " surges")),
      group("Resonances", each(sheet.resonances)),
      group("Stats", each(sheet.stats)),
      group(
        "Harm and conditions",
        each(sheet.harm, " harm"),
        sheet.conditions.map((text) => item(text, "Remove", `${name} loses the condition ${text}`)),
        field("New condition", `${name} gains the condition `),
      ),
      group(
        "Resources and name",
        sheet.resources.map((text) =>
          sheet.crossed.includes(text)
            ? item(text, "Restore", `${name} restores ${text}`)
            : item(text, "Cross out", `${name} crosses out ${text}`),
        ),
        field("New resource", `${name} gains the resource `),
        field("New name", `rename ${name} to `),
      ),
    ),
  ];
}
