"""The one way to take an action back: play the scene again from before it.

A correction, a reroll, a ruling and a helper's aid all change one action's record and replay the rest. What
drew on an outcome that is gone goes with it; everything else stands, with its own dice.
"""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from assistant.pack import Pack
from assistant.rules.actions import perform, resolved
from assistant.rules.command import Missing, Refusal
from assistant.rules.events import Aided, Event, Retaken, Rolled, Said
from assistant.rules.game import Action, Aid, Game, Source, Trail
from assistant.rules.play import Play

LONGEST = 80  # actions, each of which makes every save a little dearer
_SHED = 20  # the oldest, when there are more; they can still be undone
_LONGEST_CHAIN = 20  # of helpers helping helpers


class Replay(NamedTuple):
    game: Game
    plays: dict[int, Play]  # by the id of the action
    gone: frozenset[Source]
    lapsed: tuple[Event, ...] = ()  # what was said of actions that can no longer be played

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
    if (game.night, game.scene) != (before.night, before.scene) or command.intent == "remove_character":
        return game.but(trail=None)
    if not (game.trail and actions(pack, game)):
        return game.but(trail=Trail(edition=pack.edition, start=_bare(before), actions=(play.action,)))
    start, kept = game.trail.start, (*game.trail.actions, play.action)
    if len(kept) > LONGEST:
        start, kept = _bare(_played(pack, start, kept[:_SHED], chance).game), kept[_SHED:]
    return game.but(trail=game.trail.but(start=start, actions=kept))


def _bare(game: Game) -> Game:
    return game.but(trail=None, questions=tuple(each for each in game.questions if each.owed))


def retake(pack: Pack, game: Game, chance: Random, changed: Action | None = None) -> Replay:
    """The game as if `changed` had been played in its namesake's place, and each helped roll had its aids."""
    if game.trail is None:
        raise Refusal('That can no longer be changed. Say "undo" to go back to it.')
    start, old = game.trail.start, game.trail.actions
    gone = frozenset(source for each in old if changed and each.id == changed.id for source in each.gave)
    script = [changed if changed and each.id == changed.id else each for each in old]
    lapsed: tuple[Event, ...] = ()
    for turn in range(_LONGEST_CHAIN):
        replay = _played(pack, start, script, chance, gone, changed.id if changed and not turn else None)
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


def without(pack: Pack, game: Game, chance: Random, action: int) -> Game:
    """The game as if an action had never been played, nor any that drew on it."""
    script = actions(pack, game)
    kept = tuple(each for each in script if action not in (each.id, (each.command.draws_on or (None,))[0]))
    if not game.trail or all(each.id != action for each in script):
        return game.but(trail=None)
    return retake(pack, game.but(trail=game.trail.but(actions=kept)), chance).game


def _played(
    pack: Pack,
    game: Game,
    script: Iterable[Action],
    chance: Random,
    gone: frozenset[Source] = frozenset(),
    fresh: int | None = None,
) -> Replay:
    """`fresh` is the action that has just been changed: it is looked at anew, and may be refused."""
    plays: dict[int, Play] = {}
    lapsed: list[Event] = []
    for action in script:
        if action.command.draws_on in gone and action.id != fresh:
            gone |= set(action.gave)
            continue
        try:
            if action.id == fresh and action.command.amends is None:
                action = action.but(command=resolved(pack, game, action.command, chance))
            play = perform(pack, game, action, chance)
        except (Refusal, Missing) as refusal:
            if action.id == fresh:
                raise
            gone |= set(action.gave)
            lapsed += [] if action.command.secret else [Said(f"A later command lapses: {refusal}", last=True)]
            continue
        gone |= set(action.gave) - set(play.action.gave)
        game, plays[action.id] = play.game, play
    return Replay(game, plays, gone, tuple(lapsed))


def _relisted(old: Game, new: Game, gone: frozenset[Source]) -> Game:
    """A list that stands keeps its id. A new one gets an id never seen, so no late tap lands on it."""
    ids = {(e.source, e.call.move, e.name): e.id for e in old.lists if e.source not in gone}
    fresh = iter(range(old.list_serial + 1, old.list_serial + len(new.lists) + 1))
    lists = [e.but(id=ids.get((e.source, e.call.move, e.name)) or next(fresh)) for e in new.lists]
    return new.but(
        lists=tuple(sorted(lists, key=lambda each: each.id)), list_serial=old.list_serial + len(lists)
    )


def told(before: Game, replay: Replay, action: int, heading: str) -> Iterator[Event]:
    """The events of the action in hand, then those of each other one whose outcome it has changed."""
    old = {each.id: each for each in before.trail.actions} if before.trail else {}
    if heading or replay.gone:
        yield Retaken(heading, (action,) if heading else ())
    yield from replay.plays[action].events
    for play in reversed(replay.plays.values()):
        now, was = play.action, old[play.action.id]
        aided = now.aids != was.aids or now.id == replay.plays[action].command.amends
        for event in play.events if now.id != action else ():
            if isinstance(event, Rolled):
                yield from [event._replace(was=was.roll.tier)] if aided and was.roll else ()
            elif now.gave != was.gave:
                yield event
    yield from replay.lapsed
