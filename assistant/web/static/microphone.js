// The phone's microphone, and streams of its sound to the table. Nothing is kept, or sent anywhere else.

import { pause, Refusal, token, upload } from "./connection.js";

const LEAD_SECONDS = 0.25; // people start to speak as they press
const PIECE_MS = { held: 80, once: 80, always: 200 };
const MOST_BLOCKS = 150; // in one piece
const RETRY_MS = 300;
const GIVE_UP_MS = 18000; // just short of the age at which the table refuses sound
// The browser's own gain and noise filters would lift the other voices, and blur the words.
const WANTED = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };
const FAULTS = {
  NotAllowedError: "The microphone is blocked. Allow it in the site's settings, and try again.",
  NotFoundError: "This device has no microphone. You can still type.",
};

/** An iPhone's silent switch mutes a page that names no session, and "playback" forbids the microphone. */
function setSession(type) {
  if (navigator.audioSession) navigator.audioSession.type = type;
}

let context;
/** The page's one audio context. Browsers let it start only after a tap, or while the microphone is open. */
export function audio() {
  if (!context && !opening) setSession("playback");
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  return context;
}

const streams = new Set();
let lead = [];
let capture, opening, shut;

/** The page's one worklet, which every opening of the microphone feeds: a browser never ends one by itself. */
async function loadCapture() {
  await audio()
    .audioWorklet.addModule("/static/capture.js")
    .catch(() => {
      capture = null;
      throw new Refusal("The table is out of reach. Try again in a moment.");
    });
  const node = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
  node.connect(context.destination); // Its output is silence.
  node.port.onmessage = ({ data: samples }) => {
    if (!shut) return;
    const block = { samples, time: performance.now() };
    lead = [...lead, block].slice(-Math.ceil((LEAD_SECONDS * context.sampleRate) / samples.length));
    for (const stream of streams) stream.blocks.push(block);
  };
  return node;
}

/** It stays open while the page is in view, since opening it would cost each sentence its first word. */
export function openMicrophone(onLost) {
  opening ??= (async () => {
    // In this order, so that nothing is lost once the browser shows that the microphone is on.
    const node = await (capture ??= loadCapture());
    setSession("play-and-record");
    const media = await navigator.mediaDevices.getUserMedia({ audio: WANTED });
    const source = audio().createMediaStreamSource(media);
    source.connect(node);
    const [track] = media.getTracks();
    track.onended = track.onmute = onLost;
    shut = () => {
      track.onended = track.onmute = null;
      track.stop();
      source.disconnect();
      setSession("playback");
    };
  })().catch((error) => {
    opening = null;
    setSession("playback");
    if (error instanceof Refusal) throw error;
    throw new Refusal(FAULTS[error.name] ?? "The microphone would not start. Another app may be using it.");
  });
  return opening;
}

export function closeMicrophone() {
  if (!shut) return;
  shut();
  [shut, opening, lead] = [null, null, []];
}

/** Gathers sound from now on. `send` takes it to the table, until `stop` or the table ends it. */
export class Stream {
  blocks = [...lead];
  #end = "";
  #stopped = () => {};

  constructor() {
    streams.add(this);
  }

  /** "said" has the table act on it. "cancelled" and "lost" throw it away. */
  stop(end) {
    streams.delete(this);
    if (!this.#end || end !== "said") this.#end = end;
    this.#stopped();
  }

  async send(mode, onHeard) {
    const about = { stream: token(), mode, rate: context.sampleRate, at: 0 };
    try {
      for (;;) {
        const blocks = this.#discarded ? [] : this.blocks.splice(0, MOST_BLOCKS);
        const end = this.blocks.length && !this.#discarded ? "" : this.#end;
        const heard = await this.#deliver({ ...about, end }, blocks, onHeard);
        if (heard.state === "over") return;
        about.at += blocks.reduce((count, { samples }) => count + samples.length, 0);
        if (!this.#end && this.blocks.length < MOST_BLOCKS) {
          await Promise.race([pause(PIECE_MS[mode]), new Promise((resolve) => (this.#stopped = resolve))]);
        }
      }
    } finally {
      streams.delete(this);
    }
  }

  get #discarded() {
    return this.#end && this.#end !== "said";
  }

  /** Sends one piece until it is taken. The table counts it once. */
  async #deliver(about, blocks, onHeard) {
    const sound = new Blob(blocks.map(({ samples }) => samples));
    const captured = blocks.at(-1)?.time ?? performance.now();
    for (;;) {
      const age = (performance.now() - captured) / 1000;
      const heard = await upload("sound", { ...about, age }, sound).catch((error) => {
        if (error instanceof Refusal) throw error;
        return { state: "unreachable", answers: [] };
      });
      onHeard(heard);
      if (heard.state === "listening" || heard.state === "over") return heard;
      if (this.#discarded) return { state: "over" };
      if (performance.now() - captured > GIVE_UP_MS) {
        throw new Refusal(
          heard.state === "starting"
            ? "The table is still getting ready to listen. Say that again in a minute, or type it."
            : "The connection dropped. Once it is back, check the log before you say that again.",
        );
      }
      await pause(RETRY_MS);
    }
  }
}
