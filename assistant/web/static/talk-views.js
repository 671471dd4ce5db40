// What the Talk bar and its two dialogs look like.

import { h } from "./dom.js";

const MICROPHONE = "M12 3a3 3 0 0 0-3 3v6a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3zM5 11a7 7 0 0 0 14 0M12 18v3";

const head = (text) =>
  h(
    "div.dialog-head",
    h("h2", { id: "talk-title" }, text),
    h("button", { type: "button", "data-talk": "close" }, "Close"),
  );

/** While it listens nothing changes for a screen reader, whose voice the microphone would hear. */
export const bar = ({ listening, status, problem }) => [
  h(problem ? "p.problem" : "p", { id: "talk-status", tabindex: 0 }, status || "Hold Talk and speak, or tap it once."),
  h(
    listening ? "button.primary.listening" : "button.primary",
    { id: "talk-button", type: "button", "aria-description": "Speak after the tone" },
    h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: MICROPHONE })),
    "Talk",
  ),
  h("button", { type: "button", "data-talk": "options" }, "Options"),
];

export function options({ mc, aloud, always, light }) {
  const choice = (name, on, label, note) =>
    h(
      "button.choice",
      { type: "button", role: "switch", "aria-checked": String(on), "data-talk": name, "data-key": name },
      h("span", h("b", label), " ", note && h("small.quiet", note)),
      h("i", { "aria-hidden": "true" }, on ? "On" : "Off"),
    );
  return [
    head("On this device"),
    choice("aloud", aloud, "Read my answers aloud", mc && "Secret ones too, so wear earphones."),
    mc && choice("always", always, "Always listen", "Lay the phone beside you, with this page in view."),
    choice("light", light, "Light theme"),
    h("p.quiet", "Your voice goes only to the MC's laptop, and is never stored."),
  ];
}

export const explanation = (secure) => [
  head("Before you talk"),
  h(
    "p",
    "Browsers give the microphone only to a secure page. The MC's laptop made its own certificate for one, ",
    "which no company has signed, so your browser will warn that the connection is not private.",
  ),
  h(
    "ol.steps",
    h("li", "Tap the button below."),
    h(
      "li",
      ["At the warning, tap ", h("b", "Advanced"), ", then ", h("b", "Proceed"), " or ", h("b", "Accept")],
      [". In Safari, tap ", h("b", "Show Details"), ", then ", h("b", "visit this website"), "."],
    ),
    h("li", "Press Talk, and allow the microphone."),
  ),
  h("a.onward", { href: secure }, "Go to the secure page"),
  h(
    "p.quiet",
    `Do this only for ${location.hostname}, the MC's laptop. Nothing is installed, and you keep your seat. `,
    "Your voice goes only to that laptop, and is never stored.",
  ),
];
