"""A place where two designers' edits cannot both stand."""

from dataclasses import dataclass
from typing import Any

from spawnwright.analysis.teamwork.changes import changes_between
from spawnwright.analysis.teamwork.values import ABSENT, are_alike
from spawnwright.analysis.teamwork.words import NamedPlace, value_text
from spawnwright.model.record import Record


@dataclass(frozen=True)
class Conflict:
    spot: NamedPlace
    cause: str
    base: Any = ABSENT
    ours: Any = ABSENT
    theirs: Any = ABSENT

    def _side_text(self, value: Any) -> str:
        """Of an edited record, only the edits, which a summary of the whole could bury."""
        if value is self.base or not are_alike(Record, self.base, value):
            return value_text(value, self.spot.unit)
        return "; ".join("{}: {} to {}".format(*change.cells) for change in changes_between(self.base, value))

    @property
    def lines(self) -> list[str]:
        sides = {"base": self.base, "ours": self.ours, "theirs": self.theirs}
        values = [f"  {side}: {self._side_text(value)}" for side, value in sides.items()]
        has_values = any(value is not ABSENT for value in sides.values())
        return [f"{self.spot.text}: {self.cause}", *(values if has_values else [])]
