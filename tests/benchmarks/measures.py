"""What a section's process is made of. A measure takes one round, and yields a (work, value, unit) for each row."""

import os
import statistics
import time
from collections import defaultdict
from pathlib import Path

_measures = []


def scratch():
    return Path(os.environ["SPAWNWRIGHT_STATE"])


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def resident_mb():
    _, resident_pages, *_ = Path("/proc/self/statm").read_text().split()
    return int(resident_pages) * 4096 / 1e6


def microseconds_each(pick, asked):
    """Of the second pass, as in a game that has picked from each place before."""

    def pick_all():
        for each in asked:
            pick(*each)

    pick_all()
    return 1e6 * seconds(pick_all) / len(asked)


def measure(rounds):
    def register(function):
        _measures.append((function, rounds))
        return function

    return register


def figure_text(values, unit):
    middle = statistics.median(values)
    number = f"{middle:,.0f}" if abs(middle) >= 100 else f"{middle:.3g}"
    return number + unit if unit.startswith("×") else f"{number} {unit}"


def print_rows():
    for function, rounds in _measures:
        figures = defaultdict(list)
        for _ in range(rounds):
            for work, value, unit in function():
                figures[work, unit].append(value)
        for (work, unit), values in figures.items():
            print(f"| {work} | {figure_text(values, unit)} |", flush=True)
