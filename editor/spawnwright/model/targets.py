"""Targets: what the designer means the numbers to do, and what tuning may change to get there."""

from typing import Annotated, Any, Self

from pydantic import Discriminator, Tag, model_validator

from spawnwright.model import limits
from spawnwright.model.record import Chance, Count, Floor, Id, Integer, Record, TagName, about


class Band(Record):
    """The range within which a target is met."""

    min: Chance = about(0.0, "At least", "The lowest value that meets the target.", "%")
    max: Chance = about(1.0, "At most", "The highest value that meets the target.", "%")


class WinRateTarget(Band):
    """How often a player wins a night."""

    player: Id = about(..., "Player", "The id of the player.")
    night: Count = about(..., "Night", "The number of the night.")


class RiskTarget(Band):
    """The risk of at least one wanderer within some turns."""

    turns: Integer = about(..., "Turns", "How long the player rests.", ge=1, le=limits.TURNS)
    floor: Floor = about(1, "Floor", "The depth at which the player rests.")


class ShareTarget(Band):
    """An archetype's or a tag's share of a floor's picks."""

    floor: Floor = about(..., "Floor", "The floor.")
    archetype: Id | None = about(None, "Archetype", "The id of the archetype, unless a tag is given.")
    tag: TagName | None = about(None, "Tag", "The tag, unless an archetype is given.")
    room: TagName | None = about(None, "Room", "The room tag, if any.")

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if (self.archetype is None) == (self.tag is None):
            raise ValueError("a share target names an archetype or a tag, one of the two")
        return self


def _target_kind(target: Any) -> str | None:
    keys = target.model_fields_set if isinstance(target, Record) else target
    if not isinstance(keys, dict | set):
        return None
    kinds = {"player": "<win>", "turns": "<risk>", "archetype": "<share>", "tag": "<share>"}
    return next((kind for key, kind in kinds.items() if key in keys), None)


Target = Annotated[
    Annotated[WinRateTarget, Tag("<win>")]
    | Annotated[RiskTarget, Tag("<risk>")]
    | Annotated[ShareTarget, Tag("<share>")],
    Discriminator(
        _target_kind,
        custom_error_type="target",
        custom_error_message="a target needs one of the keys player, turns, archetype and tag",
    ),
]


class Knobs(Record):
    """What tuning is allowed to change."""

    counts: bool = about(True, "Spawn counts", "Tuning may change how many enemies a night's steps spawn.")
    delays: bool = about(True, "Spawn delays", "Tuning may change the delays of a night's groups.")
    hp_factor: bool = about(True, "Hp factor", "Tuning may change a night's hp factor.")
    wanderer_curve: bool = about(True, "Wanderer curve", "Tuning may change the base chance, slope and cap.")
    weights: bool = about(True, "Floor weights", "Tuning may change the weights of archetypes.")
