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

var _seed := 1
var _rank := 0.5
var _steps_due := 0.0
var _seconds_since_poll := 0.0
var _problems_told := 0


## Reads a file and starts a world of it. If that fails, [member world] is null.
func open(path: String, bullets_only: bool, random_seed: int, difficulty: int) -> void:
	_seed = random_seed
	_rank = RANKS[difficulty]
	world = null
	if path.is_empty():
		fail("No file is chosen. Set File in the inspector.")
	elif file.open(
		(
			ResourceUID.get_id_path(ResourceUID.text_to_id(path))
			if path.begins_with("uid://")
			else path
		),
		bullets_only
	):
		_start()
	else:
		fail(file.error())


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
	if file.poll():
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
		push_warning(problems[index])
	_problems_told = problems.size()


func fail(message: String) -> void:
	push_error("Curtainfire: " + message)
	failed.emit(message)


func _start() -> void:
	world = file.new_world(_seed, _rank)
	_steps_due = 0.0
	_problems_told = 0
