"""What the synthetic voices say: commands for several parties, and talk that comes close to them."""

from random import Random

from benchmarks.voices import VOICES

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
        yield text, VOICES[(n + n // len(order) * (len(order) % 2 == 0)) % len(VOICES)]
