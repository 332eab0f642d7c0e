"""Nights and portals are referred to by number. They are merged first, and each version takes the merge's numbers."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from spawnwright.analysis.teamwork.conflict import OTHER, Conflict, Referee, Side
from spawnwright.analysis.teamwork.list_merge import ListMerge, MergeValues, Slot, Version
from spawnwright.analysis.teamwork.matching import is_rewritten, origins
from spawnwright.analysis.teamwork.night_matching import lengthening, night_origins, targets_by_night
from spawnwright.analysis.teamwork.values import ABSENT, Versions, every_night, fields_of, same
from spawnwright.analysis.teamwork.words import NamedPlace
from spawnwright.model.nights import UNWRITTEN, Night
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import place_text
from spawnwright.model.targets import NightTarget, Target

Numbers = dict[int, int]
"""From a number in one version to that in the merge."""


def _numbers(slots: list[Slot], version: str) -> Numbers:
    indices = (getattr(slot, version) for slot in slots)
    return {index + 1: number for number, index in enumerate(indices, 1) if index is not None}


def _portal_uses(project: Project) -> Counter[Any]:
    return Counter(group.portal for _, group in project.groups())


def _portals_of(base: Project, side: Project) -> Version:
    portals = fields_of(side.map)["portals"]
    sources = origins(fields_of(base.map)["portals"], portals)
    before = _portal_uses(base)
    after = _portal_uses(side)
    return Version(portals, sources, {was for now, was in sources.items() if after[now + 1] > before[was + 1]})


def _with_portal_numbers(project: Project, numbers: Numbers) -> Project:
    """A group whose portal is gone joins the rotation, as in the editor."""
    for place, group in list(project.groups()):
        named = group.portal
        if isinstance(named, int) and named <= len(project.map.portals) and numbers.get(named) != named:
            project = project.with_value((*place, "portal"), numbers.get(named))
    return project


def merge_portals(versions: Versions, merge: MergeValues, referee: Referee) -> tuple[Versions, tuple[Any, ...]]:
    """The versions with the groups' portals renumbered, and the merged portals, which are yet to be put on a map."""
    base, ours, theirs = versions
    spot = NamedPlace(("map", "portals"), ("map", "portals"))
    portals = fields_of(base.map)["portals"]
    slots = ListMerge(spot, portals, _portals_of(base, ours), _portals_of(base, theirs), merge, referee).slots()
    renumbered = (_with_portal_numbers(each, _numbers(slots, name)) for name, each in versions._asdict().items())
    return Versions(*renumbered), tuple(slot.entry for slot in slots)


def _vouched_for(base: Project, side: Project) -> set[int]:
    """The nights of the base that this side locked or wrote notes on, as they then were."""
    before = every_night(base)
    after = every_night(side)
    return {
        was
        for now, was in night_origins(base, side).items()
        if after[now].locked > before[was].locked or after[now].notes != before[was].notes
    }


def _nights_of(versions: Versions, name: Side) -> Version:
    base = versions.base
    side: Project = getattr(versions, name)
    before = targets_by_night(base)
    after = targets_by_night(side)
    vouched_for = _vouched_for(base, getattr(versions, OTHER[name]))

    def may_be_replaced(was: int, now: int) -> bool:
        """A new night can have the old one's enemies. The editor deletes a night's targets with it."""
        old = base.night(was + 1)
        new = side.night(now + 1)
        if was in before and now not in after:
            return (old.name, old.groups) != (new.name, new.groups)
        return was in vouched_for and old.groups != new.groups and (not old.groups or is_rewritten(old, new))

    paired = night_origins(base, side, strict=True)
    sources = {now: was for now, was in paired.items() if not may_be_replaced(was, now)}
    aimed_at = {was for now, was in sources.items() if after.get(now, frozenset()) - before.get(was, frozenset())}
    return Version(every_night(side), sources, aimed_at)


def _with_one_length(versions: Versions, referee: Referee) -> tuple[Versions, Version, Version]:
    """Where both set the campaign's length, differently, one side's is taken back."""
    base = versions.base
    nights = {name: _nights_of(versions, name) for name in OTHER}
    growth = {name: lengthening(base, getattr(versions, name), each.sources) for name, each in nights.items()}
    if all(growth.values()) and growth["ours"] != growth["theirs"]:
        spot = NamedPlace(("campaign", "nights"), ("campaign", "nights"))
        chosen = referee.choose(Conflict(spot, "both changed it.", *(each.night_count for each in versions)))
        name: Side = "ours" if chosen == "theirs" else "theirs"
        loser: Project = getattr(versions, name)
        loser = loser.with_value(("campaign", "nights"), loser.night_count - growth[name])
        versions = versions._replace(**{name: loser})
        nights[name] = _nights_of(versions, name)
    return versions, nights["ours"], nights["theirs"]


