"""Reads a Spawnwright export. For the same seed, every pick and roll equals the editor's own.

It needs only the standard library. The manual's page on runtimes describes each name.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from copy import deepcopy
from itertools import accumulate
from numbers import Integral
from typing import Any, NamedTuple, Protocol

FORMAT_VERSION = 1

Json = dict[str, Any]
Tile = tuple[int, int]
Odds = dict[int, float]

_MASK = 0xFFFFFFFF
_NOTHING = {"kind": "nothing", "id": "", "weight": 1}
_ONE_ENCOUNTER = {"rooms": 1, "min": 1, "max": 1}
_MOST_FILTERS_KEPT = 256
_NO_RULES = (
    "This export cannot be filtered by tag. Export it again with this Spawnwright. "
    "If it still cannot, it is too large: put those archetypes in a named table, and pick from that."
)


class SpawnwrightError(Exception):
    """The data is not an export of this version, or the question has no answer in it."""


class Random(Protocol):
    def random(self) -> float: ...


class Level(Protocol):
    """What wanderers need to know of a game's level."""

    def walkable_tiles(self) -> Iterable[Tile]:
        """Always in the same order."""

    def room_at(self, tile: Tile) -> Hashable | None:
        """None in a corridor."""

    def has_monster(self, tile: Tile) -> bool: ...


class Pick(NamedTuple):
    archetype: Json
    fallback: str | None


class Encounter(NamedTuple):
    members: list[Json]
    """One archetype for each head; none where nobody comes."""
    pack: Json | None = None
    fallback: str | None = None


class Wanderer(NamedTuple):
    id: str
    archetype: Json
    position: Tile
    message: str
    fallback: str | None


class _Query(NamedTuple):
    floor: int
    table: str | None
    run: Json | None = None
    player_level: int | None = None
    room: str | None = None
    required_tags: frozenset[str] = frozenset()
    excluded_tags: frozenset[str] = frozenset()
    wanderer: bool = False
    past_last: int = 0
    """How far the floor is below the one whose slots it uses. It has bags of its own all the same."""

    @property
    def has_tags(self) -> bool:
        return bool(self.required_tags or self.excluded_tags)

    def allows(self, slot: Json) -> bool:
        """Whether its caps leave room."""
        if self.run is None:
            return True
        on_floor = self.run.get("floors", {}).get(f"{self.floor}:{self.table or ''}", {})
        tallies = ((self.run["met"], slot.get("caps", {})), (on_floor, slot.get("floor_caps", {})))
        return all(met.get(id, 0) <= most for met, caps in tallies for id, most in caps.items())

    def note(self, slot: Json, id: str) -> None:
        """Count one head against its caps."""
        if self.run is not None and id in slot.get("caps", {}):
            self.run["met"][id] = self.run["met"].get(id, 0) + 1
        if self.run is not None and id in slot.get("floor_caps", {}):
            met = self.run.setdefault("floors", {}).setdefault(f"{self.floor}:{self.table or ''}", {})
            met[id] = met.get(id, 0) + 1

    def lets_in(self, archetype: Json) -> bool:
        """The hard filters."""
        tags = archetype["tags"]
        conditions = archetype["spawn_conditions"]
        return (
            self.required_tags.issubset(tags)
            and self.excluded_tags.isdisjoint(tags)
            and conditions.get("required_room_tag") in (None, self.room)
            and (self.player_level is None or conditions.get("min_player_level", 0) <= self.player_level)
            and not archetype["wanderer_only"]
        )


class Mulberry32:
    """Tommy Ettinger's public-domain 32-bit generator. `Mulberry32(rng.state)` goes on where `rng` stands."""

    def __init__(self, seed: int) -> None:
        if not isinstance(seed, Integral):
            raise SpawnwrightError(f"A seed must be a whole number, not {seed!r}.")
        self.state: int = int(seed) & _MASK

    def random(self) -> float:
        self.state = state = (self.state + 0x6D2B79F5) & _MASK
        bits = ((state ^ (state >> 15)) * (state | 1)) & _MASK
        bits ^= (bits + (bits ^ (bits >> 7)) * (bits | 61)) & _MASK
        return (bits ^ (bits >> 14)) / 4294967296


