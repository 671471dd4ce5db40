// Holds what the page knows, draws it, and turns taps and typing into requests.

import { follow, get, home, post, Refusal, say } from "./connection.js";
import { h, render } from "./dom.js";
import { editor } from "./editor.js";
import { invitation, mcView } from "./mc.js";
import { pickerView, playerView, waysToRoll } from "./player.js";

const LINES_SHOWN = 200;
const DOUBLE_TAP_MS = 500;

const byId = (id) => document.getElementById(id);
const dialog = byId("dialog");
const page = { state: null, lines: [], mic: null };
let opened = null; // the dialog: { view, notice, reload, ...whatever its view needs }
let lineCount = 0;

function draw() {
  const { state } = page;
  const log = byId("log");
  const following = !log || log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  render(byId("view"), state.role === "mc" ? mcView(page) : state.seat ? playerView(page) : pickerView(page));
  document.title = `${state.role === "mc" ? "The table" : (state.seat ?? "Join")} - MC Assistant`;
  if (following) byId("log")?.scrollTo(0, byId("log").scrollHeight);

  const content = opened?.view(page, opened);
  if (!content) return dialog.close();
  render(dialog, content, h("p.notice", { id: "notice", "aria-live": "polite" }, opened.notice));
  if (!dialog.open) dialog.showModal();
}

/** Each line is announced once, in the open dialog if there is one, since that hides the rest of the page. */
function show(lines, { announce = true } = {}) {
  page.lines = [...page.lines, ...lines.map((line) => ({ ...line, id: ++lineCount }))].slice(-LINES_SHOWN);
  if (announce && lines.length) {
    if (opened) {
      opened.notice = lines.map((line) => line.text).join("\n");
    } else {
      byId("announcer").append(...lines.map((line) => h("p", line.text)));
      while (byId("announcer").children.length > LINES_SHOWN) byId("announcer").firstChild.remove();
    }
  }
  draw();
}

async function open(view, details, load = async () => ({})) {
  const mine = { view, ...details, ...(await load()) };
  // What it shows, such as the odds, can change while it is open.
  mine.reload = async () => {
    Object.assign(mine, await load().catch(() => ({})));
    draw();
  };
  opened = mine;
  draw();
}

function close() {
  opened = null;
  dialog.close();
}

async function send(text, list) {
  const answer = await say(text, list);
  // An answer that changed the table comes with the stream, in its place among everyone else's.
  if (!answer.recorded && answer.text) show([answer]);
  return answer;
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
  close,
  edit: ({ name }) => open(editor, { name }),
  free: ({ name }) => post("free", { character: name }),
  invite: () => open(invitation, {}, async () => ({ links: await get("links") })),
  move: ({ move }) => open(waysToRoll, { move }, () => get("ways", { move })),
  mute: () => post("mute", { muted: !page.mic.muted }),
  sit: ({ name }) => post("seat", { character: name ?? null }),
  async renew({ role }) {
    await post("renew", { role });
    await opened?.reload();
    show([{ status: "done", text: "That link is renewed, and the old one no longer works." }]);
  },
  async say({ say: text, list, closes }) {
    if (closes !== undefined) close();
    const answer = await send(text, list === undefined ? null : Number(list));
    if (closes !== undefined) scrollTo(0, 0);
    if (!answer.recorded && !opened && page.state.role === "player") warn(answer.text);
  },
};

// The second half of a double tap would land on whatever the first one put under the finger.
let busy = false;
let tappedAt = -Infinity;
document.addEventListener("click", async (event) => {
  if (event.target === dialog && event.timeStamp - tappedAt > DOUBLE_TAP_MS) return close();
  const data = event.target.closest("[data-say], [data-do]")?.dataset;
  if (!data) return;
  if (data.do === "close" && !event.detail) return close();
  const repeatable = data.steps !== undefined || !event.detail; // a stepper, or the keyboard
  if (busy || (!repeatable && event.timeStamp - tappedAt < DOUBLE_TAP_MS)) return;
  [busy, tappedAt] = [true, event.timeStamp];
  document.body.classList.add("busy");
  await attempt(() => actions[data.do ?? "say"]({ ...data }));
  document.body.classList.remove("busy");
  busy = false;
});

// Typed commands go one after another, so that an answer never overtakes its roll.
let typed = Promise.resolve();
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const input = event.target.elements.text;
  const text = input.value.trim();
  if (!text) return;
  input.value = "";
  byId("log")?.scrollTo(0, byId("log").scrollHeight);
  const command = (event.target.dataset.start ?? "") + text;
  typed = typed.then(() =>
    attempt(() =>
      send(command).catch((error) => {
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

history.replaceState(null, "", home); // The secret leaves the address bar, which others can see.

follow(
  ({ state, afresh, lines = [], notes = [], mic }) => {
    page.mic = mic ?? page.mic;
    page.state = state ?? page.state;
    if (afresh) page.lines = [];
    if (state || mic || notes.length) show([...lines, ...notes], { announce: !afresh });
    if (state) opened?.reload();
  },
  (connected) => render(byId("trouble"), !connected && h("p.warning", "Reconnecting to the table…")),
);
