extends RefCounted
## Reads a Spawnwright export. For the same seed, every pick and roll equals the editor's own.
##
## The manual's page on runtimes describes each name. An rng is a Mulberry32 or a RandomNumberGenerator.
## A refused call logs an error, and returns null, false, or an empty array or dictionary.

const FORMAT_VERSION = 1

const _OPTIONS = ["table", "run", "player_level", "room", "required_tags", "excluded_tags", "player"]
const _NOTHING = {"kind": "nothing", "id": "", "weight": 1}
const _ONE_ENCOUNTER = {"rooms": 1, "min": 1, "max": 1}
const _MOST_FILTERS_KEPT = 256
const _NO_RULES = (
	"This export cannot be filtered by tag. Export it again with this Spawnwright. "
	+ "If it still cannot, it is too large: put those archetypes in a named table, and pick from that."
)
# Up to here a float holds every whole number.
const _EXACT = 9007199254740992.0

## The parsed export, or empty if it was refused. All that a game must save is in what it passes in.
var data := {}
## Why the latest refused call on this object was refused.
var last_error := ""

var _archetypes = {}
var _packs = {}
var _tables = {}
var _table_floors = {}
var _rules = null
var _endless = false
var _filters = {}


## Tommy Ettinger's public-domain 32-bit generator. mulberry32() makes one.
class Mulberry32:
	const MASK = 0xFFFFFFFF

	var state := 0

	func random() -> float:
		state = (state + 0x6D2B79F5) & MASK
		var bits = _times(state ^ (state >> 15), state | 1)
		bits ^= (bits + _times(bits ^ (bits >> 7), bits | 61)) & MASK
		return (bits ^ (bits >> 14)) / 4294967296.0

	# In halves, because the whole product overflows a signed 64-bit integer.
	func _times(one, other):
		var high = (one * (other >> 16)) & 0xFFFF
		return (one * (other & 0xFFFF) + (high << 16)) & MASK


class Pick:
	var archetype: Dictionary
	## "tier" or "unlocked" where the floor had nobody of its own. Otherwise null.
	var fallback: Variant


class Encounter:
	## One archetype for each head; none where nobody comes.
	var members: Array[Dictionary] = []
	## The pack's record, or null.
	var pack: Variant
	var fallback: Variant


class Wanderer:
	var id: String
	var archetype: Dictionary
	## One of the level's own tiles: a Vector2i or a Vector2.
	var position: Variant
	var message: String
	var fallback: Variant


## A night being played. start_night() and resume_night() make one.
class NightQueue:
	var night: Dictionary
	var time := 0.0
	var handed_out := 0

	func is_done() -> bool:
		return handed_out == night.queue.size()

	## Moves the clock on, and returns the entries that have come due.
	func advance(seconds: float) -> Array[Dictionary]:
		if not seconds >= 0:
			push_error("A step must be 0 seconds or more, not %s." % [seconds])
			return []
		time += seconds
		var due: Array[Dictionary] = []
		# Times are whole microseconds; half of one absorbs the rounding of summed steps.
		while not is_done() and night.queue[handed_out].time <= time + 0.0000005:
			due.append(night.queue[handed_out])
			handed_out += 1
		return due

	## The night's stats for an entry, with its step's own over them.
	func stats(entry: Dictionary) -> Dictionary:
		var numbers = night.stats[entry.type].duplicate()
		numbers.merge(entry.get("stats", {}), true)
		return numbers

	func save() -> Dictionary:
		return {"night": int(night.number), "time": time, "next": handed_out}


