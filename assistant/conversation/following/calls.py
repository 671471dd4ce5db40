"""How a roll comes to wait: it is suggested, asked for, called, agreed to, amended or withdrawn."""

from math import inf
from typing import Any

from assistant.conversation.following.partners import MC
from assistant.conversation.following.talk import ROLLS
from assistant.conversation.following.turns import IN_HAND, SURE, Follower, without
from assistant.conversation.following.waiting import Standing, WaitingRoll, what
from assistant.understanding import Cue, Intent

# Seconds.
_NEXT_BREATH = 6.0  # for the MC to think better of a call, or to answer straight away
_ASSENT = 14.0  # for the MC to say yes or no
_SAME_CALL = 20.0  # a call that comes so soon after its roll is that roll
_SAME_ROLL = 45.0  # the same, for words that are looser than a call
# Chances, by the model.
_SUGGESTED = 0.3  # below which a move is only talked about
_EVEN = 0.5


class Calls(Follower):
    def spoken_of(self, cue: Cue) -> None:
        names = [name for name in cue.names if name in self.situation.everyone]
        slots = dict(cue.slots)
        if not slots:  # "Ann, you too"
            if not (last := self.talk.rolls.latest(lambda roll: roll.firm)):
                return
            slots = dict(last.slots)
        elif what(slots) is None and (in_hand := self._in_hand(names)):
            slots = in_hand.slots | slots
            names = names or ([in_hand.roller] if in_hand.roller and in_hand.sure else [])
        if self.player and not names and cue.role != "maybe":
            names = [self.player]
        if not names and self._renames_what_we_rolled(cue):
            return
        group = "" if self.player else cue.group
        for name in self._rollers(group, names):
            roller = name or (None if group else self._presumed(slots))
            standing = self._standing(cue, slots, name)
            new = WaitingRoll(
                slots, roller, standing, self.now, sure=bool(name), group=bool(group and not name)
            )
            if not self._repeats(new, cue.explicit):
                roll, self.done.noted = self.talk.rolls.add(new), "That waits for the MC's word."
                if new.firm:
                    self._called(roll)

    def answered(self, cue: Cue) -> None:
        """The MC's "sure", "no" or "go ahead and roll"."""
        go_ahead = cue.role == "roll"

        def awaits_it(roll: WaitingRoll) -> bool:
            open_to_it = roll.standing == "asked" or (
                go_ahead and self.real_dice and roll.standing != "mentioned"
            )
            return open_to_it and self.now <= roll.at + (IN_HAND if go_ahead else _ASSENT)

        roll = self.talk.rolls.latest(awaits_it)
        if roll is None or self.player or any(each.rolls for each in self.turn.reading.cues):
            return
        if cue.role == "no":
            roll.standing = "likely"
        elif self.real_dice or cue.score >= (_EVEN if self.now <= roll.at + _NEXT_BREATH else SURE):
            roll.standing, roll.at = roll.standing if roll.firm else "called", self.now
            self._called(roll)

    def amended(self, cue: Cue) -> None:
        roll = self._in_hand(list(cue.names))
        if roll and not (self.player and roll.sure and roll.roller != self.player):
            roll.slots, roll.at = roll.slots | cue.slots, self.now
            # With our dice, only a roll that lacks its score is still waiting.
            answers = roll.standing == "prompted" and cue.score >= SURE and not self.player
            if roll.firm and (self.real_dice or answers) and not self.turn.reading.intent:
                self._called(roll)

    def corrected(self, intent: Intent) -> bool:
        """Whether "actually, make it Sneak" is about a roll that waits, and not the one before it."""
        last = max((made.at for made in self.talk.made), default=-inf)
        roll = self.talk.rolls.latest(
            lambda roll: roll.standing in ("called", "unclaimed") and roll.at >= last
        )
        slots = without(intent.slots, "roller")
        about_a_call = intent.name in ("correct", "amend") and not slots.keys() & {
            "total",
            "dice",
            "track",
            "amount",
        }
        if not (roll and about_a_call):
            return False
        if self.player in (None, roll.roller):
            name = slots.pop("character", None)
            roll.slots, roll.at = roll.slots | slots, self.now
            roll.roller, roll.sure = name or roll.roller, roll.sure or bool(name)
            self._called(roll)
        self.done.spent = "that is another player's roll"
        return True

    def withdrawn(self, cue: Cue) -> None:
        def is_meant(roll: WaitingRoll) -> bool:
            whose = self.player in (None, roll.roller) and (not cue.names or roll.roller in cue.names)
            return whose and what(cue.slots) in (None, roll.what)

        if roll := self.talk.rolls.latest(is_meant):
            self.talk.rolls.drop(lambda each: each is roll)
            self.done.noted = "That roll is called off."
            self.done.waits = None if roll is self.done.waits else self.done.waits
            if [roll.roller] == list(self.situation.rolling)[-1:]:  # we have just asked for its dice
                self.done.commands.append(Intent.open("cancel", {}))
        elif (
            self.turn.speaker == MC
            and not self.real_dice
            and cue.score >= SURE
            and self._has_just_thrown(cue)
        ):
            self.done.commands.append(Intent.open("undo", {}))

    def _has_just_thrown(self, cue: Cue) -> bool:
        last, fresh = self.situation.last, self.talk.since(self.now - _NEXT_BREATH)
        return bool(fresh and last and last.name in ROLLS and what(cue.slots) in (None, fresh[-1].move))

    def _called(self, roll: WaitingRoll) -> None:
        self.talk.other_roll = -inf
        if self.real_dice:
            self.done.waits = roll
            return
        if not (roll.roller or self.turn.speaker or self.turn.called or self._is_a_plain_order(roll)):
            roll.standing = "likely"
            return
        # If we must ask who rolls, a player may yet answer with their own number.
        self.talk.rolls.drop(lambda each: each is not roll or roll.roller)
        roll.standing = "unclaimed"
        self.make(roll, roll.roller, {})

    def _is_a_plain_order(self, roll: WaitingRoll) -> bool:
        """With neither speaker nor roller to go by, it takes this much to ask the table "Who?"."""
        reading = self.turn.reading
        ordered = any(cue.role in ("call", "ask") and cue.explicit for cue in reading.cues)
        return bool(reading.intent) and ordered and roll.what not in self.situation.amending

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
        if self.real_dice:
            return "called"
        if cue.score < SURE:
            return "asked" if self.player and cue.score >= _EVEN else "likely"
        # "We're all sneaking" is only a plan, until the MC takes it up.
        alone = cue.role == "will" and (cue.own or cue.names or cue.explicit)
        if self.turn.called or (alone if self.player else cue.role == "call"):
            return "called"
        return "likely" if self.turn.speaker == MC else "asked"

    def _rollers(self, group: str, names: list[str]) -> list[str | None]:
        """Each of a group who is not named answers for themselves, unless we throw for all."""
        if group == "all" and not (names or self.real_dice):
            return [*self.situation.everyone]
        return [*names] if len(names) > bool(group) else [None]

    def _presumed(self, slots: dict[str, Any]) -> str | None:
        """Whoever has just asked for that very move or alone has it, or else whom the MC is talking with."""
        asker = self.talk.rolls.latest(lambda roll: roll.sure and roll.what == what(slots) and not roll.firm)
        if asker and self.now <= asker.at + IN_HAND:
            return asker.roller
        if len(owners := [name for name, own in self.situation.learnt.items() if what(slots) in own]) == 1:
            return owners[0]
        return self.talk.partners.likeliest() if self.real_dice else self.talk.partners.clear()

    def _in_hand(self, names: list[str]) -> WaitingRoll | None:
        """The roll that a score alone would be for."""
        whose = names or [*filter(None, [self.player])]

        def fits(roll: WaitingRoll) -> bool:
            fresh = roll.firm or (roll.standing != "mentioned" and self.now <= roll.at + IN_HAND)
            return fresh and (not whose or not roll.sure or roll.roller in whose)

        return self.talk.rolls.latest(fits)

    def _repeats(self, roll: WaitingRoll, ordered: bool) -> bool:
        """Whether it is the roll that was just made, being talked over."""
        if roll.what is None and not ordered:  # "So that's Strength"
            return any(made.roller == roll.roller for made in self.talk.since(self.now - _SAME_CALL))
        same = [made for made in self.talk.made if made.move == roll.slots.get("move")]
        if roll.slots.keys() & {"again", "intent"} or not same:
            return False
        theirs = (made.at for made in same if made.roller == (roll.roller or same[-1].roller))
        since = self.now - max(theirs, default=-inf)
        if roll.firm and self.real_dice:
            return since <= _SAME_CALL
        # With our dice, what is new in a call that comes again at once amends its roll.
        if since <= _SAME_CALL:
            return not (roll.firm and roll.roller)
        return since <= _SAME_ROLL and not (roll.firm and ordered)

    def _renames_what_we_rolled(self, cue: Cue) -> bool:
        """ "Give me a Sneak. No, this will be a Climb" is one roll, though we were quick with the dice."""
        doubted = self.turn.reading.intent and cue.role == "maybe" and cue.score >= _EVEN  # "It would be"
        firm = cue.role == "call" and cue.score >= SURE
        if self.real_dice or cue.explicit or not (firm or doubted) or "move" not in cue.slots:
            return False
        for made in self.talk.since(self.now - _NEXT_BREATH):
            if made.move != cue.slots["move"]:
                self.done.commands.append(Intent.open("correct", {"roller": made.roller, **cue.slots}))
        return bool(self.done.commands)
