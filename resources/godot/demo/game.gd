extends Node
## A small tower defence that shows the spawner at work. Every number in it comes from the export.

const Spawner = preload("res://addons/spawnwright/spawner.gd")
const Board = preload("res://board.gd")
const Enemy = preload("res://enemy.gd")
const Tower = preload("res://tower.gd")

const BOARD_AREA = Rect2(24, 54, 1008, 624)

var gold := 0.0
var hearts := 0.0

# To play the night again from its start.
var _hearts_before := 0.0
var _earned := 0.0

@onready var spawner: Spawner = $Spawner
@onready var board: Board = $Board
@onready var _level_box: OptionButton = $Bar/Level
@onready var _night_box: SpinBox = $Bar/Night
@onready var _start_button: Button = $Bar/Start
@onready var _kind_box: OptionButton = $Bar/Kind
@onready var _purse: Label = $Bar/Purse
@onready var _news: Label = $News


func _ready() -> void:
	_begin_level()


func _process(_delta: float) -> void:
	_purse.text = "Gold %d     Hearts %d" % [gold, hearts]
	_start_button.disabled = spawner.night != null or spawner.night_count() == 0
	_night_box.editable = spawner.night == null


func _unhandled_input(event: InputEvent) -> void:
	var click := board.make_input_local(event) as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_build(Vector2i((click.position / Board.TILE).floor()))


func _begin_level() -> void:
	if spawner.night_count() == 0:
		_news.text = "There are no nights to play. Export a tower defence to the folder spawns/."
		return
	_clear($Board/Enemies)
	_clear($Board/Towers)
	_show_export()
	gold = spawner.spawns.data.siege.starting_gold
	hearts = spawner.spawns.data.siege.hearts
	_night_box.value = 1
	_news.text = "Click a plot to build the chosen tower, or a tower to upgrade it. Then start the night."


func _show_export() -> void:
	var data: Dictionary = spawner.spawns.data
	board.show_map(data.map, BOARD_AREA)
	_night_box.max_value = spawner.night_count()
	_level_box.clear()
	for each in spawner.levels:
		_level_box.add_item("%s, %s" % [each.level_name, each.mode_name])
		if each.level == data.level and each.mode == data.mode:
			_level_box.select(_level_box.item_count - 1)
	_level_box.visible = spawner.levels.size() > 1
	_kind_box.clear()
	for kind: Dictionary in data.towers:
		if not kind.upgrade_only:
			_kind_box.add_item("")
			_kind_box.set_item_metadata(-1, kind.id)
	for tower: Tower in $Board/Towers.get_children():
		tower.kind = _kind(tower.kind.id)
		if tower.kind.is_empty() or not board.can_build_on(tower.tile):
			tower.free()
	_show_prices()


func _show_prices() -> void:
	for index in _kind_box.item_count:
		var kind := _kind(_kind_box.get_item_metadata(index))
		_kind_box.set_item_text(index, "%s: %d gold" % [kind.name if kind.name else kind.id, _price(kind)])


func _price(kind: Dictionary) -> float:
	var standing := $Board/Towers.get_children().filter(
		func(tower: Tower) -> bool: return tower.kind.id == kind.id and not tower.is_queued_for_deletion()
	)
	return kind.cost + kind.cost_step * standing.size()


func _kind(id: Variant) -> Dictionary:
	for kind: Dictionary in spawner.spawns.data.towers:
		if kind.id == id:
			return kind
	return {}


func _build(tile: Vector2i) -> void:
	if _kind_box.item_count == 0 or not board.can_build_on(tile):
		return
	var id: Variant = _kind_box.get_selected_metadata()
	var old: Tower = null
	for tower: Tower in $Board/Towers.get_children():
		if tower.tile == tile:
			old = tower
			id = tower.kind.upgrades_to[0] if tower.kind.upgrades_to is Array else tower.kind.upgrades_to
	var kind := _kind(id)
	if kind.is_empty():
		_news.text = "That tower has no upgrade."
	elif _price(kind) > gold:
		_news.text = "That costs %d gold." % _price(kind)
	else:
		gold -= _price(kind)
		if old:
			old.free()
		$Board/Towers.add_child(Tower.new(kind, tile, $Board/Enemies))
		_show_prices()


func _start_night() -> void:
	if hearts <= 0 or not spawner.spawns.data.siege.hearts_carry:
		hearts = spawner.spawns.data.siege.hearts
	_hearts_before = hearts
	_earned = 0
	spawner.start_night(int(_night_box.value))
	_news.text = "Night %d. %s" % [_night_box.value, spawner.night.night.name]


func _on_spawned(enemy: Enemy, spawn: Spawner.Spawn) -> void:
	if spawn.parent == null and not spawn.entry.has("route") and not spawn.archetype.abilities.flies:
		enemy.way = board.shortest_way(spawn.route[0], spawn.route[1])
	enemy.killed.connect(_on_killed.bind(enemy))
	enemy.leaked.connect(_on_leaked.bind(enemy))


func _on_killed(enemy: Enemy) -> void:
	gold += enemy.spawn.stats.gold
	_earned += enemy.spawn.stats.gold
	spawner.spawn_children(enemy)


func _on_leaked(enemy: Enemy) -> void:
	hearts = maxf(0, hearts - enemy.spawn.archetype.abilities.leak_cost)
	if hearts == 0:
		spawner.stop_night()
		_clear($Board/Enemies)
		_news.text = "Night %d is lost. Build more, and try it again." % _night_box.value


func _on_night_ended(number: int) -> void:
	if number <= spawner.night_count():
		gold += spawner.spawns.data.nights[number - 1].bonus
	_night_box.value = number + 1
	_news.text = "Night %d is won." % number


func _on_level_chosen(index: int) -> void:
	if spawner.load_level(spawner.levels[index].level, spawner.levels[index].mode):
		_begin_level()


# The spawner would go on from the same second. A designer wants to see the whole of the changed night.
func _on_reloaded() -> void:
	if spawner.night_count() == 0 or board.is_blank():
		spawner.stop_night()
		_begin_level()
		return
	_show_export()
	_news.text = "The export has changed."
	if spawner.night:
		_clear($Board/Enemies)
		gold = maxf(0, gold - _earned)
		hearts = _hearts_before
		_start_night()
		_news.text = "The export has changed, so night %d starts again." % _night_box.value


func _clear(holder: Node) -> void:
	for child in holder.get_children():
		child.set_physics_process(false)
		child.queue_free()
