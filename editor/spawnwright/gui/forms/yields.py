"""What an entry or a guarantee yields, as the designer reads and types it."""

from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtGui import QIcon

from spawnwright.engine.roster.arrays import remembered
from spawnwright.gui import theme
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.gui.pictures import picture
from spawnwright.model.archetype import Archetype, colour_for
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.dungeon.tables import NAMING_KINDS, NOTHING, NamedTable, Naming, Yield
from spawnwright.model.errors import MalformedError
from spawnwright.model.names import name_key
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import closest, suggestion

Named = TypeVar("Named", bound=Naming)
_LIKELY_SLIP = 0.8  # so that a scroll is not taken for a troll
YIELDS = Spec("Yields", "An archetype, 'pack wolves', 'table vermin' or 'nothing'.")
_ICONS = {"pack": "account-group", "table": "table", "nothing": "circle-off-outline"}


@dataclass(frozen=True)
class YieldLabel:
    what: Yield
    record: Archetype | Pack | NamedTable | None
    """None for nothing, and for what the project lacks."""
    lead: Archetype | None = None
    """The archetype whose colour it takes."""

    @property
    def label(self) -> str:
        if self.record is None:
            return "nothing" if self.what == NOTHING else f"{yield_text(self.what)} (missing)"
        return self.record.label

    @property
    def colour(self) -> str:
        if self.lead:
            return self.lead.shown_colour
        return colour_for(self.what.id) if self.record else theme.GREY

    @property
    def icon(self) -> QIcon:
        if isinstance(self.record, Archetype):
            return picture(self.record)
        if self.record is None and self.what != NOTHING:
            return theme.icon("alert-circle", theme.RED)
        return theme.icon(_ICONS[self.what.kind], theme.solid(self.colour).name())

    @property
    def members(self) -> str:
        """Of a pack: "1 ogre, 2–4 goblin"."""
        members = self.record.members if isinstance(self.record, Pack) else ()
        counts = [f"{each.count}–{each.largest}" if each.largest > each.count else str(each.count) for each in members]
        return ", ".join(f"{count} {each.archetype}" for count, each in zip(counts, members, strict=True))

    @property
    def words(self) -> str:
        tags = (self.record.role, *self.record.tags) if isinstance(self.record, Archetype) else ()
        return " ".join((yield_text(self.what), self.label, self.members, *tags))


def _records(project: Project, kind: str) -> dict[str, Any]:
    return {record.id: record for record in project.at((f"{kind}s",))}


def look_of(project: Project, what: Yield) -> YieldLabel:
    if what == NOTHING:
        return YieldLabel(what, None)
    record = remembered(project, _records, what.kind).get(what.id)
    if isinstance(record, Pack) and record.members:
        return YieldLabel(what, record, remembered(project, _records, "archetype").get(record.members[0].archetype))
    return YieldLabel(what, record, record if isinstance(record, Archetype) else None)


def all_yields(project: Project) -> list[Yield]:
    named = [Yield(kind, record.id) for kind in NAMING_KINDS for record in project.at((f"{kind}s",))]
    return [*named, NOTHING]


def yield_text(what: Yield) -> str:
    """Such as "rat", "pack wolves", "table vermin" or "nothing"."""
    if what.kind == "archetype" and what.id.split(" ")[0] not in ("archetype", *_ICONS):
        return what.id
    return f"{what.kind} {what.id}".strip()


def yield_words(project: Project) -> list[str]:
    return list(map(yield_text, all_yields(project)))


def _by_spelling(project: Project) -> dict[str, Yield]:
    """An exact text beats an id, an id beats a name, and an archetype beats a pack or a table."""
    found = {yield_text(what): what for what in all_yields(project)}
    for spell in (yield_text, lambda what: what.id, lambda what: look_of(project, what).label):
        for what in all_yields(project):
            found.setdefault(name_key(spell(what)), what)
    return found


def known_yield(project: Project, text: str) -> Yield | None:
    known = remembered(project, _by_spelling)
    return known.get(text) or known.get(name_key(text))


def parse_yield(project: Project, text: str) -> Yield:
    text = text.strip()
    if not text:
        raise MalformedError("Name an archetype, a pack or a table, or write: nothing")
    if what := known_yield(project, text):
        return what
    hint = suggestion(text, yield_words(project))
    raise MalformedError(f"There is no archetype, pack or table '{text}'.{hint}")


def could_be_created(name: str) -> bool:
    """A new pack or table would be empty, and yield nothing."""
    return bool(name) and name.split()[0] not in NAMING_KINDS


def is_likely_slip(project: Project, name: str) -> bool:
    return closest(name, yield_words(project), _LIKELY_SLIP) is not None


def with_yield(record: Named, what: Yield) -> Named:
    return record.changed(**{kind: what.id if kind == what.kind else None for kind in NAMING_KINDS})


def yield_binding(place: Place, subject: str) -> Binding:
    """For the entry or guarantee at a place."""
    return Binding(
        YIELDS,
        lambda project: yield_text(project.at(place).yields),
        lambda project, text: project.with_value(place, with_yield(project.at(place), parse_yield(project, text))),
        lambda: subject,
        words=yield_words,
    )