def run_state() -> Json:
    """What a run remembers of bags, caps and guarantees, at its start."""
    return {"met": {}, "bags": {}}


def wanderer_state(depth: int = 1, turn: int = 0) -> Json:
    """What a level remembers, when it is entered on `turn`. Subtract 1 from "alive" when a wanderer dies."""
    return {"depth": depth, "last_spawn_turn": turn, "alive": 0, "spawned": 0}


def spawn_location(level: Level, player: Tile, rng: Random) -> Tile | None:
    """A free walkable tile outside the player's room, each as likely."""
    tiles = _allowed_tiles(level, player)
    return tiles[_between(rng, 0, len(tiles) - 1)] if tiles else None


class NightQueue:
    """A night being played. `Spawns.start_night` and `Spawns.resume_night` make one."""

    def __init__(self, night: Json, time: float = 0.0, handed_out: int = 0) -> None:
        self.night = deepcopy(night)
        self.time = time
        self._next = handed_out

    @property
    def done(self) -> bool:
        return self._next == len(self.night["queue"])

    def advance(self, seconds: float) -> list[Json]:
        """Move the clock on, and return the entries that have come due."""
        if not seconds >= 0:
            raise SpawnwrightError(f"A step must be 0 seconds or more, not {seconds}.")
        self.time += seconds
        queue: list[Json] = self.night["queue"]
        first = self._next
        # Times are whole microseconds; half of one absorbs the rounding of summed steps.
        while not self.done and queue[self._next]["time"] <= self.time + 5e-7:
            self._next += 1
        return queue[first : self._next]

    def stats(self, entry: Json) -> dict[str, float]:
        """The night's stats for an entry, with its step's own over them."""
        own = entry.get("stats")
        return {**self.night["stats"][entry["type"]], **(own if isinstance(own, dict) else {})}

    def save(self) -> Json:
        return {"night": self.night["number"], "time": self.time, "next": self._next}


