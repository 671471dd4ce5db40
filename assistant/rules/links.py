"""Ties from one sheet to another, such as a favour owed."""

from assistant.english import sentence
from assistant.pack import Pack
from assistant.pack.moves import Effect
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
    made = Link(kind=effect.link or "", character=name, target=other, reason=call.reason, secret=call.secret)
    return play.but(links=(*play.game.links, made)).said(reads(play.pack, made), "total", notable=TELLING)


def unlink(play: Play, effect: Effect, scope: Scope) -> Play:
    """End the oldest such tie, or the one whose reason is said; or only set it aside for the night."""
    kind, ends = play.pack.links[effect.unlink or ""], _ends(play, scope)
    known = (each for each in play.game.links if not (each.secret and play.command.seat))
    ties = [each for each in known if (each.kind, each.character, each.target) == (effect.unlink, *ends)]
    fresh = [each for each in ties if not (each.used and effect.until)]
    if not fresh:
        raise Refusal(sentence(scope.fill(kind.used if ties else kind.missing)))
    reason = (play.call.reason or "").casefold()
    found = min(fresh, key=lambda each: ((each.reason or "").casefold() != reason, not each.used))
    links = (each.but(used=True) if each is found else each for each in play.game.links)
    kept = links if effect.until else (each for each in play.game.links if each is not found)
    return play.but(links=tuple(kept)).given(reason=found.reason)
