"""Small writes for tests of the journal itself."""

from assistant.campaign import Entry
from assistant.rules.sheet import Character


def add(campaign, name, **entry):
    with campaign.turn() as turn:
        return turn.record(turn.game.with_character(Character(name=name)), Entry(heard=name, **entry))


def advance(campaign, counter):
    with campaign.turn() as turn:
        game = turn.game
        turn.record(game.but(**{counter: getattr(game, counter) + 1}), Entry(heard=f"new {counter}"))


def undo(campaign):
    with campaign.turn() as turn:
        return turn.undo()


def redo(campaign):
    with campaign.turn() as turn:
        return turn.redo()


def names(campaign):
    return [character.name for character in campaign.game.characters]


def heard(campaign, **which):
    return [entry.heard for entry in campaign.entries(**which)]
