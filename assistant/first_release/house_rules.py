"""House rules in the first release's keys, as the changes to a pack that give the same play."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from assistant import files
from assistant.errors import AssistantError
from assistant.first_release import outcomes
from assistant.first_release.move_keys import File, HumanityRow, Move, Outcome
from assistant.first_release.outcomes import Table, reworded
from assistant.pack.folders import merged
from assistant.understanding import fold
from assistant.values import ROLL_TIERS

_KINDS = dict.fromkeys(("influence", "discern_vibes", "catch_the_scent", "stay_chill", "slip_away"), "roll")
_KINDS |= dict.fromkeys(("reposition", "dirty_your_claws", "hunt", "feed", "protect_the_coterie"), "roll")
_KINDS |= {"fake_intimacy": "roll", "help_or_hinder": "help", "blush_of_life": "blush"}
_FLAGS = ("hungry", "predator", "once_a_scene")
_ITS_KEYS = {"name", "trigger", "phrases", "stats", "approaches", "lists", "questions", *ROLL_TIERS}
_ITS_KEYS |= {"kind", "by_humanity", *_FLAGS}
_OF_HELP = ("amends", "stat", "title", "needs")
_OF_HUMANITY = ("effects", "rolls", "modifiers", "text")


def upgraded(house: Table, pack: Table, source: Path) -> tuple[Table, Table]:
    """The pack without the moves that the house rules touch, and the house rules with those moves whole."""
    given = house.get("moves")
    if not isinstance(given, dict) or "dealing" not in pack.get("formulas", ()):  # another game's
        return pack, house
    theirs = pack["moves"]
    # The table's own move may have the name of one that the pack has gained since.
    own = {key for key, move in given.items() if key not in _KINDS and _is_old(move) and "name" in move}
    bases: dict[str, Table] = {key: {} if key in own else theirs.get(key, {}) for key in given}
    old = files.validated(File, {"moves": {k: _over(bases[k], given[k]) for k in given}}, source).moves
    known = {*theirs, *given}
    scores = {score for row in pack["scores"].values() for score in row["names"]}
    for key, move in old.items():
        for place, reason in _mistakes(move, merged(bases[key], given[key]).get("lists", {}), known):
            raise AssistantError(f"{files.located(source, ('moves', key, *place))}: {reason}")
    moves = {key: _move(key, old[key], given[key], bases[key], theirs, known | scores) for key in given}
    pack = pack | {"moves": {key: {} if key in given else move for key, move in theirs.items()}}
    if (first := pack.get("initiative")) in own:
        pack["moves"]["order_of_turns"], pack["initiative"] = theirs[first], "order_of_turns"
    return pack, house | {"moves": moves}


def _is_old(move: Any) -> bool:
    return isinstance(move, dict) and move.keys() <= _ITS_KEYS


def _over(base: Table, given: Any) -> Any:
    """A move as it was given, with each outcome that it changes filled in from the pack's."""
    if not isinstance(given, dict):
        return given
    move = dict(given)
    for tier in ROLL_TIERS:
        mine = given.get(tier, {})
        if not isinstance(mine, dict) or not ("kind" in given or tier in given):
            continue
        if "effects" in mine:
            move[tier] = base.get(tier, {}) | mine
        elif tier in base:
            theirs = outcomes.as_keys(base[tier])
            # What the pack says by an effect was once a part of `says`.
            theirs["effects"] = [e for e in theirs["effects"] if "says" not in mine or e.keys() != {"say"}]
            move[tier] = merged(theirs, mine)
    return move


def _mistakes(move: Move, lists: Table, known: Collection[str]) -> Iterator[files.Mistake]:
    """Those that the pack's checks would name by an effect, which the file does not have."""
    named: list[tuple[files.Place, str]] = [
        (("lists", name, at, "then", "move"), option.then.move)
        for name, options in move.lists.items()
        for at, option in enumerate(options)
        if option.then
    ]
    for tier in ROLL_TIERS:
        if outcome := getattr(move, tier):
            named += (((tier, "questions_of"), each) for each in outcome.questions_of)
            for pick in outcome.choose:
                if pick.list not in lists:
                    yield (tier, "choose"), f'"{pick.list[:60]}" is not under this move\'s lists. Add it.'
                elif pick.pick > len(lists[pick.list]):
                    yield (tier, "choose"), f'it picks more than the list "{pick.list}" holds. Lower "pick".'
    for place, key in named:
        if key not in known:
            yield place, f'"{key}" is not a move. {files.suggestion(key, sorted(known)[:200])}'


