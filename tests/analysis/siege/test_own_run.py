"""What is built by hand is what the plain siege makes of the player that repeats it."""

import contextlib
import random

import pytest

from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.analysis.siege.own_run import OwnRun, position_of
from spawnwright.model.errors import MalformedError
from spawnwright.model.siege.rules import Build
from tests.engine.siege.plain_siege import play_campaign
from tests.engine.siege.random_sieges import random_builds, random_siege


@pytest.mark.parametrize("seed", range(20))
def test_a_run_by_hand_is_repeated_by_its_player(seed):
    rng = random.Random(seed)
    project = random_siege(rng)
    kinds = [tower.id for tower in project.towers]
    position = position_of(project, OwnRun())
    seen = []
    while not position.over:
        number = position.fought + 1
        for entry in random_builds(rng, project.map.terrain, kinds):
            with contextlib.suppress(MalformedError):
                position.site.carry_out(Build(**entry | {"from_night": number}))
        run = OwnRun(position.run.builds, number)
        position = position_of(project, run)
        assert position.run == run
        board = position.site.board
        seen.append((position.site.gold, {tile for piece in ("wall", "pit", "tower") for tile in board.pieces(piece)}))
    plain = play_campaign(project, position.run.player, DEFAULT_SEED)
    for (gold, tiles), (_, keep) in zip(seen, plain, strict=False):
        assert gold == pytest.approx(keep.gold)
        assert tiles == set(keep.pieces)
