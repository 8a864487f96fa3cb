//! Draws every bullet in one instanced call.

use eframe::egui_wgpu::{CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use eframe::wgpu;
use eframe::wgpu::util::DeviceExt;
use egui::Rect;

use super::bullets::atlas_distances;
use crate::draw::Sprite;
use crate::draw::sprite::{EXTENT_RADII, SHAPES};

const CELL_TEXELS: usize = 192;

struct Resources {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    uniforms: wgpu::Buffer,
    instances: wgpu::Buffer,
}

pub fn install(state: &RenderState) {
    let device = &state.device;
    let module = device.create_shader_module(wgpu::include_wgsl!("bullets.wgsl"));
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("bullets"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("corner"),
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Sprite>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32],
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some("shade"),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: state.target_format,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let uniforms = buffer(device, wgpu::BufferUsages::UNIFORM, size_of::<[f32; 8]>());
    let linear = wgpu::FilterMode::Linear;
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        ..Default::default()
    });
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("bullets"),
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() },
            wgpu::BindGroupEntry {
                binding: 1,
                resource: wgpu::BindingResource::TextureView(&atlas(state)),
            },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&sampler) },
        ],
    });
    let instances = buffer(device, wgpu::BufferUsages::VERTEX, 1 << 16);
    state.renderer.write().callback_resources.insert(Resources {
        pipeline,
        bindings,
        uniforms,
        instances,
    });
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

fn atlas(state: &RenderState) -> wgpu::TextureView {
    let encode = |distance: f32| ((distance + 1.0) * 127.5).round() as u8;
    let texels: Vec<u8> = atlas_distances(CELL_TEXELS).flatten().map(encode).collect();
    let descriptor = wgpu::TextureDescriptor {
        label: Some("bullet shapes"),
        size: wgpu::Extent3d {
            width: (CELL_TEXELS * SHAPES.len()) as u32,
            height: CELL_TEXELS as u32,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rg8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texture = state.device.create_texture_with_data(
        &state.queue,
        &descriptor,
        Default::default(),
        &texels,
    );
    texture.create_view(&Default::default())
}

pub struct Draw {
    pub canvas: Rect,
    pub sprites: Vec<Sprite>,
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
        if let Some(Resources { uniforms, instances, .. }) = resources.get_mut() {
            let bytes: &[u8] = bytemuck::cast_slice(&self.sprites);
            if instances.size() < bytes.len() as u64 {
                *instances =
                    buffer(device, wgpu::BufferUsages::VERTEX, bytes.len().next_power_of_two());
            }
            queue.write_buffer(instances, 0, bytes);
            let (origin, size) = (self.canvas.min, self.canvas.size());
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
        }
        Vec::new()
    }

    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        if let Some(Resources { pipeline, bindings, instances, .. }) = resources.get() {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, bindings, &[]);
            pass.set_vertex_buffer(0, instances.slice(..));
            pass.draw(0..4, 0..self.sprites.len() as u32);
        }
    }
}
