"""Time and peak memory of each step on one project file, in a process of its own."""

import json
import sys
import time
import tracemalloc
from pathlib import Path

from spawnwright import load_project
from spawnwright.analysis.problems import find_problems
from spawnwright.storage.export import write_export
from spawnwright.storage.project_file import save_project

path = Path(sys.argv[1])
STEPS = {
    "Open": lambda _: load_project(path),
    "Check": find_problems,
    "Save": lambda project: save_project(project, path.with_name("copy.spawn.json")),
    "Export": lambda project: write_export(project, path.with_name("export.json")),
}


def seconds(step):
    project = load_project(path)  # a fresh one, so that nothing is remembered from the last try
    start = time.perf_counter()
    step(project)
    return time.perf_counter() - start


def peak_bytes(step):
    project = load_project(path)
    tracemalloc.start()
    step(project)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


print(json.dumps({name: (min(seconds(step) for _ in range(3)), peak_bytes(step)) for name, step in STEPS.items()}))
