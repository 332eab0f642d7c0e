"""The rules of the table in view, each folded away until it is used."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from spawnwright.edits.tables import rename_table, table_place
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.gui.forms.bindings import Binding, Spec, bind
from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.forms.form import Form
from spawnwright.gui.forms.formula_fields import or_formula
from spawnwright.gui.panels.branch import BranchFold
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import hint
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, focus_first
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.floors import OutOfDepth
from spawnwright.model.dungeon.tables import BestOf, NamedTable
from spawnwright.model.places import section_of
from spawnwright.model.record import Place, Record
from spawnwright.model.separators import typed_number
from spawnwright.model.text import number_text


@dataclass(frozen=True)
class _SharesSpec(Spec):
    def text(self, value: Any) -> str:
        return ", ".join(map(number_text, value))

    def parse(self, text: str) -> tuple[float, ...]:
        """Spaces part the shares, since a comma may be a decimal one."""
        return tuple(typed_number(word.rstrip(",")) for word in text.replace(";", " ").split() if word != ",")


class TableRules(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        roll = partial(self._field, OutOfDepth, "out_of_depth")
        draws = self._field(BestOf, "best_of", "draws")
        shares = _SharesSpec(draws.spec.title, draws.spec.description, blank_text="such as 70, 30")
        self._roll = Form(
            bench,
            [
                or_formula(roll("chance")),
                roll("from_floor"),
                or_formula(roll("min_deeper")),
                or_formula(roll("max_deeper")),
                roll("deepest").styled(blank_text="no limit"),
            ],
        )
        self._best = Form(
            bench, [self._field(BestOf, "best_of", "stat").completing(stat_names), replace(draws, spec=shares)]
        )
        self._own = Form(bench, self._own_fields(), lambda: self.document.table is not None)
        self._bag_note = hint(
            "Each weight is the number of copies in the bag. "
            "A bag cannot use a depth roll or the best of several draws."
        )
        self._own_fold = Fold("Name and draw", boxed(column(self._own, self._bag_note)))
        self._branch = BranchFold(bench)
        self._folds = {
            "out_of_depth": Fold("Depth roll", self._roll),
            "best_of": Fold("Best of several draws", self._best),
        }
        self.setLayout(column(self._own_fold, self._branch, *self._folds.values(), None))
        self.document.opened.connect(self._fold_all)

    def _fold_all(self) -> None:
        for fold in (self._own_fold, *self._folds.values()):
            fold.show_used(False)

    def _place(self) -> Place:
        """Of the record that holds the rules."""
        return table_place(self.project, self.document.table) if self.document.table else ()

    def _field(self, record: type[Record], part: str, name: str) -> Binding:
        words = part.replace("_", " ")
        return bind(
            record, name, lambda: (*self._place(), part), lambda: f"{self.document.table or ''} {words}".strip()
        )

    def _own_fields(self) -> list[Binding]:
        own = partial(bind, NamedTable, place=self._place, subject=lambda: "the table")
        return [
            replace(own("id"), set=lambda project, new: rename_table(project, project.at(self._place()).id, new)),
            own("name").styled(blank_text="the id"),
            own("draw"),
            own("notes"),
        ]

    def ask_for_id(self) -> None:
        self.refresh()
        bring_forward(self._own)
        self._own.refresh()
        focus_first(self._own)

    def reveal(self, place: Place) -> None:
        """`place` is within the table."""
        if section_of(place) in ("entrance", "depth"):
            bring_forward(self._branch.form)
            return
        fold = self._folds.get(section_of(place), self._own_fold)
        bring_forward(fold)
        fold.set_open(True)

    def refresh(self) -> None:
        place = self._place()
        rules = self.project.at(place)
        is_bag = bool(place) and rules.draw == "bag"
        used = {
            "out_of_depth": bool(rules.out_of_depth.chance),
            "best_of": rules.best_of.used,
        }
        self._own_fold.setVisible(bool(place))
        self._own_fold.show_used(bool(place) and (is_bag or not rules.entries), place)
        self._bag_note.setVisible(is_bag)
        for name, fold in self._folds.items():
            fold.show_used(used[name], place)
            fold.setVisible(not is_bag or used[name])
