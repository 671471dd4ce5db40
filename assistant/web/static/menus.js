// The dialogs that hold more buttons. Every one sends an ordinary command, so all of it can be undone.

import { attempt, show } from "./answers.js";
import { get, upload } from "./connection.js";
import { button, command, dialogTitle, grid, moves, row, sends } from "./controls.js";
import { open } from "./dialog.js";
import { h } from "./dom.js";
import "./forms.js";
import { during } from "./outbox.js";
import { actions, page } from "./page.js";
import { named, nameOf } from "./parts.js";
import { marks, profile } from "./sheets.js";
import { answered } from "./talk.js";

const IMPORT_MS = 60000;

export const playing = (buttons) => buttons.filter((each) => !each.edits);

function stepper(label, value, tap, down = { shift: -1 }, up = { shift: 1 }) {
  const step = (verb, sign, more) =>
    button(sign, {
      ...sends([tap.slots.character, `${verb.toLowerCase()} ${label}`].filter(Boolean).join(": "), tap, more),
      "data-steps": true,
      "aria-label": `${verb} ${label}`,
    });
  return [h("span", label), h("span.stepper", step("Lower", "−", down), h("b", value), step("Raise", "+", up))];
}

const rows = (heading, ...items) => h("div", { "data-key": heading }, h("h3", heading), h("ul.rows", items));

function editor({ state }, { id, steppers, buttons }) {
  const card = state.cards.find((each) => each.id === id);
  const each = ({ label, value, tap }) => h("li", stepper(label, value, tap));
  return (
    card && [
      dialogTitle(nameOf(card), state.role === "mc" && command("Undo", "undo", {}, "undo")),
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

function acts({ state }, { id, makes, buttons }) {
  const card = state.cards.find((each) => each.id === id);
  if (!card) return null;
  return [
    dialogTitle(nameOf(card)),
    moves(makes),
    row(playing(buttons)),
  ];
}

export const importer = () =>
  h("label.file", "Import a file", h("input.unseen", { type: "file", "data-import": true, "data-key": "file" }));

function running({ state }) {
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
    h("p.buttons", importer(), button("First night", { "data-do": "step", "data-step": 0 })),
    state.clocks.length > 0 && rows("Clocks", state.clocks.map(clock)),
  ];
}

/** A sheet's menu. It asks by the sheet's name of the moment, and closes if the sheet has gone. */
const openMenu = (view, id, more) =>
  open(view, { id: Number(id), ...more }, async (mine) => {
    const card = page.state.cards.find((each) => each.id === mine.id);
    return card && get("menu", { character: card.name });
  });

Object.assign(actions, {
  act: ({ id }) => openMenu(acts, id),
  edit: ({ id }) => openMenu(editor, id, { stays: true }),
  run: () => open(running),
});

async function importFile(input) {
  const [file] = input.files;
  const sent = upload("import", { name: file.name }, file, IMPORT_MS).finally(() => (input.value = ""));
  const answer = await during(file.name, sent);
  // Its first line comes with the stream, so only the warnings are left to show.
  const text = answer.status === "done" ? answer.text.split("\n").slice(1).join("\n") : answer.text;
  if (text) show([{ ...answer, text }], { long: true });
  answered(answer);
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.import !== undefined && target.files.length) attempt(() => importFile(target));
});
