"""The shape of a pack: all that makes one game. docs/reference/packs.md describes every key."""

from functools import cached_property
from typing import Any, Literal

from pydantic import ConfigDict, Field

from assistant.pack.formulas import Formula, Wording, names
from assistant.pack.moves import Effects, Fact, Modifier, Move, Outcome, Phrases
from assistant.pack.page import Page
from assistant.values import Key, Kind, Name, Span, Text, Tier, Value, key_of

MAX_MOVES = 5000
_MOST = 200  # of each other kind of thing
MAX_FOES = 1000
ARMOUR = ("armour", "armor")


class Scores(Value):
    """A row of scores. The first row holds the stats; one of any other may be said in a stat's place."""

    slot: Key = "stat"
    names: dict[Key, Name] = Field(min_length=1, max_length=20)
    phrases: dict[Key, Phrases] = Field(default={})
    most: int = Field(default=10, ge=0, le=99)
    counts: Formula = "true"
    needed: Formula = "false"
    replaces: Formula = "true"  # the stat, rather than adding to it


class Track(Value):
    name: Name
    phrases: Phrases = ()
    on: tuple[Kind, ...] = ("character",)
    group: Key | None = None
    start: Formula = "0"  # it follows this until it is set
    least: Formula = "0"
    most: Formula = "10"
    lasts: Span | None = None
    loss: Key | None = None  # a name for what it lacks: to gain that is to lose this
    soak: Formula = "0"  # taken off each `amount` that is added or removed
    soaked: Wording = ""
    spent: Formula | None = None  # the `total` that a point of it makes of the last roll
    shown: Literal["always", "marked", "profile", "never"] = "marked"
    reads: Wording = ""  # in a status
    up: Wording = ""
    down: Wording = ""
    quiet: bool = False  # a change is printed, and spoken only when it is all that happened
    steady: bool = False  # it is told even when its changes cancel out


class Tag(Value):
    """Words on a sheet: a `flag` that is on or off, `one` of some values, or a `list`."""

    name: Name
    holds: Literal["flag", "one", "list", "moves"] = "list"
    on: tuple[Kind, ...] = ("character",)
    values: tuple[Name, ...] = Field(default=(), max_length=_MOST)
    values_of: Key | None = None  # a table whose keys are its values, so that a book can add to them
    phrases: Phrases = ()
    start: Name | None = None
    also: Formula | None = None  # items that it holds because of the rest of the sheet
    remark: Key | None = None  # the detail that may go with each item
    lasts: Span | None = None
    said_as: Key | None = None  # the list of the phrases that its items are added to
    repeats: bool = False
    carries: bool = False  # an item may carry a bonus, which goes when it does
    shown: Literal["marked", "profile", "never"] = "marked"
    reads: Wording = ""  # one `item`, in a status
    gained: Wording = ""
    lost: Wording = ""
    quiet: bool = False
    explained: bool = False  # asked about, each of its moves is told in full
    pending: bool = False  # it is something still to be done
    notable: bool = False  # gaining it belongs in the story of the night


class Detail(Value):
    """Something that the pack's phrases can say, besides what the engine knows."""

    default: Fact | None = None
    # What a correction takes it away with. One that belongs to a `command` is no part of a roll.
    belongs: Literal["roll", "move", "roller", "command"] = "command"


class Check(Value):
    """One die, against something on the sheet."""

    name: Name
    title: Wording = ""
    passes: Formula
    passing: Text = "to pass"
    passed: Outcome = Outcome()
    failed: Outcome = Outcome()


class Trigger(Value):
    when: tuple[Key, ...] = Field(min_length=1)  # tracks, or the moments of MOMENTS
    condition: Formula | None = Field(default=None, alias="if")
    repeat: bool = False
    effects: Effects


MOMENTS = ("move", "roll", "rolled", "scene", "night", "npc", "character")


class Ruling(Value):
    """How the table differs from its book. It is said after a passage with all the words of one `about`."""

    about: tuple[Text, ...] = Field(min_length=1, max_length=20)
    condition: Formula | None = Field(default=None, alias="if")
    says: Wording


class TierWords(Value):
    name: Name
    short: Name
    range: Text


class RollRules(Value):
    tier: Formula = (
        "'miss' if total <= 6 else 'partial' if total <= 9 else "
        "'advanced' if total >= 12 and can_advance else 'full'"
    )
    messy: Formula = "none"
    advances: Formula = "false"
    stat: Formula = "none"  # for a roll whose move names none by a formula
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=20)


class Group(Value):
    """The characters as one, with a sheet of its own."""

    name: Name
    key: Key
    tier: Formula = "'partial' if 2 * hits >= rollers else 'miss'"
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=20)
    tiers: dict[Tier, Text] = Field(default={})


class LinkKind(Value):
    """A tie from one sheet to another."""

    name: Name
    key: Key
    ends: tuple[Key, Key] = ("from", "to")
    reads: Wording
    missing: Wording
    used: Wording = ""


