"""Steering the voice, and help that fits the moment."""

from collections.abc import Iterable

from assistant.play.history import standing
from assistant.play.moment import Moment, Result, handles, open_to_players
from assistant.play.suggestions import with_names
from assistant.play.vocabulary import cast
from assistant.reply import Reply, Steer
from assistant.rules.game import Game, Refusal
from assistant.speaking.lines import Aside, listing, spoken
from assistant.speaking.lists import chooser
from assistant.understanding import Template

TOPICS = {
    "rolls": "Roll",
    "lists": "Answer a list",
    "sheets": "Keep the sheet",
    "corrections": "Correct",
    "questions": "Ask",
    "characters": "Make characters",
    "game": "Run the game",
    "voice": "Steer the voice",
}
_STEERED: dict[Steer, str] = {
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


def steer(moment: Moment) -> Result:
    how = next(how for how in _STEERED if how == moment.intent)
    told = _STEERED[how].format(wake_word=moment.wake_word.capitalize())
    return Result([Aside(told) if how == "stop" else told], steer=how)


for _intent in _STEERED:
    handles(_intent, looks=True)(steer)


@handles("brevity", looks=True)
def brevity(moment: Moment) -> Result:
    moment.memory.brief = moment.slots["brief"]
    return Result(["Brief." if moment.memory.brief else "I will say everything."])


@handles("repeat", players=True, looks=True)
def repeat(moment: Moment) -> Result:
    """The last thing said aloud; after a restart, the last thing that happened."""
    if moment.last_reply:
        return Result(echo=moment.last_reply)
    for entry in reversed(standing(moment.campaign.entries(last=20))):
        if not entry.secret:
            return Result(echo=Reply("done", "", text=entry.text, spoken=spoken(entry.text.splitlines())))
    raise Refusal("I have said nothing yet.")


def introduction(game: Game, wake_word: str) -> list[str]:
    lines = ["I roll the dice and keep the sheets."]
    if cast(game):
        names = listing(sheet.name for sheet in cast(game))
        lines.append(f'To try the sample coterie, say "Marta feeds, choleric". They are {names}.')
    own = f'For your own, say "{wake_word.capitalize()}, add a character called", and a name.'
    return [*lines, own, f'For more, say "{wake_word.capitalize()}, help".']


def by_topic(templates: Iterable[Template], topic: str) -> list[Template]:
    """A topic's templates, the commonest phrases first."""
    shown = (template for template in templates if template.metadata.get("topic") == topic)
    return sorted(shown, key=lambda template: (not template.metadata.get("prime"), template.reach == "tail"))


def _topic(moment: Moment, topic: str) -> list[Template]:
    """A player is not told of phrases that they would be refused."""
    shown = by_topic(moment.library.grammar.templates, topic)
    return [each for each in shown if not moment.seat or open_to_players(each.intent)]


@handles("help", players=True, looks=True)
def help_(moment: Moment) -> Result:
    game = moment.game
    names = sorted((sheet.name for sheet in cast(game)), key=lambda name: name != moment.seat)
    if topic := moment.slots.get("topic"):
        if not (shown := _topic(moment, topic)):
            raise Refusal("That is all for the MC to do.")
        return Result([f'To {t.metadata["to"]}, say "{with_names(t.examples[0], names)}".' for t in shown])
    topics = listing(each for each in TOPICS if _topic(moment, each))
    more = f'For more, name a topic, as in "help with rolls". The topics are {topics}.'
    if asked := moment.question:
        moment.secret |= bool(asked.slots.get("secret"))
        return Result([f'{asked.prompt} Answer that, or say "cancel".', more], question=asked)
    if lists := [each for each in moment.lists if not each.call.secret]:
        whom = "you" if moment.seat else "the MC" if lists[0].chooser == "mc" else chooser(lists[0])
        ways = '"pick two", the option\'s words, "you choose" or "skip"'
        lead = f'A list waits for {whom}. Say {ways}. "Read the list" gives it again.'
        return Result([lead, more], about=(lists[0].roll,))
    if moment.seat:
        return Result(['Tap a move, or type "I feed, choleric", "I take one Harm" or "my status".', more])
    if not game.characters:
        return Result([*introduction(game, moment.wake_word)[:-1], more])
    name = names[0]
    usual = f'Say "{name} feeds, choleric", "{name} takes one Harm" or "status of {name}".'
    mend = 'To mend the last roll, say "correction, sanguine", "reroll" or "undo".'
    usual += f' Start with "{moment.wake_word.capitalize()}" for anything but a roll or a change to a sheet.'
    return Result([usual, mend if game.rolls else "", more])
