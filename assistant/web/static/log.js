// The lines that the page holds: the newest few, and as many older ones as the user has asked for.

import { get } from "./connection.js";

const LINES_SHOWN = 200;

let lineCount = 0;
const numbered = (lines) => lines.map((line) => ({ ...line, id: ++lineCount }));

const timeOf = (entry) => Number(entry.split("@")[1]);

export class Log {
  lines = [];
  #most = LINES_SHOWN;
  #latest = new Map(); // what was last done with each entry
  #corrected = new Set();
  #before; // the revision that is asked from while there are no lines

  /** `earlier` says whether there may be lines before those that it is first given. */
  constructor(revision = 0, earlier = false) {
    [this.#before, this.earlier] = [revision + 1, earlier];
  }

  add(lines) {
    const all = [...this.lines, ...numbered(lines)];
    this.#hold(all.slice(-this.#most));
    this.earlier ||= all.length > this.#most;
  }

  /** A roll that was added to at once gives way to the whole of it. */
  #hold(lines) {
    const replaced = new Set(lines.map((line) => line.replaces));
    this.lines = lines.filter((line) => !line.entry || !replaced.has(line.entry));
    this.#latest = new Map(this.lines.map(({ entry, status }) => [entry, status]));
    const mended = new Set();
    this.#corrected = new Set();
    for (const { entry, about = [], corrects = [] } of [...this.lines].reverse()) {
      if (about.length && about.every((each) => mended.has(each))) this.#corrected.add(entry);
      if (this.#latest.get(entry) !== "undo") for (const each of corrects) mended.add(each);
    }
  }

  /** Why a line no longer holds, if it does not. */
  struck({ entry, status }) {
    if (!entry || status !== "done") return null;
    return this.#latest.get(entry) === "undo" ? "Undone" : this.#corrected.has(entry) && "Corrected";
  }

  /** What players have done by hand that the MC should see, until it is marked as seen. */
  unseen() {
    const since = Number(localStorage.getItem("seen"));
    return this.lines
      .filter((line) => line.watched && timeOf(line.entry) > since && !this.struck(line))
      .slice(0, 2);
  }

  see(entry) {
    localStorage.setItem("seen", timeOf(entry));
  }

  async reachBack() {
    const before = this.lines.find((line) => line.revision)?.revision ?? this.#before;
    const { lines, more } = await get("log", { before });
    this.#hold([...numbered(lines), ...this.lines]);
    [this.#most, this.earlier] = [this.lines.length + LINES_SHOWN, more];
  }
}
