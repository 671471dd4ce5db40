"""Rules questions, answered in the words of the campaign's books or of its pack."""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from assistant.book import shelf
from assistant.book.asking import extract, question
from assistant.book.asking.index import Index
from assistant.conversation import vocabulary
from assistant.conversation.sitting import Answer, Bookmark, Sitting
from assistant.english import sentence
from assistant.library import Library, pack_sources
from assistant.pack.folders import shipped_packs
from assistant.pack.rulebook import HOUSE
from assistant.rules.command import Command, Refusal
from assistant.rules.events import Said
from assistant.rules.game import Question
from assistant.rules.scope import ANYONE, Scope
from assistant.understanding import fold
from assistant.understanding.words import is_common, is_real
from assistant.values import key_of
from assistant.wording.lines import aloud
from assistant.wording.moves import explain

MOST_WORDS = 59  # that the voice says
DONT_SAY = "The books don't say."
_NOT_RULES = ("readme", "license", "licence", "changelog", "credits")
_SUPPOSING = re.compile(
    r"\b(if|when|while|after|can|could|would|should|able|allowed|supposed|\w+ing (to|a|the))\b"
)
_PADDING = re.compile(
    r"\b(what|which|how|much|many|is|has|does|have|got|any|an?|in|on|at|from|left|still|now)\b"
)

Chapters = tuple[tuple[str, str], ...]


def index_of(sitting: Sitting) -> Index:
    return _index(sitting.library, *_chapters(sitting))


def prepare(sitting: Sitting) -> None:
    """Index a campaign's books in the background, so that the first question is as quick as the rest."""
    books, own = _chapters(sitting)
    if books:
        threading.Thread(target=_index, args=(sitting.library, books, own), name="index").start()


def _chapters(sitting: Sitting) -> tuple[Chapters, Chapters]:
    """The books' text, and the pack's summary."""
    rulebook = sitting.campaign.rulebook.but(pack=sitting.game.pack)
    own = (
        (path.stem, text)
        for path, text in pack_sources(rulebook, ".md")
        if path.stem.lower() not in _NOT_RULES
    )
    books = tuple(shelf.texts(rulebook).items())
    if rulebook.pack in shipped_packs():
        return books, tuple(own)
    return (*books, *own), ()  # Its text is the game's own, and no summary of ours.


@lru_cache(maxsize=2)
def _index(library: Library, books: Chapters, own: Chapters) -> Index:
    pack = library.pack
    moves = (
        "\n".join((f"## {move.name}", *explain(pack, key)))
        for key, move in pack.moves.items()
        if not move.learnt
    )
    return Index(books, (*own, ("the moves", "\n".join(moves))))


def for_the_books(
    sitting: Sitting, heard: str, read: Sequence[Command] | Question, stranger: bool
) -> list[Command]:
    """A look-up or a status, for a question that was `read` as no command, or only nearly as one."""
    text = _unaddressed(sitting, heard)
    if isinstance(read, Question) or not question.is_question(text):
        return []
    if (not read or read[0].intent == "look_up") and (status := _of_a_sheet(sitting, fold(text))):
        return [status]
    asked, named = _asked(sitting, text), not _names(sitting).isdisjoint(fold(text).split())
    if (read and not _is_misread(sitting, asked, read[0])) or (named and asked.wanted == "meaning"):
        return []
    # What may be about a sheet, or about the assistant, is better met with a suggestion than with nothing.
    doubtful = read or named or stranger or _is_about_a_command(sitting, asked)
    if doubtful and not index_of(sitting).ranked(asked):
        return []
    return [Command(intent="look_up", text=text, seat=sitting.seat)]


def _of_a_sheet(sitting: Sitting, text: str) -> Command | None:
    """What someone is or has is on their sheet: the one thing that the other words name, or else all."""
    for sheet in () if _SUPPOSING.search(text) else sitting.peopled().game.sheets:
        parts = (part for part in fold(sheet.name).split() if part.isalpha() and not is_common(part))
        name = f"(?:{'|'.join(map(re.escape, (fold(sheet.name), *map(fold, sheet.aliases), *parts)))})"
        if re.search(rf"\b((is|has|plays) {name}\b(?! s\b)|does {name} (still )?have\b(?! to\b))", text):
            about, book = _PADDING.sub("", re.sub(rf"\b{name}\b", "", text)), vocabulary.phrasebook(sitting)
            ways = (f"what is {sheet.name}'s {about}", f"how {about} is {sheet.name}")
            found = (each for way in ways if (each := book.read(way).intent) and each.name == "status")
            slots = next((each.slots for each in found), {"character": sheet.name})
            return Command(intent="status", seat=sitting.seat, **slots)
    return None


def is_rules_question(sitting: Sitting, heard: str) -> bool:
    """ "What happens if I fail?" is one, where "can I try?" may be a player's proposal."""
    text = _unaddressed(sitting, heard)
    return question.is_question(text) and (text != heard or fold(text).startswith(("wh", "how ")))


def is_table_talk(sitting: Sitting, read: Command) -> bool:
    """ "How does that work?" is, and so is "how does the lock work?" where no book speaks of locks."""
    if read.intent != "look_up":
        return False
    text = read.text or ""
    return not (question.parsed(text).terms and index_of(sitting).ranked(_asked(sitting, text)))


