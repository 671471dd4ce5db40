// Follows the table, draws the view for whoever is at this screen, and hands each tap to its action.

import { attempt, show, warn } from "./answers.js";
import { attend } from "./attention.js";
import { take } from "./commands.js";
import { follow, home } from "./connection.js";
import { drawDialog, opened } from "./dialog.js";
import { render } from "./dom.js";
import { Log } from "./log.js";
import { mcView } from "./mc.js";
import { drawOutbox, resume, setConnected } from "./outbox.js";
import { actions, byId, drawWith, page, submits } from "./page.js";
import { pickerView, playerView } from "./player.js";
import { guardTaps, steadily } from "./steady.js";
import { answered, seatTalk } from "./talk.js";
import { drawPause } from "./tools.js";

/** Where the log rests: at its foot, or at the top of a last line that is too long to show whole. */
function endOf(log) {
  const last = log.querySelector("ol > li:last-child")?.getBoundingClientRect().top ?? Infinity;
  return Math.min(log.scrollHeight - log.clientHeight, log.scrollTop + last - log.getBoundingClientRect().top);
}

function drawView() {
  const { state } = page;
  const [view, log] = [byId("view"), byId("log")];
  const following = !log || log.scrollTop > endOf(log) - 40;
  render(view, state.role === "mc" ? mcView() : state.seat ? playerView(page) : pickerView(page));
  document.title = `${state.role === "mc" ? "The table" : (state.seat ?? "Join")} - MC Assistant`;
  // The cards shrink when that keeps the whole table on the screen.
  const board = document.querySelector(".board");
  for (const fit of ["", "snug", "snug tight", "snug tight bare"]) {
    view.className = fit;
    if (!board || byId("first-night") || board.scrollHeight <= board.clientHeight) break;
  }
  const drawn = byId("log");
  if (following && drawn) drawn.scrollTo(0, Math.max(drawn.scrollTop, endOf(drawn)));
}

drawWith(() => {
  drawView();
  drawDialog();
  drawOutbox();
  drawPause(page.state);
});

/** The Talk bar holds this screen's last answer, so it must hear of whatever makes that untrue. */
function keepAnswerTrue(was, now, lines) {
  const amended = now.roll?.amends;
  const mending = lines.findLast((line) => line.status !== "done" || line.corrects.length || line.replaces);
  if (amended && amended.character === now.seat && amended.arithmetic !== was.roll?.amends?.arithmetic) {
    answered({ text: `${amended.title}: ${amended.arithmetic}` });
  } else if (mending) {
    answered({ text: mending.brief || mending.text });
  }
}

function update({ state, afresh, earlier, lines = [], notes = [], mic, doubt = null }) {
  const doubted = doubt?.id !== page.doubt?.id;
  const first = !page.state;
  if (lines.length && !afresh) keepAnswerTrue(page.state, state, lines);
  Object.assign(page, { doubt, mic: mic ?? page.mic, state: state ?? page.state });
  if (afresh) page.log = new Log(state.revision, earlier);
  if (state) {
    seatTalk(state);
    const waiting = [state.asked, state.waiting, state.lists].flatMap((each) => each ?? []).map(({ id }) => String(id));
    for (const id of Object.keys(page.drafts)) if (!waiting.includes(id)) delete page.drafts[id];
  }
  if (state || mic || doubted || notes.length) {
    steadily(() => show([...lines, ...notes], { quietly: afresh }), attend);
  }
  if (state) opened?.reload();
  if (first) resume(take);
  if (first) byId("first-night")?.scrollIntoView({ block: "nearest" }); // Large text may push it off the screen.
}

guardTaps(() => warn("That button had just moved, so nothing was done. Tap again."));
document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-do]")?.dataset;
  if (data) attempt(() => actions[data.do]({ ...data }));
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => submits[event.target.dataset.submit](event.target, event.submitter));
});
byId("dialog").addEventListener("close", attend);

history.replaceState(null, "", home); // The secret leaves the address bar, which others can see.
follow(update, setConnected);