# The tables under one tag filter, worked out from the export's rules as the editor does it. Odds are by key:
# an outcome's index, plus the number of outcomes times the floor if it is a bag yet to be drawn.
class FilteredTables:
	var _outcomes
	var _stats
	var _nothing
	var _tables = {}
	var _passes = []
	var _bonuses = []
	var _known_odds = {}
	var _known_slots = {}

	func _init(rules, let_in, room):
		_outcomes = rules.outcomes
		_stats = rules.stats
		for rule in rules.tables:
			_tables[rule.id] = rule
		for outcome in _outcomes:
			if outcome.kind == "nothing":
				_nothing = _passes.size()
			_passes.append(let_in.has_all(outcome.heads.keys()))
			_bonuses.append(outcome.bonuses.get(room, 0.0))

	# The main table's id is empty.
	func slots(table, number):
		var key = "%d:%s" % [number, table]
		var rule = _tables[table]
		if not _known_slots.has(key):
			_known_slots[key] = _bag(rule, number) if rule.bag else _wheel(rule, number)
		return _known_slots[key]

	func _slot(index, weight, number):
		var slot = _outcomes[index].duplicate()
		slot["weight"] = weight
		slot["floor"] = number
		return slot

	func _bag(rule, number):
		var copies = _weights(rule, number, number, false)
		var found = []
		for key in _sorted_keys(copies):
			var slot = _slot(key, copies[key] + _bonuses[key], number)
			slot["copies"] = copies[key]
			found.append(slot)
		return found

	func _wheel(rule, number):
		var fallbacks = _fallbacks(rule, number) if rule.id == "" else {}
		var odds = _odds(rule, number, true)
		var found = []
		for key in _sorted_keys(odds):
			if odds[key] > 0:
				var slot = _slot(key % _outcomes.size(), odds[key], int(float(key) / _outcomes.size()))
				slot["fallback"] = fallbacks.get(key)
				found.append(slot)
		return found

	# The floor's own, or else that of a deeper floor, for whoever comes by fallbacks alone.
	func _fallbacks(rule, number):
		var own = _fallback_on(rule, number)
		var found = {}
		for key in _weights(rule, number, number, false):
			found[key] = own
		for drawn in _landings(rule, number):
			var fallback = _fallback_on(rule, drawn)
			for key in _weights(rule, number, drawn, true):
				if fallback == null or not found.has(key):
					found[key] = fallback if own == null else own
		return found

	func _fallback_on(rule, number):
		for fallback in [null, "tier", "unlocked"]:
			for entry in rule.entries:
				if _passes[int(entry.outcome)] and _weight_on(entry, fallback, number) > 0:
					return fallback
		return null

	# The candidates' weights before room bonuses.
	func _weights(rule, real, drawn, fired):
		var fallback = _fallback_on(rule, drawn)
		var weights = {}
		for entry in rule.entries:
			var key = int(entry.outcome)
			var weight = _weight_on(entry, fallback, drawn)
			if rule.bag:
				weight = ceil(weight - 0.000000001)
			if _passes[key] and weight > 0 and not (fired and _is_marked_out(entry, real)):
				weights[key] = weights.get(key, 0.0) + weight
		return weights

	func _odds(rule, number, bags_apart):
		# A draw that best-of may throw away must not empty a bag.
		var apart = bags_apart and rule.draws.size() == 0
		var key = "%s:%d:%s" % [apart, number, rule.id]
		if not _known_odds.has(key):
			_known_odds[key] = _solve(rule, number, apart)
		return _known_odds[key]

	func _solve(rule, number, bags_apart):
		var here = _weights(rule, number, number, false)
		if here.size() == 0:
			if rule.id == "":
				return {}
			here[_nothing] = 1.0
		var ordinary = _one_landing(rule, here, number, number, bags_apart)
		var chance = _on_floor(rule.rolls, number).chance
		var odds = {}
		_add(odds, ordinary, 1.0 - chance)
		var landings = _landings(rule, number)
		for drawn in landings:
			var weights = _weights(rule, number, drawn, true)
			var kept = _one_landing(rule, weights, number, drawn, bags_apart) if weights.size() > 0 else ordinary
			_add(odds, kept, float(chance) / landings.size())
		return odds

	func _one_landing(rule, weights, real, drawn, bags_apart):
		var total = 0.0
		for key in weights:
			total += weights[key] + _bonuses[key]
		var odds = {}
		for key in weights:
			_add(odds, _within(key, drawn, bags_apart), (weights[key] + _bonuses[key]) / total)
		return _best_of(rule, odds, real) if rule.draws.size() > 0 else odds

	func _within(key, drawn, bags_apart):
		if _outcomes[key].kind != "table":
			return {key: 1.0}
		var inner = _tables[_outcomes[key].id]
		if bags_apart and inner.bag:
			return {key + _outcomes.size() * drawn: 1.0}
		return _odds(inner, drawn, bags_apart)

	func _best_of(rule, odds, number):
		var ranks = {}
		var masses = {}
		for key in odds:
			ranks[key] = _rank(key, rule, number)
			masses[ranks[key]] = masses.get(ranks[key], 0.0) + odds[key]
		var factors = {}
		var below = 0.0
		for rank in _sorted_keys(masses):
			factors[rank] = _best_of_factor(rule.draws, below, below + masses[rank])
			below += masses[rank]
		var kept = {}
		for key in odds:
			kept[key] = odds[key] * factors[ranks[key]]
		return kept

	# The outcome's stat to nine places, past which two are equals.
	func _rank(key, rule, number):
		var heads = _outcomes[key].heads
		var value = 0.0
		for id in heads:
			var each = _on_floor(rule.get("stats", _stats)[id].get(rule.stat, [null]), number)
			if each != null:
				value += heads[id] * each
		return floor(value * 1000000000.0 + 0.5)

	# The best of k is among some equals with chance up_to^k - below^k. This is that over their own chance.
	func _best_of_factor(draws, below, up_to):
		var factor = 0.0
		var gain = 0.0
		var all_below = 1.0
		for share in draws:
			gain = gain * up_to + all_below
			all_below *= below
			factor += share * gain
		return factor

	# The floors on which the depth roll ends, each as likely.
	func _landings(rule, number):
		var roll = _on_floor(rule.rolls, number)
		var found = []
		if roll.chance > 0:
			for each in range(number + int(roll.min_deeper), number + int(roll.max_deeper) + 1):
				found.append(int(max(number, each if rule.deepest == null else min(each, rule.deepest))))
		return found

	func _is_marked_out(entry, real):
		var mark = entry.out_of_depth
		return mark == "never" or (mark == "not_early" and _weight_on(entry, null, real) == 0)

	func _weight_on(entry, fallback, number):
		var weight = 0.0
		for each in entry.get("ranges" if fallback == null else fallback, []):
			var last = number if each.max_floor == null else each.max_floor
			if each.min_floor <= number and number <= last:
				weight += each.weight * _shape_factor(each.shape, float(each.min_floor), float(last), number)
		return weight

	func _shape_factor(shape, first, last, number):
		var length = last - first
		var off_centre = abs(first + last - 2 * number)
		if shape == "rise":
			return (number - first + 1) / (length + 1)
		if shape == "fall":
			return (last - number + 1) / (length + 1)
		if shape == "peak":
			return (length + 2 - off_centre) / (length + 2)
		return (2 * length - off_centre) / (2 * length) if shape == "hill" and length > 0 else 1.0

	func _add(odds, more, share):
		for key in more:
			odds[key] = odds.get(key, 0.0) + share * more[key]

	func _sorted_keys(odds):
		var found = odds.keys()
		found.sort()
		return found

	static func _on_floor(values, number):
		return values[int(min(number, values.size())) - 1]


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
	_tables = _by_id(data.get("tables"))
	for record in data.get("table_floors"):
		_table_floors[_key(record.number, record.table)] = record
	_rules = data.get("table_rules")
	_endless = data.get("endless") is bool and data.get("endless")


