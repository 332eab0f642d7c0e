"""Everything that is unfinished or suspect in a design."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto

from spawnwright.analysis.problems import formulas, levels, references, spelling
from spawnwright.analysis.problems.dungeon import danger, floors, guarantees, packs, table_gaps, tables
from spawnwright.analysis.problems.gathering import gathered
from spawnwright.analysis.problems.level_references import level_references
from spawnwright.analysis.problems.missed import find_missed_targets
from spawnwright.analysis.problems.problem import Problem
from spawnwright.analysis.problems.siege import board, children, fights, items, nights, towers
from spawnwright.analysis.problems.siege.played import can_be_played, played_problems
from spawnwright.analysis.siege.outcomes import Outcome, result_of
from spawnwright.engine.dungeon.appearances import anywhere, appearances, appearances_by_depth
from spawnwright.engine.export_size import require_written_spawns_fit
from spawnwright.engine.nights.schedule import TooManySpawnsError
from spawnwright.engine.progress import Progress
from spawnwright.model.errors import DesignError, FileError
from spawnwright.model.game import Game
from spawnwright.model.project import Project, view
from spawnwright.model.references import is_in_level
from spawnwright.model.text import counted


class _Scope(Enum):
    """Where a check's problems lie."""

    SHARED = auto()
    LEVEL = auto()
    BY_PLACE = auto()


def _checks(project: Project, progress: Progress) -> list[tuple[_Scope, Iterator[Problem]]]:
    appears, fitting_packs = appearances(project)
    by_depth = appearances_by_depth(project, appears)
    on_any_table = anywhere(by_depth)
    return [
        (_Scope.BY_PLACE, references.missing_references(project)),
        (_Scope.LEVEL, level_references(project)),
        (_Scope.BY_PLACE, references.inverted_ranges(project)),
        (_Scope.BY_PLACE, tables.missing_packs_and_tables(project)),
        (_Scope.SHARED, tables.table_problems(project, progress)),
        (_Scope.LEVEL, formulas.failing_formulas(project, by_depth, progress)),
        (_Scope.LEVEL, levels.level_problems(project)),
        (_Scope.SHARED, levels.mode_problems(project)),
        (_Scope.SHARED, guarantees.guarantee_problems(project)),
        (_Scope.BY_PLACE, items.items_in_nights(project)),
        (_Scope.LEVEL, nights.night_problems(project)),
        (_Scope.LEVEL, board.map_problems(project)),
        (_Scope.LEVEL, board.build_problems(project)),
        (_Scope.LEVEL, towers.no_towers(project)),
        (_Scope.BY_PLACE, towers.missing_towers(project)),
        (_Scope.SHARED, towers.tower_problems(project)),
        (_Scope.LEVEL, towers.failing_damage(project)),
        (_Scope.SHARED, children.endless_children(project)),
        (_Scope.LEVEL, fights.fight_problems(project, progress)),
        (_Scope.LEVEL, board.guessed_landmarks(project)),
        (_Scope.SHARED, floors.floor_problems(project)),
        (_Scope.LEVEL, floors.export_too_large(project, appears)),
        (_Scope.SHARED, floors.never_met(project, on_any_table)),
        (_Scope.SHARED, packs.packs_never_met(project, fitting_packs)),
        (_Scope.SHARED, packs.in_no_pack(project)),
        (_Scope.SHARED, packs.few_packs(project)),
        (_Scope.SHARED, table_gaps.empty_table_floors(project, progress)),
        (_Scope.SHARED, table_gaps.idle_entries(project, on_any_table)),
        (_Scope.BY_PLACE, floors.idle_rules(project)),
        (_Scope.SHARED, spelling.similar_tags(project)),
        (_Scope.BY_PLACE, spelling.mistyped_keys(project)),
    ]


def design_problems(
    project: Project, progress: Progress | None = None, *, with_shared: bool = True, with_danger: bool = True
) -> list[Problem]:
    """The problems of one level and mode that need no siege to be played, errors first."""
    progress = progress or Progress()
    problems: list[Problem] = []
    for scope, check in _checks(project, progress):
        progress.check()
        for problem in check if with_shared or scope is not _Scope.SHARED else ():
            if scope is _Scope.LEVEL or (scope is _Scope.BY_PLACE and is_in_level(project, problem.place)):
                problems.append(replace(problem, level=project.level.id))
            elif with_shared:
                problems.append(problem)
    if with_danger:  # it differs by mode, so it is listed as a level's problems are
        problems += [
            replace(each, level=project.level.id) for each in danger.danger_problems(project, problems, progress)
        ]
    return sorted(problems, key=lambda problem: problem.severity != "error")


def outcome_to_compare(project: Project, known: list[Problem], progress: Progress) -> Outcome | None:
    """The first player's, where there are other levels or modes. `known` are the problems found without play."""
    if project.is_whole_game or not project.players or not can_be_played(project, known):
        return None
    result = result_of(project, project.players[0].id, progress)
    return result if isinstance(result, Outcome) else None


def find_problems(project: Project, progress: Progress | None = None) -> list[Problem]:
    """The whole list, of every level and mode. It plays each siege."""
    progress = progress or Progress()
    game = project.game
    every = [(level.id, mode.id) for level in game.all_levels for mode in game.all_modes]
    found: dict[tuple[str, str], list[Problem]] = {}
    outcomes: dict[tuple[str, str], Outcome] = {}
    shared: list[Problem] = []
    for turn, ids in enumerate(every):
        part = progress.part(turn / len(every), (turn + 1) / len(every))
        shown = project if project.is_whole_game else view(game, *ids)
        design = design_problems(shown, part, with_shared=not turn)
        shared += [problem for problem in design if problem.level is None]
        played = played_problems(shown, design + shared, part.part(0, 0.4))
        found[ids] = design + played + find_missed_targets(shown, part.part(0.4, 0.7), with_shared=not turn)
        if outcome := outcome_to_compare(shown, design + shared, part.part(0.7, 1)):
            outcomes[ids] = outcome
    return gathered(game, found) + levels.out_of_order(project, outcomes)


def require_no_errors(project: Project, progress: Progress | None = None) -> None:
    """Errors block export."""
    try:
        require_written_spawns_fit(project)  # first, since the other checks lay out every night
    except TooManySpawnsError as error:
        raise DesignError(f"Nothing was exported. {error}") from None
    errors = [
        problem for problem in design_problems(project, progress, with_danger=False) if problem.severity == "error"
    ]
    if [problem.code for problem in errors] == [floors.EXPORT_TOO_LARGE]:
        raise FileError(errors[0].message)  # a file past a limit has an exit status of its own
    if errors:
        lines = [f"{problem.where}: {problem.message}" for problem in errors[:10]]
        raise DesignError("\n".join([f"Nothing was exported: the design has {counted(len(errors), 'error')}.", *lines]))


def require_no_errors_anywhere(game: Game, progress: Progress | None = None) -> None:
    """In any level or mode, for the export of them all."""
    for level in game.all_levels:
        for mode in game.all_modes:
            try:
                require_no_errors(view(game, level.id, mode.id), progress)
            except (DesignError, FileError) as error:
                raise type(error)(f"Level {level.id}, mode {mode.id}: {error}") from None
