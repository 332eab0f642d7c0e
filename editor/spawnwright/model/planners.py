"""The players that a project starts with."""

from spawnwright.model.siege import Player


def three_planners() -> tuple[Player, ...]:
    """The first is the one that a command means when it names none."""
    return (
        Player(id="average", skill=0.5, misplace_chance=0.12, shot_chance=0.6),
        Player(id="casual", skill=0.2, misplace_chance=0.25, shot_chance=0.35),
        Player(id="expert", skill=0.9, misplace_chance=0.03, shot_chance=0.95),
    )
