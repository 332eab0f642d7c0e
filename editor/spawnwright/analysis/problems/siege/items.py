"""Items where a night would bring them."""

from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Problem, error
from spawnwright.engine.dungeon.floors import table_for
from spawnwright.engine.nights.schedule import draw_query
from spawnwright.model.nights import Draw
from spawnwright.model.project import Project
from spawnwright.model.references import archetype_uses

_CODE = "item-in-night"


def items_in_nights(project: Project) -> Iterator[Problem]:
    items = {archetype.id for archetype in project.archetypes if archetype.item}
    if not items:
        return
    for used, place in archetype_uses(project):
        if used in items and {"steps", "pool", "children"}.intersection(place):
            yield error(project, _CODE, place, f"'{used}' is an item, so it cannot come in a night.")
    for place, step in project.steps():
        if isinstance(step, Draw) and step.table:
            drawn = [each for each in table_for(project, step.floor, draw_query(step)).heads if each in items]
            if drawn:
                message = f"It can draw '{drawn[0]}' from '{step.table}', but an item cannot come in a night."
                yield error(project, _CODE, place, message)
