"""Two games that differ only in secrets give the players the same bytes."""

import json
import re
from contextlib import ExitStack, contextmanager
from random import Random

import httpx
import pytest

from assistant import Table
from assistant.campaign.transfer import import_file
from assistant.library import load_library
from assistant.pack.switches import Rules
from assistant.web.guards import Pace
from tests.web.conftest import COTERIE, Site

PLAYERS = ("Marta", "Dmitri")

# Each is said by the MC in one game alone. None moves an open roll, which players may learn of.
SECRETS = [
    "{a} hunts in secret, rolled three",
    "{a} feeds in secret, rolled eight | pick one",
    "{a} discerns vibes in secret",
    "{a} stays chill in secret | reroll | correction, sanguine",
    "{a} hunts, rolled eight, in secret | {b} helps {a}, rolled ten",
    "{a} takes two aggravated harm in secret",
    "{a} gains four XP in secret",
    "{a} gains the condition cursed in secret",
    "{a} is staked in secret",
    "{a} marks a stain in secret | undo | redo",
    "{a} owes {b} a debt for the murder in secret",
    "{a} owes Varga a debt in secret",
    "{a} cashes in {b}'s debt in secret",
    "Conrad hits {a}",
    "Conrad takes three harm",
    "{a} dirties their claws against Conrad with a knife, rolled ten",
    "{a} gains the condition stalked by Conrad",
    "{a} gains the condition watched by Conrda",
    "{a} owes Conrad a debt for the alibi",
    "add a foe called Ghoul | remove Ghoul | confirm remove Ghoul",
    "note that Conrad is the killer",
    "note that the harpy lies | undo",
    "status of Conrad",
    "is Conrad hurt",
    "can Conrad be staked",
    "start a clock called Betrayal in secret",
    "tick Doom two in secret",
    "start a fight in secret",
    "the coterie gains one clout in secret",
    "roll two d six in secret",
    "pick two in secret",
    "something else in secret",
]
OPEN = [
    "{a} hunts",
    "{a} feeds, choleric, rolled eight | pick one",
    "{a} hunts, rolled ten",
    "{a} discerns vibes, rolled ten",
    "{a} stays chill | reroll",
    "{a} slips away, rolled seven | {b} helps {a}, rolled ten",
    "{a} hunts, rolled five | correction, sanguine",
    "{a} makes a hunger check",
    "{a} takes two harm",
    "{a} marks a stain | undo",
    "{a} owes {b} a debt for the van",
    "we roll our own dice | {a} hunts | {a}: rolled nine | you roll the dice",
    "tick Doom one",
    "new scene",
    "the coterie sleeps",
    "note for the story that the Prince has fled",
    "status of {a}",
    "who is hungriest",
    "what's pending",
    "list the debts",
    "read the notes",
    "previously on",
    "recap",
    "repeat",
    "list the NPCs",
    "who hasn't had the spotlight",
    "write up the night",
    "blargh wibble",
]
GUESSES = [
    "repeat",
    "recap",
    "my status",
    "why that total",
    "what's pending",
    "pick one",
    "what do they want most",
    "status of Conrad",
    "I claw Conrad",
    "I owe Conrad a debt",
    "I owe Varga a debt",
    "I invoke Conrad's debt",
    "I cash in {b}'s debt",
    "I lose the condition cursed",
    "I heal one aggravated harm",
    "I buy advanced Hunt",
    "I help {b}",
    "I feed, choleric",
    "I mend",
    "whose turn is it",
    "who owes me",
]
# What "she" means lapses with the clock, which the two games do not share.
EXAMPLES = [
    example
    for template in load_library("coterie", Rules()).grammar.templates
    for example in template.examples
    if not re.search(r"(?i)\b(s?he|they|rous\w+)\b", example)
]


