"""One list from the problems of each level and mode, in which each is listed once and says where it is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from spawnwright.analysis.problems.problem import Problem
from spawnwright.model.game import LEVEL_PARTS, Game

Found = Mapping[tuple[str, str], Iterable[Problem]]
"""By the ids of a level and a mode."""


def _is_of_a_target(problem: Problem) -> bool:
    """Each mode has targets of its own, and so its own numbers for them."""
    return problem.place[:1] == ("targets",)


def _of_level(game: Game, level: str, found: Found) -> Iterator[Problem]:
    """What the default mode has is not named again for another."""
    listed = set()
    for mode in game.all_modes:
        is_default = mode is game.all_modes[0]
        for problem in found.get((level, mode.id), ()):
            if problem.level is None:
                continue
            if is_default:
                listed.add((problem.code, problem.place))
                yield replace(problem, mode=mode.id) if _is_of_a_target(problem) else problem
            elif _is_of_a_target(problem) or (problem.code, problem.place) not in listed:
                is_of_the_level = problem.place[:1] == ("levels",)
                where = problem.where if is_of_the_level else f"mode {mode.id}, {problem.where}"
                yield replace(problem, mode=mode.id, where=where)


def _may_be_of_all_levels(problem: Problem) -> bool:
    return not {*problem.place[:1]} & {*LEVEL_PARTS, "levels", "targets"} and "builds" not in problem.place


def gathered(game: Game, found: Found) -> list[Problem]:
    """What all levels share comes first. `found` may lack any level or mode."""
    if len(game.all_levels) == 1 and not game.modes:
        return [problem for problems in found.values() for problem in problems]
    problems = [problem for each in found.values() for problem in each if problem.level is None]
    of_levels = [problem for level in game.all_levels for problem in _of_level(game, level.id, found)]
    checked = len({level for level, _ in found})
    counts = Counter((each.where, each.message) for each in of_levels if _may_be_of_all_levels(each))
    listed = set()
    for problem in of_levels:
        text = (problem.where, problem.message)
        if text in listed:
            continue
        if checked > 1 and counts[text] >= checked:
            listed.add(text)
        elif len(game.levels) > 1 and problem.place[:1] != ("levels",):
            problem = replace(problem, where=f"level {problem.level}, {problem.where}")
        problems.append(problem)
    return sorted(problems, key=lambda problem: problem.severity != "error")
