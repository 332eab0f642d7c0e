# ../game.py in GDScript, written from docs/runtimes.md. It plays twice, once through a saved game on every tick.
extends SceneTree

const Spawnwright = preload("res://spawnwright.gd")


class Halls:
	func walkable_tiles():
		var tiles = []
		for x in range(12):
			tiles.append(Vector2i(x, 0))
		return tiles

	func room_at(tile):
		return tile.x / 4

	func has_monster(_tile):
		return false


func _init():
	print(JSON.stringify(play(false)))
	print(JSON.stringify(play(true)))
	quit()


func play(saving):
	var spawns = Spawnwright.new(JSON.parse_string(FileAccess.get_file_as_string("res://spawns.json")))
	var rng = Spawnwright.mulberry32(7)
	var run = Spawnwright.run_state()
	var events = []
	for depth in [1, 2, 3]:
		for room in spawns.fill_floor(depth, rng, {"run": run, "player_level": depth}):
			for encounter in room:
				for member in encounter.members:
					events.append(["room", member.id, spawns.stats(member.id, depth).hp])
		var entered = depth * 1000
		var state = Spawnwright.wanderer_state(depth, entered)
		var night = spawns.start_night(depth)
		for turn in range(entered + 1, entered + 101):
			var options = {"run": run, "player_level": depth}
			for came in spawns.wanderer_turn(Halls.new(), state, turn, Vector2i(0, 0), rng, options):
				events.append(["wanderer", came.archetype.id, turn])
				state.alive -= 1
			for entry in night.advance(0.1):
				events.append(["night", entry.type, night.stats(entry).hp])
			if saving:
				var saved = JSON.parse_string(JSON.stringify({"rng": rng.state, "run": run, "state": state, "night": night.save()}))
				rng = Spawnwright.mulberry32(saved.rng)
				run = saved.run
				state = saved.state
				night = spawns.resume_night(saved.night)
	return events
