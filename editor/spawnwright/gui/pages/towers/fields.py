"""Bindings for the fields of a kind of tower."""

from collections.abc import Callable
from dataclasses import replace

from spawnwright.analysis.siege.upgrades import tower_lines
from spawnwright.edits.siege.towers import set_tower_field
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import Binding, spec_of
from spawnwright.model.project import Project
from spawnwright.model.siege.towers import Tower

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
        return replace(binding, inherited=lambda project: tower_lines(project)[tower(project).id].colour)
    if name == "upgrades_to":
        listed = replace(binding, get=lambda project: tower(project).upgrades or None)
        others = listed.completing(lambda project: [kind.id for kind in project.towers if kind is not tower(project)])
        return others.styled(kind="list", description="The ids of the kinds that it can become, with commas between.")
    return binding.styled(blank_text="the id") if name == "name" else binding
