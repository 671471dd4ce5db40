"""Carrying out a pack's effects and triggers."""

from collections.abc import Callable, Iterable

from assistant.english import sentence
from assistant.pack import formulas
from assistant.pack.moves import BonusTerms, Effect
from assistant.rules import bonuses, features, links, marks
from assistant.rules.command import Command, Refusal
from assistant.rules.dice import Cup, net_edge
from assistant.rules.events import Aided, Checked, Follows, Gave, Held, Marked, Thrown
from assistant.rules.game import MAX_LISTS, Aid, OpenList, Question
from assistant.rules.plan import said_edges, settled
from assistant.rules.play import Play
from assistant.rules.scope import Scope, everyone
from assistant.rules.sheet import MAX_ITEMS, Hold
from assistant.values import Tier

# A pack whose triggers set each other off is stopped here, or by Python's own limit on depth.
_MOST_WORK = 20_000
_MOST_REPEATS = 20
TOO_LONG = 'The rules go round in circles here, so nothing changed. Run "pack check" on the pack.'


def apply(play: Play, effects: Iterable[Effect], name: str | None = None) -> Play:
    """Carry out effects in order. `name` is whose they are, if not the caller's."""
    for effect in effects:
        # Whom an effect reaches is settled before it changes any of them.
        reach = _reached(play, effect, name or play.sheet.name)
        if len(reach) > 1 and not effect.each:
            reach = [each for each in reach if play.scope(each).holds(effect.condition)]
            effect = effect.but(condition=None)
        for reached in reach:
            each = formulas.items(play.scope(reached).value(effect.each)) if effect.each else (None,)
            for item in each:
                if play.work > _MOST_WORK:
                    raise Refusal(TOO_LONG)
                play = (play.given(item=item) if effect.each else play)._replace(work=play.work + 1)
                if (scope := play.scope(reached)).holds(effect.condition):
                    play = _VERBS[effect.verb](play, effect, scope)
    return play


def _reached(play: Play, effect: Effect, name: str) -> list[str]:
    match effect.on:
        case "self":
            return [name]
        case "target" | "ally":
            sheets = list(filter(None, [play.game.find(play.call.said(effect.on))]))
        case "group":
            sheets = list(play.game.of_kind("group"))
        case "everyone":
            sheets = everyone(play.pack, play.game)
        case "all":
            sheets = list(play.game.characters)
    return [sheet.name for sheet in sheets]


def fire(play: Play, moment: str, name: str, **values: object) -> Play:
    """Set off the triggers of a moment or a track, for one sheet."""
    outer = play.values
    for trigger in play.pack.triggered.get(moment, ()):
        for _ in range(_MOST_REPEATS if trigger.repeat else 1):
            play = play.given(**values)._replace(work=play.work + 1)
            if not play.scope(name).holds(trigger.condition):
                break
            play = apply(play, trigger.effects, name)
    return play._replace(values=outer)


def outcome(play: Play, tier: Tier) -> Play:
    """A move's own effects at a tier."""
    found = play.pack.move(play.call.move).outcome(tier)
    play = play.given(tier=tier).told(Gave(play.source))
    says, short = map(play.scope().fill, (found.says, found.short))
    return apply(play.said(says, "short" if short else "colour", short=short or None), found.effects)


def add(play: Play, name: str, track: str, amount: int) -> Play:
    """Add to a track, or take from it, less whatever soaks that up."""
    if track in play.pack.losses:
        track, amount = play.pack.losses[track], -amount
    scope, terms = play.scope(name).given(amount=amount), play.pack.tracks.get(track)
    if terms is None:
        return put(play, name, track, scope.sheet.score(track) + amount)
    pierced = scope.given(**{play.pack.armour: scope.stops}) if play.pack.armour else scope
    if soak := max(0, min(pierced.number(terms.soak), abs(amount))):
        play = play.said(scope.given(soak=soak).fill(terms.soaked), about=name)
    return put(play, name, track, scope.level(track) + amount - (soak if amount > 0 else -soak))