def _unaddressed(sitting: Sitting, heard: str) -> str:
    return re.sub(rf"(?i)^\W*(hey\W+)?{re.escape(sitting.wake_word)}\b\W*", "", heard)


def _is_misread(sitting: Sitting, asked: question.Question, read: Command) -> bool:
    """A real word is no misspelling of a move that sounds like it, and "a clock" is none of those running."""
    if read.intent == "explain" and read.move:
        move = sitting.pack.move(read.move)
        its_words = fold(" ".join((move.name, *move.phrases)))
        return all(is_real(term.word) and term.word[:3] not in its_words for term in asked.terms)
    return read.intent in ("clocks", "links") and asked.wanted == "meaning" and asked.words[-2] in ("a", "an")


def _is_about_a_command(sitting: Sitting, asked: question.Question) -> bool:
    examples = (each for template in sitting.library.grammar.templates for each in template.examples)
    words = {term.word for term in asked.terms}
    return "i" in asked.words and any(words.issubset(fold(each).split()) for each in examples)


def _names(sitting: Sitting) -> set[str]:
    return {word for sheet in sitting.peopled().known().game.characters for word in fold(sheet.name).split()}


def _asked(sitting: Sitting, text: str) -> question.Question:
    if not question.is_question(text):
        return question.parsed(f"look up {text}")
    return question.parsed(text, _names(sitting))


def look_up(sitting: Sitting, command: Command) -> Answer:
    index = index_of(sitting)
    if not (ranked := index.ranked(asked := _asked(sitting, command.text or ""))):
        sitting.bookmarks.pop(sitting.seat, None)
        return Answer.of(DONT_SAY)
    at = ranked[0][1]
    source = _source(index, at, asked)
    found = extract.answer(index.text, ranked, _fitting(source))
    if ruling := next(_rulings(sitting, index, at, found.words), ""):
        found = extract.answer(index.text, ranked, _fitting(source, ruling))
    sitting.bookmarks[sitting.seat] = Bookmark(index, at, found.end)
    lines = Answer.of(found.words, source, ruling).lines
    if not _fitting(source, ruling)(found.words):  # One long sentence leaves no room for the section.
        lines[1] = Said(source, "total", f"From {index.text.sentences[at].line.headings[-1].title}.")
    whole = extract.passage(index.text, at)
    more = ["In full:", *whole] if len(" ".join(whole)) > len(found.words) + 20 else []
    return Answer(lines + [Said(line, "aside") for line in more])


def read_on(sitting: Sitting, command: Command) -> Answer:
    index, last, at = _bookmark(sitting)
    section, *_ = headings = index.text.sentences[last].line.headings
    if at >= headings[-1].end:
        return Answer.of(f"That is the end of {headings[-1].title}.")
    following = index.text.sentences[at].line.headings[0]
    heading = "" if following is section else sentence(following.title)
    found = extract.onwards(index.text, at, _fitting(heading))
    sitting.bookmarks[sitting.seat] = Bookmark(index, at, found.end)
    return Answer.of(heading, found.words)


def where(sitting: Sitting, command: Command) -> Answer:
    index, at, _ = _bookmark(sitting)
    chapter, *sections = (part.title for part in reversed(index.text.sentences[at].line.headings))
    book = f"my own summary of {sitting.pack.name}" if at >= index.own_from else chapter
    return Answer.of(sentence(f"In {book}{', under ' * bool(sections)}{', then '.join(sections)}"))


def _bookmark(sitting: Sitting) -> Bookmark:
    if sitting.seat not in sitting.bookmarks:
        raise Refusal('Nothing has been looked up. Ask a rules question, or say "look up" and a subject.')
    return sitting.bookmarks[sitting.seat]


def _fitting(*besides: str) -> extract.Fits:
    room = MOST_WORDS - sum(len(aloud(each).split()) for each in besides)
    return lambda words: len(words.split()) <= room and len(aloud(words).split()) <= room


def _source(index: Index, at: int, asked: question.Question) -> str:
    """Its chapter, and the nearest heading that names the subject."""
    *sections, chapter = (part.title for part in index.text.sentences[at].line.headings)
    naming = [each for each in sections if any(term.word[:4] in fold(each) for term in asked.terms)]
    book = "my own rules" if at >= index.own_from else chapter
    return sentence(f"From {book}, under {[*naming, *sections][0]}" if sections else f"From {book}")


def _rulings(sitting: Sitting, index: Index, at: int, words: str) -> Iterator[str]:
    """How this table plays it, where that is not as it was read."""
    pack, line = sitting.pack, index.text.sentences[at].line
    titles = [part.title for part in line.upwards()]
    rulebook = sitting.campaign.rulebook
    path, house = sitting.library.documents[-1]
    if path == Path(rulebook.origins.get(HOUSE, HOUSE)) and line.headings[-1].title != "the moves":
        changed = {*house.get("moves", ()), *house.get("tracks", ()), *house.get("commands", ())}
        yield from (f"Your house rules change {each}." for each in titles if key_of(each) in changed)
    read, scope = set(fold(" ".join((words, *titles))).split()), Scope(pack, ANYONE)
    for ruling in pack.rulings.values() if at < index.own_from else ():
        if any(read.issuperset(fold(each).split()) for each in ruling.about) and scope.holds(
            ruling.condition
        ):
            yield scope.fill(ruling.says)
