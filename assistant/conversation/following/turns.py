"""What one turn does to the rolls that wait, and which commands come of it."""

from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from assistant.conversation.following.partners import MC
from assistant.conversation.following.talk import ROLLS, Made, Talk
from assistant.conversation.following.waiting import Standing, WaitingRoll, what
from assistant.understanding import Cue, Intent, Reading, Situation

# Seconds.
_NEXT_BREATH = 6.0  # for the MC to think better of a call
_ASSENT = 14.0  # for the MC to say yes or no
_IN_HAND = 45.0  # for a score, or "go ahead and roll", to be about the move that was spoken of
_SAME_CALL = 20.0  # a call that comes so soon after its roll is that roll
_SAME_ROLL = 45.0  # the same, for a call that names nobody
_ECHO = 30.0  # for a result to be repeated or corrected, or a change to be agreed with
_OTHER_ROLL = 60.0  # for the next number to belong to the damage that was called for

# The least chances, by the model, that we act on. Lower ones follow more rolls, and make more wrong ones.
_SURE_CALL, _SURE_RESULT, _SUGGESTED, _UNCALLED_RESULT = 0.8, 0.7, 0.3, 0.9
_USUAL_TOTALS = range(2, 17)
_OWN_NUMBERS = 3  # of the table's, after rolls of ours, before we ask about the dice
_NUMBERS = ("total", "dice")


class Turn(NamedTuple):
    speaker: str | None  # MC, a character for their player, or unknown
    heard: str
    reading: Reading
    now: float
    called: bool = False  # it is certainly meant for us


@dataclass
class Followed:
    """What a turn comes to. With none of these, its reading stands as it is."""

    commands: list[Intent] = field(default_factory=list)
    waits: WaitingRoll | None = None  # opened or amended, in silence
    probable: bool = False  # its reading is for the MC's screen, and not for a sheet
    spent: str = ""  # why its reading is not to be acted on
    noted: str = ""  # what was made of a turn that gives no command
    own_dice: bool = False  # it is time to ask whether to wait for the table's dice


def follow(talk: Talk, turn: Turn, situation: Situation) -> Followed:
    talk.catch_up(situation, turn.now)
    followed, cues = _Following(talk, turn, situation).followed(), turn.reading.cues
    talk.partners.spoke(turn.speaker, turn.heard, turn.now)
    if turn.speaker in (MC, None):
        hailed = {name for cue in cues if cue.role == "who" for name in cue.names}
        talk.partners.hailed(hailed.intersection(situation.everyone))
    return followed


