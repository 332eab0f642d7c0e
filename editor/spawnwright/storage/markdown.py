"""A night, a floor's table or a diff as Markdown, for design documents and pull requests to quote."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from spawnwright.engine.dungeon.floors import table_for
from spawnwright.engine.dungeon.layout import noun_for
from spawnwright.engine.dungeon.packs import pack_odds
from spawnwright.engine.dungeon.tables.query import PLAIN, Query, difficulty_range
from spawnwright.engine.nights.schedule import Schedule, night_schedule
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stats import night_bonus, night_stats
from spawnwright.engine.roster.tiers import difficulty_of
from spawnwright.model.dungeon.floors import Member
from spawnwright.model.nights import ALL_PORTALS, Group, Rule
from spawnwright.model.places import position_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import counted, number_text, percent_text, tidy, without_controls
from spawnwright.storage.order_text import order_text

_LIVE = re.compile(r"((?<![^\s`|\\])[^\s`|\\]*?(?:@|://|www\.|#\d|gh-\d|:[a-z_+-][\w+-]*:)[^\s`|\\]*)", re.IGNORECASE)
"""A word of which a hosting site makes a mention, a link or an emoji. No backslash stops that, but a code span does."""
_FALLBACKS = {"tier": "the archetypes of the floor's tier", "unlocked": "everything unlocked so far"}


def night_markdown(project: Project, number: int) -> str:
    """Raises `DesignError` if the night, or an archetype that it spawns, is missing, or a formula fails."""
    schedule = night_schedule(project, number)
    night = project.night(number)
    summary = "Nothing spawns."
    if spawns := schedule.spawns:
        first = number_text(spawns[0].time)
        last = number_text(spawns[-1].time)
        summary = f"{counted(len(spawns), 'spawn')}, the first at {first} s and the last at {last} s."
    groups = zip(project.night_groups(number), schedule.lanes, strict=True)
    return _blocks(
        f"## {_escaped(night.title(number))}",
        night.notes.strip() and f"Notes: {_escaped(night.notes)}",
        f"{summary} Bonus: {number_text(night_bonus(project, number))} gold.",
        "\n".join(
            _group_item(place, group, start, project.night(number).delay_factor)
            for (place, group), (start, _) in groups
        ),
        _counts_table(project, number, schedule),
    )


def diff_markdown(changes: Sequence[Sequence[str]], effects: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
    """Each row is a place, its value before and its value after."""
    if not changes:
        return _blocks("No changes.")
    return _blocks(
        "### What changed",
        _table(["Change", "Before", "After"], changes, 3),
        "### What it does",
        _table(["Effect", "Before", "After"], effects)
        if effects
        else "No odds, win rates or other measured figures changed.",
        *(f"Note: {_escaped(note)}" for note in notes),
    )


def _group_item(place: Place, group: Group, start: float, delay_factor: float) -> str:
    position = position_of(place) + 1
    portal = f", portal {group.portal}" if group.portal else ""
    if group.portal == ALL_PORTALS:
        portal = ", from all portals at once"
    timing = f"from {number_text(start)} s, every {number_text(round(group.delay * delay_factor, 6))} s{portal}"
    name = _escaped(group.name) or f"Group {position}"
    if isinstance(group, Rule):
        name = _escaped(group.title(position))
        timing = f"by rule, {timing}"
    return f"- **{name}** ({timing}): {_escaped(order_text(group.steps)) or 'empty'}"


def _counts_table(project: Project, number: int, schedule: Schedule) -> str:
    roster = roster_of(project)
    totals = schedule.totals
    plan = project.night(number).plan
    kinds = Counter((spawn.archetype, spawn.own_stats) for spawn in schedule.spawns)
    stats = {(name, own): night_stats(project, roster.require(name), number, own) for name, own in kinds}
    columns = list({column: None for each in stats.values() for column in each})

    def counts(spawned: int, planned: int) -> list[str]:
        difference = f"{spawned - planned:+}" if spawned != planned else ""
        return [str(spawned), str(planned), difference] if plan else [str(spawned)]

    def numbers(values: dict[str, float]) -> list[str]:
        return [number_text(tidy(values[column])) if column in values else "" for column in columns]

    rows = []
    for name in {**totals, **plan}:
        label = roster.require(name).label if name in roster.index else name
        variants = [own for spawned, own in kinds if spawned == name]
        shared = stats[name, variants[0]] if len(variants) == 1 else {}
        rows.append([label, *counts(totals[name], plan.get(name, 0)), *numbers(shared)])
        if len(variants) > 1:  # steps give it different stats, and each set has a row of its own
            no_plan = ["", ""] if plan else []
            rows += [["of which", str(kinds[name, own]), *no_plan, *numbers(stats[name, own])] for own in variants]
    if rows:
        rows.append(["Total", *counts(totals.total(), sum(plan.values())), *[""] * len(columns)])
    return _table(["Archetype", "Count", *(("Plan", "Difference") if plan else ()), *columns], rows)


def floor_markdown(project: Project, floor: int, query: Query = PLAIN) -> str:
    """The exact odds of one pick, the likeliest first, and the packs that fit."""
    table = table_for(project, floor, query)
    difficulty = difficulty_range(project, floor, query)
    notes = [] if table.archetypes or (query.table and table.packs) else ["Nothing can spawn here, even by a fallback."]
    if difficulty:
        lowest, highest = difficulty
        notes.append(f"Difficulty {lowest}–{highest}.")
    if table.fallback:
        notes.append(f"Picks use the '{table.fallback}' fallback: {_FALLBACKS[table.fallback]}.")
    rolls = table.grid.picking.rolls
    if table.archetypes and rolls.by_deeper:
        depth = counted(max(rolls.by_deeper), "floor")
        share = percent_text(float(rolls.chance[0]))
        notes.append(f"The odds include the {share} of picks that are made up to {depth} deeper.")
        notes += [f"Floor {at} uses the '{name}' fallback." for at, name in table.deeper_fallbacks.items()]
    picks = sorted(zip(table.archetypes, table.probabilities, strict=True), key=lambda pick: -pick[1])
    rows = [[each.label, str(difficulty_of(project, each)), percent_text(p)] for each, p in picks]
    headers = ["Archetype", "Difficulty", "Odds"]
    if noun_for(project, table.grid.heads) == "items":  # which have no difficulty to speak of
        headers = ["Item", "Odds"]
        rows = [[name, odds] for name, _, odds in rows]
    if query.table is None:
        packs = [] if query.wanderer else pack_odds(project, floor, query)
    else:  # its packs are entries like any other, and the pack share is the main table's
        packs = [(pack, table.packs[pack.id]) for pack in project.packs if pack.id in table.packs]
    packs = sorted(packs, key=lambda pick: -pick[1])
    pack_rows = [
        [pack.label, ", ".join(_member_text(project, member) for member in pack.members), percent_text(p)]
        for pack, p in packs
    ]
    return _blocks(
        "## " + _escaped(f"Floor {floor} {query.describe()}"),
        " ".join(notes),
        _table(headers, rows),
        f"{percent_text(project.pack_share)} of encounters are packs." if packs and not query.table else "",
        _table(["Pack", "Members", "Odds" if query.table else "Odds among packs"], pack_rows, text_columns=2),
    )


def _member_text(project: Project, member: Member) -> str:
    count = f"{member.count}–{member.most}" if member.most > member.count else member.count
    return f"{count} {roster_of(project).require(member.archetype).label}"


def _escaped(text: str) -> str:
    """One line that shows as it was typed. It must not start a line, where - and 1. would begin a list."""
    parts = _LIVE.split(without_controls(" ".join(text.split())))
    return "".join(
        f"`{part}`" if index % 2 else re.sub(r"[\\`*_\[\]<>|#~&$]", r"\\\g<0>", part)
        for index, part in enumerate(parts)
    )


def _table(headers: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(_escaped, cells))} |"

    rule = ["---"] * text_columns + ["---:"] * (len(headers) - text_columns)
    return "\n".join(map(line, [headers, rule, *rows])) if rows else ""


def _blocks(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
