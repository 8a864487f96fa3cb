class_name CurtainfireLevel
extends Control
## Plays a whole level, with its player, its enemies and its art, as large as it fits in this
## control.
##
## Arrows move, X fires, Z jumps, C bombs, V dashes and Shift slows. To change one, add an action to
## the Input Map: [code]left[/code], [code]right[/code], [code]up[/code], [code]down[/code],
## [code]fire[/code], [code]jump[/code], [code]bomb[/code], [code]dash[/code] or [code]focus[/code].

## Every event of every step, as [method CurtainfireWorld.events] gives it.
signal event_happened(event: Dictionary)
## A bullet, an enemy or a hazard has hurt the player.
signal player_hit(event: Dictionary)
## The event's [code]amount[/code] is the score.
signal enemy_destroyed(event: Dictionary)
## A pickup gave the [code]amount[/code] of the [code]name[/code], such as "score".
signal collected(event: Dictionary)
## A pattern asks for a sound or a shake.
signal cue(cue_name: String, map_position: Vector2)
## The player has come into another room of a project.
signal room_entered(room_name: String)
## The player has reached the end. The level pauses.
signal finished
## The player has lost their last life. The level pauses.
signal lost
## The file has changed, and has been loaded again.
signal reloaded
## The file could not be read.
signal failed(message: String)

const Playback := preload("playback.gd")
## The editor makes a new control this large. Until it is larger, the level fills the window.
const DEFAULT_SIDE_PX := 40.0
## For each button, its action, and the key that stands in if the project has no such action.
const CONTROLS := [
	[CurtainfireWorld.LEFT, &"left", KEY_LEFT],
	[CurtainfireWorld.RIGHT, &"right", KEY_RIGHT],
	[CurtainfireWorld.UP, &"up", KEY_UP],
	[CurtainfireWorld.DOWN, &"down", KEY_DOWN],
	[CurtainfireWorld.JUMP, &"jump", KEY_Z],
	[CurtainfireWorld.FIRE, &"fire", KEY_X],
	[CurtainfireWorld.FOCUS, &"focus", KEY_SHIFT],
	[CurtainfireWorld.BOMB, &"bomb", KEY_C],
	[CurtainfireWorld.DASH, &"dash", KEY_V],
]

## A file that the editor's File > Export has written. After changing it in a script, call
## [method restart].
@export_file("*.ron") var file := ""
## It takes effect at the next start.
@export_enum("Easy", "Normal", "Hard", "Lunatic") var difficulty := 1
## Chooses the random numbers.
@export var random_seed := 1
## Whether time passes.
@export var playing := true
## Whether the keys and the actions steer the player. If not, set [member buttons] and
## [member stick].
@export var reads_input := true
## Whether a debug build loads the file again when it changes.
@export var hot_reload := true
## Leave out what you draw yourself.
@export_flags("Scenery", "Actors", "Bullets") var draws := 7

## The buttons that are held, such as [constant CurtainfireWorld.FIRE].
var buttons := 0
## Unless it is zero, it steers in place of the direction buttons.
var stick := Vector2.ZERO
## The level as it plays. It is null if the file could not be read. Assign a snapshot to rewind.
var world: CurtainfireWorld:
	get:
		return _playback.world
	set(value):
		_playback.world = value
## A node whose coordinates are the map's. Add your own effects to it.
var map := CurtainfireCanvas.new()

var _playback := Playback.new(self, false)
var _screen := Control.new()


func _init() -> void:
	_screen.clip_contents = true
	_screen.mouse_filter = MOUSE_FILTER_IGNORE
	_screen.add_child(map)
	add_child(_screen, false, INTERNAL_MODE_FRONT)
	_playback.reloaded.connect(reloaded.emit.unbind(1))
	_playback.failed.connect(failed.emit)


func _ready() -> void:
	_playback.open(file, random_seed, difficulty)


func _process(delta: float) -> void:
	if hot_reload:
		_playback.poll(delta)
	for _step in _playback.advance(delta):
		if world and playing:
			if reads_input:
				buttons = _held_buttons()
			step()
	_screen.visible = world != null
	if world:
		_show(_playback.blend() if playing else 1.0)


## Reads [member file], and plays it from its start.
func restart() -> void:
	_playback.open(file, random_seed, difficulty)
	playing = true


## Plays one frame with [member buttons] and [member stick], and emits its signals.
func step() -> void:
	world.step(buttons, stick)
	_playback.tell_problems()
	for event: Dictionary in world.events():
		event_happened.emit(event)
		match event.kind:
			"PlayerHit":
				player_hit.emit(event)
			"EnemyDestroyed":
				enemy_destroyed.emit(event)
			"Collected":
				collected.emit(event)
			"Cue":
				cue.emit(event.name, event.position)
			"RoomEntered":
				room_entered.emit(event.name)
			"Finished":
				playing = false
				finished.emit()
			"Lost":
				playing = false
				lost.emit()


## Goes on from what [method CurtainfireWorld.to_bytes] saved, and returns whether that worked.
func load_bytes(bytes: PackedByteArray) -> bool:
	var restored := _playback.file.world_from_bytes(bytes)
	if restored:
		# A level that paused because it was over goes on.
		playing = playing or (world and (world.standing().is_lost or world.standing().is_finished))
		world = restored
	else:
		_playback.fail(_playback.file.error())
	return restored != null


func _held_buttons() -> int:
	var held := 0
	for control: Array in CONTROLS:
		var action: StringName = control[1]
		var has_action := InputMap.has_action(action)
		if (
			Input.is_action_pressed(action)
			if has_action
			else Input.is_physical_key_pressed(control[2])
		):
			held |= control[0]
	return held


func _show(blend: float) -> void:
	var has_size := maxf(size.x, size.y) > DEFAULT_SIDE_PX and minf(size.x, size.y) > 0
	var room := size if has_size else get_viewport_rect().size
	var camera := world.camera(blend)
	var zoom := minf(room.x / camera.size.x, room.y / camera.size.y)
	_screen.size = (camera.size * zoom).round()
	_screen.position = ((room - _screen.size) / 2).floor()
	map.scale = Vector2(zoom, zoom)
	map.position = -camera.position * zoom
	map.show_world(world, camera, blend, draws)
