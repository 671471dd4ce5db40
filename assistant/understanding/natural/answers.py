"""Answers to an open list, by number or by meaning, and questions that are bought from one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from assistant.understanding.model import meant
from assistant.understanding.natural import mood
from assistant.understanding.natural.commands import Command
from assistant.understanding.natural.english import english, forms
from assistant.understanding.natural.line import Found, Line, tokens
from assistant.understanding.natural.people import everyone_named
from assistant.understanding.situation import Offer, Situation
from assistant.understanding.words import digits, fold

# How much of what was said an option must account for: with no word of choosing, and with one.
_SHARE, _SHARE_WHEN_CHOOSING = 0.33, 0.2
# An option scores 1 for a word of its own, shared among the options that have it, and these for a word
# that means the same and for its whole label.
_ALIKE, _LABEL = 0.7, 0.5
_LEAD = 1.3  # over the next best option
_EXACT = 0.01


class Fit(NamedTuple):
    score: float
    words: int  # how many of those said it accounts for
    labelled: bool  # its label was said
    offer: Offer


def answer(line: Line, situation: Situation, called: bool) -> list[Command]:
    if situation.questions and (asked := _question(line, situation, called)):
        return [asked]
    if not situation.lists:
        return []
    plain = _of_the_list(line) or _by_number(line, max(map(len, situation.lists)))
    return [plain] if plain else _by_meaning(line, situation)


def _stands(line: Line, start: int, end: int, request: bool = False) -> bool:
    """Whether these words are a clause of their own, and are meant."""
    opening = line.ending("opening", start)[0].start
    if not any(line.is_edge(at) or line.at("joins", at) for at in range(opening, start + 1)):
        return False
    asked = mood.is_question(line, start, end) and not request
    return not (asked or mood.is_idle(line, start, end))


def _of_the_list(line: Line) -> Command | None:
    for found in line.all("of_lists"):
        lead = line.ending("to_order", found.start)[0]
        if line.at("after_pick", found.end) and _stands(line, lead.start, found.end, "request" in lead.slots):
            return Command(found.slots["intent"], {}, "answer", end=line.size)
    return None


def _by_number(line: Line, most: int) -> Command | None:
    for picks in [] if line.all("wavers") else line.all("picks"):
        if not line.at("after_pick", picks.end) or line.ending("number", picks.start):
            continue
        chooser = next(iter(line.ending("chooser", picks.start)), None)
        start = chooser.start if chooser else picks.start
        marked = "marked" in picks.slots or bool(line.within("ordinal", picks.start, picks.end))
        # "Nice one" praises, and "Ann, pick one" tells her how many.
        praises = not line.is_edge(start) and line.ending("praise", start) and not chooser
        prompts = picks.end - picks.start == 1 and chooser and _is_said_to_a_player(line, chooser)
        if praises or prompts or not _stands(line, start, picks.end, bool(line.at("may_i", start))):
            continue
        if line.within("another_pick", picks.end, line.size):
            return None
        plain = bool(line.within("picking", start, picks.start))
        remark = line.words[start : picks.start] in (["it", "s"], ["that", "s"])
        fits = all(0 < number <= most for number in picks.slots["numbers"])
        if plain or marked or (fits and not remark and _is_alone(line, start, picks.end)):
            slots = {"numbers": picks.slots["numbers"]} | ({} if chooser or marked else {"bare": True})
            return Command("choose", slots, "listed" if plain else "answer", start=start, end=picks.end)
    return None


def _is_said_to_a_player(line: Line, chooser: Found) -> bool:
    owner = chooser.slots.get("owner")
    if line.within("entitled", chooser.start, chooser.end):
        return True
    if owner:
        return bool(owner.pronoun == "you" or (owner.named and line.is_edge(owner.end)))
    return bool(line.at("picking", chooser.start) and line.all("name"))


def _is_alone(line: Line, start: int, end: int) -> bool:
    def is_empty(at: int, until: int) -> bool:
        while at < until and not line.at("reason", at):
            passed = (
                found for kind in ("aside", "courtesy", "adverb", "name") for found in line.at(kind, at)
            )
            if not (found := next((each for each in passed if each.cost < _EXACT), None)):
                return False
            at = found.end
        return True

    return is_empty(0, start) and is_empty(end, line.size)


def _by_meaning(line: Line, situation: Situation) -> list[Command]:
    choosing, a_story = bool(line.all("chooses")), bool(line.at("a_story", 0))
    if _is_beside_the_point(line, situation) or (line.at("of_myself", 0) and not (choosing or a_story)):
        return []
    picked: dict[int, list[Fit]] = {}
    spans = {span: _telling(line, span) for span in _spans(line)}
    for span, said in spans.items():
        fits = {turn: fit for turn, offers in enumerate(situation.lists) if (fit := _best(said, offers))}
        if not fits or line.at("not_that", span.start):
            continue
        # The list whose turn it is comes first, unless another fits much better.
        turn, fit = max(fits.items(), key=lambda each: each[1].score / _LEAD ** each[0])
        if fit.words / len(said) >= (_SHARE_WHEN_CHOOSING if choosing or fit.labelled else _SHARE):
            if _is_talk(line, span.start, span.stop, fit.offer):
                return []
            picked.setdefault(turn, []).append(fit)
    if len(picked) > 1:  # one stray word is no answer to a second list
        picked = {turn: fits for turn, fits in picked.items() if not turn or _is_firm(fits)}
    every = [fit for fits in picked.values() for fit in fits]
    words, fitting = sum(map(len, spans.values())), sum(fit.words for fit in every)
    if not every or (not choosing and fitting < words / 4):
        return []
    # A lone word that is only like an option's is too little to go on, and so is an answer out of turn.
    slight = fitting == 1 and not (every[0].labelled or a_story or (words == 1 and every[0].score >= 1))
    unsure = not choosing and (slight or 0 not in picked)
    options = (list(dict.fromkeys(fit.offer.value for fit in picked[turn])) for turn in sorted(picked))
    return [Command("choose", {"options": each}, "answer", unsure, 0, line.size) for each in options]


def _is_firm(fits: Sequence[Fit]) -> bool:
    return any(fit.labelled or fit.words > 1 or fit.score >= 1 for fit in fits)


def _is_beside_the_point(line: Line, situation: Situation) -> bool:
    if any(map(line.all, ("wavers", "describes", "small_talk", "off_the_table"))):
        return True
    if line.is_asked(line.size) and not line.all("may_i"):
        return True
    for change in line.all("change"):  # "Guard 5 takes one harm" is about a sheet that we lack
        subject = (
            change.slots["form"] == "verb" and not line.is_edge(change.start) and "amount" in change.slots
        )
        if (
            subject
            and not line.ending("to_verb", change.start)[0].slots
            and not line.ending("joins", change.start)
        ):
            return True
    owners = {offer.owner for offers in situation.lists for offer in offers}
    others = (people for people in everyone_named(line) if people.names and owners.isdisjoint(people.names))
    return any(line.any_at(people.end, "singular", "edge") for people in others)


def _question(line: Line, situation: Situation, called: bool) -> Command | None:
    for asking in line.all("asking"):
        lead = line.ending("to_verb", asking.start)[0]
        subject = lead.slots.get("subject")
        start = lead.start - (line.word(lead.start - 1) == "i")
        if not line.is_edge(line.ending("opening", start)[0].start) or line.within(
            "another_time", 0, asking.start
        ):
            continue
        fit = _best(said := _telling(line, range(asking.end, line.size)), situation.questions)
        if fit and fit.words / len(said) >= _SHARE_WHEN_CHOOSING:
            who = {"character": subject.names[0]} if subject and len(subject.names) == 1 else {}
            return Command(
                "ask", who | {"question": fit.offer.value}, "open" if who else "listed", end=line.size
            )
    fit = _best(said := _telling(line, range(line.size)), situation.questions)
    if (
        fit
        and mood.opens_a_question(line, 0, line.size)
        and fit.words >= max(2 - called, len(said) / (2 + called))
    ):
        return Command("ask", {"question": fit.offer.value}, "answer", end=line.size)
    return None


def _spans(line: Line) -> Iterator[range]:
    """The stretches that may each name one option. A reason names none."""
    start, explaining = 0, False
    for at in range(1, line.size + 1):
        reason = line.word(at) in ("because", "since")
        if line.is_edge(at) or line.word(at) in ("and", "plus") or reason:
            if not explaining:
                yield range(start, at)
            start, explaining = at, reason


def _is_talk(line: Line, start: int, end: int, offer: Offer) -> bool:
    own = _words(offer.wordings)
    # "Don't trip over that", and "this jerky is tough", are about something else.
    for thing in line.within("a_thing", start, end):
        noun = thing.end - 2
        if not (
            line.at("person", noun)
            or line.words[noun] == "one"
            or _roots(line.words[noun]) & _senses(offer.wordings)[1]
        ):
            return True
    if line.at("forbids", start):
        return True
    if mood.opens_a_question(line, start, end) and not line.all("may_i"):
        return True
    if meant.in_its_frame(line, start + (line.word(start) == "and"), end) < meant.POSSIBLE:
        return True
    framing = [found for kind in ("chooser", "aside", "may_i", "approves") for found in line.all(kind)]
    for kind in ("denies", "doubts", "narrates", "another_time", "appraises"):
        for found in line.within(kind, start, end):
            word = line.words[found.start]
            denial = kind == "denies" and any(
                word in ("not", "no", "nobody") or word.startswith("un") for word in own
            )
            if not (denial or set(forms(word)) & own or any(f.start <= found.start < f.end for f in framing)):
                return True
    return False


def _best(said: Sequence[frozenset[str]], offers: Sequence[Offer]) -> Fit | None:
    """The option that has most of the telling words, if it has a clear lead."""
    senses = [_senses(offer.wordings) for offer in offers]
    shared = [max(1, sum(bool(word & alike) for _, alike in senses)) for word in said]
    fits = []
    for offer, (own, alike) in zip(offers, senses, strict=True):
        scores = [(1 if w & own else _ALIKE) / n for w, n in zip(said, shared, strict=True) if w & alike]
        label = [_roots(word) for word in _words(offer.wordings[:1]) if not _is_small(word)]
        heard = frozenset().union(*said)
        labelled = bool(label) and all(word & (heard | _with_synonyms(heard)) for word in label)
        exactly = bool(label and _roots(fold(offer.wordings[0]).split()[-1]) & heard)
        fits.append(Fit(sum(scores) + _LABEL * labelled * bool(scores), len(scores), exactly, offer))
    best, *others = sorted(fits, key=lambda fit: -fit.score)
    return best if best.score and all(best.score >= _LEAD * other.score for other in others) else None


def _telling(line: Line, places: Iterable[int]) -> list[frozenset[str]]:
    """The words that could set one option apart, each with its other forms."""
    frame = [found for kind in ("name", "choosing", "picking", "interjection") for found in line.all(kind)]
    words = (line.words[at] for at in places if not any(found.start <= at < found.end for found in frame))
    return list(dict.fromkeys(_roots(word) for word in words if not _is_small(word)))


def _is_small(word: str) -> bool:
    return word in digits() or not english().small.isdisjoint(
        (word, word.removesuffix("s"), word.removesuffix("es"))
    )


def _roots(word: str) -> frozenset[str]:
    past = (word[:-2], word[:-1], word[:-3]) if word.endswith("ed") and len(word) > 4 else ()
    return frozenset(root for root in (*forms(word), *past) if len(root) > 2) - english().small


def _with_synonyms(words: frozenset[str]) -> frozenset[str]:
    return words.union(*(group for group in english().alike if not words.isdisjoint(group)))


@lru_cache(maxsize=1024)
def _words(wordings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(token.word.text for wording in wordings for token in tokens(wording))


@lru_cache(maxsize=1024)
def _senses(wordings: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str]]:
    """An option's own words, and those with the words that mean the same."""
    own = frozenset(root for word in _words(wordings) if not _is_small(word) for root in _roots(word))
    return own, _with_synonyms(own)


def covers(command: Command, line: Line, situation: Situation, other: Command) -> bool:
    """Whether the options that were picked say what another command says, numbers included."""
    picked = command.slots.get("options", ())
    offers = [offer for offers in situation.lists for offer in offers if offer.value in picked]
    wordings = tuple(wording for offer in offers for wording in offer.wordings)
    places = [at for at in range(other.start, other.end) if not line.at("gaining", at)]
    numbers = {line.words[at] for at in places if at in line.numbers}
    fits = all(word & _senses(wordings)[1] for word in _telling(line, places))
    return bool(offers) and fits and numbers <= _words(wordings)
