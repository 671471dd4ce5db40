// Sounds on the phone. The voice is made on the MC's laptop, since a browser's own may be a cloud service.

import { download } from "./connection.js";
import { audio } from "./microphone.js";

const playing = new Set();
let reading = 0;

export function hush() {
  reading += 1;
  for (const source of playing) source.stop();
}

/** Each clause is fetched while the one before it plays. */
export async function readAloud(clauses) {
  hush();
  const [mine, context] = [reading, audio()];
  let [starts, ends] = [0, 0];
  for (const text of clauses) {
    await new Promise((resolve) => setTimeout(resolve, Math.max(0, starts - context.currentTime) * 1000));
    if (mine !== reading) return;
    const delay = Math.min(30, Math.max(0, ends - context.currentTime));
    const buffer = await context.decodeAudioData(await download("voice", { text, delay }));
    if (mine !== reading) return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.onended = () => playing.delete(source);
    playing.add(source);
    source.connect(context.destination);
    starts = Math.max(ends, context.currentTime);
    ends = starts + buffer.duration;
    source.start(starts);
  }
}

export function tone(frequency) {
  const context = audio();
  const source = new OscillatorNode(context, { frequency });
  source.connect(new GainNode(context, { gain: 0.08 })).connect(context.destination);
  source.start();
  source.stop(context.currentTime + 0.08);
}
