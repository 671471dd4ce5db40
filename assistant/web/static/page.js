// What the page knows, and the two things that every part of it shares: drawing, and what a tap does.

import { Log } from "./log.js";

/** `drafts` holds the taps of an answer that takes several: dice so far, or options ticked. */
export const page = { state: null, log: new Log(), mic: null, doubt: null, drafts: {} };

/** A tap on `data-do="name"` calls `actions.name` with the element's data. Each file adds its own. */
export const actions = {};

/** Likewise a form's `data-submit` calls one of these, with the form and the button that sent it. */
export const submits = {};

let paint;
export const drawWith = (painter) => (paint = painter);
export const draw = () => page.state && paint();

export const byId = (id) => document.getElementById(id);
