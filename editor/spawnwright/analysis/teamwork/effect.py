"""A figure that differs between two versions."""

from dataclasses import dataclass, field
from typing import Literal

from spawnwright.model.record import Place


@dataclass(frozen=True)
class Effect:
    kind: Literal["odds", "risk", "win_rate", "headroom", "target"]
    where: str
    place: Place
    before: float | str | None
    """None where that version has no such figure."""
    after: float | str | None
    before_text: str
    after_text: str
    level: str | None = None
    mode: str | None = None
    """The ids of the level and mode that show it; None where any does."""

    @property
    def cells(self) -> tuple[str, str, str]:
        return self.where, self.before_text, self.after_text


@dataclass
class Effects:
    found: list[Effect] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """How they were measured, and what was left out."""
