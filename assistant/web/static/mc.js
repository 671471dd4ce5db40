// The MC's view: the whole table on one screen.

import { h, unseen } from "./dom.js";
import {
  chat,
  clock,
  dialogTitle,
  harm,
  hunger,
  lastRoll,
  lists,
  marks,
  section,
  soul,
  surges,
} from "./parts.js";

const button = (label, attributes) => h("button", { type: "button", ...attributes }, label);

function card(sheet, seated) {
  return h(
    sheet.frenzy ? "article.card.frenzied" : "article.card",
    { "data-key": sheet.name },
    h(
      "div.card-head",
      h("h3", sheet.name),
      seated && h("span.tag.phone", "Phone"),
      button(["Edit", unseen(` ${sheet.name}`)], { "data-do": "edit", "data-name": sheet.name }),
    ),
    h("div.vitals", hunger(sheet), harm(sheet)),
    surges(sheet, false),
    marks(sheet),
    soul(sheet),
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
    h("meter", {
      min: -60,
      max: 0,
      value: mic.muted ? -60 : mic.level,
      "aria-label": "Microphone level, in decibels",
    }),
    h("p", unseen("Microphone: "), mic.muted ? "Muted" : heard),
  );
}

export function mcView({ state, lines, mic }) {
  const cards = state.characters.map((sheet) => card(sheet, state.seated.includes(sheet.name)));
  const nobody = h(
    "p.quiet",
    "Nobody is here yet. Type “add a character called Lucian”, or try “Marta feeds, choleric”.",
  );
  const tick = (each) =>
    h(
      "li",
      { "data-key": each.name },
      button([unseen("Tick "), clock(each)], { "data-say": `tick ${each.name}` }),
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
        button("Undo", { "data-say": "undo" }),
        button("Redo", { "data-say": "redo" }),
        button("Invite", { "data-do": "invite" }),
      ),
    ),
    h(
      "main",
      h(
        "div.table",
        section("coterie", "The coterie", cards.length ? h("div.cards", cards) : nobody),
        state.clocks.length > 0 && section("clocks", "Clocks", h("ul", state.clocks.map(tick))),
      ),
      h("div.side", lastRoll(state), lists(state), chat(lines, "Log", "Marta feeds, choleric")),
    ),
  );
}

export function invitation({ state }, { links }) {
  const seat = (name) =>
    h(
      "li",
      { "data-key": name },
      h("span", name),
      button(["Free", unseen(` ${name}'s`), " seat"], { "data-do": "free", "data-name": name }),
    );
  return [
    dialogTitle("Invite the players"),
    links.shared
      ? h("img.qr", { src: `/api/qr.svg?${links.players[0].slice(-6)}`, alt: "QR code of the players' link" })
      : h("p", "Only this computer can open the page. Start the assistant with --share to let phones join."),
    links.players.map((link) => h("p.link", h("a", { href: link, target: "_blank" }, link))),
    state.seated.length > 0 && [h("h3", "On a phone"), h("ul.rows", state.seated.map(seat))],
    h("h3", "If a link has strayed"),
    h("p.quiet", "Renewing shuts out everyone who has the old link. This screen stays in."),
    h(
      "p.buttons",
      { "data-key": "renew" },
      button("Renew the players' link", { "data-do": "renew", "data-role": "player" }),
      button("Renew my link", { "data-do": "renew", "data-role": "mc" }),
    ),
    h("details", h("summary", "Show my link"), h("p.link", links.mc)),
  ];
}
