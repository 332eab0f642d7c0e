"""Drawing a sawtooth over Crossroads and fitting it. Run by test_main_job.py, on its own X server."""

import json
import math
import sys
from pathlib import Path

from spawnwright import load_project
from spawnwright.engine.nights.curve import bands_of, middle_of
from tests.real_window.main_job import click, focus, main, named, point_at, xdotool

CROSSROADS = Path(__file__).parents[2] / "content" / "crossroads.spawn.json"
PAINTED_PLAYER = Path(__file__).parents[1] / "cases" / "crossroads-painted-player.json"


def short_crossroads(nights):
    """With one player who follows a build list, since planning would take most of the time."""
    project = load_project(CROSSROADS)
    player = json.loads(PAINTED_PLAYER.read_text("utf-8"))
    campaign = project.campaign.changed(nights=nights)
    tuning = {"count_limit": 1, "delay_limit": 5}
    return project.changed(campaign=campaign, players=[player], targets=(), tuning=tuning)


def drag_handle(plot, night, to_headroom):
    yield from point_at(plot, plot.point_of(night, math.log2(plot.handle_value(night))))
    yield from xdotool("mousedown", 1, "sleep", 0.05)
    yield from point_at(plot, plot.point_of(night, math.log2(to_headroom)))
    yield from xdotool("mouseup", 1, "sleep", 0.1)


def drawn_curve(window, last_night):
    window.files.show(short_crossroads(last_night + 2))
    document = window.bench.document
    player = document.project.players[0].id
    yield from focus(window)
    yield from xdotool("key", "ctrl+5")
    yield lambda: window.pages.name == "Campaign"
    page = window.pages.current
    yield lambda: len(page.figures.curves) == len(document.project.players)

    yield from click(named(page, "Shape"))
    yield from xdotool("key", "Down", "Down", "Return", "sleep", 0.1)
    yield lambda: page.curve.sketch
    yield from click(named(page, "Last night"), named(page, "Last night").rect().center() / 2)
    yield from xdotool("key", "ctrl+a", "type", last_night)
    yield lambda: len(page.curve.sketch) == last_night
    yield from click(named(page, "Set targets"))
    yield lambda: len(bands_of(document.project, player)) == last_night

    raised = page.curve.handle_value(1) * 1.25
    yield from drag_handle(page.curve, 1, raised)
    yield lambda: document.position == 2
    assert math.isclose(middle_of(bands_of(document.project, player)[1]), raised, rel_tol=0.05)

    yield from click(named(page, "Fit"))
    yield lambda: page.fitting.proposal is not None
    assert len(page.curve.fitted) == last_night
    # The tooth's dip needs more hp than the night after it has, which Fit must not give.
    assert page.fitting.job.text.text().startswith(f"{last_night - 1} of {last_night} targets met on fresh seeds")
    assert f"fall from night {last_night} to night {last_night + 1}" in page.fitting.proposal.outcomes[-1].reason
    yield from click(named(page, "Apply"))
    yield lambda: document.position == 3
    document.go_to(0)  # so that closing asks nothing


if __name__ == "__main__":
    main(lambda window: drawn_curve(window, int(sys.argv[1])))