class Spawns:
    """A parsed export. It never changes: it hands out copies, and all that a game must save is what it passes in."""

    def __init__(self, data: Any) -> None:
        if not isinstance(data, dict) or data.get("kind") != "spawnwright-export":
            raise SpawnwrightError("This is not an export. Pass the parsed JSON that 'spawnwright export' writes.")
        if data.get("format_version") != FORMAT_VERSION or "table_floors" not in data:
            raise SpawnwrightError("The export is of another version. Write it and this file from one Spawnwright.")
        self.data = data
        self._floors: list[Json] = data["floors"]
        self._endless = data.get("endless") is True
        self._archetypes: dict[str, Json] = {each["id"]: each for each in data["archetypes"]}
        self._packs = {each["id"]: each for each in data["packs"]}
        self._tables = {each["id"]: each for each in data["tables"]}
        table_floors: list[Json] = data["table_floors"]
        self._table_floors = {f"{each['number']}:{each['table']}": each for each in table_floors}
        self._rules: Json | None = data.get("table_rules")
        self._filters: dict[_Query, _FilteredTables] = {}

    def archetype(self, id: str) -> Json:
        if id not in self._archetypes:
            raise SpawnwrightError(f"There is no archetype '{id}' in this export.")
        return deepcopy(self._archetypes[id])

    def floor(self, number: int, table: str | None = None) -> Json:
        """The export's record of a floor of the main table or a named one."""
        return deepcopy(self._floor(number, table))

    def stats(self, id: str, floor: int, table: str | None = None) -> dict[str, float]:
        """The stats of an archetype that can come on that floor."""
        listed = self._floor(floor, table)["stats"]
        if id in listed:
            return dict(listed[id])
        # A tag filter can bring one that the floor does not list.
        by_floor = _stats_of(self._rules, table or "").get(id) if self._rules else None
        stats = {name: _on_floor(values, self._used(floor, table)) for name, values in (by_floor or {}).items()}
        if by_floor is None or None in stats.values():
            raise SpawnwrightError(f"'{id}' does not come on floor {floor} of that table, so it has no stats there.")
        return stats

    def pick_archetype(
        self,
        floor: int,
        rng: Random,
        *,
        run: Json | None = None,
        player_level: int | None = None,
        room: str | None = None,
        required_tags: Iterable[str] = (),
        excluded_tags: Iterable[str] = (),
    ) -> Pick:
        """One archetype of the main table. Raises if there is no one."""
        query = _Query(floor, None, run, player_level, room, _tags(required_tags), _tags(excluded_tags))
        met = self._pick(self._singles(query), rng, query)
        if not met.members:
            raise _nothing_spawns(floor)
        return Pick(met.members[0], met.fallback)

    def pick_pack(
        self,
        floor: int,
        rng: Random,
        *,
        run: Json | None = None,
        player_level: int | None = None,
        room: str | None = None,
        required_tags: Iterable[str] = (),
        excluded_tags: Iterable[str] = (),
    ) -> Encounter | None:
        """A pack of the main table, with its counts rolled. None, with `rng` untouched, if none fits."""
        query = _Query(floor, None, run, player_level, room, _tags(required_tags), _tags(excluded_tags))
        met = self._pick(self._pack_slots(query), rng, query)
        return met if met.pack else None

    def roll_encounter(
        self,
        floor: int,
        rng: Random,
        *,
        table: str | None = None,
        run: Json | None = None,
        player_level: int | None = None,
        room: str | None = None,
        required_tags: Iterable[str] = (),
        excluded_tags: Iterable[str] = (),
    ) -> Encounter:
        """One archetype, a pack or nobody."""
        self._floor(floor, table)
        query = _Query(floor, table, run, player_level, room, _tags(required_tags), _tags(excluded_tags))
        if table is not None:
            return self._ask(table, floor, rng, query)
        singles = self._singles(query)
        packs = self._pack_slots(query)
        for_packs = self.data["pack_share"] * self._open_share(packs, query) if packs else 0
        for_singles = (1 - self.data["pack_share"]) * self._open_share(singles, query)
        is_pack = _is_below(rng, for_packs, for_packs + for_singles)
        return self._pick(packs if is_pack else singles, rng, query)

    def fill_floor(
        self,
        floor: int,
        rng: Random,
        *,
        table: str | None = None,
        run: Json | None = None,
        player_level: int | None = None,
    ) -> list[list[Encounter]]:
        """The encounters of each room, the guaranteed ones first. Without `run`, the floor is a run of its own."""
        count = self._floor(floor, table).get("population", _ONE_ENCOUNTER)["rooms"]
        run = run or run_state()
        owed = self.guaranteed(floor, rng, table=table, run=run, player_level=player_level)
        if owed and not count:
            return [owed]
        rooms: list[list[Encounter]] = [[] for _ in range(count)]
        for met in owed:
            rooms[_between(rng, 0, count - 1)].append(met)
        return [room + self.fill_room(floor, rng, table=table, run=run, player_level=player_level) for room in rooms]

    def fill_room(
        self,
        floor: int,
        rng: Random,
        *,
        room: str | None = None,
        table: str | None = None,
        run: Json | None = None,
        player_level: int | None = None,
    ) -> list[Encounter]:
        """One room's count and encounters. Without `run`, the room is a run of its own."""
        crowd = self._floor(floor, table).get("population", _ONE_ENCOUNTER)
        _require_level(player_level)
        run = run or run_state()
        return [
            self.roll_encounter(floor, rng, table=table, run=run, player_level=player_level, room=room)
            for _ in range(_between(rng, crowd["min"], crowd["max"]))
        ]

    def guaranteed(
        self,
        floor: int,
        rng: Random,
        *,
        table: str | None = None,
        run: Json | None = None,
        player_level: int | None = None,
    ) -> list[Encounter]:
        """What the floor is owed. Ask once a floor, before filling its rooms."""
        listed = self._floor(floor, table).get("population", {}).get("guaranteed", ())
        _require_level(player_level)
        run = run or run_state()
        query = _Query(floor, table, run, player_level)
        came = []
        for owed in listed:
            for _ in range(owed["count"] if _is_owed(owed, floor, rng, run) else 0):
                if owed["kind"] == "table":
                    came.append(self._ask(owed["id"], self._used(floor, table), rng, query))
                elif query.allows(owed):
                    came.append(self._meet(owed, rng, query))
        return [met for met in came if met.members]

    def should_spawn_wanderer(self, state: Json, turn: int, rng: Random) -> bool:
        """Roll for this turn. At the limit no roll is made."""
        self._floor(state["depth"])  # fails on the first turn, not at the first spawn
        rules = self.data["wanderers"]
        if rules["limit"] is not None and state["alive"] >= rules["limit"]:
            return False
        waited = turn - state["last_spawn_turn"]
        if timer := rules["timer"]:
            chance = 1 / max(1, timer["max"] - waited + 1) if waited >= timer["min"] else 0
        else:
            base = rules["base_chance"] + rules["depth_step"] * (state["depth"] - 1)
            chance = min(base + rules["slope"] * waited, rules["cap"])
        return _is_below(rng, chance)

    def spawn_wanderer(
        self,
        state: Json,
        turn: int,
        position: Tile,
        rng: Random,
        *,
        player: Tile | None = None,
        run: Json | None = None,
        player_level: int | None = None,
    ) -> Wanderer:
        """Make one wanderer (of a pack, the first), count it and reset the timer. Raises if nobody comes."""
        met = self._pick_wanderers(rng, self._wanderer_query(state, run, player_level), most=1)
        if not met.members:
            raise _nothing_spawns(state["depth"])
        state["last_spawn_turn"] = turn
        return self._arrive(state, Pick(met.members[0], met.fallback), position, player)

    def wanderer_turn(
        self,
        level: Level,
        state: Json,
        turn: int,
        player: Tile,
        rng: Random,
        *,
        run: Json | None = None,
        player_level: int | None = None,
    ) -> list[Wanderer]:
        """One whole turn: roll, place and make any wanderers."""
        first = spawn_location(level, player, rng) if self.should_spawn_wanderer(state, turn, rng) else None
        if first is None:
            return []
        rules = self.data["wanderers"]
        is_group = rules["group_chance"] and _is_below(rng, rules["group_chance"])
        picks = _between(rng, rules["group_min"], rules["group_max"]) if is_group else 1
        tiles = sorted(_allowed_tiles(level, player), key=lambda tile: _squared_distance(tile, first))
        if rules["limit"] is not None:
            tiles = tiles[: rules["limit"] - state["alive"]]
        query = self._wanderer_query(state, run, player_level)
        arrived: list[Wanderer] = []
        for _ in range(picks):
            if len(arrived) == len(tiles):
                break
            met = self._pick_wanderers(rng, query, most=len(tiles) - len(arrived))
            for archetype in met.members:
                arrived.append(self._arrive(state, Pick(archetype, met.fallback), tiles[len(arrived)], player))
        state["last_spawn_turn"] = turn
        return arrived

    def start_night(self, number: int) -> NightQueue:
        return NightQueue(self._night(number))

    def resume_night(self, saved: Json) -> NightQueue:
        """Go on from what `NightQueue.save` returned."""
        night = self._night(saved["night"])
        if not (saved["time"] >= 0 and saved["next"] in range(len(night["queue"]) + 1)):
            raise SpawnwrightError(f"The saved game does not fit night {night['number']} of this export.")
        return NightQueue(night, saved["time"], int(saved["next"]))

    def _night(self, number: int) -> Json:
        nights: list[Json] = self.data["nights"]
        _require_number(number, len(nights), "night", "this export")
        return nights[number - 1]

    def _used(self, floor: int, table: str | None = None) -> int:
        """The floor whose odds, stats and population this one has."""
        last: int = len(self._floors) if table is None else self._tables[table]["floors"]
        return min(floor, last) if self._endless else floor

    def _floor(self, number: int, table: str | None = None) -> Json:
        if table is None:
            _require_number(number, len(self._floors), "floor", "this export", endless=self._endless)
            return self._floors[self._used(number) - 1]
        if table not in self._tables:
            raise SpawnwrightError(f"There is no table '{table}' in this export.")
        _require_number(number, self._tables[table]["floors"], "floor", f"table '{table}'", endless=self._endless)
        return self._table_floors[f"{self._used(number, table)}:{table}"]

    def _main_table(self, query: _Query) -> Json:
        record = self._floor(query.floor)
        table: Json = record["wanderers"] if query.wanderer else record["rooms"].get(query.room, record["table"])
        return {**table, **_for_level(table, query.player_level)}

    def _singles(self, query: _Query) -> list[Json]:
        table = self._main_table(query)
        if query.has_tags:
            return self._filtered(query).slots("", self._used(query.floor))
        return _as_slots("archetype", table["archetypes"], table["fallback"])

    def _pack_slots(self, query: _Query) -> list[Json]:
        def fits(pack: Json) -> bool:
            members = self._packs[pack["id"]]["members"]
            return all(query.lets_in(self._archetypes[member["archetype"]]) for member in members)

        return _as_slots("pack", list(filter(fits, self._main_table(query)["packs"])), None)

    def _named_slots(self, table: str, floor: int, query: _Query) -> list[Json]:
        if query.has_tags:
            return self._filtered(query).slots(table, floor) or [_NOTHING]
        record = self._table_floors[f"{floor}:{table}"]
        special = record.get("wanderers") if query.wanderer else record.get("rooms", {}).get(query.room)
        slots: list[Json] = _for_level(special or record["wheel"], query.player_level)["slots"]
        return slots

    def _filtered(self, query: _Query) -> _FilteredTables:
        if self._rules is None:
            raise SpawnwrightError(_NO_RULES)
        _require_level(query.player_level)
        key = query._replace(floor=0, table=None, run=None, past_last=0)
        if key not in self._filters:
            if len(self._filters) >= _MOST_FILTERS_KEPT:
                self._filters.clear()
            let_in = {id for id, archetype in self._archetypes.items() if query.lets_in(archetype)}
            self._filters[key] = _FilteredTables(self._rules, let_in, query.room)
        return self._filters[key]

    def _is_open(self, slot: Json, query: _Query) -> bool:
        if query.run is None:
            return True
        if slot["kind"] == "table":
            return any(self._is_open(each, query) for each in self._named_slots(slot["id"], slot["floor"], query))
        return query.allows(slot)

    def _open_weights(self, slots: list[Json], query: _Query) -> list[float]:
        return [slot["weight"] if self._is_open(slot, query) else 0 for slot in slots]

    def _open_share(self, slots: list[Json], query: _Query) -> float:
        return _total(self._open_weights(slots, query)) / _total(slot["weight"] for slot in slots) if slots else 1

    def _wanderer_query(self, state: Json, run: Json | None, player_level: int | None) -> _Query:
        return _Query(state["depth"], self.data["wanderers"]["table"], run, player_level, wanderer=True)

    def _pick_wanderers(self, rng: Random, query: _Query, most: int) -> Encounter:
        self._floor(query.floor)
        if query.table:
            return self._ask(query.table, query.floor, rng, query, most)
        singles = self._singles(query)
        if not singles:
            raise _nothing_spawns(query.floor)
        return self._pick(singles, rng, query)

    def _ask(self, table: str, floor: int, rng: Random, query: _Query, most: int | None = None) -> Encounter:
        """A pick that starts at this table, on a floor that may be past its last."""
        used = self._used(floor, table)
        return self._pick_named(table, used, rng, query._replace(past_last=query.floor - used), most)

    def _pick_named(self, table: str, floor: int, rng: Random, query: _Query, most: int | None = None) -> Encounter:
        bag = f"{floor + query.past_last}:{table}"
        return self._pick(self._named_slots(table, floor, query), rng, query, bag, most)

    def _pick(self, slots: list[Json], rng: Random, query: _Query, key: str = "", most: int | None = None) -> Encounter:
        """`key` names the bag, if the slots are one. A pack is cut short at `most` heads."""
        weights = self._open_weights(slots, query)
        if not any(weights):
            return Encounter([])
        if query.run is not None and "copies" in slots[0]:
            slot = _take_from_bag(slots, weights, rng, query.run["bags"].setdefault(key, {}))
        else:
            slot = _spin(slots, weights, rng)
        if slot["kind"] == "table":
            return self._pick_named(slot["id"], slot["floor"], rng, query, most)
        return self._meet(slot, rng, query, most)

    def _meet(self, slot: Json, rng: Random, query: _Query, most: int | None = None) -> Encounter:
        pack = self._packs[slot["id"]] if slot["kind"] == "pack" else None
        heads = [slot["id"]] if slot["kind"] == "archetype" else []
        for member in pack["members"] if pack else ():
            heads += [member["archetype"]] * _between(rng, member["count"], member["max_count"])
        heads = heads[:most]
        for id in heads:
            query.note(slot, id)
        return Encounter([self.archetype(id) for id in heads], deepcopy(pack), slot.get("fallback"))

    def _arrive(self, state: Json, pick: Pick, tile: Tile, player: Tile | None) -> Wanderer:
        state["alive"] += 1
        state["spawned"] += 1
        rules = self.data["wanderers"]
        distance = math.inf if player is None else math.sqrt(_squared_distance(tile, player))
        reaching = [each for each in rules["distance_messages"] if distance <= each["within"]]
        message = min(reaching, key=lambda each: each["within"])["text"] if reaching else rules["message"]
        return Wanderer(f"wanderer-{state['depth']}-{state['spawned']}", pick.archetype, tile, message, pick.fallback)


