import gc
import threading

import pytest


@pytest.fixture
def designer(qtbot, starter):
    """A window on the starter. The test fails on any Qt warning, unanswered dialog or leaked thread."""
    from tests.gui.designer import Designer

    threads = set(threading.enumerate())
    at_work = Designer(qtbot, starter)
    yield at_work
    at_work.leave()
    gc.collect()
    assert not at_work.surprises
    assert not [thread for thread in threading.enumerate() if thread not in threads and not thread.daemon]
