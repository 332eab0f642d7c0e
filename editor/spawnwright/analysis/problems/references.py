"""References to what is not there, and ranges that are inside out."""

from collections.abc import Iterator

from spawnwright.analysis.problems.dungeon.packs import would_stray
from spawnwright.analysis.problems.problem import Fix, Problem, error, warning
from spawnwright.engine.dungeon.packs import follows_its_members
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import archetype_uses, guarantees
from spawnwright.model.targets import NightTarget, band_fields
from spawnwright.model.text import closest, number_text

_MOST_SUGGESTIONS = 20


def _missing_archetype_fix(project: Project, used: str, match: str | None) -> Fix | None:
    packs = [pack for pack in project.packs if any(member.archetype == used for member in pack.members)]
    if match:
        strays = any(would_stray(project, pack, [match]) for pack in packs)
        return None if strays else Fix(f"Use '{match}'", "redirect_uses", (used, match))
    # Only a pack without floors of its own needs its members in the main table.
    is_listed = any(map(follows_its_members, packs))
    return Fix(f"Create '{used}'", "add_archetype" if is_listed else "add_unlisted_archetype", (used,))


def missing_references(project: Project) -> Iterator[Problem]:
    known = roster_of(project).index
    fixes: dict[str, Fix | None] = {}
    for used, place in archetype_uses(project):
        if used in known:
            continue
        if used not in fixes:
            match = closest(used, known, 0.75) if len(fixes) < _MOST_SUGGESTIONS else None
            fixes[used] = _missing_archetype_fix(project, used, match)
        yield error(project, "missing-archetype", place, f"There is no archetype '{used}'.", fixes[used])
    for index, target in enumerate(project.targets):
        if isinstance(target, NightTarget):
            place = ("targets", index)
            fix = Fix("Delete the target", "remove", (place,))
            if all(player.id != target.player for player in players_of(project)):
                yield error(project, "missing-player", place, f"There is no player '{target.player}'.", fix)
            if target.night > project.night_count:
                yield error(project, "missing-night", place, f"There is no night {target.night}.", fix)


def _bounds(project: Project) -> Iterator[tuple[Place, str, float | None, str, float | None]]:
    for index, (main, *more) in enumerate(roster_of(project).spans):
        yield ("archetypes", index), "spawn_min_floor", main.first, "spawn_max_floor", main.last
        for further, span in enumerate(more):
            yield ("archetypes", index, "more_ranges", further), "min_floor", span.first, "max_floor", span.last
    for index, pack in enumerate(project.packs):
        yield ("packs", index), "min_floor", pack.min_floor, "max_floor", pack.max_floor
        for position, member in enumerate(pack.members):
            yield ("packs", index, "members", position), "count", member.count, "max_count", member.max_count
    for _, place, guarantee in guarantees(project):
        yield place, "min_floor", guarantee.min_floor, "max_floor", guarantee.max_floor
    for index, table in enumerate(project.tables):
        if entrance := table.entrance:
            yield ("tables", index, "entrance"), "min_floor", entrance.min_floor, "max_floor", entrance.max_floor
    for index, rule in enumerate(project.campaign.rules):
        yield ("campaign", "rules", index), "from_night", rule.from_night, "to_night", rule.to_night
    for index, target in enumerate(project.targets):
        low_field, high_field = band_fields(target)
        yield ("targets", index), low_field, target.min, high_field, target.max
    yield ("wanderers",), "group_min", project.wanderers.group_min, "group_max", project.wanderers.group_max
    if timer := project.wanderers.timer:
        yield ("wanderers", "timer"), "min", timer.min, "max", timer.max


def _may_swap(project: Project, place: Place) -> bool:
    """Not where that would bring someone outside the range that the designer gave."""
    match place:
        case ("packs", int(index)):
            pack = project.packs[index]
            swapped = pack.changed(min_floor=pack.max_floor, max_floor=pack.min_floor)
            return not would_stray(project, swapped, (member.archetype for member in pack.members))
        case ("archetypes", int(index)):  # an end that comes from the tier is no slip of the hand
            archetype = project.archetypes[index]
            return isinstance(archetype.spawn_min_floor, int) and isinstance(archetype.spawn_max_floor, int)
    return True


def inverted_ranges(project: Project) -> Iterator[Problem]:
    for place, low_field, low, high_field, high in _bounds(project):
        if low is not None and high is not None and low > high:
            low_name, high_name = (name.removeprefix("spawn_").replace("_", " ") for name in (low_field, high_field))
            message = f"Its {low_name}, {number_text(low)}, is above its {high_name}, {number_text(high)}."
            swap = Fix("Swap them", "update", (place, {low_field: high, high_field: low}))
            yield error(project, "min-above-max", place, message, swap if _may_swap(project, place) else None)
    for index, spans in enumerate(roster_of(project).spans):
        for which, span in enumerate(spans):
            if span.last is None and span.shape != "flat":
                place = ("archetypes", index, "more_ranges", which - 1) if which else ("archetypes", index)
                fix = Fix("Make it flat", "update", (place, {"shape" if which else "spawn_shape": "flat"}))
                message = f"A range with no last floor cannot be shaped '{span.shape}', so it counts as flat."
                yield warning(project, "unlimited-shape", place, message, fix)
