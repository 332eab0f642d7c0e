"""What a section's process is made of. A measure takes one round, and yields a (work, value, unit) for each row."""

import json
import os
import sys
import time
from pathlib import Path

import spawnwright

MORE_IS_BETTER = {"× as fast", "runs/s"}
_measures = {}


def released_root():
    return Path(os.environ["SPAWNWRIGHT_RELEASE"]).resolve()


def is_release():
    return Path(spawnwright.__file__).resolve().is_relative_to(released_root())


def released_starter():
    return spawnwright.load_project(released_root() / "content" / "starter.spawn.json")


def scratch():
    return Path(os.environ["SPAWNWRIGHT_STATE"])


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def microseconds_each(pick, asked):
    """Of the second pass, as in a game that has picked from each place before."""

    def pick_all():
        for each in asked:
            pick(*each)

    pick_all()
    return 1e6 * seconds(pick_all) / len(asked)


def measure(rounds, *, in_release=True):
    def register(function):
        _measures[function.__name__] = (function, {"rounds": rounds, "in_release": in_release})
        return function

    return register


def serve():
    """List the measures, and then take each one that is named on standard input."""
    assert Path(spawnwright.__file__).resolve().is_relative_to(Path.cwd()), "another copy of the product was imported"
    print(json.dumps([{"name": name, **settings} for name, (_, settings) in _measures.items()]), flush=True)
    for line in sys.stdin:
        function, _ = _measures[line.strip()]
        print(json.dumps(list(function())), flush=True)