## A generator. mulberry32(rng.state) goes on where rng stands.
static func mulberry32(start) -> Mulberry32:
	if not _is_whole(start):
		push_error("A seed must be a whole number, not %s." % [start])
		return null
	var rng = Mulberry32.new()
	rng.state = int(start) & Mulberry32.MASK
	return rng


## What a run remembers of bags, caps and guarantees, at its start.
static func run_state() -> Dictionary:
	return {"met": {}, "bags": {}}


## What a level remembers, when it is entered on that turn. Subtract 1 from "alive" when a wanderer dies.
static func wanderer_state(depth = 1, turn = 0) -> Dictionary:
	return {"depth": depth, "last_spawn_turn": turn, "alive": 0, "spawned": 0}


## A free walkable tile outside the player's room, each as likely; null if there is none.
static func spawn_location(level: Object, player, rng: Object) -> Variant:
	var tiles = _allowed_tiles(level, player)
	if tiles.size() == 0:
		return null
	return tiles[_between(rng, 0, tiles.size() - 1)]


func archetype(id: String) -> Dictionary:
	if not _archetypes.has(id):
		_refuse("There is no archetype '%s' in this export." % [id])
		return {}
	return _archetypes[id].duplicate(true)


## The export's record of a floor of the main table or a named one.
func get_floor(number, table = null) -> Dictionary:
	var record = _floor_record(number, table)
	return {} if record == null else record.duplicate(true)


