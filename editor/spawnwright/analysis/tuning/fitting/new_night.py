"""Writing one night: trying the writer's recipes, each at the size that meets the night's targets."""

from typing import NamedTuple

from spawnwright.analysis.tuning.fitting.trials import Trial, Trials, climb
from spawnwright.analysis.tuning.writing.themes import Size
from spawnwright.analysis.tuning.writing.writer import Draft, Writer
from spawnwright.model.nights import Night
from spawnwright.model.project import Project

_LAST_LOOK = 3
"""In recipes."""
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
    if at(index).spending > _OVER_BUDGET and at(index).trial.is_met:
        # Many more enemies may be only a little harder, so take the fewest that will do.
        too_few = max([-1, *(each for each in range(index) if draft.recipe.hp(draft.sizes[each]) < draft.budget / 2)])
        while index - too_few > 1:
            middle = (too_few + index) // 2
            too_few, index = (too_few, middle) if at(middle).trial.is_on_aim else (middle, index)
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
        elif sized.trial.is_met or not (others and draft.recipe.is_last_resort):  # or it only enriches the defence
            others.append(sized)
    if safe:
        return min(enumerate(safe), key=lambda each: each[1].draft.recipe.gold(each[1].size) * _PER_PLACE ** each[0])[1]
    return min(others, key=lambda each: each.trial.cost)


def _as_settled(draft: Draft, trials: Trials) -> _Sized:
    """Planners buy for the nights that they see ahead, so the figures hold only if those change little."""

    def at(index: int) -> _Sized:
        return _Sized(draft, draft.sizes[index], trials(draft.night(draft.sizes[index])))

    if at(draft.start).trial.is_safe:
        return at(draft.start)
    return at(climb(range(len(draft.sizes)), draft.start, lambda index: at(index).trial))


def write_night(writer: Writer, project: Project, number: int, trials: Trials, *, is_rough: bool) -> Night:
    """The rough sweeps choose the recipe. The later ones keep it, unless it cannot meet the targets."""
    drafts = writer.drafts(project, number)
    settled = None if is_rough else next(filter(writer.is_settled, drafts), None)
    chosen = _as_settled(settled, trials) if settled else None
    if not is_rough:
        drafts = drafts[:_LAST_LOOK] + [each for each in drafts[_LAST_LOOK:] if each.recipe.is_last_resort][:1]
    if chosen is None or not chosen.trial.is_met:
        chosen = _choose(writer, drafts, trials)
    writer.settle(chosen.draft, chosen.size)
    return chosen.trial.night
