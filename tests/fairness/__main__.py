"""The long run of the planners' properties: `python -m tests.fairness FIRST LAST`, or `samples`, or `intervals`."""

import sys
from statistics import mean, median

from spawnwright import load_project
from spawnwright.storage.bundled import CONTENT
from tests.fairness import properties
from tests.fairness.campaigns import random_campaign


def report(name, project, player, seed):
    found = [
        *properties.gifts_that_hurt(project, player, seed),
        *properties.edits_that_matter(project, player),
        *properties.skills_too_close(project, player),
    ]
    for line in found:
        print(f"{name}: {line}", flush=True)
    return not found


def intervals():
    rows = []
    for seed in range(8):
        rows += properties.coverage(random_campaign(seed), properties.random_player(seed), range(1, 7), 2000)
    headroom, rates, widths = zip(*rows, strict=True)
    print(f"Of {len(rows)} intervals, {mean(headroom):.1%} of headroom and {mean(rates):.1%} of win rates hold.")
    print(f"A night's headroom is known within ±{median(widths):.1%} at the median.")


def main(*arguments):
    if arguments == ("intervals",):
        intervals()
        return
    if arguments == ("samples",):
        projects = {name: load_project(CONTENT / f"{name}.spawn.json") for name in ("starter", "crossroads")}
        fair = [report(name, project, project.players[0], 0) for name, project in projects.items()]
    else:
        first, last = map(int, arguments or (0, 99))
        seeds = range(first, last + 1)
        fair = [
            report(f"Campaign {seed}", random_campaign(seed), properties.random_player(seed), seed) for seed in seeds
        ]
    print(f"All properties hold on {sum(fair)} of {len(fair)} campaigns.")


if __name__ == "__main__":
    main(*sys.argv[1:])
