# The scene that the manual tells its reader to make, with example.gd on the root. It plays for ten seconds.
extends SceneTree


func _initialize():
	var spawner := SpawnwrightSpawner.new()
	spawner.name = "SpawnwrightSpawner"
	spawner.export_path = "res://spawns/index.json"
	var enemy := Node2D.new()
	spawner.default_scene = PackedScene.new()
	spawner.default_scene.pack(enemy)
	enemy.free()
	var scene := Node2D.new()
	scene.set_script(load("res://example.gd"))
	scene.add_child(spawner)
	root.add_child(scene)
	await create_timer(10).timeout
	quit()
