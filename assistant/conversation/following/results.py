"""How a number finishes a roll, or corrects one."""

import re
from math import inf

from assistant.conversation.following.talk import ROLLS, Made
from assistant.conversation.following.turns import ECHO, IN_HAND, Follower
from assistant.conversation.following.waiting import WaitingRoll
from assistant.understanding import Cue, Intent

# The least chance, by the model, that a number is a result: from the roller of a firm call, from anyone else,
# and with no firm call. Lower ones record more rolls, and make more wrong ones.
_DUE, _OFFERED, _UNCALLED = 0.5, 0.7, 0.9
_USUAL_TOTALS, _MODIFIERS = range(2, 17), range(1, 5)
_SO = re.compile(r"(?i)\bso\b")
_OTHER_ROLL = 60.0  # seconds for which the next number belongs to the damage that was called for
_ANSWER = 10.0  # and for which it answers "how many?"
_OWN_NUMBERS = 3  # of the table's, after rolls of ours, before we ask about the dice
_HEARD_ALREADY = "that result was just given"


class Results(Follower):
    def given(self, cue: Cue) -> None:
        if cue.role == "fix" and (made := self._just_made(cue)):
            self._corrects(cue, made)
            return
        if self.now <= self.talk.counted + _ANSWER and not cue.explicit:
            self.talk.counted, self.done.spent = -inf, "that answers a question"
            return
        name = next(iter(cue.names), self.player)
        roll = self._answered(name)
        if not self.real_dice:
            self._count_own_number(cue, roll)
            roll = roll if self._names_its_move() or (roll and roll.firm and name) else None
        due = roll and roll.firm and self.player and (roll.group or roll.roller == name)
        if self._is_an_echo(cue) and not due:
            self.done.spent = _HEARD_ALREADY
        elif roll and self._is_believable(cue, roll, name):
            self._finishes(cue, roll, name)
        elif not roll and (made := self._just_made(cue)) and self._sums_up(cue, made):
            self._corrects(cue, made)

    def other_roll(self, cue: Cue) -> None:
        """Damage takes the next number. A spell or an attack may be the move that was called for."""
        self.talk.other_roll = self.now if cue.slots.get("apart") else self.talk.other_roll
        self.talk.rolls.drop(lambda roll: roll.loose)

    def aside(self, cue: Cue) -> None:
        """Talk that the next numbers may belong to."""
        if cue.role == "counts":
            self.talk.counted = self.now
        else:
            self.talk.recalled = self.now

    def _finishes(self, cue: Cue, roll: WaitingRoll, name: str | None) -> None:
        if self.now <= self.talk.other_roll + _OTHER_ROLL and not self._names_its_move():
            self.talk.other_roll = -inf
            return
        roller = roll.roller if roll.sure or not name else name
        self.done.waits = None
        self.talk.rolls.drop(lambda each: each is roll and not roll.group)
        self.make(roll, roller or (None if roll.group else self.talk.partners.clear()), cue.slots)

    def _corrects(self, cue: Cue, made: Made) -> None:
        if made.total == cue.slots.get("total"):
            self.done.spent = _HEARD_ALREADY
        elif cue.score >= _OFFERED and self.real_dice and self._can_be_told_apart(made):
            move = {"move": made.move} if made.move else {}  # or the number could mend a later mark
            self.done.commands.append(Intent.open("correct", {"roller": made.roller, **move, **cue.slots}))

    def _can_be_told_apart(self, made: Made) -> bool:
        return bool(made.move or (self.situation.last and self.situation.last.name in ROLLS))

    def _sums_up(self, cue: Cue, made: Made) -> bool:
        """ "I rolled a seven. Plus my two, so I got a nine": the first number was only the dice."""
        more = cue.slots.get("total", 0) - made.total
        of_damage = self.now <= self.talk.other_roll + _OTHER_ROLL
        return bool(self.player and _SO.search(self.turn.heard)) and more in _MODIFIERS and not of_damage

    def _answered(self, name: str | None) -> WaitingRoll | None:
        """The roll that a number is for: the giver's own, or else one that may be anybody's."""
        of_oneself = any(cue.own for cue in self.turn.reading.cues)

        def rank(roll: WaitingRoll) -> float:
            theirs = name in (None, roll.roller)
            if name in roll.answered:
                return 0
            if roll.sure and not theirs:  # a player may read out another's dice
                reads_out = name == self.player and not of_oneself
                return reads_out and roll.firm and self.now <= roll.at + IN_HAND
            return 2 + (roll.at == self.now) * 4 + roll.firm + (theirs or roll.group) * 1.5

        best = max(self.talk.rolls, key=rank, default=None)
        return best if best and rank(best) else None

    def _is_believable(self, cue: Cue, roll: WaitingRoll, name: str | None) -> bool:
        """The less firm the call, or the odder the number, the more plainly it must be a result."""
        usual = cue.slots.get("total", 7) in _USUAL_TOTALS and len(cue.slots.get("dice", ())) < 3
        if roll.firm and self.turn.called:
            return True
        # Two is a modifier, or the start of "two d six", far more often than it is a total.
        if cue.slots == {"total": 2} and not cue.explicit and roll.standing != "prompted":
            return False
        # The table may have read the dice in silence and moved on.
        stale = self.now > roll.at + IN_HAND and not cue.explicit
        if stale and not (self.player and self.player == roll.roller and cue.score >= _UNCALLED):
            return False
        if roll.firm and (roll.roller in (name, None) if name else roll.standing == "prompted"):
            return cue.score >= (_DUE if usual else _OFFERED)
        if not (usual and (roll.firm or (roll.what and self.now > self.talk.recalled + ECHO))):
            return False
        if roll.firm or (name and roll.roller == name and roll.standing != "mentioned"):
            return cue.score >= _OFFERED
        return cue.score >= _UNCALLED and bool(self.player or self._names_its_move())

    def _names_its_move(self) -> bool:
        reading = self.turn.reading
        read_whole = reading.intent and "move" in reading.intent.slots and not reading.unsure
        return bool(read_whole) or any(cue.rolls and cue.role != "maybe" for cue in reading.cues)

    def _just_made(self, cue: Cue) -> Made | None:
        whose = cue.names or [*filter(None, [self.player])]
        theirs = [made for made in self.talk.since(self.now - ECHO) if not whose or made.roller in whose]
        return theirs[-1] if theirs else None

    def _is_an_echo(self, cue: Cue) -> bool:
        return any(made.total == cue.slots.get("total") for made in self.talk.since(self.now - ECHO))

    def _count_own_number(self, cue: Cue, roll: WaitingRoll | None) -> None:
        was_ours_to_throw = self._just_made(cue) or (roll and roll.firm)
        if self.player and cue.score >= _OFFERED and was_ours_to_throw and not self._is_an_echo(cue):
            self.talk.own_numbers += 1
            if not (roll or self.talk.asked_about_dice) and self.talk.own_numbers >= _OWN_NUMBERS:
                self.done.own_dice = self.talk.asked_about_dice = True
