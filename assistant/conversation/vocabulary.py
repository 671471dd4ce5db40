"""The words that can be said only now: names, what has been learnt, open options, answers to a question."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from assistant.conversation.sitting import Sitting
from assistant.english import plurals
from assistant.library import Library
from assistant.pack import Pack
from assistant.pack.moves import Option
from assistant.rules import guide, holds, lists, questions
from assistant.rules.game import Game, Question
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet
from assistant.understanding import Phrasebook, Term, expand, fold, spoken_numbers
from assistant.values import key_of

_FIRST_PERSON = ("I", "me", "my", "myself")
_NOES = ("no", "nope", "none", "nobody", "no thanks", "no more")
_ORDINALS = ("first", "second", "third", "fourth")


class Name(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    sounds_like: str | None


class Context(NamedTuple):
    """All that the phrasebook depends on, so that an unchanged one is not built again."""

    names: tuple[Name, ...]
    me: str | None
    options: tuple[tuple[str, tuple[str, ...]], ...]
    held: tuple[str, ...]
    learnt: tuple[str, ...]
    numbers: tuple[int, ...]
    answers: tuple[tuple[str, str | int, tuple[str, ...]], ...]
    wants: tuple[str, ...]
    openings: tuple[str, ...]
    clocks: tuple[str, ...]
    items: tuple[tuple[str, tuple[str, ...]], ...]  # on the sheets, by the list that they belong to


@lru_cache(maxsize=2048)
def _wordings(template: str) -> tuple[str, ...]:
    return tuple(expand(template))


def ways_to_say(option: Option, scope: Scope) -> tuple[str, ...]:
    """An option's label, its full wording, and its other phrases."""
    others = (phrase for template in option.phrases for phrase in _wordings(template))
    return scope.fill(option.label), scope.fill(option.text), *others


def phrasebook(sitting: Sitting, speaker: str | None = None) -> Phrasebook:
    """ "I" is the seat's character, or else the `speaker`."""
    sitting = sitting.peopled()
    pack, game, asked = sitting.pack, sitting.game, questions.questions_for(sitting.game, sitting.seat)
    # Options that are not on offer are understood too, so that they can be refused by name.
    kinds = {(each.call.move, each.name): each for each in game.lists}.values()
    options = {
        lists.option_key(each, place): ways_to_say(option, scope)
        for each in kinds
        if (scope := lists.scope_of(pack, game, each))
        for place, option in enumerate(lists.listed(pack, each), 1)
    }
    held = sorted(holds.askable(pack, game.sheets, sitting.seat))
    wants = {"dice" if question.wants in questions.DICE else question.wants for question in asked}
    wants |= {"guide" for question in asked if question.command.intent == "guide"}
    calls = {
        (each.call.move, each.name, each.tier, each.call.model_dump_json()): each for each in game.lists
    }.values()
    longest = [
        n for each in calls for n, option in lists.offered(pack, game, each).items() if option.numbered
    ]
    longest += [len(each.rivals) for each in asked if each.command.intent == "guide"]
    longest += [len(pack.move(move).questions) for move in held]
    numbers = set(range(1, max(longest, default=0) + 1))
    numbers |= set(range(1, 13) if "dice" in wants else ()) | set(
        range(10) if wants & {"owed", "amount"} else ()
    )
    tags = {tag.said_as: key for key, tag in pack.tags.items() if tag.said_as}
    remarks = tuple(sorted({each for sheet in game.sheets for each in sheet.remarks.values()}))
    context = Context(
        names=tuple(
            Name(s.name, _other_names(s, game), s.sounds_like) for s in game.sheets if s.kind != "group"
        ),
        me=sitting.seat or (speaker if game.find(speaker) else None),
        options=tuple(sorted(options.items())),
        held=tuple(held),
        learnt=tuple(sorted({each for sheet in game.characters for each in sheet.tagged(pack.features)})),
        numbers=tuple(sorted(numbers)),
        answers=tuple(_answers(pack, asked[-1])) if asked else (),
        wants=tuple(sorted(wants)),
        openings=guide.openings(pack, asked[-1].command) if asked else (),
        clocks=tuple(clock.name for clock in game.clocks),
        items=tuple(
            (said, tuple(sorted({e for s in game.sheets for e in s.tagged(key)})))
            for said, key in tags.items()
        )
        + tuple((tag.remark, remarks) for tag in pack.tags.values() if tag.remark),
    )
    return _build(sitting.library, context, sitting.wake_word)


def _other_names(sheet: Sheet, game: Game) -> tuple[str, ...]:
    """A player's name is one, unless it is a character's too, or they play several."""
    if not sheet.player:
        return sheet.aliases
    others = (each for each in game.sheets if each is not sheet)
    shared = any(
        fold(sheet.player) in map(fold, (each.name, each.player or "", *each.aliases)) for each in others
    )
    return sheet.aliases if shared else (*sheet.aliases, sheet.player)