class Watched:
    """A served table, and all that its players have received."""

    def __init__(self, site, stack):
        self.site, self.received, self.phones, self.streams, self.shown = site, [], {}, {}, {}
        site.table.subscribe(lambda reply, seat: reply.spoken and self.received.append(reply.spoken))
        self.mc = stack.enter_context(httpx.Client(base_url=site.address, timeout=60, trust_env=False))
        self.mc.get(site.mc_link)
        for name in PLAYERS:
            phone = stack.enter_context(httpx.Client(base_url=site.address, timeout=60, trust_env=False))
            phone.get(site.player_link)
            phone.post("/api/seat", json={"character": name}).raise_for_status()
            stream = stack.enter_context(phone.stream("GET", "/api/events"))
            self.phones[name] = phone
            self.streams[name] = (line for line in stream.iter_lines() if line not in ("", "data: {}"))
        self.follow()

    def say(self, line):
        """A line is the MC's, or starts with its player and a colon."""
        seat, _, text = line.partition(": ")
        if seat in self.phones:
            answer = self.phones[seat].post("/api/say", json={"text": text})
            self.received.append(answer.text)
        else:
            answer = self.mc.post("/api/say", json={"text": line})
        self.follow()
        return answer.json()["status"]

    def follow(self):
        """Read each stream until it has the state of now."""
        for name, phone in self.phones.items():
            state = phone.get("/api/state").json()
            del state["log"]
            while self.shown.get(name) != state:
                self.received.append(next(self.streams[name]))
                self.shown[name] = json.loads(self.received[-1].removeprefix("data: "))["state"]

    def look_around(self, run):
        routes = ["state", "menu", "log?before=9999", "log?before=3", "events?crowded=1&after=2", "links"]
        routes += [f"form?move={move}" for move in ("feed", "dirty_your_claws", "help_or_hinder")]
        for phone in self.phones.values():
            self.received += (phone.get(f"/api/{route}").text for route in (*routes, "form?button=owe"))
            for target in ("Conrad", "Sheriff Conrad", "Varga"):
                tap = {
                    "intent": "move",
                    "slots": {"move": "dirty_your_claws", "target": target},
                    "text": "tap",
                }
                self.received.append(phone.post("/api/do", json=tap).text)
                self.follow()
        for options in (["--all"], ["--story", "--all"], ["--html"]):
            self.received.append(run("--campaign", self.site.table.campaign.path, "log", *options).stdout)


@contextmanager
def watched(folder, seed):
    folder.mkdir()
    (folder / "coterie.json").write_text(json.dumps(COTERIE))
    with Table.open(folder / "table.db", seed=seed) as table, ExitStack() as stack:
        import_file(table.campaign, folder / "coterie.json")
        site = Site(table, False, None)
        stack.callback(site.server.stop)
        yield Watched(site, stack)


def lines_of(chance, choices, speaker=""):
    a, b = chance.sample(PLAYERS, 2)
    return [(speaker + each).format(a=a, b=b) for each in chance.choice(choices).split(" | ")]


@pytest.mark.parametrize("seed", range(2))
def test_two_games_that_differ_only_in_secrets_give_players_the_same_bytes(tmp_path, monkeypatch, run, seed):
    monkeypatch.setattr(Pace, "allows", lambda *_: True)
    chance, script = Random(seed), []
    with watched(tmp_path / "plain", seed) as plain, watched(tmp_path / "secret", seed) as secret:

        def both(lines):
            for line in lines:
                script.append(line)
                plain.say(line)
                secret.say(line)
                assert secret.received == plain.received, script

        both(["start a twelve segment clock called Doom"])
        secret.say("add a foe called Sheriff Conrad with two armour and a pistol")
        for _ in range(16):
            for lines in (lines_of(chance, SECRETS), lines_of(chance, SECRETS)):
                for line in lines:
                    script.append(f"IN ONE GAME: {line}")
                    if secret.say(line) == "refused":  # What follows it would land on something open.
                        break
            both(lines_of(chance, GUESSES, "{a}: "))
            both(lines_of(chance, EXAMPLES, "{a}: "))
            both(lines_of(chance, OPEN))
        plain.look_around(run)
        secret.look_around(run)
        assert secret.received == plain.received, script
        assert secret.site.table.game.sheets != plain.site.table.game.sheets
        assert "Hunger" in "".join(plain.received)
