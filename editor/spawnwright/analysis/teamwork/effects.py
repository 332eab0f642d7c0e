"""What the changes between two versions do. A figure that no change can touch is not worked out."""

from spawnwright.analysis.siege.edit_effect import are_apart
from spawnwright.analysis.targets import Verdict, band_text, judge_targets, subject_text
from spawnwright.analysis.teamwork.changes import Change
from spawnwright.analysis.teamwork.effect import Effect, Effects
from spawnwright.analysis.teamwork.floor_effects import add_odds, add_risks
from spawnwright.analysis.teamwork.matching import origins
from spawnwright.analysis.teamwork.night_matching import followed_targets, night_origins
from spawnwright.analysis.teamwork.siege_effects import Entrant, add_siege
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import find_player, players_of
from spawnwright.model.places import key_of, section_of
from spawnwright.model.project import Project
from spawnwright.model.targets import NightTarget, Target

# Each list says what cannot matter, so that a field that is in none of them is always measured.
_LOOKS = {"name", "notes", "colour", "icon", "description", "message", "locked", "plan", "export_on_save"}
_NOT_PLAYED = {"targets", "tuning"}
_NOT_ON_FLOORS = {"nights", "campaign", "towers", "map", "siege", "players", "seed"}
_NOT_IN_SIEGES = {"wanderers", "population"}


def _sections(changes: list[Change]) -> set[str]:
    """The parts of the project in which more than looks and a studio's own keys changed."""
    felt = [change.place for change in changes if not change.is_own_key and key_of(change.place) not in _LOOKS]
    return {section_of(place) for place in felt} - _NOT_PLAYED


def may_play(old: Project, new: Project, changes: list[Change]) -> bool:
    """Whether measuring these changes may need the compiled siege."""
    has_new_target = any(isinstance(target, NightTarget) and target not in old.targets for target in new.targets)
    return bool(old.night_count or new.night_count) and bool(_sections(changes) - _NOT_IN_SIEGES or has_new_target)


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
                where += " (about the same, so luck may decide)"
            texts = _verdict_text(earlier) if earlier else "—", _verdict_text(verdict)
            effects.found.append(Effect("target", where, ("targets", index), was, _standing(verdict), *texts))


def effects_between(old: Project, new: Project, changes: list[Change], progress: Progress | None = None) -> Effects:
    """Targets come first, then the siege, the wanderers and the floors."""
    progress = progress or Progress()
    sections = _sections(changes)
    effects = Effects()
    reaches: dict[str, int] = {}
    if sections - _NOT_IN_SIEGES and old.night_count and new.night_count:
        reaches = _add_sieges(effects, old, new, progress.part(0, 0.8))
    if sections - _NOT_ON_FLOORS:
        add_risks(effects, old, new)
        add_odds(effects, old, new, progress.part(0.8, 0.8))

    def may_differ(target: Target) -> bool:
        if target not in old.targets:
            return True
        if not isinstance(target, NightTarget):
            return bool(sections - _NOT_ON_FLOORS)
        if target.player in reaches:
            return target.night <= reaches[target.player]
        return not new.night_count or target.player not in [player.id for player in players_of(new)]

    indices = [index for index, target in enumerate(new.targets) if may_differ(target)]
    _add_targets(effects, old, new, indices, progress.part(0.8, 1, "Judging the targets"))
    effects.found.sort(key=lambda effect: effect.kind != "target")
    return effects
