extends SceneTree
## Prints a line of tests/outside/hashes.txt for each export in a folder, as the node plays it.


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var level := CurtainfireLevel.new()
	for file in arguments.slice(1):
		level.file = arguments[0].path_join(file)
		level.restart()
		var line := file
		for frame in range(1, 1801):
			level.buttons = CurtainfireWorld.FIRE
			level.buttons |= CurtainfireWorld.RIGHT if frame % 170 < 100 else CurtainfireWorld.LEFT
			level.buttons |= CurtainfireWorld.JUMP if frame % 50 < 20 else 0
			level.step()
			if frame % 600 == 0:
				line += " " + level.world.state_hash()
		print(line)
	level.free()
	quit()
