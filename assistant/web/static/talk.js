// Speaking to the table: the Talk button, the MC's always-on phone, and answers read aloud.

import { hush, readAloud, tone } from "./aloud.js";
import { show } from "./answers.js";
import { pause, Refusal, securePage } from "./connection.js";
import { render } from "./dom.js";
import { audio, closeMicrophone, openMicrophone, Stream } from "./microphone.js";
import { byId, draw as drawPage } from "./page.js";
import { bar, explanation, options } from "./talk-views.js";
import { isLight, setLight } from "./theme.js";

const TAP_MS = 350; // a longer press is a hold
const ONE_SENTENCE_MS = 14000; // just short of the table's limit
const RETRY_MS = 2000;
const [READY_HZ, FAULT_HZ] = [880, 220];
const WAITING = { starting: "The table is getting ready to listen…", unreachable: "Reconnecting to the table…" };

const [panel, dialog, content] = ["talk", "talk-dialog", "talk-content"].map(byId);
const talk = { mc: false, status: "", problem: false, aloud: localStorage.getItem("aloud") === "on" };
let press = null; // { mode, stream, decide, released }
let always = null; // { stream, wakeLock }
let dialogView = null;

/** Who is at this screen. Only the MC and a seated player can talk. */
export function seatTalk({ role, seat }) {
  talk.mc = role === "mc";
  panel.hidden = !talk.mc && !seat;
  if (panel.hidden) release("cancelled");
  draw();
}

/** The answer to one of this screen's own commands, however it was given. */
export function answered({ status, text, aloud }) {
  if (text) tell(text, status === "refused" || status === "unclear");
  if (talk.aloud && aloud) readAloud(aloud).catch((error) => fail(error, "The answer could not be read aloud."));
}

function draw() {
  render(panel, bar({ ...talk, listening: Boolean(press?.stream && !press.released) }));
  panel.classList.toggle("always", Boolean(always));
  if (dialogView) render(content, dialogView());
}

function tell(status, problem = false) {
  Object.assign(talk, { status, problem });
  draw();
}

function fail(error, otherwise = "The microphone failed. Try again.") {
  const text = error instanceof Refusal ? error.message : otherwise;
  tell(text, true);
  show([{ status: "refused", text }]);
  tone(FAULT_HZ);
}

function openDialog(view) {
  dialogView = view;
  draw();
  if (!dialog.open) dialog.showModal();
  drawPage();
}
dialog.addEventListener("close", drawPage);

function canListen() {
  if (!navigator.mediaDevices) openDialog(() => explanation(securePage));
  return Boolean(navigator.mediaDevices);
}

function heard({ state, answers }) {
  if (WAITING[state]) tell(WAITING[state]);
  for (const answer of answers) {
    if (!answer.text) continue;
    // The table's stream brings every change, and the MC's other answers too.
    if (!answer.recorded && !(talk.mc && answer.heard && !answer.why)) show([answer]);
    answered(answer);
  }
}

// The button

async function pressDown() {
  if (press) return press.mode === "once" && release("said");
  hush();
  const mine = (press = {});
  const decided = new Promise((resolve) => (mine.decide = (mode) => resolve((mine.mode ??= mode))));
  setTimeout(mine.decide, TAP_MS, "held");
  try {
    tell("Opening the microphone…");
    await openMicrophone(microphoneLost);
    if (mine.released) return tell("The microphone is ready. Press Talk again.");
    mine.stream = new Stream();
    navigator.vibrate?.(20);
    tell("Listening…");
    if ((await decided) === "once") {
      tone(READY_HZ);
      mine.timer = setTimeout(giveUp, ONE_SENTENCE_MS);
    }
    await mine.stream.send(mine.mode, heard);
  } catch (error) {
    fail(error);
  } finally {
    clearTimeout(mine.timer);
    if (press === mine) press = null;
    if (!press && talk.status.endsWith("…")) talk.status = "";
    draw();
  }
}

function pressUp() {
  audio(); // A finger's release is what lets a page make sound.
  press?.decide("once");
  if (press?.mode === "held") release("said");
}

/** The button is free at once, for the next sentence. */
function release(end) {
  if (!press) return;
  press.decide("held");
  press.released = true;
  press.stream?.stop(end);
  clearTimeout(press.timer);
  press = null;
  tell(end === "said" ? "One moment…" : "");
}

