"""What waits for a screen: questions, lists and Hold, each with the taps that answer it."""

from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import Any

from assistant.conversation import hearing, sights
from assistant.conversation.following import WaitingRoll
from assistant.conversation.sitting import Sitting
from assistant.conversation.taps import question_id
from assistant.rules import guide, holds, lists, questions
from assistant.rules.game import Question
from assistant.rules.scope import Scope
from assistant.web import forms
from assistant.web.cards import Json, capital

_AMOUNTS = range(13)
_NOTE = 140  # characters
_SCORES = range(-3, 4)


def asked(sitting: Sitting) -> list[Json]:
    """Those that an answer would reach: each roller's dice, the first amount owed, and the latest."""
    waiting = questions.questions_for(sitting.game, sitting.seat)
    dice = {_roller(each): each for each in waiting if each.wants in questions.DICE}
    owed = [each for each in waiting if each.owed][: bool(waiting) and not waiting[-1].owed]
    shown = [each for each in reversed(waiting) if each is waiting[-1] or each in (*dice.values(), *owed)]
    return [_question(sitting, each, each is waiting[-1]) for each in shown]


def overheard(sitting: Sitting, rolls: Iterable[WaitingRoll]) -> list[Json]:
    """The rolls that wait in silence. Each takes its dice, or is mended or dropped."""
    return [_overheard(sitting, each) for each in hearing.waiting_rolls(sitting, rolls)]


def _overheard(sitting: Sitting, roll: Json) -> Json:
    def mend(label: str, **slots: str) -> Json:
        return {"label": label, "tap": {"intent": "mend_waiting", "slots": slots | {"waiting": roll["id"]}}}

    pack, name = sitting.pack, roll["character"] or sitting.seat
    others = () if sitting.seat else (each.name for each in sitting.peopled().game.characters)
    people = [mend(other, character=other) for other in others if other != name]
    moves = [mend(title, move=key) for key, title in sights.moves(pack).items() if not pack.move(key).amends]
    scores = [
        mend(capital(title), **{row.slot: key})
        for row in pack.scores.values()
        for key, title in row.names.items()
    ]
    drop = {
        "label": "Drop",
        "quiet": True,
        "tap": {"intent": "drop_waiting", "slots": {"waiting": roll["id"]}},
    }
    shown = {"id": f"roll-{roll['id']}", "prompt": roll["title"], "answers": [*people * (not name), drop]}
    shown["mends"] = [people * bool(name), moves, scores]
    if name and roll["intent"] in ("move", "roll"):
        faces = (6,) * roll["dice"]
        shown |= {
            "faces": faces,
            "tap": {"intent": roll["intent"], "slots": roll["slots"] | {"character": name}},
        }
    return shown


def _roller(question: Question) -> str | None:
    return question.command.character or question.command.roller


def _question(sitting: Sitting, question: Question, latest: bool) -> Json:
    def tap(intent: str, **slots: Any) -> Json:
        return {"intent": intent, "slots": slots | {"asked": question_id(question)}}

    answers: list[Json] = [
        {"label": label, "tap": tap("answer", **slots)} for label, slots in _answers(sitting, question)
    ]
    prompt = question.prompt.partition(" Say ")[0].partition(" If so, say ")[0]
    shown: Json = {"id": question_id(question), "prompt": prompt, "secret": question.command.secret}
    if question.wants in ("owed", "amount"):
        shown["number"] = tap("answer")
    if question.wants == "confirm":
        answers.append({"label": "Confirm", "tap": tap("confirm")})
    elif question.wants in questions.DICE:
        usual = (6, 6) if question.wants == "dice" else (6,)
        shown |= {"faces": question.faces or usual, "tap": tap("amend", roller=_roller(question))}
    if question.wants == "name":
        shown["text"] = tap("answer")
    if guided := question.command.intent == "guide":
        notes = guide.notes(sitting.pack, sitting.game, question.command)
        answers = [
            each | {"note": shorten(notes.get(each["label"], ""), _NOTE, placeholder="...")}
            for each in answers
        ]
        more: dict[str, Json] = {"Skip": {}, "Done": {"finish": True}}
        answers += (
            {"label": label, "quiet": True, "tap": tap("answer", **slots)} for label, slots in more.items()
        )
    called = sitting.seat and question.command.seat != sitting.seat
    if latest and not called and not guided and question.wants != "setup":
        answers.append({"label": "Cancel", "quiet": True, "tap": tap("cancel")})
    return shown | {"answers": answers}


