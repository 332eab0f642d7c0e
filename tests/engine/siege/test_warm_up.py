"""What the warm-up leaves uncompiled would be compiled in the window's process, and freeze it."""

import subprocess
import sys

COUNT_SIGNATURES = """
from numba.core.dispatcher import Dispatcher
from spawnwright import load_project
from spawnwright.analysis.siege.batch import simulate
from spawnwright.engine.siege import warm_up
from spawnwright.engine.siege.loop import compiled
from spawnwright.engine.siege.planning import compiled as planner
from spawnwright.storage.bundled import STARTER

named = vars(compiled) | vars(planner)
entry_points = [each for each in named.values() if isinstance(each, Dispatcher)]
warm_up.compile_loop()
print({len(each.signatures) for each in entry_points})
starter = load_project(STARTER)
for player in starter.players:
    simulate(starter, player, runs=1)
print({len(each.signatures) for each in entry_points})
"""


def test_the_warm_up_compiles_all_that_a_real_siege_calls():
    ran = subprocess.run([sys.executable, "-c", COUNT_SIGNATURES], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["{1}", "{1}"]
