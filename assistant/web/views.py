"""What each visitor may see. All that a page is sent is built here, so secrets are kept in one place."""

from dataclasses import dataclass
from typing import Any, Self

from assistant.campaign import Write
from assistant.reply import Reply
from assistant.rules.holds import askable
from assistant.rules.sheet import RESONANCES, Character, Resonance
from assistant.table import Table
from assistant.web.access import Access, Visitor

Json = dict[str, Any]

_VERBS = {"undo": "Undone", "redo": "Redone"}
_TRACKS = {
    "name",
    "pronouns",
    "predator",
    "hunger",
    "humanity",
    "stains",
    "xp",
    "harm",
    "harm_boxes",
    "surges",
}
_MORE = {
    "resonances",
    "stats",
    "frenzy",
    "blush",
    "alleviate",
    "conditions",
    "resources",
    "crossed",
    "advanced",
}


def written_line(write: Write) -> Json:
    entry = write.entry
    line: Json = {"revision": write.revision, "secret": entry.secret}
    if write.kind == "record":
        line |= {"status": "done", "heard": entry.heard, "seat": entry.seat, "text": entry.text}
        # A roll's lists are buttons on the page, so its log leaves them out.
        return line | {"brief": entry.data.get("told") if entry.data.get("about") else None}
    return line | {"status": write.kind, "text": f"{_VERBS[write.kind]}: {entry.summary or entry.text}"}


def reply_line(reply: Reply, seat: str | None) -> Json:
    """An answer that changed nothing, and so is not in the journal."""
    hidden = reply.secret and seat is not None
    text = "That is for the MC's eyes only." if hidden else reply.text
    return {"status": reply.status, "heard": reply.heard, "seat": seat, "text": text, "secret": reply.secret}


@dataclass(frozen=True)
class Moment:
    """The table at one revision, read once and shared by every screen."""

    revision: int
    access: Access
    lines: tuple[Json, ...]
    _mc: Json
    _players: dict[str, Json]

    @classmethod
    def of(cls, table: Table, revision: int, access: Access, lines: tuple[Json, ...]) -> Self:
        game = table.game
        seats = set(access.seats.values())
        common = {"revision": revision, "night": game.night, "scene": game.scene, "moves": table.moves}
        players = {
            sheet.name: common
            | {
                "role": "player",
                "seat": sheet.name,
                "characters": [_sheet(table, sheet, sheet.name)],
                "lists": table.lists(sheet.name),
                "questions": _questions(table, sheet),
                "roll": table.last_roll(sheet.name),
            }
            for sheet in game.characters
            if sheet.name in seats
        }
        mc = common | {
            "role": "mc",
            "characters": [_sheet(table, sheet, None) for sheet in game.characters],
            "seated": list(players),
            "clocks": [clock.model_dump() for clock in game.clocks],
            "lists": table.lists(),
            "roll": table.last_roll(),
        }
        return cls(revision, access, lines, mc, players)

    def seat(self, visitor: Visitor) -> str | None:
        """A seat lapses when its character is removed or renamed."""
        name = self.access.seats.get(visitor.device)
        return name if name in self._players else None

    def names(self) -> list[str]:
        return [sheet["name"] for sheet in self._mc["characters"]]

    def state(self, visitor: Visitor) -> Json:
        if visitor.role == "mc":
            return self._mc
        if seat := self.seat(visitor):
            return self._players[seat]
        seats = [{"name": name, "taken": name in self._players} for name in self.names()]
        return {"role": "player", "revision": self.revision, "seat": None, "seats": seats}

    def lines_after(self, revision: int, visitor: Visitor) -> list[Json]:
        recent = self.lines[-(self.revision - revision) :] if revision < self.revision else ()
        return [line for line in recent if visitor.role == "mc" or not line["secret"]]


def _sheet(table: Table, sheet: Character, seat: str | None) -> Json:
    return sheet.model_dump(mode="json", include=_TRACKS | _MORE) | table.sheet(sheet.name, seat)


def _questions(table: Table, sheet: Character) -> list[Json]:
    """What a player can spend Hold on."""
    moves = map(table.rulebook.move, askable(sheet.without_secrets(), table.rulebook))
    return [{"move": move.name, "options": [question.text for question in move.questions]} for move in moves]


def ways_to_roll(table: Table, seat: str, move_id: str) -> list[Json]:
    """The buttons for a move: each one's label, the command that it sends, and its odds."""
    move, sheet = table.rulebook.move(move_id), table.game.character(seat)

    def odds(resonance: Resonance | None) -> Json | None:
        chances = table.odds(seat, move_id, resonance)
        return {tier: float(chance) for tier, chance in chances.items()} if chances else None

    if move.kind == "help":
        others = [other.name for other in table.game.characters if other.name != seat]
        return [
            {"label": f"{verb.title()} {other}", "say": f"I {verb} {other}"}
            for other in others
            for verb in ("help", "hinder")
        ]
    plain: Json = {"label": "No resonance", "say": f"roll {move.name}", "odds": odds(None)}
    if move.kind == "blush" or table.config.rules.modifier == "stat":
        return [plain | {"label": "Roll"}]
    ways: list[Json] = [
        {
            "label": resonance.title(),
            "score": sheet.resonances[resonance],
            "surges": sheet.surges[resonance],
            "say": f"roll {move.name}, {resonance}",
            "odds": odds(resonance),
        }
        for resonance in RESONANCES
    ]
    return ways + ([{"label": way.title(), "say": f"I {way}"} for way in move.approaches] or [plain])
