"""Who is named in a line: one character, several, everyone, or a pronoun."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.understanding.natural.line import Found, Line
from assistant.understanding.situation import Situation
from assistant.understanding.words import is_common

_NEAR_TIE = 0.05


class People(NamedTuple):
    start: int = 0
    end: int = 0
    names: tuple[str, ...] = ()  # with `everyone`, those left out
    pronoun: str = ""  # with names, "you and Ann"
    everyone: bool = False
    number: int = 0  # "both of you"; -1 for "you guys"
    vague: bool = False  # "everyone in the car", or a name that could be either of two

    @property
    def named(self) -> bool:
        """Whether the words say who they are, with no pronoun left to work out."""
        return bool(self.names and self.everyone) or (not self.pronoun and bool(self.names or self.everyone))

    def listed(self, situation: Situation) -> tuple[str, ...]:
        if self.everyone:
            return tuple(name for name in situation.everyone if name not in self.names)
        return self.names


SUBJECT = People()  # stands in a slot for whoever the clause turns out to be about


def people_at(line: Line, kind: str, at: int) -> list[Found]:
    return [
        Found(at, people.end, {"value": people}, cost)
        for people, cost in _scan(line).get(at, ())
        if kind == "who" or (people.everyone if kind == "all" else people.pronoun == "you")
    ]


def everyone_named(line: Line) -> list[People]:
    return [found[0][0] for found in _scan(line).values()]


def strangers(line: Line, end: int) -> list[Found]:
    """Mentions of people who have no sheet: "the guard"."""
    found = line.within("someone", 0, end)
    return [
        each for each in found if not any(line.ending(kind, each.end) for kind in ("name", "track", "rolled"))
    ]


def is_object(line: Line, people: People) -> bool:
    """Whether something is done to these people: "he fires at Ann", "he grabs Ann, so"."""
    if line.ending("hails", people.start):
        return False
    if line.ending("governs", people.start):
        return True
    return line.is_edge(people.end) and people.end < line.size


def is_spoken_to(line: Line, people: People) -> bool:
    """Whether a name stands by itself, and is neither the subject nor the object of anything."""
    alone = line.any_at(people.end, "edge", "joins", "because", "aside", "subject_word", "supposing", "extra")
    # With no commas to go by, a name at the very end is called out if what comes before it is complete.
    if people.end == line.size and not line.ending("hails", people.start):
        return people.named and not line.back_to(people.start) and bool(line.ending("complete", people.start))
    return people.named and alone and not is_object(line, people)


def _scan(line: Line) -> dict[int, list[tuple[People, float]]]:
    if "people" not in line.memo:
        found: dict[int, list[tuple[People, float]]] = {}
        at = 0
        while at < line.size:
            if here := list(_starting(line, at)):
                found[at] = here
            at = here[0][0].end if here else at + 1
        line.memo["people"] = found
    scanned: dict[int, list[tuple[People, float]]] = line.memo["people"]
    return scanned


def _starting(line: Line, at: int) -> Iterator[tuple[People, float]]:
    if everyone := line.at("everyone", at):
        end, pronoun = everyone[0].end, everyone[0].slots.get("pronoun", "")
        end = next((found.end for found in line.at("including", end)), end)
        for link in line.at("but_not", end):
            if left_out := _names(line, link.end, start=at):
                yield left_out[0]._replace(start=at, everyone=True), left_out[1]
                return
        if line.word(end) == "else" and (earlier := line.within("name", 0, at)):
            yield People(at, end + 1, tuple(name.slots["character"] for name in earlier), everyone=True), 0.0
            return
        vague = not line.is_edge(end) and line.any_at(end, "some_only", "but_not")
        vague |= bool(line.at("excepting", end))  # a name that was not made out
        yield People(at, end, (), pronoun, everyone=True, vague=vague), 0.0
    elif foes := [each for each in line.at("foes", at) if line.at("undergoing", _past_each(line, each.end))]:
        # Only for what they undergo: "the guards hit Ann" is not a blow from each.
        yield People(at, _past_each(line, foes[0].end), foes[0].slots["foe_group"]), foes[0].cost
    elif named := _names(line, at + (line.word(at) == "both")):
        yield named[0]._replace(start=at), named[1]
    else:
        for found in line.at("pronoun", at):
            count = -1 if found.slots.get("several") else found.slots.get("count", 0)
            joined = line.word(found.end) == "and" and not line.is_edge(found.end) and not count
            others = _names(line, found.end + 1) if joined and line.words[at] == "you" else None
            if others and not line.at("singular", others[0].end):
                yield others[0]._replace(start=at, pronoun="you"), others[1]
            if count != 1:
                yield People(at, found.end, (), found.slots["pronoun"], number=count), 0.0


def _past_each(line: Line, at: int) -> int:
    return at + (line.word(at) in ("all", "each", "both"))


def _names(line: Line, at: int, start: int | None = None) -> tuple[People, float] | None:
    """A run of names, up to one that is the subject of a clause of its own. "Everyone but" may `start` it."""
    if not (found := line.at("name", at)):
        return None
    run, joined = [found], False
    opens = bool(line.ending("hails", at if start is None else start))
    while True:
        end = run[-1][0].end
        links = [found for found in line.at("and_also", end) if line.at("name", found.end)]
        link, following = bool(links), line.at("name", links[0].end if links else end)
        if not following or (not link and (joined or _is_doubtful(line, following[0]))):
            break
        own_clause = line.at("singular", following[0].end) and not line.is_edge(following[0].end)
        if (own_clause and not (link and opens)) or (
            not opens and len(run) == 1 and not _is_list(line, end, link)
        ):
            break
        # In "roll it, Ann, and Bo, make yours" each name has an order of its own.
        after_one = len(run) == 1 and line.ending("ordered", at) and line.is_edge(end)
        if after_one and link and line.at("an_order", following[0].end):
            break
        run.append(following)
        joined = link
    names = tuple(dict.fromkeys(each[0].slots["character"] for each in run))
    tied = any(
        other.end == first.end and other.slots != first.slots and other.cost - first.cost < _NEAR_TIE
        for first, *others in run
        for other in others
    )
    end = run[-1][0].end
    # "Ann and Bob", where Bob has no sheet, is not Ann alone.
    beside = [place for place, link in ((at - 2, at - 1), (end + 1, end)) if line.word(link) == "and"]
    tied |= any(_is_a_stranger(line, place) for place in beside)
    tied |= line.word(end) == "or" and bool(line.at("name", end + 1))
    tied |= line.word(at - 1) == "or" and bool(line.ending("name", at - 1))
    return People(at, end, names, vague=tied), sum(each[0].cost for each in run)


def _is_a_stranger(line: Line, at: int) -> bool:
    if not line.word(at) or line.ending("name", at + 1) or line.at("name", at) or line.at("singular", at + 1):
        return False
    capital = line.text[line.tokens[at].word.start].isupper()
    ours = (
        line.ending("rolled", at + 1)
        or line.ending("track", at + 1)
        or line.any_at(at, "rolled", "track", "aside")
    )
    return (
        capital and not ours and (not is_common(line.words[at]) or line.is_edge(at) != line.is_edge(at + 1))
    )


def _is_doubtful(line: Line, name: Found) -> bool:
    return name.cost > _NEAR_TIE or (is_common(line.words[name.start]) and not line.is_edge(name.start))


def _is_list(line: Line, at: int, link: bool) -> bool:
    """After an object, whether more names are objects too: "from Ann, Bo and Cy", not "at Ann, Bo"."""
    if link:
        return not line.is_edge(at)
    second = line.at("name", at)[0].end
    return bool(line.at("name", second + (line.word(second) == "and")))
