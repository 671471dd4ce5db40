"""The sheet and the roll of a new game, as far as its own words make them sure."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from assistant.book.contents import ASK, Contents, Entry
from assistant.book.passages import passages
from assistant.book.terms import AMOUNTS, Data, given, sentences
from assistant.english import capital, titled
from assistant.understanding import fold
from assistant.values import key_of

MAX_STATS = 20

_WORD = r"[^\W\d_]{2,20}"
_ADDED = re.compile(
    rf"\b[Rr]oll(?:s|ing)? ?(?:2d6 ?)?(?:\+ ?|with \+?|plus |and add )(?:your )?({_WORD})"
    rf"((?:(?:,? or |, | ?/ ?)(?:roll ?)?\+ ?{_WORD})*)"
    r"(?=$|[.,:;!?)—]| (?:\(|(?:and|or|to|if|on|instead|for|in|when)\b))"
)
_LISTED = re.compile(rf"^\W*\+ ?({_WORD}) |, \+ ?({_WORD})\W*$")
_NO_STAT = {
    *AMOUNTS,
    *[
        "nothing",
        "stat",
        "stats",
        "advantage",
        "disadvantage",
        "it",
        "them",
        "that",
        "this",
        "label",
        "attribute",
    ],
}
_IN_FULL = {"str": "strength", "dex": "dexterity", "con": "constitution", "int": "intelligence"}
_IN_FULL |= {"wis": "wisdom", "cha": "charisma"}
_EXPERIENCE = r"(?:XP|experience|potential)"
_A_MISS = r"(?:6-|6 or (?:less|lower|under)|miss\b)"
_FOR_A_MISS = re.compile(
    rf"(?i)\b(?:when(?:ever)?|(?:any|each|every) time) you (?:roll|get) (?:an? )?(?:total of )?{_A_MISS}"
    rf"[^.;]{{0,30}}\bmark (?:1 |one |an )?{_EXPERIENCE}"
    rf"|\bmark (?:1 |one |an )?{_EXPERIENCE} "
    rf"(?:when(?:ever)? you (?:roll|get)|on (?:any|every)) (?:an? )?{_A_MISS}"
)
_SPENT = re.compile(
    r"\b(?i:spend|mark off|use) (?:an?|one|1) (?:point of )?([A-Z]\w{1,15}|luck)\b(?: point)?([^.]*)"
)
_CONDITION = re.compile(r"(?:If you(?:'re| are) ([A-Z]\w+), take|\b([A-Z]\w+) ?[(:]) ?([-–]\d) to ([^.)\n]+)")


def stats_of(found: Sequence[Contents]) -> tuple[list[str], list[str]]:
    """The game's stats as printed, and the other words that its rolls add."""
    listed = [stat for contents in found for stat in contents.stats]
    entries = [
        entry for contents in found for entry in contents.entries if not (contents.stats and entry.learnt)
    ]
    said = [(word, entry) for entry in entries for word in dict.fromkeys(_added(entry))]
    # What a module asks for at the roll is no stat of its sheets.
    said = [(word, entry) for word, entry in said if not listed or entry.adds in ("", ASK, word.title())]
    uses = Counter(word.casefold() for word, _ in said)
    # A word that only one playbook's move adds may be a number of that move's own.
    shared = {word.casefold() for word, entry in said if not entry.learnt}
    owners = Counter(word for word, _ in {(word.casefold(), entry.playbook) for word, entry in said})
    shared |= {word for word, count in owners.items() if count > 1 or not shared}
    shared |= {stat.casefold() for contents in found for each in contents.playbooks for stat in each.scores}
    stats = {
        key_of(each): titled(each)
        for each in reversed([*listed, *(w for w, _ in said if w.casefold() in shared)])
    }
    stats = {
        key: name
        for key, name in reversed(stats.items())
        if _IN_FULL.get(key[:3]) != key or key[:3] not in stats
    }
    order = list(dict.fromkeys(key_of(each) for each in (*listed, *(word for word, _ in said))))
    return [key.upper() if key in _IN_FULL else capital(stats[key]) for key in order if key in stats][
        :MAX_STATS
    ], sorted(uses.keys() - shared)


def _added(entry: Entry) -> Iterator[str]:
    if not any(each.tiers for each in passages(entry.blocks)):
        return
    for block in entry.blocks:
        words = [
            word
            for first, rest in _ADDED.findall(block.whole)
            for word in (first, *re.findall(rf"\+ ?({_WORD})", rest))
        ]
        ways = [_LISTED.search(item.text) for item in block.items] if "roll" in block.text.lower() else []
        words += [way[1] or way[2] for way in ways if way and all(ways)]
        if re.search(r"(?i)\broll\b", block.text):  # "Roll what fits: +Might to force it, +Wits to pick it."
            words += re.findall(rf"[.:,] (?:or )?\+({_WORD}) (?:to|if|for|when)\b", block.text)
        yield from (word for word in words if word.casefold() not in _NO_STAT)


