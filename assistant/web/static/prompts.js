// What waits for an answer: dice, questions, lists and Hold.

import { button, command, opens, row, secretTag, section, sends } from "./controls.js";
import { capital, h, unseen } from "./dom.js";
import { die, times } from "./pictures.js";

const group = (id, heading, ...children) =>
  h("div.list", { "data-key": id, role: "group", "aria-labelledby": id }, h("h3", { id }, heading), children);

const option = (number, text, attributes) =>
  h(
    "li",
    { "data-key": `${number} ${text}` },
    h("button.option", { type: "button", ...attributes }, h("b", number), " ", h("span", capital(text))),
  );

/** `drafts` holds the taps of an answer that takes several: dice so far, or options ticked. */
const drafting = (id, value) => ({
  "data-do": "draft",
  "data-id": id,
  "data-value": value,
  "data-steps": true,
});

function dice({ id, faces, tap }, drafts) {
  const thrown = drafts[id] ?? [];
  const sides = faces[thrown.length];
  const face = (index) => {
    const all = [...thrown, index + 1];
    const does =
      all.length < faces.length
        ? drafting(id, JSON.stringify(all))
        : { ...sends(`rolled ${all.join(" and ")}`, tap, { dice: all }), "data-steps": true };
    return button(sides === 6 ? [die(index + 1), unseen(index + 1)] : index + 1, does);
  };
  return [
    h("p.faces", times(sides, face)),
    faces.length > 1 &&
      h(
        "p.thrown",
        h("span", { "aria-live": "polite" }, thrown.length ? `${thrown.join(", ")} and…` : "Tap each die."),
        thrown.length > 0 && button("Start again", { ...drafting(id, "[]"), class: "slight" }),
      ),
  ];
}

function question(asked, drafts) {
  const made = group(
    `asked-${asked.id}`,
    [asked.prompt, secretTag(asked.secret)],
    h("div.answers", asked.faces && dice(asked, drafts), row(asked.answers, "")),
  );
  made.classList.add("asked");
  return made;
}

function list(each, mc, drafts) {
  const slots = { list_id: each.id };
  const pick = (text, more) => sends(`pick ${text}`, { intent: "choose", slots }, more);
  const ticked = drafts[each.id] ?? [];
  const toggled = (number) =>
    ticked.includes(number) ? ticked.filter((other) => other !== number) : [...ticked, number].sort();
  const numbered = ({ number, text }) =>
    option(
      number,
      text,
      each.up_to
        ? {
            ...drafting(each.id, JSON.stringify(toggled(number))),
            "aria-pressed": String(ticked.includes(number)),
          }
        : pick(number, { numbers: [number] }),
    );
  const chooser = each.chooser === "mc" ? "MC picks" : mc ? `${capital(each.character)} picks` : "Pick";
  const about = [each.chooser === "mc" && each.character, each.title].filter(Boolean).join(", ");
  const done = ticked.length
    ? pick(ticked.join(", "), { numbers: ticked })
    : sends("none", { intent: "skip", slots });
  return group(
    `list-${each.id}`,
    [`${chooser} ${each.up_to ? "up to " : ""}${each.pick} `, h("span.quiet", about), secretTag(each.secret)],
    h(
      "ul",
      each.options.map(numbered),
      each.extras.map(({ say, text, key }) => option("Or", text, pick(say, { options: [[key]] }))),
    ),
    h(
      "p.buttons.slight",
      each.up_to
        ? button("Done", { ...done, class: "primary" })
        : mc && [
            command("At random", "choose_at_random", slots),
            command("Something else", "something_else", slots),
            command("Skip", "skip", slots),
          ],
    ),
  );
}

function held({ move, options, forms, character, left, tap, buttons }, mc) {
  const id = `held-${character}-${move}-${options.length}`.replace(/\s/g, "-");
  const heading = [`${mc ? `${capital(character)}: ` : ""}Hold ${left} `, h("span.quiet", move)];
  const spend = (text, n) =>
    option(
      n + 1,
      text,
      forms[n] ? opens(forms[n]) : sends(`Hold ${n + 1} of ${move}`, tap, { numbers: [n + 1] }),
    );
  const choices = [h("ul", options.map(spend)), row(buttons)];
  // Hold is the player's to spend, so on the MC's screen it stays folded.
  return mc
    ? h("details.list", { "data-key": id }, h("summary", heading), choices)
    : group(id, heading, choices);
}

export function prompts({ state, drafts }) {
  const mc = state.role === "mc";
  const groups = [
    ...state.asked.map((each) => question(each, drafts)),
    ...state.lists.filter((each) => each.pick).map((each) => list(each, mc, drafts)),
    ...state.questions.map((each) => held(each, mc)),
  ];
  const panel = section("lists", "Waiting", groups.length ? groups : h("p.quiet", "Nothing to pick."));
  panel.classList.toggle("empty", !groups.length);
  return panel;
}
