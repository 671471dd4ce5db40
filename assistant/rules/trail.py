"""The one way to take an action back: play the scene again from before it.

A correction, a reroll, a ruling and a helper's aid all change one action's record and replay the rest. What
drew on an outcome that is gone goes with it; everything else stands, with its own dice.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from assistant.pack import Pack
from assistant.rules import secrets
from assistant.rules.actions import perform, resolved
from assistant.rules.command import Missing, Refusal
from assistant.rules.events import Aided, Event, Follows, Retaken, Rolled, Said
from assistant.rules.game import Action, Aid, Game, OpenList, Source, Trail
from assistant.rules.play import Play

_OPEN = 80  # actions, each of which makes every save a little dearer
LONGEST = 5 * _OPEN  # with the secret ones, which must not shorten how far back the players can reach
_SHED = 20  # the oldest, when there are more; they can still be undone
_LONGEST_CHAIN = 20  # of helpers helping helpers


class Replay(NamedTuple):
    game: Game
    plays: dict[int, Play]  # by the id of the action
    gone: frozenset[Source]
    lapsed: tuple[Refusal, ...] = ()  # of actions that can no longer be played

    def before(self, action: int) -> Game | None:
        earlier = [play.game for key, play in self.plays.items() if key < action]
        return earlier[-1] if earlier else self.game.trail.start if self.game.trail else None


def actions(pack: Pack, game: Game) -> tuple[Action, ...]:
    """Those that can be taken back. Changed rules would change the past, so they end the trail."""
    return game.trail.actions if game.trail and game.trail.edition == pack.edition else ()


def recorded(pack: Pack, before: Game, play: Play, chance: Random) -> Game:
    """The game after an action, with that action on its trail."""
    game, command = play.game, play.command
    if command.intent == "rename":  # The trail has been renamed too.
        return game
    removed = command.intent == "remove_character" and not command.foes
    if (game.night, game.scene) != (before.night, before.scene) or removed:
        return game.but(trail=None)
    game = game.but(trail=before.trail) if command.foes else game
    if not (game.trail and actions(pack, game)):
        return game.but(trail=Trail(edition=pack.edition, start=_bare(before), actions=(play.action,)))
    start, kept = game.trail.start, (*game.trail.actions, play.action)
    seen = [at for at, each in enumerate(kept) if not each.command.secret]
    if shed := seen[_SHED] if len(seen) > _OPEN else _SHED * (len(kept) > LONGEST):
        start, kept = _bare(_played(pack, start, kept[:shed], chance).game), kept[shed:]
    return game.but(trail=game.trail.but(start=start, actions=kept))


def _bare(game: Game) -> Game:
    return game.but(trail=None, questions=tuple(each for each in game.questions if each.owed))


def retake(pack: Pack, game: Game, chance: Random, *changed: Action) -> Replay:
    """The game as if each `changed` action had been played so, and each helped roll had its aids."""
    if game.trail is None:
        raise Refusal('That can no longer be changed. Say "undo" to go back to it.')
    start, old = game.trail.start, game.trail.actions
    anew = {each.id: each for each in changed}
    gone = frozenset(source for each in old if each.id in anew for source in each.gave)
    script = [anew.get(each.id, each) for each in old]
    lapsed: tuple[Refusal, ...] = ()
    for turn in range(_LONGEST_CHAIN):
        replay = _played(pack, start, script, chance, gone, () if turn else tuple(anew))
        script, gone, lapsed = (
            [play.action for play in replay.plays.values()],
            replay.gone,
            lapsed + replay.lapsed,
        )
        aided = [each for play in replay.plays.values() for each in play.found(Aided)]
        aids: dict[int, tuple[Aid, ...]] = {
            a.id: tuple(e.aid for e in aided if e.roll == a.id) for a in script
        }
        if all(each.aids == aids[each.id] for each in script):
            break
        script = [each.but(aids=aids[each.id]) for each in script]
    after = _relisted(game, replay.game, gone).but(
        trail=game.trail.but(actions=tuple(script)),
        pack=game.pack,
        serial=game.serial,
        questions=(*replay.game.questions, *(each for each in game.questions if not each.owed)),
    )
    return Replay(after, replay.plays, gone, lapsed)


def with_helper(pack: Pack, game: Game, helping: Action) -> Game:
    """With a helper's action on the trail, just before the next roll of whom they help."""
    script, helped, name = actions(pack, game), helping.command.amends, helping.command.target
    ids = [each.id for each in script]
    if not game.trail or helped not in ids:
        raise Refusal('That roll is too far back to change. Say "cancel".')
    later = [e for e in script[ids.index(helped) + 1 :] if e.command.secret <= helping.command.secret]
    if any((e.command.draws_on or (None,))[0] == helped and e.command.intent != "skip" for e in later):
        raise Refusal(f'Too late: {name}\'s roll has already been acted on. Say "cancel".')
    at = next(
        (ids.index(each.id) for each in later if each.roll and each.roll.character == name), len(script)
    )
    return game.but(trail=game.trail.but(actions=(*script[:at], helping, *script[at:])))


