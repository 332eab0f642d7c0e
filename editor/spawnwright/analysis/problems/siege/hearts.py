"""Nights whose enemies could not take the last heart even if nothing stopped them."""

from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Fix, Problem, warning
from spawnwright.analysis.siege.matchups import Enemy
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.roster.arrays import remembered, roster_of
from spawnwright.engine.roster.children import ChildrenError, family_heads
from spawnwright.model.game import overridden
from spawnwright.model.project import Project
from spawnwright.model.text import counted, spans_text

_CODE = "night-cannot-be-lost"


def _worst_cost(project: Project, archetype_id: str) -> int:
    """The most hearts that one enemy can cost: by leaking, or by being killed for its children to leak."""
    archetype = roster_of(project).get(archetype_id)
    if archetype is None:
        return project.siege.hearts  # not known, so it may be enough
    children = [child for child in archetype.abilities.children if child.count]
    of_children = sum(child.count * remembered(project, _worst_cost, child.archetype) for child in children)
    return max(archetype.abilities.leak_cost, of_children)


def _hearts_at_stake(project: Project, number: int) -> int:
    total = 0
    for archetype_id, count in night_schedule(project, number).totals.items():
        try:
            family_heads(project, archetype_id)
        except ChildrenError:
            return project.siege.hearts
        total += count * remembered(project, _worst_cost, archetype_id)
    return total


def _fix(project: Project, enemies: list[Enemy], hearts: int) -> Fix:
    toughest = max(enemies, key=lambda enemy: enemy.stats["hp"]).archetype.id
    place = ("archetypes", roster_of(project).index[toughest], "abilities")
    return Fix(f"Make '{toughest}' cost {counted(hearts, 'heart')}", "update", (place, {"leak_cost": hearts}))


def nights_without_risk(project: Project, nights: dict[int, list[Enemy]]) -> Iterator[Problem]:
    """Where hearts carry over, any heart lost counts towards a later defeat, so one is risk enough."""
    rules = project.siege
    stakes = {number: _hearts_at_stake(project, number) for number, enemies in nights.items() if enemies}
    enough = 1 if rules.hearts_carry else rules.hearts
    safe = [number for number, stake in stakes.items() if stake < enough]
    written = [number for number in safe if number <= len(project.nights)]
    by_rule = safe[len(written) :]
    for number in written + by_rule[:1]:
        hearts = counted(rules.hearts, "heart")
        message = f"It cannot be lost: even if every enemy leaks, the player loses only {stakes[number]} of {hearts}."
        if number in by_rule and by_rule[1:]:
            message += f" The same goes for these nights: {spans_text(by_rule[1:])}."
        yield warning(project, _CODE, ("nights", number - 1), message, _fix(project, nights[number], enough))
    in_all = sum(stakes.values())
    if rules.hearts_carry and len(stakes) == project.night_count and 0 < in_all < rules.hearts:
        message = (
            f"No night can be lost: even if every enemy leaks, the player loses only {in_all} of {rules.hearts} hearts."
        )
        message += " Add enemies or nights, or start with fewer hearts."
        yield warning(project, _CODE, ("nights", project.night_count - 1), message, _fewer_hearts(project, in_all))


def _fewer_hearts(project: Project, hearts: int) -> Fix | None:
    """It must leave the other levels as they are."""
    label = f"Start with {counted(hearts, 'heart')}"
    if not project.other_levels:
        return Fix(label, "update", (("siege",), {"hearts": hearts}))
    return None if "hearts" in overridden(project.mode.siege) else Fix(label, "set_level_rule", ("hearts", hearts))