def sheet_of(name: str, stats: Sequence[str], found: Sequence[Contents]) -> Data:
    """All of pack.toml that the moves are read against."""
    text, keys = plain_text(found), [key_of(stat) for stat in stats]
    full = {key: _IN_FULL[key] for key in keys if key in _IN_FULL}
    tracks: dict[str, Data] = {}
    words = Counter(
        word.lower() for word in re.findall(rf"(?i)\b(?:mark|gain)s? (?:1 |one )?({_EXPERIENCE})\b", text)
    )
    xp = "potential" if words and words.most_common(1)[0][0] == "potential" else "xp"
    tracks[xp] = {"name": "XP" if xp == "xp" else "Potential", "most": 100}
    tracks[xp]["phrases"] = ["(XP|X P|experience [point[s]])"]
    marked = Counter(
        word.lower() for word in re.findall(r"\b[Mm]ark (?:1 |one )?([A-Za-z]{4,15})(?=[.,;]| and )", text)
    )
    for word, count in marked.most_common(3):
        if count > 2 and word not in ("experience", "potential", "harm", "them", "this", "that", "both"):
            tracks[word] = {"name": word.title(), "most": 20}
    hit_points = len(re.findall(r"\bHP\b|\bhit points\b", text)) > 4 or any(
        each.hit_points for contents in found for each in contents.playbooks
    )
    tracks |= _HIT_POINTS if hit_points else {}
    sheet: Data = {
        "name": name,
        "scores": {
            "stats": given(
                names=dict(zip(keys, stats, strict=True)), phrases={k: [e] for k, e in full.items()}
            )
        },
        "sounds": {stat: full[key] for key, stat in zip(keys, stats, strict=True) if key in full},
        "tracks": tracks,
        "tags": {"playbook": {"name": "Playbook", "holds": "one", "shown": "profile"}},
        "roll": {"advances": "'on_advancing' not in kinds or move in advanced"},
        "book": {"playbook": "playbook"},
    }
    if re.search(r"\barmor\b", text) and "armor" not in keys:
        tracks["armor"] = {"name": "armor"}
    for word, spent, pooled in _spendable(text):
        track = tracks.setdefault(key_of(word), {"name": word.title(), "most": 20, "shown": "always"})
        track |= {"spent": spent} | ({"on": ["group"]} if pooled else {})
        sheet |= {"party": "team", "group": {"name": "the team", "key": "party"}} if pooled else {}
    sheet["tracks"] = {key: track for key, track in tracks.items() if key not in keys}
    named = {
        track["name"]: key for key, track in sheet["tracks"].items() if key not in (*_HIT_POINTS, "armor")
    }
    sheet["book"]["tracks"] = named | ({"XP": xp, "experience": xp} if xp not in keys else {})
    if _FOR_A_MISS.search(text) and xp not in keys:
        effects = [{"add": xp, "note": f"1 {tracks[xp]['name']} for the miss"}]
        sheet["triggers"] = {"a_miss": {"when": ["rolled"], "if": "tier == 'miss'", "effects": effects}}
    return sheet


_HIT_POINTS: dict[str, Data] = {
    "hp": {
        "name": "HP",
        "phrases": ["(H P|hit point[s]|health)"],
        "start": "max_hp",
        "most": "max_hp",
        "shown": "always",
        "reads": "{hp} of {max_hp} HP",
        "up": "{name} heals {change}, to {hp} of {max_hp} HP",
        "down": "{name} loses {-change} HP, down to {hp} of {max_hp}",
    },
    "max_hp": {
        "name": "max HP",
        "phrases": ["(max|maximum) (HP|H P|hit points|health)"],
        "on": ["character", "npc"],
        "start": "20 if kind == 'character' else 6",
        "least": 1,
        "most": 100,
        "shown": "profile",
        "reads": "{''}",
    },
}


def plain_text(found: Sequence[Contents]) -> str:
    return re.sub(r"[*\\]", "", "\n".join(each.text for each in found)).replace("’", "'").replace("−", "-")


def _spendable(text: str) -> Iterator[tuple[str, str, bool]]:
    """Each track that changes a roll after it is made: its name, the new total, and if it is shared."""
    for line in text.split("\n"):
        for sentence in sentences(line):
            word, rest = found.groups() if (found := _SPENT.search(sentence)) else ("", "")
            if re.search(
                r"(?i)\b(change|turn|make|treat|count)\b.*\broll\b.*\b(to|into|as|was) an? 12\b", rest
            ):
                yield word, "12", False
            elif re.search(r"\+1\b.*\bafter (the |a |their |your )?roll", rest) and word != "Hold":
                yield word, "total + 1", "pool" in rest


def conditions_of(text: str, moves: Mapping[str, Data]) -> dict[str, tuple[int, list[str]]]:
    """Each condition that the game says is a penalty to some moves, with its amount and those moves."""
    openings = {key: fold(move["name"]).split()[0] for key, move in moves.items() if not move.get("learnt")}
    found = {}
    for first, second, amount, rest in _CONDITION.findall(text):
        starts = [
            part.split()[0] for part in re.split(r" or | and ", fold(rest.replace(",", " or "))) if part
        ]
        named = [[key for key, word in openings.items() if word.removesuffix("ing") == e] for e in starts]
        if named and len(named[0]) == 1:
            found[first or second] = (-int(amount[1]), [each[0] for each in named if len(each) == 1])
    return found
