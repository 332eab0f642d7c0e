"""The archetypes that a sheet names. Those that the roster lacks are added, off every floor."""

from spawnwright.model.archetype import Archetype
from spawnwright.model.names import name_key
from spawnwright.model.project import Project
from spawnwright.model.text import suggestion
from spawnwright.storage.sheets.row_names import RowNames

_MOST_HINTS = 20
Stats = dict[str, float | str]


class NamedArchetypes:
    """Gives the id for each name in a sheet, and keeps the archetypes that it had to add."""

    def __init__(self, project: Project, *, exact: bool = False) -> None:
        """Where names are `exact`, each is an id, and stands even if the roster lacks it."""
        self.project = project
        self.exact = exact
        self.added: dict[str, Archetype] = {}
        self._names = RowNames(project)
        self._ids = {archetype.id for archetype in project.archetypes}
        self._stats = {archetype.id: archetype.stats for archetype in project.archetypes}
        self._by_key = {name_key(archetype.id): archetype.id for archetype in project.archetypes}
        self._labels = {name_key(archetype.label) for archetype in project.archetypes}

    def knows(self, name: str) -> bool:
        return name in self._ids or name_key(name) in self._labels or name_key(name) in self._by_key

    def id_for(self, name: str) -> str:
        if self.exact or name in self._ids:
            return name
        if not self.knows(name) and name.endswith("s") and self.knows(name.removesuffix("s")):
            return self.id_for(name.removesuffix("s"))
        if name_key(name) not in self._labels and name_key(name) in self._by_key:
            return self._by_key[name_key(name)]
        found = self._names.id_for("", name)
        if found not in self._ids and found not in self.added:
            named = {} if name == found else {"name": name}
            self.added[found] = Archetype.from_data({"id": found, **named, "spawn_weight": 0})
        return found

    def beyond_its_own(self, archetype_id: str, stats: Stats) -> Stats:
        """Those of a row's stats that its archetype does not have. One that is added takes the first it is given."""
        if new := self.added.get(archetype_id):
            if stats.keys() - new.stats.keys():
                self.added[archetype_id] = new.changed(stats=stats | new.stats)
            own = self.added[archetype_id].stats
        else:
            own = self._stats.get(archetype_id, {})
        return {name: value for name, value in stats.items() if own.get(name) != value}

    def with_added(self) -> Project:
        return self.project.changed(archetypes=(*self.project.archetypes, *self.added.values()))

    def remarks(self, added_as: str) -> list[str]:
        if not self.added:
            return []
        by_stats: dict[str, list[str]] = {}
        for new_id, archetype in self.added.items():
            lacking = " and ".join(stat for stat in ("hp", "speed") if stat not in archetype.stats)
            stats = f"the default {lacking}" if lacking else "the stats of their first rows"
            by_stats.setdefault(stats, []).append(new_id)
        remarks = [f"Added {added_as}, with {stats}: {', '.join(ids)}." for stats, ids in by_stats.items()]
        for new in list(self.added)[:_MOST_HINTS]:
            if hint := suggestion(new, self._ids):
                remarks.append(f"The roster had no '{new}'.{hint}")
        return remarks
