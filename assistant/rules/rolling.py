"""Making a 2d6 roll, and replacing its outcome whole: corrections, rerolls, rulings and Help."""

from collections.abc import Callable

from assistant.rules.game import Aid, Call, Change, Dice, Game, Missing, Refusal, Roll, tier_of
from assistant.rules.moves import Rulebook
from assistant.rules.outcomes import apply_outcome
from assistant.rules.plan import plan
from assistant.rules.sheet import Bonus, Edge, Tier
from assistant.rules.tracks import add, apply, replay

# Gives the dice once it is known whether there are two or three.
Thrower = Callable[[Edge | None], Dice]


def make(game: Game, call: Call, thrower: Thrower, book: Rulebook) -> Game:
    """Roll. The new roll is the last of the game's rolls."""
    return _make(game.but(roll_serial=game.roll_serial + 1), game.roll_serial + 1, call, thrower, book)


def remake(
    game: Game, old: Roll, call: Call, thrower: Thrower, book: Rulebook, ruled: Tier | None = None
) -> Game:
    """Replace a character's latest roll, as if the new one had been made in its place."""
    if old.amends is not None:
        helped = _still_latest(game, old.amends)
        if book.move(call.move).kind != "help" or call.target != old.call.target:
            game = _amend(game, helped, tuple(aid for aid in helped.aids if aid.roll != old.id), book)
    game, later = _rewind(game, old)
    game = game.but(
        rolls=tuple(roll for roll in game.rolls if roll.id != old.id),
        offers=tuple(o.but(taken_by=None) if o.taken_by == old.id else o for o in game.offers),
    )
    if call.character == old.call.character:
        game = _make(game, old.id, call, thrower, book, old.aids, ruled)
        return apply(game, call.character, *later)
    return _make(apply(game, old.call.character, *later), old.id, call, thrower, book, (), ruled)


def helped_roll(game: Game, call: Call, book: Rulebook, redoing: int | None = None) -> Roll | None:
    """The roll that a Help or Hinder would amend."""
    if book.move(call.move).kind != "help":
        return None
    if call.target is None:
        raise Missing("target", f"Whom does {call.character} {'hinder' if call.hinder else 'help'}?")
    if call.target == call.character:
        raise Refusal(f"{call.character} cannot help or hinder their own roll.")
    roll = game.latest_roll(game.character(call.target).name)
    if roll is None:
        raise no_roll_to_help(call.target)
    link: Roll | None = roll
    # Helping a helper can change the roll that they helped in turn.
    while link and all(aid.roll != redoing for aid in roll.aids):
        if link.used or link.call.character == call.character:
            raise Refusal(f"Too late: {link.call.character}'s roll has already been acted on.")
        link = None if link.amends is None else _still_latest(game, link.amends)
    return roll


def no_roll_to_help(target: str) -> Refusal:
    return Refusal(f"{target} has no roll in this scene to help or hinder. The target rolls first.")


def _still_latest(game: Game, roll_id: int) -> Roll:
    roll = game.roll(roll_id)
    if roll is None or roll is not game.latest_roll(roll.call.character):
        raise Refusal("Too late: the character who was helped or hindered has rolled again since.")
    return roll


def _make(
    game: Game,
    roll_id: int,
    call: Call,
    thrower: Thrower,
    book: Rulebook,
    aids: tuple[Aid, ...] = (),
    ruled: Tier | None = None,
) -> Game:
    helped = helped_roll(game, call, book, redoing=roll_id)
    planned = plan(game, call, book, helped)
    roll = Roll(
        id=roll_id,
        call=call.but(secret=True) if helped and helped.call.secret else call,
        dice=thrower(planned.edge),
        stat=planned.stat,
        resonance=planned.resonance,
        edge=planned.edge,
        parts=planned.parts,
        aids=aids,
        can_advance=planned.can_advance,
        ruled=ruled,
        amends=helped.id if helped else None,
        before=game.character(call.character).tracks,
    )
    # The roller's previous roll stays until the next, in case this one is corrected to someone else.
    latest = {each.call.character: each.id for each in game.rolls}.values()
    offers = (o.but(taken_by=roll_id) if o in planned.gifts else o for o in game.offers)
    game = game.but(rolls=(*(r for r in game.rolls if r.id in latest), roll), offers=tuple(offers))
    return _settle(game, roll, book)


