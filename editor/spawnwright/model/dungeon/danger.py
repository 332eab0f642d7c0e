"""The settings by which a dungeon's rooms are held against the player."""

from spawnwright.model.record import Formula, Id, Record, about


class Danger(Record):
    """How the danger of a room is measured, and how much of it a player can handle."""

    stat: Id = about("hp", "Danger stat", "A room's danger is the sum of this stat over its monsters.")
    xp_stat: Id = about("xp", "Xp stat", "The stat that a player earns from each monster.")
    xp_to_level_up: Formula = about(
        "100 * n", "Xp to level up", "The xp that takes a player from level n to the next. A player starts at level 1."
    )
    can_handle: Formula = about(
        "50 * n", "Can handle", "The most danger in one room that a player of level n can handle."
    )
