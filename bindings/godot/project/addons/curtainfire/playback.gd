extends RefCounted
## What both nodes do with a file: open it, keep time, and follow its changes.

## The file has changed. If [param has_restarted], the world could not go on and is a new one.
signal reloaded(has_restarted: bool)
signal failed(message: String)

const STEPS_PER_SECOND := 60.0
## After a stall, the world catches up on no more steps than this.
const MAX_STEPS_DUE := 15.0
const POLL_SECONDS := 0.25
const RANKS: Array[float] = [0.25, 0.5, 0.75, 1.0]

var file := CurtainfireFile.new()
var world: CurtainfireWorld

var _node: Node
var _path := ""
var _is_bullets_only: bool
## The contents of the file when it was last opened, as a digest.
var _digest := ""
var _seed := 1
var _rank := 0.5
var _steps_due := 0.0
var _seconds_since_poll := 0.0
var _problems_told := 0


func _init(node: Node, is_bullets_only: bool) -> void:
	_node = node
	_is_bullets_only = is_bullets_only


## Reads a file and starts a world of it. If that fails, [member world] is null.
func open(path: String, random_seed: int, difficulty: int) -> void:
	var is_uid := path.begins_with("uid://")
	_path = ResourceUID.get_id_path(ResourceUID.text_to_id(path)) if is_uid else path
	_seed = random_seed
	_rank = RANKS[difficulty]
	_read()


## Returns how many steps are due once this much more time has passed.
func advance(seconds: float) -> int:
	_steps_due = minf(_steps_due + seconds * STEPS_PER_SECOND, MAX_STEPS_DUE)
	var steps := floori(_steps_due)
	_steps_due -= steps
	return steps


## The share of a step that is left over, to draw with.
func blend() -> float:
	return _steps_due


## Loads the file again if it has changed. The world goes on where it can, and otherwise starts
## again.
func poll(seconds: float) -> void:
	_seconds_since_poll += seconds
	if _seconds_since_poll < POLL_SECONDS or not OS.is_debug_build():
		return
	_seconds_since_poll = 0.0
	if not world:
		if _digest_of_file() != _digest and _read():
			reloaded.emit(true)
	elif file.poll():
		var continued := file.world_from_bytes(world.to_bytes())
		if continued:
			world = continued
		else:
			_start()
		reloaded.emit(continued == null)
	elif not file.error().is_empty():
		fail(file.error())


## Warns of each new problem in the patterns.
func tell_problems() -> void:
	var problems := world.problems()
	for index in range(_problems_told, problems.size()):
		# It is usual for an enemy to be off the screen.
		if "outside the playfield" not in problems[index]:
			push_warning("%s: %s" % [_node.name, problems[index]])
	_problems_told = problems.size()


func fail(message: String) -> void:
	push_error("%s: %s" % [_node.name, message])
	failed.emit(message)


func _read() -> bool:
	world = null
	if _path.is_empty():
		fail("No file is chosen. Set File in the inspector.")
	elif file.open(_path, _is_bullets_only):
		_start()
	else:
		_digest = _digest_of_file()
		fail(file.error())
	return world != null


func _digest_of_file() -> String:
	return FileAccess.get_md5(_path) if FileAccess.file_exists(_path) else ""


func _start() -> void:
	world = file.new_world(_seed, _rank)
	_steps_due = 0.0
	_problems_told = 0
