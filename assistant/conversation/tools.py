"""What an MC reaches for while running the table: names, moves, the cast, the spotlight and the write-up."""

import random
from collections import Counter
from functools import cache
from typing import TYPE_CHECKING

from assistant.conversation.sitting import Answer, Sitting
from assistant.conversation.writeup import story
from assistant.conversation.writeup.markdown import markdown
from assistant.english import listing, plural, sentence
from assistant.rules.command import Command, Refusal
from assistant.rules.events import Said
from assistant.rules.scope import ANYONE, Scope, everyone
from assistant.understanding import sounds_alike
from assistant.wording.sheets import headline

if TYPE_CHECKING:
    from faker import Faker

# Those whose names are in Latin letters, which the voice can say and the MC can type.
_LOCALES = ("en_US", "en_GB", "en_IE", "en_IN", "es_MX", "fr_FR", "de_DE", "it_IT", "pt_BR", "yo_NG")
_MOST_SAID = 12


@cache
def _names(locale: str) -> "Faker":
    from faker import Faker  # It is slow to load, and few nights need it.

    return Faker(locale)


def name(sitting: Sitting, command: Command) -> Answer:
    """A name that sounds like nobody's at this table, so that it can be told apart by ear."""
    taken = [
        word
        for sheet in sitting.game.sheets
        for each in (sheet.name, *sheet.aliases)
        for word in each.split()
    ]
    kind = {"she": "_female", "he": "_male"}.get(command.pronouns or "", "")
    for _ in range(50):
        names = _names(random.choice(_LOCALES))
        parts = getattr(names, f"first_name{kind}")(), names.last_name()
        if all(part.isalpha() and not any(sounds_alike(part, word) for word in taken) for part in parts):
            break
    return Answer.of(f"{' '.join(parts)}.")


def mc_move(sitting: Sitting, command: Command) -> Answer:
    """One of the pack's, aimed at whoever is named, or else at whoever has had the least of the night."""
    pack, game = sitting.pack, sitting.known("room").game
    least = next(iter(_spotlight(sitting.known("room"))), None)
    scope = Scope(pack, game.find(command.character or least) or ANYONE, game)
    moves = [sentence(scope.fill(each)) for each in pack.tips.mc_moves]
    last = sitting.last_aloud.text if sitting.last_aloud else ""
    return (
        Answer.of(*moves)
        if command.all
        else Answer.of(random.choice([e for e in moves if e != last] or moves))
    )


def npcs(sitting: Sitting, command: Command) -> Answer:
    if not (sheets := sitting.game.of_kind("npc")):
        return Answer.of("There are no NPCs yet.")
    names = listing(sheet.name for sheet in sheets[-_MOST_SAID:])
    lead = f"{plural(len(sheets), 'NPC')}{', the latest being' if len(sheets) > _MOST_SAID else ':'} {names}."
    each = (f"{headline(sitting.pack, sheet)}{' Hidden.' * sheet.hidden}" for sheet in sheets)
    return Answer([Said(lead, "total"), *(Said(line, "aside") for line in each)])


def _spotlight(sitting: Sitting) -> dict[str, int]:
    """Each character's rolls tonight, the fewest first. Among equals, the longest wait comes first."""
    rolled = [
        name for entry in sitting.entries(night=sitting.game.night) for name in entry.data.get("rolled", ())
    ]
    counts, last = Counter(rolled), {name: at for at, name in enumerate(rolled)}
    names = (sheet.name for sheet in everyone(sitting.pack, sitting.game))
    return {name: counts[name] for name in sorted(names, key=lambda name: (counts[name], last.get(name, 0)))}


def spotlight(sitting: Sitting, command: Command) -> Answer:
    if not (counts := _spotlight(sitting)):
        raise Refusal("Nobody is able to act.")
    if not any(counts.values()):
        return Answer.of("Nobody has rolled tonight.")
    first, fewest = next(iter(counts.items()))
    level = [name for name, count in counts.items() if count == fewest]
    if len(level) == len(counts) > 1:
        lead = f"Everyone has had {plural(fewest, 'roll')} tonight. {first} has waited longest."
    else:
        lead = f"{listing(level)}, with {plural(fewest, 'roll') if fewest else 'no rolls'} tonight."
    return Answer.of(lead).aside(f"Rolls: {', '.join(f'{name} {count}' for name, count in counts.items())}.")


def write_up(sitting: Sitting, command: Command) -> Answer:
    last_night = max(1, sitting.game.night - 1) if command.said("span") == "last night" else None
    written = story.of_night(sitting.campaign, sitting.pack, command.count or last_night)
    voice = f"{written.title} is written up, in {plural(len(written.scenes), 'scene')}. It is on your screen."
    return Answer([Said(markdown(written).strip(), "total")], voice=[Said(voice, "total")])
