"""Random actions through the widgets. SPAWNWRIGHT_MONKEY_SEED chooses other walks: `7`, or `101-120` for twenty.
SPAWNWRIGHT_MONKEY_ACTIONS makes them longer or shorter.

The walk says when timers fire and when the worker answers, so a seed always takes the same one.
"""

import os
import random

import pytest
from PySide6.QtCore import QElapsedTimer, QEventLoop, QMimeData, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QTabBar,
    QWidget,
)

from spawnwright.gui.pages.nights.strip import DRAGGED_STEPS, StepStrip
from spawnwright.gui.panels.palette import archetype_mime
from spawnwright.gui.panels.proposal import ProposalPanel
from spawnwright.gui.plots.plot import Plot
from spawnwright.gui.shell.page_kinds import PAGES
from spawnwright.model.project import Project
from tests.gui.designer import CTRL, LEFT, PLAIN, SHIFT, surface
from tests.gui.held_questions import Cost, answer, unanswered
from tests.whole_dungeon import whole_dungeon

ACTIONS = int(os.environ.get("SPAWNWRIGHT_MONKEY_ACTIONS", "2000"))
ACTIONS_PER_ANSWER = 10
ACTIONS_PER_SIEGE = 100
A_DAY_MS = 86_400_000
# Pages are changed at a set rate, and clicks in the history would keep the project close to its start.
LEFT_OUT = ("Pages", "Undo history")
DRAGGED_IN = ("Archetypes", "Entries", "Packs", "Board", "Time")
TEXTS = [
    "",
    "0",
    "1",
    "2",
    "3",
    "7",
    "12",
    "0,5",
    "-1",
    "1e99",
    "none",
    "n*2",
    "1/0",
    "beast",
    "tank",
    "<b>",
    "#f00",
    "a, b",
]
DUNGEON_TEXTS = ["2-3", "2+", "1-3 once", "orc", "crown", "pack pair", "table hoard", "pockets", "might = hp * 2"]
DUNGEON_PARTS = [
    ("The run", "Floors of the dungeon"),
    ("The run", "Can handle"),
    ("Archetypes", "Drops"),
    ("The run", "Guarantees"),
    ("Floors", "Entrance"),
    ("The run", "Targets"),
]
KEYS = (
    "Left Right Up Down Home End Return Return Esc Tab Del Ins F2 Space + - . 5 Shift+Down Shift+Right Alt+Left "
    "Alt+Right Alt+Up Alt+Down Ctrl+A Ctrl+C Ctrl+X Ctrl+V Ctrl+D Ctrl+R Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+H F5"
)


@pytest.fixture(autouse=True)
def stopped_clock(designer, monkeypatch):
    """No timer of the window fires by itself."""
    start_timer = QTimer.start

    def start_for_a_day(timer, *interval):
        is_of_qtbot = isinstance(timer.parent(), QEventLoop)
        start_timer(timer, *(interval if is_of_qtbot else [A_DAY_MS]))

    monkeypatch.setattr(QTimer, "start", start_for_a_day)
    monkeypatch.setattr(QElapsedTimer, "restart", lambda _: 500)
    for timer in designer.window.findChildren(QTimer):
        if timer.isActive():
            timer.start()
    # Or whether two keys make one search in a list would depend on the time between them.
    interval = QApplication.keyboardInputInterval()
    QApplication.setKeyboardInputInterval(A_DAY_MS)
    yield
    QApplication.setKeyboardInputInterval(interval)