# The floor whose odds, stats and population this one has.
func _used(number, table = null):
	if not (_endless and _is_whole(number)):
		return number
	return int(min(number, data.floors.size() if table == null else _tables[table].floors))


func _floor_record(number, table = null):
	if table == null:
		return _numbered("floor", _used(number))
	if not _tables.has(table):
		return _refuse("There is no table '%s' in this export." % [table])
	if not _is_within(_used(number, table), _tables[table].floors, "floor", "table '%s'" % [table]):
		return null
	return _table_floors[_key(_used(number, table), table)]


## A copy of the stats of an archetype that can come on that floor.
func stats(id: String, number, table = null) -> Dictionary:
	var record = _floor_record(number, table)
	if record == null:
		return {}
	if record.stats.has(id):
		return record.stats[id].duplicate()
	# A tag filter can bring one that the floor does not list.
	var known = {}
	if _rules != null:
		known = _by_id(_rules.tables)["" if table == null else table].get("stats", _rules.stats)
	var numbers = {}
	for key in known.get(id, {}):
		numbers[key] = FilteredTables._on_floor(known[id][key], _used(number, table))
	if not known.has(id) or numbers.values().has(null):
		_refuse("'%s' does not come on floor %d of that table, so it has no stats there." % [id, number])
		return {}
	return numbers


## One archetype of the main table. Refused if there is no one.
func pick_archetype(number, rng: Object, options := {}) -> Pick:
	var query = _query(number, null, options)
	if query == null:
		return null
	var met = _pick(_singles(number, query), rng, query)
	if met.members.size() == 0:
		return _nothing_spawns(number)
	var pick := Pick.new()
	pick.archetype = met.members[0]
	pick.fallback = met.fallback
	return pick


## A pack of the main table, with its counts rolled. Null, with rng untouched, if none fits.
func pick_pack(number, rng: Object, options := {}) -> Encounter:
	var query = _query(number, null, options)
	if query == null:
		return null
	var met = _pick(_pack_slots(number, query), rng, query)
	if met.pack == null:
		return null
	return met


## One archetype, a pack or nobody.
func roll_encounter(number, rng: Object, options := {}) -> Encounter:
	var query = _query(number, options.get("table"), options)
	if query == null:
		return null
	if query.table != null:
		return _ask(query.table, number, rng, query)
	var singles = _singles(number, query)
	var packs = _pack_slots(number, query)
	var for_packs = data.pack_share * _open_share(packs, query) if packs.size() > 0 else 0.0
	var for_singles = (1.0 - data.pack_share) * _open_share(singles, query)
	var is_pack = _is_below(rng, for_packs, for_packs + for_singles)
	return _pick(packs if is_pack else singles, rng, query)


