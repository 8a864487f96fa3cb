extends Control
## Chooses a demo.


func _ready() -> void:
	$Choices/Level.pressed.connect(_open.bind("res://demo/level.tscn"))
	$Choices/OwnScene.pressed.connect(_open.bind("res://demo/own_scene.tscn"))
	$Choices/Level.grab_focus()


func _open(scene: String) -> void:
	get_tree().change_scene_to_file(scene)