def without(pack: Pack, game: Game, chance: Random, *ids: int) -> Game:
    """The game as if some actions had never been played, nor any that drew on them."""
    script = actions(pack, game)
    kept = tuple(e for e in script if {e.id, (e.command.draws_on or (None,))[0]}.isdisjoint(ids))
    if not game.trail or all(each.id not in ids for each in script):
        return game.but(trail=None)
    return retake(pack, game.but(trail=game.trail.but(actions=kept)), chance).game


def _played(
    pack: Pack,
    game: Game,
    script: Iterable[Action],
    chance: Random,
    gone: frozenset[Source] = frozenset(),
    fresh: Sequence[int] = (),
) -> Replay:
    """`fresh` are the actions that have just been changed: each is looked at anew, and may be refused."""
    plays: dict[int, Play] = {}
    lapsed: list[Refusal] = []
    for action in script:
        if action.command.draws_on in gone and action.id not in fresh:
            gone |= set(action.gave)
            continue
        try:
            if action.id in fresh and action.command.amends is None:
                action = action.but(command=resolved(pack, game, action.command, chance))
            play = perform(pack, game, action, chance)
        except (Refusal, Missing) as refusal:
            if action.id in fresh:
                raise
            gone |= set(action.gave)
            lapsed.append(Refusal(f"A later command lapses: {refusal}"))
            lapsed[-1].command = action.command
            continue
        gone |= set(action.gave) - set(play.action.gave)
        game, plays[action.id] = play.game, play
    return Replay(game, plays, gone, tuple(lapsed))


def _relisted(old: Game, new: Game, gone: frozenset[Source]) -> Game:
    """A list that stands keeps its id. A new one gets an id never seen, so no late tap lands on it."""
    standing = (each for each in (*old.lists, *old.veiled_lists) if each.source not in gone)
    ids, numbers = {(e.source, e.call.move, e.name): e.id for e in standing}, dict[int, int]()
    new = new.but(list_serial=old.list_serial)
    for was, each in sorted({e.id: e for e in (*new.lists, *new.veiled_lists)}.items()):
        numbers[was] = ids.get((each.source, each.call.move, each.name)) or new.next_list(each.call.secret)
        new = new.but(list_serial=max(new.list_serial, numbers[was]))

    def renumbered(lists: Iterable[OpenList]) -> tuple[OpenList, ...]:
        return tuple(sorted((each.but(id=numbers[each.id]) for each in lists), key=lambda each: each.id))

    return new.but(lists=renumbered(new.lists), veiled_lists=renumbered(new.veiled_lists))


def told(
    before: Game, replay: Replay, actions: Sequence[int], heading: str, seen: bool = False
) -> Iterator[Event]:
    """The events of the actions in hand, then those of each other one whose outcome they have changed.

    With `seen`, they are those of the game that the players know.
    """
    old = {each.id: each for each in before.trail.actions} if before.trail else {}
    plays = {key: play for key, play in replay.plays.items() if not (seen and play.command.secret)}
    own = [plays[key] for key in actions if key in plays]
    amended = {play.command.amends for play in own}
    events = [event for play in own for event in (play.seen if seen else play.events)]
    for play in (each for each in reversed(plays.values()) if each.action.id not in actions):
        now, was = play.action, old[play.action.id]
        rolls = [secrets.known_roll(e.roll) if seen else e.roll for e in (now, was) if e.roll]
        aided = rolls[:1] != rolls[1:] or now.id in amended
        for event in play.seen if seen else play.events:
            if isinstance(event, Rolled):
                events += [event._replace(was=was.roll.tier)] if aided and was.roll else []
            elif now.gave != was.gave:
                events.append(event)
    lapsed = (each for each in replay.lapsed if not (seen and each.command and each.command.secret))
    # The rolls that an action called for are on the trail already.
    events = [each for each in events if not (isinstance(each, Follows) and each.command.intent == "move")]
    events += (Said(str(each), last=True) for each in lapsed)
    retaken = any(source in replay.gone for each in old.values() if each.id in plays for source in each.gave)
    if (heading and own) or retaken:
        yield Retaken(heading if own else "", tuple(each.action.id for each in own) if heading else ())
    yield from events
