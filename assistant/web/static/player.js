// A player's view: picking a character, then what waits for them, their moves, the table, chat and their sheet.

import { button, moves, row, section } from "./controls.js";
import { h } from "./dom.js";
import { playing } from "./menus.js";
import { offers } from "./offers.js";
import { send } from "./outbox.js";
import { actions } from "./page.js";
import { cardsOf, chat, fight, gathering, lastRoll, links, nameOf } from "./parts.js";
import { prompts } from "./prompts.js";
import { alarmed, figures, gauges, marks, profile, scores, vitals } from "./sheets.js";
import { xCard } from "./tools.js";
import { ownVoice } from "./voices.js";

export function pickerView({ state }) {
  const seat = ({ name, taken }) =>
    h(
      "li",
      { "data-key": name },
      button([name, taken && h("small", " on another phone")], {
        "data-do": "sit",
        "data-name": name,
        disabled: taken,
      }),
    );
  return h(
    "main.door",
    { "data-key": "picker", tabindex: -1 },
    h("h1", "Who are you tonight?"),
    state.seats.length
      ? [
          state.sample && h("p.quiet", "The MC has added nobody yet. These come with the game, to try it."),
          h("ul.seats", state.seats.map(seat)),
        ]
      : h("p", "The MC has not added any characters yet."),
    state.seats.some((each) => each.taken) &&
      h("p.quiet", "Changed phones? Ask the MC to free your seat, under Invite."),
  );
}

const other = (card) =>
  h(
    `article.card.${card.kind}${alarmed(card) ? ".alarmed" : ""}`,
    { "data-key": card.id },
    h("div.card-head", h("h3", nameOf(card))),
    vitals(card),
    gauges(card),
    marks(card),
    figures(card),
  );

export function playerView(page) {
  const { state } = page;
  const [card] = cardsOf(state, "character");
  const foes = cardsOf(state, "npc");
  return h(
    "div.player",
    { "data-key": "player" },
    h(
      "header",
      { tabindex: -1 },
      h("div.card-head", h("h1", card.name), xCard(), button("Edit", { "data-do": "edit", "data-id": card.id })),
      vitals(card),
      marks(card),
    ),
    h(
      "main",
      // First, so that nothing that the others do can move it.
      prompts(page),
      lastRoll(state),
      offers(state),
      fight(state),
      gathering(state),
      section(
        "moves",
        "Make a move",
        moves(state.makes),
        row(playing(state.buttons)),
      ),
      foes.length > 0 && section("foes", "Foes and others", foes.map(other)),
      links(state),
      chat(page, "Chat", state.game.example),
      section(
        "sheet",
        "Your sheet",
        h("div.card", gauges(card, true), scores(card), figures(card, true), profile(card)),
        cardsOf(state, "group").map(other),
        ownVoice(),
        button("Lines and veils", { "data-do": "boundaries" }),
        button(`I am not ${card.name}`, { "data-do": "sit" }),
      ),
    ),
  );
}

actions.sit = ({ name }) => send("seat", { character: name ?? null }, name ?? "leave the seat");
