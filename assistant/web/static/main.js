// Holds what the page knows, draws it, and turns taps and typing into requests.

import { follow, get, home, post, Refusal, send, upload } from "./connection.js";
import { h, render } from "./dom.js";
import { filledIn, form } from "./forms.js";
import { invitation } from "./invitation.js";
import { Log } from "./log.js";
import { mcView } from "./mc.js";
import { acts, editor, notes, running } from "./menus.js";
import { pickerView, playerView } from "./player.js";
import { answered, seatTalk, startTalk } from "./talk.js";

const LINES_ANNOUNCED = 200;
const DOUBLE_TAP_MS = 500;
const IMPORT_MS = 60000;

const byId = (id) => document.getElementById(id);
const dialog = byId("dialog");
const page = { state: null, log: new Log(), mic: null, doubt: null, drafts: {} };
let opened = null; // the dialog: { view, notice, reload, back, ...whatever its view needs }

function draw() {
  const { state } = page;
  const log = byId("log");
  const following = !log || log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  render(byId("view"), state.role === "mc" ? mcView(page) : state.seat ? playerView(page) : pickerView(page));
  document.title = `${state.role === "mc" ? "The table" : (state.seat ?? "Join")} - MC Assistant`;
  // The cards shrink when that keeps the whole table on the screen.
  const board = document.querySelector(".board");
  for (const fit of ["", "snug", "snug tight"]) {
    byId("view").className = fit;
    if (!board || board.scrollHeight <= board.clientHeight) break;
  }
  if (following) byId("log")?.scrollTo(0, byId("log").scrollHeight);

  const content = opened?.view(page, opened);
  if (!content) return dialog.close();
  render(dialog, content, h("p.notice", { id: "notice", "aria-live": "polite" }, opened.notice));
  if (!dialog.open) dialog.showModal();
}

function tell(text) {
  byId("announcer").append(h("p", text));
  if (byId("announcer").children.length > LINES_ANNOUNCED) byId("announcer").firstChild.remove();
}

/** Each line is announced once, in the open dialog if there is one, since that hides the rest of the page. */
function show(lines, { announce = true } = {}) {
  page.log.add(lines);
  if (announce && lines.length) {
    if (opened) {
      opened.notice = lines.map((line) => line.text).join("\n");
    } else {
      for (const line of lines) tell(line.text);
    }
  }
  draw();
}

async function open(view, details, load = async () => ({})) {
  const mine = { view, ...details };
  Object.assign(mine, await load(mine));
  let loads = 0;
  // What it shows, such as the odds, can change while it is open. Only the latest answer counts.
  mine.reload = async () => {
    const number = ++loads;
    const loaded = await load(mine).catch(() => ({}));
    if (number === loads) Object.assign(mine, loaded);
    draw();
  };
  opened = mine;
  draw();
  dialog.scrollTo(0, 0);
}

/** A form that the editor opened gives way to the editor again. */
function close() {
  opened = opened?.back;
  if (opened) opened.reload();
  else dialog.close();
}

const openMenu = (view, id, more) =>
  open(view, { id: Number(id), ...more }, (mine) =>
    get("menu", { character: page.state.cards.find((card) => card.id === mine.id).name }),
  );

async function give(route, command) {
  const answer = await send(route, command);
  // An answer that changed the table comes with the stream, in its place among everyone else's.
  if (!answer.recorded && answer.text) show([answer]);
  answered(answer);
  return answer;
}

/** A dialog closes on what was done, unless it is for one change after another. A refusal shows in it. */
async function tap(command, repeatable) {
  const from = opened;
  if (from && !from.stays) from.notice = "";
  const own = [", ", ": "]
    .map((mark) => page.state.seat + mark)
    .find((start) => command.text.startsWith(start));
  const answer = await give("do", { ...command, text: command.text.slice(own?.length) });
  if (from && from === opened) {
    if (!answer.recorded || repeatable || (from.stays && answer.status === "done")) return;
    if (answer.status === "asking") from.back = null;
    if (from.back) from.back.notice = answer.text;
    close();
    if (!opened && from.notice) tell(from.notice); // Its line came while the dialog was still open.
  }
  if (!opened && answer.recorded && (from || answer.status === "asking")) scrollTo(0, 0);
}

function choose(slot, value) {
  opened.said = { ...opened.said, [slot]: value };
  if (value == null) delete opened.said[slot];
  draw();
  opened.reload();
}

/** The log may be out of sight on a phone, so a tap that went nowhere also says so at the top. */
function warn(text) {
  const banner = h("p.warning", { "aria-hidden": "true" }, text);
  document.body.append(banner);
  setTimeout(() => banner.remove(), 6000);
}

async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const text =
      error instanceof Refusal ? error.message : "The table is out of reach. Try again in a moment.";
    show([{ status: "refused", text }]);
    if (!opened) warn(text);
  }
}

