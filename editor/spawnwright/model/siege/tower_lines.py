"""The lines that upgrades make of the kinds of tower."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from spawnwright.model.siege.towers import Tower


@dataclass(frozen=True)
class InLine:
    """Where a kind stands in its line: a kind that is bought, and all that it can become."""

    tower: Tower
    first: Tower
    level: int
    """From 1."""
    below: Tower | None
    """The kind that is upgraded to it."""
    branch: str = ""
    """A letter for the branch that was last taken on the way to it."""

    @property
    def mark(self) -> str:
        """Such as 2 or 3b. Empty on level 1."""
        return f"{self.level}{self.branch}" if self.below else ""

    @property
    def colour(self) -> str:
        return self.tower.colour or self.first.shown_colour

    @cached_property
    def shown(self) -> Tower:
        """The kind as it is drawn: with its line's colour and picture, where it has none of its own."""
        return self.tower.changed(colour=self.colour, icon=self.tower.icon or self.first.icon)


def _above(step: InLine, kinds: dict[str, Tower]) -> list[InLine]:
    names = step.tower.upgrades
    letters = [step.branch] if len(names) == 1 else [ascii_lowercase[at : at + 1] for at in range(len(names))]
    return [
        InLine(kinds[name], step.first, step.level + 1, step.tower, letter)
        for name, letter in zip(names, letters, strict=True)
        if name in kinds and kinds[name].upgrade_only
    ]


def lines_of(towers: Sequence[Tower]) -> dict[str, InLine]:
    """By id, for every kind: line after line, each kind followed by its branches.

    A kind that is for sale starts a line of its own. One that several lead to belongs to the first of them.
    """
    kinds = {tower.id: tower for tower in towers}
    led_to = {upgrade for tower in towers for upgrade in tower.upgrades}
    lines: dict[str, InLine] = {}
    # What is left after the true starts is in a cycle.
    starts = [tower for tower in towers if not tower.upgrade_only or tower.id not in led_to]
    for first in (*starts, *towers):
        waiting = [InLine(first, first, 1, None)]
        while waiting:
            step = waiting.pop()
            if lines.setdefault(step.tower.id, step) is step:
                waiting += reversed(_above(step, kinds))
    return lines


def with_all_above(towers: Sequence[Tower], tower: Tower) -> list[Tower]:
    """A kind, and all in its line that it can become."""
    found = {tower.id: tower}
    for name, step in lines_of(towers).items():
        if step.below and step.below.id in found:
            found[name] = step.tower
    return list(found.values())
