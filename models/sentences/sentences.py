"""The sentences that the model is fitted on, each a tuple of (word, role), and how an epoch varies them."""

import random
import re
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from assistant.understanding import expand
from assistant.understanding.model.network import ROLES, unknown
from assistant.understanding.model.tagging import Mention, kinded, numbers
from assistant.understanding.natural.line import Line, tokens

HERE = Path(__file__).parent
KINDS = {"NAME", "MOVE", "MOVES", "MOVING", "STAT", "TRACK"}
PAUSES = {",", ".", "?", "-"}
_MARKED = re.compile(r"\[(\w+) ([^\]]+)\]")
_LONGEST = 60  # words
_FRAMED = 36_000  # sentences, of which each epoch takes a sixth
_BESIDE = (
    "STORY, @", "STORY, @", "STORY, so @", "STORY, and @", "STORY, but @", "@, STORY", "@, and STORY",
    "@, but STORY", "@ because STORY", "@ while STORY", "@ before STORY", "as STORY, @", "since STORY, @",
    "before STORY, @", "NAME, STORY, @", "OTHER and @", "OTHER, @", "OTHER, then @",
    "STORY and @",
    "@, and so does [who NAME]", "@, you too, [who NAME]",
)  # fmt: skip
_COLOURS_A_COMMAND = re.compile(
    r"\b(if|unless|when|whenever|once|until|would|could|might|maybe|perhaps|probably|hope|bet|wish|imagine|usually"
    r"|says?|said|remember|last|next|every|later|tomorrow|yesterday|ago|kidding|mind|forget|roll|MOVE|TRACK)\b"
)

# The words of the real games, by their kind.
_REAL = {
    "NAME": "Beauregard|Beau|Caduceus|Caleb|Fjord|Jester|Nott|Yasha|Molly|Keg|Nila|Avantika|Frumpkin|Laura"
    "|Travis|Marisha|Liam|Sam|Taliesin|Ashley",
    "MOVE": "(?i:acrobatics|animal handling|arcana|athletics|deception|history|insight|intimidation"
    "|investigation|medicine|nature|perception|performance|persuasion|religion|sleight of hand|stealth"
    "|survival|initiative)",
    "STAT": "(?i:strength|dexterity|dex|constitution|con|intelligence|wisdom|charisma)",
    "TRACK": r"(?i:hit points?|(?:(?<=of )\w+ )?damage)",
}


class Corpus(NamedTuple):
    written: list
    real: list  # that have a role, or a game word or number
    talk: list  # the rest of the real games
    framed: list  # commands in frames that leave them real, or do not


def sentence(marked, unmarked="talk"):
    """From text with [role words] in it."""
    text, roles = "", []
    for at, part in enumerate(_MARKED.split(marked.replace("MOVED", "moved"))):
        if at % 3 == 1:
            role = ROLES[ROLES.index(part)]
        else:
            text += part
            roles += [role if at % 3 else unmarked] * len(part)
    line = Line(text, tokens(text), lambda *_: ())
    written = (text[token.word.start : token.word.end] for token in line.tokens)
    mentions = [Mention(at, at + 1, word) for at, word in enumerate(written) if word in KINDS]
    words, places = kinded(line, mentions + numbers(line))
    found = {place.start: roles[token.word.start] for token, place in zip(line.tokens, places, strict=True)}
    return tuple((word, found.get(at, unmarked)) for at, word in enumerate(words))


def real(game, tags):
    """A real game's sentences. Assent and refusal are not marked in them."""
    rows = (row.split("\t") for row in tags.read_text("utf-8").splitlines())
    marks = {int(number): [mark.split("=", 1) for mark in row.split("; ")] for number, row in rows}
    for number, line in enumerate(game.read_text("utf-8").splitlines(), 1):
        rest, text = re.sub(r"[][]", "", line.partition("\t")[2]), ""
        for role, place in marks.get(number, ()):
            start, end = map(int, place.split("-"))
            text += f"{rest[len(_MARKED.sub(lambda m: m[2], text)) : start]}[{role} {rest[start:end]}]"
        text += rest[len(_MARKED.sub(lambda m: m[2], text)) :]
        for kind, words in _REAL.items():
            text = re.sub(rf"\b(?:{words})\b", kind, text)
        row = sentence(text, None)
        if len(row) == 1 and row[0][0] == "NUM":
            row = (("NUM", "total"),)
        # Only short sentences were read for their roles, and none for "one" or a name alone.
        if 0 < len(line.split()) <= 45 and row:
            yield row