const actions = {
  act: ({ id }) => openMenu(acts, id),
  choose: ({ slot, value }) => choose(slot, JSON.parse(value)),
  close,
  confirm({ role }) {
    opened.renewing = role;
    draw();
    byId("keep")?.focus();
  },
  draft({ id, value }) {
    page.drafts[id] = JSON.parse(value);
    draw();
  },
  async earlier() {
    const log = byId("log");
    await page.log.reachBack();
    const below = log.scrollHeight - log.scrollTop;
    draw();
    log.scrollTo(0, log.scrollHeight - below);
  },
  edit: ({ id }) => openMenu(editor, id, { stays: true }),
  form: (data) =>
    open(
      form,
      { query: JSON.parse(data.form), said: {}, back: opened?.stays ? opened : null },
      ({ query, said }) => get("form", { ...query, said: JSON.stringify(said) }),
    ),
  free: ({ name }) => post("free", { character: name }),
  invite: () => open(invitation, {}, async () => ({ links: await get("links") })),
  mute: () => post("mute", { muted: !page.mic.muted }),
  network() {
    opened.network = (opened.network ?? 0) + 1;
    draw();
  },
  notes: () => open(notes, { stays: true }),
  run: () => open(running),
  seen({ entry }) {
    page.log.see(entry);
    draw();
  },
  sit: ({ name }) => post("seat", { character: name ?? null }),
  async renew({ role }) {
    opened.renewing = null;
    await post("renew", { role });
    await opened?.reload();
    show([{ status: "done", text: "That link is renewed, and the old one no longer works." }]);
  },
  tap: (data) => tap(JSON.parse(data.tap), data.steps !== undefined),
};

// The second half of a double tap would land on whatever the first one put under the finger.
let busy = false;
let settling;
const justTapped = () => document.body.classList.contains("tapped");

async function alone(action) {
  busy = true;
  document.body.classList.add("busy", "tapped");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("tapped"), DOUBLE_TAP_MS);
  await attempt(action);
  document.body.classList.remove("busy");
  busy = false;
}

document.addEventListener("click", (event) => {
  if (event.target === dialog && !justTapped()) return close();
  if (event.target.closest(".ways button") && (busy || (event.detail && justTapped())))
    event.preventDefault();
  const data = event.target.closest("[data-do]")?.dataset;
  if (!data) return;
  if (data.do === "close" && !event.detail) return close();
  const repeatable = data.steps !== undefined || !event.detail; // a stepper, or the keyboard
  // A choice sends nothing, so the tap that follows it need not wait.
  if (data.do === "choose" && !busy) return actions.choose(data);
  if (!busy && (repeatable || !justTapped())) alone(() => actions[data.do]({ ...data }));
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.slot) choose(target.dataset.slot, JSON.parse(target.value || "null"));
  const file = target.files?.[0];
  if (!file) return;
  alone(async () => {
    const answer = await upload("import", { name: file.name }, file, IMPORT_MS).finally(
      () => (target.value = ""),
    );
    if (answer.status !== "done" || answer.text.includes("\n")) show([answer]);
    answered(answer);
  });
});

function submitForm({ target, submitter }) {
  const { wanting, ...command } = filledIn(opened, target, submitter);
  if (wanting) show([{ status: "refused", text: `${wanting}: choose one first.` }]);
  else if (!busy) alone(() => tap(command));
}

// Typed commands go one after another, so that an answer never overtakes its roll.
let typed = Promise.resolve();
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const kind = event.target.dataset.submit;
  if (kind === "form") return submitForm(event);
  const input = event.target.elements.text;
  const text = input.value.trim();
  if (!text) return;
  input.value = "";
  byId("log")?.scrollTo(0, byId("log").scrollHeight);
  const command =
    kind === "note" ? ["do", { text: "a note", intent: "note", slots: { text } }] : ["say", { text }];
  typed = typed.then(() =>
    attempt(() =>
      give(...command).catch((error) => {
        input.value ||= text;
        throw error;
      }),
    ),
  );
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key is one press
});
dialog.addEventListener("close", () => {
  if (!dialog.open) opened = null;
});

/** Others can ask a player for dice, or change their roll, while they look elsewhere. */
function callAttention(was, now, lines) {
  const known = new Set(was.asked?.map(({ id }) => id));
  if (now.asked.some(({ id }) => !known.has(id)) && document.activeElement.id !== "command") scrollTo(0, 0);
  const amended = now.roll?.amends;
  if (
    lines.length &&
    amended?.character === now.seat &&
    amended.arithmetic !== was.roll?.amends?.arithmetic
  ) {
    answered({ text: `${amended.title}: ${amended.arithmetic}` });
  }
}

history.replaceState(null, "", home); // The secret leaves the address bar, which others can see.

startTalk(show);
follow(
  ({ state, afresh, earlier, lines = [], notes: heard = [], mic, doubt = null }) => {
    const doubted = doubt?.id !== page.doubt?.id;
    if (state?.seat && !afresh) callAttention(page.state, state, lines);
    Object.assign(page, { doubt, mic: mic ?? page.mic, state: state ?? page.state });
    if (afresh) page.log = new Log(state.revision, earlier);
    if (state) {
      seatTalk(state);
      const waiting = [...(state.asked ?? []), ...(state.lists ?? [])].map(({ id }) => String(id));
      for (const id of Object.keys(page.drafts)) if (!waiting.includes(id)) delete page.drafts[id];
    }
    if (state || mic || doubted || heard.length) show([...lines, ...heard], { announce: !afresh });
    if (state) opened?.reload();
  },
  (connected) => render(byId("trouble"), !connected && h("p.warning", "Reconnecting to the table…")),
);
