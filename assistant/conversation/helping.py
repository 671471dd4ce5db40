"""Steering the voice, and help that fits the moment."""

from collections.abc import Iterable
from dataclasses import replace

from assistant.conversation import vocabulary
from assistant.conversation.enquiries import first_lists
from assistant.conversation.sitting import Answer, Sitting
from assistant.conversation.suggestions import offered_examples
from assistant.english import listing
from assistant.reply import Reply, Steer
from assistant.rules import lists, questions
from assistant.rules.command import Command, Refusal
from assistant.rules.events import Said
from assistant.rules.scope import ANYONE, Scope
from assistant.understanding import Template
from assistant.wording.lines import Say, aloud

TOPICS = {
    "rolls": "Roll",
    "lists": "Answer a list",
    "sheets": "Keep the sheet",
    "corrections": "Correct",
    "questions": "Ask",
    "characters": "Make characters",
    "game": "Run the game",
    "fights": "Fight",
    "chronicle": "Keep the chronicle",
    "voice": "Steer the voice",
}
STEERED: dict[Steer, str] = {
    "stop": "Stopped.",
    "faster": "Faster.",
    "slower": "Slower.",
    "louder": "Louder.",
    "quieter": "Quieter.",
    "voice_off": 'Voice off. Everything is still printed. Say "{wake_word}, voice on" to hear me again.',
    "voice_on": "Voice on.",
    "sleep": 'Asleep. Say "{wake_word}, wake up" when you want me.',
    "wake": "Awake.",
    "quit": "Good night. Everything is saved.",
}
_SAYING: dict[Say, str] = {
    "totals": "Just the totals.",
    "short": "Brief.",
    "everything": "I will say everything.",
}


def steer(sitting: Sitting, command: Command) -> Answer:
    how = next(how for how in STEERED if how == command.intent)
    told = STEERED[how].format(wake_word=sitting.wake_word.capitalize())
    return Answer([Said(told, "aside" if how == "stop" else "total")], steer=how)


def brevity(sitting: Sitting, command: Command) -> Answer:
    say: Say = next((each for each in _SAYING if each == command.said("say")), "short")
    replace(sitting.manner, say=say).save(sitting.campaign)
    return Answer.of(_SAYING[say])


def repeat(sitting: Sitting, command: Command) -> Answer:
    """The last thing said aloud; after a restart, and for a player, the last thing that happened."""
    if last := sitting.last_aloud:
        return Answer([], echo=replace(last, text=last.text or last.spoken))
    for entry in reversed((sitting if sitting.seat else sitting.known("room")).entries(last=20)):
        if (text := entry.text) and not (sitting.seat and entry.data.get("intent") == "note"):
            return Answer(
                [], echo=Reply("done", "", text=text, spoken=" ".join(map(aloud, text.splitlines())))
            )
    raise Refusal("I have said nothing yet.")


def introduction(sitting: Sitting) -> list[str]:
    pack, cast, wake = sitting.pack, sitting.peopled().game.characters, sitting.wake_word.capitalize()
    lines = ["I roll the dice and keep the sheets."]
    if cast:
        tip, names = Scope(pack, cast[0]).fill(pack.tips.roll), listing(sheet.name for sheet in cast)
        lines.append(f'To try the sample {pack.party}, say "{tip}". They are {names}.')
    own = f'To be led through setting up your own table, say "{wake}, set us up".'
    return [*lines, own, f'For more, say "{wake}, help".']


def by_topic(templates: Iterable[Template], topic: str) -> list[Template]:
    """A topic's templates, the commonest phrases first."""
    shown = (template for template in templates if template.metadata.get("topic") == topic)
    return sorted(shown, key=lambda template: (not template.metadata.get("prime"), template.reach == "tail"))


def help_(sitting: Sitting, command: Command) -> Answer:
    pack, game, seat = sitting.pack, sitting.game, sitting.seat
    offered = offered_examples(sitting, vocabulary.phrasebook(sitting))
    if topic := command.said("topic"):
        if not (shown := by_topic(offered, topic)):
            raise Refusal("That is all for the MC to do." if seat else "This game has no phrases for that.")
        ways = [(each.metadata["to"], offered[each][0]) for each in shown]
        if topic == "rolls" and "roll a move" not in dict(ways):
            someone = game.find(seat) or next(iter(sitting.peopled().game.characters), ANYONE)
            ways.insert(0, ("roll a move", Scope(pack, someone).fill(pack.tips.roll)))
        return Answer.of(*(f'To {to}, say "{example}".' for to, example in ways))
    topics = listing(each for each in TOPICS if by_topic(offered, each))
    more = f'For more, name a topic, as in "help with rolls". The topics are {topics}.'
    if asked := questions.latest(game, seat):
        return Answer.of(f'{asked.prompt} Answer that, or say "cancel".', more)._replace(asking=True)
    if waiting := first_lists(sitting):
        first = waiting[0].waiting
        whom = "you" if seat else "the MC" if first.chooser == "mc" else lists.chooser(first)
        answers = '"pick two", the option\'s words, "you choose" or "skip"'
        lead = f'A list waits for {whom}. Say {answers}. "Read the list" gives it again.'
        return Answer.of(lead, more)._replace(waiting=waiting, asking=True)
    if seat:
        return Answer.of(f'Tap a move, or type "{pack.tips.player}" or "my status".', more)
    if all(sheet.sample for sheet in game.characters) and not sitting.entries(last=1):
        return Answer.of(*introduction(sitting)[:-1], more)
    scope = Scope(pack, game.characters[0] if game.characters else ANYONE)
    usual = scope.fill(f'Say "{pack.tips.roll}", "{pack.tips.sheet}" or "status of {{name}}".')
    wake = f'Start with "{sitting.wake_word.capitalize()}" for anything but a roll or a change to a sheet.'
    mend = f'To mend the last roll, say "{pack.tips.correction}", "reroll" or "undo".'
    return Answer.of(f"{usual} {wake}", mend if game.rolls else "", more)
