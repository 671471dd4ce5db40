"""Spending Hold, and taking up the bonuses that wait on the fiction."""

from assistant.play.moment import Moment, Result, handles
from assistant.rules import holds, outcomes
from assistant.rules.game import Change, Game, Missing, Refusal
from assistant.rules.sheet import TIERS, Character, Hold
from assistant.rules.tracks import apply
from assistant.speaking.lines import count, fill, listing, sentence
from assistant.speaking.rolls import TIER_NAMES, offer_words
from assistant.speaking.sheets import bonus_words


def _holder(moment: Moment, move: str | None = None) -> Character | None:
    """Who is named, or else whoever last gained Hold that buys questions."""
    if name := moment.slots.get("character") or moment.seat:
        sheet = moment.game.character(name)
        return sheet.without_secrets() if moment.seat else sheet
    askers = [
        (hold.roll or 0, sheet)
        for sheet in moment.game.characters
        for hold in sheet.holds
        if (bought := holds.lists_bought(hold, moment.book)) and move in (None, *bought)
    ]
    return max(askers, key=lambda asker: asker[0])[1] if askers else None


def bare_number(moment: Moment) -> Result | None:
    """A number spends Hold if no list is open. Just after the questions are read, it may mean either."""
    sheet = _holder(moment)
    if (
        moment.list_id is not None
        or "chooser" in moment.slots
        or not (sheet and holds.askable(sheet, moment.book))
    ):
        return None
    named = moment.slots.get("character")
    lists = [e for e in moment.lists if not named or (e.call.character, e.chooser) == (named, "player")]
    if not lists:
        moment.intent = "ask"
        moment.slots = {"character": sheet.name, "numbers": moment.slots["numbers"]}
        return ask(moment)
    newest = max(hold.roll or 0 for hold in sheet.holds)
    just_read = moment.last_entry.data.get("about") == [newest]
    if moment.slots.get("bare") and just_read and lists[0].roll != newest:
        number = listing(map(count, moment.slots["numbers"]))
        return moment.ask(
            "wording",
            f'Say "question {number}" for {sheet.name}\'s Hold, '
            f'or "pick {number}" for {lists[0].call.character}\'s list.',
        )
    return None


def _source(moment: Moment, sheet: Character) -> str:
    """The move whose list a number belongs to."""
    if source := moment.slots.get("source"):
        return str(source)
    askable = holds.askable(sheet, moment.book)
    if not askable:
        raise Refusal(f"{sheet.name} has no Hold to spend on a question.")
    highest = max(moment.slots.get("numbers", [0]))
    fitting = [move for move in askable if len(moment.book.move(move).questions) >= highest] or askable[:1]
    if len(fitting) > 1:
        raise Missing("source", f"{listing(map(moment.book.title, fitting), 'or')}?")
    return fitting[0]


def _mind_secret(moment: Moment, hold: Hold) -> None:
    if hold.secret and moment.seat:
        raise Refusal(f"{moment.seat} has no Hold for that.")
    moment.secret |= hold.secret


@handles("ask", players=True)
def ask(moment: Moment) -> Result:
    slots, book, game = moment.slots, moment.book, moment.game
    worded, _, number = slots.get("question", "").rpartition(".")
    sheet = _holder(moment, worded or slots.get("source"))
    if sheet is None:
        raise Refusal("Nobody has Hold to spend on that question.")
    slots["character"] = sheet.name
    move = worded or _source(moment, sheet)
    questions = book.move(move).questions
    if not questions:
        raise Refusal(f"{book.title(move)} has no questions.")
    if not worded and "numbers" not in slots:
        return Result(moment.reader.questions(move))
    lead, about = [], []
    for place in [int(number)] if worded else slots["numbers"]:
        if not 1 <= place <= len(questions):
            raise Refusal(f"There is no question {place}: {book.title(move)} has {len(questions)}.")
        game, hold = holds.ask(game, sheet.name, move, book)
        _mind_secret(moment, hold)
        lead.append(f"{sheet.name} asks: {sentence(fill(questions[place - 1].text, sheet))}")
        lead += ["MC, the answer may mislead."] if holds.terms(hold, book).free else []
        about.append(hold.roll or 0)
    return Result(lead, game, subject=sheet.name, about=tuple(dict.fromkeys(about)))


