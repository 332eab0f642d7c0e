"""Problems of levels and modes as a whole: what they hold, and whether each is as hard as its place says."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, permutations

from spawnwright.analysis.problems.problem import Problem, level_warning, mode_warning
from spawnwright.analysis.problems.spelling import mistyped_keys_of
from spawnwright.analysis.siege.outcomes import Outcome, why_easier
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.model.game import Game, Mode, overridden
from spawnwright.model.names import name_key
from spawnwright.model.nights import Spawn
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import uses_in_game
from spawnwright.model.text import counted, suggestion

Outcomes = Mapping[tuple[str, str], Outcome]
"""Of the first player, by the ids of a level and a mode."""

_RANKS = {"very_easy": 0, "easy": 1, "normal": 2, "medium": 2, "hard": 3, "very_hard": 4}
_STATS_THAT_HELP = ("gold", "xp")
_RULES_THAT_HELP = ("hearts", "starting_gold")


def level_problems(project: Project) -> Iterator[Problem]:
    if project.other_levels and not project.night_count:
        yield level_warning(project, "empty-level", "It has no nights yet.")
    for message in mistyped_keys_of(project.level):
        yield level_warning(project, "unknown-key", message)


def _step_stats(project: Project) -> Iterator[tuple[str, Place]]:
    return ((name, place) for place, step in project.steps() if isinstance(step, Spawn) for name in step.stats)


def mode_problems(project: Project) -> Iterator[Problem]:
    game = project.game
    if not game.modes:
        return
    known = {*stat_names(project), *(use.name for use in uses_in_game(project, _step_stats))}
    for index, mode in enumerate(game.modes):
        for name in mode.stats.keys() - known:
            message = f"It multiplies '{name}', a stat that no archetype has.{suggestion(name, known)}"
            yield mode_warning(game, index, "stat-does-nothing", message)
        for message in mistyped_keys_of(mode):
            yield mode_warning(game, index, "unknown-key", message)


def _rank(mode: Mode) -> int | None:
    return _RANKS.get(name_key(mode.label), _RANKS.get(name_key(mode.id)))


def _is_meant_to_be_harder(game: Game, mode: Mode, other: Mode) -> bool:
    """By their names, or else because each thing in which they differ is against the player."""
    rank = _rank(mode)
    other_rank = _rank(other)
    if rank is not None and other_rank is not None:
        return rank > other_rank
    rises = [mode.count - other.count]
    for name in mode.stats.keys() | other.stats.keys():
        rise = mode.stats.get(name, 1) - other.stats.get(name, 1)
        rises.append(-rise if name in _STATS_THAT_HELP else rise)
    rules, other_rules = (game.siege.changed(**overridden(each.siege)) for each in (mode, other))
    for name in overridden(mode.siege).keys() | overridden(other.siege).keys():
        if name in _RULES_THAT_HELP:
            rises.append(getattr(other_rules, name) - getattr(rules, name))
        elif getattr(rules, name) != getattr(other_rules, name):
            return False
    return min(rises) >= 0 and max(rises) > 0


def _why_not_harder(outcome: Outcome, other: Outcome) -> str:
    return "has the same results in both modes" if outcome == other else why_easier(outcome, other)


def _modes_out_of_order(game: Game, player: str, outcomes: Outcomes) -> Iterator[Problem]:
    for (index, mode), (_, other) in permutations(enumerate(game.modes), 2):
        if not _is_meant_to_be_harder(game, mode, other):
            continue
        pairs = {each.id: (outcomes.get((each.id, mode.id)), outcomes.get((each.id, other.id))) for each in game.levels}
        reasons = {
            level: why for level, (own, its) in pairs.items() if own and its and (why := _why_not_harder(own, its))
        }
        if reasons:
            level, *others = reasons
            where = f"in level {level}, " if len(game.levels) > 1 else ""
            message = f"It is not harder than {other.id}: {where}{player} {reasons[level]}."
            if others:
                message += f" The same goes for {counted(len(others), 'other level')}."
            yield replace(mode_warning(game, index, "mode-not-harder", message), level=level)


def _levels_out_of_order(game: Game, player: str, outcomes: Outcomes) -> Iterator[Problem]:
    mode = game.all_modes[0].id
    for index, (before, level) in enumerate(pairwise(game.levels), 1):
        own = outcomes.get((level.id, mode))
        earlier = outcomes.get((before.id, mode))
        if own and earlier and (why := why_easier(own, earlier)):
            message = f"It is easier than {before.id}, the level before it: {player} {why}."
            yield Problem(
                "warning", "easy-level", f"level {level.id}", message, ("levels", index), None, level.id, mode
            )


def out_of_order(project: Project, outcomes: Outcomes) -> list[Problem]:
    """Levels are compared in the default mode, and modes in each level."""
    player = players_of(project)[0].id
    return [*_levels_out_of_order(project.game, player, outcomes), *_modes_out_of_order(project.game, player, outcomes)]
