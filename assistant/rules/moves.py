"""Making a move: its costs, its roll and its outcome. A pack's own commands are moves with no roll."""

from assistant.english import listing
from assistant.pack import Pack
from assistant.pack.moves import Move
from assistant.rules import bonuses, effects, features, fights, links, marks, roster, totals
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.events import MINOR, TELLING, Follows, Rolled
from assistant.rules.game import Game, Gathering, Question, Roll, Total
from assistant.rules.hidden_terms import with_secrets
from assistant.rules.plan import applies, gifts, plan, settled, weighed
from assistant.rules.play import Play
from assistant.rules.scope import Scope, everyone
from assistant.values import TIERS, Tier


def resolve(pack: Pack, game: Game, command: Command) -> Command:
    """Find what a move refers to: the roll that it amends, the offer that it takes, the item it names."""
    move = pack.move(command.move if command.intent in ("move", "roll") else command.intent)
    if command.move and not pack.knows(command.move):
        raise Refusal(f"The move {command.move} is not in this table's rules. Load the rules that have it.")
    if move.together and not command.draws_on and pack.group:
        if command.seat:
            raise Refusal("Only the MC can call a group's move.")
        return command.but(character=pack.group.name, stat=command.stat or _best_for_all(pack, game, move))
    if move.one_stat:
        command = _with_the_groups_stat(pack, game, command)
    if command.character is None:
        raise Missing("character", _who(pack, command))
    if move.learnt and not (scope := Scope(pack, game.sheet(command.character))).has(move):
        # Two playbooks may each have a move of one name.
        twins = (k for k, e in pack.moves.items() if e.facts.get("twin_of") == command.move and scope.has(e))
        command = command.but(move=next(twins, command.move))
        move = pack.move(command.move)
    if move.needs.keys() == {"amount"} and command.amount is None and command.plus and move.has_roll:
        command = command.but(amount=0)  # What it adds has been said with it.
    for slot, question in move.needs.items():
        if command.said(slot) is None:
            raise Missing(slot, Scope(pack, game.sheet(command.character), game, command).fill(question))
    for slot, tag in move.owned.items():
        if (said := command.said(slot)) is not None:
            sheet = game.sheet(command.character)
            items = sheet.tagged(tag)
            if slot == pack.tags[tag].remark:
                items = tuple(sheet.remarks[each] for each in items if each in sheet.remarks)
            if (found := marks.closest(str(said), items)) is None:
                has = f", only {listing(items)}" if items else ""
                raise Refusal(f"{command.character} has no {slot} called {said}{has}.")
            command = command.but(**{slot: found})
    if links.is_about_a_secret(game, move, command):
        command = command.but(secret=True)
    if offer := bonuses.on_offer(pack, game, command):
        return command.but(draws_on=offer.source, secret=command.secret or offer.secret)
    return _amending(pack, game, command) if move.amends else command.but(amends=None)


def _best_for_all(pack: Pack, game: Game, move: Move) -> str | None:
    members = everyone(pack, game)
    stats = move.stats if move.one_stat else ()
    return max(stats, key=lambda stat: sum(member.score(stat) for member in members), default=None)


def _with_the_groups_stat(pack: Pack, game: Game, share: Command) -> Command:
    """The first to roll may still name the stat, and the rest then take it."""
    made = (roll for roll in game.rolls if roll.call.draws_on == share.draws_on)
    stat = next((roll.scores.get("stat") for roll in made), share.stat)
    if game.gathering and share.stat not in (stat, game.gathering.call.stat):
        raise Refusal(
            f"Everyone rolls {pack.title(share.move or '')} with one stat, which is {pack.title(stat or '')}."
        )
    return share.but(stat=stat)


def _who(pack: Pack, command: Command) -> str:
    if command.reported:
        return "Who was that?"
    if command.intent in pack.commands:
        return pack.commands[command.intent].needs.get("character", "Who?")
    name = pack.title(command.move) if command.move else "roll"
    # A move with a trigger is named by a verb. A bare name may be a skill, such as History.
    is_a_verb = " " not in name and (not command.move or pack.move(command.move).trigger)
    return f"Who {name.lower()}s?" if is_a_verb else f"Who rolls {name}?"


