# Reads a Spawnwright export. For the same seed, every pick and roll equals the editor's own.
# The manual's page on runtimes describes each name. A refused call logs an error and returns null.
#
# It serves Godot 4 and Godot 3, so it names no base class and no types, and calls only what both have.

const FORMAT_VERSION = 1

const _OPTIONS = ["table", "run", "player_level", "room", "required_tags", "excluded_tags", "player"]
const _NOTHING = {"kind": "nothing", "id": "", "weight": 1}
const _ONE_ENCOUNTER = {"rooms": 1, "min": 1, "max": 1}
# Up to here a float holds every whole number.
const _EXACT = 9007199254740992.0

# The parsed export, or null if it was refused. All that a game must save is in what it passes in.
var data = null
# Why the latest refused call on this object was refused.
var last_error = ""

var _archetypes = {}
var _packs = {}
var _tables = {}
var _table_floors = {}


# Tommy Ettinger's public-domain 32-bit generator. mulberry32() makes one.
class Mulberry32:
	const MASK = 0xFFFFFFFF

	var state = 0

	func random():
		state = (state + 0x6D2B79F5) & MASK
		var bits = _times(state ^ (state >> 15), state | 1)
		bits ^= (bits + _times(bits ^ (bits >> 7), bits | 61)) & MASK
		return (bits ^ (bits >> 14)) / 4294967296.0

	# In halves, because the whole product overflows a signed 64-bit integer.
	func _times(one, other):
		var high = (one * (other >> 16)) & 0xFFFF
		return (one * (other & 0xFFFF) + (high << 16)) & MASK


# A night being played. start_night() and resume_night() make one.
class NightQueue:
	var night
	var time = 0.0
	var handed_out = 0

	func is_done():
		return handed_out == night.queue.size()

	# Moves the clock on, and returns the entries that have come due.
	func advance(seconds):
		if not ((seconds is int or seconds is float) and seconds >= 0):
			push_error("A step must be 0 seconds or more, not %s." % [seconds])
			return null
		time += seconds
		var due = []
		# Times are whole microseconds; half of one absorbs the rounding of summed steps.
		while not is_done() and night.queue[handed_out].time <= time + 0.0000005:
			due.append(night.queue[handed_out])
			handed_out += 1
		return due

	# The night's stats for an entry, with its step's own over them.
	func stats(entry):
		var numbers = night.stats[entry.type].duplicate()
		var own = entry.get("spawnwright_stats", entry.get("stats"))
		if own is Dictionary:
			for key in own:
				numbers[key] = own[key]
		return numbers

	func save():
		return {"night": int(night.number), "time": time, "next": handed_out}


func _init(parsed):
	if not (parsed is Dictionary and str(parsed.get("kind")) == "spawnwright-export"):
		_refuse("This is not an export. Pass the parsed JSON that 'spawnwright export' writes.")
		return
	var version = parsed.get("format_version")
	if not (_is_whole(version) and version == FORMAT_VERSION and parsed.has("table_floors")):
		_refuse("The export is of another version. Write it and this file from one Spawnwright.")
		return
	data = parsed
	_archetypes = _by_id(data.archetypes)
	_packs = _by_id(data.packs)
	_tables = _by_id(_ours(data, "tables"))
	for record in _ours(data, "table_floors"):
		_table_floors[_key(record.number, record.table)] = record


# A generator. mulberry32(rng.state) goes on where rng stands.
static func mulberry32(start):
	if not _is_whole(start):
		push_error("A seed must be a whole number, not %s." % [start])
		return null
	var rng = Mulberry32.new()
	rng.state = int(start) & Mulberry32.MASK
	return rng


# What a run remembers of bags and caps, at its start.
static func run_state():
	return {"met": {}, "bags": {}}


# What a level remembers, when it is entered on that turn. Subtract 1 from "alive" when a wanderer dies.
static func wanderer_state(depth = 1, turn = 0):
	return {"depth": depth, "last_spawn_turn": turn, "alive": 0, "spawned": 0}


# A free walkable tile outside the player's room, each as likely; null if there is none.
static func spawn_location(level, player, rng):
	var tiles = _allowed_tiles(level, player)
	if tiles.size() == 0:
		return null
	return tiles[_between(rng, 0, tiles.size() - 1)]


func archetype(id):
	if not _archetypes.has(id):
		return _refuse("There is no archetype '%s' in this export." % [id])
	return _archetypes[id]


# The export's record of a floor of the main table or a named one.
func get_floor(number, table = null):
	if table == null:
		return _numbered("floor", number)
	if not _tables.has(table):
		return _refuse("There is no table '%s' in this export." % [table])
	if not _is_within(number, _tables[table].floors, "floor", "table '%s'" % [table]):
		return null
	return _table_floors[_key(number, table)]


