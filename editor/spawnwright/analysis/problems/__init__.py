"""Everything that is unfinished or suspect in a design."""

from spawnwright.analysis.problems import formulas, references, spelling
from spawnwright.analysis.problems.dungeon import floors, packs, table_gaps, tables
from spawnwright.analysis.problems.level_references import level_references
from spawnwright.analysis.problems.missed import find_missed_targets
from spawnwright.analysis.problems.problem import Problem
from spawnwright.analysis.problems.siege import board, children, fights, nights, towers
from spawnwright.analysis.problems.siege import board as guesses
from spawnwright.analysis.problems.siege.played import played_problems
from spawnwright.engine.dungeon.appearances import appearances, either, table_appearances
from spawnwright.engine.export_size import require_written_spawns_fit
from spawnwright.engine.nights.schedule import TooManySpawnsError
from spawnwright.engine.progress import Progress
from spawnwright.model.errors import DesignError, FileError
from spawnwright.model.game import Game
from spawnwright.model.project import Project, view
from spawnwright.model.text import counted


def design_problems(project: Project, progress: Progress | None = None) -> list[Problem]:
    """The problems that need no simulation, errors first."""
    appears, fitting_packs = appearances(project)
    anywhere = either(appears, table_appearances(project))
    progress = progress or Progress()
    problems: list[Problem] = []
    for check in (
        references.missing_references(project),
        level_references(project),
        references.inverted_ranges(project),
        tables.table_problems(project, progress),
        formulas.failing_formulas(project, anywhere, progress),
        nights.night_problems(project),
        board.map_problems(project),
        board.build_problems(project),
        towers.tower_problems(project),
        children.endless_children(project),
        fights.fight_problems(project, progress),
        guesses.guessed_landmarks(project),
        floors.floor_problems(project),
        floors.export_too_large(project, appears),
        floors.never_met(project, anywhere),
        packs.packs_never_met(project, fitting_packs),
        packs.few_packs(project),
        table_gaps.empty_table_floors(project, progress),
        table_gaps.idle_entries(project, anywhere),
        floors.idle_rules(project),
        spelling.similar_tags(project),
        spelling.mistyped_keys(project),
    ):
        progress.check()
        problems += check
    return sorted(problems, key=lambda problem: problem.severity != "error")


def find_problems(project: Project, progress: Progress | None = None) -> list[Problem]:
    """The whole list, which plays the siege if there are nights."""
    progress = progress or Progress()
    design = design_problems(project, progress)
    played = played_problems(project, design, progress.part(0, 0.4))
    return design + played + find_missed_targets(project, progress.part(0.4, 1))


def require_no_errors(project: Project, progress: Progress | None = None) -> None:
    """Errors block export."""
    try:
        require_written_spawns_fit(project)  # first, since the other checks lay out every night
    except TooManySpawnsError as error:
        raise DesignError(f"Nothing was exported. {error}") from None
    errors = [problem for problem in design_problems(project, progress) if problem.severity == "error"]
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