class _FilteredTables:
    """The tables under one tag filter, worked out from the export's rules as the editor does it.

    Odds are by key: an outcome's index, plus the number of outcomes times the floor if it is a bag yet to be drawn.
    """

    def __init__(self, rules: Json, let_in: set[str], room: str | None) -> None:
        self._outcomes: list[Json] = rules["outcomes"]
        self._stats = rules["stats"]
        self._tables = {each["id"]: each for each in rules["tables"]}
        self._passes = [let_in.issuperset(outcome["heads"]) for outcome in self._outcomes]
        self._bonuses = [outcome["bonuses"].get(room, 0) for outcome in self._outcomes]
        self._nothing = [outcome["kind"] for outcome in self._outcomes].index("nothing")
        self._known_odds: dict[tuple[str, int, bool], Odds] = {}
        self._known_slots: dict[tuple[str, int], list[Json]] = {}

    def slots(self, table: str, floor: int) -> list[Json]:
        """The main table's id is empty."""
        if (table, floor) not in self._known_slots:
            rule = self._tables[table]
            self._known_slots[table, floor] = self._bag(rule, floor) if rule["bag"] else self._wheel(rule, floor)
        return self._known_slots[table, floor]

    def _bag(self, rule: Json, floor: int) -> list[Json]:
        copies, _ = self._weights(rule, floor, floor, fired=False)
        return [
            {**self._outcomes[key], "weight": count + self._bonuses[key], "copies": count, "floor": floor}
            for key, count in sorted(copies.items())
        ]

    def _wheel(self, rule: Json, floor: int) -> list[Json]:
        fallbacks = {} if rule["id"] else self._fallbacks(rule, floor)
        slots = []
        for key, weight in sorted(self._odds(rule, floor, bags_apart=True).items()):
            drawn, index = divmod(key, len(self._outcomes))
            if weight > 0:
                slots.append(
                    {**self._outcomes[index], "weight": weight, "floor": drawn, "fallback": fallbacks.get(key)}
                )
        return slots

    def _fallbacks(self, rule: Json, floor: int) -> dict[int, str | None]:
        """The floor's own, or else that of a deeper floor, for whoever comes by fallbacks alone."""
        weights, own = self._weights(rule, floor, floor, fired=False)
        found = dict.fromkeys(weights, own)
        for drawn in _landings(rule, floor):
            weights, fallback = self._weights(rule, floor, drawn, fired=True)
            for key in weights:
                if fallback is None or key not in found:
                    found[key] = own or fallback
        return found

    def _weights(self, rule: Json, real: int, drawn: int, *, fired: bool) -> tuple[Odds, str | None]:
        """The candidates' weights before room bonuses, and the fallback that gave them."""
        entries = [entry for entry in rule["entries"] if self._passes[entry["outcome"]]]
        for fallback in (None, "tier", "unlocked"):
            plain = [_weight_on(entry.get(fallback or "ranges", ()), drawn) for entry in entries]
            if not any(plain):
                continue
            weights: Odds = {}
            for index, entry in enumerate(entries):
                weight = math.ceil(plain[index] - 1e-9) if rule["bag"] else plain[index]
                if weight > 0 and not (fired and _is_marked_out(entry, real)):
                    _add(weights, {entry["outcome"]: weight}, 1)
            return weights, fallback
        return {}, None

    def _odds(self, rule: Json, floor: int, *, bags_apart: bool) -> Odds:
        bags_apart = bags_apart and not rule["draws"]  # a draw that best-of may throw away must not empty a bag
        key = (rule["id"], floor, bags_apart)
        if key not in self._known_odds:
            self._known_odds[key] = self._solve(rule, floor, bags_apart)
        return self._known_odds[key]

    def _solve(self, rule: Json, floor: int, bags_apart: bool) -> Odds:
        weights, _ = self._weights(rule, floor, floor, fired=False)
        if not weights and not rule["id"]:
            return {}
        ordinary = self._draw(rule, weights or {self._nothing: 1}, floor, floor, bags_apart)
        chance = _on_floor(rule["rolls"], floor)["chance"]
        odds: Odds = {}
        _add(odds, ordinary, 1 - chance)
        landings = _landings(rule, floor)
        for drawn in landings:
            weights, _ = self._weights(rule, floor, drawn, fired=True)
            kept = self._draw(rule, weights, floor, drawn, bags_apart) if weights else ordinary
            _add(odds, kept, chance / len(landings))
        return odds

    def _draw(self, rule: Json, weights: Odds, real: int, drawn: int, bags_apart: bool) -> Odds:
        total = _total(weight + self._bonuses[key] for key, weight in weights.items())
        odds: Odds = {}
        for key, weight in weights.items():
            within: Odds = {key: 1}
            if self._outcomes[key]["kind"] == "table":
                inner = self._tables[self._outcomes[key]["id"]]
                if bags_apart and inner["bag"]:
                    within = {key + len(self._outcomes) * drawn: 1}
                else:
                    within = self._odds(inner, drawn, bags_apart=bags_apart)
            _add(odds, within, (weight + self._bonuses[key]) / total)
        return self._best_of(rule, odds, real) if rule["draws"] else odds

    def _best_of(self, rule: Json, odds: Odds, floor: int) -> Odds:
        ranks = {key: self._rank(key, rule, floor) for key in odds}
        masses: Odds = {}
        for key, chance in odds.items():
            _add(masses, {ranks[key]: chance}, 1)
        factors = {}
        below = 0.0
        for rank, mass in sorted(masses.items()):
            factors[rank] = _best_of_factor(rule["draws"], below, below + mass)
            below += mass
        return {key: chance * factors[ranks[key]] for key, chance in odds.items()}

    def _rank(self, key: int, rule: Json, floor: int) -> int:
        """The outcome's stat to nine places, past which two are equals."""
        stats = rule.get("stats", self._stats)
        value = 0.0
        for id, heads in self._outcomes[key]["heads"].items():
            value += heads * (_on_floor(stats[id].get(rule["stat"], [0]), floor) or 0)
        return math.floor(value * 1e9 + 0.5)


