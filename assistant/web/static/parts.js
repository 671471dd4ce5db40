// The pieces that the MC's view and a player's share.

import { button, command, row, secretTag, section } from "./controls.js";
import { capital, h, unseen } from "./dom.js";
import { actions, byId, draw, page } from "./page.js";
import { die } from "./pictures.js";

/** A roll for the order of turns, or towards a group's move, is no hit or miss by itself. */
function rolled(roll, { tiers, ungraded }) {
  const graded = !ungraded.includes(roll.move);
  const kept = [...roll.kept];
  const dice = roll.dice.map((face) =>
    die(face, kept.includes(face) && Boolean(kept.splice(kept.indexOf(face), 1))),
  );
  return [
    h("p.who", roll.title, secretTag(roll.secret)),
    h(
      `div.result.${graded ? roll.tier : "plain"}`,
      h("b.total", roll.total),
      h("span.tier", " ", graded && tiers[roll.tier], roll.messy && h("small", ` Messy ${roll.messy}`)),
      h("span.dice", dice),
    ),
    h("p.arithmetic", roll.arithmetic),
  ];
}

/** A roll that changed another is shown with it. The player whose roll was changed sees their own first. */
export function lastRoll({ roll, seat, game }) {
  if (!roll) return section("roll", "Last roll", h("p.quiet", "No roll yet this scene."));
  const [main, other] = seat && roll.amends?.character === seat ? [roll.amends, roll] : [roll, roll.amends];
  return section(
    "roll",
    "Last roll",
    rolled(main, game),
    other &&
      h(
        `p.other.${other.tier}`,
        `${other.title}: ${other === roll ? "" : "now "}`,
        h("b", `${other.total}, ${game.tiers[other.tier].toLowerCase()}`),
      ),
  );
}

const order = (totals, turn, unrolled) =>
  h(
    "ol.order",
    totals.map(({ character, total }) =>
      h(
        "li",
        { "data-key": character, "aria-current": character === turn && "true" },
        character,
        " ",
        total == null ? h("span.quiet", unrolled) : h("b", total),
      ),
    ),
  );

export function fight({ fight: on, role, seat }) {
  if (!on) return null;
  const whose = on.turn == null ? "waiting for dice" : on.turn === seat ? "your turn" : `${on.turn}'s turn`;
  return section(
    "fight",
    `Round ${on.round}: ${whose}`,
    order(on.order, on.turn, on.turn == null && "…"),
    role === "mc" && h("p.buttons", command("Next turn", "next_turn"), command("End the fight", "end_fight")),
  );
}

export const gathering = ({ gathering: on }) =>
  on && section("gathering", on.title, order(on.order, null, "…"));

export function links(state) {
  const link = ({ text, used, secret, buttons }) =>
    h(
      "li",
      h("span", text, used && [" ", h("span.tag", "Used tonight")], secretTag(secret)),
      row(buttons, text),
    );
  return state.game.links
    .filter(({ key }) => state[key].length)
    .map(({ key, heading }) => section(`links-${key}`, heading, h("ul.ties", state[key].map(link))));
}

export const cardsOf = (state, kind) => state.cards.filter((each) => each.kind === kind);
export const nameOf = (card) => (card.kind === "group" ? capital(card.name) : card.name);
export const named = (label, name) => [label, unseen(` ${name}`)];

export function chat({ log, state }, heading, example) {
  const line = (each) => {
    const { id, status, heard, seat, text, brief, secret, watched } = each;
    const undone = log.struck(each);
    return h(
      undone ? "li.undone" : `li.${status}`,
      { "data-key": id },
      heard && h("p.heard", `${seat ?? "MC"}: ${heard}`),
      h(
        "p",
        secret && [h("span.tag", "Secret"), " "],
        watched && [h("span.tag.watched", "By hand"), " "],
        undone ? [h("span.tag", undone), " ", h("s", brief || text)] : brief || text,
      ),
    );
  };
  return section(
    "chat",
    heading,
    h(
      "div",
      { id: "log", tabindex: 0, role: "group", "aria-label": "What has happened" },
      log.earlier && button("Show earlier lines", { "data-do": "earlier" }),
      h("ol", log.lines.map(line)),
    ),
    h(
      "form",
      { "data-submit": "command" },
      h("input", {
        id: "command",
        name: "text",
        "aria-label": "Command",
        placeholder: example,
        maxlength: 500,
        autocomplete: "off",
        autocapitalize: "off",
        autocorrect: "off",
        enterkeyhint: "send",
      }),
      h("button.primary", "Send"),
    ),
    [state.asked, state.lists, state.seat ? state.waiting : []].some((each) => each.length) &&
      button("Something waits for you", { "data-do": "attend", class: "beacon primary" }),
  );
}

actions.earlier = async () => {
  const log = byId("log");
  await page.log.reachBack();
  const below = log.scrollHeight - log.scrollTop;
  draw();
  log.scrollTo(0, log.scrollHeight - below);
};
