// Talks to the server: one stream of updates that resumes where it broke off, and commands that count once.

const SILENCE_MS = 12000; // the server speaks at least every five seconds
const RETRY_MS = 1000;
const GIVE_UP_MS = 20000; // a roll that lands minutes after its tap would be a surprise

const asPlayer = new URLSearchParams(location.search).get("as") === "player";
export const home = asPlayer ? "/?as=player" : "/";

const address = (route, query = {}) =>
  `/api/${route}?${new URLSearchParams(asPlayer ? { as: "player", ...query } : query)}`;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The server said no, and why. */
export class Refusal extends Error {}

async function request(url, options) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), SILENCE_MS / 2);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    const answer = await response.json();
    if (!response.ok) throw Object.assign(new Refusal(answer.error), { status: response.status });
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

export const get = (route, query) => request(address(route, query));

export const post = (route, body) =>
  request(address(route), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

/** Sends a command again under the same key until it is answered. The table acts on a key once. */
export async function say(text, list = null) {
  // crypto.randomUUID exists only on HTTPS.
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const started = Date.now();
  do {
    try {
      return await post("say", { text, key, list });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await pause(RETRY_MS);
    }
  } while (Date.now() - started < GIVE_UP_MS);
  throw new Refusal("The table did not answer. Once it is back, check the log before you send that again.");
}

export function follow(onUpdate, onConnected) {
  let source, timer, revision;

  function connect() {
    source?.close();
    source = new EventSource(address("events", revision === undefined ? {} : { after: revision }));
    expect(broken, SILENCE_MS);
    source.onerror = broken;
    source.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      revision = update.state?.revision ?? revision;
      expect(broken, SILENCE_MS);
      onConnected(true);
      onUpdate(update);
    };
  }

  function expect(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function broken() {
    source.close();
    onConnected(false);
    expect(async () => {
      // An event stream hides why it failed, so ask whether the link still holds.
      const refusal = await get("state").then(
        () => null,
        (error) => error,
      );
      if (refusal?.status === 401) location.replace(home);
      else connect();
    }, RETRY_MS);
  }

  // A phone that has slept holds a dead stream without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}
