"""The words that come with a pack, as a document of the grammar."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from assistant.english import plurals
from assistant.files import Mistake, Place
from assistant.pack.formulas import items
from assistant.pack.moves import Option
from assistant.pack.schema import Pack
from assistant.understanding import fold
from assistant.understanding.graph import wordings

NAME = "{character}"
MOST_WORDINGS = 200_000  # in all
_SIZES = ("([harm] boxes|harm points|HP|H P|hit point[s]|health)",)


def plainly(wording: str) -> str:
    """A wording as words to listen for, whatever its formulas give."""
    return fold(re.sub(r"\{(they|them|their)\}|\{[^{}]*\}", lambda found: found[1] or "", wording))


def derived(pack: Pack, said_already: bool) -> dict[str, Any]:
    """`said_already` is whether the pack's own phrases have words for harm."""
    lists: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def add(name: str, out: Any, written: str | None, *templates: str) -> None:
        lists[name] += ({"in": said, "out": out} for said in (fold(written or ""), *templates) if said)

    for group, row in pack.scores.items():
        add("row", {"row": group}, group if row is not pack.stats else None)
        for key, name in row.names.items():
            for listed, out in {row.slot: key, "score": key, "side": {row.slot: key}}.items():
                if listed != "side" or row is not pack.stats:
                    add(listed, out, name, *row.phrases.get(key, ()))
    for key, track in pack.tracks.items():
        if not track.group and track.shown != "never":
            add("group_track" if track.on == ("group",) else "track", key, track.name, *track.phrases)
        add("spendable", key, *((track.name, *track.phrases) if track.spent else (None,)))
    for key, tag in pack.tags.items():
        add(
            "tag", key, tag.name if tag.shown != "never" and key.replace("_", " ") == fold(tag.name) else None
        )
        add("tag", key, None, *tag.phrases)
        for value in pack.values(tag) if tag.values_of else ():
            add(key, value, value)
    for key, move in pack.passives.items():
        add("passive", key, move.name.replace("&", "and"), *move.phrases)
    for key, move in pack.changing.items():
        add("changing", key, move.name.replace("&", "and"))
        add("unused", key, move.name if move.passive or key in pack.passives else None)
    for key in pack.checks:
        add("check", key, key)
    add("party", {}, pack.party, "party")
    if pack.group:
        add("group", pack.group.name, pack.group.name, f"[our|your|the whole] {fold(pack.party)}")
    for key, move in pack.moves.items():
        if move.together:
            add("together", key, move.name, *move.phrases)
        elif move.learnt:  # It joins `move` in play, once someone has it.
            add("feature", key, move.name, *map(fold, move.name.split("/") if "/" in move.name else ()))
        elif key != pack.initiative:
            add("move", key, move.name)
            add("verb", key, None if move.amends else move.name, *move.phrases)
        for way in move.approaches:
            add("way", way, way)
        for number, question in enumerate(move.questions, 1):
            add("question", f"{key}.{number}", plainly(question.label), *_said(question))
    for key, playbook in pack.playbooks.items():
        add("playbook", key, playbook.name, *playbook.phrases)
        for each, archetype in playbook.archetypes.items():
            add("archetype", each, archetype.name)
    for key, foe in pack.foes.items():
        add("known_foe", key, foe.name, *map(fold, plurals(foe.name)), *foe.phrases)
    for key in pack.traits:
        for value in pack.tags[key].values if key in pack.tags else ():
            add(f"{key}_value", value, value)
        sizes = _SIZES if key == pack.size or key == pack.harm else ()
        named = pack.tracks[key] if key in pack.tracks else pack.tags[key]
        add(f"{key}_trait", {}, named.name, fold(key), *getattr(named, "phrases", ()), *sizes)
    if harm := pack.tracks.get(pack.harm or ""):
        hurt = harm.loss or pack.harm
        for listed in () if said_already else ("harm", "whole"):
            add(listed, hurt, None if harm.loss else harm.name, "(harm|damage)")
    for key, detail in pack.details.items():
        facts = (move.facts.get(key) for move in (pack.moves | pack.playbooks).values())
        for value in dict.fromkeys(str(each) for fact in facts for each in items(fact)):
            add(key, value, value if detail.belongs == "command" else None)
    # A learnt move that is said as a verb may have whom it is used on straight after it.
    aimed = [
        {"sentences": ["[on|at]"], "slots": {"move": k}}
        for k, m in pack.moves.items()
        if m.learnt and m.phrases
    ]
    # A saying outranks the same words of the game's, unless another saying needs those as its meaning.
    meanings = set(map(fold, pack.phrases.values()))
    sayings = [
        {
            "sentences": [said],
            "slots": {"means": means},
            "metadata": {
                "class": "open" if NAME in said else "addressed",
                "first": fold(said) not in meanings,
            },
        }
        for said, means in pack.phrases.items()
    ]
    return {
        "lists": {name: {"values": values} for name, values in lists.items()},
        "parts": {"link": aimed},
        "intents": {"house_phrase": {"data": sayings}},
        "expansion_rules": {"foe_trait": f"({'|'.join(_traits(pack)) or '{nothing}'})"},
    }


def _traits(pack: Pack) -> Iterator[str]:
    for key in pack.traits:
        if key in pack.tags:
            yield f"[a] {{{key}_value:{key}}} [{{{key}_trait}}]"
        else:
            yield f"({{number:{key}}}|{{big_number:{key}}}) {{{key}_trait}}"
            yield from [f"{{{key}_trait}} {{number:{key}}}"] if key == pack.armour else ()


def _said(option: Option) -> tuple[str, ...]:
    return plainly(option.text), *option.phrases


def mistakes(pack: Pack) -> Iterator[Mistake]:
    """Phrases that cannot be listened for."""
    total = 0
    for place, template in _templates(pack):
        try:
            total += wordings(template)
        except ValueError as error:
            yield place, f'the phrase "{template[:60]}" cannot be used: {error}. Mend it.'
        if total > MOST_WORDINGS:
            yield (
                place,
                f"the pack's phrases are over the limit of {MOST_WORDINGS:,} wordings here. Drop some.",
            )
            break
    for saying, meaning in pack.phrases.items():
        if NAME in meaning and NAME not in saying:
            yield ("phrases", saying), f"it needs {NAME}, as its meaning has."


def _templates(pack: Pack) -> Iterator[tuple[Place, str]]:
    for section in ("moves", "commands", "playbooks"):
        for key, move in getattr(pack, section).items():
            yield from (((section, key, "phrases"), phrase) for phrase in move.phrases)
            lists = {("lists", name): each for name, each in move.lists.items()} | {
                ("questions",): move.questions
            }
            for place, options in lists.items():
                for at, option in enumerate(options):
                    yield from (((section, key, *place, at, "phrases"), phrase) for phrase in option.phrases)
    for key, track in pack.tracks.items():
        yield from ((("tracks", key, "phrases"), phrase) for phrase in track.phrases)
    for key, row in pack.scores.items():
        yield from ((("scores", key, "phrases"), phrase) for each in row.phrases.values() for phrase in each)
    yield from ((("phrases", saying), saying.replace(NAME, "name")) for saying in pack.phrases)
