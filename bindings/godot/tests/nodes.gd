extends SceneTree
## Tries both nodes in a window. It takes the test pattern, the folder of exports, and the frame of
## its picture.

var _failures := 0
var _arguments := OS.get_cmdline_user_args()
var _gun := FileAccess.get_file_as_string(_arguments[0])
var _scratch := _arguments[1].path_join("scratch.ron")


class Box:
	extends Node2D
	var hit_box := Vector2(20, 80)
	var is_invulnerable := false


func _initialize() -> void:
	await process_frame
	_a_turned_pattern_hits_a_box_unless_that_is_invulnerable()
	await _released_bullets_outlive_their_enemy()
	_a_level_signals_what_hit_and_can_be_saved()
	await _an_edit_goes_on_a_new_emitter_restarts_and_a_mistake_is_told()
	await _a_new_control_fills_the_window_and_fades()
	for map: String in ["fortress", "stage1"]:
		await _a_map_looks_as_render_draws_it(map)
	print("The Godot nodes pass." if _failures == 0 else "%d failed." % _failures)
	quit(mini(_failures, 1))


func _expect(actual: Variant, expected: Variant) -> void:
	if actual != expected:
		_failures += 1
		push_error("%s is not %s" % [actual, expected])


func _write(text: String) -> void:
	FileAccess.open(_scratch, FileAccess.WRITE).store_string(text)


func _new_level(file: String) -> CurtainfireLevel:
	var level := CurtainfireLevel.new()
	level.file = file
	level.playing = false
	root.add_child(level)
	return level


func _a_turned_pattern_hits_a_box_unless_that_is_invulnerable() -> void:
	var box := Box.new()
	box.position = Vector2(215, 130)
	box.add_to_group("players")
	root.add_child(box)
	var pattern := CurtainfirePattern.new()
	pattern.file = _arguments[0]
	pattern.parameters = {"pace": 10}
	pattern.position = Vector2(100, 100)
	pattern.rotation_degrees = -90
	root.add_child(pattern)
	var told := []
	pattern.cue.connect(func(cue_name: String, _at: Vector2) -> void: told.append(cue_name))
	pattern.hit.connect(
		func(target: Node2D, event: Dictionary) -> void:
			told.append([target, roundi(event.position.x), event.damage, event.tags[0]])
	)
	pattern.ended.connect(told.append.bind("ended"))
	for is_invulnerable: bool in [false, true]:
		box.is_invulnerable = is_invulnerable
		pattern.start()
		for _frame in 90:
			pattern.step()
	_expect(told, ["pew", [box, 205, 2.5, "hot"], "ended", "pew", "ended"])
	pattern.free()
	box.free()


func _released_bullets_outlive_their_enemy() -> void:
	var enemy := Node2D.new()
	var pattern := CurtainfirePattern.new()
	pattern.file = _arguments[0]
	pattern.z_index = 3
	enemy.z_index = 2
	enemy.add_child(Node2D.new())
	enemy.get_child(0).add_child(pattern)
	root.add_child(enemy)
	pattern.step()
	pattern.release()
	enemy.free()
	await create_timer(0.1).timeout
	_expect(pattern.world.standing().bullet_count, 1)
	_expect(pattern.get_child(0, true).z_index, 5)
	pattern.clear()
	await pattern.tree_exited


func _a_level_signals_what_hit_and_can_be_saved() -> void:
	var level := _new_level(_arguments[0])
	var hits := []
	level.player_hit.connect(
		func(event: Dictionary) -> void: hits.append([level.world.standing().frame, event.name])
	)
	level.step()
	var saved := level.world.to_bytes()
	for _again in 2:
		for _frame in 120:
			level.step()
		_expect(level.load_bytes(saved), true)
	# The gap of 440 px closes to the two radii, 7 px, during the 109th move.
	_expect(hits, [[109, "bolt"], [109, "bolt"]])
	level.free()


func _an_edit_goes_on_a_new_emitter_restarts_and_a_mistake_is_told() -> void:
	_write("Pattern(")
	var level := _new_level(_scratch)
	_write(_gun)
	await level.reloaded
	level.step()
	_write(_gun.replace("2.5", "2.75"))
	await level.reloaded
	_expect(level.world.standing().frame, 1)
	_write(_gun.replace("emitters: [", "emitters: [(),"))
	await level.reloaded
	_expect(level.world.standing().frame, 0)
	_write("Pattern(\n  emiters: [])")
	var message: String = await level.failed
	_expect(message.contains("scratch.ron:2:3:") and level.world != null, true)
	level.queue_free()


func _a_new_control_fills_the_window_and_fades() -> void:
	_write(_gun.replace("#102030", "#ffffff").replace("shape: Star", "size: 20"))
	var level := _new_level(_scratch)
	level.size = Vector2(40, 40)
	level.modulate.a = 0.25
	for _frame in 50:
		level.step()
	await process_frame
	await RenderingServer.frame_post_draw
	# The bullet has reached the middle. Two white quads at a quarter each cover 7/16.
	var middle := root.get_texture().get_image().get_pixelv(root.size / 2)
	_expect(absf(middle.r - 7.0 / 16.0) < 0.05, true)
	level.free()


func _a_map_looks_as_render_draws_it(map: String) -> void:
	var expected := Image.load_from_file(_arguments[1].path_join(map + ".png"))
	var level := _new_level(_arguments[1].path_join("maps/%s.ron" % map))
	level.size = expected.get_size()
	for _frame in int(_arguments[2]):
		level.world.step(0, Vector2.ZERO)
	await process_frame
	await RenderingServer.frame_post_draw
	var actual := root.get_texture().get_image().get_region(
		Rect2i(Vector2i.ZERO, expected.get_size())
	)
	actual.save_png(_arguments[1].path_join(map + "-godot.png"))
	var differing := 0
	# `render` writes its text on the first and the last rows.
	for y in range(30, expected.get_height() - 30):
		for x in expected.get_width():
			var gap := actual.get_pixel(x, y) - expected.get_pixel(x, y)
			differing += int(maxf(absf(gap.r), maxf(absf(gap.g), absf(gap.b))) > 0.1)
	_expect(differing < 0.002 * expected.get_width() * expected.get_height(), true)
	level.free()
