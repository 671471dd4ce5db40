"""What a sentence may take for granted just now: who "she" is, what "that" was, and what is on offer."""

from collections.abc import Iterator
from time import time
from typing import Any

from assistant.conversation.sitting import Sitting
from assistant.conversation.vocabulary import ways_to_say
from assistant.rules import holds, lists, questions, trail
from assistant.rules.command import Command
from assistant.rules.scope import ANYONE, Scope, everyone
from assistant.understanding import Done, Offer, Situation
from assistant.understanding.situation import LATELY
from assistant.values import key_of

_MOST_ENTRIES = 8


def situation(sitting: Sitting) -> Situation:
    game, seat = sitting.peopled().game, sitting.seat
    entries = sitting.entries(last=_MOST_ENTRIES) if seat else sitting.campaign.entries(last=_MOST_ENTRIES)
    fresh = [entry for entry in entries if entry.time >= time() - LATELY]
    about = {each for entry in fresh for each in entry.data.get("about", ())}
    actions = trail.actions(sitting.pack, sitting.game)
    named = [entry.data.get("slots", {}).get("character") for entry in fresh]
    named += (name for a in actions if a.id in about for name in (a.command.character, a.command.target))
    last = next((a.command for a in reversed(actions) if a.command.intent != "choose"), None)
    waiting = (q for q in questions.questions_for(game, seat) if q.wants in questions.DICE)
    return Situation(
        pronouns={sheet.name: sheet.pronouns for sheet in game.sheets},
        everyone=tuple(sheet.name for sheet in everyone(sitting.pack, game)),
        foes=frozenset(sheet.name for sheet in game.of_kind("npc")),
        recent=tuple(
            name for name in dict.fromkeys(named) if (sheet := game.find(name)) and sheet.kind != "group"
        ),
        last=Done(last.intent, last.slots) if last else None,
        age=time() - entries[-1].time if entries else LATELY,
        moved=frozenset(tuple(each) for entry in fresh[-1:] for each in entry.data.get("moved", ())),
        lists=tuple(_lists(sitting)),
        questions=tuple(_questions(sitting)),
        rolling={
            name: _call(q.command) for q in waiting if (name := q.command.character or q.command.roller)
        },
        asks_who=any(q.wants == "character" and q.fresh for q in questions.questions_for(game, seat)),
        real_dice=(game.dice or sitting.pack.rules["dice"]) == "table",
        amending=frozenset(key for key, move in sitting.pack.moves.items() if move.amends),
        learnt={s.name: frozenset(map(key_of, s.tagged(sitting.pack.features))) for s in game.characters},
        scene=(game.night, game.scene),
    )


def _call(command: Command) -> dict[str, Any]:
    return (
        {"move": command.move}
        if command.move
        else {}
        if command.intent == "roll"
        else {"intent": command.intent}
    )


def _lists(sitting: Sitting) -> Iterator[tuple[Offer, ...]]:
    """Those of the move whose turn it is."""
    pack, game = sitting.pack, sitting.game
    waiting = lists.answerable(game, sitting.seat)
    for each in (each for each in waiting if each.roll == waiting[0].roll):
        scope = lists.scope_of(pack, game, each)
        yield tuple(
            Offer((lists.option_key(each, place),), ways_to_say(option, scope), each.character)
            for place, option in lists.offered(pack, game, each).items()
        )


def _questions(sitting: Sitting) -> Iterator[Offer]:
    pack = sitting.pack
    for move in holds.askable(pack, sitting.game.sheets, sitting.seat):
        for number, question in enumerate(pack.move(move).questions, 1):
            yield Offer(f"{move}.{number}", ways_to_say(question, Scope(pack, ANYONE)))