## The encounters of each room, the guaranteed ones first. Without a run, the floor is a run of its own.
func fill_floor(number, rng: Object, options := {}) -> Array[Array]:
	if _query(number, options.get("table"), options) == null:
		return []
	var in_run = _in_a_run(options)
	var owed := guaranteed(number, rng, in_run)
	var rooms: Array[Array] = []
	while rooms.size() < _population(number, options)["rooms"]:
		var room: Array[Encounter] = []
		rooms.append(room)
	if rooms.is_empty():
		if owed:
			rooms.append(owed)
		return rooms
	for met in owed:
		rooms[_between(rng, 0, rooms.size() - 1)].append(met)
	for room in rooms:
		room.append_array(fill_room(number, rng, in_run))
	return rooms


## One room's count and encounters. Without a run, the room is a run of its own.
func fill_room(number, rng: Object, options := {}) -> Array[Encounter]:
	if _query(number, options.get("table"), options) == null:
		return []
	var crowd = _population(number, options)
	var in_run = _in_a_run(options)
	var came: Array[Encounter] = []
	for _each in range(_between(rng, crowd["min"], crowd["max"])):
		came.append(roll_encounter(number, rng, in_run))
	return came


## What the floor is owed. Ask once a floor, before filling its rooms.
func guaranteed(number, rng: Object, options := {}) -> Array[Encounter]:
	var query = _query(number, options.get("table"), _in_a_run(options))
	if query == null:
		return []
	var came: Array[Encounter] = []
	for owed in _population(number, options).get("guaranteed", []):
		for _each in range(int(owed["count"]) if _is_owed(owed, number, rng, query.run) else 0):
			var met = null
			if owed.kind == "table":
				met = _ask(owed.id, _used(number, query.table), rng, query)
			elif _is_open(owed, query):
				met = _meet(owed, rng, query)
			if met != null and met.members.size() > 0:
				came.append(met)
	return came


func _population(number, options):
	return _floor_record(number, options.get("table")).get("population", _ONE_ENCOUNTER)


## Rolls for this turn. At the limit no roll is made.
func should_spawn_wanderer(state: Dictionary, turn, rng: Object) -> bool:
	if _floor_record(state.depth) == null:
		return false
	return _places(state) > 0 and _is_below(rng, _wanderer_chance(state.depth, turn - state.last_spawn_turn))


## Makes one wanderer (of a pack, the first), counts it and resets the timer. Refused if nobody comes.
func spawn_wanderer(state: Dictionary, turn, position, rng: Object, options := {}) -> Wanderer:
	var query = _query(state.depth, null, options, true)
	if query == null:
		return null
	var met = _pick_wanderers(state.depth, rng, query, 1)
	if met == null or met.members.size() == 0:
		return _nothing_spawns(state.depth)
	state["last_spawn_turn"] = turn
	return _arrive(state, met.members[0], met.fallback, position, query.player)


## One whole turn: rolls, places and makes any wanderers.
func wanderer_turn(level: Object, state: Dictionary, turn, player, rng: Object, options := {}) -> Array[Wanderer]:
	var query = _query(state.depth, null, options, true)
	if query == null or not should_spawn_wanderer(state, turn, rng):
		return []
	var first = spawn_location(level, player, rng)
	if first == null:
		return []
	var rules = data.wanderers
	var is_group = rules.group_chance > 0 and _is_below(rng, rules.group_chance)
	var picks = _between(rng, rules.group_min, rules.group_max) if is_group else 1
	var tiles = _allowed_tiles(level, player)
	var arrived: Array[Wanderer] = []
	for _each in range(picks):
		var most = min(tiles.size(), _places(state))
		if most == 0:
			break
		var met = _pick_wanderers(state.depth, rng, query, most)
		if met == null:
			_nothing_spawns(state.depth)
			return []
		for member in met.members:
			arrived.append(_arrive(state, member, met.fallback, _take_nearest(tiles, first), player))
	state["last_spawn_turn"] = turn
	return arrived


func start_night(number) -> NightQueue:
	var record = _numbered("night", number)
	if record == null:
		return null
	var queue = NightQueue.new()
	queue.night = record.duplicate(true)
	return queue


