"""A game's side of the tables, written from docs/export.md. It reads the export and nothing else."""

from itertools import accumulate


def _for_level(table, level):
    lower = [each for each in table.get("levels", []) if level is not None and level < each["below_level"]]
    return lower[0] if lower else table


def _as_slots(kind, entries):
    return [{**entry, "kind": kind, "weight": entry["probability"]} for entry in entries]


def _total(weights):
    return list(accumulate(weights, initial=0))[-1]


class Picker:
    """One run. `asked` is a dict of the room, the player's level, and whether it is for a wanderer."""

    def __init__(self, data, rng):
        self.data = data
        self.rng = rng
        self.met = {}
        self.bags = {}
        self.packs = {pack["id"]: pack for pack in data["packs"]}
        self.table_floors = {f"{each['number']}:{each['table']}": each for each in data["table_floors"]}

    def between(self, low, high):
        return low + int(self.rng.random() * (high - low + 1))

    def named_slots(self, key, asked):
        floor = self.table_floors[key]
        wheel = floor.get("wanderers") if asked.get("wanderer") else floor.get("rooms", {}).get(asked.get("room"))
        return _for_level(wheel or floor["wheel"], asked.get("level"))["slots"]

    def is_open(self, slot, asked):
        if slot["kind"] == "table":
            return any(self.is_open(each, asked) for each in self.named_slots(f"{slot['floor']}:{slot['id']}", asked))
        return all(self.met.get(name, 0) <= most for name, most in slot.get("caps", {}).items())

    def open_weights(self, slots, asked):
        return [slot["weight"] if self.is_open(slot, asked) else 0 for slot in slots]

    def open_share(self, slots):
        return _total(self.open_weights(slots, {})) / _total(slot["weight"] for slot in slots) if slots else 1

    def stop(self, slots, weights):
        roll = self.rng.random() * _total(weights)
        return next(slot for slot, total in zip(slots, accumulate(weights), strict=True) if total > roll)

    def take_from_bag(self, key, slots, weights):
        taken = self.bags.setdefault(key, {})
        left = []
        for slot, weight in zip(slots, weights, strict=True):
            gone = taken.get(f"{slot['kind']}:{slot['id']}", 0)
            left.append(weight - gone if weight and gone < slot["copies"] else 0)
        if not any(left):
            taken.clear()
            left = weights
        slot = self.stop(slots, left)
        name = f"{slot['kind']}:{slot['id']}"
        taken[name] = taken.get(name, 0) + 1
        return slot

    def pick(self, slots, asked, key=None, most=None):
        weights = self.open_weights(slots, asked)
        if not any(weights):
            return []
        slot = self.take_from_bag(key, slots, weights) if "copies" in slots[0] else self.stop(slots, weights)
        if slot["kind"] == "table":
            return self.pick_named(slot["id"], slot["floor"], asked, most)
        heads = [slot["id"]] if slot["kind"] == "archetype" else []
        for member in self.packs[slot["id"]]["members"] if slot["kind"] == "pack" else []:
            heads += [member["archetype"]] * self.between(member["count"], max(member["count"], member["max_count"]))
        for name in heads[:most]:
            if name in slot.get("caps", {}):
                self.met[name] = self.met.get(name, 0) + 1
        return heads[:most]

    def pick_named(self, table, floor, asked, most=None):
        key = f"{floor}:{table}"
        return self.pick(self.named_slots(key, asked), asked, key, most)

    def encounter(self, table, floor, asked):
        if table:
            return self.pick_named(table, floor, asked)
        exported = self.data["floors"][floor - 1]
        main = exported["rooms"].get(asked.get("room"), exported["table"])
        singles = _as_slots("archetype", _for_level(main, asked.get("level"))["archetypes"])
        packs = _as_slots("pack", _for_level(main, asked.get("level"))["packs"])
        for_packs = self.data["pack_share"] * self.open_share(packs) if packs else 0
        for_singles = (1 - self.data["pack_share"]) * self.open_share(singles)
        return self.pick(packs if self.rng.random() * (for_packs + for_singles) < for_packs else singles, asked)

    def floor(self, table, number):
        return self.table_floors[f"{number}:{table}"] if table else self.data["floors"][number - 1]

    def fill(self, table, floor, level):
        crowd = self.floor(table, floor).get("population", {"rooms": 1, "min": 1, "max": 1})
        return [
            [self.encounter(table, floor, {"level": level}) for _ in range(self.between(crowd["min"], crowd["max"]))]
            for _ in range(crowd["rooms"])
        ]

    def wanderers(self, floor, level, most):
        if table := self.data["wanderers"]["table"]:
            return self.pick_named(table, floor, {"wanderer": True, "level": level}, most)
        main = _for_level(self.floor(None, floor)["wanderers"], level)
        return self.pick(_as_slots("archetype", main["archetypes"]), {})
