"""Setting how many of an archetype a night spawns, whatever steps they come from."""

from spawnwright.edits.nights.nights import update_night
from spawnwright.edits.nights.rules import rules_join, write_out, write_out_count_factor
from spawnwright.edits.records import put
from spawnwright.engine.nights.schedule import count_on, night_count_factor
from spawnwright.engine.nights.tally import SpawningStep, sources, total_of
from spawnwright.model.errors import DesignError
from spawnwright.model.nights import Group, Spawn
from spawnwright.model.project import Project


def _spawning(project: Project, number: int, archetype_id: str) -> list[SpawningStep]:
    return [
        source
        for source in sources(project, number)
        if isinstance(source.step, Spawn) and source.step.spawn == archetype_id
    ]


def _shared_out(counts: list[int], times: list[int], wanted: int) -> list[int]:
    """Counts in the old proportions, whose heads come as near to `wanted` as they can from below."""
    weights = counts if any(counts) else [1] * len(counts)
    heads = sum(weight * each for weight, each in zip(weights, times, strict=True))
    shared = [weight * wanted // heads for weight in weights]
    left = wanted - sum(count * each for count, each in zip(shared, times, strict=True))
    by_claim = sorted(range(len(counts)), key=lambda at: (-times[at], -(weights[at] * wanted % heads)))
    while left >= min(times):
        for at in by_claim:
            if times[at] <= left:
                shared[at] += 1
                left -= times[at]
    return shared


def _with_step_added(project: Project, index: int, step: Spawn) -> Project:
    """In an empty group, or else in a new one, before which the rules are written out to keep their draws."""
    for position, group in enumerate(project.night(index + 1).groups):
        if not group.steps and group.portal is None:
            return put(project, ("nights", index, "groups", position, "steps"), (step,))
    if rules_join(project, index + 1):
        project = write_out(project, index)
    return update_night(project, index, groups=(*project.night(index + 1).groups, Group(steps=(step,))))


def _with_steps_scaled(project: Project, index: int, archetype_id: str, more: int) -> Project:
    number = index + 1
    if any("rules" in source.place for source in _spawning(project, number, archetype_id)):
        project = write_out(project, index)
    steps = _spawning(project, number, archetype_id)
    counts = [count_on(project.at(source.place).count, number) for source in steps]
    times = [source.times for source in steps]
    heads = sum(count * each for count, each in zip(counts, times, strict=True))
    for source, old, new in zip(steps, counts, _shared_out(counts, times, max(0, heads + more)), strict=True):
        if new != old:
            project = put(project, (*source.place, "count"), new)
    return project


def _with_more(project: Project, index: int, archetype_id: str, more: int) -> Project:
    """So many more are written, which a mode then multiplies."""
    if _spawning(project, index + 1, archetype_id):
        return _with_steps_scaled(project, index, archetype_id, more)
    return _with_step_added(project, index, Spawn(spawn=archetype_id, count=more)) if more > 0 else project


def set_total(project: Project, index: int, archetype_id: str, total: int) -> Project:
    """The steps keep their proportions, and a plan that was met is still met."""
    number = index + 1
    before = total_of(project, number, archetype_id)
    if total == before:
        return project
    if night_count_factor(project, number) != 1:  # under it, not every total can be made
        project = write_out_count_factor(project, index)
    more = round((total - total_of(project, number, archetype_id)) / project.mode.count)
    offsets = (0,) if project.mode.count == 1 else (0, -1, 1)
    tries = [_with_more(project, index, archetype_id, more + offset) for offset in offsets]
    project = min(tries, key=lambda each: abs(total_of(each, number, archetype_id) - total))
    reached = total_of(project, number, archetype_id)
    if reached != total:
        mode = "" if project.mode.count == 1 else " in this mode"
        raise DesignError(
            f"Night {number} cannot have exactly {total:,} of {archetype_id}{mode}. "
            f"With its repeats, portals and draws, the nearest count is {reached:,}. Open the night to change them."
        )
    plan = project.night(number).plan
    if plan and plan.get(archetype_id, 0) == before:
        project = update_night(project, index, plan=plan | {archetype_id: total})
    return project