def _move(key: str, old: Move, given: Table, base: Table, theirs: Table, rolled: Collection[str]) -> Table:
    was = _KINDS.get(key, "roll")
    kind = old.kind or was
    changes = {name: value for name, value in given.items() if name not in ("kind", "by_humanity", *_FLAGS)}
    if "trigger" in changes:
        changes["trigger"] = reworded(changes["trigger"])
    for tier in ROLL_TIERS:
        if found := getattr(old, tier):
            aids = kind == "help" and "effects" not in given.get(tier, ())
            changes[tier] = outcomes.outcome(_usable(found, rolled), aids)
    if "lists" in given:
        lists = old.lists.items()
        changes["lists"] = {name: [outcomes.option(_usable(o, rolled)) for o in each] for name, each in lists}
    if "questions" in given:
        changes["questions"] = list(map(outcomes.option, old.questions))
    rows = old.by_humanity
    if kind != was:
        base = {name: value for name, value in base.items() if name not in _OF_HELP}
        rows = (HumanityRow(at_least=8, advantage=True),) if rows is None and was == "blush" else rows
    if kind == "help" != was:
        base = base | {name: theirs["help_or_hinder"][name] for name in _OF_HELP}
        base |= {tier: outcomes.outcome(Outcome(), True) for tier in ROLL_TIERS[:3] if tier not in base}
        said = changes.get("phrases", [])
        changes["phrases"] = [fold(str(given.get("name", key))), *said] if isinstance(said, list) else said
    if rows is not None or kind == "blush" != was:
        base = {name: value for name, value in base.items() if name not in _OF_HUMANITY}
        base |= (_blush if kind == "blush" else _by_humanity)(list(_spans(rows or ())))
    return _flagged(merged(base, changes), old, kind, _is_old(given) and (key in _KINDS or "name" in given))


def _usable(old: Any, rolled: Collection[str]) -> Any:
    """A bonus for a roll that does not exist was let through, and never counted."""
    bonuses = {"bonus": old.bonus, "offer": old.offer and old.offer.bonus}
    return old.but(
        **{key: None for key, bonus in bonuses.items() if bonus and bonus.only not in (None, *rolled)}
    )


def _flagged(move: Table, old: Move, kind: str, only_old_keys: bool) -> Table:
    flags = {flag: on for flag in _FLAGS if (on := getattr(old, flag)) is not None}
    if flags and isinstance(kinds := move.get("kinds", []), list):
        move["kinds"] = [each for each in kinds if each not in tuple(flags)] + [f for f in flags if flags[f]]
    if old.predator is not None and kind != "help":
        move["stat"] = "hunts_with[predator]" if old.predator else None
    if not only_old_keys:
        return move
    if kind == "blush":
        return {key: value for key, value in move.items() if key not in ("stats", "approaches", *ROLL_TIERS)}
    if not (move.get("stats") or move.get("approaches") or kind == "help"):
        move["stat"] = f"{move.get('stat') or 'none'} or ('demeanor' if said.human else none)"
    advances = ["basic"] * ("advanced" in move and "basic" not in move.get("kinds", ()))
    return {"rolls": "true"} | move | {"kinds": [*move.get("kinds", ()), *advances]}


def _spans(rows: Sequence[HumanityRow]) -> Iterator[tuple[str, HumanityRow]]:
    """Each row, after the condition on which it applies."""
    starts = {0: HumanityRow(at_least=0)} | {row.at_least: row for row in reversed(rows)}
    for start, row in sorted(starts.items()):
        yield f"{start} <= humanity < {min((each for each in starts if each > start), default=11)}", row


def _by_humanity(spans: Sequence[tuple[str, HumanityRow]]) -> Table:
    told = {
        "impossible": "{name} cannot {facts.name} at Humanity {humanity}.",
        "needless": "{name} needs no roll",
    }
    effects = [
        {"refuse": told[row.roll], "if": span}
        if row.roll == "impossible"
        else {"say": reworded(row.says) or told[row.roll], "if": span}
        for span, row in spans
        if row.roll != "needed"
    ]
    modifiers = [
        {
            "label": "for Humanity",
            "amount": row.plus,
            "edge": "advantage" if row.advantage else None,
            "if": span,
        }
        for span, row in spans
        if row.plus or row.advantage
    ]
    rolls = " and ".join(f"not {span}" for span, row in spans if row.roll == "needless")
    return {"effects": effects, "modifiers": modifiers, "rolls": rolls or "true"}


def _blush(spans: Sequence[tuple[str, HumanityRow]]) -> Table:
    advantage = " or ".join(span for span, row in spans if row.advantage) or "false"
    effects = [
        {"say": "{name}, {facts.name}: mastered, so no check.", "if": "move in advanced"},
        {"check": "hunger", "advantage": advantage, "if": "move not in advanced"},
        {"tag": "blush"},
        *(
            {"say": f"Humanity {{humanity}}: {reworded(row.says)}", "if": span}
            for span, row in spans
            if row.says
        ),
    ]
    return {"effects": effects}
