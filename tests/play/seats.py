"""A table to play at in tests, with a coterie whose scores make every modifier easy to tell apart."""

from assistant import Table
from assistant.campaign import Entry
from assistant.config import Config
from assistant.rules.sheet import Character

ADA = {
    "name": "Ada",
    "pronouns": "she",
    "hunger": 3,
    "resonances": {"choleric": 2, "phlegmatic": -1, "melancholic": 0, "sanguine": 1},
    "resources": ["old van"],
}
BRAM = {
    "name": "Bram",
    "pronouns": "he",
    "resonances": {"choleric": -1, "sanguine": 3},
    "stats": {"blood": 2, "shadow": 1, "resolve": -1, "demeanor": 3, "wits": -2},
}
CORVIN = {"name": "Corvin"}


class Seat:
    """Says lines as the MC. Each must be accepted, unless it is said through `refused`."""

    def __init__(self, path, characters=(ADA, BRAM, CORVIN), **rules):
        self.path, self.config = path, Config.model_validate({"rules": rules})
        self.table = Table.open(path, self.config, seed=1)
        if characters:
            with self.table.campaign.turn() as turn:
                game = turn.game
                for sheet in characters:
                    game = game.with_character(Character.model_validate(sheet))
                turn.record(game, Entry(summary="Imported."))

    def __call__(self, *lines, **options):
        for line in lines:
            reply = self.table.say(line, **options)
            assert reply.status in ("done", "asking"), (line, reply.text)
        return reply

    def refused(self, line, status="refused", **options):
        before, revision = self.table.game, self.table.campaign.revision
        reply = self.table.say(line, **options)
        assert reply.status == status, (line, reply.text)
        assert (self.table.game, self.table.campaign.revision) == (before, revision)
        return reply

    def restart(self):
        self.table.close()
        self.table = Table.open(self.path, self.config, seed=2)

    def __getitem__(self, name):
        return self.table.game.character(name)

    @property
    def game(self):
        return self.table.game


def lists(reply):
    """Each open list as its chooser, its picks and its length."""
    return [(each["chooser"], each["pick"], len(each["options"])) for each in reply.choices]


def bonuses(sheet):
    return [(b.edge or b.amount, "ongoing" if b.ongoing else "forward") for b in sheet.bonuses]
