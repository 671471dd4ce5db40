"""A power's lists: which tier chooses from which, and what Hold buys."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from assistant.book.boons import rolls_in
from assistant.book.clauses import understand
from assistant.book.features import granted, harm_offers
from assistant.book.markdown import Block
from assistant.book.passages import RANGE, Passage, tiers_of
from assistant.book.terms import AMOUNT, CONDITION, COUNT, Data, Terms, given, number, sentences, wording
from assistant.english import plurals

MAX_OPTIONS = 20
_LABEL_WORDS = 12
_FURTHEST = 3  # sentences from a choice to its list
_MOST_CHOICES = 5  # in one paragraph

_KINDS = "complication|question|consequence|drawback|cost|benefit|effect"
_CHOICE = re.compile(
    rf"(?i)(?:\b(?P<verb>choose|pick|select|ask)(?P<s>s)? "
    r"(?:the \w+ |them |any |(?:their|that|the other) player )?(?P<up_to>up to )?"
    r"(?:only |just )?|\b(?=\w+ (?:complication|of the following)[^.(]{0,40}\((?:the )?\w+'s choice\):))"
    rf"(?P<count>{COUNT}|(?P<any>any or all|any number)|an?(?= extra\b| (?:\w+ed )?(?:{_KINDS}|option)))"
    r"(?P<noun>(?: (?!(?:of|from|and|but|as|to|that|for)\b)[a-z]+){0,2})"
)
_ANY_NOUN = re.compile(r"(?i)(options?|questions?|effects?|benefits?|below|above|instead|^)$")
_ALL = re.compile(rf"(?i)(?:^|\b(?:choose|pick|get|take|do) )(both|all( of them| {COUNT})?)( apply)?[.:]?$")
_PRICE = re.compile(r"(?i)(?:spend |costs? |\(|^|for )([2-9]|two|three)(?: hold|(?= to ))")
_AS_WELL = re.compile(r"^[\w ]{0,12}\b(as well|too)[.:]?$")
_TURN = re.compile(r"(?i)\b(but|though|although|however|yet|unless|except|only)\b")


class _Choice(NamedTuple):
    words: str
    pick: int | None  # or as many as there are
    by_mc: bool
    up_to: bool
    kind: str
    vague: bool  # it does not say what kind of thing is chosen
    sure: bool
    extra: bool  # on top of another choice, if there is one


def _choices(text: str) -> list[_Choice]:
    return list(islice(_every_choice(text), _MOST_CHOICES))


def _every_choice(text: str) -> Iterator[_Choice]:
    for sentence in sentences(text):
        for found in _CHOICE.finditer(sentence):
            before, after = sentence[: found.start()].lower(), sentence[found.end("count") :].lower()
            clause = re.split(r"[,;:—(]|\b(?:but|and|then|though)\b", before)[-1]
            named = re.match(rf" (?:of |from )?(?:the |these )?(?:\w+ )?({_KINDS})", after)
            asks = (found["verb"] or "").lower() == "ask"
            kind = "question" if asks else named[1] if named else "option"
            yield _Choice(
                words=found[0],
                pick=None if found["any"] else number(found["count"]),
                by_mc=bool(found["s"]) or not found["verb"] or not _is_yours(clause, before),
                up_to=bool(found["up_to"] or found["any"]),
                kind=kind,
                vague=kind == "question"
                or (bool(_ANY_NOUN.search(found["noun"].strip())) and kind != "complication"),
                sure=not (
                    re.search(r"(^|; |but |and |or )(if|unless|each time|whenever|or)\b", before)
                    or re.search(r"\b(if|unless|spen[dt]|hold|or|not)\b|n't", clause)
                    or re.search(r"\bspen[dt]\b.*\bhold\b.* to $|^\W*\(on an? ", before)
                    or re.match(r"( \w+)? \(on an? ", after)
                    or re.match(r"( \w+)?,? ?\(?(per\b|for (each|every)|or (\d|two|three))", after)
                    or re.match(r"( \w+)?,? ?\(?(plus\b|\+)(?!( \w+){0,2} (reaction|move)\b)", after)
                    or re.search(r"\b(additional|more)\b", found["noun"])
                ),
                extra="extra" in found["noun"],
            )


def _is_yours(clause: str, before: str) -> bool:
    """An order is to the roller. A bare "must" is to whomever the sentence is about."""
    subject = [word for word in clause.split() if word not in ("also", "instead", "only", "still")]
    if subject and subject[0] in ("must", "may", "can", "have", "has", "get", "gets"):
        subject = before.split()
    return subject[:1] in ([], ["you"], ["you'll"], ["may"])


class Lists:
    """Each list is named as it is first chosen from."""

    def __init__(self, terms: Terms, found: Sequence[Passage]) -> None:
        self._terms, self._found = terms, found
        self._listed = [at for at, each in enumerate(found) if 0 < len(each.items) <= MAX_OPTIONS]
        self._owners = {at: _owner(found[at]) for at in self._listed}
        self.names: dict[int, str] = {}  # by the passage that leads the list
        self.lists: dict[str, list[Data]] = {}
        self.questions: list[Data] = []
        self.changes: list[Data] = []  # that what Hold buys may make to other rolls
        self.left: list[str] = []

    def choices(self, at: int) -> Iterator[tuple[Data, str]]:
        """Each `choose` of a passage that has a list for sure, with its words."""
        if by_name := list(self._by_name(at)):
            yield from by_name
            return
        for choice in _choices(self._found[at].text):
            source = at if choice == self._owners.get(at) else self._shared(at, choice)
            if source is None or not choice.sure or (choice.extra and not self._stands_alone(at)):
                continue
            if (count := choice.pick or len(self._found[source].items)) <= len(self._found[source].items):
                pick, chooser = count > 1 and count, choice.by_mc and "mc"
                name = self._named(source, f"{choice.kind}s")
                if choice.by_mc and self._is_for_both(source):  # Each picks from a list of their own.
                    name, own = f"other {name}", name
                    self.lists[name] = self.lists[own]
                yield given(choose=name, pick=pick, chooser=chooser, up_to=choice.up_to), choice.words

    def _by_name(self, at: int) -> Iterator[tuple[Data, str]]:
        """As in "choose your boon and a snag", where lists are headed "Boons" and "Snags"."""
        order = re.search(
            r"(?i)(?:^|[:.] |, (?:you )?)(?:choose|pick) ((?:your|an?) [^.:;]*)", self._found[at].text
        )
        if not order or CONDITION.search(self._found[at].text[: order.end()]):
            return
        headed = {self._found[each].text.lower().rstrip(":."): each for each in self._listed}
        nouns = (re.sub(r"^(your|an?) ", "", each) for each in order[1].lower().split(" and "))
        names = [next((each for each in plurals(noun) if each in headed), "") for noun in nouns]
        if all(names):
            yield from (({"choose": self._named(headed[name], name)}, order[1]) for name in names)

    def _stands_alone(self, at: int) -> bool:
        """Whether it has a list of its own, and no other choice is made on the same roll."""
        own = self._found[at]
        same_roll = (each for each in self._found if not each.tiers or {*each.tiers} & {*own.tiers})
        return bool(own.items) and sum(len(_choices(each.text)) for each in same_roll) == 1

    def _is_for_both(self, at: int) -> bool:
        """As in "choose 1. On a 7-9, the MC chooses one as well", or "choose 2 and your foe chooses 1"."""
        if not (owner := self._owners[at]) or not owner.by_mc:
            return False
        before, _, after = self._found[at].text.rpartition(owner.words)
        only_list = len({self._found[each].items for each in self._listed}) == 1
        together = re.search(rf"(?i)\b(choose|pick) {COUNT},? (and|but)( \w+){{1,3}} $", before)
        return bool(_AS_WELL.search(after) or (together and only_list and owner.kind == "option"))

    def priced(self, at: int) -> Iterator[Data]:
        """The choice among ways to use a power, when each is headed by the checks that it takes."""
        price = re.compile(rf"(?i)({AMOUNT}) ({self._terms.check}):")
        prices = [found for item in self._found[at].items if (found := price.match(item.text))]
        if at in self._listed and at not in self.names and len(prices) == len(self._found[at].items):
            yield {"choose": (name := self._named(at, "options"))}
            for option, found in zip(self.lists[name], prices, strict=True):
                checks = [self._terms.checking(found[2], None)] * number(found[1])
                option["label"] = re.split(r"[.;:](?: |$)", option["text"].replace(":", ",", 1))[0]
                option["effects"] = [*checks, *option.get("effects", ())]

    def _named(self, at: int, name: str) -> str:
        """A list that is printed again, under another tier, is the same list."""
        items = self._found[at].items
        twins = (each for other, each in self.names.items() if self._found[other].items == items)
        if twin := next(twins, None):
            self.names[at] = twin
        if at not in self.names:
            self.names[at] = f"{name} {len(self.lists) + 1}" if name in self.lists else name
            self.lists[self.names[at]] = self._options(self._found[at].items)
        return self.names[at]

    def _shared(self, at: int, choice: _Choice) -> int | None:
        """The one list, elsewhere in the power, that a choice can mean."""
        below = re.search(rf"(?={re.escape(choice.words)})[\w ]* below", self._found[at].text)
        if below and len(self._listed) == 1 and self._listed[0] >= at:
            return self._listed[0]
        named, possible = [], []
        for other in self._listed:
            passage, owner = self._found[other], self._owners[other]
            lead = "".join(sentences(passage.text)[-1:]).lower()
            kinds = {owner.kind} if owner else set() if passage.tiers else set(re.findall(_KINDS, lead))
            kinds |= {"question"} if _are_questions(passage) else set()
            if choice.kind in kinds - {"option"}:
                named.append(other)
            elif choice.kind == "question" or (
                owner and owner.by_mc != choice.by_mc and not self._is_for_both(other)
            ):
                continue
            elif choice.vague or (choice.kind != "option" and (owner or not lead)):
                meant_otherwise = (
                    re.search(r"\bhold\b|depend", lead) or ("complication" in kinds) > choice.by_mc
                )
                possible += [] if meant_otherwise else [other]
        best = list({self._found[each].items: each for each in named or possible}.values())
        if cited := re.search(rf"(?i)from the ({RANGE}) (?:list|options)", self._found[at].text):
            best = [each for each in self._listed if self._found[each].tiers == tiers_of(cited[1])]
        if len(best) > 1 and (way := re.search(r"above|below", self._found[at].text)):
            best = [e for e in best if e < at][-1:] if way[0] == "above" else [e for e in best if e > at][:1]
        if len(best) > 1 and self._found[at].text.endswith(":"):  # Its list is the one that nothing leads to.
            best = [each for each in best if each > at and not self._owners[each]] or best
        following = self._found[at + 1 : at + 2]
        if len(best) > 1 and at + 1 in best and following[0].tiers and self._owners[at + 1]:
            return at + 1  # "On a 10+, pick 2. On a 7-9, pick 1:"
        return best[0] if len(best) == 1 else None

    def all_of(self, at: int) -> Sequence[Block]:
        """The items of the one list that a tier gives whole, as "both" or "all three" does."""
        whole = _ALL.search(self._found[at].text)
        lists = {self._found[each].items for each in self._listed}
        return lists.pop() if whole and len(lists) == 1 and not self._found[at].items else ()

    def can_spend_hold(self) -> bool:
        """Find what Hold buys, and at what price. It is kept even with no list, unless a price is unclear."""
        about = [at for at, each in enumerate(self._found) if re.search(r"(?i)\bhold\b", each.text)]
        free = [at for at in self._listed if at not in self.names]
        unled = [at for at in free if _are_questions(self._found[at]) or not self._found[at].text]
        listed = [at for at in free if at in about] or unled
        spending = [
            Block(sentence)
            for at in about
            for sentence in sentences(self._found[at].text)
            if re.search(r"(?i)\bspend\b.*\bhold\b", sentence)
        ]
        only_use = [each for each in spending[:1] if "following" not in each.text]
        items = self._found[listed[0]].items if len(listed) == 1 else () if listed else only_use
        dearer = [each for each in spending if _PRICE.search(each.text) and each not in items]
        # A price in the words that lead a list may be for any of its items.
        unclear = any(re.search(r"(?i)spend all\b", e.whole) for e in (*items, *spending)) or any(
            each.text.endswith(":") or len(re.findall(rf"(?i)\b{COUNT}", each.text)) > 1 for each in dearer
        )
        if items and not self.questions and not unclear:
            items = (*items, *dearer)[:MAX_OPTIONS]
            prices = (_PRICE.search(item.whole) for item in items)
            options = zip(self._options(items), prices, strict=True)
            self.questions = [option | given(picks=price and number(price[1])) for option, price in options]
            self.names |= dict.fromkeys(listed, "")
            self.changes = [each for item in items for each in harm_offers(self._terms, item.whole)]
        return bool(self.questions) or not unclear

    def held_later(self, start: int) -> Iterator[Data]:
        """Hold that a power with no roll gives after its trigger's paragraph, and whose questions it buys."""
        for passage in self._found[start + 1 :]:
            gains = (each for rule in passage.rules for each in understand(self._terms, rule).effects)
            if (hold := next((each for each in gains if "hold" in each), None)) and self.can_spend_hold():
                named = (key for keys in rolls_in(self._terms, passage.text) for key in keys[:1])
                others = [key for key in named if self._terms.pack.move(key).questions]
                yield hold | given(buys=others and ["self", *others])
                return

    def _options(self, items: Sequence[Block]) -> list[Data]:
        labels, options = [_label(item) for item in items], list[Data]()
        for item, label in zip(items, labels, strict=True):
            text = item.after_lead if _is_named(item) else item.text
            effects, left = granted(self._terms, text, understand(self._terms, text))
            if re.search(r"(?i)\bas above\b", item.text):  # It is good for as many rolls as the one above.
                above = (e for each in options[-1:] for e in each.get("effects", ()) if "bonus" in e)
                uses = given(uses=next((each["bonus"].get("uses") for each in above), None))
                effects = [
                    each | {"bonus": each["bonus"] | uses} if "bonus" in each else each for each in effects
                ]
            self.left += left
            options.append(
                given(
                    label=wording(label if label and labels.count(label) == 1 else item.whole),
                    text=wording(item.whole.removesuffix(".")),
                    effects=[effect for effect in effects if "hold" not in effect and not item.items],
                )
            )
        return options


