//! Paints a draw list with macroquad.

use std::collections::HashMap;

use curtainfire::{DrawList, Instance};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

/// macroquad takes 5,000 indices in one call.
const QUADS_PER_MESH: usize = 800;

// macroquad changes the blend only through a material, so these do no more than its own shaders.
const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
varying lowp vec4 tint;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    tint = color0 / 255.0;
}";
const FRAGMENT_SHADER: &str = "#version 100
uniform sampler2D Texture;
varying highp vec2 uv;
varying lowp vec4 tint;
void main() {
    gl_FragColor = texture2D(Texture, uv) * tint;
}";

/// Decodes one of a level's images for [`DrawList::new`].
pub fn decode_image(bytes: &[u8]) -> Option<([u32; 2], Vec<u8>)> {
    let image = Image::from_file_with_format(bytes, None).ok()?;
    Some(([image.width.into(), image.height.into()], image.bytes))
}

/// The material and the textures that a draw list needs.
pub struct Painter {
    premultiplied: Material,
    textures: HashMap<u32, Texture2D>,
}

impl Painter {
    pub fn new() -> Self {
        let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
        let premultiplied = load_material(
            ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER },
            MaterialParams {
                pipeline_params: PipelineParams { color_blend, ..PipelineParams::default() },
                ..MaterialParams::default()
            },
        );
        Self {
            premultiplied: premultiplied.expect("the shaders compile"),
            textures: HashMap::new(),
        }
    }

    pub fn paint(&mut self, list: &DrawList) {
        self.textures.retain(|&id, _| list.texture(id).is_some());
        gl_use_material(&self.premultiplied);
        for batch in list.batches() {
            let texture =
                self.textures.entry(batch.texture).or_insert_with(|| upload(list, batch.texture));
            for instances in list.instances()[batch.range()].chunks(QUADS_PER_MESH) {
                draw_mesh(&mesh_of(instances, texture));
            }
        }
        gl_use_default_material();
    }
}

fn upload(list: &DrawList, id: u32) -> Texture2D {
    let source = list.texture(id).expect("a batch's texture is there");
    let [width, height] = source.size;
    let texture = Texture2D::from_rgba8(width as u16, height as u16, source.rgba);
    texture.set_filter(if source.is_smooth { FilterMode::Linear } else { FilterMode::Nearest });
    texture
}

fn mesh_of(instances: &[Instance], texture: &Texture2D) -> Mesh {
    let mut mesh =
        Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(texture.clone()) };
    for instance in instances {
        let first = mesh.vertices.len() as u16;
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        for ([x, y], [u, v]) in instance.vertices() {
            mesh.vertices
                .push(Vertex { color: instance.tint, ..Vertex::new(x, y, 0.0, u, v, WHITE) });
        }
    }
    mesh
}
