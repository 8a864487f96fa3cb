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
## A volley has left its muzzle.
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

## A pattern that the editor has saved or exported, or an exported level.
@export_file("*.ron") var file := "":
	set(value):
		file = value
		if is_node_ready():
			_open()
## The Name of one of the file's patterns. Empty means the first.
@export var pattern := ""
## Whether it fires as soon as it has read its file.
@export var autostart := true
## Whether a pattern that ends starts again.
@export var repeats := false
## Swaps left and right in the pattern.
@export var mirrored := false
## Values for the pattern's parameters, by name. While it plays, use [method set_parameter].
@export var parameters := {}
## It takes effect as the file is read.
@export_enum("Easy", "Normal", "Hard", "Lunatic") var difficulty := 1
## Chooses the random numbers. With 0, each node has its own.
@export var random_seed := 0
## How far beyond the screen it still fires, and its bullets live.
@export_range(0.0, 2000.0, 1.0, "or_greater", "suffix:px") var margin := 200.0
## Whether a debug build loads the file again when it changes.
@export var hot_reload := true
## Whether it is the player's weapon. Its shots are then fainter, and with no target go up.
@export var is_weapon := false
## The group whose nodes it aims at and hits. Empty means "players", or for a weapon "enemies".
@export var target_group := &""
## The radius of a target that has no shape of its own.
@export_range(0.0, 200.0, 0.5, "or_greater", "suffix:px") var target_radius := 3.0
## Above 0, a bullet that comes this near to a target emits [signal grazed].
@export_range(0.0, 200.0, 0.5, "or_greater", "suffix:px") var graze_radius := 0.0

## The bullets as they fly, in global coordinates. It is null if the file could not be read.
var world: CurtainfireWorld:
	get:
		return _playback.world

var _playback := Playback.new(self, true)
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
	_open()


func _process(delta: float) -> void:
	if hot_reload:
		_playback.poll(delta)
	if not world:
		return
	for _step in _playback.advance(delta):
		step()
	# The canvas is at the top level, so that it keeps still. That also cuts it off from these.
	_canvas.z_index = CurtainfireCanvas.z_index_of(self)
	_canvas.modulate = CurtainfireCanvas.tint_of(self)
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


## Whether it has been started, and has neither ended nor been stopped.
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
	if not world:
		queue_free()
		return
	z_index = CurtainfireCanvas.z_index_of(self)
	z_as_relative = false
	var scene := get_tree().current_scene
	var keeper: Node = get_canvas_layer_node()
	if not keeper:
		keeper = scene if scene and scene.get_viewport() == get_viewport() else get_viewport()
	reparent(keeper)


## Sets one of the pattern's parameters, from the next step on.
func set_parameter(parameter: String, value: float) -> void:
	parameters = parameters.merged({parameter: value}, true)
	if world and not world.set_parameter(parameter, value):
		var names := ", ".join(_playback.file.parameter_names())
		var known := "none" if names.is_empty() else names
		_playback.fail('%s has no parameter called "%s". It has %s.' % [file, parameter, known])


## Plays one frame, and emits its signals.
func step() -> void:
	world.set_field(_screen_area().grow(margin))
	world.replace_guest(
		_muzzle, _describe_muzzle().merged({position = world.actor(_muzzle).position})
	)
	world.move_guest(_muzzle, global_position)
	_follow_targets()
	world.step(0, Vector2.ZERO)
	_playback.tell_problems()
	for event: Dictionary in world.events():
		_emit(event)


func _open() -> void:
	_is_firing = false
	_playback.open(file, random_seed if random_seed != 0 else randi(), difficulty)
	_add_muzzle()
	if autostart:
		start()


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
	var usual_group := &"enemies" if is_weapon else &"players"
	for node in get_tree().get_nodes_in_group(target_group if target_group else usual_group):
		if node is Node2D and not node.is_queued_for_deletion() and not node.is_ancestor_of(self):
			gone.erase(node.get_instance_id())
			_follow(node)
	for key: int in gone:
		world.remove(gone[key].id)
		_targets.erase(key)


func _follow(node: Node2D) -> void:
	var shape := {is_players = not is_weapon, graze_radius = graze_radius}
	shape.hit_radius = node.get("hit_radius") if "hit_radius" in node else target_radius
	var key := node.get_instance_id()
	if node.get("hit_box") is Vector2:
		shape.hit_box = node.get("hit_box")
	elif "hit_box" in node and key not in _targets:
		push_warning(
			"%s: the hit_box of %s is not a Vector2, so it is a circle." % [name, node.name]
		)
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
		var is_first_world := _muzzle == -1
		_add_muzzle()
		if _is_firing or (autostart and is_first_world):
			start()
	reloaded.emit()
