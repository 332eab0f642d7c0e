extends Node2D
## Walks its route, in its archetype's colour and size.

signal killed
signal leaked

const Spawner = preload("res://addons/spawnwright/spawner.gd")
const Board = preload("res://board.gd")

var spawn: Spawner.Spawn
var hp := 0.0
## The tiles that it has yet to reach.
var way := PackedVector2Array()

var _slow := 1.0
var _slow_left := 0.0
var _poison := 0.0
var _poison_left := 0.0


## The spawner calls this.
func on_spawn(given: Spawner.Spawn) -> void:
	spawn = given
	hp = spawn.stats.hp
	way = spawn.route.duplicate()
	if spawn.parent:
		way = spawn.parent.way.duplicate()
		position += Vector2(randf_range(-12, 12), randf_range(-12, 12))


func hit(kind: Dictionary) -> void:
	if kind.slow_time > 0:
		_slow = kind.slow
		_slow_left = kind.slow_time
	if kind.poison_time > 0:
		_poison = kind.poison
		_poison_left = kind.poison_time
	_hurt(spawn.hits.towers[kind.id])


func can_be_hit_by(kind: Dictionary) -> bool:
	return spawn.hits.towers.get(kind.id) != null and not is_queued_for_deletion()


func _physics_process(delta: float) -> void:
	_slow_left -= delta
	_poison_left -= delta
	hp = minf(spawn.stats.hp, hp + spawn.archetype.abilities.regen * delta)
	_hurt(_poison * delta if _poison_left > 0 else 0.0)
	var step: float = spawn.stats.speed * Board.TILE * delta * (_slow if _slow_left > 0 else 1.0)
	while way and step >= position.distance_to(Board.centre_of(way[0])):
		step -= position.distance_to(Board.centre_of(way[0]))
		position = Board.centre_of(way[0])
		way.remove_at(0)
	if way:
		position = position.move_toward(Board.centre_of(way[0]), step)
	else:
		_leave(leaked)
	queue_redraw()


func _hurt(amount: float) -> void:
	hp -= amount
	if hp <= 0:
		_leave(killed)


func _leave(how: Signal) -> void:
	if not is_queued_for_deletion():
		queue_free()
		how.emit()


func _draw() -> void:
	var radius: float = spawn.stats.size * Board.TILE
	draw_circle(Vector2.ZERO, radius + 2, Color.SKY_BLUE if _slow_left > 0 else Color.BLACK, true, -1, true)
	draw_circle(Vector2.ZERO, radius, Color(spawn.archetype.colour), true, -1, true)
	var initial := String(spawn.id).left(1).to_upper()
	draw_string(ThemeDB.fallback_font, Vector2(-20, 5), initial, HORIZONTAL_ALIGNMENT_CENTER, 40, 14, Color.BLACK)
	if hp < spawn.stats.hp:
		draw_rect(Rect2(-14, -radius - 9, 28, 4), Color.BLACK)
		draw_rect(Rect2(-14, -radius - 9, 28 * maxf(hp, 0) / spawn.stats.hp, 4), Color.PALE_GREEN)
