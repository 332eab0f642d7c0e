"""A place where two designers' edits cannot both stand, and what was chosen there."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal

from spawnwright.analysis.teamwork.changes import changes_between
from spawnwright.analysis.teamwork.values import ABSENT, are_alike
from spawnwright.analysis.teamwork.words import NamedPlace, value_text
from spawnwright.model.record import Record

Side = Literal["ours", "theirs"]
Choice = Side | Literal["both"]
Key = tuple[str, str]
OTHER: dict[Side, Side] = {"ours": "theirs", "theirs": "ours"}


@dataclass(frozen=True)
class Conflict:
    spot: NamedPlace
    cause: str
    base: Any = ABSENT
    ours: Any = ABSENT
    theirs: Any = ABSENT
    _: KW_ONLY
    allows_both: bool = False
    """Whether both can stay, ours first."""

    @property
    def key(self) -> Key:
        """The same when the merge is made again with other choices."""
        return self.spot.text, self.cause

    def text_of(self, value: Any) -> str:
        """Of an edited record, only the edits, which a summary of the whole could bury."""
        edits = changes_between(self.base, value) if are_alike(Record, self.base, value) else []
        return "; ".join("{}: {} to {}".format(*edit.cells) for edit in edits) or value_text(value, self.spot.unit)

    def lines(self, names: Mapping[Side, str]) -> list[str]:
        sides = [("base", self.base), (names["ours"], self.ours), (names["theirs"], self.theirs)]
        return [f"{self.spot.text}: {self.cause}", *(f"  {name}: {self.text_of(value)}" for name, value in sides)]


class Referee:
    """Settles the conflicts of one merge, and lists them."""

    def __init__(
        self,
        names: Mapping[Side, str] | None = None,
        choices: Mapping[Key, Choice] | None = None,
        otherwise: Side = "ours",
    ) -> None:
        self.names: Mapping[Side, str] = names or {"ours": "ours", "theirs": "theirs"}
        self._choices = choices or {}
        self._otherwise = otherwise
        self._met: dict[Key, Conflict] = {}

    @property
    def conflicts(self) -> list[Conflict]:
        return list(self._met.values())

    def choose(self, conflict: Conflict) -> Choice:
        self._met.setdefault(conflict.key, conflict)
        return self._choices.get(conflict.key, self._otherwise)

    def value(self, conflict: Conflict) -> Any:
        return conflict.theirs if self.choose(conflict) == "theirs" else conflict.ours

    def prefers(self, side: Side, spot: NamedPlace, cause: str, base: Any, own: Any, other: Any) -> bool:
        """Whether `side`, which has `own` there, has its way. The cause calls the sides {side} and {other}."""
        cause = cause.replace("{side}", self.names[side]).replace("{other}", self.names[OTHER[side]])
        ours, theirs = (own, other) if side == "ours" else (other, own)
        return self.choose(Conflict(spot, cause, base, ours, theirs)) == side


class RefereeWithin(Referee):
    """Hands each conflict on, with the name of the level in which it is."""

    def __init__(self, referee: Referee, words: tuple[str, ...]) -> None:
        super().__init__(referee.names)
        self._referee = referee
        self._words = words

    def choose(self, conflict: Conflict) -> Choice:
        spot = replace(conflict.spot, words=(*self._words, *conflict.spot.words))
        return self._referee.choose(replace(conflict, spot=spot))
