"""Options and questions given in other words than ours, such as those on a player's printed sheet."""

from collections import Counter
from collections.abc import Mapping

from assistant.play.library import ways_to_say
from assistant.play.moment import Moment
from assistant.play.vocabulary import askable, option_key
from assistant.rules import choices
from assistant.rules.moves import Option, Question
from assistant.understanding import fold

_SMALL_WORDS = frozenset(
    "a an the and or of to in on at for it its is are be do does did i me my you your she he her his him "  # noqa: SIM905
    "they them their s one pick picks choose chooses option mc ask asks what who how about with that "
    "youre theyre was were us we if so as by this here now right not can get go going come out over "
    "no yes ok okay oh well thanks please".split()
)
_LEAST_SHARED = 2


def option(moment: Moment, said: str) -> str | None:
    """The key of the option meant, among the lists of the move whose turn it is."""
    lists = [each for each in moment.lists if each.roll == moment.lists[0].roll]
    offered = [
        {option_key(each, place): option for place, option in choices.options(each, moment.book).items()}
        for each in lists
    ]
    if key := next(filter(None, (_only_fit(said, each) for each in offered)), None):
        return key
    everything = {key: option for options in offered for key, option in options.items()}
    return None if _names_someone(moment, said) else _best_fit(said, everything)


def question(moment: Moment, name: str | None, said: str) -> str | None:
    """The key of the question meant, among those that Hold can buy: that character's, or anyone's."""
    moves = askable(moment.game, moment.book, moment.seat, name)
    listed = {f"{m}.{n}": q for m in moves for n, q in enumerate(moment.book.move(m).questions, 1)}
    if name:
        return _only_fit(said, listed) or _best_fit(said, listed)
    return None if _names_someone(moment, said) else _best_fit(said, listed)


def is_said_twice(said: str) -> bool:
    words = telling(said)
    return len(words) >= 2 * len(set(words))


def _names_someone(moment: Moment, said: str) -> bool:
    """Then it is more likely a command gone wrong: "Marta takes some harm"."""
    names = (name for sheet in moment.game.characters for name in (sheet.name, *sheet.aliases))
    return bool(set(telling(" ".join(names))).intersection(telling(said)))


def _only_fit(said: str, offered: Mapping[str, Option | Question]) -> str | None:
    """The one option that has every telling word that was said: "haze", or "the one about the beast"."""
    wanted = set(telling(said))
    fitting = [key for key, words in _keywords(offered).items() if wanted <= words]
    return fitting[0] if wanted and len(fitting) == 1 else None


def _best_fit(said: str, offered: Mapping[str, Option | Question]) -> str | None:
    """The option that has a fair share of a longer wording, and far more of it than any other has."""
    wanted = set(telling(said))
    shares = Counter({key: len(wanted & words) for key, words in _keywords(offered).items()})
    (best, most), (_, second) = [*shares.most_common(2), ("", 0), ("", 0)][:2]
    clear = most >= max(_LEAST_SHARED, len(wanted) / 3) and most - second >= min(second, _LEAST_SHARED)
    return best if clear else None


def _keywords(offered: Mapping[str, Option | Question]) -> dict[str, set[str]]:
    return {key: set(telling(" ".join(ways_to_say(option, None)))) for key, option in offered.items()}


def telling(text: str) -> list[str]:
    """The words that set a text apart, in the singular."""
    return [word.removesuffix("s") for word in fold(text).split() if word not in _SMALL_WORDS]
