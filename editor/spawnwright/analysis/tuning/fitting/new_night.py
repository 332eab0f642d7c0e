"""Writing one night: trying the writer's recipes, each at the size that meets the night's targets."""

from typing import NamedTuple

from spawnwright.analysis.tuning.fitting.trials import Trial, Trials, climb
from spawnwright.analysis.tuning.writing.themes import Size
from spawnwright.analysis.tuning.writing.writer import Draft, Writer
from spawnwright.model.nights import Night
from spawnwright.model.project import Project

_WORTH_A_LAST_RESORT = 0.4
"""In hardening. Its bounties may put every later night out of reach, which is worse than one that is a little easy."""
_LAST_LOOK = 5
"""In recipes."""
_OVER_BUDGET = 1.5
_WITHIN_REFINING = 0.4
"""In hardening."""
_RECIPES_REFINED = 3
_SWOLLEN = 1.3
_PER_PLACE = 1.03
"""How much more gold a recipe may need than the next in the writer's order, and still be chosen."""


class _Sized(NamedTuple):
    draft: Draft
    size: Size
    trial: Trial

    @property
    def gold(self) -> float:
        return self.draft.recipe.gold(self.size)

    @property
    def has_swollen(self) -> bool:
        """Whether it pays much more than it did when its recipe was chosen."""
        return self.gold > _SWOLLEN * self.draft.recipe.gold(self.draft.sizes[self.draft.start])

    @property
    def spending(self) -> float:
        """As a share of its budget."""
        return self.draft.recipe.hp(self.size) / self.draft.budget


def _at(draft: Draft, size: Size, trials: Trials) -> _Sized:
    return _Sized(draft, size, trials(draft.night(size)))


def _doubt(sized: _Sized) -> float:
    return sized.trial.doubt


def _climbed(draft: Draft, ladder: list[Size], start: int, trials: Trials) -> _Sized:
    return _at(draft, climb(ladder, start, lambda size: _at(draft, size, trials).trial), trials)


def _sized(draft: Draft, trials: Trials) -> _Sized:
    sized = _climbed(draft, draft.sizes, draft.start, trials)
    if sized.spending <= _OVER_BUDGET or not sized.trial.is_met:
        return sized
    # Many more enemies may be only a little harder, so take the fewest that will do.
    index = draft.sizes.index(sized.size)
    too_few = max([-1, *(each for each in range(index) if draft.recipe.hp(draft.sizes[each]) < draft.budget / 2)])
    while index - too_few > 1:
        middle = (too_few + index) // 2
        too_few, index = (
            (too_few, middle) if _at(draft, draft.sizes[middle], trials).trial.is_on_aim else (middle, index)
        )
    return _at(draft, draft.sizes[index], trials)


def _refined(sized: _Sized, trials: Trials) -> _Sized:
    """One more boss or one more shot may jump over the band. One delay or one count alone may still land in it."""
    recipe = sized.draft.recipe
    for turn in range(len(recipe.ladders(sized.size))):
        if sized.trial.is_sure:
            break
        ladder = recipe.ladders(sized.size)[turn]
        sized = min(sized, _climbed(sized.draft, ladder, ladder.index(sized.size), trials), key=_doubt)
    return sized


def _is_worth_trying(draft: Draft, tried: list[_Sized]) -> bool:
    if not draft.is_special and any(each.draft.is_special and each.trial.is_met for each in tried):
        return False
    near_enough = 0 if draft.is_in_the_finale else _WORTH_A_LAST_RESORT
    can_do_without = any(each.trial.is_safe or abs(each.trial.need) < near_enough for each in tried)
    return not (draft.recipe.is_last_resort and can_do_without)


def _is_worth_refining(sized: _Sized, tried: list[_Sized]) -> bool:
    is_near = bool(sized.trial.readings) and abs(sized.trial.need) < _WITHIN_REFINING
    is_wanted = len(tried) < _RECIPES_REFINED or sized.draft.recipe.is_last_resort
    return is_near and is_wanted and not any(each.trial.is_sure for each in tried)


def _choose(writer: Writer, drafts: list[Draft], trials: Trials) -> _Sized:
    """The first that meets the targets within its budget, or else the thriftiest that does, or else the nearest."""
    tried: list[_Sized] = []
    for draft in drafts:
        if not _is_worth_trying(draft, tried):
            break
        sized = _sized(draft, trials)
        if _is_worth_refining(sized, tried):
            sized = _refined(sized, trials)
        is_affordable = sized.spending <= _OVER_BUDGET or (writer.is_settled(draft) and not sized.has_swollen)
        if sized.trial.is_sure and is_affordable:
            return sized
        only_enriches = draft.recipe.is_last_resort and not (sized.trial.is_met or draft.is_in_the_finale)
        if not (tried and only_enriches):
            tried.append(sized)
    if writer.is_thrifty and not drafts[0].is_in_the_finale:
        return min(tried, key=lambda each: each.trial.doubt + writer.harm_of(each.draft, each.size))
    if sure := [each for each in tried if each.trial.is_sure]:
        return min(enumerate(sure), key=lambda each: each[1].gold * _PER_PLACE ** each[0])[1]
    return min(tried, key=_doubt)


def _as_settled(draft: Draft, trials: Trials) -> _Sized:
    """Planners buy for the nights that they see ahead, so the figures hold only if those change little."""
    as_it_is = _at(draft, draft.sizes[draft.start], trials)
    if as_it_is.trial.is_sure:
        return as_it_is
    return _refined(_climbed(draft, draft.sizes, draft.start, trials), trials)


def write_night(writer: Writer, project: Project, number: int, trials: Trials, *, is_rough: bool) -> Night:
    """The rough sweeps choose the recipe. The later ones keep it, unless it is in doubt or has come to pay too much."""
    drafts = writer.promising(writer.drafts(project, number))
    settled = None if is_rough else next(filter(writer.is_settled, drafts), None)
    chosen = _as_settled(settled, trials) if settled else None
    if not is_rough:
        drafts = drafts[:_LAST_LOOK] + [each for each in drafts[_LAST_LOOK:] if each.recipe.is_last_resort]
    if chosen is None or chosen.trial.is_doubtful or (chosen.has_swollen and chosen.spending > _OVER_BUDGET):
        chosen = _choose(writer, drafts, trials)
    writer.settle(chosen.draft, chosen.size)
    return chosen.trial.night
