"""What tuning may change, how far, and which nights it must leave alone."""

from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton

from spawnwright.edits.nights.nights import update_night
from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.forms.form import Form, bind_all
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import describe, menu_text
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.targets import Knobs
from spawnwright.model.text import spans_text

_NIGHT_KNOBS = "counts delays hp_factor bonuses"
_SHARE_LIMITS = "count_limit count_limit_heads bonus_limit"
_FACTOR_LIMITS = "delay_limit hp_factor_limit"
_LIMITS = f"{_SHARE_LIMITS} {_FACTOR_LIMITS}"
_KNOBS_IN_A_ROW = 4


class KnobsPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        knobs = QGridLayout()
        knobs.setVerticalSpacing(2)
        forms = [Form(bench, [binding]) for binding in bind_all(Knobs, _NIGHT_KNOBS, ("tuning",), "tuning")]
        for index, form in enumerate(forms):
            knobs.addWidget(form, *divmod(index, _KNOBS_IN_A_ROW))
        self._locks = QPushButton()
        describe(self._locks, "Locked nights", "Tuning leaves the ticked nights as they are.")
        self._nights = QMenu(self._locks)
        self._nights.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self._nights.aboutToShow.connect(self._list_nights)
        self._locks.setMenu(self._nights)
        shares = Form(bench, bind_all(Knobs, _SHARE_LIMITS, ("tuning",), "tuning"))
        factors = Form(bench, bind_all(Knobs, _FACTOR_LIMITS, ("tuning",), "tuning"))
        beside = column(factors, row("Locked nights", self._locks, None))
        self._fold = Fold("Limits and locked nights", boxed(row(shares, beside)))
        self.setLayout(column(row(knobs, None), self._fold))

    def refresh(self) -> None:
        locked = [number for number, night in enumerate(self.project.nights, 1) if night.locked]
        self._locks.setText(spans_text(locked)[:40] if locked else "None")
        self._fold.show_used(bool(locked) or not self.project.tuning.model_fields_set.isdisjoint(_LIMITS.split()))

    def _list_nights(self) -> None:
        self._nights.clear()
        for number in range(1, self.project.night_count + 1):
            night = self.project.night(number)
            entry = self._nights.addAction(menu_text(night.title(number)[:60]))
            entry.setCheckable(True)
            entry.setChecked(night.locked)
            entry.triggered.connect(lambda locked, number=number: self._lock(number, locked))

    def _lock(self, number: int, locked: bool) -> None:
        verb = "Lock" if locked else "Unlock"
        self.document.edit(f"{verb} night {number}", lambda project: update_night(project, number - 1, locked=locked))
