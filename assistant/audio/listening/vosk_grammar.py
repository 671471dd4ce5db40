"""A phrasebook as the phrases that Vosk takes. From these it learns only which words may be neighbours."""

from collections.abc import Iterable

from assistant.audio.listening.vosk_words import Vocabulary
from assistant.understanding import Phrasebook, fold
from assistant.understanding.words import POSSESSIVE

# Words of talk for each word of the commands. More lets more talk pass, and leaves more to the free pass.
_TALK_WEIGHT = 0.1


class VoskGrammar:
    def __init__(self, vocabulary: Vocabulary, unknown: Iterable[str], talk: Iterable[str]) -> None:
        self._unknown = list(filter(vocabulary.knows, unknown))
        self._talk = sorted(filter(vocabulary.knows, talk))
        self._own: set[str] = set()
        self.phrases: set[str] = set()
        self.meanings: dict[str, str] = {}  # a stand-in, and the word that it stands for
        self._vocabulary = vocabulary
        self._names: set[str] | None = None
        self._forms: dict[str, list[str]] = {}

    def cover(self, book: Phrasebook) -> bool:
        """Take in what can be said now, and tell whether the phrases changed.

        Finding every pair takes a second or two, so only new names get that. The words of a list that has
        just opened are added singly, which lets them come in any order.
        """
        if book.name_words != self._names:
            self._names, self._forms, self.meanings = book.name_words, {"": [""]}, {}
            self._cover_pairs(book)
            return True
        words = (book.paths.vocabulary - self._forms.keys()) | set(map(fold, book.completions("")))
        new = {form for word in sorted(words) for form in self._forms_of(word, book)} - self.phrases
        self.phrases |= new
        return bool(new)

    def weighted(self) -> list[str]:
        """The phrases, with talk among them. Vosk expects each as often as it is listed.

        The unknown word is not enough, at any weight: it fits speech so badly that some command nearly
        always fits better. Common words give talk something to be heard as.
        """
        words = " ".join(self.phrases).split()
        self._own = set(words)
        talk = [*self._talk, *self._unknown * max(1, len(self._talk))]
        times = _TALK_WEIGHT * max(1, len(words)) / max(1, len(self._talk))
        return sorted(self.phrases) * max(1, round(1 / times)) + talk * max(1, round(times))

    def is_talk(self, word: str) -> bool:
        return word not in self._own

    def _cover_pairs(self, book: Phrasebook) -> None:
        """Each pair gets a whole sentence, so that sentences start and end where they should."""
        pairs = book.word_pairs()
        forms = {
            word: self._forms_of(word, book) for word in sorted({word for pair in pairs for word in pair})
        }
        sayable = {(a, b) for first, second in pairs for a in forms[first] for b in forms[second]}
        before, after = _shortest_ways(sayable), _shortest_ways({(b, a) for a, b in sayable})
        self.phrases = {
            " ".join([*before.get(a, [a]), *reversed(after.get(b, [b]))]).strip() for a, b in sayable
        }
        for owner in (first for first, second in pairs if second == POSSESSIVE):
            for form in filter(self._vocabulary.knows, (f"{form}'s" for form in forms[owner])):
                self.phrases.add(form)
                self.meanings[form] = f"{owner}'s"
        self.phrases.discard("")

    def _forms_of(self, word: str, book: Phrasebook) -> list[str]:
        if word not in self._forms:
            written = book.paths.spellings.get(word, word).lower().replace("’", "'")
            forms = [form for form in {word, written} if self._vocabulary.knows(form)]
            if not forms:
                forms = self._vocabulary.stand_ins(word, book.paths.vocabulary | self.meanings.keys())
                self.meanings |= dict.fromkeys(forms, word)
            self._forms[word] = forms
        return self._forms[word]


def _shortest_ways(pairs: set[tuple[str, str]]) -> dict[str, list[str]]:
    """For each word, the fewest words that lead from the start of a sentence up to and including it."""
    ways: dict[str, list[str]] = {"": []}
    ordered = sorted(pairs)
    while further := {b: [*ways[a], b] for a, b in ordered if a in ways and b not in ways}:
        ways |= further
    return ways
