"""Small, round changes that meet the targets, within the knobs and limits that the designer allows."""

from dataclasses import replace

from spawnwright.analysis.tuning.dungeon import tune_dungeon
from spawnwright.analysis.tuning.fitting import fit
from spawnwright.analysis.tuning.proposal import Proposal, with_effects
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project


def tune(project: Project, progress: Progress | None = None) -> Proposal:
    """For the dungeon's targets, and those of the project's level in all its modes."""
    progress = progress or Progress()
    # Weights come before nights, whose draw steps they change.
    floors = tune_dungeon(project, progress.part(0, 0.1))
    nights = fit(floors.project, progress.part(0.1, 0.75), in_every_mode=True, as_it_was=project)
    order = {id(target): index for index, target in enumerate(project.targets)}
    outcomes = sorted(floors.outcomes + nights.outcomes, key=lambda each: order.get(id(each.goal.target), len(order)))
    both = replace(
        nights,
        base=project,
        changes=floors.changes + nights.changes,
        outcomes=outcomes,
        remarks=floors.remarks + nights.remarks,
    )
    return with_effects(both, progress.part(0.75, 1))


def tune_game(project: Project, progress: Progress) -> list[Proposal]:
    """A proposal for each level, in order. Each starts from the one before, so the last holds the whole result."""
    first, *others = (level.id for level in project.game.all_levels)
    share = 1 / (1 + len(others))
    start = project.showing(first, project.game.all_modes[0].id)
    proposals = [tune(start, progress.part(0, share))]
    for turn, level in enumerate(others, 1):
        part = progress.part(turn * share, (turn + 1) * share)
        shown = proposals[-1].project.showing(level, None)
        fitted = fit(shown, part.part(0, 0.75), in_every_mode=True, as_it_was=project.showing(level, None))
        proposals.append(with_effects(fitted, part.part(0.75, 1)))
    return proposals