def _answers(pack: Pack, question: Question) -> Iterator[tuple[str, str | int, tuple[str, ...]]]:
    """Slot, value and phrases."""
    for row in pack.scores.values():
        if question.wants in (row.slot, "score", "approach"):
            yield from ((row.slot, key, (name,)) for key, name in row.names.items())
    if question.wants == "source":
        for key, move in pack.moves.items():
            yield from [("source", key, (move.name, *_ends(move.name)))] if move.questions else ()
    for place, rival in enumerate(question.rivals):
        ordinals = (said for e in _ORDINALS[place : place + 1] for said in (e, f"the {e}", f"the {e} one"))
        yield from (
            [
                (
                    "rival",
                    place,
                    (rival.label, *(f"{the} {rival.label}" for the in ("a", "an", "the")), *ordinals),
                )
            ]
            if rival.label
            else ()
        )


@lru_cache(maxsize=64)
def _build(library: Library, context: Context, wake_word: str) -> Phrasebook:
    pack, listed = library.pack, library.grammar.lists
    names, wants = _names(library, context.names, context.me), set(context.wants)
    learnt = {key: pack.moves[key] for name in context.learnt if (key := key_of(name)) in pack.moves}
    owed = bool(wants & {"owed"})
    terms = {
        "character": names,
        "asked_name": names if wants & {"character", "target"} else [],
        "option": _options(context.options),
        "held_question": [t for t in listed["question"].terms if t.value.rpartition(".")[0] in context.held],
        "fitting": spoken_numbers(context.numbers),
        "answer": [Term({slot: value}, phrases) for slot, value, phrases in context.answers],
        "asked_way": listed["way"].terms if "approach" in wants else [],
        "asked_score": spoken_numbers(range(-pack.stats.most, pack.stats.most + 1))
        if "setup" in wants
        else [],
        "asked_dice": [Term({}, ("rolled", "got"))] if "dice" in wants else [],
        "asked_harm": [Term({}, ("harm", "damage"))] if owed else [],
        "asked_none": [Term({}, ("none",))] if owed else [],
        "asked_kind": listed["harm_kind"].terms if owed else [],
        "asked_done": listed["finished"].terms if wants & {"setup", "guide"} else [],
        "asked_opening": [Term(each, (each,)) for each in context.openings],
        "asked_no": [Term({}, _NOES)] if "guide" in wants else [],
        "asked_spelling": [Term({}, ("spelled", "spelt"))] if "name" in wants else [],
        "asked_never_mind": [Term({}, ("never mind",))] if wants - {"owed"} else [],
        "asked_naming": [Term({}, ("called", "named", "name is", "it's"))] if "name" in wants else [],
        "foe_group": _groups(context.names),
        "clock": [Term(name, (name,)) for name in context.clocks],
        **{said: [Term(item, (item,)) for item in items] for said, items in context.items if said in listed},
    }
    if heard := {key: move for key, move in learnt.items() if move.learnt and not move.passive}:
        # Two playbooks' moves of one name are heard as one, and the roller's sheet says which.
        keyed = [(str(move.facts.get("twin_of", key)), move) for key, move in heard.items()]
        terms["move"] = [Term(key, (pack.title(key), move.name)) for key, move in keyed]
        terms["verb"] = [Term(key, _wordings(each)) for key, move in keyed for each in move.phrases]
    return Phrasebook(library.grammar, terms, wake_word)


@lru_cache(maxsize=16)
def _names(library: Library, names: tuple[Name, ...], me: str | None) -> list[Term]:
    """A long name also goes by its first word and its last, unless that could mean something else."""
    uses = Counter(
        word for name in names for word in {fold(end) for n in (name.name, *name.aliases) for end in _ends(n)}
    )
    taken = Phrasebook(library.grammar).paths.vocabulary
    terms = []
    for name in names:
        first, last = _ends(name.name)
        words = (first,) if fold(last) in taken else (first, last)
        short = (word for word in words if uses[fold(word)] == 1 and len(word) > 2 and fold(word) != "the")
        phrases = (name.name, *name.aliases, *short, *(_FIRST_PERSON if name.name == me else ()))
        sounds = (name.sounds_like,) if name.sounds_like else ()
        terms.append(Term(name.name, tuple(dict.fromkeys(phrases)), sounds))
    return terms


def _groups(names: tuple[Name, ...]) -> list[Term]:
    """Guard 1 and Guard 2 are "the guards", and "each guard"."""
    alike = defaultdict(list)
    for each in names:
        alike[each.name.rstrip("0123456789").strip()].append(each.name)
    return [
        Term(tuple(all_of), (*plurals(kind), f"each {kind}", f"every {kind}"))
        for kind, all_of in alike.items()
        if kind and len(all_of) > 1
    ]


def _ends(name: str) -> tuple[str, str]:
    return name.split()[0], name.split()[-1]


def _options(options: tuple[tuple[str, tuple[str, ...]], ...]) -> list[Term]:
    """Words that fit options of several lists stand for them all: whose turn it is settles which."""
    meanings: dict[str, list[str]] = defaultdict(list)
    for key, phrases in options:
        for phrase in dict.fromkeys(map(str.lower, phrases)):
            meanings[phrase].append(key)
    grouped: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for phrase, keys in meanings.items():
        grouped[tuple(keys)].append(phrase)
    return [Term(keys, tuple(phrases)) for keys, phrases in grouped.items()]
