"""The words that can be said only now: names, the options of open lists, answers to a question."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from assistant.play.library import Library, sample_coterie, ways_to_say
from assistant.play.memory import Memory, Question
from assistant.rules import choices, holds
from assistant.rules.game import Game, OpenList
from assistant.rules.moves import Rulebook
from assistant.rules.sheet import MAX_SCORE, RESONANCES, STATS, Character
from assistant.understanding import Phrasebook, Term, fold, spoken_numbers

_FIRST_PERSON = ("I", "me", "my", "myself")
_ORDINALS = ("first", "second", "third", "fourth")


class Name(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    sounds_like: str | None


class Context(NamedTuple):
    """All that the phrasebook depends on, so that an unchanged one is not built again."""

    names: tuple[Name, ...]
    seat: str | None
    options: tuple[tuple[str, tuple[str, ...]], ...]
    held: tuple[str, ...]
    numbers: tuple[int, ...]
    answers: tuple[tuple[str, str | int, tuple[str, ...]], ...]
    wants: tuple[str, ...]
    clocks: tuple[str, ...]
    resources: tuple[str, ...]
    conditions: tuple[str, ...]


def cast(game: Game) -> tuple[Character, ...]:
    """Who can be named. An empty campaign knows the sample coterie."""
    return sample_coterie() if game.sample == "offered" and not game.characters else game.characters


def option_key(waiting: OpenList, place: int) -> str:
    return f"{waiting.call.move}.{waiting.name}.{place}"


def askable(game: Game, book: Rulebook, seat: str | None, name: str | None = None) -> list[str]:
    """The moves whose questions that character's Hold buys, or anyone's. A player knows of no secret Hold."""
    sheets = (s.without_secrets() if seat else s for s in game.characters if name in (None, s.name))
    return sorted({move for sheet in sheets for move in holds.askable(sheet, book)})


def phrasebook(library: Library, game: Game, memory: Memory, seat: str | None, wake_word: str) -> Phrasebook:
    book, questions = library.book, memory.questions_for(seat)
    lists = [each for each in game.lists if seat is None or not each.call.secret]
    # Options that are not on offer are understood too, so that they can be refused by name.
    options = {
        option_key(each, place): tuple(
            ways_to_say(option, game.character(each.call.character), each.call.weapon)
        )
        for each in {(each.call.move, each.name): each for each in lists}.values()
        for place, option in enumerate(choices.listed(each, book), 1)
    }
    held = askable(game, book, seat)
    wants = {question.wants for question in questions} | {"harm" for each in lists if each.owes_harm}
    longest = [n for each in lists for n, option in choices.options(each, book).items() if option.numbered]
    longest += [len(book.moves[move].questions) for move in held]
    numbers = set(range(1, max(longest, default=0) + 1))
    numbers |= set(range(1, 13) if "dice" in wants else ()) | set(range(10) if "harm" in wants else ())
    context = Context(
        names=tuple(Name(sheet.name, sheet.aliases, sheet.sounds_like) for sheet in cast(game)),
        seat=seat,
        options=tuple(sorted(options.items())),
        held=tuple(held),
        numbers=tuple(sorted(numbers)),
        answers=tuple(_answers(questions[-1], book)) if questions else (),
        wants=tuple(sorted(wants)),
        clocks=tuple(clock.name for clock in game.clocks),
        resources=tuple(sorted({each for sheet in cast(game) for each in sheet.resources})),
        conditions=tuple(sorted({each for sheet in game.characters for each in sheet.conditions})),
    )
    return _build(library, context, wake_word)


def _answers(question: Question, book: Rulebook) -> Iterator[tuple[str, str | int, tuple[str, ...]]]:
    """Slot, value and phrases."""
    if question.wants in ("resonance", "score", "approach"):
        yield from (("resonance", name, (name,)) for name in RESONANCES)
    if question.wants in ("stat", "score", "approach"):
        yield from (("stat", name, (name,)) for name in STATS)
    if question.wants == "source":
        for key, move in book.moves.items():
            yield "source", key, (move.name, move.name.split()[0], move.name.split()[-1])
    for place, (rival, ordinal) in enumerate(zip(question.rivals, _ORDINALS, strict=False)):
        yield "rival", place, (rival["label"], ordinal, f"the {ordinal}", f"the {ordinal} one")


@lru_cache(maxsize=64)
def _build(library: Library, context: Context, wake_word: str) -> Phrasebook:
    names = _names(library, context.names, context.seat)
    wants = set(context.wants)
    held = [t for t in library.grammar.lists["question"].terms if t.value.rpartition(".")[0] in context.held]
    terms = {
        "character": names,
        "asked_name": names if wants & {"character", "target"} else [],
        "option": _options(context.options),
        "held_question": held,
        "fitting": spoken_numbers(context.numbers),
        "answer": [Term({slot: value}, phrases) for slot, value, phrases in context.answers],
        "asked_way": library.grammar.lists["way"].terms if "approach" in wants else [],
        "asked_score": spoken_numbers(range(-MAX_SCORE, MAX_SCORE + 1)) if "setup" in wants else [],
        "asked_dice": [Term({}, ("rolled", "got"))] if "dice" in wants else [],
        "asked_harm": [Term({}, ("harm",))] if "harm" in wants else [],
        "asked_none": [Term({}, ("none",))] if "harm" in wants else [],
        "asked_done": library.grammar.lists["finished"].terms if "setup" in wants else [],
        "asked_spelling": [Term({}, ("spelled", "spelt"))] if "name" in wants else [],
        "asked_never_mind": [Term({}, ("never mind",))] if wants - {"harm"} else [],
        "asked_kind": library.grammar.lists["harm_kind"].terms if "harm" in wants else [],
        "asked_naming": [Term({}, ("called", "named", "name is", "it's"))] if "name" in wants else [],
        "clock": [Term(name, (name,)) for name in context.clocks],
        "resource": [Term(name, (name,)) for name in context.resources],
        "condition": [Term(name, (name,)) for name in context.conditions],
    }
    return Phrasebook(library.grammar, terms, wake_word)


@lru_cache(maxsize=16)
def _names(library: Library, names: tuple[Name, ...], seat: str | None) -> list[Term]:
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
        phrases = (name.name, *name.aliases, *short, *(_FIRST_PERSON if name.name == seat else ()))
        sounds = (name.sounds_like,) if name.sounds_like else ()
        terms.append(Term(name.name, tuple(dict.fromkeys(phrases)), sounds))
    return terms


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
