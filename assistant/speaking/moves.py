"""What a move does, told from its data, so that house moves explain themselves too."""

from collections.abc import Iterator

from assistant.rules.moves import Move, Outcome, Rulebook
from assistant.rules.sheet import TIERS, Tier
from assistant.speaking.lines import count, fill, listing, sentence
from assistant.speaking.lists import Reader, list_kind
from assistant.speaking.sheets import bonus_words, track_name

_RANGES = {"miss": "6 or less", "partial": "7-9", "full": "10 or more", "advanced": "12 or more, if advanced"}
_OFFERS = {
    "follow_up": "for the roller and an ally on following up",
    "act_on_answers": "on acting on the answers",
    "next_ally": "for the next ally",
}


def explain(key: str, book: Rulebook, tier: Tier | None = None) -> list[str]:
    """The whole move in outline, or one tier with its lists."""
    move = book.move(key)
    if move.kind == "blush":
        rows = (f"Humanity {row.at_least} up: {sentence(fill(row.says, None))}" for row in move.by_humanity)
        return [f"{move.name}. {fill(move.trigger, None)}", *rows]
    if tier is None:
        tiers = (each for each in TIERS if each != "advanced" or move.advanced)
        heading = " ".join(filter(None, (f"{move.name}.", sentence(fill(move.trigger, None)), _stats(move))))
        return [heading, *(f"On {_RANGES[each]}: {_outcome(move, each, book)}" for each in tiers)]
    lines = [f"{move.name}, on {_RANGES[tier]}: {_outcome(move, tier, book)}"]
    for pick in move.outcome(tier).choose:
        lines.append(sentence(f"the {list_kind(pick.list)}"))
        for number, option in enumerate(move.lists[pick.list], 1):
            if option.only_on in (None, tier) and option.picks <= pick.pick:
                only = "From an animal or a blood bag, " if option.vessel == "animal" else ""
                start = f"{number}. " if option.numbered else "Or: "
                lines.append(start + sentence(only + fill(option.text, None)))
    return lines + (
        Reader(book).questions(key, full=True) if move.questions and move.outcome(tier).hold else []
    )


def _stats(move: Move) -> str:
    if move.approaches:
        ways = (
            f"{listing(map(str.title, stats), 'or')} to {way.replace('_', ' ')}"
            for way, stats in move.approaches.items()
        )
        return f"Roll {'; '.join(ways)}."
    stats = listing(map(str.title, move.stats), "or")
    return stats and f"Roll {'by Predator Type, or else ' * move.predator}{stats}."


def _outcome(move: Move, tier: Tier, book: Rulebook) -> str:
    outcome = move.outcome(tier)
    told = [fill(outcome.says, None), *_effects(outcome, book)]
    for pick in outcome.choose:
        who = "the MC" if pick.chooser == "mc" else "the player"
        told.append(f"{who} chooses {count(pick.pick)} of the {list_kind(pick.list)}")
    told += ["+1 Hunger for the miss"] if tier == "miss" else []
    return " ".join(map(sentence, filter(None, told))) or "The MC says what happens."


def _effects(outcome: Outcome, book: Rulebook) -> Iterator[str]:
    for track in ("hunger", "harm", "aggravated", "stains", "humanity", "xp"):
        if amount := getattr(outcome, track):
            lean = outcome.hunger_from_animal if track == "hunger" else None
            yield f"{track_name(track)} {amount:+}" + (
                f", or {lean:+} from an animal or a bag" if lean else ""
            )
    if outcome.help or outcome.hinder:
        yield f"Help gives {outcome.help:+}, and Hinder {outcome.hinder:+}"
    if outcome.ally_xp != "never":
        condition = " if it turns a miss into a hit" if outcome.ally_xp == "if_saved" else ""
        yield f"whoever is helped gains 1 XP{condition}"
    if outcome.hold and not outcome.free:
        bought = listing(map(book.title, outcome.questions_of), "or")
        yield f"Hold {outcome.hold}{bought and f', for questions of {bought}'}"
    if outcome.any_question:
        yield f"any question at all costs {outcome.any_question} Hold"
    if outcome.bonus:
        yield bonus_words(outcome.bonus, book)
    if outcome.offer:
        yield f"{bonus_words(outcome.offer.bonus, book)} {_OFFERS[outcome.offer.when]}"
    if outcome.condition:
        yield f"the condition {outcome.condition}"
    if outcome.immunity:
        yield "immunity for the scene to what was resisted"
    if outcome.lose_hold:
        yield "all Hold is lost"
