"""The main floors on which an archetype is guaranteed, as one line such as "3, 5–8 once"."""

from spawnwright.edits.dungeon import set_guaranteed_floors
from spawnwright.gui.forms.archetype_fields import Ids, shared, subject
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.model.dungeon.floor_ranges import parse_range, range_text
from spawnwright.model.project import Project

_ONCE = "once"
_SPEC = Spec(
    "Guaranteed",
    (
        "The main floors on which it always appears. "
        "Type 10 for floor 10, 1+ for every floor, or '3-6 once' for one of the floors 3 to 6."
    ),
    blank_text="no, or a floor such as 10",
)


def _text(project: Project, archetype_id: str) -> str:
    own = (each for each in project.population.guaranteed if each.archetype == archetype_id)
    return ", ".join(range_text(each.min_floor, each.max_floor) + f" {_ONCE}" * each.once for each in own)


def _fields(typed: str) -> dict[str, object]:
    first, last = parse_range(typed.removesuffix(_ONCE))
    return {"min_floor": first, "max_floor": last, "once": typed.endswith(_ONCE)}


def guaranteed_binding(ids: Ids) -> Binding:
    def write(project: Project, text: str) -> Project:
        wanted = [_fields(part.strip()) for part in text.casefold().split(",") if part.strip()]
        for archetype_id in ids():
            project = set_guaranteed_floors(project, archetype_id, wanted)
        return project

    return Binding(
        _SPEC, lambda project: shared(project, ids, lambda each: _text(project, each.id)), write, lambda: subject(ids())
    )
