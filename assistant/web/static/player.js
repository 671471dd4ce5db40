// A player's view: picking a character, then their lists, moves, chat and sheet.

import { h, signed, title, unseen } from "./dom.js";
import {
  chat,
  dialogTitle,
  figures,
  harm,
  hunger,
  lastRoll,
  lists,
  marks,
  section,
  soul,
  surges,
} from "./parts.js";

const percent = (share) => `${Math.round(100 * share)}%`;

export function pickerView({ state }) {
  const seat = ({ name, taken }) =>
    h(
      "li",
      { "data-key": name },
      h(
        "button",
        { type: "button", "data-do": "sit", "data-name": name, disabled: taken },
        name,
        taken && h("small", " on another phone"),
      ),
    );
  return h(
    "main.door",
    { "data-key": "picker", tabindex: -1 },
    h("h1", "Who are you tonight?"),
    state.seats.length
      ? h("ul.seats", state.seats.map(seat))
      : h("p", "The MC has not added any characters yet."),
    state.seats.some((each) => each.taken) &&
      h("p.quiet", "Changed phones? Ask the MC to free your seat, under Invite."),
  );
}

function sheetOf(sheet, moves) {
  const resource = (text) =>
    sheet.crossed.includes(text) ? h("li", h("s", text), unseen(", crossed out")) : h("li", text);
  return section(
    "sheet",
    "Your sheet",
    h(
      "div.card",
      surges(sheet, true),
      figures(Object.entries(sheet.stats).map(([name, score]) => [title(name), signed(score)])),
      soul(sheet),
      sheet.resources.length > 0 && [
        h("h3.label", "Resources"),
        h("ul.marks", sheet.resources.map(resource)),
      ],
      sheet.advanced.length > 0 && [
        h("h3.label", "Advanced"),
        h("p", sheet.advanced.map((id) => moves[id] ?? title(id)).join(", ")),
      ],
      sheet.predator && [h("h3.label", "Predator Type"), h("p", title(sheet.predator))],
    ),
    h("button", { type: "button", "data-do": "sit" }, `I am not ${sheet.name}`),
  );
}

export function playerView({ state, lines }) {
  const [sheet] = state.characters;
  const move = ([id, name]) =>
    h("li", { "data-key": id }, h("button", { type: "button", "data-do": "move", "data-move": id }, name));
  return h(
    "div.player",
    { "data-key": "player" },
    h(
      "header",
      { tabindex: -1 },
      h("h1", sheet.name),
      h("div.vitals", hunger(sheet), harm(sheet)),
      marks(sheet),
    ),
    h(
      "main",
      lastRoll(state),
      lists(state),
      section("moves", "Make a move", h("ul", Object.entries(state.moves).map(move))),
      chat(lines, "Chat", "I feed, choleric"),
      sheetOf(sheet, state.moves),
    ),
  );
}

export function waysToRoll({ state }, { move, ways }) {
  const chances = ({ miss = 0, partial = 0, full = 0, advanced = 0 }) => [
    h("span.chance", " ", h("b", percent(1 - miss)), " to hit"),
    h("meter", { value: 1 - miss, "aria-hidden": "true" }),
    h("small", ` Miss ${percent(miss)}, partial ${percent(partial)}, full ${percent(full + advanced)}`),
  ];
  const way = ({ label, score, surges: count, say, odds }) =>
    h(
      `li.${label.toLowerCase().replace(/\W/g, "")}`,
      { "data-key": say },
      h(
        "button",
        { type: "button", "data-say": say, "data-closes": true },
        h(
          "span.way",
          label,
          score != null && ` ${signed(score)}`,
          count === 4 && [" ", h("span.tag", "Fifth surge")],
        ),
        odds && chances(odds),
      ),
    );
  return state.seat && [dialogTitle(state.moves[move]), h("ul.ways", ways.map(way))];
}
