// Taps and typed lines, on their way to the outbox; and what becomes of their answers.

import { announce, show } from "./answers.js";
import { showResult } from "./attention.js";
import { close, opened } from "./dialog.js";
import { send } from "./outbox.js";
import { actions, byId, page, submits } from "./page.js";
import { answered } from "./talk.js";

/** An answer that changed the table comes with the stream, in its place among everyone else's. */
export function take(answer) {
  if (!answer) return;
  if (!answer.recorded && answer.text) show([answer], { long: answer.status === "done" });
  answered(answer);
}

/** Sends { text, intent, slots }. A dialog closes on what was done, unless it is for one change after another. */
export async function tap(command, { repeats = false, source } = {}) {
  const from = opened;
  const final = from && !from.stays && !repeats;
  if (final && from.sending) return;
  if (final) Object.assign(from, { sending: true, notice: "" });
  const own = [", ", ": "].map((mark) => page.state.seat + mark).find((start) => command.text.startsWith(start));
  const text = command.text.slice(own?.length);
  const answer = await send("do", { ...command, text }, text, { repeats, source });
  if (final) from.sending = false;
  take(answer);
  if (!answer?.recorded || !from || from !== opened) return;
  if (repeats || (from.stays && answer.status === "done")) return;
  if (answer.status === "asking") from.back = null;
  if (from.back) from.back.notice = answer.text;
  close();
  if (opened) return;
  if (from.notice) announce(from.notice); // Its line came while the dialog was still open.
  showResult();
}

actions.tap = ({ tap: source, steps }) => tap(JSON.parse(source), { repeats: steps !== undefined, source });

submits.command = async ({ elements: { text: input } }) => {
  const text = input.value.trim();
  if (!text) return;
  input.value = "";
  byId("log").scrollTo(0, byId("log").scrollHeight);
  take(await send("say", { text }, text));
};
