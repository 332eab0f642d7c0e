"""What pages there are, in the order of the list, and which of them shows a place."""

from collections.abc import Callable
from typing import NamedTuple

from spawnwright.engine import parts_used
from spawnwright.model.places import section_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.targets import DUNGEON_KNOBS, DungeonTarget


class PageKind(NamedTuple):
    """What the shell knows of a page without importing it."""

    group: str
    module: str
    """Within `gui.pages`. It holds the class `<Name>Page`, without spaces."""
    icon: str
    tip: str
    keys: str = ""
    sections: str = ""
    """The fields of a project that it shows, with spaces between them."""
    is_used: Callable[[Project], bool] = lambda _: True
    """Whether the list shows it without being asked."""


PAGES = {
    "Archetypes": PageKind(
        group="Roster",
        module="archetypes.page",
        icon="skull-outline",
        tip="The enemies and monsters, and their stats",
        keys="Ctrl+1",
        sections="archetypes",
    ),
    "Tags": PageKind(
        group="Roster",
        module="project.tags",
        icon="tag-multiple-outline",
        tip="Colour, rename, merge and delete tags",
        keys="Ctrl+2",
        sections="tags",
        is_used=parts_used.uses_tags,
    ),
    "Floors": PageKind(
        group="Dungeon",
        module="floors.page",
        icon="stairs-down",
        tip="What spawns on each floor, and why",
        keys="Ctrl+3",
        sections="floors packs pack_share preferred_room_bonus room_bonuses tables out_of_depth best_of population",
        is_used=parts_used.uses_floors,
    ),
    "The run": PageKind(
        group="Dungeon",
        module="run.page",
        icon="map-marker-path",
        tip="The whole dungeon: branches, bosses, loot, danger and targets",
        keys="Ctrl+T",
        sections="danger endless",
        is_used=parts_used.uses_dungeon,
    ),
    "Wanderers": PageKind(
        group="Dungeon",
        module="wanderers.page",
        icon="walk",
        tip="Monsters that arrive while the player explores or rests",
        keys="Ctrl+4",
        sections="wanderers",
        is_used=parts_used.uses_wanderers,
    ),
    "Campaign": PageKind(
        group="Siege",
        module="campaign.page",
        icon="chart-line",
        tip="Every night at once: draw the difficulty, and have nights fitted or written",
        keys="Ctrl+5",
        sections="targets tuning",
        is_used=parts_used.uses_campaign,
    ),
    "Nights": PageKind(
        group="Siege",
        module="nights.page",
        icon="weather-night",
        tip="Compose each wave",
        keys="Ctrl+6",
        sections="nights campaign",
        is_used=parts_used.uses_nights,
    ),
    "Towers": PageKind(
        group="Siege",
        module="towers.page",
        icon="tower-fire",
        tip="Kinds of tower and the siege's rules",
        keys="Ctrl+7",
        sections="towers siege",
        is_used=parts_used.uses_towers,
    ),
    "Board": PageKind(
        group="Siege",
        module="board.page",
        icon="castle",
        tip="Watch a night; draw the map and place towers",
        keys="Ctrl+8",
        sections="map players",
        is_used=parts_used.uses_board,
    ),
    "Balance": PageKind(
        group="Siege",
        module="balance.page",
        icon="scale-balance",
        tip="Win rates and gold over many runs",
        keys="Ctrl+9",
        is_used=parts_used.uses_towers,
    ),
    "Overview": PageKind(
        group="",
        module="overview.page",
        icon="view-dashboard-outline",
        tip="Levels and difficulty modes: the whole game at a glance",
        keys="Ctrl+Shift+L",
        sections="levels modes",
        is_used=parts_used.uses_overview,
    ),
    "Project": PageKind(
        group="",
        module="project.page",
        icon="cog-outline",
        tip="Floors, tiers, default stats and export",
        keys="Ctrl+0",
    ),
}


def _is_of_the_run(project: Project, place: Place) -> bool:
    """Some sections are shared with another page."""
    match place:
        case ("targets", int(index), *_) if index < len(project.targets):
            return isinstance(project.targets[index], DungeonTarget)
        case ("tuning", knob, *_):
            return knob in DUNGEON_KNOBS
        case ("targets" | "tuning", *_):
            return not project.night_count
        case ("population", "guaranteed", *_) | ("tables", _, "population", "guaranteed", *_):
            return True
    return False


def page_of(project: Project, place: Place) -> str:
    if _is_of_the_run(project, place):
        return "The run"
    if place[:2] == ("campaign", "pool"):
        return "Campaign"
    if not place or place == ("floors",):  # how many floors there are, where ("floors", 2) is one of them
        return "Project"
    return next((name for name, kind in PAGES.items() if section_of(place) in kind.sections.split()), "Project")
