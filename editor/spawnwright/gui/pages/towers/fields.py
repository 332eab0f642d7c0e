"""Bindings for the fields of a kind of tower."""

from collections.abc import Callable
from dataclasses import replace

from spawnwright.edits.siege.towers import set_tower_field
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import Binding, spec_of
from spawnwright.model.project import Project
from spawnwright.model.towers import Tower

Chosen = Callable[[], int]
"""Gives the index of a kind among the towers."""


def tower_binding(document: Document, chosen: Chosen, name: str) -> Binding:
    def tower(project: Project) -> Tower:
        return project.towers[chosen()]

    binding = Binding(
        spec_of(Tower, name),
        lambda project: getattr(tower(project), name),
        lambda project, value: set_tower_field(project, chosen(), name, value),
        lambda: tower(document.committed).id,
    )
    if name == "colour":
        return replace(binding, inherited=lambda project: tower(project).shown_colour)
    if name == "upgrades_to":
        return binding.styled(kind="choice", choices=upgrade_choices(document.project, chosen()))
    return binding.styled(blank_text="the id") if name == "name" else binding


def upgrade_choices(project: Project, index: int) -> tuple[tuple[str, str | None], ...]:
    """The other kinds, and whatever this one names now."""
    kinds = project.towers
    if not kinds:
        return ()
    tower = kinds[index]
    ids = [kind.id for kind in kinds if kind is not tower]
    ids += [upgrade for upgrade in tower.upgrades if upgrade not in ids]
    return (("none", None), *((tower_id, tower_id) for tower_id in ids))
