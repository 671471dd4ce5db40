"""The files of a new pack."""

import re
from collections.abc import Iterator, Sequence

import tomli_w
import yaml

from assistant.book.chapters import Chapter
from assistant.book.contents import Contents
from assistant.book.entries import has_roll
from assistant.book.markdown import outline
from assistant.book.terms import Data, given, wording
from assistant.book.transcript import transcript
from assistant.newpack import sheet
from assistant.values import MAX_TEXT

_HEADER = (
    '# Written by "mc-assistant pack new". It is yours to edit: run "mc-assistant pack check" afterwards.\n\n'
)
_LONGEST_TEXT = 450_000  # characters, which is within the limit on a file however they are encoded
_MOST_IN_A_FILE = 150  # moves
_SAMPLES = ("Robin", "Morgan")


def as_toml(data: Data) -> str:
    return _HEADER + tomli_w.dumps({key: part for key, part in data.items() if part})


def files_of(rules: Data, chapter: Chapter, found: Sequence[Contents]) -> dict[str, str]:
    everyones = {key: move for key, move in chapter.moves.items() if not move.get("learnt")}
    rolled = {key: move for key, move in everyones.items() if has_roll(move)}
    for move in chapter.moves.values():
        _settle(move, "triggers" in rules)
    rules = rules | _conditions(rules, found, everyones) | {"tips": _tips(rolled)}
    if any(map(_hinders, chapter.moves.values())):
        rules["details"] = {"hinder": {"belongs": "move", "default": False}}
    rules["characters"] = list(_samples(rules, chapter))
    written = {"pack.toml": as_toml(rules), "moves.toml": as_toml({"moves": everyones})}
    learnt = [(key, move) for key, move in chapter.moves.items() if key not in everyones]
    for number, start in enumerate(range(0, len(learnt), _MOST_IN_A_FILE), 1):
        written[f"playbook-moves-{number}.toml"] = as_toml(
            {"moves": dict(learnt[start : start + _MOST_IN_A_FILE])}
        )
    for name, part in (("playbooks", chapter.playbooks), ("foes", chapter.foes)):
        written |= {f"{name}.toml": as_toml({name: part})} if part else {}
    written["phrases.yaml"] = _HEADER + yaml.safe_dump(_phrases(rolled, chapter), sort_keys=False, width=120)
    text = "\n".join(transcript(each.title, outline(each.text)) for each in found)
    for number, start in enumerate(range(0, len(text), _LONGEST_TEXT), 1):
        written["rules.md" if number == 1 else f"rules-{number}.md"] = text[start : start + _LONGEST_TEXT]
    return written


def _settle(move: Data, marks_every_miss: bool) -> None:
    """What one move says is fitted to the game's general rules."""
    if marks_every_miss and (effects := move.get("miss", {}).get("effects")):
        move["miss"]["effects"] = [each for each in effects if each.get("add") not in ("xp", "potential")]


def _hinders(move: Data) -> bool:
    return any("hinder" in str(each.get("aid")) for each in move.get("full", {}).get("effects", ()))


def _aid(rolled: dict[str, Data]) -> Iterator[tuple[str, Data]]:
    """The plain words for helping, whatever the game calls its move."""
    for key, move in [each for each in rolled.items() if each[1].get("amends")][:1]:
        yield "(aid|help|assist)[s]", {"move": key}
        if _hinders(move):
            yield "(interfere[s] [with]|hinder[s]|get[s] in the way of)", {"move": key, "hinder": True}


def _conditions(rules: Data, found: Sequence[Contents], moves: dict[str, Data]) -> Data:
    conditions = sheet.conditions_of(sheet.plain_text(found), moves)
    modifiers = [
        {
            "label": f"for {name}",
            "amount": amount,
            "if": f"count(conditions, {name!r}) and move in {keys[:8]}",
        }
        for name, (amount, keys) in list(conditions.items())[:20]
    ]
    sayings = {
        f"{{character}} {verbs} {name.lower()}": f"{{character}} {means} the condition {name}"
        for name in conditions
        for verbs, means in (("(mark[s]|take[s])", "gains"), ("(unmark[s]|erase[s])", "loses"))
    }
    return {"roll": rules["roll"] | given(modifiers=modifiers), "phrases": sayings}


def _tips(rolled: dict[str, Data]) -> Data:
    names = [wording(move["name"]) for move in rolled.values() if move.get("stats") and not move.get("needs")]
    calls = [f"{{name}} rolls {name}" for name in names[:4]]
    return given(roll=calls and calls[0], calls=calls[1:], player=names and f"I roll {names[0]}"[:MAX_TEXT])


def _samples(rules: Data, chapter: Chapter) -> Iterator[Data]:
    """Two characters to try the game with."""
    stats = list(rules["scores"]["stats"]["names"])
    for place, name in enumerate(_SAMPLES):
        spread = dict(zip(stats[place:] + stats[:place], (2, 1, 1, 0, -1), strict=False))
        yield {"name": name, "stats": spread}


def _phrases(rolled: dict[str, Data], chapter: Chapter) -> Data:
    """Each move as a noun, as a loose verb, and with a target."""

    def values(pairs: Iterator[tuple[str, object]]) -> Data:
        return {"values": [{"in": said, "out": out} for said, out in pairs]}

    phrases = {key: move.get("phrases", []) for key, move in rolled.items()}
    # "Roll directly engage" has the plain form of the verb, and no object.
    nouns = {
        key: [re.sub(r"\((\w+)\|\1\w*\)", r"\1", e) for e in (*own, *chapter.loose[key])]
        for key, own in phrases.items()
    }
    toward = [(said, key) for key, own in phrases.items() for said in (*own, *chapter.loose[key])]
    links = [{"sentences": ["[at|on|against|with]"], "slots": {"move": key}} for key in rolled]
    sentence = {"sentences": ["{character} {toward:move} [the] {character:target} <extra*>"]}
    return {
        "intents": {"move": {"data": [sentence | {"metadata": {"class": "addressed"}}]}},
        "lists": {
            "example_name": {"values": list(_SAMPLES)},
            "move": values((said, key) for key, own in nouns.items() for said in own),
            "loose_verb": values((said, key) for key in rolled for said in chapter.loose[key]),
            "toward": values(iter(toward)),
            "aid": values(_aid(rolled)),
        },
        "parts": given(link=links),
    }
