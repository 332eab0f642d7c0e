"""Slow questions, answered off the window's thread. Only the newest asking of each is answered."""

import threading
import traceback
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from spawnwright.engine.progress import CancelledError, Progress
from spawnwright.engine.siege import warm_up
from spawnwright.model.errors import SpawnwrightError
from spawnwright.storage.log import log_error

Work = Callable[[Progress], Any]


@dataclass(frozen=True)
class _Outcome:
    """What the work hands back to the window's thread."""

    answer: Any = None
    error: Exception | None = None


class Worker(QObject):
    """Runs the window's slow questions on other threads."""

    compiling = Signal(bool)
    compiled_share = Signal(float)
    compile_failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        # All questions share these threads. Each takes one at most, so a long tuning leaves some for the preview.
        self._pool = ThreadPoolExecutor(8, "question")
        self._questions: list[Question] = []
        self._closing = threading.Event()
        self._loading = threading.Lock()
        self._compile_progress = Progress(lambda done, _: self.compiled_share.emit(done))
        self._loaded = False
        self._failure = ""

    def question(
        self, answered: Callable[[Any], None], failed: Callable[[str], None], *, plays: bool = False
    ) -> "Question":
        """`plays` says that the work needs the compiled siege."""
        question = Question(self, answered, failed, plays)
        self._questions.append(question)
        return question

    @property
    def busy(self) -> bool:
        return any(question.busy for question in self._questions)

    def submit(self, task: Callable[[], None]) -> None:
        if not self._closing.is_set():
            self._pool.submit(task)

    def load_siege(self) -> None:
        """A failure is kept, or every edit would set off another compile that takes seconds to fail."""
        with self._loading:
            if not self._loaded and not self._failure:
                try:
                    self._load_or_compile()
                except CancelledError:
                    raise
                except Exception as error:
                    log_error(traceback.format_exc())
                    cause = str(error).strip().partition("\n")[0] or type(error).__name__
                    self._failure = f"The siege could not be compiled. Restart Spawnwright to try again. Cause: {cause}"
                    self.compile_failed.emit(self._failure)
            if self._failure:
                raise SpawnwrightError(self._failure)
            self._loaded = True

    def load_siege_ahead(self) -> None:
        """Before any question needs it."""

        def load() -> None:
            with suppress(CancelledError, SpawnwrightError):  # a failure has been told
                self.load_siege()

        self.submit(load)

    def _load_or_compile(self) -> None:
        """Compiling holds the GIL for seconds, so other processes do it and this one reads the cache."""
        if not warm_up.load_cached_loop():
            self.compiling.emit(True)
            try:
                warm_up.compile_elsewhere(self._compile_progress)
                warm_up.compile_loop()
            finally:
                self.compiling.emit(False)

    def close(self) -> None:
        self._closing.set()
        self._compile_progress.cancel()
        for question in self._questions:
            question.cancel()
        self._pool.shutdown(cancel_futures=True)


class Question(QObject):
    """One kind of question. Asking again cancels the earlier asking, whose answer is dropped."""

    progressed = Signal(float, str)
    _finished = Signal(object)
    _reported = Signal(object, float, str)

    def __init__(
        self, worker: Worker, answered: Callable[[Any], None], failed: Callable[[str], None], plays: bool
    ) -> None:
        super().__init__(worker)
        self._worker = worker
        self._answered = answered
        self._failed = failed
        self._plays = plays
        self._waiting: Work | None = None
        self._running: Progress | None = None
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._start)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._reported.connect(self._relay, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        """Whether an answer is still to come."""
        return self._waiting is not None or (self._running is not None and not self._running.cancelled)

    def set_plays(self, plays: bool) -> None:
        self._plays = plays

    def ask(self, work: Work, delay_ms: int = 0) -> None:
        self.cancel()
        self._waiting = work
        self._delay.start(delay_ms)

    def cancel(self) -> None:
        self._waiting = None
        if self._running:
            self._running.cancel()

    def _start(self) -> None:
        if self._waiting is None or self._running or self._delay.isActive():
            return
        work = self._waiting
        self._waiting = None
        progress = Progress(lambda done, doing: self._reported.emit(itself(), done, doing))
        itself: weakref.ref[Progress] = weakref.ref(progress)
        self._running = progress
        self._worker.submit(lambda: self._run(work, progress))

    def _run(self, work: Work, progress: Progress) -> None:
        try:
            if self._plays:
                self._worker.load_siege()
            progress.check()
            self._finished.emit(_Outcome(answer=work(progress)))
        except Exception as error:
            self._finished.emit(_Outcome(error=error))

    def _relay(self, progress: Progress | None, done: float, doing: str) -> None:
        if progress and progress is self._running and not progress.cancelled:
            self.progressed.emit(done, doing)

    def _deliver(self, outcome: _Outcome) -> None:
        error = outcome.error
        progress = self._running
        self._running = None
        self._start()
        if progress is None or progress.cancelled or isinstance(error, CancelledError):
            return
        if error is None:
            self._answered(outcome.answer)
        elif isinstance(error, SpawnwrightError):
            self._failed(str(error))
        else:
            self._failed("Something unexpected went wrong.")
            raise error
