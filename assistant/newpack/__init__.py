"""A new pack, from a game's own files."""

import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from assistant.book import games, reading
from assistant.book.contents import Contents
from assistant.book.terms import Terms
from assistant.english import titled
from assistant.errors import AssistantError
from assistant.files import plain
from assistant.library import library_of, load_library
from assistant.newpack import report, sheet, writing
from assistant.pack.rulebook import Rulebook
from assistant.pack.switches import Rules
from assistant.values import MAX_NAME, key_of

_DICE = re.compile(r"(?i)\broll(?:s|ing)? (?:an? )?(\d?d\d+) ?(?:\+ ?[a-z]|,? (?:and add|plus)\b)")
_OTHER_TIERS = re.compile(r"(?i)\b(?:15 ?\+|10 ?[-–] ?14)")


def write_pack(folder: Path, paths: Sequence[Path], encoding: str | None = None) -> list[str]:
    """Write the pack, and give the report's lines. If it raises AssistantError, nothing is written."""
    if folder.exists() or folder.is_symlink():
        raise AssistantError(f"{folder} already exists: name a new folder, or move that one away.")
    found = [reading.contents_of(path, encoding) for path in reading.chapter_files(paths)]
    _check_dice(found)
    stats, amounts = sheet.stats_of(found)
    if not stats:
        raise AssistantError(
            'I found no move that rolls 2d6 and adds a stat, as in "roll +Cool. On a 10+, ...": '
            "give me the file with the game's basic moves, or write its pack by hand."
        )
    rules = sheet.sheet_of(_title(folder, found), stats, found)
    bare = library_of(Rulebook(pack=folder.name, files={"pack/pack.toml": writing.as_toml(rules)})).pack
    whole = _as_one(found)
    chapter = reading.checked(games.chapter_of(Terms(bare, amounts), whole, bare.commands))
    written = writing.files_of(rules, chapter, found)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # It appears whole or not at all.
        with tempfile.TemporaryDirectory(prefix=".new-", dir=folder.parent) as scratch:
            (draft := Path(scratch, "pack")).mkdir()
            for name, text in written.items():
                (draft / name).write_text(text, encoding="utf-8")
            pack = load_library(str(draft), Rules()).pack
            (draft / report.FILE).write_text(
                "\n".join(report.in_full(pack, chapter)) + "\n", encoding="utf-8"
            )
            shutil.move(draft, folder)
    except OSError as error:
        raise AssistantError(f"Cannot write {folder}: {error.strerror}. Name another folder.") from None
    return list(map(plain, report.summary(pack, chapter, folder)))


def _check_dice(found: Sequence[Contents]) -> None:
    text = sheet.plain_text(found)
    said = Counter(each.lower() for each in _DICE.findall(text))
    usual = len(re.findall(r"(?i)\b2d6\b|two six-sided|\b7 ?[-–] ?9\b", text))
    other = next(
        (dice for dice, count in said.most_common(1) if count > usual or ("2d6" not in text and count > 1)),
        "",
    )
    dice = next((each.dice for each in found if each.dice), other)
    if (dice and not dice.startswith("2d6")) or len(_OTHER_TIERS.findall(text)) > usual + 1:
        raise AssistantError(
            f"This game rolls {plain(dice)[:20] or 'other dice'}, and I play only 2d6 games: "
            "for its notes, clocks and tracks alone, write a pack by hand."
        )


def _title(folder: Path, found: Sequence[Contents]) -> str:
    own = (
        found[0].title
        if len(found) == 1 and not re.search(r"(?i)\b(moves|packs?|src)\b", found[0].title)
        else ""
    )
    named = own if key_of(own) else titled(re.sub(r"[-_]", " ", plain(folder.name)))[:MAX_NAME]
    return named if key_of(named) else "New game"


def _as_one(found: Sequence[Contents]) -> Contents:
    whole = Contents("Other", "")
    for each in found:
        whole.entries += each.entries
        whole.playbooks += each.playbooks
        whole.foes += each.foes
        whole.notes += each.notes
    return whole
