// The dialogs that hold more buttons. Every one sends an ordinary command, so all of it can be undone.

import { button, command, dialogTitle, grid, offered, row, secretTag, sends } from "./controls.js";
import { h } from "./dom.js";
import { named, nameOf } from "./parts.js";
import { marks, profile } from "./sheets.js";

const NOTES_SHOWN = 200;

export const playing = (buttons) => buttons.filter((each) => !each.edits);
export const bareRoll = (character) => ({ label: "Just roll", form: { move: "", character } });

function stepper(label, value, tap, down = { shift: -1 }, up = { shift: 1 }) {
  const step = (verb, sign, more) =>
    button(sign, {
      ...sends([tap.slots.character, `${verb.toLowerCase()} ${label}`].filter(Boolean).join(": "), tap, more),
      "data-steps": true,
      "aria-label": `${verb} ${label}`,
    });
  return [h("span", label), step("Lower", "−", down), h("b", value), step("Raise", "+", up)];
}

const rows = (heading, ...items) => h("div", { "data-key": heading }, h("h3", heading), h("ul.rows", items));

export function editor({ state }, { id, steppers, buttons }) {
  const card = state.cards.find((each) => each.id === id);
  const each = ({ label, value, tap }) => h("li", stepper(label, value, tap));
  return (
    card && [
      dialogTitle(nameOf(card)),
      h(
        "div.editor",
        { tabindex: -1 },
        steppers.map(({ heading, rows: all }) => rows(heading, all.map(each))),
      ),
      h("div", { tabindex: -1 }, row(buttons.filter((one) => one.edits))),
      marks(card),
      profile(card),
    ]
  );
}

export function acts({ state }, { id, makes, buttons }) {
  const card = state.cards.find((each) => each.id === id);
  if (!card) return null;
  const { name, kind } = card;
  const secret = state.roll?.secret && state.roll.character === name;
  return [
    dialogTitle(nameOf(card)),
    makes.length > 0 && grid(kind === "character" ? [...makes, bareRoll(name)] : makes),
    row(playing(buttons)),
    secret && h("p", command("Reveal the secret roll", "reveal", { character: name })),
  ];
}

export const importer = () =>
  h("label.file", "Import a file", h("input.unseen", { type: "file", "data-key": "file" }));

export function running({ state }) {
  const clock = ({ name, filled, segments }) =>
    h(
      "li",
      { "data-key": name },
      stepper(
        name,
        `${filled}/${segments}`,
        { intent: "tick_clock", slots: { clock: name } },
        { back: true },
        {},
      ),
      button(
        named("Remove", name),
        sends(`remove ${name}`, { intent: "remove_clock", slots: { clock: name } }),
      ),
    );
  return [
    dialogTitle("Run the game"),
    grid(state.buttons),
    h("p.buttons", importer()),
    state.clocks.length > 0 && rows("Clocks", state.clocks.map(clock)),
  ];
}

export function notes({ state }) {
  const note = ({ text, night, secret }) =>
    h("li", h("span.label", `Night ${night} `), text, secretTag(secret));
  return [
    dialogTitle("Notes"),
    h(
      "form",
      { "data-submit": "note" },
      h("input", {
        name: "text",
        "aria-label": "New note",
        placeholder: "New note",
        maxlength: 500,
        autocomplete: "off",
      }),
      h("button.primary", "Save"),
    ),
    h("p.buttons", command("Previously on", "previously")),
    h("ul.profile", state.notes.slice(-NOTES_SHOWN).reverse().map(note)),
    state.notes.length > NOTES_SHOWN &&
      h("p.quiet", "For older ones, ask “what do we know about” something."),
  ];
}

/** What a campaign with no characters offers. */
export function welcome(state) {
  const { party } = state.game;
  return h(
    "div.welcome",
    h("h3", "Who is playing?"),
    state.sample.length > 0 && h("p.quiet", `The sample ${party} is ready: ${state.sample.join(", ")}.`),
    h(
      "p.buttons",
      state.sample.length > 0 && command(`Use the sample ${party}`, "sample"),
      importer(),
      state.buttons.filter((each) => each.form?.button === "add_character").map((each) => offered(each)),
    ),
  );
}
