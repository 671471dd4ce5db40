"""One entry of a game as a move: what the reader of moves makes of it, and what its module adds to that."""

import re
from dataclasses import replace

from assistant.book import powers, rolls
from assistant.book.contents import AMOUNT, ASK, FLAT, Entry
from assistant.book.markdown import Block
from assistant.book.passages import passages
from assistant.book.terms import COUNT, Data, Terms, any_of, given, sentences, wording
from assistant.pack.formulas import MAX_WORDING

_ORDERS = re.compile(r"(?i)\broll ?(\+|:|2d6|with |and add)")
_CHOOSES = re.compile(rf"(?i)\b(?:choose|pick|ask)s? (?:\w+ ){{0,2}}{COUNT}|\bhold\b")
_BONUSES = re.compile(r"take (an \w+ )?\+\d(?! f)")
_FOR_ANSWERS = re.compile(
    r"(?i)\b(?:take|get|gain) (?:an? )?(\+1|advantage)(?: forward| on your next \w+)? "
    r"(?:when|while|if|to)(?: you)? act(?:ing)? on (?:the|their|your|those|an?) answers?"
)
_GIVES = re.compile(
    r"(?i)(?:they (?:take|get|gain|add)|(?:your (?:help|aid) |you )?(?:give|grant)s? them) (?:an? )?\+(\d)"
    r"(?: \(help\))?(?: or (?:an? )?[-–](\d)(?: \(\w+\))?)?"
    r"(?: (?:to|on) (?:their|the) roll| now)?(?:[,.(]| \(|$)"
)


def has_roll(move: Data) -> bool:
    return bool(move.get("stats") or move.get("rolls"))


def power_of(terms: Terms, entry: Entry) -> powers.Power:
    passive = entry.learnt and not entry.spell and not entry.trigger and not entry.adds
    text = " ".join(block.whole for block in entry.blocks)
    entry = replace(entry, blocks=_with_its_questions(entry.blocks))
    power = _with_its_roll(terms, entry, powers.power(terms, entry.blocks, passive), text)
    move = power.move
    if entry.bonus and has_roll(move) and not move.get("modifiers"):
        move["modifiers"] = [{"label": "by the book", "amount": entry.bonus}]
    if (found := _FOR_ANSWERS.search(text)) and "act_on_answers" in terms.pack.offers:
        bonus = {"amount": 1} if found[1] == "+1" else {"edge": "advantage"}
        for effects in (move[tier].get("effects", []) for tier in ("partial", "full") if tier in move):
            if any(each.keys() & {"choose", "hold"} for each in effects):
                effects[:] = [each for each in effects if "bonus" not in each]
                effects.append({"bonus": bonus, "offer": "act_on_answers"})
    held = [each for each in move.get("full", {}).get("effects", ()) if "hold" in each]
    if "advanced" in move and held and not re.search(r"(?i)\b(hold|instead)\b", str(move["advanced"])):
        move["advanced"]["effects"] = [*move["advanced"].get("effects", ()), *held]  # It is a 10+ too.
    return power._replace(move=_said_once(_as_aid(entry, move)))


def _as_aid(entry: Entry, move: Data) -> Data:
    """A move whose hits add to another character's roll amends that roll."""
    if not has_roll(move) or not re.search(r"(?i)\b(help|aid|assist|lend)", f"{entry.name} {entry.trigger}"):
        return move
    told = [each for each in passages(entry.blocks) if each.tiers and "miss" not in each.tiers]
    gifts: dict[str, re.Match[str]] = {
        tier: found for each in told if (found := _GIVES.match(each.text)) for tier in each.tiers
    }
    if "full" not in gifts:
        return move
    also = [tier for each in told if re.match(r"(?i)you also\b", each.text) for tier in each.tiers]
    for tier in move.keys() & {*gifts, *also, "advanced"}:
        helps, hinders = gifts.get(tier, gifts["full"]).groups()
        amount = f"-{hinders} if said.hinder else {helps}" if hinders else int(helps)
        move[tier]["effects"] = [*move[tier].get("effects", ()), {"aid": amount}]
    needs = {"target": "Whose roll is it for?"} | move.get("needs", {})
    return move | {"amends": True, "ahead": True, "needs": needs}