def _stats_of(rules: Json, table: str) -> Json:
    """A table with a depth has stats of its own."""
    stats: Json = next(rule for rule in rules["tables"] if rule["id"] == table).get("stats", rules["stats"])
    return stats


def _is_owed(owed: Json, floor: int, rng: Random, run: Json) -> bool:
    if not owed["min_floor"] <= floor <= (owed["max_floor"] or floor):
        return False
    if "once" not in owed:
        return True
    chosen: dict[str, int] = run.setdefault("once", {})
    if owed["once"] not in chosen:
        chosen[owed["once"]] = _between(rng, owed["min_floor"], owed["max_floor"])
    return chosen[owed["once"]] == floor


def _on_floor(values: list[Any], floor: int) -> Any:
    return values[min(floor, len(values)) - 1]


def _add(odds: Odds, more: Odds, share: float) -> None:
    for key, chance in more.items():
        odds[key] = odds.get(key, 0) + share * chance


def _shape_factor(shape: str, first: int, last: int, floor: int) -> float:
    length = last - first
    off_centre = abs(first + last - 2 * floor)
    if shape == "rise":
        return (floor - first + 1) / (length + 1)
    if shape == "fall":
        return (last - floor + 1) / (length + 1)
    if shape == "peak":
        return (length + 2 - off_centre) / (length + 2)
    return (2 * length - off_centre) / (2 * length) if shape == "hill" and length else 1


