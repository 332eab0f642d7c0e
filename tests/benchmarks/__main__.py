"""Prints the table in docs/performance.md: `uv run python -m tests.benchmarks [SECTION...]`. Needs Linux with Xvfb."""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.commits import RELEASE, ROOT, check_out_release, measuring
from tests.benchmarks.measures import MORE_IS_BETTER


class Section(NamedTuple):
    """A module of measures. Each commit runs it in a process of its own."""

    name: str
    in_release: bool = True
    has_window: bool = False
    is_cold: bool = False
    """Starts with nothing compiled."""


SECTIONS = [
    Section("siege"),
    Section("campaigns", in_release=False),
    Section("picks"),
    Section("tables", in_release=False),
    Section("files"),
    Section("start", has_window=True),
    Section("first_siege", has_window=True, is_cold=True),
    Section("window", has_window=True),
    Section("memory", has_window=True),
]


def figure_text(values, unit):
    if not values:
        return "–"
    middle = statistics.median(values)
    number = f"{middle:,.0f}" if abs(middle) >= 100 else f"{middle:.3g}"
    return number + unit if unit.startswith("×") else f"{number} {unit}"


def gain_text(released, current, unit):
    """The median of the rounds' own ratios, since the machine's speed drifts between rounds."""
    if not released:
        return "–"
    ratios = [new / old if unit in MORE_IS_BETTER else old / new for old, new in zip(released, current, strict=True)]
    return f"{statistics.median(ratios):.2f}×"


def take_turns(measure, release, current):
    """For each row, the figures of the release and of this commit."""
    released_figures = defaultdict(list)
    current_figures = defaultdict(list)
    turns = [(current, current_figures)]
    if release and measure["in_release"]:
        turns.append((release, released_figures))
    for _ in range(measure["rounds"]):
        turns.reverse()
        for commit, figures in turns:
            for work, value, unit in commit.ask(measure["name"]):
                figures[work, unit].append(value)
    return {row: (released_figures[row], values) for row, values in current_figures.items()}


def print_section(section, released_root):
    with ExitStack() as stack:
        current = stack.enter_context(measuring(section, ROOT, released_root))
        release = stack.enter_context(measuring(section, released_root, released_root)) if section.in_release else None
        for measure in current.measures:
            for (work, unit), (old, new) in take_turns(measure, release, current).items():
                cells = [work, figure_text(old, unit), figure_text(new, unit), gain_text(old, new, unit)]
                print(f"| {' | '.join(cells)} |", flush=True)


def main():
    by_name = {section.name: section for section in SECTIONS}
    parser = argparse.ArgumentParser(prog="tests.benchmarks", description=f"Measure this tree beside {RELEASE}.")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(by_name)}; all if none is named")
    names = parser.parse_args().sections or list(by_name)
    if unknown := [name for name in names if name not in by_name]:
        parser.error(f"there is no section '{unknown[0]}'; choose from {', '.join(by_name)}")

    with tempfile.TemporaryDirectory() as folder:
        check_out_release(Path(folder))
        print(f"| Work | {RELEASE} | This commit | Gain |\n|---|--:|--:|--:|")
        for name in names:
            start = time.perf_counter()
            print_section(by_name[name], Path(folder))
            print(f"{name} took {time.perf_counter() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
