extends Node2D
## A twin-stick duel between two plain nodes, each with a pattern.

const SPEED_PX_PER_SECOND := 240.0

var _seconds := 0.0
var _hits_taken := 0
var _damage_dealt := 0.0

@onready var _ship: Node2D = $Ship
@onready var _gun: CurtainfirePattern = $Ship/Gun


func _ready() -> void:
	$Boss/Spell.hit.connect(_on_ship_hit)
	_gun.hit.connect(_on_boss_hit)


func _process(delta: float) -> void:
	_seconds += delta
	$Boss.position.x = 270 + 120 * sin(_seconds * 0.6)
	var steering := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	_ship.position += steering * SPEED_PX_PER_SECOND * delta
	_ship.position = _ship.position.clamp(Vector2.ZERO, get_viewport_rect().size)
	# The ship and its weapon were both drawn pointing up.
	_ship.rotation = Vector2.UP.angle_to(get_global_mouse_position() - _ship.position)
	if not Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		_gun.stop()
	elif not _gun.is_firing():
		_gun.start()
	var help := "Arrows move, and the mouse aims and fires.\n"
	$Text.text = help + "Hits taken %d   Damage dealt %d" % [_hits_taken, _damage_dealt]
	if Input.is_action_just_pressed("ui_cancel"):
		get_tree().change_scene_to_file("res://demo/menu.tscn")


func _on_ship_hit(_target: Node2D, _event: Dictionary) -> void:
	_hits_taken += 1


func _on_boss_hit(_target: Node2D, event: Dictionary) -> void:
	_damage_dealt += event.damage