@handles("ask_anything", who="Who asks?", players=True)
def ask_anything(moment: Moment) -> Result:
    name = moment.sheet.name
    game, hold = holds.ask_anything(moment.game, name, moment.book, moment.slots.get("source"))
    _mind_secret(moment, hold)
    asked = f": {moment.slots['text']}?" if "text" in moment.slots else " any question."
    lead = [f"{name} asks{asked} MC, give an answer that can be acted on."]
    return Result(lead, game, subject=name, about=(hold.roll or 0,))


@handles("spend_hold", who="Who spends Hold?", players=True)
def spend_hold(moment: Moment) -> Result:
    sheet, book = moment.sheet, moment.book
    repeats = any(holds.terms(hold, book).repeats for hold in sheet.holds)
    if not (repeats or moment.slots.get("again")):
        return ask(moment)
    game, hold, tier = holds.repeat(moment.game, sheet.name, book)
    _mind_secret(moment, hold)
    outcome = book.move(hold.move).outcome(tier)
    lead = [f"{sheet.name}, {book.title(hold.move)} again, with no dice: ten. {sentence(TIER_NAMES[tier])}"]
    offer = outcome.offer
    after = [offer_words(sheet.name, offer.when, bonus_words(offer.bonus, book))] if offer else []
    lead.append(sentence(fill(outcome.says, sheet)))
    return Result(lead, game, after, subject=sheet.name, about=(hold.roll or 0,))


@handles("read_questions", players=True, looks=True)
def _read_questions(moment: Moment) -> Result:
    if result := read_questions(moment):
        return result
    raise Refusal('Nobody has Hold. Say "read the questions of Discern Vibes" to hear a list anyway.')


def read_questions(moment: Moment) -> Result | None:
    sheet = _holder(moment)
    moves = (
        [moment.slots["source"]] if "source" in moment.slots else sheet and holds.askable(sheet, moment.book)
    )
    lines = []
    for move in moves or ():
        heading, *questions = moment.reader.questions(move, full=True)
        wanted = [questions[n - 1] for n in moment.slots.get("numbers", ()) if 1 <= n <= len(questions)]
        lines += wanted or [heading, *questions]
    return Result(lines) if lines else None


@handles("set_hold", who="Whose Hold?")
def set_hold(moment: Moment) -> Result:
    """Hold by the MC's word. With no move named, it is that of the newest Hold, or else Discern Vibes."""
    sheet, amount = moment.sheet, moment.slots["value"]
    move = moment.slots.get("source") or (sheet.holds[-1].move if sheet.holds else "discern_vibes")
    giving = [tier for tier in TIERS[1:] if moment.book.move(move).outcome(tier).hold]
    if not giving:
        raise Refusal(f"{moment.book.title(move)} gives no Hold.")
    tier = next((hold.tier for hold in sheet.holds if hold.move == move and hold.tier != "miss"), giving[0])
    changes = [Change(do="lose_hold", what=move)]
    changes += [Change(do="hold", hold=Hold(move=move, tier=tier, amount=amount))] if amount else []
    lead = [f"Set {sheet.name}'s Hold from {moment.book.title(move)}."]
    return Result(lead, apply(moment.game, sheet.name, *changes), subject=sheet.name)


def _take(moment: Moment, when: str, source: str, ally: str | None = None) -> tuple[Game, int]:
    name = moment.sheet.name
    game, offer = outcomes.take_offer(moment.game, name, when, ally)
    if offer is None or (offer.secret and moment.seat):
        raise Refusal(f"{name} has nothing of that kind waiting. It comes from a hit on {source}.")
    moment.secret |= offer.secret
    return game, offer.roll


@handles("follow_up", who="Who follows up?", players=True)
def follow_up(moment: Moment) -> Result:
    name, ally = moment.sheet.name, moment.slots.get("ally")
    if ally == name:
        raise Refusal(f"{name} follows up with another member of the coterie.")
    game, roll = _take(moment, "follow_up", "Influence", ally)
    return Result([f"{name} follows up{f' with {ally}' if ally else ''}."], game, about=(roll,))


@handles("act_on_answers", who="Who acts on the answers?", players=True)
def act_on_answers(moment: Moment) -> Result:
    game, roll = _take(moment, "act_on_answers", "Catch the Scent")
    return Result([f"{moment.sheet.name} acts on the answers."], game, about=(roll,))
