// Draws a MultiMesh of unit squares, each with its own part of the texture.
shader_type canvas_item;
render_mode blend_premul_alpha;

// The same as in draw.rs.
const float TEXEL_BIAS = 2048.0;
// This keeps a tile's neighbours on its sheet from bleeding in.
const float INSET_TEXELS = 0.02;

void vertex() {
	vec4 part = INSTANCE_CUSTOM + TEXEL_BIAS;
	UV = (part.xy + INSET_TEXELS + UV * (part.zw - 2.0 * INSET_TEXELS)) * TEXTURE_PIXEL_SIZE;
}
