//! Draws bullets as instances: one call for the built-in shapes, and one for each sprite sheet.

use std::collections::HashMap;

use eframe::egui_wgpu::{CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use eframe::wgpu;
use eframe::wgpu::util::DeviceExt;
use egui::Rect;

use super::limits::fit_image;
use crate::math::vec2;
use crate::scene::shapes::{EXTENT_RADII, SHAPES, distances};
use crate::scene::{Bitmap, Instance, SheetBatch, Sprite};

/// The side of one shape in the atlas.
const CELL_TEXELS: usize = 192;
const MIN_INSTANCE_BYTES: usize = 1 << 16;
/// An instance buffer is given up once it is this many times too large.
const MAX_SLACK: usize = 16;

/// The entry points in bullets.wgsl for one kind of instance, and the layout of that.
struct Shader {
    vertex: &'static str,
    fragment: &'static str,
    fragment_for_srgb: &'static str,
    instance_bytes: usize,
    attributes: &'static [wgpu::VertexAttribute],
}

const SHAPE_SHADER: Shader = Shader {
    vertex: "corner",
    fragment: "shade",
    fragment_for_srgb: "shade_for_srgb",
    instance_bytes: size_of::<Sprite>(),
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32, 4 => Float32],
};

const DECAL_SHADER: Shader = Shader {
    vertex: "decal_corner",
    fragment: "decal_shade",
    fragment_for_srgb: "decal_shade_for_srgb",
    instance_bytes: size_of::<Instance>(),
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Unorm8x4
    ],
};

/// What the shaders know of the canvas.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct CanvasUniforms {
    origin: [f32; 2],
    size: [f32; 2],
    extent_radii: f32,
    shape_count: f32,
    pixels_per_point: f32,
    padding: f32,
}

/// A texture on the GPU, and the instances that draw from it.
struct Atlas {
    bindings: wgpu::BindGroup,
    texels: usize,
    instances: wgpu::Buffer,
}

/// What egui's renderer keeps for us from one frame to the next.
struct Resources {
    uniforms: wgpu::Buffer,
    shape_pipeline: wgpu::RenderPipeline,
    shapes: Atlas,
    decal_pipeline: wgpu::RenderPipeline,
    /// The sprite sheets in use, by the id of their bitmap.
    sheets: HashMap<u64, Atlas>,
}

/// The contents of a texture that is yet to be made.
struct TextureData<'a> {
    size: [usize; 2],
    format: wgpu::TextureFormat,
    magnification: wgpu::FilterMode,
    bytes: &'a [u8],
}

/// Returns the two distances at each texel of a strip of all the shapes, row by row.
fn atlas_distances(cell_texels: usize) -> Vec<[f32; 2]> {
    let radii =
        |texel: usize| ((texel as f32 + 0.5) / cell_texels as f32 * 2.0 - 1.0) * EXTENT_RADII;
    let mut texels = Vec::with_capacity(cell_texels * cell_texels * SHAPES.len());
    for y in 0..cell_texels {
        for shape in SHAPES {
            for x in 0..cell_texels {
                texels.push(distances(shape, vec2(radii(x), radii(y))));
            }
        }
    }
    texels
}

/// Gives egui's renderer the resources that a [`Draw`] needs.
pub fn install(state: &RenderState) {
    let module = state.device.create_shader_module(wgpu::include_wgsl!("bullets.wgsl"));
    let shape_pipeline = pipeline(state, &module, &SHAPE_SHADER);
    let decal_pipeline = pipeline(state, &module, &DECAL_SHADER);
    let uniforms = buffer(&state.device, wgpu::BufferUsages::UNIFORM, size_of::<CanvasUniforms>());
    let encode = |distance: f32| ((distance + 1.0) * 127.5).round() as u8;
    let bytes: Vec<u8> = atlas_distances(CELL_TEXELS).into_iter().flatten().map(encode).collect();
    let texture = TextureData {
        size: [CELL_TEXELS * SHAPES.len(), CELL_TEXELS],
        format: wgpu::TextureFormat::Rg8Unorm,
        magnification: wgpu::FilterMode::Linear,
        bytes: &bytes,
    };
    let shapes = Atlas::new(&state.device, &state.queue, &shape_pipeline, &uniforms, &texture);
    let resources =
        Resources { uniforms, shape_pipeline, shapes, decal_pipeline, sheets: HashMap::new() };
    state.renderer.write().callback_resources.insert(resources);
}

