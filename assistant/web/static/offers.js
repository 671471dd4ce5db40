// The features that may count on the last roll. One that could change its tier stands out.

import { button, sends } from "./controls.js";
import { h } from "./dom.js";

const chip = ({ label, gives, words, telling, tap }) =>
  button([h("b", label), gives && ` ${gives}`, h("small", words)], {
    ...sends(`${tap.slots.roller}: ${label}`, tap),
    class: telling ? "offer telling" : "offer",
    "data-key": label,
  });

export const offers = (state) =>
  state.offers.length > 0 &&
  h(
    "div.offers",
    { "data-key": "offers", role: "group", "aria-label": "Tap what counts on that roll" },
    h("p.buttons", state.offers.map(chip)),
  );
