"""What the warm-up leaves uncompiled would be compiled in the window's process, and freeze it."""

import json
import subprocess
import sys

import pytest

from spawnwright.cli.app import run
from spawnwright.engine.progress import CancelledError, Progress
from spawnwright.engine.siege import warm_up
from spawnwright.engine.siege.compiling import INNER_FUNCTIONS
from spawnwright.engine.siege.planning import compiled  # noqa: F401  (it lists the functions)
from tests.formats import FROZEN_STARTER

SIMULATE = ["simulate", str(FROZEN_STARTER), "--runs", "1", "--json"]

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


def test_progress_follows_the_other_process_and_cancelling_ends_it(monkeypatch):
    names = sorted(INNER_FUNCTIONS)[:10]
    script = f"import time; print(*{names}, 'of_numba', sep=chr(10), flush=True); time.sleep(600)"
    monkeypatch.setattr(warm_up, "compile_command", lambda _: [sys.executable, "-c", script])

    def cancel_at_ten(done, _):
        if done == 10 / len(INNER_FUNCTIONS):
            progress.cancel()

    progress = Progress(cancel_at_ten)
    with pytest.raises(CancelledError):
        warm_up.compile_elsewhere(progress)


def test_a_command_tells_of_compiling_on_standard_error_and_only_when_it_compiles(monkeypatch, capsys):
    warm_up.compile_loop()
    assert run(SIMULATE) == 0
    assert capsys.readouterr().err == ""

    monkeypatch.setattr(warm_up, "load_cached_loop", lambda: False)
    monkeypatch.setattr(warm_up, "compile_elsewhere", lambda progress: progress.report(0.3))
    assert run(["odds", "--floor", "1"]) == 0
    assert capsys.readouterr().err == ""
    assert run([*SIMULATE, "--seed", "8421"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)
    assert err.splitlines()[1:] == ["Compiling the siege: 25%", "The siege is compiled."]
