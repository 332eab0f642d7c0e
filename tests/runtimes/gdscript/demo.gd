# Plays the demo game by its own controls. Each argument is a step, and each event is printed as a line of JSON.
extends SceneTree

var game


func _initialize():
	root.size = Vector2i(1056, 720)
	game = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(game)
	await process_frame
	game.spawner.spawned.connect(func(_enemy, spawn): print(JSON.stringify(spawn.id)))
	for step in OS.get_cmdline_user_args():
		var words = step.split(" ")
		await callv("do_" + words[0], Array(words.slice(1)))
		await process_frame
	quit()


func do_build(x, y):
	click(game.board.to_global(game.spawner.tile_to_position(Vector2(int(x), int(y)))))


func do_level(index):
	game.get_node("Bar/Level").item_selected.emit(int(index))


func do_start(number):
	game.get_node("Bar/Night").value = int(number)
	click(game.get_node("Bar/Start").get_global_rect().get_center())


func do_replace(file):
	DirAccess.rename_absolute("res://changed/" + file, "res://spawns/" + file)
	OS.delay_msec(260)


func do_finish():
	while game.spawner.night:
		await physics_frame
	await process_frame
	print(JSON.stringify([game.get_node("News").text, game.gold, game.hearts]))


func click(at):
	for pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.position = at
		event.pressed = pressed
		root.push_input(event, true)
