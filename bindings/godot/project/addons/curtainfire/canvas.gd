class_name CurtainfireCanvas
extends Node2D
## What the other two nodes draw with. It shows a [CurtainfireWorld] with one MultiMesh for each
## batch. Its own coordinates are the map's.

const SCENERY := 1
const ACTORS := 2
const BULLETS := 4

## The textures that any canvas holds, by id, so that the atlas is uploaded only once.
static var _shared_textures: Dictionary = {}

var _list := CurtainfireDrawList.new()
var _square := _make_square()
var _meshes: Array[MultiMesh] = []
## The texture of each batch of this frame.
var _batch_textures: Array[Texture2D] = []
var _textures: Dictionary = {}
var _problems := PackedStringArray()


func _init() -> void:
	var shader_material := ShaderMaterial.new()
	shader_material.shader = preload("quads.gdshader")
	material = shader_material


## Shows an area of a world. [param blend] is how far things are along their last move.
func show_world(world: CurtainfireWorld, area: Rect2, blend: float, subjects: int) -> void:
	var to_screen := get_viewport().get_final_transform() * get_global_transform_with_canvas()
	var batches := _list.update(world, area, to_screen.x.length(), blend, subjects)
	_free_old_textures()
	_batch_textures.clear()
	for batch: Dictionary in batches:
		_fill_mesh(_batch_textures.size(), batch, area)
		_batch_textures.append(_texture_of(batch.texture))
	if _list.problems() != _problems:
		_problems = _list.problems()
		for problem in _problems:
			push_warning(problem)
	# Godot fades only the alpha, and premultiplied colours must fade with that.
	var opacity := tint_of(self).a
	self_modulate = Color(opacity, opacity, opacity)
	queue_redraw()


## The product of the modulates of an item and of those that it inherits from.
static func tint_of(item: CanvasItem) -> Color:
	var parent := item.get_parent() as CanvasItem
	return item.modulate * tint_of(parent) if parent and not item.top_level else item.modulate


## The z index of an item, with those that it is relative to.
static func z_index_of(item: CanvasItem) -> int:
	var parent := item.get_parent() as CanvasItem
	var is_relative := parent and item.z_as_relative and not item.top_level
	return item.z_index + (z_index_of(parent) if is_relative else 0)


func _draw() -> void:
	for index in _batch_textures.size():
		draw_multimesh(_meshes[index], _batch_textures[index])


func _fill_mesh(index: int, batch: Dictionary, area: Rect2) -> void:
	if index == _meshes.size():
		var fresh := MultiMesh.new()
		fresh.use_colors = true
		fresh.use_custom_data = true
		fresh.mesh = _square
		_meshes.append(fresh)
	var mesh := _meshes[index]
	# Without this, Godot would go through all the instances to find their bounds.
	mesh.custom_aabb = AABB(
		Vector3(area.position.x, area.position.y, 0), Vector3(area.size.x, area.size.y, 1)
	)
	if mesh.instance_count != batch.capacity:
		mesh.visible_instance_count = -1
		mesh.instance_count = batch.capacity
	mesh.buffer = batch.buffer
	mesh.visible_instance_count = batch.count


func _texture_of(id: int) -> Texture2D:
	if id not in _textures:
		var shared: WeakRef = _shared_textures.get(id, weakref(null))
		_textures[id] = shared.get_ref() if shared.get_ref() else _upload(id)
		_shared_textures[id] = weakref(_textures[id])
	return _textures[id]


func _upload(id: int) -> Texture2D:
	var data := _list.texture(id)
	var image := Image.create_from_data(
		data.width, data.height, false, Image.FORMAT_RGBA8, data.rgba
	)
	var texture := CanvasTexture.new()
	texture.diffuse_texture = ImageTexture.create_from_image(image)
	texture.texture_filter = TEXTURE_FILTER_LINEAR if data.is_smooth else TEXTURE_FILTER_NEAREST
	return texture


func _free_old_textures() -> void:
	for id: int in _textures.keys():
		if not _list.has_texture(id):
			_textures.erase(id)
			_shared_textures.erase(id)


static func _make_square() -> ArrayMesh:
	var corners := PackedVector2Array([Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_TEX_UV] = corners
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 1, 2, 2, 1, 3])
	var square := ArrayMesh.new()
	square.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return square
