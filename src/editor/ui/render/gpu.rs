//! Draws bullets as instances: one call for the built-in shapes, and one for each sprite sheet.

use std::collections::HashMap;

use eframe::egui_wgpu::{CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use eframe::wgpu;
use eframe::wgpu::util::DeviceExt;
use egui::Rect;

use super::bullets::atlas_distances;
use crate::draw::sprite::{EXTENT_RADII, SHAPES};
use crate::draw::{Batch, Decal, Sprite};

const CELL_TEXELS: usize = 192;

/// A texture, and the instances that draw from it.
struct Layer {
    bindings: wgpu::BindGroup,
    instances: wgpu::Buffer,
}

struct Resources {
    uniforms: wgpu::Buffer,
    shape_pipeline: wgpu::RenderPipeline,
    shapes: Layer,
    decal_pipeline: wgpu::RenderPipeline,
    /// By the id of the bitmap.
    sheets: HashMap<u64, Layer>,
}

struct Texture<'a> {
    size: [u32; 2],
    format: wgpu::TextureFormat,
    enlarged: wgpu::FilterMode,
    bytes: &'a [u8],
}

pub fn install(state: &RenderState) {
    let module = state.device.create_shader_module(wgpu::include_wgsl!("bullets.wgsl"));
    let shape_layout =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32];
    let decal_layout = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Unorm8x4];
    let shape_pipeline = pipeline::<Sprite>(state, &module, ["corner", "shade"], &shape_layout);
    let decal_pipeline =
        pipeline::<Decal>(state, &module, ["decal_corner", "decal_shade"], &decal_layout);
    let uniforms = buffer(&state.device, wgpu::BufferUsages::UNIFORM, size_of::<[f32; 8]>());
    let encode = |distance: f32| ((distance + 1.0) * 127.5).round() as u8;
    let atlas = Texture {
        size: [(CELL_TEXELS * SHAPES.len()) as u32, CELL_TEXELS as u32],
        format: wgpu::TextureFormat::Rg8Unorm,
        enlarged: wgpu::FilterMode::Linear,
        bytes: &atlas_distances(CELL_TEXELS).flatten().map(encode).collect::<Vec<u8>>(),
    };
    let shapes = Layer::new(&state.device, &state.queue, &shape_pipeline, &uniforms, &atlas);
    state.renderer.write().callback_resources.insert(Resources {
        uniforms,
        shape_pipeline,
        shapes,
        decal_pipeline,
        sheets: HashMap::new(),
    });
}

fn pipeline<Instance>(
    state: &RenderState,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    attributes: &[wgpu::VertexAttribute],
) -> wgpu::RenderPipeline {
    state.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("bullets"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes,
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

impl Layer {
    fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        pipeline: &wgpu::RenderPipeline,
        uniforms: &wgpu::Buffer,
        texture: &Texture<'_>,
    ) -> Self {
        let descriptor = wgpu::TextureDescriptor {
            label: Some("bullets"),
            size: wgpu::Extent3d {
                width: texture.size[0],
                height: texture.size[1],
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
            mag_filter: texture.enlarged,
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
        Self { bindings, instances: buffer(device, wgpu::BufferUsages::VERTEX, 1 << 16) }
    }

    fn fill(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, bytes: &[u8]) {
        if self.instances.size() < bytes.len() as u64 {
            self.instances =
                buffer(device, wgpu::BufferUsages::VERTEX, bytes.len().next_power_of_two());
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

pub struct Draw {
    pub canvas: Rect,
    pub sprites: Vec<Sprite>,
    pub batches: Vec<Batch>,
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
        let Some(Resources { uniforms, shapes, decal_pipeline, sheets, .. }) = resources.get_mut()
        else {
            return Vec::new();
        };
        let origin = self.canvas.min;
        let size = self.canvas.size();
        let canvas = [
            origin.x,
            origin.y,
            size.x,
            size.y,
            EXTENT_RADII,
            SHAPES.len() as f32,
            screen.pixels_per_point,
            0.0,
        ];
        queue.write_buffer(uniforms, 0, bytemuck::cast_slice(&canvas));
        shapes.fill(device, queue, bytemuck::cast_slice(&self.sprites));
        sheets.retain(|&id, _| self.batches.iter().any(|batch| batch.bitmap.id == id));
        for Batch { bitmap, decals, .. } in &self.batches {
            let texture = Texture {
                size: bitmap.size.to_array().map(|side| side as u32),
                format: wgpu::TextureFormat::Rgba8Unorm,
                enlarged: wgpu::FilterMode::Nearest,
                bytes: bitmap.pixels.as_flattened(),
            };
            let layer = sheets
                .entry(bitmap.id)
                .or_insert_with(|| Layer::new(device, queue, decal_pipeline, uniforms, &texture));
            layer.fill(device, queue, bytemuck::cast_slice(decals));
        }
        Vec::new()
    }

    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        if let Some(Resources { shape_pipeline, shapes, decal_pipeline, sheets, .. }) =
            resources.get()
        {
            shapes.draw(pass, shape_pipeline, self.sprites.len());
            self.batches.iter().for_each(|batch| {
                sheets[&batch.bitmap.id].draw(pass, decal_pipeline, batch.decals.len())
            });
        }
    }
}
