"""The overview's figures and changes in words."""

from spawnwright.analysis.siege.batch import rate_text
from spawnwright.analysis.siege.outcomes import Attempt, Outcome, Shift
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.game_figures import GameFigures
from spawnwright.model.game import Level
from spawnwright.model.project import Project
from spawnwright.model.text import counted, numbered

_DIRECTIONS = {1: "▲ easier", -1: "▼ harder", 0: "≈"}
_MOST_NAMED = 5
_HELP = "Simulated players. Click a map or a hardest night to open it, and point at a figure to see its interval."


def finish_tip(outcome: Outcome) -> str:
    interval = " to ".join(rate_text(end, outcome.finish_interval) for end in outcome.finish_interval)
    return f"wins every night in {outcome.finish_text} of {outcome.basis} (95% interval: {interval}). {outcome.note}"


def hearts_text(outcome: Outcome) -> str:
    """Over the span that one set of hearts must last, so that it compares with the rule."""
    if outcome.hearts_carry:
        return f"{outcome.hearts_lost:,.1f} in all"
    return f"{outcome.hearts_lost / len(outcome.headroom):,.1f} a night"


def hearts_tip(outcome: Outcome) -> str:
    rule = "Hearts carry over." if outcome.hearts_carry else "Each night starts with full hearts."
    lost = f"loses {outcome.hearts_lost:,.1f} hearts in {counted(len(outcome.headroom), 'night')}, on average."
    return f"{lost} {rule} A night counts for no more hearts than the player has."


def hardest_tip(outcome: Outcome) -> str:
    night = outcome.hardest
    return f"has least headroom on night {night.number}: {night.text} (95% interval: {night.interval_text})."


def shift_text(shift: Shift | None) -> str:
    return _DIRECTIONS[shift.direction] if shift else ""


def shift_tip(shift: Shift) -> str:
    changes = []
    if shift.finish:
        changes.append(f"finishes {abs(shift.finish) * 100:.0f} points {'more' if shift.finish > 0 else 'less'} often")
    if shift.nights:
        changes.append(f"has {shift.headroom - 1:+.0%} headroom on {numbered('night', shift.nights)}")
    return f"{', and '.join(changes)}." if changes else "does about the same: any difference may be luck."


def _named(levels: list[Level]) -> str:
    names = ", ".join(level.label for level in levels[:_MOST_NAMED])
    return f"{names} and {counted(len(levels) - _MOST_NAMED, 'other')}" if len(levels) > _MOST_NAMED else names


def _moved(project: Project, figures: GameFigures) -> str:
    game = project.game
    by_word: dict[str, list[Level]] = {"Harder": [], "Easier": [], "Harder for some and easier for others": []}
    for level in game.all_levels:
        attempts = (Attempt(level.id, mode.id, player.id) for mode in game.all_modes for player in players_of(project))
        directions = {shift.direction for shift in map(figures.shift, attempts) if shift} - {0}
        if len(directions) > 1:
            by_word["Harder for some and easier for others"].append(level)
        elif directions:
            by_word["Easier" if 1 in directions else "Harder"].append(level)
    return " ".join(f"{word}: {_named(levels)}." for word, levels in by_word.items() if levels)


def status_text(project: Project, figures: GameFigures) -> str:
    done, in_all = figures.progress
    state = "" if done == in_all else "Cancelled: grey figures are outdated." if figures.is_stopped else "Playing…"
    if not figures.compared_modes:
        return state or _HELP
    moved = _moved(project, figures) or ("" if state else "No level has changed by more than chance.")
    return f"{moved} This compares with the last version that this page showed. {state}".strip() if moved else state
