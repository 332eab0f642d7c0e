# Makes the calls of vectors.json, which ../README.md describes, and prints each result as a line of JSON.
# It is also the level that wanderers come to. A call that logs an error was refused.
extends SceneTree

const Spawnwright = preload("res://spawnwright.gd")

var spawns
var rng
var run
var state
var queue
var clock
var monsters


class Always:
	var value

	func random():
		return value


class Errors:
	extends Logger
	var count = 0

	func _log_error(_function, _file, _line, _code, _rationale, _notify, _type, _backtraces):
		count += 1


func _init():
	var errors = Errors.new()
	OS.add_logger(errors)
	var vectors = JSON.parse_string(FileAccess.get_file_as_string("res://vectors.json"))
	for played in vectors.scripts:
		spawns = Spawnwright.new(vectors.exports[played["export"]])
		queue = null
		do_seed({"seed": 0})
		do_new_run({})
		do_enter({"floor": 1, "turn": 0})
		for step in played.steps:
			for _each in step.expect:
				errors.count = 0
				var result = call("do_" + step["call"], step)
				print(JSON.stringify("refused" if errors.count else str(result)))
	OS.remove_logger(errors)
	quit()


func walkable_tiles():
	var tiles = []
	for y in range(3):
		for x in range(6):
			tiles.append(Vector2(x, y))
	return tiles


func room_at(tile):
	return null if tile.x == 2 else int(tile.x > 2)


func has_monster(tile):
	return monsters.has(tile)


func do_seed(step):
	var made = Spawnwright.mulberry32(step["seed"])
	if made != null:
		rng = made
		return rng.state


func do_always(step):
	rng = Always.new()
	rng.value = step.value
	return "ok"


func do_random(_step):
	return int(rng.random() * 4294967296.0)


func do_new_run(_step):
	run = Spawnwright.run_state()
	return "ok"


func do_pick(step):
	var pick = spawns.pick_archetype(step["floor"], rng, options(step))
	if pick != null:
		return "%s %s" % [pick.archetype.id, dashed(pick.fallback)]


func do_pack(step):
	var met = spawns.pick_pack(step["floor"], rng, options(step))
	return "-" if met == null else encounter_text(met)


func do_encounter(step):
	var met = spawns.roll_encounter(step["floor"], rng, options(step))
	if met != null:
		return encounter_text(met)


func do_fill(step):
	var rooms = spawns.fill_floor(step["floor"], rng, options(step))
	var texts = PackedStringArray()
	for room in rooms:
		texts.append(room_text(room))
	return "/".join(texts)


func do_room(step):
	return room_text(spawns.fill_room(step["floor"], rng, options(step)))


func do_guaranteed(step):
	return room_text(spawns.guaranteed(step["floor"], rng, options(step)))


func room_text(room):
	var encounters = PackedStringArray()
	for met in room:
		encounters.append(encounter_text(met))
	return ";".join(encounters)


func do_stat(step):
	var stats = spawns.stats(step.id, step["floor"], step.get("table"))
	if stats:
		return thousandths(stats[step.stat])


func do_enter(step):
	clock = step.turn
	monsters = []
	state = Spawnwright.wanderer_state(step["floor"], step.turn)
	return "ok"


func do_turn(step):
	clock += 1
	var came = spawns.wanderer_turn(self, state, clock, tile_of(step.player), rng, options(step))
	return arrived(came)


func do_spawn(step):
	var given = options(step)
	given["player"] = tile_of(step.get("player"))
	var came = spawns.spawn_wanderer(state, clock, tile_of(step.position), rng, given)
	if came != null:
		return arrived([came])


func do_kill(_step):
	if monsters.pop_front() != null:
		state.alive -= 1
	return int(state.alive)


func do_night(step):
	return play(spawns.start_night(step.night))


func do_resume(step):
	return play(spawns.resume_night(step.saved))


func do_advance(step):
	var due = queue.advance(step.seconds)
	var text = ""
	for entry in due:
		text += "%s %d,%d %s %d;" % [entry.type, entry.x, entry.y, entry.get("group", "-"), thousandths(queue.stats(entry).hp)]
	return text + ("done" if queue.is_done() else "more")


func do_save(_step):
	var night = null if queue == null else queue.save()
	var saved = JSON.parse_string(JSON.stringify({"rng": rng.state, "run": run, "state": state, "night": night}))
	rng = Spawnwright.mulberry32(saved.rng)
	run = saved.run
	state = saved.state
	queue = null if saved.night == null else spawns.resume_night(saved.night)
	return rng.state


func play(started):
	if started != null:
		queue = started
		return "ok"


func options(step):
	var given = {} if step.has("no_run") else {"run": run}
	for key in ["table", "room", "player_level", "required_tags", "excluded_tags"]:
		if step.has(key):
			given[key] = step[key]
	return given


func arrived(came):
	var texts = PackedStringArray()
	for each in came:
		var at = each.position
		monsters.append(at)
		texts.append("%s %s %d,%d %s %s" % [each.id, each.archetype.id, at.x, at.y, dashed(each.fallback), each.message])
	return ";".join(texts)


func encounter_text(met):
	var ids = PackedStringArray()
	for member in met.members:
		ids.append(member.id)
	return "%s %s %s" % [met.pack.id if met.pack else "-", dashed(met.fallback), dashed(",".join(ids))]


func dashed(text):
	return text if text else "-"


func tile_of(pair):
	return null if pair == null else Vector2(pair[0], pair[1])


func thousandths(value):
	return int(floor(value * 1000 + 0.5))
