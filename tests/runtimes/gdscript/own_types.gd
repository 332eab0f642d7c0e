# Makes the same picks twice: with Strings and a random() method, then with StringNames and Godot's generator.
extends SceneTree

const Spawnwright = preload("res://spawnwright.gd")


class Wrapped:
	var inner

	func random():
		return inner.randf()


func _init():
	var wrapped = Wrapped.new()
	wrapped.inner = seeded()
	play(wrapped, func(text): return text)
	play(seeded(), func(text): return StringName(text))
	quit()


func seeded():
	var rng = RandomNumberGenerator.new()
	rng.seed = 7
	return rng


func play(rng, word):
	var spawns = Spawnwright.new(JSON.parse_string(FileAccess.get_file_as_string("res://spawns.json")))
	var results = [spawns.archetype(word.call("rat")).id, spawns.stats(word.call("rat"), 1, word.call("list"))]
	var choices = [["table", "deck"], ["room", "den"], ["required_tags", "beast"], ["excluded_tags", "beast"]]
	for choice in choices:
		var options = {word.call(choice[0]): word.call(choice[1]), word.call("run"): Spawnwright.run_state()}
		for _each in 20:
			results.append(spawns.roll_encounter(2, rng, options).members.map(func(member): return member.id))
	assert(spawns.last_error == "")
	print(JSON.stringify(results))