class OfferKind(Value):
    """A bonus that waits on the fiction."""

    says: Wording  # how to take up its `bonus`
    note: Wording = ""
    lasts: Span = "scene"
    next_ally: bool = False  # the next other character whose roll it fits takes it, with no word


class Archetype(Value):
    name: Name
    scores: dict[Key, int] = Field(default={})


class Playbook(Move):
    """A kind of character. Its effects make the sheet."""

    archetypes: dict[Key, Archetype] = Field(default={}, max_length=20)


class Switch(Value):
    """A ruling that a table may change, under [rules] in its config."""

    default: bool | int | Name
    values: tuple[Name, ...] = ()
    least: int = 0
    most: int = 10


class Heading(Value):
    """A section of a playbook, and the tag that keeps what it gives."""

    gives: Literal["archetypes", "families", "trait", "abilities", "triggers"]
    tag: Key | None = None
    changes: bool = True  # false if the pack itself says what such a trait does to rolls


class LabelledLine(Value):
    """A line of an entry in a book, and the table that keeps what it gives."""

    gives: Literal["stat", "name", "number", "numbers", "list", "feature", "rules"]
    table: Key
    first: bool = False  # it marks a section as an entry
    called: Name | None = None  # what `rules` are named, after the entry


class BookWords(Value):
    """How the game's books are written. docs/reference/book-format.md describes every key."""

    family: Key = "family"
    free: tuple[Name, ...] = ()
    perks: Key | None = None
    unlock: Key | None = None
    branches: tuple[Name, ...] = ()
    playbook: Key | None = None
    limits: dict[Name, Key] = Field(default={})
    tracks: dict[Name, Key] = Field(default={})
    headings: dict[Name, Heading] = Field(default={})
    lines: dict[Name, LabelledLine] = Field(default={})
    families: tuple[Name, ...] = ()
    scores: dict[Name, Key] = Field(default={})
    spent: tuple[Key, ...] = ()
    kinds: dict[Name, Key] = Field(default={})
    commands: dict[Name, Key] = Field(default={})
    lasting: dict[Span, Key] = Field(default={})
    rolls: dict[Name, tuple[Key, ...]] = Field(default={})
    cases: dict[Name, Formula] = Field(default={})
    attacks: tuple[Key, ...] = ()
    dealt: tuple[Name, ...] = ()
    worse: tuple[Name, ...] = ()


_MC_MOVES = (
    "Show {name} a sign of trouble that is on its way",
    "Put {name} somewhere that demands a choice, now",
    "Offer {name} just what {they} want{s}, at a price",
    "Let {name} find out something unwelcome",
    "Take something of {name}'s away, or use it up",
    "Part {name} from the others",
    "Have {name}'s own plan turn against {them}",
    "Hurt {name}, by a danger that you have already shown",
)


class Tips(Value):
    """Commands that help offers, each about `{name}`."""

    roll: Wording = "{name} rolls"
    calls: tuple[Wording, ...] = Field(default=(), max_length=10)  # more rolls, for soundcheck and the demo
    sheet: Wording = "{name} takes plus one forward"
    correction: Text = "correction, plus one"
    player: Text = "my status"
    mc_moves: tuple[Wording, ...] = Field(default=_MC_MOVES, min_length=1, max_length=50)  # ideas for the MC


_TIERS: dict[Tier, TierWords] = {
    "miss": TierWords(name="miss", short="miss", range="6 or less"),
    "partial": TierWords(name="partial hit", short="partial", range="7-9"),
    "full": TierWords(name="full hit", short="full", range="10 or more"),
    "advanced": TierWords(name="advanced hit", short="advanced", range="12 or more, if advanced"),
}


