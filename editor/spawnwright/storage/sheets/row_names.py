"""Which archetype a row of a table is about."""

from collections import defaultdict
from typing import Any

from spawnwright.model.errors import MalformedError
from spawnwright.model.names import Spellings, composed, name_key
from spawnwright.model.project import Project
from spawnwright.model.references import tag_names
from spawnwright.model.text import slug, unused_name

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
        if isinstance(values.get("tags"), tuple):
            values["tags"] = tuple(map(self._tags.of, values["tags"]))
        return values
