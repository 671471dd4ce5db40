"""Questions about the game, which change nothing. Each is asked of the game as its asker may see it."""

from assistant.conversation.sitting import Answer, Sitting
from assistant.english import capital, listing, sentence
from assistant.pack.moves import Effect
from assistant.rules import effects, fights, holds, links, lists, moves, plan, profiles, questions, running
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.events import Rolled, Waiting
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet
from assistant.wording import rolls, sheets
from assistant.wording.lines import count
from assistant.wording.lists import list_lines, question_lines
from assistant.wording.moves import explain as explained
from assistant.wording.telling import offer_words

_MOST_PENDING = 6


def _sheet(sitting: Sitting, command: Command, question: str) -> Sheet:
    if (name := command.character or sitting.seat) is None:
        raise Missing("character", question)
    return sitting.game.sheet(name)


def _measure(sitting: Sitting, command: Command, sheet: Sheet) -> int:
    if command.score:
        return sheet.score(command.score)
    if command.what:
        return len(sheet.tagged(command.what))
    if command.track == "hold":
        return sum(hold.amount for hold in sheet.holds)
    pack = sitting.pack
    levels = {key: Scope(pack, sheet).level(key) for key in pack.tracks_of(command.track or "")}
    # Tracks that each have a top of their own are rivals, not parts of one whole.
    apart = all(pack.tracks[key].most.isdecimal() for key in levels)
    return max(levels.values(), default=0) if apart else sum(levels.values())


def _measured(sitting: Sitting, command: Command) -> str:
    if command.what:
        return sitting.pack.tags[command.what].name
    key = command.track or command.score or ""
    return sitting.pack.tracks[key].name if command.track in sitting.pack.tracks else sitting.pack.title(key)


def status(sitting: Sitting, command: Command) -> Answer:
    pack, sheet = sitting.pack, _sheet(sitting, command, "Whose status?")
    if command.said("scores") and sheet.kind == "character":
        rows = [row for key, row in pack.scores.items() if command.said("row") in (None, key)]
        return Answer.of(f"{sheet.name}: {profiles.scores(pack, sheet, rows or [pack.stats])}")
    if command.said("bonuses"):
        bonuses = listing(sheets.bonus_words(pack, bonus) for bonus in sheet.bonuses)
        return Answer.of(f"{sheet.name} has {bonuses or 'no bonuses'}.")
    if (
        command.what in pack.tags
        and pack.tags[command.what].explained
        and (keys := Scope(pack, sheet).items(command.what))
    ):
        told = (line for key in keys if pack.knows(key) for line in explained(pack, key))
        return Answer.of(f"{sheet.name}'s {_measured(sitting, command)}:", *told)
    if command.what in pack.tags:
        read = profiles.tags(Scope(pack, sheet), "marked", "profile", only=command.what)
        lacks = f"{sheet.name} has no {_measured(sitting, command)}."
        return Answer.of(capital(f"{sheet.name}. {read[0]}" if read else lacks))
    if command.score or command.track in pack.tracks:
        return Answer.of(
            sentence(f"{sheet.name}: {_measured(sitting, command)} {_measure(sitting, command, sheet)}")
        )
    if command.track and not _measure(sitting, command, sheet):
        return Answer.of(f"{sheet.name} has no {_measured(sitting, command)}.")
    if command.track == "hold":
        return Answer.of(f"{sheet.name} has {listing(sheets.hold_words(pack, sheet))}.")
    if command.track:
        return Answer.of(sheets.group_words(pack, sheet, command.track))
    return Answer(sheets.status(pack, sheet))