# A copy of the stats of an archetype that can come on that floor.
func stats(id, number, table = null):
	var record = get_floor(number, table)
	if record == null:
		return null
	if not record.stats.has(id):
		return _refuse("'%s' does not come on floor %d of that table, so it has no stats there." % [id, number])
	return record.stats[id].duplicate()


# {archetype, fallback} from the main table. Refused if there is no one.
func pick_archetype(number, rng, options = {}):
	var query = _query(number, null, options)
	if query == null:
		return null
	var met = _pick(_singles(number, query), rng, query)
	if met.members.size() == 0:
		return _nothing_spawns(number)
	return {"archetype": met.members[0], "fallback": met.fallback}


# A pack of the main table, with its counts rolled. Null, with rng untouched, if none fits.
func pick_pack(number, rng, options = {}):
	var query = _query(number, null, options)
	if query == null:
		return null
	var met = _pick(_pack_slots(number, query), rng, query)
	if met.pack == null:
		return null
	return met


# {members, pack, fallback}: one archetype, a pack or nobody.
func roll_encounter(number, rng, options = {}):
	var query = _query(number, options.get("table"), options)
	if query == null:
		return null
	if query.table != null:
		return _pick_named(_key(number, query.table), rng, query)
	var singles = _singles(number, query)
	var packs = _pack_slots(number, query)
	var for_packs = data.pack_share * _open_share(packs, query) if packs.size() > 0 else 0.0
	var for_singles = (1.0 - data.pack_share) * _open_share(singles, query)
	var is_pack = rng.random() * (for_packs + for_singles) < for_packs
	return _pick(packs if is_pack else singles, rng, query)


# The encounters of each room. Without a run, the floor is a run of its own.
func fill_floor(number, rng, options = {}):
	if _query(number, options.get("table"), options) == null:
		return null
	var crowd = get_floor(number, options.get("table")).get("population", _ONE_ENCOUNTER)
	var in_run = options.duplicate()
	if in_run.get("run") == null:
		in_run["run"] = run_state()
	var rooms = []
	while rooms.size() < crowd["rooms"]:
		var room = []
		for _each in range(_between(rng, crowd["min"], crowd["max"])):
			room.append(roll_encounter(number, rng, in_run))
		rooms.append(room)
	return rooms


# Rolls for this turn. At the limit no roll is made.
func should_spawn_wanderer(state, turn, rng):
	if get_floor(state.depth) == null:
		return null
	return _places(state) > 0 and rng.random() < _wanderer_chance(state.depth, turn - state.last_spawn_turn)


# Makes one wanderer (of a pack, the first), counts it and resets the timer. Refused if nobody comes.
func spawn_wanderer(state, turn, position, rng, options = {}):
	var query = _query(state.depth, null, options, true)
	if query == null:
		return null
	var met = _pick_wanderers(state.depth, rng, query, 1)
	if met == null or met.members.size() == 0:
		return _nothing_spawns(state.depth)
	state["last_spawn_turn"] = turn
	return _arrive(state, met.members[0], met.fallback, position, query.player)


# One whole turn: rolls, places and makes any wanderers, each {id, archetype, position, message, fallback}.
func wanderer_turn(level, state, turn, player, rng, options = {}):
	var query = _query(state.depth, null, options, true)
	if query == null:
		return null
	if not should_spawn_wanderer(state, turn, rng):
		return []
	var first = spawn_location(level, player, rng)
	if first == null:
		return []
	var rules = data.wanderers
	var is_group = rules.group_chance > 0 and rng.random() < rules.group_chance
	var picks = _between(rng, rules.group_min, rules.group_max) if is_group else 1
	var tiles = _allowed_tiles(level, player)
	var arrived = []
	for _each in range(picks):
		var most = min(tiles.size(), _places(state))
		if most == 0:
			break
		var met = _pick_wanderers(state.depth, rng, query, most)
		if met == null:
			return _nothing_spawns(state.depth)
		for member in met.members:
			arrived.append(_arrive(state, member, met.fallback, _take_nearest(tiles, first), player))
	state["last_spawn_turn"] = turn
	return arrived


func start_night(number):
	var record = _numbered("night", number)
	if record == null:
		return null
	var queue = NightQueue.new()
	queue.night = record
	return queue


