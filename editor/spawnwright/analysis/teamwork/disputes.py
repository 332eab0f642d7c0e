"""Two versions with no base to tell who changed what, so that each difference is a conflict."""

from typing import Any

from spawnwright.analysis.teamwork.conflict import Conflict, Referee
from spawnwright.analysis.teamwork.matching import origins
from spawnwright.analysis.teamwork.values import ABSENT, are_alike, are_lists, same, subject_of
from spawnwright.analysis.teamwork.words import NamedPlace
from spawnwright.model.errors import MalformedError
from spawnwright.model.game import Level
from spawnwright.model.game_parts import has_one_plain_level
from spawnwright.model.project import Project, nearest_view
from spawnwright.model.record import Record

_CAUSE = "the two sides differ here."


def _line_up(one: Any, other: Any) -> bool:
    if not are_lists(one, other) or len(one) != len(other) or not isinstance(one[0], Record):
        return False
    return list(map(subject_of, one)) == list(map(subject_of, other))


class _Dispute:
    def __init__(self, referee: Referee, *, names_levels: bool) -> None:
        self._referee = referee
        self._names_levels = names_levels

    def values(self, spot: NamedPlace, one: Any, other: Any, ours: Any) -> Any:
        if same(one, other):
            return one
        if are_alike(Record, one, other):
            spot = NamedPlace() if isinstance(one, Level) and not self._names_levels else spot
            return self._records(spot, one, other, ours if are_alike(Record, one, ours) else one)
        if are_alike(dict, one, other):
            return self._keys(spot, one, other, ours if isinstance(ours, dict) else one)
        if _line_up(one, other):
            sources = origins(ours, one) if are_lists(one, ours) else {}
            own = [ours[sources[index]] if index in sources else entry for index, entry in enumerate(one)]
            entries = enumerate(zip(one, other, own, strict=True))
            return tuple(self.values(spot.entry(sides[0], index), *sides) for index, sides in entries)
        return self._whole(spot, one, other, ours)

    def _whole(self, spot: NamedPlace, one: Any, other: Any, ours: Any) -> Any:
        sides = (other, one) if same(other, ours) else (one, other)
        return self._referee.value(Conflict(spot, _CAUSE, ABSENT, *sides))

    def _keys(self, spot: NamedPlace, *sides: dict[str, Any]) -> dict[str, Any]:
        keys = sides[0] | sides[1]
        chosen = {key: self.values(spot.key(key), *(side.get(key, ABSENT) for side in sides)) for key in keys}
        return {key: value for key, value in chosen.items() if value is not ABSENT}

    def _records(self, spot: NamedPlace, *sides: Record) -> Any:
        one = sides[0]
        names = [name for name in type(one).model_fields if not same(getattr(one, name), getattr(sides[1], name))]
        fields = {name: self.values(spot.field(one, name), *(getattr(side, name) for side in sides)) for name in names}
        own_keys = self._keys(spot, *(side.unknown_keys for side in sides))
        try:
            return one.with_unknown_keys(own_keys).changed(**fields)
        except MalformedError:
            return self._whole(spot, *sides)


def settled(one: Project, other: Project, ours: Project, referee: Referee) -> Project:
    """At each place where the two differ, the value that `ours` has is offered as ours."""
    dispute = _Dispute(referee, names_levels=not (has_one_plain_level(one.game) and has_one_plain_level(other.game)))
    game = dispute.values(NamedPlace(), one.game, other.game, ours.game)
    return one if game is one.game else nearest_view(game, *ours.ids)
