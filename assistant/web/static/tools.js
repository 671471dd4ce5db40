// Running the table: a name, a move, the write-up; and keeping it safe, which every screen can do.

import { hush } from "./aloud.js";
import { tap } from "./commands.js";
import { button, command, dialogTitle, sends } from "./controls.js";
import { open } from "./dialog.js";
import { capital, float, h, render, unseen } from "./dom.js";
import { actions, byId, submits } from "./page.js";

export const xCard = () => command("X card", "x_card");

const notice = byId("pause");
let wasPaused = false;

/** It lies over the page, so that nothing moves under a finger. */
export function drawPause({ paused, role }) {
  if (paused && !wasPaused) hush();
  wasPaused = paused;
  float(notice);
  render(
    notice,
    paused &&
      h(
        "div",
        h("p", h("b", "X card."), " Play is paused. Nobody has to say why."),
        role === "mc" && command("Resume play", "resume"),
      ),
  );
}

function boundaries({ boundaries: held, role }) {
  const item = ({ kind, text }) =>
    h(
      "li",
      { "data-key": text },
      h("p", h("span.label", `${capital(kind)} `), text),
      role === "mc" &&
        button(["Remove", unseen(`: ${text}`)], {
          ...sends(`remove a ${kind}`, { intent: "remove_boundary", slots: { text, what: kind } }),
          class: "slight",
        }),
    );
  const label = "What should stay out?";
  return [
    h("p.quiet", "A line never comes up. A veil happens out of sight. Nobody is told who added one."),
    h(
      "form",
      { "data-submit": "boundary" },
      h("input", { name: "text", type: "text", maxlength: 200, "aria-label": label, placeholder: label, autocomplete: "off" }),
      h("button", { value: "line" }, "Add a line"),
      h("button", { value: "veil" }, "Add a veil"),
    ),
    h("ul.notes", { tabindex: -1 }, held.map(item)),
  ];
}

const download = (label, query) => h("a.file", { href: `/api/story?${query}`, download: "" }, label);

const tools = ({ state }) => [
  dialogTitle("Table tools"),
  h(
    "p.buttons",
    command("A name", "give_name"),
    command("An MC move", "mc_move"),
    command("The NPCs", "npcs"),
    command("Spotlight", "spotlight"),
  ),
  h("h3", "Write up the night"),
  h("p.buttons", download("Save as a page", "form=html"), download("Save as Markdown", "form=md")),
  h("h3", "Lines and veils"),
  boundaries(state),
];

Object.assign(actions, {
  tools: () => open(tools, { stays: true }),
  boundaries: () => open(({ state }) => [dialogTitle("Lines and veils"), boundaries(state)], { stays: true }),
});

submits.boundary = ({ elements: { text: input } }, submitter) => {
  const [text, what] = [input.value.trim(), submitter?.value ?? "line"];
  input.value = "";
  return text && tap({ text: `add a ${what}`, intent: "add_boundary", slots: { text, what } });
};
