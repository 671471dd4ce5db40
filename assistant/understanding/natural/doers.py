"""Whom a clause is for."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.understanding.natural.clause import Clause
from assistant.understanding.natural.english import is_ing, is_third_person
from assistant.understanding.natural.line import STOP, Line
from assistant.understanding.natural.people import (
    SUBJECT,
    People,
    everyone_named,
    is_object,
    is_spoken_to,
    strangers,
)
from assistant.understanding.situation import Situation

Names = tuple[str, ...]

# How many words may stand between the only name in a line and a roll, or a change, that names nobody.
_NEAR_A_ROLL, _NEAR_A_CHANGE = 12, 4


@dataclass
class Doers:
    line: Line
    clauses: Sequence[Clause]
    situation: Situation
    called: bool
    last: Names = ()  # of the clause before

    def of(self, clause: Clause) -> Names | None:
        """Nobody, if that is to be asked; None, if it is about someone who has no sheet."""
        names = self._of(clause)
        if names and (spared := self.line.at("sparing", clause.end)):
            names = tuple(name for name in names if name not in spared[0].slots["spared"].names)
            clause.end = spared[0].end
        return names

    def _of(self, clause: Clause) -> Names | None:
        line = self.line
        given = SUBJECT if SUBJECT in clause.slots.values() else clause.slots.get("character")
        if isinstance(given, str):
            return (given,)
        if (clause.heart.template and given is None) or "clock" in clause.slots:
            return ()
        people = clause.subject if given in (None, SUBJECT) else given
        if clause.form == "blow" and not people:
            return () if line.ending("who", clause.heart.start) and line.is_edge(clause.end) else None
        recipient = clause.slots.get("for")
        # In "Ann, roll it for Bo" it is Ann who rolls.
        on_behalf = recipient and recipient.named and clause.form == "verb" and self._hailed(clause)
        if recipient and not on_behalf and not (people and people.named):
            people = recipient
        if people and people.named:
            return self._listed(clause, people)
        if people and people.names:
            spoken_to = self._hailed(clause)
            clause.unsure |= len(spoken_to) != 1
            return (*(name for each in spoken_to[:1] for name in each.names), *people.names)
        if people and people.pronoun != "you":
            return self._by_pronoun(clause, people)
        verbs = (at for at in range(clause.lead.start, clause.heart.end) if not line.at("adverb", at))
        if not people and clause.form == "verb" and is_third_person(line.word(next(verbs, -1))):
            return self.last or self._earlier_subject(clause) or None
        return self._addressed(clause, people or next((p for p in clause.hailed if not p.named), People()))

    def _listed(self, clause: Clause, people: People) -> Names:
        clause.unsure |= people.vague
        return people.listed(self.situation)

    def _addressed(self, clause: Clause, you: People) -> Names | None:
        """Who "you" is, whether it is said or only understood."""
        line, hailed = self.line, self._hailed(clause)
        carried_on = self.last and hailed and hailed[0].end <= clause.start and hailed[0] not in clause.hailed
        if hailed and not (
            carried_on and any(hailed[0].end <= c.end <= clause.heart.start for c in self.clauses)
        ):
            names = self._listed(clause, hailed[0])
            rivals = any(set(other.listed(self.situation)) != set(names) for other in hailed[1:])
            rivals |= len(names) == 1 and any(
                each.everyone and each.end <= clause.start for each in everyone_named(line)
            )
            too_few = (you.everyone or you.number < 0) and len(names) < 2
            clause.unsure |= rivals or too_few or you.vague or (you.number > 0 and you.number != len(names))
            return names
        clause.unsure |= bool(hailed) and set(hailed[0].listed(self.situation)) != set(self.last)
        if you.everyone:
            return self._listed(clause, you)
        if names := self.last or self._earlier_subject(clause):
            clause.unsure |= you.number not in (0, len(names))
            return names
        if (shared := self._sharing(clause)) is not None:
            return self._listed(clause, shared)
        if line.within("all_round", clause.heart.start, clause.end):
            return self.situation.everyone
        if not clause.tells and not clause.heart.template and (names := self._only_name(clause)):
            clause.unsure |= you.number not in (0, len(names))
            return names
        to_you = (clause.form == "verb" or you.pronoun == "you") and not (
            clause.is_roll or you.number or line.all("name")
        )
        if to_you and self.situation.addressee:
            return (self.situation.addressee,)
        if clause.form == "whole" or (clause.form == "noun" and not clause.is_roll and not self.called):
            return None
        plain_call = clause.is_roll and not (clause.needs or clause.tells or line.all("name"))
        clause.unsure |= not (self.called or plain_call)
        return ()

    def _sharing(self, clause: Clause) -> People | None:
        """Whom the next clause is for, in "a scar and a coin for Ann"."""
        for other in self.clauses:
            joined = other.start == clause.end and self.line.word(clause.end) == "and"
            people = other.slots.get("character")
            if joined and clause.form == other.form == "noun" and isinstance(people, People) and people.named:
                return people
        return None

    def _hailed(self, clause: Clause) -> list[People]:
        """Those who are spoken to: beside the clause if any are, or else anywhere, the nearest first."""
        if beside := [people for people in clause.hailed if people.named]:
            return beside
        line = self.line
        later = [
            p for c in self.clauses if c.heart.start > clause.heart.start for p in (c.subject, *c.hailed)
        ]
        free = [
            people
            for people in everyone_named(line)
            if is_spoken_to(line, people)
            and people not in clause.slots.values()
            and not any(other.heart.start <= people.start < other.heart.end for other in self.clauses)
        ]
        free = [people for people in free if people not in later] or ([] if self.last else free)
        first, last = line.back_to(clause.heart.start, STOP), line.on_to(clause.end, STOP)
        near = [people for people in free if first <= people.start < last] or free
        return [people for people in near if people.end <= clause.start][::-1] or near

    def _earlier_subject(self, clause: Clause) -> Names:
        """The one subject of what came before: "Ann creeps up, and strikes"."""
        line = self.line
        subjects = [
            people
            for people in everyone_named(line)
            if (people.named or people.everyone)
            and people.end <= clause.heart.start
            and (line.ending("hails", people.start) or line.word(people.start - 1) == "as")
            and (line.word(people.end) != "s" or _is_verb(line, people.end + 1))
        ]
        # When a foe acts and "you" must roll, it is not the foe who does.
        if not is_third_person(line.words[clause.heart.start]):
            subjects = [people for people in subjects if self.situation.foes.isdisjoint(people.names)]
        return self._listed(clause, subjects[0]) if len(subjects) == 1 else ()

    def _only_name(self, clause: Clause) -> Names:
        """The one who was just dealt with: "it swings at Ann, so make a roll". A name in a reason is not."""
        line = self.line
        named = [p for p in everyone_named(line) if p.names and self.situation.foes.isdisjoint(p.names)]
        if len(named) != 1:
            return ()
        (people,) = named
        owns = line.word(people.end) == "s" and not line.at("their_turn", people.end)
        explains = line.within("aiding_words", line.back_to(people.start), people.start)
        near = 0 <= clause.start - people.end <= (_NEAR_A_ROLL if clause.is_roll else _NEAR_A_CHANGE)
        return self._listed(clause, people) if near and not owns and not explains else ()

    def _by_pronoun(self, clause: Clause, people: People) -> Names | None:
        line, situation = self.line, self.situation
        earlier = [each for each in everyone_named(line) if each.named and each.end <= people.start]
        if people.pronoun == "they" and earlier and len(group := earlier[-1].listed(situation)) > 1:
            return group
        if people.number:
            return situation.recent if len(situation.recent) == people.number else None
        in_line = [name for each in earlier for name in each.listed(situation)]
        fitting = situation.called(people.pronoun, in_line)
        if not fitting and len(set(in_line)) == 1 and not is_object(line, earlier[0]):
            fitting = situation.called("they", in_line)  # a sheet that gives no pronoun rules none out
        fitting = fitting or situation.called(people.pronoun, situation.recent)
        # In "the guard turns, and he takes two" it is the guard who does.
        stranger = bool(strangers(line, people.start))
        if len(fitting) == 1:
            # Loose words need a name to go with them: "ten damage to him", "stake him".
            loose = (clause.heart.template and clause.form != "verb") or "loose" in clause.slots
            clause.unsure |= bool(loose) and not self.called
            # "Bo, he takes two from your blow" is said to Bo, of someone else.
            to_them = any(fitting[0] in each.names and is_spoken_to(line, each) for each in earlier)
            clause.unsure |= to_them and not {"you", "your"}.isdisjoint(line.words)
            clause.unsure |= stranger or (
                people.pronoun == "they" and len(situation.recent) > 1 and not in_line
            )
            return (fitting[0],)
        clause.unsure |= not self.called
        return None if stranger or clause.tells else ()


def _is_verb(line: Line, at: int) -> bool:
    """Whether the 's before this word is "is" or "has"."""
    return is_ing(line.word(at)) or line.any_at(at, "preposition", "past", "got", "determiner", "adverb")
