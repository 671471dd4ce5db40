// The MC's notes: making, finding, marking and deleting them.

import { tap } from "./commands.js";
import { button, command, dialogTitle, sends } from "./controls.js";
import { open, opened } from "./dialog.js";
import { h, unseen } from "./dom.js";
import { actions, draw, submits } from "./page.js";

const NOTES_SHOWN = 200;

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function note({ text, night, secret }) {
  const does = (label, slots) =>
    button([label, unseen(`: ${text}`)], {
      ...sends(`${label.toLowerCase()}: a note`, { intent: "note", slots: { text, ...slots } }),
      class: "slight",
    });
  return h(
    "li",
    { "data-key": text },
    h("p", h("span.label", `Night ${night} `), text, " ", h("span.tag", secret ? "Private" : "In the story")),
    does(secret ? "Add to the story" : "Make private", { keep: true, story: secret }),
    does("Delete", { drop: true }),
  );
}

function notes({ state }, { sought = "" }) {
  const words = fold(sought).split(/\s+/);
  const found = state.notes.filter(({ text }) => words.every((word) => fold(text).includes(word)));
  const field = (label, attributes) =>
    h("input", { "aria-label": label, placeholder: label, autocomplete: "off", ...attributes });
  return [
    dialogTitle("Notes", command("Undo", "undo", {}, "undo")),
    h("form", { "data-submit": "note" }, field("New note", { name: "text", maxlength: 500 }), h("button.primary", "Save")),
    h("p.buttons", command("Previously on", "previously")),
    h("p.quiet", "A note is private until you add it to the story, which players can hear and read."),
    h("p", field("Search the notes", { type: "search", id: "sought" })),
    h("ul.notes", { tabindex: -1 }, found.slice(-NOTES_SHOWN).reverse().map(note)),
    sought && !found.length && h("p.quiet", "No note has those words."),
    found.length > NOTES_SHOWN && h("p.quiet", "Search to find older ones."),
  ];
}

actions.notes = () => open(notes, { stays: true });

submits.note = ({ elements: { text: input } }) => {
  const text = input.value.trim();
  input.value = "";
  return text && tap({ text: "a note", intent: "note", slots: { text } });
};

document.addEventListener("input", ({ target }) => {
  if (target.id !== "sought") return;
  opened.sought = target.value;
  draw();
});
