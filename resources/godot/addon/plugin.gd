@tool
extends EditorPlugin
## Godot ships every JSON file in a project. The game needs only the export, so Spawnwright's project files stay out.

var _filter := ProjectFileFilter.new()


class ProjectFileFilter:
	extends EditorExportPlugin

	func _get_name() -> String:
		return "Spawnwright"

	func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
		if path.to_lower().ends_with(".spawn.json"):
			skip()


func _enter_tree() -> void:
	add_export_plugin(_filter)


func _exit_tree() -> void:
	remove_export_plugin(_filter)
