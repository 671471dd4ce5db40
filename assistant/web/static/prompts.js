// What waits for an answer: dice, questions, lists and Hold.

import { tap } from "./commands.js";
import { button, command, opens, row, secretTag, section, sends } from "./controls.js";
import { capital, h, unseen } from "./dom.js";
import { actions, draw, page, submits } from "./page.js";
import { die, times } from "./pictures.js";

const group = (id, heading, ...children) =>
  h("div.list", { "data-key": id, role: "group", "aria-labelledby": id }, h("h3", { id }, heading), children);

const option = (number, text, attributes) =>
  h(
    "li",
    { "data-key": `${number} ${text}` },
    h("button.option", { type: "button", ...attributes }, h("b", number), " ", h("span", capital(text))),
  );

const drafting = (id, value) => ({ "data-do": "draft", "data-id": id, "data-value": JSON.stringify(value) });

/** Each die has a row of its own, so that a double tap is never a double. The last one sends them all. */
function dice({ id, faces, tap }, drafts) {
  const thrown = drafts[id] ?? faces.map(() => null);
  const face = (at, number) => {
    const all = thrown.map((each, place) => (place === at ? number : each));
    const does = all.includes(null) ? drafting(id, all) : sends(`rolled ${all.join(" and ")}`, tap, { dice: all });
    const pressed = faces.length > 1 && String(thrown[at] === number);
    return button(faces[at] === 6 ? [die(number), unseen(number)] : number, { ...does, "aria-pressed": pressed });
  };
  return faces.map((sides, at) =>
    h(
      "p.faces",
      { role: "group", "aria-label": `Die ${at + 1} of ${faces.length}` },
      times(sides, (index) => face(at, index + 1)),
    ),
  );
}

/** For an amount that no button has. */
const amount = ({ id, number }) =>
  h(
    "form.amount",
    { "data-submit": "amount", "data-answer": JSON.stringify(number), "data-key": id },
    h("input", { name: "amount", type: "number", min: 0, max: 100, required: true, placeholder: "More", "aria-label": "Another amount" }),
    h("button", "OK"),
  );

/** For an answer in one's own words. */
const words = ({ id, prompt, text }) =>
  h(
    "form.words",
    { "data-submit": "words", "data-answer": JSON.stringify(text), "data-key": id },
    h("input", { name: "words", maxlength: 200, required: true, autocomplete: "off", "aria-label": prompt }),
    h("button", "OK"),
  );

/** What `attention.js` brings into view. */
function waiting(made) {
  made.tabIndex = -1;
  made.dataset.waits = "";
  return made;
}

function question(asked, drafts) {
  const made = group(
    `asked-${asked.id}`,
    [asked.prompt, secretTag(asked.secret)],
    h("div.answers", asked.faces && dice(asked, drafts), asked.text && words(asked), row(asked.answers, ""), asked.number && amount(asked)),
  );
  made.classList.add("asked");
  return waiting(made);
}

/** A roll that was overheard. It asks nothing of the MC, so only its roller has it brought into view. */
function overheard(roll, mc, drafts) {
  const made = group(
    `asked-${roll.id}`,
    [roll.prompt, " ", h("span.tag", "Overheard")],
    h("div.answers", roll.faces && dice(roll, drafts), row(roll.answers, "")),
    h(
      "details",
      h("summary", "Mend it"),
      roll.mends.map((each) => row(each, "")),
    ),
  );
  made.classList.add("asked");
  return mc ? made : waiting(made);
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
            ...drafting(each.id, toggled(number)),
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
  // The MC's own come first, where a player's answer does not move them.
  const own = (each) => each.chooser === "mc";
  const lists = state.lists.filter((each) => each.pick).sort((a, b) => own(b) - own(a));
  const groups = [
    ...state.asked.map((each) => question(each, drafts)),
    ...lists.map((each) => waiting(list(each, mc, drafts))),
    ...state.waiting.map((each) => overheard(each, mc, drafts)),
    ...state.questions.map((each) => held(each, mc)),
  ];
  const panel = section("lists", "Waiting", groups.length ? groups : h("p.quiet", "Nothing to pick."));
  panel.classList.toggle("empty", !groups.length);
  return panel;
}

actions.draft = ({ id, value }) => {
  page.drafts[id] = JSON.parse(value);
  draw();
};

submits.amount = ({ dataset, elements }) => {
  const [{ intent, slots }, { value }] = [JSON.parse(dataset.answer), elements.amount];
  return tap({ text: value, intent, slots: { ...slots, amount: Number(value) } });
};

submits.words = ({ dataset, elements }) => {
  const [{ intent, slots }, { value }] = [JSON.parse(dataset.answer), elements.words];
  return tap({ text: value, intent, slots: { ...slots, name: value } });
};
