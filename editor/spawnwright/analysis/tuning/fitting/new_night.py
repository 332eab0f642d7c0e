"""Writing one night: trying the writer's recipes, each at the size that meets the night's targets."""

from typing import NamedTuple

from spawnwright.analysis.tuning.fitting.trials import Trial, Trials, climb
from spawnwright.analysis.tuning.writing.themes import Size
from spawnwright.analysis.tuning.writing.writer import Draft, Writer
from spawnwright.model.nights import Night
from spawnwright.model.project import Project

_OVER_BUDGET = 1.5
_PER_PLACE = 1.03
"""How much more gold a recipe may need than the next in the writer's order, and still be chosen."""


class _Sized(NamedTuple):
    draft: Draft
    size: Size
    trial: Trial

    @property
    def spending(self) -> float:
        """As a share of its budget."""
        return self.draft.recipe.hp(self.size) / self.draft.budget


def _sized(draft: Draft, trials: Trials) -> _Sized:
    def at(index: int) -> _Sized:
        return _Sized(draft, draft.sizes[index], trials(draft.night(draft.sizes[index])))

    index = climb(range(len(draft.sizes)), draft.start, lambda index: at(index).trial)
    while index and at(index).spending > _OVER_BUDGET and at(index - 1).trial.is_safe:
        index -= 1
    return at(index)


def _choose(writer: Writer, drafts: list[Draft], trials: Trials) -> _Sized:
    """The first that meets the targets within its budget, or else the thriftiest that does, or else the nearest."""
    safe: list[_Sized] = []
    others: list[_Sized] = []
    for draft in drafts:
        has_special = any(each.draft.is_special and each.trial.is_met for each in safe + others)
        if (safe and draft.recipe.is_last_resort) or (has_special and not draft.is_special):
            break
        sized = _sized(draft, trials)
        if sized.trial.is_safe and (sized.spending <= _OVER_BUDGET or writer.is_settled(draft)):
            return sized
        if sized.trial.is_safe:
            safe.append(sized)
        elif sized.trial.is_met or not draft.recipe.is_last_resort:  # which would only make the defence richer
            others.append(sized)
    if safe:
        return min(enumerate(safe), key=lambda each: each[1].draft.recipe.gold(each[1].size) * _PER_PLACE ** each[0])[1]
    return min(others, key=lambda each: each.trial.cost)


def write_night(writer: Writer, project: Project, number: int, trials: Trials) -> Night:
    chosen = _choose(writer, writer.drafts(project, number), trials)
    writer.settle(chosen.draft, chosen.size)
    return chosen.trial.night