class _Following:
    def __init__(self, talk: Talk, turn: Turn, situation: Situation) -> None:
        self.talk, self.turn, self.situation, self.now = talk, turn, situation, turn.now
        self.player = None if turn.speaker == MC else turn.speaker
        self.done = Followed()

    def followed(self) -> Followed:
        reading = self.turn.reading
        intents = [] if reading.unsure else list(filter(None, (reading.intent, *reading.more)))
        if (
            reading.unsure
            and reading.intent
            and "character" in reading.intent.slots
            and not self.situation.real_dice
        ):
            return self.done
        if intents and self._mends_a_waiting_roll(intents[0]):
            return self.done
        if intents and not all(map(self._is_ours_to_follow, intents)):
            self.done.probable = not self.turn.called and any(map(self._is_only_probable, intents))
            if not (self.done.probable and intents[0].name in ROLLS):
                return self.done
        for cue in self._with_slots_of(intents):
            if not cue.names or not set(cue.names).isdisjoint(self.situation.everyone):  # foes never roll
                self._take(cue)
        # A plain form that names nobody is left to the listening policy, which may have it asked about.
        plain = intents and intents[0].template.sentences and "character" not in intents[0].slots
        if intents and intents[0].name in ROLLS and not (self.turn.called or self.done.probable or plain):
            self.done.spent = self.done.spent or "no firm call"
        return self.done

    def _mends_a_waiting_roll(self, intent: Intent) -> bool:
        """ "Actually, make it Sneak" is about the roll that waits, and not the one before it."""
        last = max((made.at for made in self.talk.made), default=-inf)
        roll = self.talk.rolls.latest(lambda roll: roll.standing == "called" and roll.at >= last)
        slots = _without(intent.slots, "roller")
        if (
            not roll
            or intent.name not in ("correct", "amend")
            or slots.keys() & {*_NUMBERS, "track", "amount"}
        ):
            return False
        if not self.player or self.player == roll.roller:
            name = slots.pop("character", None)
            roll.slots, roll.at, self.done.waits = roll.slots | slots, self.now, roll
            roll.roller, roll.sure = name or roll.roller, roll.sure or bool(name)
        self.done.spent = "that is not their roll"
        return True

    def _is_ours_to_follow(self, intent: Intent) -> bool:
        """A call that names nobody, a player's own call, and a number depend on the talk so far."""
        if intent.name in ROLLS:
            name = intent.slots.get("character")
            return name is None or (name == self.player and not self.turn.called)
        has_result = any(cue.role in ("total", "fix") for cue in self.turn.reading.cues)
        return has_result and intent.name in ("amend", "choose", "answer", "correct", "owed")

    def _is_only_probable(self, intent: Intent) -> bool:
        """A player's word counts for their own sheet alone. A change that names nobody may be an echo."""
        name = intent.slots.get("character")
        if intent.template.reach != "open":
            return False
        if self.player and name != self.player:
            return True
        tracks = [at for (whose, _), at in self.talk.changed.items() if whose == name]
        inferred = name and "track" in intent.slots and name not in self.turn.reading.named
        echoes = self.now <= max(tracks, default=-inf) + _ECHO
        return bool(inferred and self.turn.speaker and (echoes or not self._is_plainly_a_change()))

    def _is_plainly_a_change(self) -> bool:
        return any(cue.role == "change" and cue.score >= _SURE_CALL for cue in self.turn.reading.cues)

    def _with_slots_of(self, intents: list[Intent]) -> list[Cue]:
        """Where the patterns have read a call, they know more of it: its target, and what is added."""
        # They also judge better a call that names its roller, so we throw for none on the model's word.
        doubts = not self.situation.real_dice
        cues = [
            cue._replace(role="maybe") if doubts and cue.role == "call" and cue.names and cue.slots else cue
            for cue in self.turn.reading.cues
        ]
        for intent in (each for each in intents if each.name in ROLLS):
            slots, name = _without(intent.slots, "character", *_NUMBERS), intent.slots.get("character")
            at = next(
                (at for at, cue in enumerate(cues) if cue.rolls and what(cue.slots) == what(slots)), None
            )
            cue = (Cue("maybe") if at is None else cues.pop(at))._replace(slots=slots)
            if name or self.turn.called:
                role = cue.role if cue.role in ("ask", "made") else "will" if name == self.player else "call"
                cue = cue._replace(role=role, names=(name,) if name else (), score=1.0)
            cues.insert(at or 0, cue)
            if result := _without(intent.slots, "character", *slots):
                cues = [*(each for each in cues if each.role not in ("total", "fix")), Cue("total", result)]
        return cues

    def _take(self, cue: Cue) -> None:
        match cue.role:
            case "call" | "will" | "ask" | "maybe" | "made":
                self._spoken_of(cue)
            case "yes" | "no" | "roll" if not self.player:
                self._answered(cue)
            case "with":
                self._amended(cue)
            case "drop":
                self._withdrawn(cue)
            case "other":
                if cue.slots.get("apart"):
                    self.talk.other_roll = self.now
                self.talk.rolls.drop(lambda roll: roll.loose)
            case "fix" if made := self._just_made(cue):
                self._corrected(cue, made)
            case "total" | "fix" if cue.score >= _SURE_RESULT or self.turn.called:
                self._result(cue)

    # Calls.

    def _spoken_of(self, cue: Cue) -> None:
        names = [name for name in cue.names if name in self.situation.everyone]
        slots = dict(cue.slots)
        if not slots:  # "Ann, you too"
            if not (last := self.talk.rolls.latest(lambda roll: roll.firm)):
                return
            slots = dict(last.slots)
        elif what(slots) is None and (in_hand := self._in_hand(names)):
            slots, names = in_hand.slots | slots, names or [in_hand.roller] * in_hand.sure  # type: ignore[list-item]
        if self.player and not names and cue.role != "maybe":
            names = [self.player]
        if cue.role == "call" and not (names or self.player) and self._renames_what_we_rolled(cue):
            return
        group = "" if self.player else cue.group
        rollers: list[str | None] = [*self._with_the_group(group, names)]
        for name in rollers or [None]:
            roller = name or (None if group else self._presumed(slots))
            roll = WaitingRoll(
                slots, roller, self._standing(cue, slots, name), self.now, sure=name is not None
            )
            roll.group = bool(group) and name is None
            if not self._repeats(roll):
                firm, roll = roll.firm, self.talk.rolls.add(roll)
                self.done.noted = "That waits for the MC's word."
                if firm:
                    self._waits(roll)

    def _renames_what_we_rolled(self, cue: Cue) -> bool:
        """ "Give me a Sneak. No, this will be a Climb" is one roll, though we were quick with the dice."""
        fresh = [made for made in self.talk.made if self.now <= made.at + _NEXT_BREATH]
        if self.situation.real_dice or cue.ordered or cue.score < _SURE_CALL or "move" not in cue.slots:
            return False
        for made in (each for each in fresh if each.move != cue.slots["move"]):
            self.done.commands.append(Intent.open("correct", {"roller": made.roller, **cue.slots}))
        return bool(self.done.commands)

    def _with_the_group(self, group: str, names: list[str]) -> list[str]:
        """Each of a group who is not named answers for themselves, unless we throw for all."""
        if not group or len(names) > 1:
            return names
        everyone = group == "all" and not (names or self.situation.real_dice)
        return list(self.situation.everyone) if everyone else []

    def _standing(self, cue: Cue, slots: dict[str, Any], name: str | None) -> Standing:
        """Only the MC calls for another's roll. A player who calls for their own is asking."""
        if cue.score < _SUGGESTED:
            return "mentioned"
        if cue.role in ("maybe", "made") or (self.player and name != self.player):
            return "likely"
        if self.player and what(slots) is None and not self.turn.called:
            return "likely"  # "So that's Strength?" is about some move that we missed.
        if cue.role == "ask" and self.turn.speaker != MC:
            return "asked"
        if cue.score < (0 if self.situation.real_dice else _SURE_CALL):
            return "likely"
        if self.situation.real_dice or self.turn.called:
            return "called"
        ours_to_roll = cue.role == "will" if self.player else cue.role == "call"
        return "called" if ours_to_roll else "asked" if self.turn.speaker != MC else "likely"

    def _in_hand(self, names: list[str]) -> WaitingRoll | None:
        whose = names or filter(None, [self.player])
        fitting = {None, *whose}
        return self.talk.rolls.latest(
            lambda roll: (
                (roll.firm or (roll.standing != "mentioned" and self.now <= roll.at + _IN_HAND))
                and (len(fitting) == 1 or not roll.sure or roll.roller in fitting)
            )
        )

    def _presumed(self, slots: dict[str, Any]) -> str | None:
        """Whoever has just asked for that very move, or else whom the MC is talking with."""
        asker = self.talk.rolls.latest(lambda roll: roll.sure and roll.what == what(slots) and not roll.firm)
        partners = self.talk.partners
        if asker and self.now <= asker.at + _IN_HAND:
            return asker.roller
        return partners.likeliest() if self.situation.real_dice else partners.clear()

    def _repeats(self, roll: WaitingRoll) -> bool:
        """Whether it is the roll that was just made, being talked over."""
        same = [made for made in self.talk.made if made.move == roll.slots.get("move")]
        if roll.slots.get("again") or roll.slots.get("intent") or not same:
            return False
        theirs = [made.at for made in same if made.roller == (roll.roller or same[-1].roller)]
        since = self.now - max(theirs, default=-inf)
        # With our dice, what is new in a call that comes again amends its roll.
        amends = roll.firm and roll.roller and since <= _SAME_CALL and not self.situation.real_dice
        return not amends and since <= (_SAME_CALL if roll.firm and self.situation.real_dice else _SAME_ROLL)

    def _waits(self, roll: WaitingRoll) -> None:
        self.talk.other_roll = -inf
        if self.situation.real_dice:
            self.done.waits = roll
            return
        # If we must ask who rolls, a player may yet answer with their own number.
        self.talk.rolls.drop(lambda each: each is not roll or roll.roller)
        roll.group, roll.standing = True, "unclaimed"
        self._command(roll, roll.roller, {})

    def _answered(self, cue: Cue) -> None:
        """The MC's "sure", "no" or "go ahead and roll"."""
        go_ahead = cue.role == "roll"
        roll = self.talk.rolls.latest(
            lambda roll: (
                self.now <= roll.at + (_IN_HAND if go_ahead else _ASSENT)
                and (roll.standing == "asked" or (go_ahead and self.situation.real_dice))
            )
        )
        if roll is None or any(each.rolls for each in self.turn.reading.cues):
            return
        if cue.role == "no":
            roll.standing = "likely"
        elif self.situation.real_dice or cue.score >= _SURE_CALL:
            roll.standing, roll.at = roll.standing if roll.firm else "called", self.now
            self._waits(roll)

    def _amended(self, cue: Cue) -> None:
        roll = self._in_hand(list(cue.names))
        if roll and not (self.player and roll.sure and roll.roller != self.player):
            roll.slots, roll.at = roll.slots | cue.slots, self.now
            if roll.firm and self.situation.real_dice and not self.turn.reading.intent:
                self.done.waits = roll

    def _withdrawn(self, cue: Cue) -> None:
        roll = self.talk.rolls.latest(
            lambda roll: (
                what(cue.slots) in (None, roll.what)
                and self.player in (None, roll.roller)
                and (not cue.names or roll.roller in cue.names)
            )
        )
        self.talk.rolls.drop(lambda each: each is roll)
        self.done.noted = "That roll is called off." if roll else self.done.noted
        if roll and roll is self.done.waits:
            self.done.waits = None
        if (
            roll
            and roll.roller in self.situation.rolling
            and roll.roller == next(reversed(self.situation.rolling))
        ):
            self.done.commands.append(Intent.open("cancel", {}))

    # Results.

    def _result(self, cue: Cue) -> None:
        name = next(iter(cue.names), self.player)
        roll = self._answers(name)
        if not self.situation.real_dice:
            self._count_own_number(cue)
            roll = roll if self._has_its_move() or (roll and roll.firm and name) else None
        roll = roll if roll and self._is_believable(cue, roll, name) else None
        if roll is None or (self._just_said(cue) and not (self.player and self._is_due(roll, name))):
            self.done.spent = "that result was just given" if self._just_said(cue) else ""
            return
        if self.now <= self.talk.other_roll + _OTHER_ROLL and not self._has_its_move():
            self.talk.other_roll = -inf
            return
        roller = roll.roller if roll.sure or not name else name
        roller = roller or (None if roll.group else self.talk.partners.clear())
        self.done.waits = None
        self.talk.rolls.drop(lambda each: each is roll and not roll.group)
        self._command(roll, roller, cue.slots)

    def _is_believable(self, cue: Cue, roll: WaitingRoll, name: str | None) -> bool:
        """The less firm the call, or the odder the number, the more plainly it must be a result."""
        usual = cue.slots.get("total", 7) in _USUAL_TOTALS and len(cue.slots.get("dice", ())) < 3
        if roll.firm:
            return (
                usual
                or self.turn.called
                or (roll.roller in (name, None) if name else roll.standing == "prompted")
            )
        from_its_roller = bool(self.player) or self._has_its_move()
        return bool(roll.what and usual and from_its_roller and cue.score >= _UNCALLED_RESULT)

    def _has_its_move(self) -> bool:
        return any(cue.rolls and cue.role != "maybe" for cue in self.turn.reading.cues)

    def _is_due(self, roll: WaitingRoll, name: str | None) -> bool:
        return roll.firm and (roll.group or roll.roller == name)

    def _answers(self, name: str | None) -> WaitingRoll | None:
        """The roll that a number is for: the giver's own, or else one that may be anybody's."""
        own = any(cue.own for cue in self.turn.reading.cues)

        def rank(roll: WaitingRoll) -> float:
            theirs = name is None or roll.roller == name
            if name in roll.answered or (roll.sure and not theirs and (own or name != self.player)):
                return 0
            if roll.sure and not theirs:  # a player may read out another's dice
                return 1 if roll.firm and self.now <= roll.at + _IN_HAND else 0
            return 2 + (roll.at == self.now) * 4 + roll.firm + (theirs or roll.group) * 1.5

        best = max(self.talk.rolls, key=rank, default=None)
        return best if best and rank(best) else None

    def _just_made(self, cue: Cue) -> Made | None:
        fitting = {*cue.names} or {*filter(None, [self.player])}
        theirs = (made for made in reversed(self.talk.made) if not fitting or made.roller in fitting)
        made = next(theirs, None)
        return made if made and self.now <= made.at + _ECHO else None

    def _just_said(self, cue: Cue) -> bool:
        recent = (made for made in self.talk.made if self.now <= made.at + _ECHO)
        return any(made.total == cue.slots.get("total") for made in recent)

    def _corrected(self, cue: Cue, made: Made) -> None:
        if made.total == cue.slots.get("total"):
            self.done.spent = "that result was just given"
        elif cue.score >= _SURE_RESULT and self.situation.real_dice:
            self.done.commands.append(Intent.open("correct", {"roller": made.roller, **cue.slots}))

    def _count_own_number(self, cue: Cue) -> None:
        if self.player and self._just_made(cue) and not self._just_said(cue):
            self.talk.own_numbers += 1
            self.done.own_dice = self.talk.own_numbers == _OWN_NUMBERS

    def _command(self, roll: WaitingRoll, name: str | None, result: dict[str, Any]) -> None:
        slots = roll.slots | result
        intent = slots.pop("intent", "move" if "move" in slots else "roll")
        asked = self.situation.rolling.get(name or "")
        if result and asked is not None and what(asked) == roll.what:
            self.done.commands.append(
                Intent.open("amend", _without(slots, "move", "again") | {"roller": name})
            )
            return
        if slots.get("move") in self.situation.amending and "target" not in slots:
            others = (made.roller for made in reversed(self.talk.made) if made.roller != name)
            slots |= {"target": target} if (target := next(others, None)) else {}
        # A number for a new call is a new roll, however soon it comes.
        again = result and any(m.roller == name and self.now <= m.at + _SAME_ROLL for m in self.talk.made)
        slots |= {"again": True} if again and intent in ROLLS else {}
        self.done.commands.append(Intent.open(intent, ({"character": name} if name else {}) | slots))


def _without(slots: dict[str, Any], *names: str) -> dict[str, Any]:
    return {slot: value for slot, value in slots.items() if slot not in names}