def put(play: Play, name: str, track: str, wanted: int) -> Play:
    """Set a track or a score as near to a value as it can go."""
    scope = play.scope(name)
    if track not in play.pack.tracks:
        return play.with_sheet(marks.scored(scope, track, wanted))
    if scope.sheet.kind not in play.pack.tracks[track].on:
        return play
    play = play.with_sheet(marks.marked(scope, track, wanted)).told(Marked(name, track))
    was, now = scope.level(track), play.scope(name).level(track)
    return fire(play, track, name, track=track, level=now, change=now - was, gained=wanted > was)


def _add(play: Play, effect: Effect, scope: Scope) -> Play:
    track, amount = scope.fill(effect.add or ""), scope.number(effect.amount)
    return add(play, scope.sheet.name, track, amount) if track and amount else play


def _set(play: Play, effect: Effect, scope: Scope) -> Play:
    track = scope.fill(effect.set or "")
    return put(play, scope.sheet.name, track, scope.number(effect.amount)) if track else play


def _tag(play: Play, effect: Effect, scope: Scope) -> Play:
    return play.with_sheet(marks.tagged(scope, effect.tag or "", scope.fill(effect.text)))


def _untag(play: Play, effect: Effect, scope: Scope) -> Play:
    tag, item = effect.untag or "", scope.fill(effect.text)
    if play.pack.tags[tag].repeats and item in (items := list(scope.sheet.tagged(tag))):
        items.remove(item)
        return play.with_sheet(scope.sheet.with_tag(tag, tuple(items)))
    return play.with_sheet(marks.untagged(scope.sheet, tag, item))


def _hold(play: Play, effect: Effect, scope: Scope) -> Play:
    sheet, amount = scope.sheet, min(scope.number(effect.hold or ""), 20)
    if amount <= 0:
        return play.with_sheet(sheet.but(holds=()))
    move, tier = play.call.move or play.call.intent, play.values.get("tier", "full")
    amount = amount if tier == "miss" else max(1, min(amount + features.extra(scope, "hold"), 20))
    hold = Hold(move=move, tier=tier, amount=amount, roll=play.source[0], secret=play.call.secret)
    return play.with_sheet(sheet.but(holds=(*sheet.holds, hold)[-MAX_ITEMS:])).told(Held(sheet.name, hold))


def _aid(play: Play, effect: Effect, scope: Scope) -> Play:
    """Note what the helped roll is owed. The step then plays the scene again with it."""
    if play.call.amends is None and play.call.target:
        ahead = Effect(bonus=BonusTerms(amount=str(scope.number(effect.aid or ""))))
        return bonuses.grant(play, ahead, play.scope(play.call.target))
    helped = play.game.roll(play.call.amends)
    if helped is None or helped.character != play.call.target:
        return play
    label = scope.fill(play.pack.move(play.call.move).title).split(" ")[0] or play.pack.title(
        play.call.move or ""
    )
    amount, secret = scope.number(effect.aid or ""), play.call.secret and not helped.call.secret
    aid = Aid(roll=play.action.id, character=scope.sheet.name, label=label, amount=amount, secret=secret)
    earlier = tuple(each for each in helped.aids if each.roll < aid.roll)
    theirs = play.scope(helped.character)
    before, after = (settled(theirs, helped.but(aids=aids)).tier for aids in (earlier, (*earlier, aid)))
    return play.given(saved=before == "miss" != after).told(Aided(helped.id, aid))


def _rolls_too(play: Play) -> bool:
    return play.call.intent in ("move", "roll") and play.pack.move(play.call.move).has_roll


def _said_die(play: Play) -> tuple[int, ...]:
    """The faces given for an action's next single die. With no other roll, all dice are for the first."""
    command, singles = play.command, sum(thrown.key != "roll" for thrown in play.found(Thrown))
    first = command.check_dice or (() if _rolls_too(play) else command.dice)
    if first and not singles:
        return first
    # Those that were thrown before a correction stand, and so take none of what has been said since.
    awaited = [at for at in range(bool(first), singles + 1) if f"die {at + 1}" not in play.action.thrown]
    return dict(zip(awaited, command.more_dice, strict=False)).get(singles, ())


def check_cup(scope: Scope, effect: Effect, said: bool) -> Cup:
    """`said` is whether an edge that was said is for this check, and not for a roll that follows it."""
    granted, edges = scope.number(effect.advantage), [*said_edges(scope.call)] if said else []
    edges += (each.change.edge for each in features.counting(scope, effect.check or ""))
    return Cup(1, net_edge(*edges, "advantage" if granted > 0 else "disadvantage" if granted else None))


