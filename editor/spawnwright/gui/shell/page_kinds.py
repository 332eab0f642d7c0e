"""What pages there are, in the order of the list, and which of them shows a place."""

from collections.abc import Callable
from typing import NamedTuple

from spawnwright.analysis import parts_used
from spawnwright.model.places import section_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place


class PageKind(NamedTuple):
    group: str
    module: str
    icon: str
    tip: str
    sections: str
    """The parts of a project that it shows."""
    is_used: Callable[[Project], bool] = lambda _: True


PAGES = {
    "Archetypes": PageKind("Roster", "archetypes.page", "skull-outline", "Who exists, and their stats", "archetypes"),
    "Tags": PageKind(
        "Roster",
        "project.tags",
        "tag-multiple-outline",
        "Colour, rename, merge and delete tags",
        "tags",
        parts_used.uses_tags,
    ),
    "Floors": PageKind(
        "Dungeon",
        "floors.page",
        "stairs-down",
        "Why things spawn where they do",
        "floors packs pack_share preferred_room_bonus room_bonuses tables out_of_depth best_of population",
        parts_used.uses_floors,
    ),
    "Wanderers": PageKind(
        "Dungeon", "wanderers.page", "walk", "The risk of resting", "wanderers", parts_used.uses_wanderers
    ),
    "Campaign": PageKind(
        "Siege",
        "campaign.page",
        "chart-line",
        "Every night at once: see and draw the difficulty curve",
        "",
        parts_used.uses_campaign,
    ),
    "Nights": PageKind(
        "Siege", "nights.page", "weather-night", "Compose each wave", "nights campaign", parts_used.uses_nights
    ),
    "Towers": PageKind(
        "Siege",
        "towers.page",
        "tower-fire",
        "Kinds of tower and the siege's rules",
        "towers siege",
        parts_used.uses_towers,
    ),
    "Board": PageKind(
        "Siege",
        "board.page",
        "castle",
        "Watch a night; draw the map and place towers",
        "map players",
        parts_used.uses_board,
    ),
    "Balance": PageKind(
        "Siege", "balance.page", "scale-balance", "Win rates, a run's totals, targets and tuning", "targets tuning"
    ),
    "Project": PageKind("", "project.page", "cog-outline", "Floors, tiers, default stats and export", ""),
}


def page_keys(name: str) -> str:
    """The same in every project, whichever pages it shows."""
    return f"Ctrl+{(list(PAGES).index(name) + 1) % 10}"


def page_of(place: Place) -> str:
    if not place or place == ("floors",):  # how many floors there are, where ("floors", 2) is one of them
        return "Project"
    return next((name for name, kind in PAGES.items() if section_of(place) in kind.sections.split()), "Project")