def _with_its_questions(blocks: list[Block]) -> list[Block]:
    """A choice for every tier is given with the roll. Its list, printed last, is put beside it."""
    found = passages(blocks)
    tiers = " ".join(each.text for each in found if each.tiers)
    lists = [block for block in blocks if block.items]
    if len(lists) != 1 or not tiers or _CHOOSES.search(tiers) or not _CHOOSES.search(blocks[0].text):
        return blocks
    rest = (block._replace(items=()) for block in blocks[1:])
    return [blocks[0]._replace(items=lists[0].items), *(block for block in rest if block.text)]


def _with_its_roll(terms: Terms, entry: Entry, power: powers.Power, text: str) -> powers.Power:
    """A module's word on the roll counts where the text gives none. Where they differ, the table is asked."""
    move = power.move
    # "Whoever leads rolls +Wits" is no order, but with tiers after it there is only one roll that it can be.
    mentioned = {each.casefold() for each in re.findall(rf"(?i)\brolls? ?\+ ?({any_of(terms.stats)})", text)}
    adds = entry.adds or (mentioned.pop() if len(mentioned) == 1 and not has_roll(move) else "")
    ways = {terms.stats[each.casefold()] for each in re.findall(rf"(?i)\+({any_of(terms.stats)})", text)}
    adds = adds or (
        ASK if len(ways) > 1 and not has_roll(move) else ""
    )  # "By force, +Might. By craft, +Wits."
    stat = terms.stats.get(adds.casefold())
    adds = FLAT if not stat and re.search(r"(?i)\+ ?nothing", text) else adds
    tiered = [at for at, block in enumerate(entry.blocks) if any(each.tiers for each in passages([block]))]
    if adds and tiered and not has_roll(move):
        power = powers.power(
            terms, [*entry.blocks[: tiered[0]], Block("Roll 2d6."), *entry.blocks[tiered[0] :]]
        )
        other = {ASK: rolls.asking(terms, ()), FLAT: {"rolls": True}, AMOUNT: rolls.counting("this roll")}
        return _rolling(power, {"stats": [stat]} if stat else other.get(adds) or rolls.counting(adds.title()))
    if not has_roll(move) or move.get("modifiers"):
        return power
    if stat and stat not in (written := move.get("stats", [])):
        return _rolling(power, rolls.asking(terms, (*written, stat)) if written else {"stats": [stat]})
    if move.get("rolls") and not move.get("needs") and adds == ASK:
        return _rolling(power, rolls.asking(terms, ()))
    if move.get("rolls") and not move.get("needs") and adds not in ("", FLAT) and _BONUSES.search(text):
        return _rolling(power, rolls.counting("the bonuses"))
    return power


def _rolling(power: powers.Power, roll: Data) -> powers.Power:
    others = {key: each for key, each in power.move.items() if key not in ("rolls", "stats", "needs")}
    return power._replace(move=roll | others)


def _said_once(move: Data) -> Data:
    """How to roll is kept with the text, or put in the question, and is not read out at every roll."""
    told = " ".join(each["say"] for each in move.get("effects", ()) if "say" in each)
    effects, text = [each for each in move.get("effects", ()) if "say" not in each], move.get("text", "")
    if not has_roll(move):
        if not told.endswith(":") or effects:
            return move
        return move | {"effects": [{"say": _cut(f"{told} {text}")}], "text": ""}  # It leads to a list.
    orders = " ".join(each for each in sentences(told) if _ORDERS.search(each))
    rest = " ".join(each for each in sentences(told) if not _ORDERS.search(each))
    if "amount" in move.get("needs", ()) and ": " in orders:
        move = move | {"needs": {"amount": _cut(f"{orders} {move['needs']['amount']}")}}
    kept = {key: each for key, each in move.items() if key not in ("effects", "text")}
    return kept | given(effects=effects + [{"say": rest}] * bool(rest), text=_cut(f"{orders} {text}".strip()))


def _cut(written: str) -> str:
    """Wordings that have been joined, within the limit."""
    return written if len(written) <= MAX_WORDING else f"{written[: MAX_WORDING - 3].rstrip('{}')}..."


def cast(casting: Data, spell: Entry) -> powers.Power:
    """A spell is its class's move for casting, with its own effect read out on a hit."""
    text = wording(" ".join(block.whole for block in spell.blocks))
    move: Data = {key: each for key, each in casting.items() if key not in ("trigger", "text")} | {
        "text": text
    }
    for tier in ("partial", "full"):
        outcome = move.get(tier, {})
        move[tier] = outcome | {"says": _cut(f"{text} {outcome.get('says', '')}")}
    return powers.Power(move, [])
