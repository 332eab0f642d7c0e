"""The rules of the table in view, each folded away until it is used."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from spawnwright.edits.tables import rename_table, table_place
from spawnwright.engine.formula import check_syntax
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.gui.forms.bindings import MIXED, Binding, Spec, bind
from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.forms.form import Form
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import hint
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, focus_first
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import MalformedError
from spawnwright.model.floors import OutOfDepth
from spawnwright.model.places import section_of
from spawnwright.model.record import Place, Record
from spawnwright.model.separators import typed_number, typed_stat
from spawnwright.model.tables import BestOf, NamedTable
from spawnwright.model.text import number_text, tidy


@dataclass(frozen=True)
class _FormulaSpec(Spec):
    """A number or a formula. A share is typed as a percentage, though its formula gives 0 to 1."""

    is_share: bool = False

    def text(self, value: Any) -> str:
        if value is None or isinstance(value, str):
            return value or ""
        return f"{number_text(tidy(value * 100))}%" if self.is_share else number_text(value)

    def parse(self, text: str) -> Any:
        text = text.strip()
        if not text and self.blank is MIXED:
            raise MalformedError(f"{self.title} needs a number or a formula in n")
        if not text:
            return self.blank
        value = typed_stat(text.removesuffix("%").strip() if self.is_share else text)
        if not isinstance(value, str):
            return Spec(self.title, kind="number", unit="%").parse(text) if self.is_share else value
        check_syntax(text)
        return value


@dataclass(frozen=True)
class _SharesSpec(Spec):
    def text(self, value: Any) -> str:
        return ", ".join(map(number_text, value))

    def parse(self, text: str) -> tuple[float, ...]:
        """Spaces part the shares, since a comma may be a decimal one."""
        return tuple(typed_number(word.rstrip(",")) for word in text.replace(";", " ").split() if word != ",")


def or_formula(binding: Binding) -> Binding:
    old = binding.spec
    is_share = old.unit == "%"
    unit = "" if is_share else old.unit
    return replace(
        binding,
        spec=_FormulaSpec(old.title, old.description, "stat", unit, old.blank, old.blank_text, is_share=is_share),
    )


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
        self._bag_note = hint("Weights are copies in the bag. A bag takes no depth roll and no best-of.")
        branch_note = hint("A branch counts its own floors from 1. Your game decides where it is entered.")
        self._own_fold = Fold("Name and bag", boxed(column(self._own, self._bag_note, branch_note)))
        self._folds = {
            "out_of_depth": Fold("Depth roll", self._roll),
            "best_of": Fold("Best of several draws", self._best),
        }
        self.setLayout(column(self._own_fold, *self._folds.values(), None))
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
