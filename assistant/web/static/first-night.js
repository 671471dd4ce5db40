// A new table's five steps, above the MC's cards. Each is an ordinary tap, and each can be skipped.

import { attempt } from "./answers.js";
import { tap } from "./commands.js";
import { upload } from "./connection.js";
import { button, command, offered, section, sends } from "./controls.js";
import { close } from "./dialog.js";
import { h } from "./dom.js";
import { importer } from "./menus.js";
import { during } from "./outbox.js";
import { actions, byId, draw, page } from "./page.js";
import { cardsOf } from "./parts.js";

const STORE = "first night";
const READ = /\.(pdf|md|markdown|json|ya?ml)$/i;
const OF_A_MODULE = /\.l?db$|^CURRENT$|^MANIFEST-|(config|sheet).*\.(m?js|toml|txt)$/i; // its packs and its dice
const PASSED_OVER = /\/(node_modules|\.[^/]*)\//;
const READING_MS = 5 * 60000;

let report = null; // of the last game that was made from files

const picker = (label, attributes) =>
  h("label.file", label, h("input.unseen", { type: "file", "data-game": true, ...attributes }));

function game({ state: { first_night: night } }) {
  if (!night.games.length) return [h("p", `This campaign plays ${night.game}, and has characters for it.`)];
  const choice = ({ name, chosen }) =>
    button(name, {
      ...sends(`play ${name}`, { intent: "choose_game", slots: { name } }),
      "aria-pressed": String(chosen),
      "data-key": name,
    });
  return [
    h("p.buttons", night.games.map(choice)),
    h("p", "Or bring another Powered by the Apocalypse game. Its files stay on this computer."),
    h(
      "p.buttons",
      picker("Its moves, as PDF or Markdown", { multiple: true, accept: ".pdf,.md,.markdown" }),
      picker("Its Foundry module's folder", { webkitdirectory: true }),
    ),
    report && h("p.report", { tabindex: 0, role: "status" }, report),
  ];
}

function characters({ state }) {
  const { party } = state.game;
  return [
    h("p", "Make each player's character, or bring them all in from a spreadsheet."),
    h(
      "p.buttons",
      state.buttons.filter((each) => each.form?.button === "add_character").map((each) => offered(each)),
      importer(),
      state.sample.length > 0 && command(`Use the sample ${party}`, "sample"),
    ),
    state.sample.length > 0 && h("p.quiet", `The sample is ready to play: ${state.sample.join(", ")}.`),
  ];
}

const phones = ({ state: { seated } }) => [
  h("p", "Players can see their sheets, tap and speak on their own phones. They need no app."),
  h("p.buttons", button("Invite phones", { "data-do": "invite" })),
  h("p.quiet", seated.length ? `On a phone: ${seated.join(", ")}.` : "Nothing is shared until you say so."),
];

const voices = () => [
  h("p", "When it knows each voice, a player can say “I” from any chair. It takes ten seconds each."),
  h("p.buttons", button("Learn voices", { "data-do": "voices" })),
  h("p.quiet", "Only a voiceprint is kept, on this computer, and never the sound."),
];

const roll = ({ state, mic }) =>
  state.roll
    ? [h("p", `That is all it takes: ${state.roll.title}, ${state.roll.total}. Undo takes it back.`)]
    : [
        h("p", mic && !mic.muted ? "Say this aloud:" : "Tap Talk, below, and say:"),
        h("p.say", h("q", state.first_night.roll)),
        h("p.quiet", "Or type it under the log, or tap Act on a card."),
      ];

const STEPS = [
  ["Game", "Which game?", game, () => true],
  ["Characters", "Who is playing?", characters, ({ state }) => cardsOf(state, "character").length],
  ["Phones", "Phones", phones, ({ state }) => state.seated.length],
  ["Voices", "Voices", voices, () => true],
  ["First roll", "A first roll", roll],
];

/** It begins by itself on a campaign with no characters, and keeps its place across a reload. */
function stepNow({ state }) {
  const saved = sessionStorage.getItem(STORE);
  const empty = !cardsOf(state, "character").length;
  if (saved === null && empty) sessionStorage.setItem(STORE, 0);
  if (saved === "over") return empty ? 1 : null;
  return saved === null && !empty ? null : Number(saved);
}

export function firstNight() {
  const at = stepNow(page);
  if (at === null) return null;
  const [, heading, body, isDone] = STEPS[at];
  const go = (label, step, more) => button(label, { "data-do": "step", "data-step": step, ...more });
  return section(
    "first-night",
    "First night",
    h(
      "ol.stages",
      STEPS.map(([name], step) =>
        h("li", go([step + 1, h("span", `. ${name}`)], step, { "aria-current": step === at && "step" })),
      ),
    ),
    h("h3", { id: "step", tabindex: -1 }, heading),
    h("div.step", { "data-key": at }, body(page)),
    h(
      "p.buttons",
      isDone
        ? go(isDone(page) ? "Next" : "Skip", at + 1, { class: "primary" })
        : go("Start playing", "over", { class: "primary" }),
      isDone && cardsOf(page.state, "character").length > 0 && go("Skip the rest", "over"),
    ),
  );
}

actions.step = ({ step }) => {
  sessionStorage.setItem(STORE, step);
  close();
  byId("step")?.focus();
};

/** One upload holds a line that lists the files, and then their bytes. */
async function makeGame(input) {
  const chosen = [...input.files];
  const path = (file) => file.webkitRelativePath || file.name;
  const files = chosen.filter(
    (file) => (READ.test(file.name) || OF_A_MODULE.test(file.name)) && !PASSED_OVER.test(path(file)),
  );
  const name = path(chosen[0]).split("/")[0].replace(READ, "");
  const contents = JSON.stringify({ name, files: files.map((file) => [path(file), file.size]) });
  input.value = "";
  const made = await during(name, upload("game", {}, new Blob([contents, "\n", ...files]), READING_MS));
  report = made.report.join("\n");
  draw();
  await tap({ text: `play ${made.name}`, intent: "choose_game", slots: { name: made.name } });
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.game !== undefined && target.files.length) attempt(() => makeGame(target));
});
