"""Adding books to a campaign and taking them out, each time as one step of undo."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from assistant.book import shelf, teaching
from assistant.campaign import rulebooks
from assistant.campaign.entry import Entry
from assistant.campaign.journal import Campaign
from assistant.campaign.rulings import Rulings
from assistant.config import Config
from assistant.english import listing
from assistant.pack.rulebook import BOOKS, Rulebook

_USUAL = Config()


def add(
    campaign: Campaign,
    paths: Iterable[Path],
    config: Config = _USUAL,
    replace: bool = False,
    encoding: str | None = None,
) -> teaching.Taught:
    """All the books that were named, or none. With `replace`, one that the MC has edited is read afresh."""
    before = (rulings := Rulings(campaign, config)).rulebook
    taught = teaching.teach(before, paths, replace, encoding or config.encoding)
    if taught.rulebook != before:
        rulings.remember()
        _record(campaign, before, taught.rulebook, "Added")
    return taught


def remove(campaign: Campaign, names: Sequence[str], config: Config = _USUAL) -> dict[str, str | None]:
    """Gives each book that has gone, and the name under which its edits are kept. It may be a broken one."""
    after, kept = (before := campaign.rulebook), {}
    for name in dict.fromkeys(shelf.called(before, each) for each in names):
        after, kept[name] = shelf.replaced(shelf.with_book(after, name, None, ".md"), name, None)
    _record(campaign, before, after, "Removed", config.game.pack)
    return kept


def _record(campaign: Campaign, before: Rulebook, after: Rulebook, did: str, pack: str = "") -> None:
    changes = rulebooks.changes(before, after)
    names = dict.fromkeys(name.removeprefix(BOOKS).partition(".")[0] for name in changes)
    told = f"{did} the book {listing(names)}." if len(names) == 1 else f"{did} {len(names)} books."
    with campaign.turn() as turn:
        entry = Entry(f"book: {did.lower()}", told, told, data={"intent": "book", "public": ""})
        turn.record(turn.game.but(pack=turn.game.pack or after.pack or pack), entry)
        turn.revise(changes)
