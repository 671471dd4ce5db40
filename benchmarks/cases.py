"""What the synthetic voices say: commands for several parties, and talk that comes close to them."""

import re
from pathlib import Path
from random import Random

from benchmarks.voices import HELD_OUT_VOICES, TUNING_VOICES

# Constants were chosen on TUNING alone. The published figures are for HELD_OUT.
TUNING = [
    ["Marta", "Dmitri", "Siobhan", "Ezekiel", "Nyx", "Johnny Fangs"],
    ["Lucian", "Odette", "Kwame", "Bea", "Thaddeus", "Yuki"],
    ["Ravi", "Ingrid", "Cole", "Persephone", "Mateo", "Wren"],
    ["Anouk", "Silas", "Zofia", "Big Tom", "Imani", "Vex"],
]
HELD_OUT = [
    ["Cassius", "Delphine", "Hiro", "Maeve", "Tobias", "Priya"],
    ["Octavia", "Rook", "Leopold", "Amara", "Finn", "Sister Agnes"],
    ["Valentina", "Jasper", "Noor", "Gideon", "Katya", "Ash"],
    ["Bartholomew", "Esme", "Dante", "Freya", "Malik", "Juniper"],
    ["Rosalind", "Ivo", "Carmen", "Old Henry", "Tamsin", "Kofi"],
]
RESONANCES = ["choleric", "phlegmatic", "melancholic", "sanguine"]
MOVES = [
    "feeds",
    "stays chill",
    "slips away",
    "dirties their claws",
    "discerns vibes",
    "catches the scent",
    "repositions",
    "hunts",
    "protects the coterie",
    "influences",
]
HEADLINE = ["{name} {move}, {resonance}."]
OTHER_FAMILIES = [
    "Okay, {name} {move}, {resonance}.",
    "{name} {move}.",
    "{name} {move} with advantage, {resonance}.",
    "{name} {move}, {resonance}, rolled {die} and {other_die}.",
    "{name} {move}, rolled {total}.",
    "Roll Feed for {name}, {resonance}.",
    "{name} helps {other}.",
    "{name} hinders {other}.",
    "{name} intimidates.",
    "{name} rolls {resonance}.",
    "{name} makes a hunger check.",
    "{name} uses blush of life.",
    "{name} takes plus one forward.",
    "{name} takes {few} aggravated harm.",
    "{name} heals one harm.",
    "Set {name}'s hunger to {few}.",
    "{name} marks a stain.",
    "{name} rouses.",
    "Assistant, undo.",
    "Assistant, status of {name}.",
    "Assistant, who is hungriest?",
    "Assistant, new scene.",
]
# Only fitted on, so that the weights do not suit just the phrasings above.
MORE_FAMILIES = [
    "{name} gains one XP.",
    "{name} takes advantage ongoing.",
    "Clear {name}'s ongoing.",
    "{name} alleviates.",
    "{name} makes a remorse check.",
    "{name} gains the condition in debt.",
    "{name} rolls wits.",
    "{name} feeds from an animal.",
    "{name} {move}, {resonance}, plus one.",
    "{name} {move} with disadvantage.",
    "{name} takes {few} harm.",
    "Um, {name} {move}, {resonance}, in secret.",
    "Assistant, recap.",
    "Assistant, what does Feed do?",
]
# Said just after a partial Feed has been read out.
ANSWERS = [
    "{few}.",
    "{few}.",
    "Pick {few}.",
    "The second one.",
    "They fight back.",
    "You choose.",
    "Something else.",
    "Skip.",
    "Stop.",
    "Undo.",
    "Repeat.",
    "Correction, {resonance}.",
    "{name} picks {few}.",
    "Why that total?",
]
NEAR_MISSES = [
    "{name} feeds the cat.",
    "If {name} hunts.",
    "If {name} feeds, she'll be seen.",
    "Remember when {name} fed last night?",
    "{name} is unconscious on the ground.",
    "{name} needs blood.",
    "{name} feels sick.",
    "{name} hunted here once.",
    "Does {name} stay chill?",
    "{name} slips on the ice.",
    "{name} catches the bus.",
    "{name} takes the stairs.",
    "{name} helps himself.",
    "{name} never feeds.",
    "{name} hurts.",
    "{name} rolls her eyes.",
    "Maybe {name} slips away.",
    "{name}, you're up.",
    "{name} dies.",
    "{name} protects the door.",
    "The prince feeds.",
    "The sheriff hunts.",
    "Gregory feeds, {resonance}.",
    "When {name} {move}.",
    "{name} is so {resonance}.",
    "{name} wants to hunt.",
    "{name} flees.",
    "{name} stays here.",
    "Can you help {name}?",
    "She feeds on {name}'s fear.",
]
NEAR_CALLS = [
    "Does {name} need to make a Slip Away roll?",
    "{name} already made a Stay Chill roll.",
    "That would be two harm if {name} fails.",
    "Don't roll Reposition yet, {name}.",
    "{name}, you don't need to make a Wits roll.",
    "Nice roll, {name}.",
    "Go ahead and take a look around, {name}.",
    "I need you to pass the dice, {name}.",
    "{name} took three harm last week.",
    "You take the long way home, {name}.",
    "{name} and {other} go ahead of the rest.",
    "No harm done, {name}.",
]


def lines(patterns, party, count, seed):
    """`count` of (text, voice), taking the patterns and the voices in turn."""
    random = Random(f"{seed} {party}")
    numbers = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"]
    order = random.sample(patterns, len(patterns))
    for n in range(count):
        name, other = random.sample(party, 2)
        text = order[n % len(order)].format(
            name=name,
            other=other,
            move=random.choice(MOVES),
            resonance=random.choice(RESONANCES),
            die=random.choice(numbers[:6]),
            other_die=random.choice(numbers[:6]),
            few=random.choice(numbers[:4]),
            total=random.choice(numbers[2:]),
        )
        yield text, random.choice(voices(party))


def voices(party):
    return TUNING_VOICES if party in TUNING else HELD_OUT_VOICES


def renamed(text, party):
    """A text about the sample coterie, with this party in its place."""
    names = dict(zip(TUNING[0], party, strict=True)) | {"Johnny": party[-1]}
    return re.sub("|".join(names), lambda found: names[found[0]], text)


def calls(party, data):
    """(text, plain commands, voice) for a real MC's calls: even lines for tuning, odd ones held out."""
    rows = Path(data, "table-speech/real-mc.tsv").read_text("utf-8").splitlines()
    random = Random(f"{party}")
    for row in rows[1 if party in TUNING else 2 :: 2]:
        _, _, line, means = renamed(row, random.sample(party, len(party))).split("\t")
        voice = random.choice(voices(party))
        if means != "-":
            yield line, means.split("; "), voice


def talk(party, data):
    """The lines of a real game: the first for tuning, the second held out."""
    game = Path(data, f"table-talk/game-{1 if party in TUNING else 2}.txt").read_text("utf-8")
    return [line for line in renamed(game, party).splitlines() if any(map(str.isalpha, line))]
