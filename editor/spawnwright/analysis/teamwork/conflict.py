"""A place where two designers' edits cannot both stand."""

from dataclasses import dataclass
from typing import Any

from spawnwright.analysis.teamwork.values import ABSENT
from spawnwright.analysis.teamwork.words import Spot, value_text


@dataclass(frozen=True)
class Conflict:
    spot: Spot
    cause: str
    base: Any = ABSENT
    ours: Any = ABSENT
    theirs: Any = ABSENT

    @property
    def lines(self) -> list[str]:
        sides = {"base": self.base, "ours": self.ours, "theirs": self.theirs}
        values = [f"  {side}: {value_text(value, self.spot.unit)}" for side, value in sides.items()]
        has_values = any(value is not ABSENT for value in sides.values())
        return [f"{self.spot.text}: {self.cause}", *(values if has_values else [])]
