import gc
import threading

import pytest


@pytest.fixture
def designer(qtbot, starter, monkeypatch):
    """A window on the starter. The test fails on any Qt warning, unanswered dialog or leaked thread."""
    from tests.gui.designer import Designer
    from tests.gui.held_questions import hold_questions

    hold_questions(monkeypatch)
    threads = set(threading.enumerate())
    at_work = Designer(qtbot, starter)
    yield at_work
    at_work.leave()
    gc.collect()
    assert not at_work.surprises
    assert not [thread for thread in threading.enumerate() if thread not in threads and not thread.daemon]