class Monkey:
    def __init__(self, designer, seed, texts=TEXTS):
        self.texts = texts
        self.designer, self.rng = designer, random.Random(seed)
        self.actions = 0
        designer.by_default = self.answer
        QApplication.clipboard().clear()

    def fire_timers(self):
        for timer in self.designer.window.findChildren(QTimer):
            if timer.isActive():
                if timer.isSingleShot():
                    timer.stop()
                timer.timeout.emit()

    def take_answers(self):
        """One at a time, in a fixed order. Fits and planners would take too long."""
        designer = self.designer
        has_planners = any(player.skill is not None for player in designer.project.players)
        plays = self.actions % ACTIONS_PER_SIEGE == 0 and not has_planners
        for question in unanswered(designer.window.bench, Cost.SIEGES_OF_PAGES if plays else Cost.NO_SIEGE):
            if not isinstance(getattr(question._answered, "__self__", None), ProposalPanel):
                answer(question)

    def answer(self, dialog):
        for line in dialog.findChildren(QLineEdit) if not isinstance(dialog, QFileDialog) else ():
            line.setText(self.rng.choice(self.texts))
        buttons = [each for each in dialog.findChild(QDialogButtonBox).buttons() if each.isEnabled()]
        if not isinstance(dialog, QFileDialog):
            self.rng.choice(buttons).click()
        if dialog.isVisible():
            dialog.reject()

    def point(self, widget):
        area = surface(widget)
        return QPoint(self.rng.randrange(max(1, area.width())), self.rng.randrange(max(1, area.height())))

    def widget(self):
        window = self.designer.window
        widgets = [
            each
            for each in window.findChildren(QWidget)
            if each.accessibleName() and each.isVisible() and each.isEnabled() and each.accessibleName() not in LEFT_OUT
        ]
        # Tables, plots and boards have far more to them than a button.
        return self.rng.choices(
            widgets, [1 if isinstance(each, QAbstractButton | QLineEdit) else 4 for each in widgets]
        )[0]

    def act(self):
        rng, designer, widget = self.rng, self.designer, self.widget()
        roll = rng.random()
        if roll < 0.04:
            designer.page(rng.choice(list(PAGES)))
        elif roll < 0.35:
            QTest.keySequence(QApplication.focusWidget() or designer.window, QKeySequence(rng.choice(KEYS.split())))
        elif isinstance(widget, QComboBox):
            widget.setCurrentIndex(rng.randrange(max(1, widget.count())))
        elif isinstance(widget, QTabBar):
            widget.setCurrentIndex(rng.randrange(widget.count()))
        elif isinstance(widget, QLineEdit | QAbstractSpinBox):
            widget.setFocus()
            widget.selectAll()
            QTest.keyClick(widget, Qt.Key.Key_Delete)
            QTest.keyClicks(widget, rng.choice(self.texts))
        elif isinstance(widget, QAbstractButton):
            if not getattr(widget, "menu", lambda: None)():  # its menu would wait for a choice
                widget.click()
        elif isinstance(widget, StepStrip) and roll < 0.7:
            mime = QMimeData()
            mime.setData(DRAGGED_STEPS, b"selection")
            designer.drop(
                widget, rng.choice([mime, archetype_mime("tank")]), self.point(widget), rng.choice([PLAIN, CTRL])
            )
        elif roll < 0.6 and (isinstance(widget, Plot) or widget.accessibleName() in DRAGGED_IN):
            designer.drag(widget, self.point(widget), self.point(widget))
        else:
            at, modifier = self.point(widget), rng.choice([PLAIN, PLAIN, PLAIN, CTRL, SHIFT])
            QTest.mouseClick(surface(widget), LEFT, modifier, at)
            if roll > 0.85:
                QTest.mouseDClick(surface(widget), LEFT, PLAIN, at)
        while popup := QApplication.activePopupWidget():
            popup.hide()
        self.actions += 1
        if self.actions % ACTIONS_PER_ANSWER == 0:
            self.fire_timers()
            self.take_answers()
        QApplication.processEvents()
        designer.activate()


def undo_everything(designer):
    designer.page("Archetypes")  # a walk may end on the board's Play view, where the key takes back a piece instead
    for _ in range(designer.document.position):
        designer.keys("Ctrl+Z")


def seeds():
    first, _, last = os.environ.get("SPAWNWRIGHT_MONKEY_SEED", "1").partition("-")
    return range(int(first), int(last or first) + 1)


@pytest.mark.parametrize("seed", seeds())
def test_two_thousand_random_actions_break_nothing_and_undo_to_the_start(designer, starter, seed):
    monkey = Monkey(designer, seed)
    edits = set()
    for _ in range(ACTIONS):
        monkey.act()
        edits.add(designer.document.history[-1].label)
    designer.document.finish_editing()
    assert len(edits) > 40
    undo_everything(designer)
    assert designer.project is starter
    assert not designer.window.isWindowModified()