def compare(sitting: Sitting, command: Command) -> Answer:
    characters, end = sitting.game.characters, command.said("end")
    if not characters:
        raise Refusal('There are no characters yet. Say "add a character called" and a name.')
    if command.what in sitting.pack.tags:
        tagged = listing(sheet.name for sheet in characters if sheet.tagged(command.what))
        return Answer.of(f"{_measured(sitting, command)}: {tagged or 'nobody'}.")
    if not (command.track or command.score):
        return Answer.of(*(sheets.headline(sitting.pack, sheet) for sheet in characters))
    what, values = _measured(sitting, command), {s.name: _measure(sitting, command, s) for s in characters}
    ranked = sorted(values, key=values.__getitem__, reverse=end != "least")
    if end not in ("most", "least"):
        shown = ", ".join(f"{name} {values[name]}" for name in ranked if values[name] or end != "any")
        return Answer.of(sentence(f"{what}: {shown or 'nobody'}"))
    best = values[ranked[0]]
    if len(ranked) > 2 and best == values[ranked[-1]]:
        return Answer.of(f"Everyone is level on {what}, at {best}.")
    return Answer.of(f"{listing(name for name in ranked if values[name] == best)}: {what} {best}.")


def why(sitting: Sitting, command: Command) -> Answer:
    pack, game = sitting.pack, sitting.game
    for roll in reversed(game.rolls):
        if command.roller in (None, roll.character):
            lines = []
            for each in filter(None, (roll, game.roll(roll.call.amends))):
                title = moves.title(Scope(pack, game.sheet(each.character), game, each.call), each)
                lines += [rolls.headline(pack, Rolled(each, title)).text, rolls.arithmetic(each)]
            return Answer.of(*lines)
    raise Refusal("There is no roll in this scene to explain.")


def explain(sitting: Sitting, command: Command) -> Answer:
    if command.move is None:
        names = [move.name for move in sitting.pack.moves.values() if not move.learnt]
        return Answer.of(f"The moves are {listing(names[:40])}.")
    return Answer.of(*explained(sitting.pack, command.move, command.tier, **(command.model_extra or {})))


def odds(sitting: Sitting, command: Command) -> Answer:
    pack, game, sheet = sitting.pack, sitting.game, _sheet(sitting, command, "Whose odds?")
    move, call = pack.move(command.move), command.but(character=sheet.name)
    if command.said("check") or not move.has_roll:
        checks = [Effect(check=command.said("check"))] if command.said("check") else move.effects
        scope = Scope(pack, sheet, game, call.but(move=command.move or call.intent))
        return _check_odds(
            scope, [effect for effect in checks if effect.check and scope.holds(effect.condition)]
        )
    scope = Scope(
        pack, sheet, game, moves.resolve(pack, game, call.but(intent="move")) if move.amends else call
    )
    planned = plan.plan(scope)
    chances, title = planned.odds(scope), moves.title(scope, planned.roll.but(call=call.but(stat="said")))
    exact = ", ".join(f"{tier} {chance}" for tier, chance in chances.items() if chance)
    hit = f"{title}, at {planned.roll.modifier:+}: {round(float(1 - chances['miss']) * 100)}% to hit."
    modifiers = ", ".join(rolls.terms(planned.roll)) or "none"
    return Answer.of(hit, rolls.odds_words(chances)).aside(f"Exactly: {exact}. Modifiers: {modifiers}.")


def _check_odds(scope: Scope, checks: list[Effect]) -> Answer:
    if not checks:
        return Answer.of(f"{scope.sheet.name} needs no dice for that.")
    check = scope.pack.checks[checks[0].check or ""]
    cup = effects.check_cup(scope, checks[0], said=True)
    chance = cup.odds(lambda die: scope.given(die=die).holds(check.passes)).get(True, 0)
    title = f"{scope.sheet.name}, {check.name}{f', with {cup.edge}' if cup.edge else ''}"
    return Answer.of(f"{title}: {round(chance * 100)}% {check.passing}.").aside(f"Exactly: {chance}.")


