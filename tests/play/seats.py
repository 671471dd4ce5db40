"""A table to play at in tests, with a coterie whose scores make every modifier easy to tell apart."""

import json
from types import SimpleNamespace

from assistant import Table
from assistant.campaign.transfer import export, import_file
from assistant.config import Config
from assistant.rules import profiles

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

    def __init__(self, path, characters=(ADA, BRAM, CORVIN), pack="coterie", **rules):
        self.path, self.config = path, Config.model_validate({"game": {"pack": str(pack)}, "rules": rules})
        self.table = Table.open(path, self.config, seed=1)
        if characters:
            self.load({"characters": list(characters)})

    def load(self, document):
        file = self.path.with_suffix(".json")
        file.write_text(json.dumps(document))
        return import_file(self.table.campaign, file, config=self.config)

    def export(self):
        return json.loads(export(self.table.campaign, self.config))

    def __call__(self, *lines, **options):
        for line in lines:
            reply = self.table.say(line, **options)
            assert reply.status in ("done", "asking"), (line, reply.text)
        return reply

    def refused(self, line, because, *, status="refused", **options):
        """`because` is words that the reply must hold, or a tuple of which it must hold one."""
        before, revision = self.table.game, self.table.campaign.revision
        reply = self.table.say(line, **options)
        assert reply.status == status, (line, reply.text)
        reasons = [because] if isinstance(because, str) else because
        assert any(each and each in reply.text for each in reasons), (line, reply.text)
        assert (self.table.game, self.table.campaign.revision) == (before, revision)
        return reply

    def restart(self):
        self.table.close()
        self.table = Table.open(self.path, self.config, seed=2)

    def __getitem__(self, name):
        """A sheet as it is exported."""
        return _dotted(profiles.written(self.table.pack, self.table.game.sheet(name)))

    @property
    def played(self):
        """All of the game but its open questions and its counters."""
        return self.game.sheets, self.game.lists, self.game.rolls, self.game.offers

    @property
    def game(self):
        return self.table.game


def _dotted(value):
    if isinstance(value, dict):
        return SimpleNamespace(**{key: _dotted(item) for key, item in value.items()})
    return tuple(map(_dotted, value)) if isinstance(value, list) else value


def lists(reply):
    """Each open list as its chooser, its picks and its length."""
    return [(each["chooser"], each["pick"], len(each["options"])) for each in reply.choices]


def bonuses(sheet):
    return [(b.edge or b.amount, "ongoing" if b.ongoing else "forward") for b in sheet.bonuses]
