"""Children without end."""

from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Fix, Problem, error
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import ChildrenError, family_heads, with_descendants
from spawnwright.model.project import Project


def endless_children(project: Project) -> Iterator[Problem]:
    reported: set[str] = set()
    for archetype in project.archetypes:
        if not archetype.abilities.children or archetype.id in reported:
            continue
        try:
            family_heads(project, archetype.id)
        except ChildrenError as failure:
            if failure.archetype_id not in reported:
                reported.update(with_descendants(project, [failure.archetype_id]))
                yield _problem(project, failure)


def _problem(project: Project, failure: ChildrenError) -> Problem:
    parent = failure.archetype_id
    place = ("archetypes", roster_of(project).index[parent], "abilities", "children")
    for position, child in enumerate(project.at(place)):
        if child.count and parent in with_descendants(project, [child.archetype]):
            fix = Fix(f"Remove the child '{child.archetype}'", "remove", ((*place, position),))
            return error(project, "children-cycle", (*place, position), str(failure), fix)
    return error(project, "children-too-deep", place, str(failure))
