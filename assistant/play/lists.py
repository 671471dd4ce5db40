"""Answers to the lists that moves open."""

from assistant.play import holds
from assistant.play.moment import Moment, Result, handles
from assistant.play.vocabulary import option_key
from assistant.rules import choices
from assistant.rules.game import OpenList, Refusal
from assistant.speaking.lines import count, listing
from assistant.speaking.lists import chooser, list_name, wording


def _candidates(moment: Moment) -> list[OpenList]:
    """The lists that this answer may be for, the likeliest first."""
    slots, lists = moment.slots, moment.lists
    if moment.list_id is not None:
        lists = [each for each in lists if each.id == moment.list_id]
    if name := slots.get("character") or slots.get("owner"):
        lists = [each for each in lists if each.call.character == name]
    if side := "player" if "character" in slots else slots.get("chooser"):
        lists = [each for each in lists if each.chooser == side]
    if not lists and moment.seat:
        theirs = any(each.call.character == moment.seat for each in moment.game.lists if not each.call.secret)
        raise Refusal("The MC answers that list." if theirs else "You have no list to answer.")
    if not lists:
        whose = f" for {name}" if name else " for the MC" if side == "mc" else ""
        raise Refusal(f"No list is open{whose}.")
    return lists


def _current(moment: Moment) -> OpenList:
    waiting = _candidates(moment)[0]
    moment.secret |= waiting.call.secret
    return waiting


@handles("choose", players=True)
def choose(moment: Moment) -> Result:
    slots = moment.slots
    if "options" in slots:
        return _by_words(moment)
    if "numbers" in slots and (held := holds.bare_number(moment)):
        return held
    waiting = _current(moment)
    if slots.get("bare") and waiting.owes_harm and len(slots.get("numbers", ())) == 1:
        slots["amount"] = slots.pop("numbers")[0]
        moment.intent = "owed_harm"
        return owed_harm(moment)
    return _pick(moment, waiting, _numbered(moment, waiting))


def _numbered(moment: Moment, waiting: OpenList) -> list[int]:
    offered = choices.options(waiting, moment.book)
    numbers = [place for place, option in offered.items() if option.numbered]
    places = [
        max(numbers, default=0) if number == -1 else number for number in moment.slots.get("numbers", ())
    ]
    for place in places:
        if place not in numbers:
            name = list_name(waiting, moment.book)
            raise Refusal(f"There is no option {place}: {name} run from 1 to {len(numbers)}.")
    if moment.slots.get("kind") == "aggravated":
        harsher = {option.instead_of: place for place, option in offered.items() if option.instead_of}
        places = [harsher.get(place, place) for place in places]
    return places


def _by_words(moment: Moment) -> Result:
    """Words go to the list whose turn it is, in the latest move that has them."""
    lists, said = _candidates(moment), moment.slots["options"]
    passed: dict[int, OpenList] = {}
    for waiting in lists:
        offered = choices.options(waiting, moment.book)
        places = [next((p for p in offered if option_key(waiting, p) in keys), 0) for keys in said]
        if all(places):
            moment.secret |= waiting.call.secret
            if first := passed.get(waiting.roll):
                raise Refusal(f'{chooser(first)} chooses first, from the {first.name}. Or say "skip".')
            if waiting.owes_harm and not waiting.pick:
                break
            # "One, aggravated" names one pick twice: by its number, and by its harsher form.
            named = {offered[place].instead_of for place in places}
            return _pick(
                moment, waiting, [*(p for p in _numbered(moment, waiting) if p not in named), *places]
            )
        passed.setdefault(waiting.roll, waiting)
    raise Refusal(f"That is not on offer among {list_name(_current(moment), moment.book)}.")