## Goes on from what a night's save() returned.
func resume_night(saved) -> NightQueue:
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
	if data.is_empty():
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
	if _floor_record(number, table) == null:
		return null
	for key in options:
		if not _OPTIONS.has(str(key)):
			return _refuse("There is no option '%s'. The options are %s." % [key, _OPTIONS])
	var asked = data.wanderers.get("table") if for_wanderers else table
	var query = {"for_wanderers": for_wanderers, "number": int(number), "past_last": 0}
	query["floor_key"] = _key(number, "" if asked == null else asked)
	for key in _OPTIONS:
		query[key] = options.get(key)
	if query.player_level != null and not _is_amount(query.player_level):
		return _refuse("A player's level must be 0 or more, not %s." % [query.player_level])
	query["required_tags"] = _tags(query.required_tags)
	query["excluded_tags"] = _tags(query.excluded_tags)
	query["has_tags"] = query.required_tags.size() + query.excluded_tags.size() > 0
	if query.has_tags and for_wanderers:
		return _refuse("Wanderers take no tags here. Set their tags in the project.")
	if query.has_tags and _rules == null:
		return _refuse(_NO_RULES)
	return query


func _main_table(number, query):
	var record = _floor_record(number)
	return record.wanderers if query.for_wanderers else record.rooms.get(query.room, record.table)


func _singles(number, query):
	if query.has_tags:
		return _filtered(query).slots("", int(_used(number)))
	var table = _for_level(_main_table(number, query), query.player_level)
	return _as_slots("archetype", table.archetypes, table.fallback)


func _pack_slots(number, query):
	var table = _main_table(number, query)
	var fitting = []
	for pack in _for_level(table, query.player_level).get("packs", table.packs):
		var fits = true
		for member in _packs[pack.id].members:
			fits = fits and _lets_in(_archetypes[member.archetype], query)
		if fits:
			fitting.append(pack)
	return _as_slots("pack", fitting, null)


func _named_slots(table, number, query):
	if query.has_tags:
		var slots = _filtered(query).slots(table, int(number))
		return slots if slots.size() > 0 else [_NOTHING]
	var record = _table_floors[_key(number, table)]
	var wheel = record.get("rooms", {}).get(query.room, record.wheel)
	if query.for_wanderers:
		wheel = record.get("wanderers", record.wheel)
	return _for_level(wheel, query.player_level).slots


func _filtered(query):
	# No name in an export holds a line break.
	var key = "%s\n%s\n%s\n%s" % [query.room, query.player_level, query.required_tags, query.excluded_tags]
	if not _filters.has(key):
		if _filters.size() >= _MOST_FILTERS_KEPT:
			_filters = {}
		var let_in = {}
		for id in _archetypes:
			if _lets_in(_archetypes[id], query):
				let_in[id] = true
		_filters[key] = FilteredTables.new(_rules, let_in, query.room)
	return _filters[key]


func _is_open(slot, query):
	if query.run == null:
		return true
	if slot.kind == "table":
		return _total(_open_weights(_named_slots(slot.id, slot["floor"], query), query)) > 0
	for id in slot.get("caps", {}):
		if query.run.met.get(id, 0) > slot.caps[id]:
			return false
	for id in slot.get("floor_caps", {}):
		if query.run.get("floors", {}).get(query.floor_key, {}).get(id, 0) > slot.floor_caps[id]:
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
	var table = data.wanderers.get("table")
	if table != null:
		return _ask(table, depth, rng, query, most)
	var singles = _singles(depth, query)
	if singles.size() == 0:
		return null
	return _pick(singles, rng, query)


# A pick that starts at this table. A floor past its last uses the last one's slots, with bags of its own.
func _ask(table, number, rng, query, most = INF):
	var used = int(_used(number, table))
	query["past_last"] = query.number - used
	return _pick_named(table, used, rng, query, most)


func _pick_named(table, number, rng, query, most):
	return _pick(_named_slots(table, number, query), rng, query, _key(number + query.past_last, table), most)


