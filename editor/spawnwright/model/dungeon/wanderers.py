"""The settings of wandering monsters."""

from pydantic import field_validator

from spawnwright.model import limits
from spawnwright.model.record import Amount, Chance, Heads, Id, Integer, Record, Tags, about

SMALLEST_SLOPE = 1e-9


class DistanceMessage(Record):
    """What the player is told when a wanderer appears within some distance."""

    within: Amount = about(10.0, "Within", "The greatest straight-line distance from the player.", "tiles")
    text: str = about("", "Message", "The message.")


class Timer(Record):
    """A wait between wanderers, with each length as likely."""

    min: Integer = about(100, "Shortest wait", "The fewest turns between spawns.", "turns", ge=1, le=limits.TURNS)
    max: Integer = about(200, "Longest wait", "The most turns between spawns.", "turns", ge=1, le=limits.TURNS)

    @property
    def longest(self) -> int:
        """The longest real wait, even while the range is inside out."""
        return max(self.min, self.max)

    @property
    def lengths(self) -> int:
        """How many different waits there are."""
        return self.longest - self.min + 1


class Wanderers(Record):
    """A chance per turn that grows with the turns since the last spawn, or a timer."""

    base_chance: Chance = about(0.005, "Base chance", "The chance per turn just after a spawn.", "%")
    slope: Chance = about(0.0001, "Slope", "Added to the chance for each turn since the last spawn.", "%")
    cap: Chance = about(0.05, "Cap", "The chance per turn never exceeds this.", "%")
    depth_step: Chance = about(
        0.0, "Per depth", "Added to the chance for each floor below the first. The cap still applies.", "%"
    )
    timer: Timer | None = about(None, "Timer", "A random wait between spawns, used in place of the chance per turn.")
    table: Id | None = about(
        None, "Table", "The id of the table that they come from. If not set, the main table is used."
    )
    limit: Heads | None = about(
        5, "Limit", "No more wanderers spawn while this many are alive. If not set, there is no limit."
    )
    group_chance: Chance = about(0.0, "Group chance", "How often wanderers come as a group.", "%")
    group_min: Integer = about(2, "Smallest group", "The fewest in a group, if the limit allows.", ge=1, le=20)
    group_max: Integer = about(3, "Largest group", "The most in a group, if the limit allows.", ge=1, le=20)
    required_tags: Tags = about((), "Required tags", "A wanderer has all of these tags.")
    excluded_tags: Tags = about((), "Excluded tags", "A wanderer has none of these tags.")
    message: str = about(
        "Something stirs, far off.", "Message", "The message that the player sees when no message by distance applies."
    )
    distance_messages: tuple[DistanceMessage, ...] = about(
        (),
        "Messages by distance",
        "The player sees the message with the smallest distance that still reaches the wanderer.",
    )

    @field_validator("slope")
    @classmethod
    def _rises_in_bounded_time(cls, slope: float) -> float:
        if 0 < slope < SMALLEST_SLOPE:
            raise ValueError("must be 0, or at least 0.000000001 (0.0000001%)")
        return slope


ROGUE_1980 = Wanderers(base_chance=0.01, slope=0, cap=0.01, depth_step=0, limit=None, group_chance=0)