def _settle(game: Game, roll: Roll, book: Rulebook) -> Game:
    """Charge and pay a roll: Rouse, surge, the move's own effects, then Hunger for a miss."""
    call, move = roll.call, book.move(roll.call.move)
    rolled = " ".join(filter(None, (call.move, roll.stat, roll.resonance)))
    costs = [Change(do="spend_forward", what=rolled)]
    costs += [Change(do="cross", what=call.resource)] if call.resource else []
    costs += [add("hunger", 1)] if call.rousing else []
    costs += [Change(do="surge", what=roll.resonance)] if roll.resonance else []
    costs += [Change(do="use", what=call.move)] if move.once_a_scene and call.move else []
    game = apply_outcome(apply(game, call.character, *costs, cause=roll.id), call, roll.tier, roll.id, book)
    if roll.tier == "miss":
        game = apply(game, call.character, add("hunger", 2 if roll.messy else 1), cause=roll.id)
    game = _pay_xp(game, roll)
    if roll.amends is None:
        return game
    helped, outcome = _still_latest(game, roll.amends), move.outcome(roll.tier)
    aid = Aid(
        roll=roll.id,
        label=f"{call.character}'s {'Hinder' if call.hinder else 'Help'}",
        amount=outcome.hinder if call.hinder else outcome.help,
        xp="never" if call.hinder else outcome.ally_xp,
    )
    aids = {each.roll: each for each in (*helped.aids, aid)}
    return _amend(game, helped, tuple(aids.values()), book)


def _pay_xp(game: Game, roll: Roll) -> Game:
    """The XP that a roll's helpers earn for its roller."""
    modifier = sum(part.amount for part in roll.parts)
    for aid in roll.aids:
        before, after = (tier_of(roll.dice.sum, m, False) for m in (modifier, modifier + aid.amount))
        saved = before == "miss" and after != "miss" and roll.ruled is None
        if aid.xp == "always" or (aid.xp == "if_saved" and saved):
            game = apply(game, roll.call.character, add("xp", 1), cause=aid.roll)
        modifier += aid.amount
    return game


def _amend(game: Game, roll: Roll, aids: tuple[Aid, ...], book: Rulebook) -> Game:
    """Give a roll other aids. Its outcome is redone only if its tier changes."""
    amended, name = roll.but(aids=aids), roll.call.character
    if amended.tier == roll.tier:
        helpers = {aid.roll for aid in roll.aids}
        steps = tuple(step for step in roll.steps if step.cause not in helpers)
        sheet = replay(game.character(name).with_tracks(roll.before), steps)
        return _pay_xp(game.with_sheet(sheet).with_roll(amended.but(steps=steps)), amended)
    game, later = _rewind(game, roll)
    amended = amended.but(steps=(), used=False)
    return apply(_settle(game.with_roll(amended), amended, book), name, *later)


def _rewind(game: Game, roll: Roll) -> tuple[Game, list[Change]]:
    """The game without anything that a roll did, and the roller's other steps since, to be replayed."""

    def others(bonuses: tuple[Bonus, ...]) -> tuple[Bonus, ...]:
        return tuple(bonus for bonus in bonuses if bonus.roll != roll.id)

    def cleaned(other: Roll) -> Roll:
        steps = tuple(step for step in other.steps if not (step.bonus and step.cause == roll.id))
        return other.but(steps=steps, before=other.before.but(bonuses=others(other.before.bonuses)))

    game = game.with_sheet(game.character(roll.call.character).with_tracks(roll.before))
    game = game.but(
        # A follow-up puts this roll's bonus on an ally's sheet too.
        characters=tuple(sheet.but(bonuses=others(sheet.bonuses)) for sheet in game.characters),
        rolls=tuple(map(cleaned, game.rolls)),
        lists=tuple(each for each in game.lists if each.roll != roll.id),
        offers=tuple(offer for offer in game.offers if offer.roll != roll.id),
    )
    causes = {roll.id, *(aid.roll for aid in roll.aids)}
    return game, [step for step in roll.steps if step.cause not in causes]
