"""What each visitor may see. A player's state is made from the game as the players know it, and no other."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from assistant.conversation import first_night, sights
from assistant.conversation.following import WaitingRoll
from assistant.conversation.sitting import Sitting
from assistant.library import Library
from assistant.rules import fights, links, profiles, roster
from assistant.rules.game import Link, Total
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet
from assistant.values import ROLL_TIERS
from assistant.web import buttons, cards, prompts, seats
from assistant.web.access import Access, Visitor
from assistant.web.cards import Json
from assistant.web.lines import Line, shown
from assistant.web.offers import offers
from assistant.web.players_log import PlayersLog


@dataclass(frozen=True)
class Moment:
    """The table at one revision, read once and shared by every screen."""

    sitting: Sitting
    revision: int
    access: Access
    lines: tuple[Line, ...]
    notes: tuple[Json, ...]
    players_log: PlayersLog
    paused: bool = False
    waiting: tuple[WaitingRoll, ...] = ()

    @cached_property
    def seats(self) -> dict[str, str]:
        return seats.taken(self.access, self.sitting.game)

    def revision_for(self, visitor: Visitor) -> int:
        """The players' revision counts only what they know of."""
        return self.revision if visitor.role == "mc" else self.players_log.revision

    def seat(self, visitor: Visitor) -> str | None:
        return self.seats.get(visitor.device)

    def names(self) -> list[str]:
        """Whom a player can be. A new campaign offers the pack's sample."""
        return [sheet.name for sheet in self.sitting.peopled().game.characters]

    def seen_from(self, seat: str | None) -> Sitting:
        return replace(self._public, seat=seat) if seat else self._whole

    def state(self, visitor: Visitor) -> Json:
        if visitor.role == "mc":
            return self._mc
        if seat := self.seat(visitor):
            if seat not in self._players:
                self._players[seat] = self._player(seat)
            return self._players[seat]
        offered = [{"name": name, "taken": name in self.seats.values()} for name in self.names()]
        sample = not self.sitting.game.characters
        revision = self.players_log.revision
        return {"role": "player", "revision": revision, "seat": None, "seats": offered, "sample": sample}

    def lines_after(self, revision: int, visitor: Visitor) -> list[Json]:
        if visitor.role != "mc":
            return self.players_log.between(revision)
        return shown(self.lines[revision - self.revision :] if revision < self.revision else ())

    def menu(self, seat: str | None, name: str) -> Json:
        """All that can be done with one sheet."""
        sitting = self.seen_from(seat)
        sheet = sitting.game.sheet(name)
        return _taps(sitting, sheet) | {"steppers": cards.steppers(sitting.pack, sheet)}

    @cached_property
    def _whole(self) -> Sitting:
        return replace(self.sitting, game=roster.with_group(self.sitting.pack, self.sitting.game))

    @cached_property
    def _public(self) -> Sitting:
        known = self._whole.known()
        sheets = tuple(sights.numbered(known.game, sheet) for sheet in known.game.sheets)
        return replace(known, game=known.game.but(sheets=sheets))

    @cached_property
    def _public_roll(self) -> Json | None:
        return sights.last_roll(self._public)

    @cached_property
    def _players(self) -> dict[str, Json]:
        return {}

    @cached_property
    def _mc(self) -> Json:
        sitting = self._whole
        game, ready = sitting.game, sitting.peopled().game.characters
        return self._table(sitting, game.characters) | {
            "role": "mc",
            "seated": [sheet.name for sheet in game.characters if sheet.name in self.seats.values()],
            "clocks": [clock.model_dump() for clock in game.clocks],
            "notes": self.notes,
            "buttons": buttons.buttons(sitting, None),
            "first_night": _first_night(sitting),
            "sample": [] if game.characters else [sheet.name for sheet in ready],
        }

    def _player(self, seat: str) -> Json:
        sitting = self.seen_from(seat)
        sheet = sitting.game.sheet(seat)
        return self._table(sitting, (sheet,)) | _taps(sitting, sheet) | {"role": "player", "seat": seat}

    def _table(self, sitting: Sitting, characters: tuple[Sheet, ...]) -> Json:
        pack, game, seat = sitting.pack, sitting.game, sitting.seat
        npcs, groups = game.of_kind("npc"), game.of_kind("group")
        drawn = {s.name: _drawn(sitting.library, s.model_dump_json()) for s in (*characters, *npcs, *groups)}
        own = {seat, *(group.name for group in groups)}
        ties = [each for each in game.links if not seat or own & {each.character, each.target}]
        keyed: Json = {
            kind.key: [_link(sitting, each) for each in ties if each.kind == key]
            for key, kind in pack.links.items()
        }
        if pack.group:
            levels = Scope(pack, groups[0]).level
            keyed[pack.group.key] = {key: levels(key) for key in profiles.tracks_on(pack, "group")}
        return keyed | {
            "revision": self.players_log.revision if seat else self.revision,
            "paused": self.paused,
            "boundaries": [each.model_dump() for each in game.boundaries],
            "night": game.night,
            "scene": game.scene,
            "game": _game(sitting.library),
            "moves": _moves(sitting.library),
            "characters": [drawn[sheet.name][0] for sheet in characters],
            "npcs": [drawn[sheet.name][0] for sheet in npcs],
            "cards": [card for _, card in drawn.values()],
            "asked": prompts.asked(sitting),
            "waiting": prompts.overheard(sitting, self.waiting),
            "offers": offers(sitting),
            "lists": prompts.open_lists(sitting),
            "questions": prompts.held(sitting),
            "roll": self._public_roll if seat else sights.last_roll(sitting),
            "fight": _fight(sitting),
            "gathering": _gathering(sitting),
        }