# Goes on from what a night's save() returned.
func resume_night(saved):
	if not (saved is Dictionary):
		return _refuse("This is not a saved night.")
	var queue = start_night(saved.get("night"))
	if queue == null:
		return null
	var next = saved.get("next")
	if not (_is_amount(saved.get("time")) and _is_whole(next) and next >= 0 and next <= queue.night.queue.size()):
		return _refuse("The saved game does not fit night %d of this export." % [saved.night])
	queue.time = float(saved.time)
	queue.handed_out = int(next)
	return queue


func _refuse(reason):
	last_error = reason
	push_error(reason)
	return null


func _nothing_spawns(number):
	return _refuse("Nothing can spawn on floor %d for this pick." % [number])


func _numbered(noun, number):
	if data == null:
		return _refuse("There is no %s: the export was refused." % [noun])
	var records = data[noun + "s"]
	if not _is_within(number, records.size(), noun, "this export"):
		return null
	return records[int(number) - 1]


func _is_within(number, count, noun, place):
	if _is_whole(number) and number >= 1 and number <= count:
		return true
	var held = ("%ss 1 to %d" % [noun, count]) if count > 0 else ("no %ss" % [noun])
	_refuse("There is no %s %s in %s, which has %s." % [noun, number, place, held])
	return false


# The options of a call, checked before any number is used, with null for those not given.
func _query(number, table, options, for_wanderers = false):
	if get_floor(number, table) == null:
		return null
	for key in options:
		if not _OPTIONS.has(str(key)):
			return _refuse("There is no option '%s'. The options are %s." % [key, _OPTIONS])
	var query = {"for_wanderers": for_wanderers}
	for key in _OPTIONS:
		query[key] = options.get(key)
	if query.player_level != null and not _is_amount(query.player_level):
		return _refuse("A player's level must be 0 or more, not %s." % [query.player_level])
	query["required_tags"] = _tags(query.required_tags)
	query["excluded_tags"] = _tags(query.excluded_tags)
	return query


func _main_table(number, query):
	var record = get_floor(number)
	return record.wanderers if query.for_wanderers else record.rooms.get(query.room, record.table)


func _singles(number, query):
	var table = _for_level(_main_table(number, query), query.player_level)
	return _filtered(_as_slots("archetype", table.archetypes, table.fallback), query)


func _pack_slots(number, query):
	return _as_slots("pack", _main_table(number, query).packs, null)


func _named_slots(key, query):
	var record = _table_floors[key]
	var wheel = record.get("rooms", {}).get(query.room, record.wheel)
	if query.for_wanderers:
		wheel = record.get("wanderers", record.wheel)
	var slots = _filtered(_for_level(wheel, query.player_level).slots, query)
	return slots if slots.size() > 0 else [_NOTHING]


func _filtered(slots, query):
	var kept = []
	for slot in slots:
		if slot.kind != "archetype" or _has_tags(_archetypes[slot.id].tags, query):
			kept.append(slot)
	return kept


func _is_open(slot, query):
	if query.run == null:
		return true
	if slot.kind == "table":
		return _total(_open_weights(_named_slots(_key(slot["floor"], slot.id), query), query)) > 0
	for id in slot.get("caps", {}):
		if query.run.met.get(id, 0) > slot.caps[id]:
			return false
	return true


func _open_weights(slots, query):
	var weights = []
	for slot in slots:
		weights.append(slot.weight if _is_open(slot, query) else 0.0)
	return weights


func _open_share(slots, query):
	if slots.size() == 0:
		return 1.0
	var whole = 0.0
	for slot in slots:
		whole += slot.weight
	return _total(_open_weights(slots, query)) / whole


# Null if the main table has no wanderer at all.
func _pick_wanderers(depth, rng, query, most):
	var table = _ours(data.wanderers, "table")
	if table != null:
		return _pick_named(_key(depth, table), rng, query, most)
	var singles = _singles(depth, query)
	if singles.size() == 0:
		return null
	return _pick(singles, rng, query)


func _pick_named(key, rng, query, most = INF):
	return _pick(_named_slots(key, query), rng, query, key, most)


# The key names the bag, if the slots are one. A pack is cut short at `most` heads.
func _pick(slots, rng, query, key = "", most = INF):
	var weights = _open_weights(slots, query)
	if _total(weights) == 0:
		return {"members": [], "pack": null, "fallback": null}
	var slot
	if query.run != null and slots[0].has("copies"):
		slot = _take_from_bag(slots, weights, rng, query.run.bags, key)
	else:
		slot = _spin(slots, weights, rng)
	if slot.kind == "table":
		return _pick_named(_key(slot["floor"], slot.id), rng, query, most)
	var met = {"members": [], "pack": null, "fallback": slot.get("fallback")}
	if slot.kind == "pack":
		met["pack"] = _packs[slot.id]
	for id in _heads(slot, rng):
		if met.members.size() >= most:
			break
		met.members.append(_archetypes[id])
		if query.run != null and slot.get("caps", {}).has(id):
			query.run.met[id] = query.run.met.get(id, 0) + 1
	return met


