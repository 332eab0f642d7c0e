"""Opening a file that git could not merge: the designer chooses a side at each conflict."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QRadioButton, QWidget

from spawnwright.analysis.teamwork.conflict import OTHER, Choice, Conflict, Key, Referee, Side
from spawnwright.analysis.teamwork.disputes import settled
from spawnwright.analysis.teamwork.merge import Merged, merge_over
from spawnwright.analysis.teamwork.values import ABSENT
from spawnwright.gui.widgets.controls import button, describe, heading, hint, label
from spawnwright.gui.widgets.dialogs import framed, run_dialog
from spawnwright.gui.widgets.layouts import boxed, column, row, scrolled
from spawnwright.model.project import Project
from spawnwright.model.text import counted
from spawnwright.storage.project.git import side_commits, side_names, unmerged_versions
from spawnwright.storage.project.project_file import parse_bases, parse_project

_MOST_SHOWN = 100
_LONGEST_VALUE = 400
_CHOICE_WIDTH = 210

Merging = Callable[[Referee], Merged]


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _value_text(conflict: Conflict, value: object) -> str:
    text = "Leave it out" if value is ABSENT else " ".join(conflict.text_of(value).split())
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"


class _Place(QWidget):
    """One conflict, with a button for each side."""

    def __init__(self, conflict: Conflict, names: Mapping[Side, str], choose: Callable[[Choice], None]) -> None:
        super().__init__()
        offers: dict[Choice, tuple[str, str]] = {
            side: (_sentence(names[side]), _value_text(conflict, getattr(conflict, side))) for side in OTHER
        }
        if conflict.allows_both:
            offers["both"] = "Both", f"Keep both, with {names['ours']} first"
        self.buttons: dict[Choice, QRadioButton] = {}
        rows = []
        for choice, (name, value) in offers.items():
            made = self.buttons[choice] = QRadioButton()
            made.setText(
                made.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, _CHOICE_WIDTH - 30).replace("&", "&&")
            )
            made.setFixedWidth(_CHOICE_WIDTH)
            describe(made, f"{conflict.spot.text}: {name}", value)
            made.clicked.connect(lambda _=False, choice=choice: choose(choice))
            text = label(value, wrap=True)
            rows.append(row(made, text, grow=text))
        was = "" if conflict.base is ABSENT else f" Before: {_value_text(conflict, conflict.base)}"
        title = heading(_sentence(conflict.spot.text), wrap=True)
        self.setLayout(column(title, hint(_sentence(conflict.cause) + was), *rows, margin=6))


class ConflictsDialog(QDialog):
    def __init__(
        self, window: QWidget, path: Path, merging: Merging, names: Mapping[Side, str], commits: Mapping[Side, str]
    ) -> None:
        super().__init__(window)
        self._merging = merging
        self._names = names
        self._choices: dict[Key, Choice] = {}
        self._places: dict[Key, _Place] = {}
        self.merged = merging(Referee(self._names))
        sides = [f"{_sentence(self._names[side])}: {commits[side]}" for side in OTHER if commits.get(side)]
        self._list = column()
        area = scrolled(boxed(column(self._list, None)))
        self._left = label()
        rest = [
            button(_sentence(self._names[side]).replace("&", "&&"), partial(self._choose_rest, side)) for side in OTHER
        ]
        self._rest = boxed(row("For the rest, take:", *rest))
        buttons = framed(
            self,
            f"Conflicts in {path.name}",
            label(
                "Git could not merge this file by itself. Choose what to keep in each conflict. "
                "Everything else is already merged.",
                wrap=True,
            ),
            hint("\n".join(sides)),
            area,
            row(self._left, None, self._rest),
            accept="Open",
            grow=area,
        )
        self.open_button = buttons.button(buttons.StandardButton.Ok)
        self.resize(860, 600)
        self.setFocus()  # or a stray Space would settle every conflict
        self._show_places()

    def _undecided(self) -> list[Key]:
        return [conflict.key for conflict in self.merged.conflicts if conflict.key not in self._choices]

    def _choose(self, key: Key, choice: Choice) -> None:
        self._take({key: choice})

    def _choose_rest(self, side: Side) -> None:
        while undecided := self._undecided():
            self._take(dict.fromkeys(undecided, side))

    def _take(self, choices: Mapping[Key, Choice]) -> None:
        """The merge is made again, since one choice may raise another conflict or end one."""
        self._choices |= choices
        self.merged = self._merging(Referee(self._names, self._choices))
        self._show_places()

    def _show_places(self) -> None:
        undecided = self._undecided()
        conflicts = {conflict.key: conflict for conflict in self.merged.conflicts}
        for key in self._places.keys() - conflicts.keys():
            self._places.pop(key).deleteLater()
        for key in undecided[:_MOST_SHOWN]:
            if key not in self._places:
                self._places[key] = _Place(conflicts[key], self._names, partial(self._choose, key))
                self._list.addWidget(self._places[key])
        for key, place in self._places.items():
            if key in self._choices:
                place.buttons[self._choices[key]].setChecked(True)
        done = "Nothing is left to choose. Open it, save, and then commit."
        self._left.setText(f"{counted(len(undecided), 'conflict')} left." if undecided else done)
        self._rest.setEnabled(bool(undecided))
        self.open_button.setEnabled(not undecided)


def _differences(first: Project, second: Project, referee: Referee) -> Merged:
    return Merged(settled(first, second, first, referee), referee.conflicts)


def resolve(window: QWidget, path: Path, marked: tuple[bytes, bytes]) -> Project | None:
    """The merge as the designer chose it, or None if they gave up. The file is left as it is."""
    if versions := unmerged_versions(path):
        ours, theirs = (parse_project(data, path) for data in versions[1:])
        merging = partial(merge_over, parse_bases(versions[0], path), ours, theirs)
        dialog = ConflictsDialog(window, path, merging, side_names(path.parent), side_commits(path.parent))
    else:  # the markers are all that is known, and they do not say whose work is whose
        first, second = (parse_project(data, path) for data in marked)
        names: dict[Side, str] = {"ours": "the first side", "theirs": "the second side"}
        dialog = ConflictsDialog(window, path, partial(_differences, first, second), names, {})
    return dialog.merged.project if run_dialog(dialog) else None
