"""Whom the MC is talking with."""

import re
from collections.abc import Iterable

MC = "MC"

# These were fitted to who answered 308 calls that named nobody, in the sentence model's real games.
# What a line adds to its speaker's claim on the MC: "Oh no!" adds little, and "I try the back door" much.
_REMARK, _A_WORD, _OF_ONESELF, _EXCLAIMED, _HAILED = 1.0, 0.5, 4.0, -1.4, 4.0
_MOST_WORDS = 12
# What is left of every claim when another player starts to speak, and after a line of the MC's.
_PAST_A_PLAYER, _PAST_THE_MC = 0.45, 0.85
# A lower lead asks "Who?" less often, and rolls for the wrong character more often.
_CLEAR_LEAD, _LEAST = 3.0, 0.1
_FORGOTTEN = 120.0  # seconds of silence
_ONESELF = re.compile(r"(?i)\b(i|me|my|myself|we)\b")


class Partners:
    def __init__(self) -> None:
        self._claims: dict[str | None, float] = {}
        self._last: tuple[str | None, float] = MC, 0.0

    def spoke(self, speaker: str | None, text: str, now: float) -> None:
        """An unknown speaker may be any player, and so clouds the rest."""
        before, then = self._last
        left = _PAST_THE_MC if speaker == MC else 1 if speaker == before else _PAST_A_PLAYER
        self._claims = {} if now > then + _FORGOTTEN else {k: v * left for k, v in self._claims.items()}
        self._last = speaker, now
        if speaker != MC:
            claim = _REMARK + _A_WORD * min(len(text.split()), _MOST_WORDS)
            self._add(
                speaker, claim + _OF_ONESELF * bool(_ONESELF.search(text)) + _EXCLAIMED * text.endswith("!")
            )

    def hailed(self, names: Iterable[str]) -> None:
        """Whom the MC turns to is their partner, whoever had been talking."""
        claim = max(_HAILED, _CLEAR_LEAD * max(self._claims.values(), default=0) + _LEAST)
        for name in names:
            self._add(name, claim)

    def likeliest(self) -> str | None:
        name = max(self._claims, key=self._claims.__getitem__, default=None)
        return name if name and self._claims[name] >= _LEAST else None

    def clear(self) -> str | None:
        """The likeliest, if nobody else comes close."""
        name = self.likeliest()
        others = (claim for other, claim in self._claims.items() if other != name)
        return name if name and self._claims[name] >= _CLEAR_LEAD * max(others, default=0) else None

    def _add(self, name: str | None, claim: float) -> None:
        self._claims[name] = self._claims.get(name, 0) + claim