func _heads(slot, rng):
	var heads = []
	if slot.kind == "archetype":
		heads.append(slot.id)
	if slot.kind == "pack":
		for member in _packs[slot.id].members:
			for _each in range(_between(rng, member["count"], member["max_count"])):
				heads.append(member.archetype)
	return heads


func _places(state):
	return INF if data.wanderers.limit == null else data.wanderers.limit - state.alive


func _wanderer_chance(depth, waited):
	var rules = data.wanderers
	var timer = _ours(rules, "timer")
	if timer != null:
		return 0.0 if waited < timer["min"] else 1.0 / max(1.0, timer["max"] - waited + 1)
	return min(rules.base_chance + rules.depth_step * (depth - 1) + rules.slope * waited, rules.cap)


func _arrive(state, member, fallback, tile, player):
	state["alive"] += 1
	state["spawned"] += 1
	var id = "wanderer-%d-%d" % [state.depth, state.spawned]
	var distance = INF if player == null else sqrt(_squared_distance(tile, player))
	return {"id": id, "archetype": member, "position": tile, "message": _message(distance), "fallback": fallback}


func _message(distance):
	var text = data.wanderers.message
	var least = INF
	for each in data.wanderers.distance_messages:
		if distance <= each.within and each.within < least:
			least = each.within
			text = each.text
	return text


# A key that the export renames where a studio has one of the same name.
static func _ours(record, key):
	return record.get("spawnwright_" + key, record.get(key))


# Godot reads every JSON number as a float.
static func _is_whole(value):
	return value is int or (value is float and abs(value) <= _EXACT and value == floor(value))


static func _is_amount(value):
	return (value is int or value is float) and value >= 0


static func _by_id(records):
	var found = {}
	for record in records:
		found[record.id] = record
	return found


static func _key(number, table):
	return "%d:%s" % [number, table]


static func _tags(given):
	if given == null:
		return []
	return [given] if given is String else given


static func _has_tags(tags, query):
	for tag in query.required_tags:
		if not tags.has(str(tag)):
			return false
	for tag in query.excluded_tags:
		if tags.has(str(tag)):
			return false
	return true


static func _for_level(table, player_level):
	for each in table.get("levels", []):
		if player_level != null and player_level < each.below_level:
			return each
	return table


static func _as_slots(kind, entries, fallback):
	var slots = []
	for entry in entries:
		var slot = entry.duplicate()
		slot["kind"] = kind
		slot["weight"] = entry.probability
		slot["fallback"] = entry.get("fallback", fallback)
		slots.append(slot)
	return slots


static func _total(weights):
	var total = 0.0
	for weight in weights:
		total += weight
	return total


static func _between(rng, low, high):
	return int(low) + int(rng.random() * (max(low, high) - low + 1))


static func _spin(slots, weights, rng):
	var roll = rng.random() * _total(weights)
	var total = 0.0
	var slot = null
	for index in range(slots.size()):
		total += weights[index]
		if weights[index] > 0:
			slot = slots[index]
		if roll < total:
			break
	return slot


static func _take_from_bag(slots, weights, rng, bags, key):
	var taken = bags.get(key, {})
	var left = []
	for index in range(slots.size()):
		var gone = taken.get(_copy_key(slots[index]), 0)
		left.append(weights[index] - gone if weights[index] > 0 and gone < slots[index].copies else 0.0)
	if _total(left) == 0:
		taken = {}
		left = weights
	var slot = _spin(slots, left, rng)
	taken[_copy_key(slot)] = taken.get(_copy_key(slot), 0) + 1
	bags[key] = taken
	return slot


static func _copy_key(slot):
	return slot.kind + ":" + slot.id


static func _squared_distance(one, other):
	return (one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y)


static func _allowed_tiles(level, player):
	var room = level.room_at(player)
	var tiles = []
	for tile in level.walkable_tiles():
		var is_away = _squared_distance(tile, player) > 0 and (room == null or level.room_at(tile) != room)
		if is_away and not level.has_monster(tile):
			tiles.append(tile)
	return tiles


# Ties go to the earlier tile, which Godot's sort does not promise.
static func _take_nearest(tiles, first):
	var nearest = tiles[0]
	for tile in tiles:
		if _squared_distance(tile, first) < _squared_distance(nearest, first):
			nearest = tile
	tiles.erase(nearest)
	return nearest
