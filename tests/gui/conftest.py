import gc
import threading

import pytest


@pytest.fixture
def designer(qtbot, starter, monkeypatch):
    """A window on the starter. The test fails on any Qt warning, unanswered dialog or leaked thread."""
    from PySide6.QtGui import QCursor

    from tests.gui.designer import Designer
    from tests.gui.held_questions import hold_questions

    QCursor.setPos(10, 10)  # where it starts; left over a list by an earlier test, it would hold that list still
    hold_questions(monkeypatch)
    threads = set(threading.enumerate())
    at_work = Designer(qtbot, starter)
    yield at_work
    at_work.leave()
    gc.collect()
    assert not at_work.surprises
    assert not [thread for thread in threading.enumerate() if thread not in threads and not thread.daemon]
