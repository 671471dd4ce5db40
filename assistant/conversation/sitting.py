"""The table as one line finds it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.campaign import Campaign, Entry
from assistant.conversation.manner import Manner
from assistant.library import Library
from assistant.pack import Pack
from assistant.reply import Reply, Steer
from assistant.rules import roster, secrets
from assistant.rules.events import Said, Waiting
from assistant.rules.game import Game


@dataclass(frozen=True)
class Sitting:
    library: Library
    game: Game
    campaign: Campaign
    wake_word: str
    seat: str | None = None  # a player's character; the MC has no seat
    manner: Manner = Manner()  # noqa: RUF009 (it is immutable)
    last_aloud: Reply | None = None

    @property
    def pack(self) -> Pack:
        return self.library.pack

    @property
    def last_entry(self) -> Entry:
        return next(iter(self.campaign.entries(last=1)), Entry())

    def peopled(self) -> "Sitting":
        """With all who can be named: a campaign that has had no characters knows the pack's sample."""
        return replace(self, game=roster.with_sample(self.pack, roster.with_group(self.pack, self.game)))

    def in_public(self) -> "Sitting":
        """With no secret; and for a player, no hidden NPC."""
        game = secrets.for_the_room(self.game)
        shown = tuple(sheet for sheet in game.sheets if not (self.seat and sheet.hidden))
        return replace(self, game=game.but(sheets=shown))


class Answer(NamedTuple):
    """What is said to a line that changes nothing in the game."""

    lines: list[Said]
    secret: bool = False
    waiting: tuple[Waiting, ...] = ()
    asking: bool = False
    steer: Steer | None = None
    echo: Reply | None = None  # an earlier reply, given again

    @classmethod
    def of(cls, *lines: str) -> "Answer":
        return cls([Said(line, "total") for line in lines if line])

    def aside(self, line: str) -> "Answer":
        return self._replace(lines=[*self.lines, Said(line, "aside")])
