"""Planning, headroom and fitting on the 30 nights of crossroads, and a campaign of 1,000 nights."""

from functools import cache
from itertools import count
from pathlib import Path

from spawnwright import load_project
from spawnwright.analysis.problems import design_problems
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.analysis.tuning.fitting import fit
from spawnwright.analysis.tuning.writing.cast import suggested_pool
from spawnwright.edits.nights.curve import draw_targets
from spawnwright.engine.nights.curve import line_between
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.storage.bundled import CONTENT
from spawnwright.storage.export.contents import write_export
from tests.benchmarks.measures import measure, print_rows, scratch, seconds

ANUTO = Path(__file__).parents[3] / "shared" / "data" / "anuto.spawn.json"
_variants = count(1)


@cache
def crossroads():
    project = load_project(CONTENT / "crossroads.spawn.json")
    headroom_curve(project, project.players[0].changed(skill=0.01), nights=[1], runs=1)  # loads the compiled code
    return project


def unseen(project):
    """Plans and runs are remembered by content, so each round has a little more gold."""
    return project.with_value(("siege", "starting_gold"), project.siege.starting_gold + next(_variants) / 1000)


def curve_seconds(project, player):
    return seconds(lambda: headroom_curve(project, player))


@measure(rounds=1)
def curves():
    project = unseen(crossroads())
    unplanned = max(curve_seconds(project, player) for player in project.players)
    yield "The curve of crossroads' 30 nights with nothing remembered, for the slowest player", unplanned, "s"
    planned = max(seconds(lambda each=each: headroom_curve(project, each, runs=33)) for each in project.players)
    yield "The same once planned", planned, "s"


@measure(rounds=1)
def many_kinds():
    if ANUTO.exists():
        project = unseen(load_project(ANUTO))
        yield "The curve of Anuto TD, with 70 kinds of tower", curve_seconds(project, players_of(project)[0]), "s"


@measure(rounds=1)
def ten_times_the_nights():
    project = thousand_nights()
    short, long = (
        curve_seconds(project.with_value(("campaign", "nights"), nights).changed(nights=()), project.players[1])
        for nights in (10, 100)
    )
    yield "The curve of 100 nights made by rule, against that of 10", long / short, "×"


@measure(rounds=1)
def fitting():
    project = draw_targets(unseen(crossroads()), "average", line_between(1, 2.4, 30, 1.3))
    yield "Fitting those 30 nights to a curve of headroom", seconds(lambda: fit(project)), "s"


@measure(rounds=1)
def writing():
    campaign = crossroads().campaign.changed(nights=12, rules=())
    project = unseen(crossroads()).changed(nights=(), targets=(), campaign=campaign)
    project = project.with_value(("campaign", "pool"), suggested_pool(project))
    project = draw_targets(project, "average", line_between(1, 2.4, 12, 1.3))
    yield "Writing 12 nights from its roster", seconds(lambda: fit(project)), "s"


def thousand_nights():
    rules = [
        {"name": "Bandits", "delay": 0.7, "steps": [{"spawn": "bandit", "count": "10 + n // 50"}]},
        {"name": "Hounds", "delay": 0.4, "every": 2, "steps": [{"spawn": "hound", "count": "4 + n // 100"}]},
    ]
    campaign = {"nights": 1000, "bonus": 20, "hp_factor": "1 + n / 20", "rules": rules}
    return unseen(crossroads()).changed(campaign=campaign, targets=())


@measure(rounds=1)
def long_campaign():
    project = thousand_nights()
    yield "Check 1,000 nights made by rule", seconds(lambda: design_problems(project)), "s"
    yield "Export them", seconds(lambda: write_export(project, scratch() / "export.json")), "s"


if __name__ == "__main__":
    print_rows()