def _weight_on(ranges: Iterable[Json], floor: int) -> float:
    weight = 0.0
    for each in ranges:
        last = floor if each["max_floor"] is None else each["max_floor"]
        if each["min_floor"] <= floor <= last:
            weight += each["weight"] * _shape_factor(each["shape"], each["min_floor"], last, floor)
    return weight


def _is_marked_out(entry: Json, real: int) -> bool:
    mark: str = entry["out_of_depth"]
    return mark == "never" or (mark == "not_early" and not _weight_on(entry["ranges"], real))


def _landings(rule: Json, floor: int) -> list[int]:
    """The floors on which the depth roll ends, each as likely."""
    roll = _on_floor(rule["rolls"], floor)
    reached = range(floor + roll["min_deeper"], floor + roll["max_deeper"] + 1) if roll["chance"] else ()
    return [max(floor, min(each, rule["deepest"] or each)) for each in reached]


def _best_of_factor(draws: list[float], below: float, up_to: float) -> float:
    """The best of k is among some equals with chance up_to^k - below^k. This is that over their own chance."""
    factor = 0.0
    gain = 0.0
    all_below = 1.0
    for share in draws:
        gain = gain * up_to + all_below
        all_below *= below
        factor += share * gain
    return factor


def _require_number(number: int, count: int, noun: str, where: str, *, endless: bool = False) -> None:
    if not isinstance(number, Integral) or number < 1 or (number > count and not endless):
        held = f"{noun}s 1 to {count}" if count else f"no {noun}s"
        raise SpawnwrightError(f"There is no {noun} {number!r} in {where}, which has {held}.")


