class_name SpawnwrightSpawner
extends Node
## Plays the nights of a Spawnwright export: it makes each enemy's scene when its time comes.
##
## If the root of that scene has a method [code]on_spawn(spawn)[/code], it is called before the enemy enters the tree.

## An enemy has entered the tree.
signal spawned(enemy: Node, spawn: Spawn)
## The night's last enemy has come, and all of its enemies have left the tree.
signal night_ended(number: int)
## The export changed on disk and was read again. A night under way goes on with what the new one has yet to spawn.
signal reloaded

const Spawnwright = preload("spawnwright.gd")

const _MSEC_BETWEEN_CHECKS = 250
# Some file systems keep a file's time only to this many seconds.
const _FILE_TIME_STEP = 2

## An export, or the index.json of a folder of them.
@export_file("*.json") var export_path := ""
## The level to take from an index. If empty, the first.
@export var level := ""
## The mode to take from an index. If empty, the first.
@export var mode := ""
## The scene of each archetype, by its id.
@export var scenes: Dictionary[StringName, PackedScene] = {}
## The scene of every archetype that [member scenes] lacks.
@export var default_scene: PackedScene
## Enemies become children of this node. If empty, of the spawner's parent.
@export var container: Node
## The size of a tile in the container. In 3D, y is the size along z.
@export var tile_size := Vector2(64, 64)
## Read the export again when it changes on disk.
@export var reload_on_change := true

## The loaded export, for picks and for its map and towers. Null until one has loaded.
var spawns: Spawnwright
## The night under way, or null.
var night: Spawnwright.NightQueue
## The entries of the index, for a menu: level, level_name, mode, mode_name and file.
var levels: Array[Dictionary] = []
## Rolls each enemy's hp and speed within its archetype's spread.
var rng := RandomNumberGenerator.new()

# The export that the night under way is from.
var _night_source: Spawnwright
var _enemies := []
# The text's hash of each file that the last load read, by path.
var _hashes: Dictionary[String, int] = {}
var _checked_at := 0.0
var _next_check := 0


## One enemy. Places and speeds are in tiles.
class Spawn:
	var id: StringName
	var archetype: Dictionary
	## Its own numbers, such as hp and speed, with the night's hp factor and its spread in them.
	var stats: Dictionary
	## The hp that a hit takes from it: towers (by id), princess and jumps.
	var hits: Dictionary
	## The points to go through. For a flyer, or from a portal without a route, only the start and the goal.
	var route: PackedVector2Array
	## The night's queue entry, with your own keys. A child has its parent's.
	var entry: Dictionary
	## For a child, the enemy that it came from. Otherwise null.
	var parent: Node

	# A child comes from the same export as its parent, whatever has been loaded since.
	var _spawns: Spawnwright
	var _night: Dictionary


func _ready() -> void:
	if export_path and spawns == null:
		load_level(level, mode)


func _process(_delta: float) -> void:
	if reload_on_change and Time.get_ticks_msec() >= _next_check:
		_next_check = Time.get_ticks_msec() + _MSEC_BETWEEN_CHECKS
		if _has_changed():
			_reload()


func _physics_process(delta: float) -> void:
	var playing := night
	if playing == null:
		return
	for entry in playing.advance(delta):
		var spawn := _describe(_night_source, playing.night, entry, entry.type)
		spawn.stats = playing.stats(entry)
		spawn.hits = entry.get("hits", spawn.hits)
		_add(spawn)
		if night != playing:  # a listener has stopped it
			return
	while _enemies and not (is_instance_valid(_enemies.back()) and _enemies.back().is_inside_tree()):
		_enemies.pop_back()
	if playing.is_done() and _enemies.is_empty():
		night = null
		night_ended.emit(int(playing.night.number))


## Loads [member export_path], and stops any night. If it fails, it logs why and keeps what was loaded.
func load_level(level_id := "", mode_id := "") -> bool:
	var watched := _hashes
	if not _load(level_id, mode_id):
		if spawns:
			_hashes = watched
		return false
	level = level_id
	mode = mode_id
	stop_night()
	return true


func night_count() -> int:
	return spawns.data.nights.size() if spawns else 0


## Starts a night, counted from 1, in place of any that is under way.
func start_night(number: int) -> void:
	resume_night({"night": number, "time": 0, "next": 0})


## Goes on from what [code]night.save()[/code] returned. It does not bring back the enemies that had come.
func resume_night(saved: Dictionary) -> void:
	if spawns == null:
		push_error("No export is loaded. Set the spawner's export_path.")
		return
	stop_night()
	night = spawns.resume_night(saved)
	_night_source = spawns


## Spawns no more, and does not emit [signal night_ended]. The enemies that have come stay.
func stop_night() -> void:
	night = null
	_enemies.clear()


