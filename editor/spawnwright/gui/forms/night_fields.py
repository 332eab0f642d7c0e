"""Bindings for a night's own fields."""

from collections.abc import Callable

from spawnwright.edits.nights.nights import update_night
from spawnwright.engine.formula import FormulaError
from spawnwright.engine.nights.schedule import night_count_factor
from spawnwright.engine.roster.stats import night_bonus, night_hp_factor
from spawnwright.gui.forms.bindings import Binding, spec_of
from spawnwright.model.nights import Night
from spawnwright.model.project import Project
from spawnwright.model.text import number_text

_FROM_THE_CAMPAIGN = {"bonus": night_bonus, "hp_factor": night_hp_factor, "count_factor": night_count_factor}


def night_value_text(project: Project, name: str, number: int) -> str:
    """A night's bonus or factor, whether it is its own or the campaign's."""
    try:
        return number_text(round(_FROM_THE_CAMPAIGN[name](project, number), 3))
    except FormulaError:
        return "?"


def night_binding(name: str, index: Callable[[], int]) -> Binding:
    """A field of a night, written or not. An empty bonus or factor is the campaign's."""

    def from_the_campaign(project: Project) -> str:
        return f"{night_value_text(project, name, index() + 1)} (campaign)"

    return Binding(
        spec_of(Night, name),
        lambda project: getattr(project.night(index() + 1), name),
        lambda project, value: update_night(project, index(), **{name: value}),
        lambda: f"night {index() + 1}",
        from_the_campaign if name in _FROM_THE_CAMPAIGN else None,
    )
