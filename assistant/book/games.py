"""A game's contents as pack data: its moves through the one reader, its playbooks and its foes."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from assistant.book import calling, powers, tiers
from assistant.book.chapters import Chapter
from assistant.book.contents import Contents, Entry, Profile
from assistant.book.entries import cast, has_roll, power_of
from assistant.book.passages import passages
from assistant.book.terms import Data, Terms, given, wording
from assistant.understanding import expand, fold
from assistant.values import MAX_NAME, key_of

# A move of such a name is a rule that the assistant has its own words for.
_KEPT_ALREADY = re.compile(
    r"(?i)((take|suffer|deal|inflict|heal)(ing)? )?(harm|damage)|.*advantage|hold( and spend)?"
)
_EARNED = re.compile(r"(?i)\badvanced?\b.{0,40}12 ?\+|12 ?\+.{0,30}\badvanced\b")
_DAMAGE = re.compile(
    r"(?i)(?:(?P<edge>[bw])\[2|(?P<keep>\{?2)(?=.*k)|1?)(?P<die>d\d+)\]?(?:k[hl]1?)? ?(?P<bonus>[+-] ?\d+)?"
)


def chapter_of(terms: Terms, contents: Contents, taken: Collection[str]) -> Chapter:
    playbooks = {key_of(each.name) for each in contents.playbooks}
    chapter = Chapter(contents.title, {*taken, *playbooks}, notes=list(contents.notes))
    # Everyone's moves, and then those with a roll, have the first claim on a name.
    read = [(entry, power_of(terms, entry)) for entry in _without_repeats(terms, contents, chapter)]
    read.sort(
        key=lambda each: (each[0].learnt, each[0].spell, not (each[0].learnt or has_roll(each[1].move)))
    )
    casts = {e.playbook: power.move for e, power in read if re.match(r"(?i)cast an? spell", e.name)}
    names: dict[int, str] = {}
    seen: dict[tuple[str, str], str] = {}
    for entry, power in read:
        text = (key_of(entry.name), " ".join(block.whole for block in entry.blocks))
        if entry.spell and entry.playbook in casts:
            power = cast(casts[entry.playbook], entry)
            text = (text[0], f"{text[1]} {power.move.get('stats')}")
        if name := seen.get(text) or _added(chapter, entry, power):
            names[id(entry)] = seen[text] = name
    _drop_shared_phrases(chapter)
    chapter.taken = taken
    for profile in contents.playbooks:
        own = [e for e, _ in read if key_of(e.playbook) == key_of(profile.name) and id(e) in names]
        _playbook(terms, chapter, profile, [names[id(each)] for each in own if each.starting])
    for profile in contents.foes:
        if 0 < len(profile.name) <= MAX_NAME and fold(profile.name):
            chapter.foes[key_of(profile.name)] = _foe(terms, profile)
    return chapter


def _without_repeats(terms: Terms, contents: Contents, chapter: Chapter) -> Iterator[Entry]:
    """Without what the game has already."""
    known = {fold(name): key for name, key in terms.moves.items()}
    known |= {fold(move.name): key for key, move in terms.pack.commands.items()}
    had = []
    for entry in contents.entries:
        if not entry.playbook and fold(entry.name) in known:
            had.append(entry.name)
        elif (
            entry.learnt
            or not _KEPT_ALREADY.fullmatch(entry.name)
            or any(e.tiers for e in passages(entry.blocks))
        ):
            yield entry
    if had:
        chapter.notes.append(f"The game already has {', '.join(dict.fromkeys(had))}.")


def _added(chapter: Chapter, entry: Entry, power: powers.Power) -> str | None:
    wanted = list(calling.names_for(entry.trigger)) if entry.unnamed else [_shortened(entry)]
    name = next((each for each in wanted if key_of(each) not in chapter.moves), wanted[0] if wanted else "")
    if not entry.learnt and key_of(name) in chapter.moves and not has_roll(power.move):
        return None  # It is mentioned again, in a summary or in advice.
    notes = len(chapter.notes)
    if (free := chapter.free_name(name, entry.playbook, "Other")) is None:
        return None
    del chapter.notes[notes if entry.playbook else len(chapter.notes) :]
    called = (has_roll(power.move) and not entry.spell) or not entry.learnt
    calls = calling.calls(name, entry.trigger, entry.unnamed) if called else calling.Calls([], [])
    twin = key_of(name) if free != name and chapter.moves.get(key_of(name), {}).get("learnt") else None
    facts = given(level=entry.level, playbook=entry.playbook[:MAX_NAME], twin_of=twin)
    key = key_of(free)
    chapter.moves[key] = given(name=free, learnt=entry.learnt, facts=facts, phrases=calls.sure)
    chapter.moves[key] |= tiers.with_points(power.move)
    if "advanced" in power.move and _EARNED.search(" ".join(block.whole for block in entry.blocks)):
        chapter.moves[key]["kinds"] = [*power.move.get("kinds", ()), "on_advancing"]
    chapter.left[key], chapter.loose[key] = power.left, calls.loose if has_roll(power.move) else []
    return free


def _shortened(entry: Entry) -> str:
    """Short enough for its playbook's name to go before it."""
    name, room = entry.name.replace(" & ", " and "), max(MAX_NAME - len(entry.playbook) - 1, MAX_NAME // 2)
    return name if len(name) <= room else name[:room].rpartition(" ")[0]


def _drop_shared_phrases(chapter: Chapter) -> None:
    """A shortening that fits two of everyone's moves calls neither."""
    everyones = {key: move for key, move in chapter.moves.items() if not move.get("learnt")}
    said = {key: [*move.get("phrases", ()), *chapter.loose[key]] for key, move in everyones.items()}
    uses = Counter(words for phrases in said.values() for words in {w for e in phrases for w in expand(e)})
    for key, move in everyones.items():
        shared = {each for each in said[key][1:] if any(uses[words] > 1 for words in expand(each))}
        move["phrases"] = [each for each in move.get("phrases", ()) if each not in shared]
        chapter.loose[key] = [each for each in chapter.loose[key] if each not in shared]


def _traits(terms: Terms, profile: Profile) -> dict[str, Any]:
    """Its numbers, under the keys of the pack's tracks and tags. The pack may have no place for some."""
    pack, damage = terms.pack, _DAMAGE.fullmatch(profile.damage.strip())
    found: dict[str | None, Any] = {pack.size: profile.hit_points, pack.armour: profile.armour}
    if damage and "damage" in pack.tags and damage["die"].lower() in pack.tags["damage"].values:
        worst = (damage["edge"] or "").lower() == "w" or "kl" in profile.damage.lower()
        found |= {
            "damage": damage["die"].lower(),
            "damage_bonus": int((damage["bonus"] or "0").replace(" ", "")),
            "damage_roll": ("worst" if worst else "best") if damage["edge"] or damage["keep"] else "",
            "piercing": profile.piercing,
        }
    return {key: value for key, value in found.items() if value and key and key in pack.traits}


def _foe(terms: Terms, profile: Profile) -> Data:
    facts = _traits(terms, profile)
    unread = f"Damage: {profile.damage}." if profile.damage and "damage" not in facts else ""
    told = [{"say": wording(text)} for text in (unread, profile.advice) if text]
    return given(name=profile.name, text=wording(profile.text), facts=facts, effects=told)


def _playbook(terms: Terms, chapter: Chapter, profile: Profile, starting: list[str]) -> None:
    if key_of(profile.name) in chapter.playbooks:
        return
    taken = key_of(profile.name) in (*chapter.taken, *chapter.moves)
    if (name := chapter.free_name(f"{profile.name} Playbook" if taken else profile.name)) is None:
        return
    pack, scores = terms.pack, {terms.stats.get(stat.casefold()): n for stat, n in profile.scores.items()}
    effects: list[Data] = [
        {"tag": tag, "text": wording(profile.name)} for tag in filter(None, [terms.book.playbook])
    ]
    effects += [{"set": key, "amount": score} for key, score in scores.items() if key and None not in scores]
    for key, value in _traits(terms, profile).items():
        effects.append({"tag": key, "text": value} if key in pack.tags else {"set": key, "amount": value})
    effects += [{"tag": pack.features or "", "text": wording(each)} for each in dict.fromkeys(starting)][:20]
    effects += [{"say": wording(profile.advice)}] if profile.advice else []
    chapter.playbooks[key_of(name)] = given(
        name=name,
        phrases=[fold(profile.name)] * taken,
        text=wording(profile.text),
        effects=effects,
    )
    chapter.left[key_of(name)] = []
