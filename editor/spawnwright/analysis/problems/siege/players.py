"""Limits that do nothing."""

from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Fix, Problem, error, warning
from spawnwright.engine.siege.players import limit_names
from spawnwright.model.project import Project
from spawnwright.model.text import suggestion


def limit_problems(project: Project) -> Iterator[Problem]:
    known = limit_names(project)
    for index, player in enumerate(project.players):
        place = ("players", index, "limits")
        for name in player.limits:
            if name not in known:
                others = {other: most for other, most in player.limits.items() if other != name}
                fix = Fix("Delete the limit", "update", (("players", index), {"limits": others}))
                message = f"There is no piece or tower '{name}' to limit.{suggestion(name, known)}"
                yield error(project, "unknown-limit", place, message, fix)
        if player.limits and player.skill is None:
            fix = Fix("Delete the limits", "update", (("players", index), {"limits": {}}))
            message = "Limits bind only a plan, and a player without a skill has none."
            yield warning(project, "limits-without-skill", place, message, fix)
