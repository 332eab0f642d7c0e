"""Picks made step by step with dice, straight from the rules and the file's data. No odds are worked out."""

import math
from collections import Counter

from tests.engine.dungeon.naive_floors import filled, passes, range_weight, weight_on

NOTHING = ("nothing", "")
RANGE_KEYS = ("min_floor", "max_floor", "weight", "shape")


def value(formula, n):
    return eval(formula, {"n": n}) if isinstance(formula, str) else formula


def most(member):
    return member.get("max_count", member.get("count", 1))


class NaivePicker:
    """A run's first encounter. Archetypes have no tier, so the main table's one fallback is `unlocked`."""

    def __init__(self, data, dice, **filters):
        self.data = data
        self.dice = dice
        self.filters = filters
        self.archetypes = {each["id"]: filled(each) for each in data["archetypes"]}
        self.packs = {each["id"]: each for each in data["packs"]}
        self.tables = {each["id"]: each for each in data["tables"]}
        self.lines = {}

    def encounter(self, table_id, floor):
        if table_id is None:
            packs = self.fitting_packs(floor)
            if packs and self.dice.random() < self.data["pack_share"]:
                return self.one_of(packs)
            if not self.weights(None, floor, floor, False):
                return NOTHING
        return self.pick(table_id, floor)

    def one_of(self, weights):
        return self.dice.choices(list(weights), list(weights.values()))[0]

    def within_caps(self, pack):
        heads = Counter()
        for member in pack["members"]:
            heads[member["archetype"]] += most(member)
        return all(count <= self.archetypes[name].get("max_per_run", math.inf) for name, count in heads.items())

    def members_pass(self, pack):
        return all(passes(self.archetypes[member["archetype"]], **self.filters) for member in pack["members"])

    def fitting_packs(self, floor):
        return {
            ("pack", pack["id"]): pack["weight"] + (pack["preferred_room"] == self.filters.get("room"))
            for pack in self.packs.values()
            if pack["weight"]
            and self.within_caps(pack)
            and self.members_pass(pack)
            and all(weight_on(self.archetypes[member["archetype"]], floor) for member in pack["members"])
        }

    def pick(self, table_id, floor):
        rules = self.tables[table_id] if table_id else self.data
        drawn = self.rolled(rules.get("out_of_depth"), floor)
        weights = drawn and self.weights(table_id, drawn, floor, True)
        if not weights:
            drawn = floor
            weights = self.weights(table_id, floor, floor, False)
        if not weights:
            return NOTHING
        best_of = rules.get("best_of", {"stat": "", "draws": [1]})
        draws = [self.one_of(weights) for _ in range(self.one_of(dict(enumerate(best_of["draws"], 1))))]
        draws = [self.pick(name, drawn) if kind == "table" else (kind, name) for kind, name in draws]
        return draws[0] if len(draws) == 1 else max(draws, key=lambda each: self.stat(each, best_of["stat"], floor))

    def rolled(self, roll, floor):
        """The floor drawn, or None if the roll does not fire."""
        if not roll or floor < roll["from_floor"] or self.dice.random() >= value(roll["chance"], floor):
            return None
        low, high = (math.floor(value(roll[key], floor)) for key in ("min_deeper", "max_deeper"))
        if low > high:
            return None
        return max(floor, min(floor + self.dice.randint(low, high), roll.get("deepest", math.inf)))

    def stat(self, outcome, name, floor):
        kind, which = outcome
        if kind == "pack":
            return sum(
                (member["count"] + most(member)) / 2 * self.stat(("archetype", member["archetype"]), name, floor)
                for member in self.packs[which]["members"]
            )
        return value(self.archetypes[which]["stats"].get(name, 0), floor) if kind == "archetype" else 0

    def entries(self, table_id, drawn, real):
        """Each candidate: what it yields, its weight, its mark, and whether it is in range on the real floor."""
        if table_id is None:
            allowed = [each for each in self.archetypes.values() if passes(each, **self.filters)]
            found = [(each, weight_on(each, drawn)) for each in allowed if weight_on(each, drawn)]
            found = found or [(each, each["spawn_weight"]) for each in allowed if each["spawn_min_floor"] <= drawn]
            for each, weight in found:
                yield ("archetype", each["id"]), weight, each["out_of_depth"], weight_on(each, real)
            return
        for entry in self.tables[table_id]["entries"]:
            what = next(((kind, entry[kind]) for kind in ("archetype", "pack", "table") if kind in entry), NOTHING)
            if "archetype" in entry and not passes(self.archetypes[entry["archetype"]], **self.filters):
                continue
            if "pack" in entry and not self.within_caps(self.packs[entry["pack"]]):
                continue
            if "pack" in entry and not self.members_pass(self.packs[entry["pack"]]):
                continue
            span = {key: entry[key] for key in RANGE_KEYS if key in entry}
            yield what, range_weight(drawn, **span), entry["out_of_depth"], range_weight(real, **span)

    def weights(self, table_id, drawn, real, fired):
        key = (table_id, drawn, real, fired)
        if key not in self.lines:
            weights = Counter()
            for what, weight, mark, in_range in self.entries(table_id, drawn, real):
                if weight and not (fired and (mark == "never" or (mark == "not_early" and not in_range))):
                    weights[what] += weight
            for kind, name in weights:
                for rule in self.data["room_bonuses"] if kind == "archetype" else ():
                    if rule["room"] == self.filters.get("room") and set(rule["tags"]) & set(
                        self.archetypes[name]["tags"]
                    ):
                        weights[kind, name] += rule["bonus"]
            self.lines[key] = weights
        return self.lines[key]
