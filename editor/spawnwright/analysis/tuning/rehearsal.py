"""The figures that a search goes by. Planning is slow, so planners replay their defences until told to plan again."""

from spawnwright.analysis.siege.batch import DEFAULT_SEED, simulate
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.analysis.siege.measurement import measure_wins
from spawnwright.analysis.siege.playing import Defences
from spawnwright.analysis.targets import SEARCH_SEED, shortfall
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, NightTarget, WinRateTarget

PLANNINGS = 3
"""How often one search may have the planners plan."""


class Rehearsal:
    """A planner's defences are those of the figures that the designer sees, in the project that this was made with."""

    def __init__(self, project: Project, targets: list[NightTarget], progress: Progress) -> None:
        self._defences: dict[str, Defences | None] = {}
        for name in dict.fromkeys(target.player for target in targets):
            player = find_player(project, name)
            if player.skill is not None:
                last_night = max(target.night for target in targets if target.player == name)
                self._defences[name] = measure_wins(project, player, last_night, progress=progress).batch.defences

    @property
    def has_planners(self) -> bool:
        return bool(self._defences)

    def replays(self, player: str) -> bool:
        return player in self._defences

    def win_rates(
        self, project: Project, targets: list[WinRateTarget], progress: Progress
    ) -> dict[tuple[str, int], float]:
        """By player and night, on the runs that `check` plays."""
        values: dict[tuple[str, int], float] = {}
        for name in dict.fromkeys(target.player for target in targets):
            batch = simulate(
                project,
                find_player(project, name),
                last_night=max(target.night for target in targets if target.player == name),
                defences=self._defences.get(name),
                progress=progress,
            )
            values |= {(name, night.number): night.win_rate for night in batch.nights}
        return values

    def headroom(
        self, project: Project, targets: list[HeadroomTarget], progress: Progress, seed: int = SEARCH_SEED
    ) -> dict[tuple[str, int], float]:
        """By player and night. The `seed` is for players without a skill."""
        values: dict[tuple[str, int], float] = {}
        for name in dict.fromkeys(target.player for target in targets):
            curve = headroom_curve(
                project,
                find_player(project, name),
                nights=[target.night for target in targets if target.player == name],
                seed=DEFAULT_SEED if self.replays(name) else seed,
                defences=self._defences.get(name),
                progress=progress,
            )
            values |= {(name, night.number): night.value for night in curve}
        return values

    def missed(self, project: Project, targets: list[NightTarget], progress: Progress) -> list[NightTarget]:
        """As `check` would find, if the planners kept their defences."""
        bands = [target for target in targets if isinstance(target, HeadroomTarget)]
        rates = [target for target in targets if isinstance(target, WinRateTarget)]
        try:
            headroom = self.headroom(project, bands, progress, DEFAULT_SEED)
            wins = self.win_rates(project, rates, progress)
        except DesignError:
            return targets
        return [
            *(target for target in rates if shortfall(target, wins[target.player, target.night])),
            *(target for target in bands if shortfall(target, headroom[target.player, target.night])),
        ]
