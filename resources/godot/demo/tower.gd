extends Node2D
## Hits the oldest enemy in its range, at once. It has splash, slow and poison, but no shots that fly and no chains.

const Board = preload("res://board.gd")
const Enemy = preload("res://enemy.gd")

const FLASH_SECONDS = 0.12

## One of the export's towers.
var kind: Dictionary
var tile: Vector2i

var _enemies: Node
var _since_shot := INF
var _aim := Vector2.ZERO


func _init(of_kind: Dictionary, on_tile: Vector2i, enemies: Node) -> void:
	kind = of_kind
	tile = on_tile
	position = Board.centre_of(tile)
	_enemies = enemies


func _physics_process(delta: float) -> void:
	_since_shot += delta
	queue_redraw()
	if _since_shot < kind.cooldown:
		return
	var in_range := _within(position, kind.range)
	if in_range:
		_since_shot = 0
		_aim = in_range[0].position - position
		for enemy: Enemy in _within(in_range[0].position, kind.splash) if kind.splash > 0 else in_range.slice(0, 1):
			enemy.hit(kind)


func _within(centre: Vector2, tiles: float) -> Array[Enemy]:
	var found: Array[Enemy] = []
	for enemy: Enemy in _enemies.get_children():
		if enemy.can_be_hit_by(kind) and enemy.position.distance_to(centre) <= tiles * Board.TILE:
			found.append(enemy)
	return found


func _draw() -> void:
	var colour := Color(kind.colour)
	draw_rect(Rect2(-18, -18, 36, 36), Color("22252b"))
	draw_circle(Vector2.ZERO, 15 if kind.upgrade_only else 11, colour, true, -1, true)
	draw_line(Vector2.ZERO, (_aim.normalized() if _aim else Vector2.UP) * 21, Color.WHITE_SMOKE, 4, true)
	if _since_shot < FLASH_SECONDS:
		draw_line(Vector2.ZERO, _aim, colour, 3, true)
		draw_circle(_aim, kind.splash * Board.TILE, Color(colour, 0.3))
