"""The planner's arithmetic, compiled apart from the loop. Importing this loads numba."""

from typing import Any

from spawnwright.engine.siege import records
from spawnwright.engine.siege.compiling import digest_of, entry_point, register
from spawnwright.engine.siege.loop import paths
from spawnwright.engine.siege.planning import judging, scouting

register(paths)
register(judging)
register(scouting)


def _entry_points(digest: str) -> tuple[Any, ...]:
    def look(scene: Any, posts: Any, options: Any, trodden: Any, margins: Any, room: Any, enough: float) -> float:
        """Surveys when there are no options, and else judges them. As two entry points it would compile twice."""
        _ = digest
        if len(options) == 0:
            return judging.survey(scene, posts[:-1], len(scene.gates) > 0, margins, room)
        judging.judge(scene, posts, options, trodden, margins, room, enough)
        return 0.0

    def mark_traffic(scene: Any, needs: Any, reach: float, traffic: Any) -> None:
        _ = digest
        scouting.mark_traffic(scene, needs, reach, traffic)

    def mark_lanes(scene: Any, posts: Any, needs: Any, trodden: Any, heat: Any) -> None:
        _ = digest
        scouting.mark_lanes(scene, posts, needs, trodden, heat)

    def list_barriers(free: Any, tiles: Any, steps: Any, longest: int, options: Any) -> int:
        _ = digest
        return scouting.list_barriers(free, tiles, steps, longest, options)

    def list_whims(scene: Any, portals: Any, likings: Any, walls: int, pits: int, options: Any) -> int:
        _ = digest
        return scouting.list_whims(scene, portals, likings, walls, pits, options)

    return tuple(entry_point(each) for each in (look, mark_traffic, mark_lanes, list_barriers, list_whims))


look, mark_traffic, mark_lanes, list_barriers, list_whims = _entry_points(digest_of(judging, scouting, paths, records))
