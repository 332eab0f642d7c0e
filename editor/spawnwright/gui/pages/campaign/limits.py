"""What Fit may change, how far, and which nights and enemies it must leave alone."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton

from spawnwright.edits.nights.nights import update_night
from spawnwright.edits.records import put
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.forms.form import Form, bind_all
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import describe, heading, hint, menu_text
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.targets import Knobs
from spawnwright.model.text import spans_text

_KNOBS = "counts delays hp_factor bonuses"
_LIMITS = "count_limit count_limit_heads delay_limit hp_factor_limit bonus_limit"
_RULES = (
    "Counts and timing change first. Fit leaves a count of 1 or 2 alone, "
    "and never makes an enemy's hp fall from one night to the next."
)


def _menu_button(name: str, tip: str, fill: Callable[[QMenu], None]) -> QPushButton:
    made = QPushButton()
    describe(made, name, tip)
    menu = QMenu(made)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    menu.aboutToShow.connect(partial(fill, menu))
    made.setMenu(menu)
    return made


def _add_tick(menu: QMenu, text: str, is_ticked: bool, turned: Callable[[bool], None]) -> None:
    entry = menu.addAction(menu_text(text[:60]))
    entry.setCheckable(True)
    entry.setChecked(is_ticked)
    entry.triggered.connect(lambda: turned(not is_ticked))


class LimitsPanel(Panel):
    def __init__(self, bench: Workbench, figures: Figures) -> None:
        super().__init__(bench)
        self._figures = figures
        knobs = QGridLayout()
        knobs.setVerticalSpacing(2)
        for index, binding in enumerate(bind_all(Knobs, _KNOBS, ("tuning",), "tuning")):
            knobs.addWidget(Form(bench, [binding]), *divmod(index, 2))
        limits = Form(bench, bind_all(Knobs, _LIMITS, ("tuning",), "tuning"))
        self._nights = _menu_button("Locked nights", "Fit leaves the ticked nights as they are.", self._list_nights)
        tip = "Fit leaves the counts, timing and hp of the ticked enemies as they are."
        self._enemies = _menu_button("Locked enemies", tip, self._list_enemies)
        locks = row("Locked nights", self._nights, None), row("Locked enemies", self._enemies, None)
        self.setLayout(
            column(heading("Fit may change"), row(knobs, None), limits, *locks, hint(_RULES), None, margin=6)
        )

    def refresh(self) -> None:
        locked = [number for number, night in enumerate(self.project.nights, 1) if night.locked]
        self._nights.setText(spans_text(locked)[:24] if locked else "None")
        self._enemies.setText(menu_text(", ".join(self.project.tuning.locked_archetypes)[:24]) or "None")

    def _list_nights(self, menu: QMenu) -> None:
        menu.clear()
        for number in range(1, self.project.night_count + 1):
            night = self.project.night(number)
            _add_tick(menu, night.title(number), night.locked, partial(self._lock_night, number))

    def _list_enemies(self, menu: QMenu) -> None:
        menu.clear()
        locked = self.project.tuning.locked_archetypes
        for archetype_id in dict.fromkeys([*self._figures.makeup.archetypes, *locked]):
            archetype = roster_of(self.project).get(archetype_id)
            name = archetype.label if archetype else archetype_id
            _add_tick(menu, name, archetype_id in locked, partial(self._lock_enemy, archetype_id))

    def _lock_night(self, number: int, locked: bool) -> None:
        verb = "Lock" if locked else "Unlock"
        self.document.edit(f"{verb} night {number}", lambda project: update_night(project, number - 1, locked=locked))

    def _lock_enemy(self, archetype_id: str, locked: bool) -> None:
        ids = [each for each in self.project.tuning.locked_archetypes if each != archetype_id] + [archetype_id] * locked
        label = f"{'Lock' if locked else 'Unlock'} {archetype_id}"
        self.document.edit(label, lambda project: put(project, ("tuning", "locked_archetypes"), tuple(ids)))
