"""Ties from one sheet to another, such as a favour owed."""

from assistant.english import sentence
from assistant.pack import Pack
from assistant.pack.moves import Effect, Move
from assistant.rules import marks
from assistant.rules.command import Command, Refusal
from assistant.rules.events import TELLING
from assistant.rules.game import MAX_LINKS, Game, Link
from assistant.rules.play import Play
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet


def reads(pack: Pack, link: Link) -> str:
    call = Command(intent="", character=link.character, target=link.target, reason=link.reason)
    both = Game(sheets=(Sheet(name=link.character), Sheet(name=link.target)))
    return Scope(pack, both.sheets[0], both, call).fill(pack.links[link.kind].reads)


def _ends(play: Play, scope: Scope) -> tuple[str, str]:
    """From whom the effect is on, to the other of the caller and their target."""
    name, call = scope.sheet.name, play.call
    other = play.game.sheet(call.character if name == call.target else call.target).name
    if other == name:
        raise Refusal(f"That takes two: name someone besides {name}.")
    return name, other


def link(play: Play, effect: Effect, scope: Scope) -> Play:
    if len(play.game.links) >= MAX_LINKS:
        raise Refusal(f"A campaign holds at most {MAX_LINKS} of those. Settle one first.")
    (name, other), call = _ends(play, scope), play.call
    made = Link(kind=effect.link or "", character=name, target=other, reason=call.reason)
    made = made.but(secret=call.secret, foes=call.foes)
    return play.but(links=(*play.game.links, made)).said(reads(play.pack, made), "total", notable=TELLING)


def _ties(game: Game, effect: Effect, call: Command, ends: tuple[object, object]) -> list[Link]:
    """Those that an `unlink` may mean, the likeliest first: by the reason said, then the oldest open one."""

    def unlikeliness(tie: Link) -> tuple[bool, ...]:
        unnamed = named is not None and tie.reason != named
        return unnamed, bool(tie.used and effect.until), tie.secret != call.secret, not tie.used

    known = (
        each for each in game.links if not (each.secret and call.seat) and call.tie in (None, mark(each))
    )
    theirs = [each for each in known if (each.kind, each.character, each.target) == (effect.unlink, *ends)]
    named = (
        marks.closest(call.reason, (each.reason for each in theirs if each.reason)) if call.reason else None
    )
    return sorted(theirs, key=unlikeliness)


def mark(link: Link) -> str:
    """What tells a link from others between the same two. Those that share a mark are interchangeable."""
    return f"{link.used:d}{link.secret:d}{link.reason or ''}"


def is_about_a_secret(game: Game, move: Move, call: Command) -> bool:
    ends = call.character, call.target
    meant = (_ties(game, e, call, ends[::-1] if e.on == "target" else ends) for e in move.effects if e.unlink)
    return any(ties[0].secret for ties in meant if ties)


def unlink(play: Play, effect: Effect, scope: Scope) -> Play:
    """End a tie, or only set it aside for the night."""
    kind, ties = play.pack.links[effect.unlink or ""], _ties(play.game, effect, play.call, _ends(play, scope))
    if not ties or ((found := ties[0]).used and effect.until):
        raise Refusal(sentence(scope.fill(kind.used if ties else kind.missing)))
    links = (each.but(used=True) if each is found else each for each in play.game.links)
    kept = links if effect.until else (each for each in play.game.links if each is not found)
    # The call takes the reason, so that a list which restores the tie restores that too.
    play = play._replace(call=play.call.but(reason=found.reason))
    return play.but(links=tuple(kept)).given(reason=found.reason)
