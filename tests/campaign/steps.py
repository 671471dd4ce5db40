"""Small writes for tests of the journal itself."""

import json
import sqlite3
from contextlib import closing

from assistant.campaign import Entry
from assistant.campaign.transfer import export
from assistant.rules.roster import joined
from assistant.rules.sheet import Sheet


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)


def add(campaign, name, **entry):
    with campaign.turn() as turn:
        return turn.record(joined(turn.game, Sheet(name=name)), Entry(heard=name, **entry))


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


def sheets(campaign):
    """Each character as it is exported, less all that is as on a blank sheet."""
    blank = {
        "pronouns": "they",
        "hunger": 1,
        "humanity": 7,
        "blood_potency": 1,
        "harm_boxes": 6,
        "state": "active",
    }

    def marked(table):
        found = {key: marked(value) if isinstance(value, dict) else value for key, value in table.items()}
        return {key: value for key, value in found.items() if key in blank and value != blank[key]} | {
            key: value for key, value in found.items() if value and key not in (*blank, "id")
        }

    return list(map(marked, json.loads(export(campaign))["characters"]))


def like(value, old):
    """`value` less the keys that later releases have added."""
    if isinstance(old, dict):
        return {key: like(value[key], old[key]) for key in old}
    if isinstance(old, list):
        return [like(new, each) for new, each in zip(value, old, strict=True)]
    return value