def pending(sitting: Sitting, command: Command) -> Answer:
    pack, game, seat = sitting.pack, sitting.game, sitting.seat
    waiting = lists.answerable(game, seat)
    lines = [question.prompt for question in questions.questions_for(game, seat)]
    lines += [
        f"{lists.chooser(each)} chooses {count(each.pick)} of {lists.name_of(pack, each)}."
        for each in waiting[:_MOST_PENDING]
    ]
    if len(waiting) > _MOST_PENDING:
        lines.append(f'And {len(waiting) - _MOST_PENDING} older lists: "skip all" drops them.')
    for sheet in (each for each in game.sheets if seat in (None, each.name) or each.kind == "group"):
        owing = [
            f"{tag.name}: {listing(sheet.tagged(k))}"
            for k, tag in pack.tags.items()
            if tag.pending and k in sheet.tags
        ]
        lines += [f"{sheet.name}. {each}." for each in owing]
        has = [
            *sheets.hold_words(pack, sheet),
            *(sheets.bonus_words(pack, b) for b in sheet.bonuses if not b.ongoing),
        ]
        lines += [sentence(f"{sheet.name} has {listing(has)}")] if has else []
    lines += dict.fromkeys(offer_words(pack, each) for each in game.offers if seat in (None, each.character))
    return Answer.of(*lines or ["Nothing is pending."])._replace(waiting=first_lists(sitting))


def first_lists(sitting: Sitting, command: Command | None = None) -> tuple[Waiting, ...]:
    """The lists of the move whose turn it is."""
    game = sitting.game
    found = lists.candidates(game, command) if command else lists.answerable(game, sitting.seat)
    return tuple(lists.shown(sitting.pack, game, each) for each in found if each.roll == found[0].roll)


def read_list(sitting: Sitting, command: Command) -> Answer:
    """The waiting list, or one option of it, in full. With newer Hold than any list, its questions."""
    pack, game = sitting.pack, sitting.game
    held = max((h.roll or 0 for s in game.sheets for h in s.holds if holds.bought(pack, h)), default=None)
    newest = max((each.roll for each in lists.answerable(game, sitting.seat)), default=-1)
    if held is not None and held > newest and not (command.owner or command.chooser):
        return read_questions(sitting, command)
    waiting = first_lists(sitting, command)
    lines = list(list_lines(waiting[0], in_full=True))
    if wanted := lists.numbered(pack, game, waiting[0].waiting, command):
        options = lists.shown(pack, game, waiting[0].waiting.but(picked=(), pick=9)).options
        lines = Answer.of(
            *(f"{number}. {sentence(text)}" for number, _, text in options if number in wanted)
        ).lines
    return Answer(lines, waiting=waiting, asking=True)


def read_questions(sitting: Sitting, command: Command) -> Answer:
    pack, sheet = sitting.pack, holds.holder(sitting.pack, sitting.game, command)
    lines = []
    for move in (
        [command.source] if command.source else holds.askable(pack, filter(None, [sheet]), sitting.seat)
    ):
        heading, *listed = question_lines(pack, move)
        lines += [listed[n - 1] for n in command.numbers if 1 <= n <= len(listed)] or [heading, *listed]
    if not lines:
        raise Refusal('Nobody has Hold. Say "read the questions of" and a move, to hear its list anyway.')
    return Answer(lines)


def clocks(sitting: Sitting, command: Command) -> Answer:
    shown = [running.find_clock(sitting.game, command.clock)] if command.clock else sitting.game.clocks
    return Answer.of(*[f"{running.clock_words(clock)}." for clock in shown] or ["No clock is running."])


def whose_turn(sitting: Sitting, command: Command) -> Answer:
    fight = fights.under_way(sitting.game)
    if (name := fights.current(fight)) is None:
        return Answer.of(
            f"Initiative waits for {listing(e.character for e in fight.totals if e.total is None)}."
        )
    return Answer.of(
        f"{name}'s turn, in round {fight.round}.",
        f"The order is {listing(e.character for e in fight.totals)}.",
    )


def ties(sitting: Sitting, command: Command) -> Answer:
    """Links from the `character`, to the `target`, or either way for the `owner`; a player's own alone."""
    pack, game = sitting.pack, sitting.game
    own = (sitting.seat, *(group.name for group in game.of_kind("group")))
    found = [
        sentence(links.reads(pack, link))
        for link in game.links
        if link.kind == command.what and command.character in (None, link.character)
        if command.target in (None, link.target) and command.owner in (None, link.character, link.target)
        if not sitting.seat or link.character in own or link.target in own
    ]
    such = "such " * any((command.character, command.target, command.owner))
    return Answer.of(*found or [f"There is no {such}{pack.links[command.what or ''].name}."])
