"""What a game's files hold, before any move is read: the same for a module, Markdown or a PDF."""

from dataclasses import dataclass, field

from assistant.book.markdown import Block

ASK, AMOUNT, FLAT = "?stat", "?amount", "?nothing"  # what a module may say that a roll adds, besides a stat


@dataclass
class Entry:
    """One move or spell."""

    name: str
    blocks: list[Block]
    playbook: str = ""
    learnt: bool = False
    starting: bool = False
    spell: bool = False
    level: int = 0
    adds: str = ""  # what its module says that it rolls
    bonus: int = 0
    trigger: str = ""  # the bold words that follow "When you"
    unnamed: bool = False  # so that it is called by the opening words of its trigger


@dataclass
class Profile:
    """A playbook, or a kind of foe."""

    name: str
    text: str = ""
    scores: dict[str, int] = field(default_factory=dict)  # by the printed name of each stat
    hit_points: int = 0
    armour: int = 0
    damage: str = ""
    piercing: int = 0
    advice: str = ""  # what is left to do when one is made


@dataclass
class Contents:
    title: str
    text: str  # all of it, as Markdown
    entries: list[Entry] = field(default_factory=list)
    playbooks: list[Profile] = field(default_factory=list)
    foes: list[Profile] = field(default_factory=list)
    stats: list[str] = field(default_factory=list)  # as printed, if the files list them
    dice: str = ""  # if the files say which
    notes: list[str] = field(default_factory=list)