@pytest.mark.parametrize("seed", seeds())
def test_random_actions_on_nights_by_rule_break_nothing(designer, starter, seed):
    steps = [{"spawn": "tank", "count": "n // 2", "stats": {"hp": "n"}}, {"repeat": "n", "steps": [{"draw": "3 - n"}]}]
    rules = [{"steps": steps}, {"every": 2, "portal": "all", "steps": steps}]
    project = starter.changed(nights=starter.nights[:1], campaign={"nights": 5, "bonus": "n", "rules": rules})
    designer.window.files.show(project)
    monkey = Monkey(designer, seed)
    for _ in range(ACTIONS // 4):
        if designer.window.pages.name != "Nights":
            designer.page("Nights")
        monkey.act()
    designer.document.finish_editing()
    assert designer.document.position > 20
    undo_everything(designer)
    assert designer.project is project


@pytest.mark.parametrize("seed", seeds())
def test_random_actions_on_tables_break_nothing(designer, starter, seed):
    entries = [{"archetype": "tank", "min_floor": -1, "max_floor": 3, "shape": "hill"}, {"pack": "pair"}, {}]
    tables = [
        {"id": "cave", "floors": 4, "entries": [*entries, {"table": "bag"}], "out_of_depth": {"chance": 0.2}},
        {"id": "bag", "draw": "bag", "entries": entries, "population": {"rooms": 2}},
    ]
    packs = [{"id": "pair", "members": [{"archetype": "tank", "count": 2}]}]
    project = starter.changed(nights=(), targets=(), tables=tables, packs=packs)
    designer.window.files.show(project)
    monkey = Monkey(designer, seed)
    for action in range(ACTIONS // 4):
        if action % 25 == 0:
            designer.page("Floors")
            designer.find("Table").setCurrentIndex(1)
            designer.find("Entries" if designer.document.table and action % 75 else "Packs")
        monkey.act()
    designer.document.finish_editing()
    assert designer.document.position > 5
    undo_everything(designer)
    assert designer.project is project


@pytest.mark.parametrize("seed", seeds())
def test_random_actions_on_a_whole_dungeon_break_nothing(designer, seed):
    project = whole_dungeon().changed(packs=[{"id": "pair", "tier": 1, "members": [{"archetype": "orc", "count": 2}]}])
    designer.window.files.show(project)
    monkey = Monkey(designer, seed, [*TEXTS, *DUNGEON_TEXTS * 2])
    for action in range(ACTIONS // 8):
        if action % 15 == 0:
            page, part = DUNGEON_PARTS[action // 15 % len(DUNGEON_PARTS)]
            designer.page(page)
            designer.document.select(each.id for each in monkey.rng.sample(project.archetypes, 1))
            designer.find(part)
        monkey.act()
    designer.document.finish_editing()
    assert designer.document.position > 5
    undo_everything(designer)
    assert designer.project is project


def game_of_levels(starter):
    """Its player has no skill, so that the walk can afford to play."""
    data = starter.game.to_data()
    (main,) = data["levels"]
    nights = main["nights"][:2]
    targets = [{"player": "ann", "night": 2, "min": 0.5, "mode": mode} for mode in ("normal", "hard")]
    builds = {"ann": [{"action": "tower", "tower": "turret", "x": 3, "y": 3}]}
    rules = [{"steps": [{"spawn": "tank", "count": "n"}]}]
    levels = [
        {"id": "main", "nights": nights, "targets": targets, "builds": builds},
        {"id": "ford", "campaign": {"nights": 3, "rules": rules}, "towers": ["turret"], "siege": {"hearts": 5}},
        {"id": "empty"},
    ]
    modes = [{"id": "normal"}, {"id": "hard", "stats": {"hp": 1.5}, "count": 1.5, "siege": {"hearts": 1}}]
    towers = [*data["towers"], {"id": "mortar", "splash": 1}]
    return Project.from_file_data(
        data | {"levels": levels, "modes": modes, "towers": towers, "players": [{"id": "ann"}]}
    )


@pytest.mark.parametrize("seed", seeds())
def test_random_actions_on_levels_and_modes_break_nothing(designer, starter, seed):
    project = game_of_levels(starter)
    designer.window.files.show(project)
    monkey = Monkey(designer, seed)
    shown = set()
    for action in range(ACTIONS // 8):
        if action % 20 == 0:
            designer.page("Overview" if action % 40 == 0 else monkey.rng.choice(list(PAGES)))
        monkey.act()
        shown.add(designer.project.ids)
    designer.document.finish_editing()
    assert len(shown) > 1
    assert len(designer.document.history) > 2
    for step in designer.document.history:
        assert Project.from_file_data(step.project.game.to_data()).game.to_data() == step.project.game.to_data()
    undo_everything(designer)
    assert designer.project.game is project.game
    assert not designer.window.isWindowModified()
