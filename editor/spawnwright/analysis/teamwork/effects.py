"""What the changes between two versions do. A figure that no change can touch is not worked out."""

from collections.abc import Iterator
from dataclasses import replace

from spawnwright.analysis.siege.edit_effect import are_apart
from spawnwright.analysis.targets import Verdict, band_text, judge_targets, subject_text
from spawnwright.analysis.teamwork.changes import Change
from spawnwright.analysis.teamwork.effect import Effect, Effects
from spawnwright.analysis.teamwork.floor_effects import add_odds, add_risks
from spawnwright.analysis.teamwork.matching import origins, origins_in_game
from spawnwright.analysis.teamwork.night_matching import followed_targets, night_origins
from spawnwright.analysis.teamwork.siege_effects import Entrant, add_siege
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import find_player, players_of
from spawnwright.model.game import Game
from spawnwright.model.places import key_of, section_of
from spawnwright.model.project import Project, view
from spawnwright.model.targets import NightTarget

# Each list says what cannot matter, so that a field that is in none of them is always measured.
_LOOKS = {"name", "notes", "colour", "icon", "description", "message", "locked", "plan", "export_on_save"}
_NOT_PLAYED = {"targets", "tuning", "imports", "danger"}
_NOT_ON_FLOORS = {"nights", "campaign", "towers", "map", "siege", "players", "seed", "levels"}
_NOT_IN_SIEGES = {"wanderers", "population"}
_VIEWS_NAMED = 3


def _bears_on(change: Change, project: Project) -> bool:
    match change.place:
        case ("levels", *_) if change.level is None:  # a level was added, removed or moved
            return False
        case ("modes", int(index), *_):
            return project.game.all_modes[index].id == project.mode.id
    return change.level in (None, project.level.id)


def _sections(changes: list[Change], project: Project) -> set[str]:
    """The parts of this level and mode in which more than looks and a studio's own keys changed."""
    felt = [each for each in changes if not each.is_own_key and key_of(each.place) not in _LOOKS]
    return {section_of(change.place) for change in felt if _bears_on(change, project)} - _NOT_PLAYED


def _paired_views(old: Game, new: Game) -> Iterator[tuple[Project, Project]]:
    """Each level in each mode, as it was and as it is. What was added is compared with the game without nights."""
    levels = origins_in_game(old.all_levels, new.all_levels)
    modes = origins_in_game(old.all_modes, new.all_modes)
    without_nights = view(old.changed(levels=()))
    for level_index, level in enumerate(new.all_levels):
        for mode_index, mode in enumerate(new.all_modes):
            before = without_nights
            if level_index in levels and mode_index in modes:
                before = view(old, old.all_levels[levels[level_index]].id, old.all_modes[modes[mode_index]].id)
            yield before, view(new, level.id, mode.id)


def may_play(old: Project, new: Project, changes: list[Change]) -> bool:
    """Whether measuring these changes may need the compiled siege."""

    def plays(before: Project, after: Project) -> bool:
        has_new_target = any(isinstance(each, NightTarget) and each not in before.targets for each in after.targets)
        is_felt = bool(_sections(changes, after) - _NOT_IN_SIEGES)
        return bool(before.night_count or after.night_count) and (is_felt or has_new_target)

    return any(plays(*views) for views in _paired_views(old.game, new.game))


def _add_sieges(effects: Effects, old: Project, new: Project, progress: Progress) -> dict[str, int]:
    """By id, the players whose siege differs, each with the last night that was compared."""
    before = players_of(old)
    after = players_of(new)
    sources = origins(before, after)
    reaches = {}
    for turn, (index, source) in enumerate(sources.items()):
        part = progress.part(turn / len(sources), (turn + 1) / len(sources))
        entrants = Entrant(old, before[source]), Entrant(new, after[index])
        if reach := add_siege(effects, *entrants, part):
            reaches[after[index].id] = reach
    return reaches


def _standing(verdict: Verdict) -> str:
    if verdict.value is None:
        return "not measurable"
    return "met" if verdict.met else "missed"


def _verdict_text(verdict: Verdict) -> str:
    return _standing(verdict) + ("" if verdict.value is None else f": {verdict.shown}")


def _may_be_luck(new: Project, before: Verdict, after: Verdict) -> bool:
    """Whether a planner's figure crosses the edge of its band by no more than new plans may move it."""
    target = after.target
    if not isinstance(target, NightTarget) or (before.target.min, before.target.max) != (target.min, target.max):
        return False
    if before.value is None or after.value is None or not (before.interval and after.interval):
        return False
    is_planner = find_player(new, target.player).skill is not None
    return is_planner and not are_apart((before.value, before.interval), (after.value, after.interval))


