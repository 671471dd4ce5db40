// Who is speaking: who was heard last, a tap to mend that, and learning or forgetting each voice.

import { tap } from "./commands.js";
import { button, command, dialogTitle } from "./controls.js";
import { open } from "./dialog.js";
import { h, unseen } from "./dom.js";
import { actions } from "./page.js";

const whose = (name) => (name === "MC" ? { chooser: "mc" } : { character: name });

function lastHeard({ last, people }) {
  const learnt = people.filter((each) => each.learnt);
  if (!last || !learnt.length) return null;
  const was = ({ name }) =>
    button([unseen("That was "), name], {
      "data-do": "wasSpeaking",
      "data-name": name,
      "data-turn": JSON.stringify(last),
      "aria-pressed": String(name === last.speaker),
    });
  return [h("h3", "Who said this?"), h("p.buttons", learnt.map(was)), h("p", h("q", last.text))];
}

function person({ name, learnt }, learning) {
  const does = (label, intent) => command([label, unseen(`: ${name}`)], intent, whose(name), `${label}: ${name}`);
  const progress = h("progress", { value: learning?.progress, "aria-label": `Learning ${name}'s voice` });
  return h(
    "li",
    { "data-key": name },
    h("p", h("b", name), " ", learning?.name === name ? progress : h("span.quiet", learnt ? "Known" : "Not learnt")),
    does(learnt ? "Learn again" : "Learn", "learn_voice"),
    learnt && does("Forget", "forget_voice"),
  );
}

function voices({ mic }) {
  if (!mic) return [dialogTitle("Voices"), h("p", "No microphone is listening. Start “mc-assistant listen --serve”.")];
  const { people, learning, round } = mic.voices;
  const going = round || learning;
  return [
    dialogTitle("Voices"),
    h("p.buttons", going ? command("Finish", "known_voices") : command("Go round the table", "learn_voices")),
    h("p.quiet", "Each person talks for ten seconds, from their own chair. No sound is kept."),
    h("ul.notes", people.map((each) => person(each, learning))),
    lastHeard(mic.voices),
  ];
}

/** For the microphone's line: the last speaker's name, which opens the rest. */
export function speakerButton({ last, people }) {
  const name = last && people.some((each) => each.learnt) && (last.speaker ?? "Someone");
  return button(name ? [unseen("Voices. Last heard: "), name] : "Voices", { "data-do": "voices" });
}

export const ownVoice = () =>
  h("p.buttons", command("Learn my voice", "learn_voice"), command("Forget my voice", "forget_voice"));

actions.voices = () => open(voices, { stays: true });

actions.wasSpeaking = async ({ name, turn }) => {
  const { id, speaker, rolled } = JSON.parse(turn);
  await tap({ text: `that was ${name} speaking`, intent: "that_was", slots: { ...whose(name), count: id } });
  if (rolled && rolled === speaker && ![speaker, "MC"].includes(name)) {
    await tap({ text: `correction, ${name}`, intent: "correct", slots: { character: name, roller: rolled } });
  }
};