fn pipeline(
    state: &RenderState,
    module: &wgpu::ShaderModule,
    shader: &Shader,
) -> wgpu::RenderPipeline {
    let fragment =
        if state.target_format.is_srgb() { shader.fragment_for_srgb } else { shader.fragment };
    state.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("bullets"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(shader.vertex),
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: shader.instance_bytes as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: shader.attributes,
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: state.target_format,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn buffer(device: &wgpu::Device, usage: wgpu::BufferUsages, bytes: usize) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("bullets"),
        size: bytes as u64,
        usage,
        mapped_at_creation: false,
    })
}

impl Atlas {
    fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        pipeline: &wgpu::RenderPipeline,
        uniforms: &wgpu::Buffer,
        texture: &TextureData<'_>,
    ) -> Self {
        let [width, height] = texture.size;
        let descriptor = wgpu::TextureDescriptor {
            label: Some("bullets"),
            size: wgpu::Extent3d {
                width: width as u32,
                height: height as u32,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: texture.format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let view = device
            .create_texture_with_data(queue, &descriptor, Default::default(), texture.bytes)
            .create_view(&Default::default());
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: texture.magnification,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("bullets"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
                wgpu::BindGroupEntry {
                    binding: 2,
                    resource: wgpu::BindingResource::Sampler(&sampler),
                },
            ],
        });
        let instances = buffer(device, wgpu::BufferUsages::VERTEX, MIN_INSTANCE_BYTES);
        Self { bindings, texels: width * height, instances }
    }

    fn set_instances(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, bytes: &[u8]) {
        let needed = bytes.len().next_power_of_two().max(MIN_INSTANCE_BYTES);
        if !(needed..needed * MAX_SLACK).contains(&(self.instances.size() as usize)) {
            self.instances = buffer(device, wgpu::BufferUsages::VERTEX, needed);
        }
        queue.write_buffer(&self.instances, 0, bytes);
    }

    fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'static>,
        pipeline: &wgpu::RenderPipeline,
        count: usize,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..4, 0..count as u32);
    }
}

impl Resources {
    /// Returns the atlas of a sprite sheet, which is uploaded if it is new.
    fn sheet(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, bitmap: &Bitmap) -> &mut Atlas {
        let cached_texels = self.sheets.values().map(|sheet| sheet.texels).sum();
        self.sheets.entry(bitmap.id).or_insert_with(|| {
            let max_side = device.limits().max_texture_dimension_2d as usize;
            let image = fit_image(bitmap, max_side, cached_texels);
            let texture = TextureData {
                size: image.size,
                format: wgpu::TextureFormat::Rgba8Unorm,
                magnification: wgpu::FilterMode::Nearest,
                bytes: image.pixels.as_flattened(),
            };
            Atlas::new(device, queue, &self.decal_pipeline, &self.uniforms, &texture)
        })
    }
}

/// The bullets of one frame, as a paint callback.
pub struct Draw {
    pub canvas: Rect,
    pub sprites: Vec<Sprite>,
    pub batches: Vec<SheetBatch>,
}

impl CallbackTrait for Draw {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        screen: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let Some(resources) = resources.get_mut::<Resources>() else { return Vec::new() };
        let uniforms = CanvasUniforms {
            origin: self.canvas.min.into(),
            size: self.canvas.size().into(),
            extent_radii: EXTENT_RADII,
            shape_count: SHAPES.len() as f32,
            pixels_per_point: screen.pixels_per_point,
            padding: 0.0,
        };
        queue.write_buffer(&resources.uniforms, 0, bytemuck::bytes_of(&uniforms));
        resources.shapes.set_instances(device, queue, bytemuck::cast_slice(&self.sprites));
        resources.sheets.retain(|&id, _| self.batches.iter().any(|batch| batch.bitmap.id == id));
        for batch in &self.batches {
            let sheet = resources.sheet(device, queue, &batch.bitmap);
            sheet.set_instances(device, queue, bytemuck::cast_slice(&batch.instances));
        }
        Vec::new()
    }

    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        let Some(resources) = resources.get::<Resources>() else { return };
        resources.shapes.draw(pass, &resources.shape_pipeline, self.sprites.len());
        for batch in &self.batches {
            let sheet = &resources.sheets[&batch.bitmap.id];
            sheet.draw(pass, &resources.decal_pipeline, batch.instances.len());
        }
    }
}
