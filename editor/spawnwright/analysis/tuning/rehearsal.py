"""The figures that a search goes by. Planning is slow, so planners replay their defences until told to plan again."""

from spawnwright.analysis.siege.batch import DEFAULT_SEED, NightFigures, simulate
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.analysis.siege.measurement import measure
from spawnwright.analysis.siege.playing import Defences
from spawnwright.analysis.targets import SEARCH_SEED, shortfall
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, NightTarget

PLANNINGS = 3
"""How often one search may have the planners plan."""


class Rehearsal:
    """A planner's defences are those of the figures that the designer sees, in the project that this was made with."""

    def __init__(self, project: Project, targets: list[NightTarget], progress: Progress) -> None:
        self._defences: dict[str, Defences | None] = {}
        for name in dict.fromkeys(target.player for target in targets):
            player = find_player(project, name)
            if player.skill is not None:
                nights = [target.night for target in targets if target.player == name]
                self._defences[name] = measure(project, player, nights, progress=progress).batch.defences

    @property
    def has_planners(self) -> bool:
        return bool(self._defences)

    def replays(self, player: str) -> bool:
        return player in self._defences

    def night(self, project: Project, target: NightTarget, progress: Progress) -> NightFigures:
        player = find_player(project, target.player)
        defences = self._defences.get(target.player)
        return simulate(project, player, last_night=target.night, defences=defences, progress=progress).nights[-1]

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

        def value(target: NightTarget) -> float:
            if isinstance(target, HeadroomTarget):
                return headroom[target.player, target.night]
            return self.night(project, target, progress).win_rate

        try:
            headroom = self.headroom(project, bands, progress, DEFAULT_SEED)
            return [target for target in targets if shortfall(target, value(target))]
        except DesignError:
            return targets
