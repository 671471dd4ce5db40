"""An outcome or an option, between the first release's keys and today's effects."""

import re
from collections.abc import Iterator
from typing import Any

from assistant.first_release.move_keys import Effects, Option, Outcome
from assistant.pack import formulas
from assistant.rules.sheet import Bonus

Table = dict[str, Any]

_TRACKS = {"harm": "superficial"} | {each: each for each in ("aggravated", "stains", "humanity", "xp")}
_VESSELS = {"person": "said.vessel == 'person'", "animal": "said.vessel != 'person'"}
_OF_HOLD = {"questions_of": "buys", "any_question": "any_question", "free": "free", "repeats": "repeats"}
_ALLY_XP = {"if_saved": "saved and not said.hinder", "always": "not said.hinder"}
# In a pack, {harm} is the Harm on the sheet.
_DEALT = {"harm": "dealing", "more_harm": "'more' if anyone else dealt + 1"}


def reworded(text: Any) -> Any:
    def placeholder(found: re.Match[str]) -> str:
        return f"{{{_DEALT.get(found[1], found[1])}}}" if found[1] else found[0]

    return re.sub(r"\{\{|\}\}|\{(\w+):?\}", placeholder, text) if isinstance(text, str) else text


def as_keys(outcome: Table) -> Table:
    """One of the pack's outcomes, with each effect that the first release had a key for under that key."""
    keys: Table = {}
    rest = []
    for effect in outcome.get("effects", ()):
        if not (found := _keys_of(effect)):
            rest.append(effect)
        keys |= {"choose": keys.get("choose", []) + found["choose"]} if "choose" in found else found
    return outcome | keys | {"effects": rest}


def _keys_of(effect: Table) -> Table:
    track, condition = effect.get("add"), effect.get("if")
    if track == "xp" and effect.get("on") == "target":
        return {"ally_xp": "if_saved" if condition == _ALLY_XP["if_saved"] else "always"}
    if track == "hunger" and condition in _VESSELS.values():
        return {"hunger" if condition == _VESSELS["person"] else "hunger_from_animal": effect["amount"]}
    if condition or effect.keys() & {"on", "each"} or not isinstance(effect.get("amount", 1), int):
        return {}
    match effect:
        case {"choose": name}:
            return {"choose": [{"list": name} | {k: effect[k] for k in ("chooser", "pick") if k in effect}]}
        case {"offer": when, "bonus": bonus}:
            return {"offer": {"when": when, "bonus": bonus}}
        case {"bonus": bonus}:
            return {"bonus": bonus}
        case {"hold": int(amount)} if amount:
            return {"hold": amount} | {old: effect[new] for old, new in _OF_HOLD.items() if new in effect}
        case {"tag": "immunities"}:
            return {"immunity": True}
        case {"aid": aid}:
            said = {"help": {"said": {"hinder": False}}, "hinder": {"said": {"hinder": True}}}
            return {key: formulas.evaluate(str(aid), names.get) for key, names in said.items()}
    return {
        old: effect.get("amount", 1) for old, new in (_TRACKS | {"hunger": "hunger"}).items() if new == track
    }


def outcome(old: Outcome, amends: bool) -> Table:
    effects = list(_on_the_sheet(old))
    if old.hold:
        terms = {new: getattr(old, key) for key, new in _OF_HOLD.items() if getattr(old, key)}
        effects.append({"hold": old.hold} | terms)
    if old.immunity:
        note = "immunity for the scene to what was resisted"
        effects.append(
            {"tag": "immunities", "text": "{said.against or 'whatever was resisted'}", "note": note}
        )
    if amends:
        note = f"Help gives {old.help:+}, and Hinder {old.hinder:+}"
        effects.append({"aid": f"{old.hinder} if said.hinder else {old.help}", "note": note})
    if amends and old.ally_xp in _ALLY_XP:
        note = "whoever is helped gains 1 XP" + " if it turns a miss into a hit" * (old.ally_xp == "if_saved")
        effects.append({"add": "xp", "on": "target", "if": _ALLY_XP[old.ally_xp], "note": note})
    effects += ({"choose": each.list, "chooser": each.chooser, "pick": each.pick} for each in old.choose)
    return _with_effects(old, {"says", "effects"}, effects)


def option(old: Option) -> Table:
    effects = list(_on_the_sheet(old))
    if old.asks_harm:
        effects.append({"ask": "superficial", "text": "MC, how much Harm does {name} take?"})
    if old.then:
        effects.append({"then": old.then.move, "tier": old.then.tier})
    todays = old.model_fields_set - {*Effects.model_fields, "vessel", "only_on", "asks_harm", "then"}
    new = _with_effects(old, todays, effects)
    conditions = (new.get("if"), _VESSELS.get(old.vessel or ""), old.only_on and f"tier == '{old.only_on}'")
    if old.vessel or old.only_on:
        new["if"] = " and ".join(f"({each})" for each in conditions if each)
    return new


def _with_effects(old: Effects, todays: set[str], effects: list[Table]) -> Table:
    new = {key: getattr(old, key) for key in sorted(todays & old.model_fields_set)}
    new |= {key: reworded(new[key]) for key in ("label", "text", "says") if key in new}
    own = new.get("effects", [])
    return new | {"effects": own + effects if isinstance(own, list) else own}


def _on_the_sheet(old: Effects) -> Iterator[Table]:
    if old.hunger_from_animal is not None:
        note = f"Hunger {old.hunger:+}, or {old.hunger_from_animal:+} from an animal or a bag"
        yield {"add": "hunger", "amount": old.hunger, "if": _VESSELS["person"], "note": note}
        yield {"add": "hunger", "amount": old.hunger_from_animal, "if": _VESSELS["animal"]}
    elif old.hunger:
        yield {"add": "hunger", "amount": old.hunger}
    yield from (
        {"add": new, "amount": getattr(old, key)} for key, new in _TRACKS.items() if getattr(old, key)
    )
    if old.bonus:
        yield {"bonus": _terms(old.bonus)}
    if old.condition:
        yield {"tag": "conditions", "text": formulas.literal(old.condition)}
    if old.lose_hold:
        yield {"hold": 0}
    if old.offer:
        yield {"bonus": _terms(old.offer.bonus), "offer": old.offer.when}


def _terms(bonus: Bonus) -> Table:
    return bonus.model_dump(
        include={"amount", "edge", "ongoing", "uses", "only", "lasts"}, exclude_defaults=True
    )