## Call this when an enemy is killed, to make its archetype's children where it stands.
func spawn_children(enemy: Node) -> void:
	var killed: Spawn = enemy.get_meta(&"spawnwright_spawn")
	for children: Dictionary in killed.archetype.abilities.children:
		for _each in int(children["count"]):
			var spawn := _describe(killed._spawns, killed._night, killed.entry, children.archetype)
			spawn.parent = enemy
			_add(spawn)


## The centre of a tile, in the container.
func tile_to_position(tile: Vector2) -> Vector2:
	return (tile + Vector2(0.5, 0.5)) * tile_size


func _describe(source: Spawnwright, record: Dictionary, entry: Dictionary, id: String) -> Spawn:
	var spawn := Spawn.new()
	spawn.id = id
	spawn.archetype = source.archetype(id)
	spawn.stats = record.stats[id].duplicate()
	spawn.hits = record.hits[id].duplicate(true)
	spawn.entry = entry
	spawn._spawns = source
	spawn._night = record
	var map: Dictionary = source.data.map
	var points: Array = map.routes[int(entry.route)] if entry.has("route") else [[entry.x, entry.y], map.princess]
	if spawn.archetype.abilities.flies:
		points = [points.front(), points.back()]
	for point: Array in points:
		spawn.route.append(Vector2(point[0], point[1]))
	return spawn


func _add(spawn: Spawn) -> void:
	var scene: PackedScene = scenes[spawn.id] if scenes.get(spawn.id) else default_scene
	if scene == null:
		push_error("There is no scene for '%s'. Add it to the spawner's scenes, or set its default_scene." % spawn.id)
		return
	for stat: String in ["hp", "speed"]:
		var spread: float = spawn.archetype.abilities[stat + "_spread"]
		if spread > 0:
			spawn.stats[stat] *= rng.randf_range(1 - spread, 1 + spread)
	var enemy := scene.instantiate()
	enemy.set_meta(&"spawnwright_spawn", spawn)
	_place(enemy, spawn)
	if enemy.has_method(&"on_spawn"):
		enemy.call(&"on_spawn", spawn)
	_enemies.append(enemy)
	(container if container else get_parent()).add_child(enemy)
	spawned.emit(enemy, spawn)


func _place(enemy: Node, spawn: Spawn) -> void:
	var start := tile_to_position(spawn.route[0])
	if enemy is Node2D:
		enemy.set(&"position", (spawn.parent as Node2D).position if spawn.parent is Node2D else start)
	elif enemy is Node3D:
		var on_ground := Vector3(start.x, (enemy as Node3D).position.y, start.y)
		enemy.set(&"position", (spawn.parent as Node3D).position if spawn.parent is Node3D else on_ground)


func _load(level_id: String, mode_id: String) -> bool:
	_hashes = {}
	_checked_at = Time.get_unix_time_from_system()
	var parsed := _read(export_path)
	var index: Array[Dictionary] = []
	if not parsed.has("kind"):
		index.assign(parsed.get("files", []))
	if index:
		var chosen := index.filter(
			func(each: Dictionary) -> bool: return level_id in ["", each.level] and mode_id in ["", each.mode]
		)
		if chosen.is_empty():
			push_error("%s has no level '%s' in mode '%s'." % [export_path, level_id, mode_id])
			return false
		parsed = _read(export_path.get_base_dir().path_join(chosen[0].file))
	if parsed.is_empty():
		return false
	var loaded := Spawnwright.new(parsed)
	if loaded.data.is_empty():
		return false
	spawns = loaded
	levels = index
	return true


func _read(path: String) -> Dictionary:
	var text := FileAccess.get_file_as_string(path)
	_hashes[path] = text.hash()
	var json := JSON.new()
	if json.parse(text) == OK and json.data is Dictionary and json.data:
		return json.data
	var cause := "it is not an export or an index of exports" if FileAccess.file_exists(path) else "there is no such file"
	push_error("Cannot load %s: %s." % [path, cause])
	return {}


# A file's time only says whether to look: two saves may have the same one.
func _has_changed() -> bool:
	var since := _checked_at - _FILE_TIME_STEP
	_checked_at = Time.get_unix_time_from_system()
	for path in _hashes:
		if FileAccess.file_exists(path) and FileAccess.get_modified_time(path) >= since:
			if FileAccess.get_file_as_string(path).hash() != _hashes[path]:
				return true
	return false


func _reload() -> void:
	if not _load(level, mode):
		return
	# A night that the export no longer has is played to its end as it was.
	if night and night.night.number <= night_count():
		var old := night
		night = spawns.start_night(int(old.night.number))
		_night_source = spawns
		if old.time > 0 or old.handed_out > 0:
			night.advance(old.time)
	reloaded.emit()
