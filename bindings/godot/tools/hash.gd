extends SceneTree
## Plays an export without input, and prints its hash as `curtainfire sim` does.


func _init() -> void:
	var arguments := OS.get_cmdline_user_args()
	var file := CurtainfireFile.new()
	if not file.open(arguments[0], false):
		printerr(file.error())
		quit(1)
		return
	var world := file.new_world(1, 0.5)
	for _frame in int(arguments[1]):
		world.step(0, Vector2.ZERO)
	print(world.state_hash())
	quit()
