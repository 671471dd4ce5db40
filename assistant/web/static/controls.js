// Buttons. The server says what each one sends; `text` is what the log will call it.

import { h } from "./dom.js";

export const button = (label, attributes) => h("button", { type: "button", ...attributes }, label);

/** The attributes that make a button send a command. */
export const sends = (text, { intent, slots }, more = {}) => ({
  "data-do": "tap",
  "data-tap": JSON.stringify({ text, intent, slots: { ...slots, ...more } }),
});

export const opens = (form) => ({ "data-do": "form", "data-form": JSON.stringify(form) });

export const command = (label, intent, slots = {}, text = label) =>
  button(label, sends(text, { intent, slots }));

/** One of the server's buttons: it is sent at once, or it opens its form. */
export function offered({ label, tap, form, quiet, own, note, barred }, about = tap?.slots.character) {
  const does = form ? opens(form) : sends([about, label].filter(Boolean).join(": "), tap);
  const looks = { class: (quiet && "slight") || (own && "own"), disabled: Boolean(barred), title: barred || null };
  return button([label, note && h("small", " ", note)], { ...does, ...looks, "data-key": label });
}

export const row = (buttons, about) =>
  buttons.length > 0 &&
  h(
    "p.buttons",
    buttons.map((each) => offered(each, about)),
  );

export const grid = (buttons) =>
  h(
    "ul.grid",
    buttons.map((each) => h("li", { "data-key": each.label }, offered(each))),
  );

/** Where one reason bars every move, such as a death, it is given. */
export const moves = (makes) => [
  makes.at(-1)?.barred && h("p.quiet", makes.at(-1).barred),
  makes.length > 0 && grid(makes),
];

export const section = (id, heading, ...children) =>
  h(
    "section",
    { id, tabindex: -1, "aria-labelledby": `${id}-title` },
    h("h2", { id: `${id}-title` }, heading),
    children,
  );

export const dialogTitle = (text, ...tools) =>
  h(
    "div.dialog-head",
    h("h2", { id: "dialog-title" }, text),
    tools,
    button("Close", { "data-do": "close", "data-key": "close" }),
  );

export const secretTag = (secret) => secret && [" ", h("span.tag", "Secret")];