@lru_cache(maxsize=1024)
def _drawn(library: Library, saved: str) -> tuple[Json, Json]:
    """A sheet as data and as a card. Few sheets change from one moment to the next."""
    sheet = Sheet.model_validate_json(saved)
    return sights.written(library.pack, sheet), cards.card(library.pack, sheet)


@lru_cache(maxsize=4)
def _moves(library: Library) -> dict[str, str]:
    return sights.moves(library.pack)


@lru_cache(maxsize=4)
def _game(library: Library) -> Json:
    pack = library.pack
    return {
        "party": pack.party,
        "tiers": {tier: cards.capital(pack.tier(tier).name) for tier in ROLL_TIERS},
        "links": [{"key": kind.key, "heading": cards.capital(kind.key)} for kind in pack.links.values()],
        "ungraded": [key for key, move in pack.moves.items() if move.together or key == pack.initiative],
        "example": pack.tips.player,
    }


def _first_night(sitting: Sitting) -> Json:
    pack, game = sitting.pack, sitting.game
    known = first_night.games() if first_night.can_choose(game) else {}
    return {
        "game": pack.name,
        "games": [{"name": name, "chosen": each == game.pack} for name, each in known.items()],
        "roll": first_night.first_roll(sitting),
    }


def _taps(sitting: Sitting, sheet: Sheet) -> Json:
    return {"makes": buttons.moves(sitting, sheet), "buttons": buttons.buttons(sitting, sheet)}


def _link(sitting: Sitting, link: Link) -> Json:
    ends = dict(zip(sitting.pack.links[link.kind].ends, (link.character, link.target), strict=True))
    words = {
        "text": cards.capital(links.reads(sitting.pack, link)),
        "buttons": buttons.link_buttons(sitting, link),
    }
    return ends | words | link.model_dump(include={"reason", "used", "secret"})


def _totals(totals: tuple[Total, ...]) -> list[Json]:
    return [{"character": each.character, "total": None if each.late else each.total} for each in totals]


def _fight(sitting: Sitting) -> Json | None:
    if (fight := sitting.game.fight) is None:
        return None
    totals = fight.totals if sitting.pack.initiative else tuple(e.but(total=None) for e in fight.totals)
    return {"round": fight.round, "turn": fights.current(fight), "order": _totals(totals)}


def _gathering(sitting: Sitting) -> Json | None:
    """A group's move, until another roll takes its place."""
    gathering, rolls = sitting.game.gathering, sitting.game.rolls
    if gathering is None:
        return None
    if all(each.total is not None for each in gathering.totals) and not (
        rolls and rolls[-1].call.move == gathering.call.move
    ):
        return None
    return {"title": sitting.pack.title(gathering.call.move or ""), "order": _totals(gathering.totals)}
