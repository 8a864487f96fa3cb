class_name CurtainfirePattern
extends Node2D
## Fires a pattern from your own scene, at your own nodes.
##
## The pattern turns and scales with this node, and its bullets fly on by themselves. They aim at
## and hit each [Node2D] in [member target_group]. A target may have a [code]hit_radius[/code] of
## its own, or a [code]hit_box[/code] that is a [Vector2]. Bullets pass through one whose
## [code]is_invulnerable[/code] is true.

## A bullet has struck a target. The event has its [code]damage[/code], [code]tags[/code] and
## [code]position[/code].
signal hit(target: Node2D, event: Dictionary)
## A bullet has come within [member graze_radius] of a target.
signal grazed(target: Node2D, event: Dictionary)
signal fired(muzzle: Vector2, count: int)
## The pattern asks for a sound or a shake.
signal cue(cue_name: String, cue_position: Vector2)
## The pattern has nothing left to fire. Its bullets fly on.
signal ended
## The file has changed, and has been loaded again.
signal reloaded
## The file could not be read, or has no such pattern or parameter.
signal failed(message: String)

const Playback := preload("playback.gd")

## A pattern that the editor has saved or exported, or an exported level. It is read as the node
## gets ready.
@export_file("*.ron") var file := ""
## The Name of one of the file's patterns. Empty means the first.
@export var pattern := ""
@export var autostart := true
## Whether a pattern that ends starts again.
@export var repeats := false
## Swaps left and right in the pattern.
@export var mirrored := false
## Values for the pattern's parameters, by name. While it plays, use [method set_parameter].
@export var parameters := {}
@export_enum("Easy", "Normal", "Hard", "Lunatic") var difficulty := 1
## Chooses the random numbers.
@export var random_seed := 1
## Whether a debug build loads the file again when it changes.
@export var hot_reload := true

@export_group("Targets")
## Whether it is the player's weapon. Its shots are then fainter, and with no target go up.
@export var is_weapon := false
@export var target_group := &"players"
## The radius of a target that has no shape of its own.
@export_range(0.0, 200.0, 0.5, "or_greater", "suffix:px") var target_radius := 3.0
@export_range(0.0, 200.0, 0.5, "or_greater", "suffix:px") var graze_radius := 0.0

## The bullets as they fly, in global coordinates. It is null if the file could not be read.
var world: CurtainfireWorld:
	get:
		return _playback.world

var _playback := Playback.new()
var _canvas := CurtainfireCanvas.new()
var _muzzle := -1
## For the instance id of each target, the id of its guest and the shape that this has.
var _targets: Dictionary = {}
var _is_firing := false
var _is_released := false


func _init() -> void:
	add_child(_canvas, false, INTERNAL_MODE_BACK)
	_canvas.top_level = true
	_playback.reloaded.connect(_on_reloaded)
	_playback.failed.connect(failed.emit)


func _ready() -> void:
	_playback.open(file, true, random_seed, difficulty)
	_add_muzzle()
	if autostart:
		start()


func _process(delta: float) -> void:
	if not world:
		return
	if hot_reload:
		_playback.poll(delta)
	for _step in _playback.advance(delta):
		step()
	_canvas.show_world(world, _screen_area(), _playback.blend(), CurtainfireCanvas.BULLETS)
	if _is_released and world.standing().bullet_count == 0:
		queue_free()


## Starts the pattern from its beginning.
func start() -> void:
	if not world:
		return
	stop()
	var names := _playback.file.pattern_names()
	var chosen := names[0] if pattern.is_empty() and not names.is_empty() else pattern
	_is_firing = world.start_pattern(_muzzle, chosen)
	if not _is_firing:
		_playback.fail('%s has no pattern called "%s", only %s' % [file, chosen, names])


## Stops firing. The bullets fly on.
func stop() -> void:
	_is_firing = false
	if world:
		world.stop_patterns(_muzzle)


func is_firing() -> bool:
	return _is_firing


## Removes all of its bullets.
func clear() -> void:
	if world:
		world.clear_bullets(is_weapon, Vector2.ZERO, INF)


## Stops firing, leaves its parent, and frees itself once its last bullet is gone. Call it before
## you free an enemy, or the bullets go with that.
func release() -> void:
	stop()
	_is_released = true
	if get_parent().get_parent():
		reparent.call_deferred(get_parent().get_parent())


func set_parameter(parameter: String, value: float) -> void:
	parameters = parameters.merged({parameter: value}, true)
	if world and not world.set_parameter(parameter, value):
		var names := _playback.file.parameter_names()
		_playback.fail('%s has no parameter called "%s", only %s' % [file, parameter, names])


## Plays one frame, and emits its signals.
func step() -> void:
	world.set_field(_screen_area())
	world.replace_guest(
		_muzzle, _describe_muzzle().merged({position = world.actor(_muzzle).position})
	)
	world.move_guest(_muzzle, global_position)
	_follow_targets()
	world.step(0, Vector2.ZERO)
	_playback.tell_problems()
	for event: Dictionary in world.events():
		_emit(event)


func _emit(event: Dictionary) -> void:
	match event.kind:
		"GuestHit", "Grazed":
			var target := _target_of(event.id)
			if target:
				(hit if event.kind == "GuestHit" else grazed).emit(target, event)
		"Fired":
			fired.emit(event.position, event.amount)
		"Cue":
			cue.emit(event.name, event.position)
		"PatternsEnded":
			if repeats and _is_firing:
				start()
			else:
				_is_firing = false
			ended.emit()


func _describe_muzzle() -> Dictionary:
	# A flipped node has a negative scale, and its x axis may point the other way.
	var is_flipped := global_transform.determinant() < 0
	return {
		is_players = is_weapon,
		turn = rad_to_deg(Vector2.DOWN.angle_to(global_transform.y)),
		scale = global_transform.y.length(),
		is_mirrored = mirrored != is_flipped,
	}


func _add_muzzle() -> void:
	if not world:
		return
	_targets.clear()
	_muzzle = world.add_guest(_describe_muzzle().merged({position = global_position}))
	for parameter: String in parameters:
		set_parameter(parameter, parameters[parameter])


func _follow_targets() -> void:
	var gone := _targets.duplicate()
	for node in get_tree().get_nodes_in_group(target_group):
		if node is Node2D and not node.is_queued_for_deletion():
			gone.erase(node.get_instance_id())
			_follow(node)
	for key: int in gone:
		world.remove(gone[key].id)
		_targets.erase(key)


func _follow(node: Node2D) -> void:
	var shape := {is_players = not is_weapon, graze_radius = graze_radius}
	shape.hit_radius = node.get("hit_radius") if "hit_radius" in node else target_radius
	if "hit_box" in node:
		shape.hit_box = node.get("hit_box")
	var key := node.get_instance_id()
	var placed := shape.merged({position = node.global_position})
	if key not in _targets:
		_targets[key] = {id = world.add_guest(placed), shape = shape}
	var target: Dictionary = _targets[key]
	if target.shape != shape:
		target.shape = shape
		world.replace_guest(target.id, placed)
	world.move_guest(target.id, node.global_position)
	if node.get("is_invulnerable"):
		world.protect_guest(target.id, 1)


func _target_of(id: int) -> Node2D:
	for key: int in _targets:
		if _targets[key].id == id:
			return instance_from_id(key) as Node2D
	return null


func _screen_area() -> Rect2:
	return get_canvas_transform().affine_inverse() * get_viewport_rect()


func _on_reloaded(has_restarted: bool) -> void:
	if has_restarted:
		_add_muzzle()
		if _is_firing:
			start()
	reloaded.emit()
