"""Fields that take a number or a formula in n."""

from dataclasses import dataclass, replace
from typing import Any

from spawnwright.engine.formula import check_syntax
from spawnwright.gui.forms.bindings import MIXED, Binding, Spec
from spawnwright.model.errors import MalformedError
from spawnwright.model.separators import typed_stat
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


def or_formula(binding: Binding) -> Binding:
    old = binding.spec
    is_share = old.unit == "%"
    unit = "" if is_share else old.unit
    return replace(
        binding,
        spec=_FormulaSpec(old.title, old.description, "stat", unit, old.blank, old.blank_text, is_share=is_share),
    )
