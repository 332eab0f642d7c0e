import gc
import math
import weakref

import numpy as np
import pytest
from PySide6.QtGui import QImage

from spawnwright.analysis.siege.pressure import pressure_of
from spawnwright.engine.siege.recording import record_night
from spawnwright.gui.board_art import sprites
from tests.defence import defence
from tests.gui.designer import texts

OGRE = {"spawn": "ogre"}


def watch(designer, project):
    designer.window.files.show(project)
    designer.window.bench.replayed.emit(None)
    designer.wait_for_worker()
    page = designer.window.pages.current
    page.transport.set_playing(False)
    return page


def colours(page, tick):
    page.transport.slider.setValue(tick)
    image = page.view.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return {f"#{rgb & 0xFFFFFF:06x}" for rgb in np.unique(np.frombuffer(image.constBits(), np.uint32)).tolist()}


def test_a_leak_costs_its_hearts_and_they_carry_over(designer):
    page = watch(designer, defence(OGRE, towers=["arrow"], nights=2))
    assert page.scoreboard.hearts.text() == "♥ 20 of 20"
    page.transport.slider.setValue(page.recording.last_tick)
    assert page.scoreboard.hearts.text() == "♥ 15 of 20  Won"
    assert texts(page.scoreboard.grid)[0] == ["ogre", "1", "0", "1 (−5♥)"]
    # In range within sqrt(3² - 2²) of column 3: 4.47 s, so 9 shots of 4 - 3.
    assert texts(page.scoreboard.towers) == [["arrow", "1", "9"]]
    designer.document.select_night(1)
    designer.wait_for_worker()
    assert page.scoreboard.carried.text() == "Hearts carry over: began with 15."


def test_a_tower_points_at_its_target_as_it_fires(designer):
    page = watch(designer, defence(OGRE, towers=["arrow"]))
    gunfire = page.view.scene.actors.gunfire
    assert gunfire.bearings(0) == pytest.approx([-math.pi / 2])
    for tick in page.recording.trace.shots["tick"].tolist():
        assert gunfire.bearings(tick) == pytest.approx([math.atan2(2, tick / 30 - 3)], abs=1e-5)


@pytest.mark.parametrize(
    ("tower", "shown", "absent"), [("frost", sprites.ICE, sprites.VENOM), ("venom", sprites.VENOM, sprites.ICE)]
)
def test_an_ailing_enemy_wears_a_mark(designer, tower, shown, absent):
    page = watch(designer, defence(OGRE, towers=[tower]))
    assert not {shown, absent} & colours(page, 20)
    assert {shown, absent} & colours(page, 80) == {shown}


def test_children_are_counted_and_shown_apart(designer):
    page = watch(designer, defence({"spawn": "slime"}, towers=["arrow"]))
    assert [row[:2] for row in texts(page.scoreboard.grid)] == [["slime", "1"], ["drip", "3"], ["Total", "4"]]
    _, xs, ys, _ = page.view.scene.actors.positions(page.recording.enemies["born"][1] + 8)
    assert len({(round(x, 1), round(y, 1)) for x, y in zip(xs, ys, strict=True)}) == 3


def test_every_moment_of_a_busy_night_paints(designer):
    page = watch(designer, defence(OGRE, {"spawn": "slime", "count": 4}, {"spawn": "bat"}))
    page.view.followed = 1
    frames = set()
    for tick in range(-15, page.recording.last_tick, 13):
        page.transport.go_to(tick + 0.5)
        image = page.view.grab().toImage()
        frames.add(hash(bytes(image.constBits())))
    assert len(frames) > 20


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([OGRE], (4 - 3) / 0.5 + (9 - 3) / 2),
        ([{"spawn": "bat"}], 4 / 0.5),
        ([OGRE, {"spawn": "bat"}], 0.8 * 5 + 0.2 * 8),
    ],
)
def test_the_defence_figure_follows_the_hit_rule(steps, expected):
    project = defence(*steps)
    (player,) = project.players
    assert pressure_of(record_night(project, player, 1, 1), player).damage_per_second == pytest.approx(expected)


def test_a_preview_is_freed_as_soon_as_another_replaces_it(designer):
    # The window seldom looks for cycles among old objects, so a recording in one would stay for the whole session.
    page = watch(designer, defence(OGRE, towers=["arrow"], nights=2))
    recording = weakref.ref(page.recording)
    gc.freeze()
    designer.document.select_night(1)
    designer.wait_for_worker()
    designer.qtbot.waitUntil(lambda: recording() is None)  # the thread that made it may not have let go yet
