"""What must hold of a planner's figures. Each function yields a sentence for each case in which it does not."""

import random
from itertools import pairwise
from statistics import geometric_mean

from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.model.siege.rules import Player
from spawnwright.model.siege.towers import Tower
from tests.fairness.campaigns import random_tower

MOST_LOSS = 0.08
SKILLS_APART = 1.1


def random_player(seed):
    rng = random.Random(seed)
    return Player(
        id="planner", skill=rng.choice([0.2, 0.5, 0.9, 1]), misplace_chance=rng.choice([0, 0.12]), shot_chance=0.8
    )


def mean_headroom(project, player, runs=None):
    return geometric_mean(night.value for night in headroom_curve(project, player, runs=runs))


def gifts(project, player, seed):
    """Each with the project and the player before and after it."""
    rng = random.Random(seed)
    gold = project.siege.starting_gold + rng.choice([10, 20, 40])
    yield f"{gold:g} starting gold", (project, player), (project.with_value(("siege", "starting_gold"), gold), player)
    index = rng.randrange(len(project.towers))
    tower = project.towers[index]
    cheaper = project.with_value(("towers", index, "cost"), round(0.8 * tower.cost))
    yield f"a cheaper {tower.id}", (project, player), (cheaper, player)
    new = Tower(**random_tower(rng, "new", rng.choice([5, 10, None, None, 150])))
    yield f"a new kind at {new.cost:g}", (project, player), (project.changed(towers=(*project.towers, new)), player)
    on_open_ground = [{"wall": 0}, {"pit": 0}, {"wall": 0, "pit": 0}] if "." in "".join(project.map.terrain) else []
    limits = rng.choice([{tower.id: 0}, {tower.id: 1}, {"towers": 5}, *on_open_ground])
    yield f"lifting {limits}", (project, player.changed(limits=limits)), (project, player)


def gifts_that_hurt(project, player, seed, runs=None):
    for name, before, after in gifts(project, player, seed):
        low = mean_headroom(*before, runs)
        high = mean_headroom(*after, runs)
        if high < (1 - MOST_LOSS) * low:
            yield f"At skill {player.skill:g}, {name} lowers the mean headroom from {low:.2f} to {high:.2f}."


def irrelevant_edits(project):
    rock = [row + "###" for row in project.map.terrain]
    yield "rock", project.with_value(("map", "terrain"), [*rock, "#" * len(rock[0])])
    yield "the order of towers", project.changed(towers=project.towers[::-1])
    text = project.model_dump_json(exclude_defaults=True)
    for record in (project.towers[0], project.archetypes[0]):
        text = text.replace(f'"{record.id}"', f'"z_{record.id}"')
    yield "names", type(project).model_validate_json(text)


def edits_that_matter(project, player, runs=None):
    curve = headroom_curve(project, player, runs=runs)
    for name, edited in irrelevant_edits(project):
        for night, moved in zip(curve, headroom_curve(edited, player, runs=runs), strict=True):
            if not night.interval[0] <= moved.value <= night.interval[1]:
                yield f"With other {name}, night {night.number} goes from {night.interval_text} to {moved.text}."


def skills_too_close(project, player, runs=None):
    means = {skill: mean_headroom(project, player.changed(skill=skill), runs) for skill in (0.2, 0.5, 0.9)}
    for low, high in pairwise(means):
        if means[high] < SKILLS_APART * means[low]:
            yield f"Skills {low} and {high} have mean headrooms of {means[low]:.2f} and {means[high]:.2f}."


def coverage(project, player, seeds, many_runs):
    """For each seed and night: whether the intervals of headroom and win rate cover the figures of a far larger batch,
    and half the width of the first, as a share."""
    other = max(seeds) + 1
    curve = headroom_curve(project, player, runs=many_runs, seed=other)
    rates = simulate(project, player, runs=many_runs, seed=other).nights
    for seed in seeds:
        found = headroom_curve(project, player, seed=seed), simulate(project, player, seed=seed).nights
        for true, true_rate, night, rate in zip(curve, rates, *found, strict=True):
            low, high = night.interval
            covers_rate = rate.interval[0] <= true_rate.win_rate <= rate.interval[1]
            yield low <= true.value <= high, covers_rate, (high / low) ** 0.5 - 1
