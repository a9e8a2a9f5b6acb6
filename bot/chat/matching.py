"""Finding what someone meant by what they typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from bot.chat.text import clip, escape, listed
from engine.game import Refused

T = TypeVar("T")

TYPED_LIMIT = 100
CLOSE_ENOUGH = 74  # On rapidfuzz's scale of 100: one slip in a four-letter word.
CLEAR_LEAD = 4
EXACT, WHOLE_WORD, PREFIX = 400, 300, 200


def words(text: str) -> list[str]:
    """Lower case, without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", re.sub("['‘’ʻ`´]", "", text)).casefold()
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def quoted(typed: str) -> str:
    return f"“{escape(clip(typed.strip(), 40))}”"


class Finder(Generic[T]):
    """Looks values up by any run of words in their names, by a prefix of one, or by a near miss."""

    def __init__(self, kind: str, values: Mapping[str, T], ignoring: Iterable[str] = ()) -> None:
        self._kind, self._values, self._ignoring = kind, values, set(ignoring)
        self._runs: list[str] = []
        self._owners: list[tuple[str, bool]] = []
        for name in values:
            parts = words(name)
            for start in range(len(parts)):
                for stop in range(start + 1, len(parts) + 1):
                    self._runs.append("".join(parts[start:stop]))
                    self._owners.append((name, stop - start == len(parts)))

    def _scores(self, typed: str) -> dict[str, float]:
        # An autocomplete label can be submitted whole, with its details after a dot.
        parts = words(typed[:TYPED_LIMIT].split("·")[0])
        query = "".join([part for part in parts if part not in self._ignoring] or parts)
        scores: dict[str, float] = {}
        for run, similarity, index in process.extract(query, self._runs, scorer=fuzz.ratio, limit=None):
            name, whole = self._owners[index]
            if run == query:
                score: float = EXACT if whole else WHOLE_WORD
            elif run.startswith(query):
                score = PREFIX
            elif similarity >= CLOSE_ENOUGH:
                score = similarity + CLEAR_LEAD * whole
            else:
                continue
            scores[name] = max(score, scores.get(name, 0))
        return scores

    def suggest(self, typed: str) -> list[T]:
        scores = self._scores(typed)
        return [self._values[name] for name in sorted(scores, key=lambda name: (-scores[name], name))]

    def find(self, typed: str) -> T:
        scores = self._scores(typed) if words(typed.split("·")[0]) else {}
        if not scores:
            raise Refused(f"I know no {self._kind} called {quoted(typed)}. Pick one from the suggestions.")
        best = sorted(name for name, score in scores.items() if max(scores.values()) - score < CLEAR_LEAD)
        if any(self._values[name] != self._values[best[0]] for name in best):
            raise Refused(f"Which {self._kind} is {quoted(typed)}: {listed(best, 'or')}?")
        return self._values[best[0]]
