"""Opening, checking, saving and exporting a large roster."""

from functools import cache

from spawnwright import load_project
from spawnwright.analysis.problems import find_problems
from spawnwright.storage.export.contents import write_export
from spawnwright.storage.project.project_file import save_project
from tests.benchmarks.measures import measure, print_rows, scratch, seconds
from tests.benchmarks.studio import studio_project

STEPS = {
    "Open": lambda _, path: load_project(path),
    "Check": lambda project, _: find_problems(project),
    "Save": lambda project, path: save_project(project, path.with_name(f"copy-{path.name}")),
    "Export": lambda project, path: write_export(project, path.with_name(f"export-{path.name}")),
}


@cache
def roster_file(archetypes):
    path = scratch() / f"{archetypes}.spawn.json"
    save_project(studio_project(archetypes), path)
    return path


def time_of(step, archetypes):
    path = roster_file(archetypes)
    project = load_project(path)  # a fresh one, so that nothing is remembered from the last try
    return seconds(lambda: step(project, path))


@measure(rounds=3)
def times():
    for name, step in STEPS.items():
        small = time_of(step, 1000)
        large = time_of(step, 10_000)
        yield f"{name} at 10,000 archetypes × 100 floors", large, "s"
        yield f"{name}, from 1,000 to 10,000 archetypes", large / small, "× the time"


if __name__ == "__main__":
    print_rows()
