"""What the chronicle remembers: notes, what is known of someone, and the story of the last night."""

import re
import time
from itertools import accumulate, takewhile

from assistant.campaign import Entry, Turn, notes
from assistant.campaign.notes import MAX_NOTES, Note
from assistant.conversation.forgetting import UNTELLING, meant
from assistant.conversation.history import is_asked_for
from assistant.conversation.replies import Told, slots
from assistant.conversation.sitting import Answer, Sitting
from assistant.english import plural, sentence
from assistant.reply import Reply
from assistant.rules import links, secrets
from assistant.rules.command import Command, Refusal
from assistant.rules.events import GRAVE, Said
from assistant.rules.sheet import Sheet
from assistant.understanding import fold
from assistant.wording.lines import aloud
from assistant.wording.sheets import status

_MOST_READ = 6
_STORY_WORDS = 115  # under a minute at the usual rate, with the pauses
_A_LATER_SITTING = 6 * 60 * 60  # seconds
_FOR_THE_STORY = re.compile(r"(?i)^\W*for the story\b\W*(that )?|\W*\bfor the story\W*$")


def note(sitting: Sitting, turn: Turn, command: Command, heard: str, key: str | None) -> Told:
    """Make a note; with `drop`, forget one; with `keep`, mark one anew.

    A typed note is private, unless it is "for the story".
    """
    text, night, waits = command.text or "", sitting.game.night, list[int]()
    standing = sitting.campaign.notes()
    same = [each for each in standing if each.text == text and (command.drop or command.keep)]
    if command.keep and not same:
        raise Refusal("That note has gone.")
    if command.drop and same:
        made = same[-1].but(forgotten=True)
    elif command.drop:
        groups, sheet = _words(sitting, text)
        names = (sheet.name, *sheet.aliases) if sheet else ()
        made = meant(sitting.campaign.notes(groups), text, names, bool(command.said("end"))).but(
            forgotten=True
        )
    elif not same and len(standing) >= MAX_NOTES:
        raise Refusal(
            f'A campaign holds at most {MAX_NOTES} notes. Say "forget the note about" something first.'
        )
    else:
        words, marked = _FOR_THE_STORY.subn("", text)
        if not words:
            raise Refusal(
                'Give the words of the note too, as in "note for the story that the Prince has fled".'
            )
        private = command.secret or not (sitting.aloud or marked or command.story)
        waits = [] if private else sorted(secrets.named_in(sitting.game, words))
        made = Note(
            text=words,
            night=same[-1].night if same else night,
            secret=private or bool(waits and not sitting.aloud),
        )
    told = f"{'Forgotten' if made.forgotten else 'Noted'}: {sentence(made.text)}"
    data: dict[str, object] = {"intent": "note"}
    data |= {"waits": waits, "known": {}, "later": {"text": told, "summary": told}} if waits else {}
    old = [each.but(forgotten=True) for each in same[-1:] if command.keep]
    entry = Entry(heard, told, told, made.secret, key=key, data=data)
    turn.record(sitting.game, notes.holding(entry, [*old, made]))
    voice = "" if made.secret else aloud(told)
    return Told(Reply("done", heard, "note", slots(command), told, voice, secret=made.secret))


def _words(sitting: Sitting, about: str) -> tuple[list[list[str]], Sheet | None]:
    """What to search for, and whom it means. Someone known is looked for under each of their names."""

    def telling(text: str) -> list[str]:
        return [word for word in fold(text).split() if word not in UNTELLING]

    for sheet in sitting.game.sheets:
        if telling(about) in (names := [telling(name) for name in (sheet.name, *sheet.aliases)]):
            return names, sheet
    return [telling(about)], None


def recall(sitting: Sitting, command: Command) -> Answer:
    about = command.character or command.text
    words, sheet = _words(sitting, about) if about else (None, None)
    found = [each for each in sitting.campaign.notes(words) if sitting.audience == "mc" or not each.secret]
    lines = [
        Said(sentence(each.text), "total" if each in found[-_MOST_READ:] else "aside") for each in found[-50:]
    ]
    if len(found) > _MOST_READ:
        lines.insert(
            0, Said(f"{plural(len(found), 'note')}.", "total", f"The latest {_MOST_READ} of {len(found)}.")
        )
    if sheet:
        ties = (link for link in sitting.game.links if sheet.name in (link.character, link.target))
        lines += [Said(sentence(links.reads(sitting.pack, link)), "total") for link in ties]
        lines += status(sitting.pack, sheet) if sheet.kind == "npc" else []
    return (
        Answer(lines)
        if lines
        else Answer.of(f"Nothing is noted about {about}." if about else "There are no notes.")
    )


def previously(sitting: Sitting, command: Command) -> Answer:
    """The night before this one; or this one, if it was played at an earlier sitting or is the first."""
    night, last = sitting.game.night, next(iter(sitting.entries(last=1)), Entry())
    resumed = time.time() - last.time > _A_LATER_SITTING
    for each in (night, night - 1) if resumed or night == 1 else (night - 1, night):
        if story := _story(sitting, [e for e in sitting.entries(night=each) if is_asked_for(e, command)]):
            return Answer.of(f"Previously, on night {each}.", *story)
    return Answer.of("Nothing has happened yet.")


def _story(sitting: Sitting, entries: list[Entry]) -> list[str]:
    """What mattered most, in the order that it happened. A night with none of that is told by its rolls."""
    kept = {note.text for note in sitting.campaign.notes()}
    ranked: dict[str, tuple[int, str]] = {}  # by subject, so that a clock is told once, as it was left
    for entry in entries:
        intent = entry.data.get("intent", "")
        told = [(GRAVE - 1, sentence(e.text)) for e in notes.of(entry) if e.text in kept and not e.forgotten]
        told += [(rank, line) for rank, line in entry.data.get("notable", ())]
        for rank, line in told or [(0, entry.summary)] * (intent in ("move", "tick_clock")):
            subject = line.removeprefix("New clock, ").partition(":")[0] if "clock" in intent else line
            ranked.pop(subject, None)
            ranked[subject] = (rank, line)
    order = list(ranked.values())
    chosen = sorted(order, key=lambda told: told[0])[::-1]
    chosen = [told for told in chosen if told[0]] or chosen[:5]
    lengths = accumulate(len(aloud(line).split()) + 2 for _, line in chosen)
    fitting = chosen[: sum(1 for _ in takewhile(lambda length: length <= _STORY_WORDS, lengths)) or 1]
    return [line for rank, line in order if (rank, line) in fitting]
