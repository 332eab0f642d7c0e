"""Which record a name in a sheet stands for."""

from collections import defaultdict
from typing import Any

from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import MalformedError
from spawnwright.model.names import Spellings, composed, name_key
from spawnwright.model.project import Project
from spawnwright.model.references import tag_names
from spawnwright.model.text import slug, suggestion, unused_name

_LONGEST_ID = 80


class RowNames:
    """The ids, names and tags of a project, and of the rows read so far."""

    def __init__(self, project: Project) -> None:
        self._ids = Spellings(archetype.id for archetype in project.archetypes)
        self._tags = Spellings(tag_names(project))
        self._roles = Spellings(archetype.role for archetype in project.archetypes)
        self._names: dict[str, str] = {}
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        self._by_key: defaultdict[str, list[str]] = defaultdict(list)
        for archetype in project.archetypes:
            self._add(archetype.id, archetype.name)

    def _add(self, archetype_id: str, name: str) -> None:
        self._names[archetype_id] = name
        self._by_name[composed(name)].append(archetype_id)
        self._by_key[name_key(name or archetype_id)].append(archetype_id)

    def id_for(self, given_id: str, name: str) -> str:
        """The given id, else that of the archetype of this name, else one that is free."""
        if not given_id and not name:
            raise MalformedError("there is no id, and no name to make one from")
        archetype_id = self._ids.of(given_id) if given_id else self._known(name) or self._free(name)
        if archetype_id not in self._names:
            self._add(archetype_id, name)
        return archetype_id

    def _known(self, name: str) -> str | None:
        found = self._by_name.get(composed(name)) or self._by_key.get(name_key(name))
        if not found:
            # A column of names may hold ids. But slime is not Slime+, though that name made the id.
            return name if name in self._names and slug(self._names[name]) != name else None
        if len(found) == 1:
            return found[0]
        if slug(name) in found:
            return slug(name)
        raise MalformedError(f"'{name[:80]}' could be any of {', '.join(found[:5])}; give its id")

    def _free(self, name: str) -> str:
        if not slug(name):
            raise MalformedError("there is no id, and the name has no letter or digit to make one from")
        return self._ids.of(unused_name(slug(name)[:_LONGEST_ID], self._names))

    def respelled(self, values: dict[str, Any]) -> dict[str, Any]:
        """A row's values, with accents spelled as the project spells them."""
        values = dict(values)
        if isinstance(values.get("name"), str):
            values["name"] = Spellings([self._names.get(values["id"], "")]).of(values["name"])
        if isinstance(values.get("role"), str):
            values["role"] = self._roles.of(values["role"])
        if isinstance(values.get("tags"), list):
            values["tags"] = [self._tags.of(tag) if isinstance(tag, str) else tag for tag in values["tags"]]
        return values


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


def id_among(records: dict[str, Any], name: str) -> str:
    """The id of the record of this id or name, or else one that is free."""
    if name in records:
        return name
    for key, record in records.items():
        if name_key(name) in (name_key(key), name_key(getattr(record, "name", ""))):
            return key
    return unused_name(slug(name) or name, records)
