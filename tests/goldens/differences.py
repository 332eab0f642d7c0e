"""Where today's answers differ from the release's, as the changelog lists. This runs on the release, to record."""

from spawnwright.model.references import room_names

_PREFIX = "spawnwright_"
_WITHOUT_A_SIEGE = {"roguelike", "roguelike-2", "dungeon-1"}
_ONLY_A_SIEGE = {"long-siege", "long-siege-2", "crossroads-2", "campaign-0"}


def correct_packs():
    """The release let a pack come against a member's hard filter. It is now shown such a pack with a weight of 0."""
    from spawnwright.engine import appearances, floors, packs

    released_shares = packs.pack_shares

    def shares(project, first, last, room):
        barred = {
            each.id
            for each in project.archetypes
            if each.wanderer_only or each.spawn_conditions.required_room_tag not in (None, room)
        }
        shown = [
            pack.changed(weight=0) if any(member.archetype in barred for member in pack.members) else pack
            for pack in project.packs
        ]
        return released_shares(project.changed(packs=shown), first, last, room)

    def in_any_room(project, first, last, _room):
        return sum(shares(project, first, last, room) for room in (None, *room_names(project)))

    packs.pack_shares = floors.pack_shares = shares
    appearances.pack_shares = in_any_room


def _without_the_prefix(value):
    if isinstance(value, list):
        return [_without_the_prefix(item) for item in value]
    if not isinstance(value, dict):
        return value
    record = {key: _without_the_prefix(item) for key, item in value.items()}
    for name in [key.removeprefix(_PREFIX) for key in record if key.startswith(_PREFIX)]:
        record.setdefault("own_keys", {})[name] = record[name]
        record[name] = record.pop(_PREFIX + name)
    return record


def as_exported_today(name, released):
    export = _without_the_prefix(released)
    export["siege"] = {key: value for key, value in export["siege"].items() if not key.startswith("turret_")}
    for night in export["nights"]:
        night["princess_damage"] = night.pop("turret_damage")
    if name in _WITHOUT_A_SIEGE:
        del export["map"], export["siege"]
        export["towers"] = []
    if name in _ONLY_A_SIEGE:
        export["wanderers"]["message"] = ""
    return export


def with_todays_delay_limit(answers):
    """Neither of these projects gives a limit of its own."""
    answers["loaded.tuning"] = answers["loaded.tuning"].changed(delay_limit=2)
    answers["defaults"]["tuning"] = answers["defaults"]["tuning"].changed(delay_limit=2)
    return answers
