"""What a proposal does to every player on every night, whether or not a target asks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from spawnwright.analysis.siege.batch import DEFAULT_RUNS, simulate
from spawnwright.analysis.siege.headroom import HEADROOM_RUNS, headroom_curve, headroom_text
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege import Player
from spawnwright.model.targets import NightTarget
from spawnwright.model.text import percent_text, spans_text

_NIGHTS_PLAYED = 6000
"""Over all runs of one player, which bounds the time that a long campaign takes."""
_FEWEST_RUNS = 60
_NIGHTS_PROBED = 600
_FEWEST_PROBED_RUNS = 10
_SWING = 0.25


class BeforeAndAfter(NamedTuple):
    before: float
    after: float


@dataclass(frozen=True)
class NightEffect:
    player: str
    night: int
    win_rate: BeforeAndAfter
    headroom: BeforeAndAfter
    is_asked: bool
    """Whether a target that was tuned for names this player and night."""

    @property
    def is_side_effect(self) -> bool:
        """Whether the win rate moves far where nobody asked for it."""
        return not self.is_asked and abs(self.win_rate.after - self.win_rate.before) >= _SWING

    @property
    def figures(self) -> list[str]:
        return [*map(percent_text, self.win_rate), *map(headroom_text, self.headroom)]


def _effects_on(
    player: Player, base: Project, tuned: Project, asked: set[int], progress: Progress
) -> list[NightEffect]:
    runs = max(_FEWEST_RUNS, min(DEFAULT_RUNS, _NIGHTS_PLAYED // base.night_count))
    rates_before = simulate(base, player, runs=runs, progress=progress.part(0, 0.1)).nights
    rates_after = simulate(tuned, player, runs=runs, progress=progress.part(0.1, 0.2)).nights
    # The curve of a player with targets is known from judging them. The others' need only show the shift.
    probed = None if asked else max(_FEWEST_PROBED_RUNS, min(HEADROOM_RUNS, _NIGHTS_PROBED // base.night_count))
    curve_before = headroom_curve(base, player, runs=probed, progress=progress.part(0.2, 0.6))
    curve_after = headroom_curve(tuned, player, runs=probed, progress=progress.part(0.6, 1))
    return [
        NightEffect(
            player=player.id,
            night=index + 1,
            win_rate=BeforeAndAfter(rates_before[index].win_rate, rates_after[index].win_rate),
            headroom=BeforeAndAfter(curve_before[index].value, curve_after[index].value),
            is_asked=index + 1 in asked,
        )
        for index in range(base.night_count)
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
        shift = f"from {percent_text(worst.win_rate.before)} to {percent_text(worst.win_rate.after)}"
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
    players = players_of(base)
    for index, player in enumerate(players):
        part = progress.part(index / len(players), (index + 1) / len(players), f"Measuring the effect on {player.id}")
        nights = {target.night for target in asked if target.player == player.id}
        try:
            own = _effects_on(player, base, tuned, nights, part)
        except DesignError as error:
            remarks.append(f"The effect on {player.id} cannot be measured. {error}")
            continue
        effects += own
        remarks += _side_effects(own)
    return effects, remarks
