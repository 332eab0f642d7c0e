"""What a proposal does to every player on every night, whether or not a target asks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from spawnwright.analysis.siege.edit_effect import NightChange
from spawnwright.analysis.siege.measurement import measure, reach_of
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.targets import NightTarget
from spawnwright.model.text import spans_text

_SWING = 0.25


class BeforeAndAfter(NamedTuple):
    before: float
    after: float


@dataclass(frozen=True)
class NightEffect:
    player: str
    night: int
    change: NightChange
    is_asked: bool
    """Whether a target that was tuned for names this player and night."""

    @property
    def win_rate(self) -> BeforeAndAfter:
        return BeforeAndAfter(*(night.win_rate for night in self.change.figures))

    @property
    def headroom(self) -> BeforeAndAfter:
        return BeforeAndAfter(*(night.value for night in self.change.headrooms))

    @property
    def is_side_effect(self) -> bool:
        """Whether the win rate moves far, and by more than luck, where nobody asked for it."""
        return not self.is_asked and abs(self.change.win_rate or 0) >= _SWING

    @property
    def figures(self) -> list[str]:
        return [*(night.text for night in self.change.figures), *(night.text for night in self.change.headrooms)]


def _effects_on(
    player: Player, base: Project, tuned: Project, nights: range, asked: set[int], progress: Progress
) -> list[NightEffect]:
    before = measure(base, player, nights, progress=progress.part(0, 0.5))
    after = measure(tuned, player, nights, progress=progress.part(0.5, 1))
    return [
        NightEffect(player.id, number, NightChange(before, number, after, number), number in asked) for number in nights
    ]


def _side_effects(effects: list[NightEffect]) -> Iterator[str]:
    """Of one player: a sentence for the falls, and one for the rises."""
    swings = [effect for effect in effects if effect.is_side_effect]
    falls = [effect for effect in swings if effect.win_rate.after < effect.win_rate.before]
    rises = [effect for effect in swings if effect not in falls]
    for verb, moved in (("falls", falls), ("rises", rises)):
        if not moved:
            continue
        worst = max(moved, key=lambda effect: abs(effect.win_rate.after - effect.win_rate.before))
        shift = "from " + " to ".join(night.text for night in worst.change.figures)
        if len(moved) == 1:
            yield f"The win rate of {worst.player} {verb} {shift} on night {worst.night}."
        else:
            nights = spans_text(effect.night for effect in moved)
            yield f"The win rate of {worst.player} {verb} on nights {nights}, most on night {worst.night}: {shift}."


def measure_effects(
    base: Project, tuned: Project, asked: list[NightTarget], progress: Progress
) -> tuple[list[NightEffect], list[str]]:
    """The effects, with remarks on those that a designer must not overlook. None if no night can have changed."""
    effects: list[NightEffect] = []
    remarks: list[str] = []
    if not base.night_count or (base.nights, base.archetypes) == (tuned.nights, tuned.archetypes):
        return effects, remarks
    reach = min(reach_of(base, progress), reach_of(tuned, progress))
    if reach.note:
        remarks.append(reach.note)
    players = players_of(base) if reach.last_night else ()
    for index, player in enumerate(players):
        part = progress.part(index / len(players), (index + 1) / len(players), f"Measuring the effect on {player.id}")
        nights = {target.night for target in asked if target.player == player.id}
        try:
            own = _effects_on(player, base, tuned, reach.nights, nights, part)
        except DesignError as error:
            remarks.append(f"The effect on {player.id} cannot be measured. {error}")
            continue
        effects += own
        remarks += _side_effects(own)
    return effects, remarks
