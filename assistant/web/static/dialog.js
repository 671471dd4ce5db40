// The one dialog. It opens at once and fills when it can, and nothing that it is told moves its buttons.

import { Refusal } from "./connection.js";
import { dialogTitle } from "./controls.js";
import { h, render } from "./dom.js";
import { actions, byId, draw, page } from "./page.js";

const element = byId("dialog");

/** The open dialog: { view, notice, reload, back, stays, ...whatever its view needs }. */
export let opened = null;

/**
 * Shows `view(page, opened)`, once `load(opened)` has given what it needs. That is loaded again whenever the
 * table changes. The dialog closes when its view gives nothing, or, unless it `stays`, on a command that is done.
 */
export function open(view, details = {}, load = null) {
  const mine = { view, ready: !load, ...details };
  let loads = 0;
  mine.reload = async () => {
    const number = ++loads;
    const failed = (error) => (error instanceof Refusal && !mine.ready ? { notice: error.message } : {});
    const loaded = load && (await load(mine).then((found) => ({ ...found, ready: true }), failed));
    if (number === loads || !mine.ready) Object.assign(mine, loaded);
    draw();
  };
  opened = mine;
  draw();
  element.querySelector(".dialog-body")?.scrollTo(0, 0);
  return mine.reload();
}

/** A form that the editor opened gives way to the editor again. */
export function close() {
  opened = opened?.back ?? null;
  draw();
  opened?.reload();
}

/** A notice has a fixed room, unless it is `long`: an answer that was asked for. */
export function notify(notice, long = false) {
  Object.assign(opened, { notice, long });
}

export function drawDialog() {
  const content = opened && (opened.ready ? opened.view(page, opened) : [dialogTitle("One moment…")]);
  if (!content) {
    opened = null;
    return element.close();
  }
  const [title, ...body] = content;
  const notice = { id: "notice", "aria-live": "polite", tabindex: 0, role: "group", "aria-label": "Answer" };
  render(
    byId("dialog-content"),
    title,
    h("div.dialog-body", { tabindex: -1 }, body),
    h(opened.long ? "p.notice.long" : "p.notice", notice, opened.notice),
  );
  if (!element.open) element.showModal();
  if (opened.ready && !opened.shown) element.querySelector(".dialog-body input:not([type])")?.focus();
  opened.shown = opened.ready;
}

actions.close = close;

const isOutside = ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return target === element && (x < left || x > right || y < top || y > bottom);
};
const holdsText = () => [...element.querySelectorAll("form input")].some((input) => input.value);
let pressedOutside = false;
element.addEventListener("pointerdown", (event) => (pressedOutside = isOutside(event)));
element.addEventListener("click", (event) => pressedOutside && isOutside(event) && !holdsText() && close());
element.addEventListener("close", () => {
  if (!element.open) opened = null;
  draw();
});
