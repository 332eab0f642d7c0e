"""The worker's questions start only while a test waits, so that it pays for no figures that it does not look at."""

import time
from enum import IntEnum

from PySide6.QtCore import QCoreApplication

from spawnwright.gui.worker import Question
from spawnwright.model.targets import NightTarget

_start = Question._start


class Cost(IntEnum):
    NO_SIEGE = 0
    SIEGES_OF_PAGES = 1
    SIEGES_OF_PROBLEMS = 2


def hold_questions(monkeypatch):
    """Call it before a window is made."""
    monkeypatch.setattr(Question, "_start", lambda question: None)


def cost_of(question, bench):
    if question in (bench.findings._play, bench.findings._whole._play):
        return Cost.SIEGES_OF_PROBLEMS
    if question is bench.findings._judge:
        plays = any(isinstance(target, NightTarget) for target in bench.document.project.targets)
        return Cost.SIEGES_OF_PROBLEMS if plays else Cost.NO_SIEGE
    return Cost.SIEGES_OF_PAGES if question._plays else Cost.NO_SIEGE


def unanswered(bench, up_to):
    return [each for each in bench.worker._questions if each.busy and cost_of(each, bench) <= up_to]


def start(question):
    """Without the delay that it has for a designer who is still typing."""
    question._delay.stop()
    _start(question)


def answer(question):
    """Start it, and return once its answer has been taken."""
    start(question)
    while question._running:
        time.sleep(0.001)
        QCoreApplication.sendPostedEvents(question)  # only its own, however long it takes


def start_cheapest(bench, up_to):
    """Dearer questions stay held until these are answered, by when the test may have seen what it waits for."""
    costs = {question: cost_of(question, bench) for question in unanswered(bench, up_to)}
    for question, cost in costs.items():
        if cost == min(costs.values()):
            start(question)
