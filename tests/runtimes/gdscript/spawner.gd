# Plays a night through the addon's node, and prints each event as ../spawner_design.py describes it.
# The arguments are the night, and any files that take the export's place, one each half second.
extends SceneTree

const Spawner = preload("res://addons/spawnwright/spawner.gd")

var spawner := Spawner.new()
var frames := 0


func _initialize():
	spawner.export_path = "res://spawns.json"
	spawner.scenes = {&"bat": scene_of(Node3D.new(), "Flyer")}
	spawner.default_scene = scene_of(Node2D.new(), "Walker")
	spawner.tile_size = Vector2(10, 20)
	spawner.spawned.connect(on_spawned)
	spawner.reloaded.connect(func(): say(["reloaded"]))
	root.add_child(spawner)
	await physics_frame
	spawner.start_night(int(OS.get_cmdline_user_args()[0]))
	replace_the_export(OS.get_cmdline_user_args().slice(1))
	say(["ended", await spawner.night_ended])
	quit()


func _physics_process(_delta):
	frames += 1


func replace_the_export(files):
	for file in files:
		await create_timer(0.5).timeout
		DirAccess.rename_absolute("res://" + file, "res://spawns.json")
		OS.delay_msec(260)


func scene_of(node, title):
	node.set_meta("title", title)
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func on_spawned(enemy: Node, spawn: Spawner.Spawn):
	var at = enemy.position if enemy is Node2D else Vector2(enemy.position.x, enemy.position.z)
	var route = Array(spawn.route).map(func(point): return [point.x, point.y])
	say([spawn.id, enemy.get_meta("title"), spawn.stats.hp, [at.x / 10 - 0.5, at.y / 20 - 0.5], route])
	await create_timer(1.5).timeout
	enemy.position.x += 10
	enemy.queue_free()
	spawner.spawn_children(enemy)


func say(event):
	print(JSON.stringify([snappedf(frames / 60.0, 0.25)] + event))
