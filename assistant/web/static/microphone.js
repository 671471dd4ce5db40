// The phone's microphone, and streams of its sound to the table. Nothing is kept, or sent anywhere else.

import { GIVE_UP_MS, pause, Refusal, token, upload } from "./connection.js";

const LEAD_SECONDS = 0.25; // people start to speak as they press
const PIECE_MS = { held: 80, once: 80, always: 200 };
const MOST_BLOCKS = 150; // in one piece
const RETRY_MS = 300;
// The browser's own gain and noise filters would lift the other voices, and blur the words.
const WANTED = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };
const FAULTS = {
  NotAllowedError: "The microphone is blocked. Allow it in the site's settings, and try again.",
  NotFoundError: "This device has no microphone. You can still type.",
};

let context;
/** The page's one audio context. Browsers let it start only after a tap, or while the microphone is open. */
export function audio() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  return context;
}

const streams = new Set();
let lead = [];
let worklet, opening, shut;

const loadWorklet = () =>
  audio()
    .audioWorklet.addModule("/static/capture.js")
    .catch(() => {
      worklet = null;
      throw new Refusal("The table is out of reach. Try again in a moment.");
    });

/** It stays open while the page is in view, since opening it would cost each sentence its first word. */
export function openMicrophone(onLost) {
  opening ??= (async () => {
    // In this order, so that nothing is lost once the browser shows that the microphone is on.
    await (worklet ??= loadWorklet());
    const media = await navigator.mediaDevices.getUserMedia({ audio: WANTED });
    const source = audio().createMediaStreamSource(media);
    const capture = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
    source.connect(capture).connect(context.destination); // Its output is silence.
    capture.port.onmessage = ({ data: samples }) => {
      const block = { samples, time: performance.now() };
      lead = [...lead, block].slice(-Math.ceil((LEAD_SECONDS * context.sampleRate) / samples.length));
      for (const stream of streams) stream.blocks.push(block);
    };
    const [track] = media.getTracks();
    track.onended = track.onmute = onLost;
    shut = () => {
      capture.port.onmessage = track.onended = track.onmute = null;
      track.stop();
      source.disconnect();
      capture.disconnect();
    };
  })().catch((error) => {
    opening = null;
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
      if (performance.now() - captured > GIVE_UP_MS - 2000) {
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
