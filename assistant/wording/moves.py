"""What a move does, told from its data, so that a table's own moves explain themselves too."""

from collections.abc import Iterable, Iterator

from assistant.english import listing, sentence
from assistant.pack import Pack
from assistant.pack.moves import Effect, Move
from assistant.rules.bonuses import worked_out
from assistant.rules.command import Command
from assistant.rules.lists import kind_of
from assistant.rules.scope import ANYONE, Scope
from assistant.values import TIERS, Tier
from assistant.wording.lines import count
from assistant.wording.lists import question_lines
from assistant.wording.sheets import bonus_words


def explain(pack: Pack, key: str, tier: Tier | None = None, **details: object) -> list[str]:
    """The whole move in outline, or one tier with its lists."""
    move, scope = pack.move(key), Scope(pack, ANYONE, call=Command(intent="move", move=key).but(**details))
    if tier is None or not move.has_roll:
        facts = [f"{name.title()} {value}" for name, value in move.facts.items() if type(value) is int]
        costs = [*facts, scope.fill(move.trigger), *_effects(scope, move.effects), _stats(pack, move)]
        heading = " ".join(map(sentence, filter(None, (move.name, *costs))))
        tiers = (f"{_on(pack, move, each)}: {_outcome(scope, each)}" for each in TIERS if getattr(move, each))
        return list(filter(None, (heading, *tiers, scope.fill(move.text))))
    lines = [f"{move.name}. {_on(pack, move, tier)}: {_outcome(scope, tier)}"]
    for effect in move.outcome(tier).effects:
        lines += [sentence(f"the {kind_of(effect.choose)}")] if effect.choose else []
        for number, option in enumerate(move.lists.get(effect.choose or "", ()), 1):
            if option.picks <= effect.pick:
                when = "" if scope.given(tier=tier).holds(option.condition) else "Only sometimes: "
                lines.append(
                    f"{f'{number}.' if option.numbered else 'Or:'} {sentence(when + scope.fill(option.text))}"
                )
        lines += [line.text for line in question_lines(pack, key)] if effect.hold and move.questions else []
    return lines


def _on(pack: Pack, move: Move, tier: Tier) -> str:
    if move.together and pack.group:
        return f"If {pack.group.tiers.get(tier, tier)}"
    # What is learnt needs no advancing.
    return f"On {pack.tier(tier).range.partition(', if')[0] if move.learnt else pack.tier(tier).range}"


def _stats(pack: Pack, move: Move) -> str:
    def named(stats: Iterable[str]) -> str:
        return listing(map(pack.title, stats), "or")

    if move.approaches:
        ways = (f"{named(stats)} to {pack.title(way).lower()}" for way, stats in move.approaches.items())
        return f"Roll {'; '.join(ways)}"
    return named(move.stats) and f"Roll {'by the sheet, or else ' * bool(move.stat)}{named(move.stats)}"


def _outcome(scope: Scope, tier: Tier) -> str:
    outcome, scope = scope.pack.move(scope.call.move).outcome(tier), scope.given(tier=tier)
    after = (each for each in scope.pack.triggered.get("rolled", ()) if scope.holds(each.condition))
    effects = (*outcome.effects, *(effect for trigger in after for effect in trigger.effects))
    told = filter(None, (scope.fill(outcome.says), *_effects(scope, effects)))
    return " ".join(map(sentence, told)) or "The MC says what happens."


def _effects(scope: Scope, effects: Iterable[Effect]) -> Iterator[str]:
    """One that hangs on a condition or reaches others is told only by its note."""
    pack = scope.pack
    for effect in effects:
        if effect.note or effect.condition or effect.on not in ("self", "group"):
            yield scope.fill(effect.note or "")
        elif effect.add and "{" not in effect.add:
            yield f"{pack.title(effect.add)} {scope.number(effect.amount):+}"
        elif effect.say:
            yield scope.fill(effect.say)
        elif effect.check:
            edge = {1: ", with advantage", -1: ", with disadvantage"}.get(scope.number(effect.advantage), "")
            yield f"it takes a {pack.checks[effect.check].name}{edge}"
        elif effect.choose:
            who = "the MC" if effect.chooser == "mc" else "the player"
            yield f"{who} chooses {count(effect.pick)} of the {kind_of(effect.choose)}"
        elif effect.bonus:
            waits = scope.fill(pack.offers[effect.offer].note) if effect.offer else ""
            yield f"{bonus_words(pack, worked_out(effect.bonus, scope))} {waits}".strip()
        elif effect.hold and not effect.free:
            bought = listing(map(pack.title, effect.buys), "or")
            yield f"Hold {scope.number(effect.hold)}{bought and f', for questions of {bought}'}"
            yield f"any question at all costs {effect.any_question} Hold" if effect.any_question else ""
        elif effect.tag and pack.tags[effect.tag].holds == "list":
            yield scope.given(item=scope.fill(effect.text)).fill(pack.tags[effect.tag].gained)