def _check(play: Play, effect: Effect, scope: Scope) -> Play:
    check, name = play.pack.checks[effect.check or ""], scope.sheet.name
    cup = check_cup(scope, effect, said=not _rolls_too(play))
    title = scope.fill(check.title) or check.name
    if play.call.move in play.pack.moves and not _rolls_too(play):
        title = f"{play.pack.title(play.call.move or '')}, {title}"
    play, dice = play.throw(cup, _said_die(play), f"{name}, {title}")
    passed = scope.given(die=dice.sum).holds(check.passes)
    result = check.passed if passed else check.failed
    play = play.told(Checked(name, title, dice, cup.edge, sentence(scope.fill(result.says))))
    return apply(play.given(passed=passed), result.effects, name)


def _throw(play: Play, effect: Effect, scope: Scope) -> Play:
    """A die that is also a detail may be said with the move, and is known to the lists that it opens."""
    cup, name = Cup(1, sides=max(2, min(scope.number(effect.amount), 100))), effect.throw or ""
    if name in play.pack.details and (said := play.call.said(name)) is not None:
        return play.given(**{name: said})
    play, dice = play.throw(cup, _said_die(play), f"{scope.sheet.name}, {name.replace('_', ' ')}")
    call = play.call.but(**{name: dice.sum}) if name in play.pack.details else play.call
    return play._replace(call=call).given(**{name: dice.sum})


def _choose(play: Play, effect: Effect, scope: Scope) -> Play:
    hit = effect.chooser == "player" and play.values.get("tier") not in (None, "miss")
    opened = OpenList(
        id=play.game.next_list(play.call.secret),
        roll=play.source[0],
        call=play.call.but(character=scope.sheet.name, move=play.call.move or play.call.intent),
        tier=play.values.get("tier"),
        source=play.source,
        name=effect.choose or "",
        chooser=effect.chooser,
        pick=max(1, min(effect.pick + (features.extra(scope, "picks") if hit else 0), 9)),
        up_to=effect.up_to,
    )
    return play.but(lists=(*play.game.lists, opened)[-MAX_LISTS:], list_serial=opened.id)


def _ask(play: Play, effect: Effect, scope: Scope) -> Play:
    owed = Command(
        intent="gain",
        character=scope.sheet.name,
        track=effect.ask,
        secret=play.call.secret,
        foes=play.call.foes,
        draws_on=play.source,
        roller=play.call.character
        if effect.on == "target"
        else None,  # who deals it, and so may say how much
    ).but(**scope.past_armour)
    question = Question(line=(owed,), wants="owed", prompt=scope.fill(effect.text) or "How much?")
    return play.but(questions=(*play.game.questions, question))


def _then(play: Play, effect: Effect, scope: Scope) -> Play:
    """Another move's outcome with no roll, in place of this one's other lists; or a command's effects."""
    key, outer = effect.then or "", play
    if not play.pack.knows(key):
        return play.told(Follows(Command(intent=key, draws_on=play.source)))
    if effect.tier is None:
        return apply(play, play.pack.move(key).effects, scope.sheet.name)
    play = play.but(lists=tuple(each for each in play.game.lists if each.source != play.source))
    play = outcome(play._replace(call=play.call.but(move=key, character=scope.sheet.name)), effect.tier)
    return play._replace(call=outer.call, values=outer.values)


def _say(play: Play, effect: Effect, scope: Scope) -> Play:
    return play.said(scope.fill(effect.say or ""), last="track" in play.values, about=scope.sheet.name)


def _refuse(play: Play, effect: Effect, scope: Scope) -> Play:
    raise Refusal(sentence(scope.fill(effect.refuse or "")))


_VERBS: dict[str, Callable[[Play, Effect, Scope], Play]] = {
    "add": _add,
    "set": _set,
    "tag": _tag,
    "untag": _untag,
    "bonus": bonuses.grant,
    "take": bonuses.take,
    "hold": _hold,
    "aid": _aid,
    "check": _check,
    "throw": _throw,
    "choose": _choose,
    "ask": _ask,
    "link": links.link,
    "unlink": links.unlink,
    "then": _then,
    "say": _say,
    "refuse": _refuse,
}
