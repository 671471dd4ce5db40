// The MC's view: the whole table on one screen.

import { button, command, section, sends } from "./controls.js";
import { capital, h, unseen } from "./dom.js";
import { firstNight } from "./first-night.js";
import "./invitation.js";
import "./notes.js";
import { send } from "./outbox.js";
import { actions, draw, page } from "./page.js";
import { cardsOf, chat, fight, gathering, lastRoll, links, named, nameOf } from "./parts.js";
import { clock, phone as handset } from "./pictures.js";
import { offers } from "./offers.js";
import { prompts } from "./prompts.js";
import { alarmed, figures, gauges, marks, vitals } from "./sheets.js";
import { xCard } from "./tools.js";
import { speakerButton } from "./voices.js";

function card(sheet, state) {
  const { id, name, kind, hidden } = sheet;
  const opens = (label, view) => button(named(label, name), { "data-do": view, "data-id": id });
  const verb = hidden ? "Reveal" : "Hide";
  const reveal = { intent: "reveal", slots: { character: name, drop: !hidden } };
  const tools = h(
    "p.tools",
    kind === "npc" && button(named(verb, name), sends(`${verb.toLowerCase()} ${name}`, reveal)),
    opens("Act", "act"),
    opens("Edit", "edit"),
  );
  const phone = state.seated.includes(name) && [handset(), unseen(", on a phone")];
  return h(
    `article.card.${kind}${alarmed(sheet) ? ".alarmed" : ""}${hidden ? ".unrevealed" : ""}`,
    { "data-key": id, "aria-current": state.fight?.turn === name && "true" },
    h(
      "div.card-head",
      h("h3", nameOf(sheet), phone),
      hidden && h("span.tag", "Hidden"),
      kind === "character" && tools,
    ),
    vitals(sheet),
    gauges(sheet),
    marks(sheet),
    figures(sheet),
    kind !== "character" && tools,
  );
}

function microphone(mic) {
  if (!mic) return h("p.mic.quiet", "No microphone is listening.");
  const heard = mic.heard
    ? [h("q", mic.heard), mic.why && h("span.quiet", ` Ignored: ${mic.why}`)]
    : "Listening";
  return h(
    "div.mic",
    button(mic.muted ? "Unmute" : "Mute", { "data-do": "mute", class: mic.muted && "alarm" }),
    speakerButton(mic.voices),
    h("meter", {
      min: -60,
      max: 0,
      value: mic.muted ? -60 : mic.level,
      "aria-label": "Microphone level, in decibels",
    }),
    h("p", unseen("Microphone: "), mic.muted ? "Muted" : heard),
  );
}

const doubted = ({ id, heard, words }) =>
  h(
    "div.flag",
    { "data-key": "doubt" },
    h("p", h("b", capital(words), "?"), " ", h("q.quiet", heard)),
    command("Do that", "do_that", { asked: id }),
  );

const watched = ({ entry, seat, text }) =>
  h(
    "div.flag.watched",
    { "data-key": entry },
    h("p", h("b", `From ${seat}'s phone: `), text),
    button("Seen", { "data-do": "seen", "data-entry": entry }),
  );

export function mcView() {
  const { state, log, mic, doubt } = page;
  const [people, foes, groups] = ["character", "npc", "group"].map((kind) =>
    cardsOf(state, kind).map((each) => card(each, state)),
  );
  const tick = (each) =>
    h(
      "li",
      { "data-key": each.name },
      button(
        [
          unseen("Tick "),
          clock(each),
          h("span", each.name, " ", h("b", `${each.filled} of ${each.segments}`)),
        ],
        sends(`tick ${each.name}`, { intent: "tick_clock", slots: { clock: each.name } }),
      ),
    );
  return h(
    "div.mc",
    { "data-key": "mc" },
    h(
      "header",
      h("h1", `Night ${state.night}`, h("span.quiet", ` Scene ${state.scene}`)),
      microphone(mic),
      h(
        "p.buttons",
        command("Undo", "undo", {}, "undo"),
        command("Redo", "redo", {}, "redo"),
        button("Run the game", { "data-do": "run" }),
        button("Notes", { "data-do": "notes" }),
        button("Tools", { "data-do": "tools" }),
        xCard(),
        button("Invite", { "data-do": "invite" }),
      ),
    ),
    h(
      "main",
      h(
        "div.table",
        fight(state),
        gathering(state),
        h(
          "div.board",
          { "data-key": "board" },
          firstNight(),
          foes.length > 0 && section("foes", "Foes and others", foes),
          people.length > 0 && section("party", `The ${state.game.party}`, h("div.cards", people)),
          h("div.links", links(state)),
        ),
        h(
          "div.foot",
          { "data-key": "foot" },
          people.length > 0 && groups,
          state.clocks.length > 0 && section("clocks", "Clocks", h("ul", state.clocks.map(tick))),
        ),
      ),
      h(
        "div.side",
        lastRoll(state),
        prompts(page),
        offers(state),
        h("div.flags", { tabindex: -1 }, doubt && doubted(doubt), log.unseen().map(watched)),
        chat(page, "Log", "Type a command, or “help”"),
      ),
    ),
  );
}

Object.assign(actions, {
  mute: () => send("mute", { muted: !page.mic.muted }, page.mic.muted ? "unmute" : "mute"),
  seen({ entry }) {
    page.log.see(entry);
    draw();
  },
});
