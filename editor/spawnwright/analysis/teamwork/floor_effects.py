"""What a change does to the odds of floors and to the risk of resting. Both are exact."""

from collections.abc import Iterator

import numpy as np

from spawnwright.analysis.dungeon.compare import SAME, rearranged
from spawnwright.analysis.targets import exact_value, subject_text
from spawnwright.analysis.teamwork.effect import Effect, Effects
from spawnwright.analysis.teamwork.matching import origins
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.references import room_names
from spawnwright.model.targets import RiskTarget
from spawnwright.model.text import counted, percent_text, spans_text

MOST_ODDS = 30
"""Listed for one table."""
_MOST_CELLS = 100_000_000
_RESTS = (10, 50, 200)


def _odds(project: Project, query: Query) -> Floats:
    """By floor: the archetypes, the packs, and nothing."""
    grid = odds_grid(project, query)
    return np.column_stack([grid.odds, grid.packs, grid.nothing])


def _views(old: Project, new: Project) -> Iterator[tuple[str, Query, Query]]:
    """Each table's plain odds, and then those of its rooms."""
    tables = [(old.tables[was].id, new.tables[now].id) for now, was in origins(old.tables, new.tables).items()]
    for room in (None, *sorted({*room_names(old), *room_names(new)})):
        for old_id, new_id in ((None, None), *tables):
            title = (f" of {new_id}" if new_id else "") + (f" in room {room}" if room else "")
            yield title, Query(room=room, table=old_id), Query(room=room, table=new_id)
        if room is None:
            yield " as a wanderer", wanderer_query(old.wanderers), wanderer_query(new.wanderers)


class _Columns:
    """The columns of `_odds` in both versions, lined up. What only one version has counts as 0 in the other."""

    def __init__(self, old: Project, new: Project) -> None:
        self.names: list[str] = []
        self.old: list[int] = []
        self.new: list[int] = []
        self._add(old, new, "archetypes", "", 0, 0)
        self._add(old, new, "packs", "pack ", len(old.archetypes), len(new.archetypes))
        self.names.append("nothing")
        self.old.append(len(old.archetypes) + len(old.packs))
        self.new.append(len(new.archetypes) + len(new.packs))

    def _add(self, old: Project, new: Project, section: str, noun: str, old_start: int, new_start: int) -> None:
        before = getattr(old, section)
        after = getattr(new, section)
        sources = origins(before, after)
        for index, record in enumerate(after):
            self.names.append(noun + record.id)
            self.old.append(old_start + sources[index] if index in sources else -1)
            self.new.append(new_start + index)
        for index in sorted(set(range(len(before))).difference(sources.values())):
            self.names.append(noun + before[index].id)
            self.old.append(old_start + index)
            self.new.append(-1)


def _largest_move(name: str, title: str, before: Floats, after: Floats) -> Effect:
    moves = np.abs(after - before)
    row = int(moves.argmax())
    floors = (np.flatnonzero(moves > SAME) + 1).tolist()
    others = f" (the largest change on floors {spans_text(floors)})" if len(floors) > 1 else ""
    was = float(before[row])
    now = float(after[row])
    where = f"odds of {name} on floor {row + 1}{title}{others}"
    return Effect("odds", where, ("floors", row), was, now, percent_text(was), percent_text(now))


def add_odds(effects: Effects, old: Project, new: Project, progress: Progress) -> None:
    columns = _Columns(old, new)
    told: dict[str | None, set[int]] = {}
    cells = 0
    for title, old_query, new_query in _views(old, new):
        progress.report(0, "Comparing the odds")
        if cells > _MOST_CELLS:
            effects.notes.append(f"The odds{title} were not compared, nor were those of later tables and rooms.")
            return
        try:
            before = _odds(old, old_query)
            after = _odds(new, new_query)
        except DesignError as error:
            effects.notes.append(f"The odds{title} could not be compared. {error}")
            continue
        cells += after.size
        floors = min(len(before), len(after))
        before = rearranged(before, columns.old, floors)
        after = rearranged(after, columns.new, floors)
        moves = np.abs(after - before).max(axis=0)
        # A room or the wanderers mostly repeat their table, so they add only those who have not moved there.
        known = told.setdefault(new_query.table, set())
        moved = [
            each for each in np.argsort(-moves, kind="stable").tolist() if moves[each] > SAME and each not in known
        ]
        known.update(moved)
        for column in moved[:MOST_ODDS]:
            effects.found.append(_largest_move(columns.names[column], title, before[:, column], after[:, column]))
        if len(moved) > MOST_ODDS:
            effects.notes.append(
                f"This list leaves out {counted(len(moved) - MOST_ODDS, 'smaller change')} in the odds{title}."
            )


def add_risks(effects: Effects, old: Project, new: Project) -> None:
    for turns in _RESTS:
        told = None
        for floor in sorted({1, min(old.floors, new.floors)}):
            rest = RiskTarget(turns=turns, floor=floor)
            try:
                before = exact_value(old, rest)
                after = exact_value(new, rest)
            except DesignError as error:
                effects.notes.append(f"The risk of resting could not be compared. {error}")
                return
            texts = percent_text(before), percent_text(after)
            if abs(after - before) > SAME and texts != told:
                effects.found.append(Effect("risk", subject_text(rest), ("wanderers",), before, after, *texts))
            told = texts
