"""Characters with no file: adding, naming and removing them, and the guided set-up."""

from dataclasses import replace

from assistant.play.library import sample_coterie
from assistant.play.memory import Question
from assistant.play.moment import Moment, Result, handles
from assistant.play.sheets import set_score
from assistant.rules.game import Game, Missing, Refusal
from assistant.rules.sheet import MAX_NAME, RESONANCES, STATS, Character
from assistant.speaking.lines import listing
from assistant.speaking.sheets import scores
from assistant.understanding import fold, sounds_alike

_MOST_ALIASES = 20
_LETTER_NAMES = (
    "ay alpha alfa|bee be bravo|see sea cee charlie|dee delta|ee echo|ef eff foxtrot|gee golf|aitch hotel|"
    "eye india|jay juliet juliett|kay kilo|el ell lima|em mike|en november|oh oscar|pee pea papa|"
    "cue queue quebec|are ar romeo|es ess sierra|tee tea tango|you uniform|vee victor|whiskey whisky|"
    "ex xray|why yankee|zee zed zulu"
)
_LETTERS = {
    word: chr(ord("a") + place)
    for place, words in enumerate(_LETTER_NAMES.split("|"))
    for word in words.split()
} | {"space": " ", "apostrophe": "'", "hyphen": "-", "dash": "-"}


def spelled(said: str) -> str:
    """A name from its letters, their names or the pilots' alphabet."""
    text = " ".join(fold(word) for word in said.replace("-", " ").split())
    name, double = "", False
    for word in text.replace("double you", "w").replace("x ray", "x").split():
        if word != "double":
            name += _LETTERS.get(word, word) * (1 + double)
        double = word == "double"
    return name.title()


def _given_name(moment: Moment) -> str:
    if "name" not in moment.slots:
        raise Missing("name", 'What is the name? Say "called" and the name, or "spelled" and its letters.')
    said = str(moment.slots["name"])
    letters = said.replace("-", " ").replace(".", " ").replace(",", " ").split()
    if moment.slots.get("spelled") or (len(letters) > 2 and all(len(letter) == 1 for letter in letters)):
        said = spelled(said)
    if not fold(said) or len(said) > MAX_NAME:
        raise Refusal(f"A name needs from 1 to {MAX_NAME} letters.")
    return said.title() if said.islower() else said


def _warnings(name: str, others: tuple[Character, ...]) -> list[str]:
    """Refuses a name that is taken, and warns of one that sounds taken."""
    taken = [(each, sheet.name) for sheet in others for each in (sheet.name, *sheet.aliases)]
    for each, owner in taken:
        if fold(each) == fold(name):
            raise Refusal(f"{name} is already {'a character' if each == owner else f'a name for {owner}'}.")
    if alike := [each for each, _ in taken if sounds_alike(name, each)]:
        return [f"Careful: {name} sounds like {listing(alike)}. A nickname would help me tell them apart."]
    return []


def _others(moment: Moment) -> tuple[Character, ...]:
    return tuple(sheet for sheet in moment.game.characters if sheet.name != moment.sheet.name)


@handles("add_character")
def add_character(moment: Moment) -> Result:
    name, game = _given_name(moment), moment.game
    sample = game.sample == "playing"
    lead = [f"Added {name}.", *_warnings(name, () if sample else game.characters)]
    if sample:
        lead.append('The sample coterie leaves. To have both, say "undo", then "keep the sample coterie".')
    game = game.with_character(Character(name=name))
    moment.slots["name"] = name
    return _next_score(moment, Result(lead, game), name, None)


def _next_score(moment: Moment, result: Result, name: str, after: str | None) -> Result:
    mode = moment.book.rules.modifier
    wanted = [*(RESONANCES if mode != "stat" else ()), *(STATS if mode != "resonance" else ())]
    following = wanted[wanted.index(after) + 1 :] if after in wanted else wanted
    if not following:
        sheet = (result.game or moment.game).character(name)
        return replace(result, prompts=[f"{name} is ready. {scores(sheet)}"])
    prompt = f"{name}'s {following[0]}?"
    hint = "" if after else ' Say a number, "skip" or "done".'
    question = Question("setup", {"character": name, "score": following[0]}, "setup", prompt, moment.seat)
    return replace(result, prompts=[prompt + hint], question=question)


@handles("setup", who="Who is to be set up?")
def setup(moment: Moment) -> Result:
    slots, name = moment.slots, moment.sheet.name
    if slots.get("finish"):
        return Result([f"{name} is ready. {scores(moment.sheet)}"])
    return _next_score(moment, set_score(moment) if "value" in slots else Result(), name, slots.get("score"))


@handles("rename", who="Who is renamed?")
def rename(moment: Moment) -> Result:
    old, new = moment.sheet, _given_name(moment)
    warnings = _warnings(new, _others(moment))
    game = moment.game.with_sheet(old.but(sounds_like=None) if not sounds_alike(old.name, new) else old)
    return Result([f"{old.name} is now {new}.", *warnings], game.renamed(old.name, new))


@handles("nickname", who="Whose nickname?")
def nickname(moment: Moment) -> Result:
    sheet, alias = moment.sheet, _given_name(moment)
    warnings = _warnings(alias, _others(moment))
    aliases = tuple(each for each in sheet.aliases if fold(each) != fold(alias))
    if moment.slots.get("drop"):
        if aliases == sheet.aliases:
            raise Refusal(f"{alias} is not a nickname of {sheet.name}.")
        return Result(
            [f"{sheet.name} is no longer {alias}."], moment.game.with_sheet(sheet.but(aliases=aliases))
        )
    if len(aliases) >= _MOST_ALIASES:
        raise Refusal(
            f'{sheet.name} has {_MOST_ALIASES} nicknames. Say "stop calling {sheet.name}" one of them.'
        )
    game = moment.game.with_sheet(sheet.but(aliases=(*aliases, alias)))
    return Result([f"{sheet.name} also answers to {alias}.", *warnings], game)


@handles("pronounce", who="Whose name?")
def pronounce(moment: Moment) -> Result:
    sheet, sound = moment.sheet, moment.slots["name"][:MAX_NAME]
    return Result([f"{sheet.name} is said {sound}."], moment.game.with_sheet(sheet.but(sounds_like=sound)))


@handles("remove_character", who="Who is removed?")
def remove_character(moment: Moment) -> Result:
    name = moment.sheet.name
    if not moment.slots.get("confirmed"):
        return moment.ask("confirm", f'Remove {name} and their sheet? Say "confirm remove {name}".')
    return Result([f"Removed {name}."], moment.game.without(name))


def with_sample(game: Game) -> Game:
    return game.but(characters=sample_coterie(), sample="playing")


@handles("sample")
def sample(moment: Moment) -> Result:
    game = moment.game
    if game.characters and game.sample != "playing":
        raise Refusal("This campaign has its own characters. The sample coterie is for an empty one.")
    game = game if game.characters else with_sample(game)
    names = listing(sheet.name for sheet in game.characters)
    if moment.slots.get("keep"):
        return Result([f"{names} are yours to keep."], game.but(sample="no"))
    return Result([f'The sample coterie is {names}. Try "Marta feeds, choleric".'], game)
