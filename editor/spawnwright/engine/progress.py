"""How slow work reports on itself and is told to stop."""

from collections.abc import Callable

import numpy as np


class CancelledError(Exception):
    """The caller no longer wants the answer."""


class Progress:
    """Shared by a caller and the work it started, on any threads."""

    def __init__(self, on_report: Callable[[float, str], None] | None = None) -> None:
        self.flag = np.zeros(1, np.bool_)  # an array, so that the compiled loop can watch it
        self._on_report = on_report

    def cancel(self) -> None:
        self.flag[0] = True

    @property
    def cancelled(self) -> bool:
        return bool(self.flag[0])

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError

    def report(self, done: float, doing: str = "") -> None:
        """Say what share of the work is done. Raises `CancelledError` once cancelled."""
        self.check()
        if self._on_report:
            self._on_report(done, doing)

    def part(self, start: float, end: float, doing: str = "") -> "Progress":
        """The progress of one stretch of this work."""
        part = Progress(lambda done, inner: self.report(start + done * (end - start), doing or inner))
        part.flag = self.flag
        return part
