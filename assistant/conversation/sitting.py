"""The table as one line finds it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from assistant.book.asking.index import Index
from assistant.campaign import Campaign, Entry, notes
from assistant.conversation.audiences import Audience, entries_for, standing
from assistant.conversation.manner import Manner
from assistant.library import Library
from assistant.pack import Pack
from assistant.reply import Reply, Steer
from assistant.rules import roster, secrets
from assistant.rules.events import Said, Waiting
from assistant.rules.game import Game
from assistant.speakers.voices import Voices


class Page(Protocol):
    """The running table page. Each method gives what to say of it."""

    def invite(self) -> str: ...

    def open(self) -> str: ...


class Bookmark(NamedTuple):
    """The sentence that was last looked up, and where to read on from."""

    text: Index
    at: int
    end: int


@dataclass(frozen=True)
class Sitting:
    library: Library
    game: Game
    campaign: Campaign
    wake_word: str
    seat: str | None = None  # a player's character; the MC has no seat
    manner: Manner = Manner()  # noqa: RUF009 (it is immutable)
    last_aloud: Reply | None = None
    aloud: bool = False  # the line was spoken, so the room has heard it
    audience: Audience = "mc"  # whose knowledge `game` and `entries` hold
    page: Page | None = None
    voices: Voices | None = None
    bookmarks: dict[str | None, Bookmark] = field(default_factory=dict)  # by seat

    @property
    def pack(self) -> Pack:
        return self.library.pack

    @property
    def last_entry(self) -> Entry:
        return next(iter(self.campaign.entries(last=1)), Entry())

    def peopled(self) -> "Sitting":
        """With all who can be named: a campaign that has had no characters knows the pack's sample."""
        return replace(self, game=roster.with_sample(self.pack, roster.with_group(self.pack, self.game)))

    def known(self, audience: Audience = "players", foes: Collection[int] = ()) -> "Sitting":
        """The table as the players know it, or the room that has heard of these hidden `foes`."""
        last = self.last_aloud if audience == "room" else None
        return replace(self, game=secrets.known(self.game, foes), audience=audience, last_aloud=last)

    def entries(
        self, night: int | None = None, scene: int | None = None, last: int | None = None
    ) -> list[Entry]:
        """The history that stands, as this audience knows it. Only what it knows counts to `last`."""
        reach = last
        while True:
            read = self.campaign.entries(night=night, scene=scene, last=reach)
            known = entries_for(self.audience, self.game, notes.as_now(standing(read), self.campaign.notes))
            if last is None or reach is None or len(known) >= last or len(read) < reach:
                return known[-last:] if last else known
            reach *= 4


class Answer(NamedTuple):
    """What is said to a line that changes nothing in the game."""

    lines: list[Said]
    secret: bool = False
    waiting: tuple[Waiting, ...] = ()
    asking: bool = False
    steer: Steer | None = None
    voice: list[Said] | None = None  # the answer from the game that the room knows, if that is another
    echo: Reply | None = None  # an earlier reply, given again

    @classmethod
    def of(cls, *lines: str) -> "Answer":
        return cls([Said(line, "total") for line in lines if line])

    def aside(self, line: str) -> "Answer":
        return self._replace(lines=[*self.lines, Said(line, "aside")])
