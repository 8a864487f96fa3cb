extends Control
## A whole level, with a line of text. Open its file in Curtainfire, and each save shows here.

var _notice := "Arrows move, X fires, C bombs, Shift slows."

@onready var _level: CurtainfireLevel = $Level


func _ready() -> void:
	_level.finished.connect(_tell.bind("Finished. Enter plays again."))
	_level.lost.connect(_tell.bind("Game over. Enter plays again."))
	_level.reloaded.connect(_tell.bind("Reloaded."))
	_level.failed.connect(_tell)


func _process(_delta: float) -> void:
	if _level.world:
		var standing := _level.world.standing()
		$Text.text = "Lives {lives}   Bombs {bombs}   Score {score}\n".format(standing) + _notice
	if Input.is_action_just_pressed("ui_accept") and not _level.playing:
		_tell("")
		_level.restart()
	if Input.is_action_just_pressed("ui_cancel"):
		get_tree().change_scene_to_file("res://demo/menu.tscn")


func _tell(notice: String) -> void:
	_notice = notice
