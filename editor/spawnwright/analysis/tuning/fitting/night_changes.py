"""The rows of a proposal for nights."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from spawnwright.analysis.tuning.changes import ProposedChange
from spawnwright.analysis.tuning.fitting.knobs import totals_of
from spawnwright.engine.nights.schedule import night_count_factor
from spawnwright.engine.roster.stats import night_bonus, night_hp_factor
from spawnwright.model.nights import Night
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import number_text


class _Figure(NamedTuple):
    what: str
    before: float
    after: float
    unit: str = ""
    setting: str = ""

    def text(self, value: float) -> str:
        return f"{number_text(round(value, 2))} {self.unit}".strip()


def _figures(base: Project, tuned: Project, number: int) -> Iterator[_Figure]:
    old = totals_of(base, number)
    new = totals_of(tuned, number)
    was = base.night(number)
    night = tuned.night(number)
    yield from (_Figure(f": count of {name}", old[name], new[name]) for name in {**old, **new})
    yield _Figure(": count factor", night_count_factor(base, number), night_count_factor(tuned, number), "×")
    for index, (before, after) in enumerate(zip(was.groups, night.groups, strict=True), 1):
        yield _Figure(f", group {index}: delay", before.delay, after.delay, "s", "delay")
    yield _Figure(": delay factor", was.delay_factor, night.delay_factor, "×", "delays")
    yield _Figure(": hp factor", night_hp_factor(base, number), night_hp_factor(tuned, number), "×", "hp")
    yield _Figure(": bonus", night_bonus(base, number), night_bonus(tuned, number), "gold", "bonus")


def _who_comes(project: Project, number: int) -> str:
    return ", ".join(f"{count} {name}" for name, count in totals_of(project, number).items()) or "nobody"


def night_changes(base: Project, tuned: Project, written: Collection[int]) -> list[ProposedChange]:
    """A night's plan that was met is still met."""
    changes = []
    for number, night in enumerate(tuned.nights, 1):
        if night == base.night(number):
            continue
        if night.plan and +Counter(night.plan) == totals_of(base.without_mode(), number):
            night = night.changed(plan=dict(totals_of(tuned.without_mode(), number)))
        values: dict[Place, Night] = {("nights", number - 1): night}
        if number in written:
            who = _who_comes(base, number), _who_comes(tuned, number)
            changes.append(ProposedChange(f"night {number}: written", *who, values, number, size=math.inf))
            continue
        for figure in _figures(base, tuned, number):
            if figure.before != figure.after:
                size = abs(math.log(figure.after / figure.before)) if figure.before * figure.after > 0 else 1
                texts = figure.text(figure.before), figure.text(figure.after)
                changes.append(
                    ProposedChange(f"night {number}{figure.what}", *texts, values, number, figure.setting, size)
                )
    return changes
