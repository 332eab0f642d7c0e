"""Problems that only play reveals. Their cost is bounded by the nights, players and enemies that are played."""

from collections.abc import Iterator
from dataclasses import replace

from spawnwright.analysis.problems.problem import Fix, Problem, warning
from spawnwright.analysis.problems.siege.misses import missing_shots
from spawnwright.analysis.problems.siege.uneven import uneven_nights
from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.analysis.siege.headroom import Headroom
from spawnwright.analysis.siege.measurement import measure, reach_of
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import NightTooLongError, players_of
from spawnwright.engine.siege.prepared import siege_of
from spawnwright.engine.siege.runs import Played, play, run_seeds
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.targets import NightTarget

_MOST_PLAYERS = 8
_CURVE_PLAYERS = 3
_IDLE_TOWERS = 2
_GIVEN_SKILL = 0.5


def _one_run(project: Project, player: Player, last_night: int, progress: Progress) -> Played:
    return play(siege_of(project, player, last_night, DEFAULT_SEED, progress), run_seeds(DEFAULT_SEED, 1), progress)


def _try_planner(project: Project, player: Player, horizon: int, progress: Progress) -> None:
    """Planning a long campaign is slow, so past the horizon it is done only up to a night that its list cannot end."""
    last_night = max(1, horizon)
    if last_night < project.night_count:
        try:
            _one_run(project, player.changed(skill=None), project.night_count, progress)
        except NightTooLongError as error:
            last_night = max(last_night, error.number)
    _one_run(project, player, last_night, progress)


def _idle_gold(project: Project, index: int, run: Played) -> Iterator[Problem]:
    player = project.players[index]
    if run.field.keep[0]["next_build"] < len(player.builds):  # it is saving up
        return
    last_night = run.results[0, -1]
    idle = last_night["gold_start"] - last_night["gold_spent"]
    _princess, *standing = run.field.standing.tolist()
    prices = [
        sum(tower.cost + tower.cost_step * (count + more) for more in range(_IDLE_TOWERS))
        for tower, count in zip(project.towers_here, standing, strict=True)
        if not tower.upgrade_only
    ]
    if prices and idle > 0 and idle >= min(prices):
        message = (
            f"Its build list runs out, so it starts night {project.night_count} with {idle:,.0f} gold unspent. "
            "That makes the late nights look harder than they are."
        )
        fix = Fix("Give it a skill", "update", (("players", index), {"skill": _GIVEN_SKILL}))
        yield warning(project, "idle-gold", ("players", index), message, fix)


def _never_won(project: Project, lost: list[int]) -> Iterator[Problem]:
    """A night with a target is left to that target."""
    aimed_at = {target.night for target in project.targets if isinstance(target, NightTarget)}
    if lost and lost[0] not in aimed_at:
        message = (
            "No simulated player ever wins this night. Check your game's numbers on Towers, or set targets on "
            "Campaign and press Fit. If you want it to be lost, give it a target."
        )
        yield warning(project, "never-won", ("nights", lost[0] - 1), message)


def _refusal(project: Project, player: Player, error: DesignError, codes: set[str]) -> Iterator[Problem]:
    if isinstance(error, NightTooLongError):
        yield warning(project, "night-too-long", ("nights", error.number - 1), f"Against {player.id}: {error}")
    elif "stat-not-positive" not in codes:  # which says the same, and where
        yield warning(project, "cannot-be-played", ("siege",), str(error))


def can_be_played(project: Project, known: list[Problem]) -> bool:
    """Not while one of the problems found without play may stop the siege."""
    stops = (each.severity == "error" or each.code == "night-too-long" for each in known)
    return bool(project.night_count) and not any(stops)


def played_problems(project: Project, known: list[Problem], progress: Progress | None = None) -> list[Problem]:
    """`known` are the problems found without play."""
    if not can_be_played(project, known):
        return []
    found = _found(project, {problem.code for problem in known}, progress or Progress())
    return [replace(problem, level=project.level.id, mode=project.mode.id) for problem in found]


def _found(project: Project, codes: set[str], progress: Progress) -> list[Problem]:
    """A mode moves all nights alike, so in any but the default only the first player plays, and no curve is judged."""
    players = players_of(project)[: _MOST_PLAYERS if project.is_default_mode else 1]
    horizon = reach_of(project, progress).last_night
    problems: list[Problem] = []
    curves: dict[str, list[Headroom]] = {}
    won: set[int] = set()
    for index, player in enumerate(players):
        part = progress.part(index / len(players), (index + 1) / len(players))
        try:
            if player.skill is not None:
                _try_planner(project, player, horizon, part)
            else:
                run = _one_run(project, player, project.night_count, part)
                if project.players and "nowhere-to-build" not in codes:
                    problems += _idle_gold(project, index, run)
            if project.is_default_mode and project.players and index < _CURVE_PLAYERS and horizon > 1:
                measured = measure(project, player, range(1, horizon + 1), progress=part)
                curves[player.id] = list(measured.headroom.values())
                won |= {number for number in measured.headroom if measured.night(number).win_rate}
        except DesignError as error:
            return [*_refusal(project, player, error, codes), *problems]
    if len(curves) == len(project.players) > 0:
        problems += _never_won(project, [number for number in range(1, horizon + 1) if number not in won])
    return [*problems, *missing_shots(project, horizon, progress), *uneven_nights(project, curves)]
