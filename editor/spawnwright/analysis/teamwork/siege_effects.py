"""What a change does to each player's nights, beyond the luck of new plans."""

from collections.abc import Iterator
from typing import NamedTuple

from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.analysis.siege.edit_effect import NightChange
from spawnwright.analysis.siege.measurement import Measurement, measure, reach_of
from spawnwright.analysis.siege.playing import digest
from spawnwright.analysis.teamwork.effect import Effect, Effects
from spawnwright.analysis.teamwork.night_matching import night_origins
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepared import prepared
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player


class Entrant(NamedTuple):
    """A player in one version."""

    project: Project
    player: Player


def _siege_digest(entrant: Entrant, last_night: int) -> bytes:
    """Of all that the figures depend on. A planner also heeds its limits, and the nights that follow."""
    campaign = prepared(*entrant, last_night)
    plans = b"" if entrant.player.skill is None else campaign.outlook.digests[-1]
    return digest(campaign.siege.setup) + plans


def _night_effects(before: Measurement, after: Measurement, number: int, source: int | None) -> Iterator[Effect]:
    """`source` is the number that the night had, if it was there."""
    night = f"night {number}" + ("" if source in (None, number) else f" (was {source})")
    wins = f"{after.batch.player} wins {night}"
    holds = f"headroom of {after.batch.player} on {night}"
    place = ("nights", number - 1)
    figures = after.night(number)
    headroom = after.headroom[number]
    if source is None:
        yield Effect("win_rate", wins, place, None, figures.win_rate, "—", figures.text)
        yield Effect("headroom", holds, place, None, headroom.value, "—", headroom.text)
        return
    change = NightChange(before, source, after, number)
    if change.win_rate:
        old_figures = before.night(source)
        yield Effect("win_rate", wins, place, old_figures.win_rate, figures.win_rate, old_figures.text, figures.text)
    if change.headroom:
        old_headroom = before.headroom[source]
        yield Effect("headroom", holds, place, old_headroom.value, headroom.value, old_headroom.text, headroom.text)


def add_siege(effects: Effects, old: Entrant, new: Entrant, progress: Progress) -> int | None:
    """The last night that was compared. None if the player meets the same siege in both, which is then not played."""
    reaches = [reach_of(entrant.project, progress) for entrant in (old, new)]
    digests = set()
    for version, entrant, reach in zip(("older", "newer"), (old, new), reaches, strict=True):
        try:
            if reach.fault:
                raise DesignError(reach.fault)
            digests.add(_siege_digest(entrant, reach.last_night))
        except DesignError as error:
            effects.notes.append(f"{entrant.player.id} cannot play the {version} version. {error}")
            return reaches[1].last_night if reaches[1].is_cut_short else new.project.night_count
    if ends := [reach.last_night for reach in reaches if reach.is_cut_short]:
        effects.notes.append(f"Nights after {min(ends)} were not compared for {new.player.id}.")
    if len(digests) == 1:
        return None
    before = measure(*old, reaches[0].nights, progress=progress.part(0, 0.5))
    after = measure(*new, reaches[1].nights, progress=progress.part(0.5, 1))
    sources = {index + 1: source + 1 for index, source in night_origins(old.project, new.project).items()}
    for number in after.headroom:
        if number not in sources or sources[number] in before.headroom:
            effects.found += _night_effects(before, after, number, sources.get(number))
    note = f"Simulated player {new.player.id}: {after.batch.basis} each, seed {DEFAULT_SEED}."
    if after.batch.defences:
        note += " A figure that is not listed is about the same: any difference may be luck."
    effects.notes.append(note)
    return min(ends, default=new.project.night_count)
