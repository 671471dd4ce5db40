"""Lists read out: in full the first time in a night, and by their labels after that."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from assistant.rules import choices
from assistant.rules.game import Game, OpenList
from assistant.rules.moves import Option, Question, Rulebook
from assistant.rules.sheet import Character
from assistant.speaking.lines import Aside, count, fill, sentence


@dataclass
class Reader:
    """Reads lists, and keeps track of the options that this night has heard in full."""

    book: Rulebook
    heard: set[str] = field(default_factory=set)
    brief: bool = False
    newly_heard: set[str] = field(default_factory=set)

    def open_list(self, waiting: OpenList, game: Game, full: bool = False) -> list[str]:
        sheet, call = game.character(waiting.call.character), waiting.call
        if waiting.owes_harm:
            return [f"MC, how much Harm does {sheet.name} take?"]
        left = choices.remaining(waiting, self.book)
        lines = self._read(f"{call.move}.{waiting.name}", left, sheet, call.weapon, full)
        if waiting.picked and not full:
            return [f"{chooser(waiting)}, choose {count(waiting.pick)} more.", *map(Aside, lines)]
        what = count(waiting.pick)
        if waiting.name == "complications":
            what += " complication" + "s" * (waiting.pick > 1)
        else:
            what = f"choose {what}"
        return [
            f"{chooser(waiting)}, {what} of {count(sum(option.numbered for option in left.values()))}.",
            *lines,
        ]

    def questions(self, move: str, full: bool = False) -> list[str]:
        questions = dict(enumerate(self.book.move(move).questions, 1))
        heading = f"{self.book.title(move)} has {count(len(questions))} questions."
        return [heading, *self._read(move, questions, None, None, full)]

    def _read(
        self,
        name: str,
        options: Mapping[int, Option | Question],
        sheet: Character | None,
        weapon: int | None,
        full: bool,
    ) -> list[str]:
        lines = []
        for number, option in options.items():
            key = f"{name}.{number}"
            whole = full or not (self.brief or key in self.heard)
            words = fill(option.text if whole else option.label, sheet, weapon)
            if isinstance(option, Option) and not option.numbered:
                lines.append(f'Or say "{option.label}"{f" to {words}" * whole}.')
            else:
                lines.append(f"{number}. {sentence(words)}")
            if whole and key not in self.heard:
                self.heard.add(key)
                self.newly_heard.add(key)
        return lines


def chooser(waiting: OpenList) -> str:
    return "MC" if waiting.chooser == "mc" else waiting.call.character


def list_kind(name: str) -> str:
    """What a list holds, in the plural: nobody chooses "two of the prey"."""
    return name.replace("_", " ") if name.endswith("s") else "options"


def list_name(waiting: OpenList, book: Rulebook) -> str:
    """Such as "Marta's Feed complications"."""
    return f"{waiting.call.character}'s {book.title(waiting.call.move or '')} {list_kind(waiting.name)}"


def wording(text: str, waiting: OpenList, game: Game) -> str:
    return sentence(fill(text, game.character(waiting.call.character), waiting.call.weapon))
