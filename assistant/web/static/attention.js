// Brings what waits for this screen into view, and the keyboard's focus with it.

import { opened } from "./dialog.js";
import { actions, byId, page } from "./page.js";

const SOMETHING_WAITS = "#lists [data-waits]";
let known = new Set();

const isInView = (element) => {
  const { top } = element.getBoundingClientRect();
  return top >= 0 && top < byId("talk").getBoundingClientRect().top - 100;
};

function goTo(prompt, focus) {
  prompt.scrollIntoView({ block: prompt.offsetHeight > innerHeight * 0.7 ? "start" : "nearest" });
  if (focus) prompt.focus({ preventScroll: true });
}

/** A prompt that came while a dialog was open waits for it to close. Nobody is torn from a half-typed line. */
export function attend() {
  if (opened) return;
  const prompts = [...document.querySelectorAll(SOMETHING_WAITS)];
  const fresh = prompts.find((each) => !known.has(each.dataset.key));
  known = new Set(prompts.map((each) => each.dataset.key));
  const field = document.activeElement.closest("input");
  if (fresh && !(field?.value && page.state.seat)) {
    // A phone's keyboard would cover it. The MC has much else to do, and keeps their place.
    const free = field ? matchMedia("(pointer: coarse)").matches && !field.value : page.state.seat;
    goTo(fresh, free || document.activeElement.closest("#lists"));
  }
  lightBeacon();
}

/** After a roll that opened nothing. */
export function showResult() {
  if (!document.querySelector(SOMETHING_WAITS)) byId("roll")?.scrollIntoView({ block: "nearest" });
}

function lightBeacon() {
  const prompts = [...document.querySelectorAll(SOMETHING_WAITS)];
  const seen = (each) => isInView(each) || isInView(each.lastElementChild);
  document.body.classList.toggle("beckoning", prompts.length > 0 && !prompts.some(seen));
}

addEventListener("scroll", lightBeacon, { passive: true });
actions.attend = () => goTo(document.querySelector(SOMETHING_WAITS), true);