def _nothing_spawns(floor: int) -> SpawnwrightError:
    return SpawnwrightError(f"Nothing can spawn on floor {floor} for this pick.")


def _tags(tags: Iterable[str]) -> frozenset[str]:
    return frozenset([tags] if isinstance(tags, str) else tags)


def _require_level(player_level: int | None) -> None:
    if player_level is not None and not player_level >= 0:
        raise SpawnwrightError(f"A player's level must be 0 or more, not {player_level}.")


def _for_level(table: Json, player_level: int | None) -> Json:
    _require_level(player_level)
    if player_level is None:
        return table
    return next((each for each in table.get("levels", ()) if player_level < each["below_level"]), table)


def _as_slots(kind: str, entries: list[Json], fallback: str | None) -> list[Json]:
    return [{"kind": kind, "weight": entry["probability"], "fallback": fallback, **entry} for entry in entries]


def _total(weights: Iterable[float]) -> float:
    """Added in order. `sum` rounds differently from one Python to the next."""
    return list(accumulate(weights))[-1]


def _between(rng: Random, low: int, high: int) -> int:
    high = max(low, high)
    return min(high, low + int(rng.random() * (high - low + 1)))  # a game's own generator may give exactly 1


def _is_below(rng: Random, part: float, whole: float = 1) -> bool:
    return rng.random() * whole < part or part >= whole > 0


def _spin(slots: list[Json], weights: list[float], rng: Random) -> Json:
    roll = rng.random() * _total(weights)
    for index, total in enumerate(accumulate(weights)):
        if roll < total:
            return slots[index]
    return slots[max(index for index, weight in enumerate(weights) if weight)]  # only by rounding


def _take_from_bag(slots: list[Json], weights: list[float], rng: Random, taken: dict[str, int]) -> Json:
    left = []
    for index, slot in enumerate(slots):
        gone = taken.get(_copy_key(slot), 0)
        left.append(weights[index] - gone if weights[index] and gone < slot["copies"] else 0)
    if not any(left):
        taken.clear()
        left = weights
    slot = _spin(slots, left, rng)
    taken[_copy_key(slot)] = taken.get(_copy_key(slot), 0) + 1
    return slot


def _copy_key(slot: Json) -> str:
    return f"{slot['kind']}:{slot['id']}"


def _squared_distance(one: Tile, other: Tile) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _allowed_tiles(level: Level, player: Tile) -> list[Tile]:
    room = level.room_at(player)
    return [
        tile
        for tile in level.walkable_tiles()
        if _squared_distance(tile, player) and (room is None or level.room_at(tile) != room)
        if not level.has_monster(tile)
    ]
