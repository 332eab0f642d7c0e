"""What keeps a table from being picked from. Its odds are still worked out, without the faulty part."""

from collections.abc import Iterable
from typing import NamedTuple

from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import place_text


class Fault(NamedTuple):
    code: str
    place: Place
    message: str


def refuse_faults(project: Project, faults: Iterable[Fault]) -> None:
    for fault in faults:
        where = place_text(project, fault.place)
        raise DesignError(f"{where[0].upper()}{where[1:]}: {fault.message}" if fault.place else fault.message)