class Pack(Value):
    model_config = ConfigDict(frozen=True, extra="forbid", ignored_types=(cached_property,))

    name: Name
    credit: str = Field(default="", max_length=1000)
    party: Name = "party"
    active: Formula = "true"  # who is in "everyone"
    features: Key | None = None  # the tag that names the moves which someone has learnt
    harm: Key | None = None  # the track that a hit marks
    initiative: Key | None = None  # the move that orders a fight
    tips: Tips = Tips()
    page: Page = Page()
    book: BookWords = BookWords()
    sounds: dict[Name, Name] = Field(default={}, max_length=_MOST)  # respellings for the voice
    switches: dict[Key, Switch] = Field(default={}, max_length=_MOST)
    scores: dict[Key, Scores] = Field(min_length=1, max_length=5)
    tracks: dict[Key, Track] = Field(default={}, max_length=_MOST)
    groups: dict[Key, Name] = Field(default={}, max_length=_MOST)
    tags: dict[Key, Tag] = Field(default={}, max_length=_MOST)
    links: dict[Key, LinkKind] = Field(default={}, max_length=20)
    group: Group | None = None
    details: dict[Key, Detail] = Field(default={}, max_length=_MOST)
    tables: dict[Key, dict[Name, Fact | Text | tuple[int, ...]] | tuple[Fact, ...]] = Field(
        default={}, max_length=_MOST
    )
    formulas: dict[Key, Formula] = Field(default={}, max_length=_MOST)
    roll: RollRules = RollRules()
    tiers: dict[Tier, TierWords] = Field(default={})
    extras: dict[Key, Wording] = Field(default={})  # how each thing that features add to is told
    messy: dict[Key, Wording] = Field(default={})
    checks: dict[Key, Check] = Field(default={}, max_length=_MOST)
    offers: dict[Key, OfferKind] = Field(default={}, max_length=_MOST)
    triggers: dict[Key, Trigger] = Field(default={}, max_length=_MOST)
    moves: dict[Key, Move] = Field(default={}, max_length=MAX_MOVES)
    commands: dict[Key, Move] = Field(default={}, max_length=_MOST)
    passives: dict[Key, Move] = Field(default={}, max_length=MAX_MOVES)  # had, and never called on
    rulings: dict[Key, Ruling] = Field(default={}, max_length=_MOST)
    playbooks: dict[Key, Playbook] = Field(default={}, max_length=_MOST)
    foes: dict[Key, Move] = Field(default={}, max_length=MAX_FOES)  # kinds of foe; their facts are traits
    phrases: dict[Text, Text] = Field(default={}, max_length=500)  # sayings, and the commands that they mean
    characters: tuple[dict[str, Any], ...] = Field(default=(), max_length=20)  # to try the game with
    columns: tuple[Key, ...] = Field(default=(), max_length=_MOST)  # headings that are never a table's own

    # Given by the table, not by the pack's files.
    rules: dict[str, Any] = Field(default={})
    edition: str = ""  # differs whenever any rule does

    def move(self, key: str | None) -> Move:
        """A move, command or playbook. What the rules have lost, or a roll with no move, does nothing."""
        key = key or ""
        found = self.moves.get(key) or self.commands.get(key) or self.playbooks.get(key)
        return found or self.passives.get(key) or _NO_MOVE

    @cached_property
    def changing(self) -> dict[str, Move]:
        """The features that change rolls."""
        return {key: move for key, move in (self.passives | self.moves).items() if move.changes}

    def sorts(self, move: Move) -> tuple[str, ...]:
        """Its kinds and, if it has a family, that family and the word for any."""
        family = move.facts.get(self.book.family)
        return (*move.kinds, self.book.family, key_of(family)) if isinstance(family, str) else move.kinds

    def values(self, tag: Tag) -> tuple[str, ...]:
        return (*tag.values, *map(str, self.tables.get(tag.values_of or "", ())))

    def knows(self, key: str | None) -> bool:
        return self.move(key) is not _NO_MOVE

    def tier(self, tier: Tier) -> TierWords:
        return self.tiers.get(tier) or _TIERS.get(tier, _TIERS["miss"])

    @cached_property
    def rows(self) -> dict[str, Scores]:
        """The row that each score is in."""
        return {score: row for row in self.scores.values() for score in row.names}

    @property
    def stats(self) -> Scores:
        return next(iter(self.scores.values()))

    @property
    def side_rows(self) -> list[Scores]:
        return list(self.scores.values())[1:]

    @cached_property
    def triggered(self) -> dict[str, list[Trigger]]:
        moments = {when for trigger in self.triggers.values() for when in trigger.when}
        return {when: [each for each in self.triggers.values() if when in each.when] for when in moments}

    def tracks_of(self, key: str) -> list[str]:
        """A group's tracks, or the one track."""
        return [each for each, track in self.tracks.items() if key in (each, track.group, track.loss)]

    @cached_property
    def losses(self) -> dict[str, str]:
        """The track that each loss is of."""
        return {track.loss: key for key, track in self.tracks.items() if track.loss}

    @cached_property
    def armour(self) -> str | None:
        return next((key for key in ARMOUR if key in self.tracks), None)

    @cached_property
    def size(self) -> str | None:
        """The track that says how much harm a sheet can take."""
        limits = names(self.tracks[self.harm].most) if self.harm in self.tracks else ()
        return next((key for key in limits if key in self.tracks and not self.tracks[key].group), None)

    @cached_property
    def traits(self) -> list[str]:
        """The tracks and tags that a new foe can be given."""
        tracks = (k for k, track in self.tracks.items() if "npc" in track.on and not track.group)
        tags = (k for k, tag in self.tags.items() if "npc" in tag.on and tag.values and not tag.notable)
        counts_down = self.harm in self.tracks and self.tracks[self.harm].loss and not self.size
        return [*(key for key in tracks if key != self.harm or counts_down), *tags]

    def title(self, key: str) -> str:
        """A move, score, track or kind of move, as it is written."""
        if self.knows(key):
            return self.move(key).name
        if key in self.rows:
            return self.rows[key].names[key]
        if key in self.tracks:
            return self.tracks[key].name
        return self.groups.get(key) or key.replace("_", " ").title()


_NO_MOVE = Move(name="roll", rolls="true")