def _amending(pack: Pack, game: Game, command: Command) -> Command:
    name, target = command.character, command.target
    if target == name:
        raise Refusal(f"{name} cannot aid or thwart their own roll.")
    roll = game.roll(command.amends) or game.latest_roll(game.sheet(target).name)
    if roll and pack.initiative and roll.call.move == pack.initiative:
        roll = None  # It is no move, so nobody has a hand in it.
    if pack.move(command.move).ahead:
        made = [each.id for each in game.rolls if not pack.move(each.call.move).amends]
        if roll is None or roll.used or roll.id != max(made, default=None):
            return command.but(amends=None)
    if roll is None:
        raise Refusal(f"{target} has no roll in this scene to change. The target rolls first.")
    return command.but(amends=roll.id, secret=command.secret or roll.call.secret)


def check_in_time(game: Game, command: Command) -> None:
    """Refuse help for a roll that has been acted on. Helping a helper changes the roll that they helped."""
    helped = game.roll(command.amends)
    if helped and any(aid.character == command.character for aid in helped.aids):
        raise Refusal(f"{command.character} has already had a hand in {helped.character}'s roll.")
    while helped:
        if helped.used or helped.character == command.character:
            raise Refusal(f"Too late: {helped.character}'s roll has already been acted on.")
        if (earlier := helped.call.amends) is None:
            return
        if (helped := game.roll(earlier)) is None:
            raise Refusal("Too late: the character who was helped or hindered has rolled again since.")


def deed(play: Play) -> Play:
    """One of the pack's own commands."""
    move = play.pack.commands[play.command.intent]
    if move.meets:
        play = roster.meet(play)
    play = play.said(play.scope().fill(move.title), "total", notable=TELLING * ("notable" in move.kinds))
    return effects.apply(play, move.effects)


def move(play: Play) -> Play:
    call, sheet, made = play.call, play.sheet, play.pack.move(play.call.move)
    if made.together and not call.draws_on:
        return _gather(play)
    if made.together and not play.scope().active:
        return _gathered(play.said(f"{sheet.name} takes no further part"), None)
    if sheet.kind != "character":
        raise Refusal(f"{sheet.name} never rolls: only the players' characters do.")
    if not play.scope().has(made):
        whose = f"is {made.owner}'s own move" if made.owner else f"is not one that {sheet.name} has learnt"
        raise Refusal(f"{made.name} {whose}.")
    if made.passive:
        raise Refusal(f'{made.name} needs no roll or cost. Ask "what does {made.name} do".')
    if not made.together:
        play = effects.apply(effects.fire(play, "move", sheet.name), made.effects)
    if made.has_roll and play.scope().holds(made.rolls):
        return _roll(play)
    return play if play.events else play.said(f"{sheet.name}, {made.name}", "total")


def title(scope: Scope, roll: Roll) -> str:
    """Such as "Ada, Sneak, Wits, with advantage". A move's own stat goes without saying."""
    pack, call = scope.pack, roll.call
    what = scope.fill(pack.move(call.move).title) or (call.move and pack.title(call.move))
    unsaid = () if call.stat or not call.move else ("stat",)
    scores = (pack.title(score) for slot, score in roll.scores.items() if slot not in unsaid)
    return ", ".join(filter(None, (call.character, what, *scores, roll.edge and f"with {roll.edge}")))


