// The MC's Invite dialog: the links and their codes, the seats, and renewing a link.

import { show } from "./answers.js";
import { get, post } from "./connection.js";
import { button, dialogTitle } from "./controls.js";
import { open, opened } from "./dialog.js";
import { h, unseen } from "./dom.js";
import { during, send } from "./outbox.js";
import { actions, byId, draw } from "./page.js";

const RENEWALS = {
  player: "Every player is shut out, and must open the new link and pick a character again.",
  mc: "Every other screen that has your link, your phone too, is shut out.",
};

// The link's end is there so that a renewed one is drawn afresh.
const code = (link, role, network, alt) =>
  h("img.qr", { src: `/api/qr.svg?${new URLSearchParams({ role, network, end: link.slice(-4) })}`, alt });

function renewal(role) {
  return h(
    "div",
    { "data-key": "renewal", tabindex: -1 },
    role && h("p", { id: "renewal" }, RENEWALS[role]),
    h(
      "p.buttons",
      role
        ? [
            button("Keep the link", { "data-do": "confirm", "aria-describedby": "renewal", id: "keep" }),
            button("Renew it", { "data-do": "renew", "data-role": role, class: "alarm", id: "renew" }),
          ]
        : [
            button("Renew the players' link", { "data-do": "confirm", "data-role": "player" }),
            button("Renew my link", { "data-do": "confirm", "data-role": "mc" }),
          ],
    ),
  );
}

function invitation({ state }, { links, renewing, network: wanted = 0 }) {
  const network = wanted % links.players.length;
  const [link, phone] = [links.players[network], links.phone[network]];
  const seat = (name) =>
    h(
      "li",
      { "data-key": name },
      h("span", name),
      button(["Free", unseen(` ${name}'s`), " seat"], { "data-do": "free", "data-name": name }),
    );
  return [
    dialogTitle("Invite the players"),
    !links.shared && [
      h("p", "So far only this computer can open the page. Share it at home or on your own hotspot, and not on a public network."),
      h("p", button("Let phones on this Wi-Fi join", { "data-do": "share", class: "primary" })),
    ],
    links.shared &&
      (links.networked
        ? [h("p", "Each player scans this, on the same Wi-Fi, and picks a character."), code(link, "player", network, "QR code of the players' link")]
        : h("p", "This computer is on no network. Join the phones' Wi-Fi, and then open Invite again.")),
    h("p.link", h("a", { href: link, target: "_blank" }, link)),
    links.players.length > 1 &&
      h("p", { "data-key": "network" }, button("Not opening? Try the next network", { "data-do": "network" })),
    state.seated.length > 0 && [h("h3", "On a phone"), h("ul.rows", state.seated.map(seat))],
    phone &&
      h(
        "details",
        { "data-key": "phone" },
        h("summary", "Use my phone as a microphone"),
        h(
          "p",
          "Keep this code to yourself. Your browser will warn that the page is not private, since this ",
          "computer made its own certificate: choose Advanced or Show Details, and go on. ",
          "Then press Talk, or turn on Always listen under Options.",
        ),
        code(phone, "mc", network, "QR code of your own link"),
        h("p.link", phone),
      ),
    h("h3", "If a link has strayed"),
    h("p.quiet", "Renewing shuts out everyone who has the old link. This screen stays in."),
    renewal(renewing),
    h("details", h("summary", "Show my link"), h("p.link", links.mc)),
  ];
}

Object.assign(actions, {
  invite: () => open(invitation, {}, async () => ({ links: await get("links") })),
  free: ({ name }) => send("free", { character: name }, `free ${name}'s seat`),
  async share() {
    const answer = await send("share", {}, "let phones join");
    await opened?.reload();
    return answer;
  },
  network() {
    opened.network = (opened.network ?? 0) + 1;
    draw();
  },
  confirm({ role }) {
    opened.renewing = role;
    draw();
    byId("keep")?.focus();
  },
  async renew({ role }) {
    opened.renewing = null;
    await during("renew the link", post("renew", { role }));
    await opened?.reload();
    show([{ status: "done", text: "That link is renewed, and the old one no longer works." }]);
  },
});
