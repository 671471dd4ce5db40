"""Making a sheet step by step. Each step asks for the slots of one command, and then plays it."""

from typing import Any

from assistant.english import listing
from assistant.pack import Pack
from assistant.pack.page import Choice, SetupStep
from assistant.rules import choices
from assistant.rules.command import Command, Refusal
from assistant.rules.events import Asked, Follows
from assistant.rules.game import Game, Question, Rival
from assistant.rules.play import Play
from assistant.rules.scope import Scope

_ITS_OWN = ("intent", "what", "source", "name", "question", "finish")


def guide(play: Play) -> Play:
    """`what` is the step in hand, `source` the slot that was asked for, and `name` the answer.

    A spoken answer's opening word is apart, in `question`.
    """
    command, sheet = play.command, play.sheet
    steps = {key: step for key, step in play.pack.page.steps.items() if sheet.kind in step.on}
    if not steps:
        raise Refusal(
            f'This game has no steps for making {sheet.name}. Say "set up" and a name, for the scores.'
        )
    if command.finish:
        return play.said(f'Stopped. To go on, say "set up {sheet.name} step by step"', "total")
    keys = list(steps)
    keys = keys[keys.index(command.what) :] if command.what in keys else keys
    if command.source in steps[keys[0]].choices:
        if done := _answered(play, steps[keys[0]], keys):
            return done
        keys = keys[1:]
    blank = Command(intent="guide", character=sheet.name, seat=command.seat)
    for key in keys:
        if play.scope().holds(steps[key].condition) and (
            asked := _go_on(play, steps[key], blank.but(what=key))
        ):
            return asked
    return play.said(f"{sheet.name} is ready", "total", last=True)


def _answered(play: Play, step: SetupStep, keys: list[str]) -> Play | None:
    """With no answer to a slot that is needed, the step is passed over."""
    command, slot = play.command, play.command.source or ""
    choice = step.choices[slot]
    if command.name is None:
        return _go_on(play, step, command, slot) if choice.optional else None
    command = command.without("question").but(name=" ".join(filter(None, (command.question, command.name))))
    options = dict(choices.items(play.scope(), choice))
    if not choice.typed and command.name not in options:
        raise Refusal(f"That is not on offer. Say {listing(options, 'or') or 'skip'}.")
    return _go_on(play, step, command.but(**{slot: options.get(command.name or "", command.name)}), slot)


def _go_on(play: Play, step: SetupStep, command: Command, after: str | None = None) -> Play | None:
    """Ask for the step's next slot, or play its command. None if there is nothing to choose from."""
    slots, scope = list(step.choices), Scope(play.pack, play.sheet, play.game, command)
    for slot in slots[slots.index(after) + 1 :] if after else slots:
        choice = step.choices[slot]
        if scope.holds(choice.condition) and (choice.typed or choices.items(scope, choice)):
            return play.told(Asked(_question(scope, choice, command.without("name").but(source=slot))))
        if not choice.optional:
            return None
    said: dict[str, Any] = step.said | command.model_dump(exclude_defaults=True, exclude=set(_ITS_OWN))
    intent = step.command or command.what or ""
    play = play.told(Follows(Command.model_validate(said | {"intent": intent})))
    keys = [key for key, each in play.pack.page.steps.items() if play.sheet.kind in each.on]
    following = keys[keys.index(command.what or "") + (not step.repeats) :]
    onward = (
        Command(intent="guide", character=play.sheet.name, seat=command.seat, what=e) for e in following[:1]
    )
    return play.told(*map(Follows, onward))


def _asked_for(pack: Pack, asking: Command) -> Choice | None:
    step = pack.page.steps.get(asking.what or "") if asking.intent == "guide" else None
    return step.choices.get(asking.source or "") if step else None


def openings(pack: Pack, asking: Command) -> tuple[str, ...]:
    choice = _asked_for(pack, asking)
    return choice.opens if choice else ()


def notes(pack: Pack, game: Game, asking: Command) -> dict[str, str]:
    """A few words to choose by, for each option of a step's question. A move's are its trigger or text."""
    choice, sheet = _asked_for(pack, asking), game.find(asking.character)
    if not (choice and sheet):
        return {}
    scope, found = Scope(pack, sheet, game, asking), {}
    for label, item in choices.items(scope, choice):
        move = pack.move(item if choice.of in ("moves", "passives") else None)
        found[label] = scope.given(item=item).fill(move.trigger or move.text or choice.note)
    return found


def _question(scope: Scope, choice: Choice, asking: Command) -> Question:
    labels = [label for label, _ in choices.items(scope, choice)]
    own = ["the words" if choice.opens else 'the word "it\'s" before your own answer,']
    ways = listing((*labels, *own * choice.typed, '"skip"'), "or")
    return Question(
        line=(asking,),
        wants="name" if choice.typed else "step",
        prompt=f"{scope.fill(choice.label)} Say {ways}.",
        rivals=tuple(Rival(label=label, line=(asking.but(name=label),)) for label in labels),
    )