def _pick(moment: Moment, waiting: OpenList, places: list[int], prefix: str = "") -> Result:
    offered = choices.options(waiting, moment.book)
    game = choices.choose(moment.game, waiting, places, moment.book)
    picked = [offered[place] for place in places]
    if not moment.slots.get("confirmed") and (grave := next((o for o in picked if o.confirm), None)):
        name = waiting.call.character
        return moment.ask("confirm", f'{name}, {grave.label}: that is for good. Say "confirm {grave.label}".')
    numbers = [o.instead_of or p for p, o in zip(places, picked, strict=True) if o.numbered or o.instead_of]
    moment.intent, moment.slots = "choose", {"numbers": numbers}
    told = " ".join(wording(option.says or option.text, waiting, game) for option in picked)
    lead = [prefix + told]
    if healing := [option for option in picked if min(option.harm, option.aggravated) < 0]:
        was, now = (each.character(waiting.call.character).harm for each in (moment.game, game))
        if was == now:
            lead.append(
                f"But there was no {'Aggravated' if healing[0].aggravated else 'superficial'} Harm to heal."
            )
    for then in (option.then for option in picked if option.then):
        lead.append(wording(moment.book.move(then.move).outcome(then.tier).says, waiting, game))
    name = waiting.call.character
    summary = f"{'MC, for ' * (waiting.chooser == 'mc')}{name}: {told}"
    return Result(lead, game, about=(waiting.roll,), summary=summary)


@handles("choose_at_random", players=True)
def choose_at_random(moment: Moment) -> Result:
    waiting = _current(moment)
    if not waiting.pick:
        raise Refusal(f"Say how much Harm {waiting.call.character} takes.")
    left = [
        p
        for p, option in choices.remaining(waiting, moment.book).items()
        if option.numbered and not option.confirm
    ]
    if not left:
        raise Refusal("That choice is too grave to leave to chance.")
    places = sorted(moment.chance.sample(left, min(waiting.pick, len(left))))
    return _pick(moment, waiting, places, f"I choose {listing(map(count, places))}. ")


@handles("owed_harm")
def owed_harm(moment: Moment) -> Result:
    name = moment.slots.get("character")
    owing = [each for each in moment.lists if each.owes_harm and name in (None, each.call.character)]
    if not owing:
        raise Refusal('Say who takes it, such as "Marta takes two Harm".')
    waiting, amount = owing[0], moment.slots.get("amount", 1)
    moment.secret |= waiting.call.secret
    game = choices.take_owed_harm(
        moment.game, waiting, moment.slots.get("kind", "superficial"), amount, moment.book
    )
    unhurt = game.character(waiting.call.character).harm == moment.game.character(waiting.call.character).harm
    lead = [f"{waiting.call.character} marks no more Harm."] if unhurt else []
    return Result(lead, game, about=(waiting.roll,))


@handles("something_else")
def something_else(moment: Moment) -> Result:
    waiting = _current(moment)
    what = f": {moment.slots['text']}" if "text" in moment.slots else ""
    game = choices.close(moment.game, waiting).with_used(waiting.roll)
    return Result([f"Something else for {waiting.call.character}{what}."], game, about=(waiting.roll,))


@handles("skip", players=True)
def skip(moment: Moment) -> Result:
    if moment.slots.get("all"):
        lists = _candidates(moment)
        return Result(["No lists are left open."], choices.close(moment.game, *lists))
    waiting = _current(moment)
    lead = [f"Skipped {list_name(waiting, moment.book)}."]
    return Result(lead, choices.close(moment.game, waiting), about=(waiting.roll,))


@handles("read_list", players=True, looks=True)
def read_list(moment: Moment) -> Result:
    """The waiting list, or one option of it, in full."""
    if not moment.lists and (questions := holds.read_questions(moment)):
        return questions
    waiting = _current(moment)
    if "numbers" not in moment.slots:
        return Result(moment.reader.open_list(waiting, moment.game, full=True), about=(waiting.roll,))
    offered = choices.options(waiting, moment.book)
    lines = [f"{p}. {wording(offered[p].text, waiting, moment.game)}" for p in _numbered(moment, waiting)]
    return Result(lines, about=(waiting.roll,))
