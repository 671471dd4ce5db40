// Where the table's words go: the log, a screen reader, the open dialog, and the Talk bar.

import { Refusal, Unreachable } from "./connection.js";
import { notify, opened } from "./dialog.js";
import { h } from "./dom.js";
import { byId, draw, page } from "./page.js";

const LINES_ANNOUNCED = 200;
const WARNING_MS = 6000;

export function announce(text) {
  byId("announcer").append(h("p", text));
  if (byId("announcer").children.length > LINES_ANNOUNCED) byId("announcer").firstChild.remove();
}

/** Each line is announced once, in the open dialog if there is one, since that hides the rest of the page. */
export function show(lines, { quietly = false, long = false } = {}) {
  page.log.add(lines);
  if (!quietly && lines.length) {
    if (opened) notify(lines.map((line) => line.text).join("\n"), long);
    else for (const line of lines) announce(line.text);
  }
  draw();
}

/** For what is not worth a line in the log, and for a screen with no log in sight. */
export function warn(text) {
  if (opened) {
    notify(text);
    return draw();
  }
  const banner = h("p.warning", { "aria-hidden": "true" }, text);
  document.body.append(banner);
  setTimeout(() => banner.remove(), WARNING_MS);
}

/** Runs an action, and says so if the table refuses it or cannot be reached. */
export async function attempt(action) {
  try {
    const answer = await action();
    if (answer?.status === "refused") throw new Refusal(answer.text);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
    show([{ status: "refused", text: error.message }]);
    warn(error.message);
  }
}
