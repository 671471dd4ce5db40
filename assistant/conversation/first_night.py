"""Setting up a new table by voice: the steps, choosing a game, and the page."""

from pathlib import Path

from assistant.campaign import Entry, Turn, rulebooks
from assistant.config import data_dir
from assistant.conversation.replies import Told
from assistant.conversation.sitting import Answer, Page, Sitting
from assistant.english import listing, titled
from assistant.library import library_of, with_pack
from assistant.pack import folders
from assistant.pack.rulebook import Rulebook
from assistant.reply import Reply
from assistant.rules.command import Command, Refusal
from assistant.rules.game import Game
from assistant.rules.marks import closest
from assistant.rules.scope import ANYONE, Scope

_SETTING = "first night"


def own_games() -> Path:
    """Where the page puts the packs that it makes."""
    return data_dir() / "games"


def games() -> dict[str, str]:
    """Each game that a new campaign can choose: its name, and its pack."""
    own = (str(each.parent) for each in sorted(own_games().glob("*/pack.toml")))
    return {titled(Path(pack).name.replace("-", " ")): pack for pack in (*folders.shipped_packs(), *own)}


def can_choose(game: Game) -> bool:
    """Another game has other sheets, so the choice ends with the first sheet of the table's own."""
    return all(sheet.sample or sheet.kind == "group" for sheet in game.sheets)


def choose_game(sitting: Sitting, turn: Turn, command: Command, heard: str, key: str | None) -> Told:
    known, game = games(), sitting.game
    if (name := closest(command.name or "", known)) is None:
        way_out = 'For another, give its files to the page\'s first night, or to "pack new".'
        raise Refusal(f"I know {listing(known)}. {way_out}")
    told = f"We are playing {name}."
    if (pack := known[name]) != game.pack:
        if not can_choose(game):
            raise Refusal(
                f"This campaign has {sitting.pack.name} characters, so it keeps that game. "
                "For another, start a new campaign with --campaign and a file name."
            )
        rulebook = Rulebook(pack=pack)
        rulebook = rulebook if pack in folders.shipped_packs() else with_pack(rulebook, pack, None)
        library_of(rulebook)  # A mistake in it refuses this line, and not every later one.
        changes = rulebooks.changes(sitting.campaign.rulebook, rulebook)
        fresh = Game(pack=pack, serial=game.serial, list_serial=game.list_serial)
        turn.record(fresh, Entry(heard, told, told, key=key, data={"intent": command.intent}))
        turn.revise(changes)
    return Told(Reply("done", heard, command.intent, {"name": name}, told, told))


def step(sitting: Sitting, command: Command) -> Answer:
    """The first step, or the one that is `shift` from the last that was given."""
    steps, last = _steps(sitting), sitting.campaign.setting(_SETTING, None)
    if command.shift and last is None:
        raise Refusal(f'We are not setting up. To begin, say "{sitting.wake_word.capitalize()}, set us up".')
    at = max(0, last + command.shift) if command.shift else 0
    sitting.campaign.set_setting(_SETTING, at if at < len(steps) - 1 else None)
    onward = f'Say "{sitting.wake_word.capitalize()}, next step" to go on.' * (at < len(steps) - 1)
    return Answer.of(f"Step {at + 1} of {len(steps)}: {steps[at]}", onward)


def _steps(sitting: Sitting) -> list[str]:
    pack, cast, wake = sitting.pack, sitting.peopled().game.characters, sitting.wake_word.capitalize()
    others = [name for name, each in games().items() if each != sitting.game.pack]
    change = f' To change it, say "{wake}, play", and {listing(others, "or")}.' * can_choose(sitting.game)
    sample = f' Or say "{wake}, use the sample {pack.party}".' * bool(cast and not sitting.game.characters)
    roll = first_roll(sitting)
    return [
        f"the game. We are playing {pack.name}.{change}",
        f'characters. For each, say "{wake}, add a character called", and a name.{sample}',
        f'phones. For players to tap or speak on their own, say "{wake}, invite the phones".',
        f'voices. So that I know who is speaking, say "{wake}, learn our voices".',
        f'a first roll. Say "{roll}". To take it back, say "{wake}, undo". Then you are ready to play.',
    ]


def first_roll(sitting: Sitting) -> str:
    cast = sitting.peopled().game.characters
    return Scope(sitting.pack, cast[0] if cast else ANYONE).fill(sitting.pack.tips.roll)


def invite(sitting: Sitting, command: Command) -> Answer:
    return Answer.of(_page(sitting).invite())


def open_page(sitting: Sitting, command: Command) -> Answer:
    return Answer.of(_page(sitting).open())


def _page(sitting: Sitting) -> Page:
    if sitting.page is None:
        raise Refusal("The page is not running. Start the assistant with no command, and it will be.")
    return sitting.page
