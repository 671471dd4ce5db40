// Talks to the server: one stream of updates that resumes where it broke off, and requests.

const SILENCE_MS = 12000; // the server speaks at least every five seconds
const RETRY_MS = 1000;
const CROWDED_MS = 700; // how often a tab with no stream of its own asks

const asPlayer = new URLSearchParams(location.search).get("as") === "player";
export const home = asPlayer ? "/?as=player" : "/";
export const securePage = asPlayer ? "/secure?as=player" : "/secure";

const address = (route, query = {}) =>
  `/api/${route}?${new URLSearchParams(asPlayer ? { as: "player", ...query } : query)}`;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// crypto.randomUUID exists only on HTTPS.
export const token = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The server said no, and why. */
export class Refusal extends Error {}
/** The server gave no answer. */
export class Unreachable extends Error {}

async function request(url, options, kind = "json", patience = SILENCE_MS / 2) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    if (response.ok) return await response[kind]();
    throw Object.assign(new Refusal((await response.json()).error), { status: response.status });
  } catch (error) {
    throw error instanceof Refusal ? error : new Unreachable("The table is out of reach. Try again in a moment.");
  } finally {
    clearTimeout(timer);
  }
}

export const get = (route, query) => request(address(route, query));

const posting = (type, body) => ({
  method: "POST",
  headers: { "Content-Type": `application/${type}` },
  body,
});
export const post = (route, body) => request(address(route), posting("json", JSON.stringify(body)));
export const upload = (route, query, blob, patience) =>
  request(address(route, query), posting("octet-stream", blob), "json", patience);
export const download = (route, body) =>
  request(address(route), posting("json", JSON.stringify(body)), "arrayBuffer");

/** A browser's tabs share six connections, so only those used last keep a stream. The rest ask now and then. */
export function follow(onUpdate, onConnected) {
  const browser = localStorage.getItem("browser") ?? token();
  localStorage.setItem("browser", browser);
  const seen = {};
  let source, timer;
  let crowded = false;

  function connect() {
    source?.close();
    source = new EventSource(address("events", { ...seen, browser, crowded }));
    expect(broken, SILENCE_MS);
    source.onerror = broken;
    source.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      if (update.state) seen.after = update.state.revision;
      if ("note" in update) seen.note = update.note;
      crowded = Boolean(update.crowded);
      if (crowded) source.close();
      expect(crowded ? connect : broken, crowded ? CROWDED_MS : SILENCE_MS);
      onConnected(true);
      onUpdate(update);
    };
  }

  function claim() {
    crowded = false;
    connect();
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
  document.addEventListener("visibilitychange", () => document.hidden || claim());
  for (const use of ["pointerdown", "keydown"]) addEventListener(use, () => crowded && claim());
  addEventListener("online", connect);
  connect();
}