function giveUp() {
  release("cancelled");
  fail(new Refusal("I heard no command. Press Talk to try again."));
}

const onButton = (event) => event.target.closest?.("#talk-button");
const isPressKey = (event) => onButton(event) && [" ", "Enter"].includes(event.key);
let liftedAt = -Infinity;

panel.addEventListener("pointerdown", (event) => {
  if (!onButton(event) || event.button || !navigator.mediaDevices) return;
  onButton(event).setPointerCapture(event.pointerId);
  pressDown();
});
panel.addEventListener("pointerup", (event) => {
  if (!onButton(event) || !navigator.mediaDevices) return;
  liftedAt = event.timeStamp;
  pressUp();
});
panel.addEventListener("keydown", (event) => {
  if (!isPressKey(event) || !navigator.mediaDevices) return;
  event.preventDefault();
  if (!event.repeat) pressDown();
});
panel.addEventListener("keyup", (event) => {
  if (!isPressKey(event) || !navigator.mediaDevices) return;
  event.preventDefault();
  pressUp();
});
// A screen reader, a switch or voice control may send a click and nothing else.
panel.addEventListener("click", (event) => {
  if (!onButton(event) || event.timeStamp - liftedAt < TAP_MS || !canListen()) return;
  pressDown();
  pressUp();
});
for (const lostGrip of ["pointercancel", "focusout"]) {
  panel.addEventListener(lostGrip, (event) => {
    if (onButton(event) && press?.mode !== "once") release("cancelled");
  });
}
panel.addEventListener("contextmenu", (event) => onButton(event) && event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  hush();
  release("cancelled");
});

// Browsers leave a field where it is if any of it shows above the bar.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("input")) target.scrollIntoView({ block: "nearest" });
});

// The MC's phone on the table

async function listenAlways(mine) {
  const overheard = (piece) => {
    const last = piece.answers.at(-1);
    if (piece.state === "listening" && (talk.status.endsWith("…") || mine.troubled)) tell("Always listening.");
    mine.troubled &&= piece.state !== "listening";
    if (last?.why && last.heard && !press) tell(`“${last.heard}” Ignored: ${last.why}.`);
    heard(piece);
  };
  tell("Starting to listen…");
  while (always === mine) {
    try {
      if (!document.hidden) {
        // Before anything is waited for: Safari grants the first one only to a tap that has just been made.
        mine.wakeLock = navigator.wakeLock?.request().catch(() => null);
        await openMicrophone(microphoneLost).catch((error) => {
          stopAlways();
          throw error;
        });
        if (always === mine) await (mine.stream = new Stream()).send("always", overheard);
      }
    } catch (error) {
      if (!mine.troubled || always !== mine) fail(error);
      mine.troubled = true;
    }
    mine.wakeLock?.then((lock) => lock?.release());
    await pause(document.hidden ? 250 : RETRY_MS);
  }
}

function stopAlways() {
  always?.stream?.stop("cancelled");
  always = null;
  tell("");
}

// Faults

function interrupt(why) {
  const wasListening = Boolean(press?.stream || always);
  if (press?.stream) release("cancelled");
  always?.stream?.stop("lost");
  if (always) always.troubled = true;
  closeMicrophone();
  return wasListening && new Refusal(why);
}

function microphoneLost() {
  if (document.hidden) return;
  const error = interrupt("The microphone was taken away, perhaps by a call. Say that again.");
  if (error) fail(error);
}

let missed = null;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    missed = interrupt("The screen was locked or the page was hidden, so nothing was heard meanwhile.");
  } else if (missed) {
    fail(missed);
    missed = null;
  }
});

// Options

const actions = {
  close: () => dialog.close(),
  options: () => openDialog(() => options({ ...talk, always: Boolean(always), light: isLight() })),
  light: () => setLight(!isLight()),
  aloud() {
    talk.aloud = !talk.aloud;
    localStorage.setItem("aloud", talk.aloud ? "on" : "off");
    hush();
    answered({ aloud: ["I will read your answers aloud."] });
  },
  always() {
    if (always) stopAlways();
    else if (canListen()) listenAlways((always = {}));
  },
};
document.addEventListener("click", (event) => {
  if (talk.aloud) audio();
  const name = event.target.closest("[data-talk]")?.dataset.talk;
  if (!name) return;
  actions[name]();
  draw();
});