def _answers(sitting: Sitting, question: Question) -> Iterator[tuple[str, Json]]:
    pack, wants, command = sitting.pack, question.wants, question.command
    yield from ((each.label or "Do that", {"rival": at}) for at, each in enumerate(question.rivals))
    for row in pack.scores.values():
        if wants in (row.slot, "score"):
            yield from ((capital(name), {row.slot: key}) for key, name in row.names.items())
    match wants:
        case "owed" | "amount":
            yield from ((str(amount), {"amount": amount}) for amount in _AMOUNTS)
        case "setup":
            yield from ((f"{value:+}", {"value": value}) for value in _SCORES)
            yield from (("Skip", {}), ("Done", {"finish": True}))
        case "approach":
            yield from ((capital(way), {"approach": way}) for way in pack.move(command.move).approaches)
        case "source":
            moves = holds.askable(pack, sitting.game.sheets, sitting.seat)
            yield from ((pack.title(move), {"source": move}) for move in moves)
        case "character" | "target" | "ally":
            others = (e for e in sitting.game.sheets if e.kind != "group" and e.name != command.character)
            yield from ((sheet.name, {question.wants: sheet.name}) for sheet in others)


def open_lists(sitting: Sitting) -> list[Json]:
    pack, game, found = sitting.pack, sitting.game, sights.open_lists(sitting)
    for shown, waiting in zip(found, lists.answerable(game, sitting.seat), strict=True):
        places = (place for place, each in lists.remaining(pack, game, waiting).items() if not each.numbered)
        for extra, place in zip(shown["extras"], places, strict=True):
            extra["key"] = lists.option_key(waiting, place)
        shown |= {"title": pack.title(waiting.call.move or ""), "up_to": waiting.up_to}
    return found


def held(sitting: Sitting) -> list[Json]:
    """What Hold can be spent on: a player's own and the group's, or for the MC everyone's."""
    pack, seat, found = sitting.pack, sitting.seat, []
    for sheet in sitting.game.sheets:
        if not sheet.holds or (seat and sheet.kind != "group" and sheet.name != seat):
            continue
        scope, known = Scope(pack, sheet, sitting.game), holds.known(sheet, seat)
        whose = {"character": seat or sheet.name}
        for key in holds.askable(pack, [sheet], seat):
            paying = [hold for hold in known if key in holds.bought(pack, hold)]
            anything = any(hold.amount >= (holds.terms(pack, hold).any_question or 99) for hold in paying)
            more = {"label": "Ask anything", "tap": {"intent": "ask_anything", "slots": whose}}
            found.append(
                {
                    "move": pack.title(key),
                    "options": [scope.fill(question.text) for question in pack.move(key).questions],
                    "forms": [
                        whose | {"move": key, "question": number} if forms.reached(option) else None
                        for number, option in enumerate(pack.move(key).questions, 1)
                    ],
                    "character": sheet.name,
                    "left": sum(hold.amount for hold in paying),
                    "tap": {"intent": "ask", "slots": whose | {"source": key}},
                    "buttons": [more] * anything,
                }
            )
        for hold in (each for each in known if holds.terms(pack, each).repeats):
            again = {
                "label": "Do it again",
                "tap": {"intent": "spend_hold", "slots": whose | {"again": True}},
            }
            shown = {"move": pack.title(hold.move), "options": [], "character": sheet.name}
            found.append(shown | {"left": hold.amount, "buttons": [again]})
    return found