def _followed(project: Project, numbers: Numbers, count: int) -> Iterator[Target]:
    """A target goes with its night. One that was past the last night stays past it."""
    for target in project.targets:
        if not isinstance(target, NightTarget):
            yield target
        elif target.night in numbers:
            yield target.changed(night=numbers[target.night])
        elif target.night > project.night_count:
            yield target if target.night > count else target.changed(night=target.night - project.night_count + count)


def _by_night(project: Project) -> Iterator[tuple[Place, Any]]:
    """The lists whose entries hold a night's number that stays as it is when nights move."""
    yield ("campaign", "rules"), None
    for index, player in enumerate(project.players):
        yield ("players", index, "builds"), player.id


def _new_night_numbers(base: Project, side: Project) -> Iterator[tuple[Place, int]]:
    earlier = {owner: base.at(place) for place, owner in _by_night(base)}
    for place, owner in _by_night(side):
        before = earlier.get(owner, ())
        sources = origins(before, side.at(place))
        for index, entry in enumerate(side.at(place)):
            for name in ("from_night", "to_night"):
                if field := type(entry).model_fields.get(name):
                    was = getattr(before[sources[index]], name) if index in sources else field.default
                    if getattr(entry, name) not in (was, field.default):
                        yield (*place, index, name), getattr(entry, name)


def _with_numbers_settled(versions: Versions, name: Side, numbers: Numbers, referee: Referee) -> Project:
    """Whoever starts a rule or a build on night 5 may mean the night or the number, so it is asked."""
    side: Project = getattr(versions, name)
    if all(number == merged for number, merged in numbers.items()):
        return side
    agreed = set(_new_night_numbers(versions.base, getattr(versions, OTHER[name])))
    for place, number in list(_new_night_numbers(versions.base, side)):
        moved = numbers.get(number, number)
        if moved != number and (place, number) not in agreed:
            spot = NamedPlace(place, (place_text(side, place),))
            cause = f"{{side}} set it to night {number}, and {{other}} made that night {moved}."
            if not referee.prefers(name, spot, cause, ABSENT, number, moved):
                side = side.with_value(place, moved)
    return side


def _campaign_nights(versions: Versions, count: int) -> int:
    base, ours, theirs = (each.campaign.nights for each in versions)
    if ours == theirs and versions.ours.night_count == count:
        return ours
    if any(each.campaign.nights == each.night_count != versions.base.night_count for each in versions):
        return count
    return min(count, max(0, ours + theirs - base))


def _written(nights: tuple[Night, ...], by_rule: int, versions: Versions) -> tuple[Night, ...]:
    if by_rule < len(nights):
        return nights
    if same(nights, every_night(versions.ours)):
        return versions.ours.nights
    return nights[: max((number for number, night in enumerate(nights, 1) if night != UNWRITTEN), default=0)]


def merge_nights(versions: Versions, merge: MergeValues, referee: Referee) -> Versions:
    """The versions, each with the merged nights, and with its own targets on the nights that they were set for."""
    versions, ours, theirs = _with_one_length(versions, referee)
    spot = NamedPlace(("nights",), ("nights",))
    slots = ListMerge(spot, every_night(versions.base), ours, theirs, merge, referee).slots()
    by_rule = _campaign_nights(versions, len(slots))
    nights = _written(tuple(slot.entry for slot in slots), by_rule, versions)

    def with_nights(project: Project, targets: tuple[Target, ...]) -> Project:
        return project.changed(nights=nights, targets=targets, campaign=project.campaign.changed(nights=by_rule))

    base_targets = tuple(_followed(versions.base, _numbers(slots, "base"), len(slots)))
    merged = [with_nights(versions.base, base_targets)]
    for name in OTHER:
        numbers = _numbers(slots, name)
        side = _with_numbers_settled(versions, name, numbers, referee)
        # A night that this side removed, and that stays after all, stays with its targets.
        restored = set(range(1, len(slots) + 1)).difference(numbers.values())
        targets = list(_followed(side, numbers, len(slots)))
        for index, target in enumerate(base_targets):
            if isinstance(target, NightTarget) and target.night in restored:
                targets.insert(index, target)
        merged.append(with_nights(side, tuple(targets)))
    return Versions(*merged)
