extends Node2D
## The level's map.

const TILE = 48
const COLOURS = {".": Color("4c6b45"), "#": Color("27362c"), "=": Color("a8936a"), "+": Color("5d7f55")}

var _map := {}
var _ways := AStarGrid2D.new()


static func centre_of(tile: Vector2) -> Vector2:
	return (tile + Vector2(0.5, 0.5)) * TILE


func show_map(map: Dictionary, area: Rect2) -> void:
	_map = map
	var size := Vector2(map.width, map.height) * TILE
	scale = Vector2.ONE * minf(area.size.x / size.x, area.size.y / size.y)
	position = area.get_center() - size * scale / 2
	_ways.region = Rect2i(0, 0, map.width, map.height)
	_ways.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	_ways.update()
	for y in int(map.height):
		for x in int(map.width):
			_ways.set_point_solid(Vector2i(x, y), map.terrain[y][x] in "#+")
	queue_redraw()


func is_blank() -> bool:
	return _map.is_empty()


func can_build_on(tile: Vector2i) -> bool:
	return _ways.region.has_point(tile) and _map.terrain[tile.y][tile.x] in ".+"


## For an enemy that has no route. It goes round rock, but not round towers.
func shortest_way(from: Vector2, to: Vector2) -> PackedVector2Array:
	return _ways.get_point_path(from, to)


func _draw() -> void:
	if is_blank():
		return
	for y in int(_map.height):
		for x in int(_map.width):
			var ground: String = _map.terrain[y][x]
			var square := Rect2(x * TILE, y * TILE, TILE, TILE)
			draw_rect(square, COLOURS[ground].darkened(0.04 * ((x + y) % 2)))
			if ground == "+":
				draw_rect(square.grow(-6), Color(1, 1, 1, 0.35), false, 2)
	for route: Variant in _map.get("routes", []):
		if route != null:
			_draw_route(route)
	for portal: Array in _map.portals:
		draw_circle(centre_of(Vector2(portal[0], portal[1])), 19, Color("5b3a8c"), false, 5, true)
	draw_set_transform(centre_of(Vector2(_map.princess[0], _map.princess[1])))
	draw_rect(Rect2(-18, -8, 36, 27), Color("ece6d8"))
	for left: int in [-18, -4, 10]:
		draw_rect(Rect2(left, -17, 8, 9), Color("ece6d8"))
	draw_rect(Rect2(-6, 3, 12, 16), Color("6b4a2b"))


func _draw_route(route: Array) -> void:
	var points := PackedVector2Array()
	for point: Array in route:
		points.append(centre_of(Vector2(point[0], point[1])))
	if points.size() > 1:
		draw_polyline(points, COLOURS["="], 12)
