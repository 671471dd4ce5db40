// Everything that the page sends waits here, in sight and in order, until the table has answered it.
// A command keeps one key however often it is sent, reloads included, and the table acts on a key once.

import { home, pause, post, Refusal, token } from "./connection.js";
import { button } from "./controls.js";
import { float, h, render } from "./dom.js";
import { actions, byId, draw } from "./page.js";

const RETRY_MS = 1000;
const SLOW_MS = 1000; // after this, the same thing again is impatience, and not a second command
const STALE_MS = 60000; // a roll that landed minutes after its tap would be a surprise, so it asks first
const KEYED = ["say", "do"]; // what else is sent comes to the same, however often it arrives
const STORE = `outbox ${home}`;

const box = byId("outbox");
let waiting = JSON.parse(sessionStorage.getItem(STORE)) ?? [];
let [connected, sending] = [true, false];
let onLateAnswer;

const isStale = (item) => Boolean(item.route) && Date.now() - item.time > STALE_MS;

function changed() {
  sessionStorage.setItem(STORE, JSON.stringify(waiting.filter((item) => item.route)));
  draw();
}

function finish(item, answer) {
  if (!waiting.includes(item)) return;
  waiting = waiting.filter((other) => other !== item);
  changed();
  (item.resolve ?? onLateAnswer)(answer);
}

async function deliver() {
  if (sending) return;
  sending = true;
  for (let item; (item = waiting.find((each) => each.route && !isStale(each))); ) {
    try {
      const key = KEYED.includes(item.route) ? { key: item.key } : {};
      finish(item, await post(item.route, { ...item.body, ...key }));
    } catch (error) {
      if (error instanceof Refusal && error.status !== 429) {
        finish(item, { status: "refused", text: error.message });
      } else {
        item.stuck = true;
        changed();
        await pause(RETRY_MS);
      }
    }
  }
  sending = false;
  draw();
}

/**
 * Posts `body` to a route, and gives the table's answer: a refusal is one too. It gives null if this was
 * already on its way, or is taken back. With `repeats`, as for a stepper, each one counts.
 */
export function send(route, body, label, { repeats = false, source } = {}) {
  const words = (sent) => JSON.stringify(sent).toLowerCase();
  const same = waiting.find((item) => item.route === route && words(item.body) === words(body));
  if (same && !repeats && (same.stuck || Date.now() - same.time > SLOW_MS)) {
    actions.resend(same);
    return Promise.resolve(null);
  }
  return new Promise((resolve) => {
    waiting.push({ key: token(), route, body, label, source, time: Date.now(), resolve });
    changed();
    deliver();
  });
}

/** Shows work that cannot be sent again, such as a file, for as long as it takes. */
export async function during(label, work) {
  const item = { key: token(), label, resolve() {} };
  waiting.push(item);
  changed();
  return work.finally(() => finish(item));
}

/** Sends what was left by a reload. Nobody waits for those answers, so they go to `onAnswer`. */
export function resume(onAnswer) {
  onLateAnswer = onAnswer;
  deliver();
}

export function setConnected(now) {
  if (connected === now) return;
  connected = now;
  drawOutbox();
}

Object.assign(actions, {
  resend({ key }) {
    Object.assign(waiting.find((item) => item.key === key) ?? {}, { time: Date.now(), stuck: true });
    changed();
    deliver();
  },
  unsend({ key }) {
    const item = waiting.find((each) => each.key === key);
    finish(item, { status: "refused", text: `Dropped “${item?.label}”. If it had arrived, it is in the log.` });
  },
});

function line(item) {
  const [stale, data] = [isStale(item), { "data-key": item.key }];
  return h(
    "li",
    data,
    h("span", stale ? "No answer to " : "Sending ", h("q", item.label)),
    stale && button("Send again", { "data-do": "resend", ...data }),
    item.route && (stale || waiting.some((each) => each.stuck)) && button("Drop", { "data-do": "unsend", ...data }),
  );
}

export function drawOutbox() {
  float(box);
  render(box, !connected && h("p", "Reconnecting to the table…"), waiting.length > 0 && h("ul", waiting.map(line)));
  const sources = new Set(waiting.map((item) => item.source));
  for (const each of document.querySelectorAll("[data-tap]")) {
    each.classList.toggle("sending", sources.has(each.dataset.tap));
  }
}