def _owner(passage: Passage) -> _Choice | None:
    """The choice that leads a list. A question of the player's own leads none."""
    text = re.sub(r"[^.]*n't (?:choose|pick)[^.]*", "", passage.text)
    last = next(reversed(_choices(text)), None)
    if last and len(sentences(passage.text.rpartition(last.words)[2])) > _FURTHEST:
        return None
    if last and last.kind == "question" and not _are_questions(passage):
        return last if not re.search(r"[.;]|\bbut\b", passage.text.rpartition(last.words)[2]) else None
    return last


def _are_questions(passage: Passage) -> bool:
    return 2 * sum("?" in item.text for item in passage.items) > len(passage.items)


def _is_named(item: Block) -> bool:
    return bool(item.lead and re.match(r" ?[:.—–]", item.text[len(item.lead.rstrip(":.")) :]))


def _label(item: Block) -> str:
    """Short enough to hear among others, and never cut in mid-phrase."""
    if _is_named(item):
        return item.lead.rstrip(":.")
    first = re.split(r"[;:.?!](?: |$)| \(| ?—", item.text)[0]
    if turn := _TURN.search(item.text, 0, len(first) + len("; although")):  # What follows it is the point.
        return item.text[: turn.start()] + re.split(r"[;:.?!](?: |$)| \(| ?—", item.text[turn.start() :])[0]
    shorter = re.split(r", | (?:and|so|because|while|until|before) ", first)[0]
    return shorter if len(first.split()) > _LABEL_WORDS and len(shorter.split()) > 3 else first