def framed(count, clauses):
    """In a frame, @ stands for any command, and # for an order to roll. «» mark roles."""

    def wordings(name):
        lines = (HERE / f"frames/{name}.txt").read_text("utf-8").splitlines()
        return [[each.replace("«", "[").replace("»", "]") for each in expand(line)] for line in lines]

    def one_of(lines):
        return chance.choice(chance.choices(lines, [len(line) ** 0.3 for line in lines])[0])

    chance, commands, rows = random.Random(0), wordings("commands"), []
    orders = [line for line in commands if "call MOVE]" in line[0] and "rolls" not in line[0]]
    real, unreal = wordings("real"), wordings("unreal")
    conditions = [
        each for each in clauses if re.match(r"if (?!you (want|would|could|like|re|are|do not))", each)
    ]
    stories = [each for each in clauses if not _COLOURS_A_COMMAND.search(each)]
    for place in range(count):
        is_real = place % 5 < 3
        frame = one_of(real if is_real else unreal)
        command = chance.choice(chance.choice(orders if "#" in frame else commands))
        if not is_real:  # a call that is put off or supposed still makes its move the likely one
            command = _MARKED.sub(
                lambda mark: f"[maybe {mark[2]}]" if mark[2] == "MOVE" else mark[2], command
            )
        if place % 10 in (0, 1, 5):  # a command stands, whatever story is told beside it
            story = chance.choice(stories)
            frame = (
                chance.choice(_BESIDE)
                .replace("STORY", story)
                .replace("OTHER", chance.choice(chance.choice(commands)))
            )
        elif place % 25 == 4:
            frame = chance.choice(("IF, @", "IF, then @", "@ IF")).replace("IF", chance.choice(conditions))
        text = re.sub("[@#]", lambda _, command=command: command, frame)
        rows.append(sentence(chance.choice(real[0]).replace("@", text) if place % 7 == 0 else text))
    whole = wordings("whole")
    return rows + [sentence(chance.choice(chance.choice(whole))) for _ in range(count // 3)]


def corpus(data):
    lines = (
        line for path in sorted(HERE.glob("lines/*.txt")) for line in path.read_text("utf-8").splitlines()
    )
    games = (
        real(data / f"real-games/crd3/{tags.stem}.txt", tags) for tags in sorted(HERE.glob("crd3/*.tsv"))
    )
    heard, talk = [], []
    for row in dict.fromkeys(row for game in games for row in game):
        words = {word for word, _ in row}
        if any(role for _, role in row) or words & {"MOVE", "STAT", "NUM"}:
            heard.append(row)
        elif not words & {"TRACK", "NAME", "ONE"}:  # these may have roles that nobody marked
            talk.append(row)
    written = list(dict.fromkeys(map(sentence, filter(None, lines))))
    return Corpus(written, heard, talk, framed(_FRAMED, list(_clauses(talk, written))))


def _clauses(talk, written):
    """Those of the real games, and those that stand beside a written command."""
    beside = [row for row in written if any(role in ("call", "change") for _, role in row)]
    for row in (*talk, *beside * 3):
        for is_pause, clause in groupby(row, lambda each: each[0] in PAUSES):
            words, roles = zip(*clause, strict=True)
            if not is_pause and 3 <= len(words) <= 12 and {*roles} <= {"talk", None} and row[-1][0] != "?":
                yield re.sub(r"\b(NUM|ONE|BIG)\b", "two", " ".join(words))


def epoch(corpus, chance):
    """Every marked sentence and some talk, as it might have been heard."""
    rows = [*corpus.written, *corpus.real, *chance.sample(corpus.talk, len(corpus.written) // 6)]
    rows += chance.sample(corpus.framed, len(corpus.framed) // 6)
    # A sentence stands by itself, whatever talk is joined to it.
    for row in chance.sample(rows, len(rows) // 8):
        pair = [row, chance.choice(corpus.talk)[:12]]
        first, second = pair if chance.random() < 0.25 else pair[::-1]
        rows.append((*first, *[(".", "talk")] * (first[-1][0] not in PAUSES), *second))
    varied = (_varied(row, chance) for row in rows)
    return [row for row in varied if 0 < len(row) <= _LONGEST]


def _varied(row, chance):
    """Vosk writes no punctuation, people hesitate, and most words of a story are new to the model."""
    unpunctuated, varied = chance.random() < 0.15, []
    for word, role in row:
        if word in PAUSES and (unpunctuated or chance.random() < 0.1) and word != "?":
            continue
        if chance.random() < 0.015:
            varied += [(chance.choice(("uh", "um", "like")), role if role in ("change", "other") else "talk")]
        forgotten = word.islower() and chance.random() < (0.1 if len(word) > 4 else 0.02)
        varied.append((unknown(word) if forgotten else word, role))
    return tuple(varied)