def _roll(play: Play) -> Play:
    pack, scope, action, name = play.pack, play.scope(), play.action, play.sheet.name
    if play.shown:
        roll = with_secrets(scope, play.shown, play.chance)
    elif action.roll:
        roll = action.roll.but(call=play.call)
    else:
        planned = plan(scope)
        # A bare "zero" would be heard as the total.
        added = f"{planned.roll.modifier:+}" if planned.roll.modifier else "nothing to add"
        asking = f"{title(scope, planned.roll.but(edge=None))}: {added}"
        play, dice = play.throw(totals.cup(planned, play.sheet), play.call.dice, asking)
        roll = planned.roll.but(id=action.id, dice=dice)
    roll = weighed(scope, settled(scope, roll.but(aids=action.aids)))
    spent = (
        b if b.ongoing or not applies(b, pack, roll) else b.but(uses=b.uses - 1) for b in play.sheet.bonuses
    )
    left, reports = tuple(bonus for bonus in spent if bonus.uses), play.call.meant or play.sheet.reports
    play = play.with_sheet(play.sheet.but(bonuses=left, reports=reports))
    play = play.but(
        rolls=(*(each for each in play.game.rolls if not _gives_way(each, roll)), roll),
        offers=tuple(offer for offer in play.game.offers if offer not in gifts(scope, roll)),
    )
    play = play.told(Rolled(roll, title(scope, roll)))._replace(source=(roll.id, roll.tier))
    values = {"tier": roll.tier, "messy": roll.messy, "total": roll.total, "dice": roll.dice.showing}
    play = effects.fire(play.given(**values, **roll.scores), "roll", name)
    if pack.move(roll.call.move).together:
        return _gathered(effects.fire(play, "rolled", name), roll)
    after = (
        e for each in features.bearing(scope.given(**roll.scores)) if each.counts for e in each.change.effects
    )
    play = effects.fire(effects.apply(effects.outcome(play, roll.tier), after), "rolled", name)
    return fights.joined(play, roll) if pack.initiative and roll.call.move == pack.initiative else play


def _gives_way(old: Roll, new: Roll) -> bool:
    """A character has one latest roll in the open, and one in secret."""
    return (old.character, old.call.secret) == (new.character, new.call.secret)


def _gather(play: Play) -> Play:
    """Begin a group's move. Each member's roll is an action of its own, so that it can be mended alone."""
    members, call = everyone(play.pack, play.game), play.call
    if not members:
        raise Refusal("Nobody is able to take part.")
    if (under_way := play.game.gathering) and any(each.total is None for each in under_way.totals):
        raise Refusal(
            f'{play.pack.title(under_way.call.move or "")} still waits for dice. Give them, or "cancel".'
        )
    play = effects.apply(effects.fire(play, "move", play.sheet.name), play.pack.move(call.move).effects)
    tally = tuple(Total(character=member.name) for member in members)
    play = play.but(gathering=Gathering(id=play.action.id, call=call, totals=tally))
    share = call.but(draws_on=(play.action.id, None), dice=(), seat=None)
    return play.told(*(Follows(share.but(character=member.name)) for member in members))


def fallen_rollers(pack: Pack, game: Game) -> list[Question]:
    """The dice of a group's move that are awaited from those who can no longer act."""
    shares = [q for q in game.questions if game.gathering and q.command.draws_on == (game.gathering.id, None)]
    return [each for each in shares if not Scope(pack, game.sheet(each.command.character)).active]


def _counted(roll: Roll) -> int:
    """A ruling, or dice that always miss or hit, count as their tier."""
    return {"miss": min(roll.total, 6), "partial": max(7, min(roll.total, 9))}.get(
        roll.tier, max(10, roll.total)
    )


def _gathered(play: Play, roll: Roll | None) -> Play:
    """With no roll, the member drops out."""
    gathering, group, member = play.game.gathering, play.pack.group, play.sheet.name
    waited_for = [each.character for each in gathering.totals if each.total is None] if gathering else []
    if not (gathering and group and member in waited_for):
        raise Refusal(f"{member} has no part left in that move.")
    tally = tuple(
        each.but(total=_counted(roll)) if roll and each.character == member else each
        for each in gathering.totals
        if roll or each.character != member
    )
    play = play.but(gathering=gathering.but(totals=tally))
    if others := [name for name in waited_for if name != member]:
        asked = {each.command.character for each in play.game.questions}
        return play.said(f"Still to roll: {listing(others)}" if asked.issuperset(others) else "", last=True)
    hits = sum((each.total or 0) >= 7 for each in tally)
    play = play._replace(call=gathering.call, values={"hits": hits, "rollers": len(tally)})
    tier: Tier = next((tier for tier in TIERS if tier == play.scope().value(group.tier)), "miss")
    told = f"{play.pack.title(gathering.call.move or '')}: {group.tiers.get(tier, tier)}"
    play = play.said(told, "total", notable=MINOR)
    return effects.outcome(play._replace(source=(gathering.id, tier)), tier)
