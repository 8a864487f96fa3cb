// One quad for each bullet. The atlas holds each shape's two distances side by side.

// The same as `CanvasUniforms` in gpu.rs.
struct Canvas {
    origin: vec2<f32>,
    size: vec2<f32>,
    extent_radii: f32,
    shape_count: f32,
    pixels_per_point: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var atlas_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) radius_px: f32,
}

fn clip_of(point: vec2<f32>) -> vec4<f32> {
    let clip = (point - canvas.origin) / canvas.size * 2.0 - 1.0;
    return vec4(clip.x, -clip.y, 0.0, 1.0);
}

@vertex
fn corner(
    @builtin(vertex_index) index: u32,
    @location(0) centre: vec2<f32>,
    @location(1) axis: vec2<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) shape: u32,
    @location(4) stretch: f32,
) -> Corner {
    let unit = vec2(f32(index & 1u), f32(index >> 1u));
    let local = (unit * 2.0 - 1.0) * canvas.extent_radii;
    let point = centre + axis * local.x * stretch + vec2(-axis.y, axis.x) * local.y;
    let uv = vec2((f32(shape) + unit.x) / canvas.shape_count, unit.y);
    return Corner(clip_of(point), uv, colour, length(axis) * canvas.pixels_per_point);
}

struct Coverage {
    body: f32,
    core: f32,
    glow: f32,
}

// The same as `scene::shapes::coverage`.
fn coverage(at: Corner) -> Coverage {
    let distances = textureSample(atlas, atlas_sampler, at.uv).rg * 2.0 - 1.0;
    let body = saturate(0.5 - distances.x * max(at.radius_px, 0.5));
    let core = saturate(0.5 - distances.y * min(at.radius_px, 5.0)) * body;
    let halo = saturate(1.0 - distances.x);
    return Coverage(body, core, halo * halo * 0.3 * (1.0 - body));
}

// An sRGB surface takes linear light, and encodes it itself. Like egui, this decodes the premultiplied
// colour and leaves alpha alone.
fn decode_srgb(colour: vec4<f32>) -> vec4<f32> {
    let curve = pow((colour.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curve, colour.rgb / 12.92, colour.rgb <= vec3(0.04045)), colour.a);
}

@fragment
fn shade(at: Corner) -> @location(0) vec4<f32> {
    let part = coverage(at);
    return vec4(at.colour.rgb * (part.body - part.core + part.glow) + part.core, part.body) * at.colour.a;
}

// A mesh draws the white core over the tinted body, and the surface blends the two after each is decoded.
@fragment
fn shade_for_srgb(at: Corner) -> @location(0) vec4<f32> {
    let part = coverage(at);
    let tinted = decode_srgb(vec4(at.colour.rgb * (part.body + part.glow), part.body) * at.colour.a);
    let core = decode_srgb(vec4(part.core * at.colour.a));
    return core + tinted * (1.0 - core.a);
}

// From here on the atlas is a designer's sprite sheet.
@vertex
fn decal_corner(
    @builtin(vertex_index) index: u32,
    @location(0) corner: vec2<f32>,
    @location(1) across: vec2<f32>,
    @location(2) down: vec2<f32>,
    @location(3) part: vec4<f32>,
    @location(4) tint: vec4<f32>,
) -> Corner {
    let unit = vec2(f32(index & 1u), f32(index >> 1u));
    return Corner(clip_of(corner + across * unit.x + down * unit.y), part.xy + part.zw * unit, tint, 0.0);
}

@fragment
fn decal_shade(at: Corner) -> @location(0) vec4<f32> {
    return textureSample(atlas, atlas_sampler, at.uv) * at.colour;
}

@fragment
fn decal_shade_for_srgb(at: Corner) -> @location(0) vec4<f32> {
    return decode_srgb(textureSample(atlas, atlas_sampler, at.uv) * at.colour);
}