# The key names the bag, if the slots are one. A pack is cut short at `most` heads.
func _pick(slots, rng, query, key = "", most = INF):
	var weights = _open_weights(slots, query)
	if _total(weights) == 0:
		return Encounter.new()
	var slot
	if query.run != null and slots[0].has("copies"):
		slot = _take_from_bag(slots, weights, rng, query.run.bags, key)
	else:
		slot = _spin(slots, weights, rng)
	if slot.kind == "table":
		return _pick_named(slot.id, slot["floor"], rng, query, most)
	return _meet(slot, rng, query, most)


func _meet(slot, rng, query, most = INF):
	var met := Encounter.new()
	met.fallback = slot.get("fallback")
	if slot.kind == "pack":
		met.pack = _packs[slot.id].duplicate(true)
	for id in _heads(slot, rng):
		if met.members.size() >= most:
			break
		met.members.append(archetype(id))
		if query.run != null and slot.get("caps", {}).has(id):
			query.run.met[id] = query.run.met.get(id, 0) + 1
		if query.run != null and slot.get("floor_caps", {}).has(id):
			var on_floor = _part(_part(query.run, "floors"), query.floor_key)
			on_floor[id] = on_floor.get(id, 0) + 1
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
	var timer = rules.get("timer")
	if timer != null:
		return 0.0 if waited < timer["min"] else 1.0 / max(1.0, timer["max"] - waited + 1)
	return min(rules.base_chance + rules.depth_step * (depth - 1) + rules.slope * waited, rules.cap)


func _arrive(state, member, fallback, tile, player):
	state["alive"] += 1
	state["spawned"] += 1
	var wanderer := Wanderer.new()
	wanderer.id = "wanderer-%d-%d" % [state.depth, state.spawned]
	wanderer.archetype = member
	wanderer.position = tile
	wanderer.message = _message(INF if player == null else sqrt(_squared_distance(tile, player)))
	wanderer.fallback = fallback
	return wanderer


func _message(distance):
	var text = data.wanderers.message
	var least = INF
	for each in data.wanderers.distance_messages:
		if distance <= each.within and each.within < least:
			least = each.within
			text = each.text
	return text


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
	return [given] if given is String or given is StringName else given


# The hard filters.
static func _lets_in(record, query):
	for tag in query.required_tags:
		if not record.tags.has(str(tag)):
			return false
	for tag in query.excluded_tags:
		if record.tags.has(str(tag)):
			return false
	var room = record.spawn_conditions.get("required_room_tag")
	if room != null and room != query.room:
		return false
	if query.player_level != null and query.player_level < record.spawn_conditions.get("min_player_level", 0):
		return false
	return not record.wanderer_only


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


static func _random(rng):
	return rng.random() if rng.has_method(&"random") else rng.randf()


static func _between(rng, low, high):
	var most = max(low, high)
	# A game's own generator may give exactly 1, as Godot's randf() does.
	return int(min(most, low + int(_random(rng) * (most - low + 1))))


static func _is_below(rng, part, whole = 1.0):
	return _random(rng) * whole < part or (part >= whole and whole > 0)


# A dictionary within another, which is made when it is first needed.
static func _part(holder, key):
	if not holder.has(key):
		holder[key] = {}
	return holder[key]


# A copy of the options, with a new run if they have none.
static func _in_a_run(options):
	var in_run = options.duplicate()
	if in_run.get("run") == null:
		in_run["run"] = run_state()
	return in_run


static func _is_owed(owed, number, rng, run):
	if number < owed.min_floor or (owed.max_floor != null and number > owed.max_floor):
		return false
	if not owed.has("once"):
		return true
	var chosen = _part(run, "once")
	if not chosen.has(owed.once):
		chosen[owed.once] = _between(rng, owed.min_floor, owed.max_floor)
	return chosen[owed.once] == number


static func _spin(slots, weights, rng):
	var roll = _random(rng) * _total(weights)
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