def _add_targets(effects: Effects, old: Project, new: Project, indices: list[int], progress: Progress) -> None:
    if not indices:
        return

    def judge(project: Project, chosen: list[int]) -> dict[int, Verdict]:
        asked = project.changed(targets=tuple(project.targets[index] for index in chosen))
        return dict(zip(chosen, judge_targets(asked, progress=progress), strict=True))

    _, sources = followed_targets(old, new, night_origins(old, new))
    before = judge(old, [sources[index] for index in indices if index in sources])
    for index, verdict in judge(new, indices).items():
        earlier = before[sources[index]] if index in sources else None
        was = _standing(earlier) if earlier else None
        if was != _standing(verdict):
            where = f"target '{subject_text(verdict.target)}', {band_text(verdict.target)}"
            if earlier and _may_be_luck(new, earlier, verdict):
                where += " (about the same, so the difference may be luck)"
            texts = _verdict_text(earlier) if earlier else "—", _verdict_text(verdict)
            effects.found.append(Effect("target", where, ("targets", index), was, _standing(verdict), *texts))


def _night_effects(old: Project, new: Project, changes: list[Change], progress: Progress) -> Effects:
    """In one level and mode."""
    effects = Effects()
    reaches: dict[str, int] = {}
    if _sections(changes, new) - _NOT_IN_SIEGES and old.night_count and new.night_count:
        reaches = _add_sieges(effects, old, new, progress.part(0, 0.8))

    def may_differ(target: NightTarget) -> bool:
        if target not in old.targets:
            return True
        if target.player in reaches:
            return target.night <= reaches[target.player]
        return not new.night_count or target.player not in [player.id for player in players_of(new)]

    indices = [at for at, target in enumerate(new.targets) if isinstance(target, NightTarget) and may_differ(target)]
    _add_targets(effects, old, new, indices, progress.part(0.8, 1, "Judging the targets"))
    return effects


def _floor_effects(old: Project, new: Project, changes: list[Change], progress: Progress) -> Effects:
    effects = Effects()
    is_felt = bool(_sections(changes, new) - _NOT_ON_FLOORS)
    if is_felt:
        add_risks(effects, old, new)
        add_odds(effects, old, new, progress.part(0, 0))
    on_floors = [(at, target) for at, target in enumerate(new.targets) if not isinstance(target, NightTarget)]
    indices = [at for at, target in on_floors if is_felt or target not in old.targets]
    _add_targets(effects, old, new, indices, progress.part(0, 1, "Judging the targets"))
    # A target's index counts those of the level that is in view.
    level, mode = new.ids
    found = [replace(each, level=level, mode=mode) if each.kind == "target" else each for each in effects.found]
    return Effects(found, effects.notes)


def _view_name(project: Project) -> str:
    """Empty where there is only one level and one mode."""
    level = [f"level {project.level.id}"] if len(project.game.levels) > 1 else []
    mode = [f"mode {project.mode.id}"] if len(project.game.modes) > 1 else []
    return ", ".join(level + mode)


def _note_of(note: str, view_names: list[str]) -> str:
    more = f"; and {len(view_names) - _VIEWS_NAMED:,} more" if len(view_names) > _VIEWS_NAMED else ""
    return f"In {'; '.join(view_names[:_VIEWS_NAMED])}{more}: {note}" if any(view_names) else note


def effects_between(old: Project, new: Project, changes: list[Change], progress: Progress | None = None) -> Effects:
    """In every level and mode. Targets come first, then the sieges, the wanderers and the floors."""
    progress = progress or Progress()
    pairs = list(_paired_views(old.game, new.game))
    found: list[Effect] = []
    notes: dict[str, list[str]] = {}
    for turn, (before, after) in enumerate(pairs):
        progress.check()
        part = progress.part(0.9 * turn / len(pairs), 0.9 * (turn + 1) / len(pairs))
        effects = _night_effects(before, after, changes, part)
        name = _view_name(after)
        for effect in effects.found:
            where = f"{name}, {effect.where}" if name else effect.where
            found.append(replace(effect, where=where, level=after.level.id, mode=after.mode.id))
        for note in effects.notes:
            notes.setdefault(note, []).append(name)
    floors = _floor_effects(*pairs[0], changes, progress.part(0.9, 1))
    found = sorted(found + floors.found, key=lambda effect: effect.kind != "target")
    return Effects(found, [*(_note_of(note, names) for note, names in notes.items()), *floors.notes])
