//! What reaches the GPU: its size, and its colours.

use std::sync::Arc;

use eframe::egui_wgpu::{RenderState, Renderer, RendererOptions};
use eframe::wgpu::TextureFormat;
use egui::epaint::Primitive;
use egui::{Color32, Context, Painter, Rect, pos2};
use egui_kittest::TestRenderer;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};

use super::limits::{self, MAX_FIGURE_VERTICES, MAX_INSTANCES};
use super::{BulletPainter, from_rect, paint};
use crate::editor::support::examples;
use crate::map::{Layer, Map, Tile};
use crate::math::{IVec2, Vec2, ivec2, vec2};
use crate::scene::{
    Art, Bitmap, Figure, Instance, Pen, SheetBatch, Sketch, Sprite, TileLayers, View, palette,
};
use crate::sim::World;

const SCREEN: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(768.0, 640.0));

fn sketch() -> Sketch {
    Sketch::new(View::of_image(from_rect(SCREEN), 1.0))
}

fn run_frame(context: &Context, mut draw: impl FnMut(&Painter)) -> egui::FullOutput {
    let input = egui::RawInput { screen_rect: Some(SCREEN), ..Default::default() };
    context.run_ui(input, |ui| draw(ui.painter()))
}

fn gpu(format: TextureFormat) -> RenderState {
    let mut state = create_render_state(default_wgpu_setup(), RendererOptions::PREDICTABLE);
    state.target_format = format;
    *state.renderer.write() = Renderer::new(&state.device, format, RendererOptions::PREDICTABLE);
    state
}

fn render(state: RenderState, context: &Context, draw: impl FnMut(&Painter)) -> image::RgbaImage {
    let mut output = run_frame(context, draw);
    let mut renderer = WgpuTestRenderer::from_render_state(state);
    renderer.handle_delta(&mut output.textures_delta);
    renderer.render(context, &output).unwrap()
}

fn batch_of(bitmap: Arc<Bitmap>, instances: Vec<Instance>) -> SheetBatch {
    let levels = examples::ALL.iter().map(examples::Example::level);
    let mut batches = levels.flat_map(|level| Art::default().sprites.batches(&World::new(&level)));
    let mut batch = batches.next().expect("an example has a sprite sheet");
    batch.bitmap = bitmap;
    batch.instances = instances;
    batch
}

fn square_instance(corner: [f32; 2], side: f32) -> Instance {
    Instance {
        corner,
        across: [side, 0.0],
        down: [0.0, side],
        part: [0.0, 0.0, 1.0, 1.0],
        tint: [255; 4],
    }
}

#[test]
fn a_flood_of_any_figure_stays_within_the_vertex_budget() {
    let pen = Pen::new(2.0, palette::WHITE);
    let at = vec2(100.0, 100.0);
    let floods: [&dyn Fn(&mut Sketch); 5] = [
        &|sketch| sketch.circle(at, 60.0, palette::WHITE, pen),
        &|sketch| sketch.rect(from_rect(SCREEN), palette::WHITE, pen),
        &|sketch| sketch.polygon([at, at + Vec2::X * 9.0, at + 9.0], palette::WHITE, pen),
        &|sketch| sketch.line(at, at * 2.0, pen),
        &|sketch| sketch.strip([(at, [255; 4]); 14].into_iter(), 7),
    ];
    for add_figure in floods {
        let context = Context::default();
        let mut output = run_frame(&context, |painter| {
            let mut sketch = sketch();
            for _ in 0..150_000 {
                add_figure(&mut sketch);
            }
            paint(painter, sketch);
        });
        output.textures_delta.clear();
        let mut vertices = 0;
        for clipped in context.tessellate(std::mem::take(&mut output.shapes), 1.0) {
            if let Primitive::Mesh(mesh) = clipped.primitive {
                vertices += mesh.vertices.len();
            }
        }
        assert!((MAX_FIGURE_VERTICES / 4..=MAX_FIGURE_VERTICES).contains(&vertices), "{vertices}");
    }
}

#[test]
fn a_flood_is_thinned_evenly_and_spares_other_figures() {
    let mut sketch = sketch();
    for index in 0..20_000 {
        sketch.circle(vec2(index as f32 / 40.0, 0.0), 60.0, palette::WHITE, Pen::NONE);
        sketch.line(Vec2::ZERO, Vec2::ONE, Pen::new(1.0, palette::WHITE));
    }
    assert!(limits::thin_figures(&mut sketch.figures, 1.0));
    let mut lines = 0;
    let mut last_x = 0.0;
    for figure in sketch.figures {
        if let Figure::Circle { centre, .. } = figure {
            assert!(centre.x - last_x < 1.0);
            last_x = centre.x;
        } else {
            lines += 1;
        }
    }
    assert_eq!(lines, 20_000);
    assert!(last_x > 499.0);
}

#[test]
fn an_image_shrinks_only_when_it_is_too_wide_or_the_cache_is_full() {
    let bitmap = Bitmap::new(ivec2(400, 100), vec![[9; 4]; 40_000]);
    assert_eq!(limits::fit_image(&bitmap, 400, 0).size, [400, 100]);
    assert_eq!(limits::fit_image(&bitmap, 399, 0).size, [200, 50]);
    let crowded = limits::fit_image(&bitmap, 400, usize::MAX);
    assert_eq!(crowded.size, [100, 25]);
    assert_eq!(crowded.pixels[..], [[9; 4]; 2500]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_lowest_of_150_full_layers_is_drawn() {
    let size = ivec2(170, 140);
    let mut map = Map::default();
    map.resize(size, IVec2::ZERO).unwrap();
    let mut layer = Layer { opacity: 0.0, ..Layer::default() };
    layer.tiles.grow_to(size);
    for y in 0..size.y {
        layer.tiles.0.write(ivec2(0, y), &[Tile::new(0, IVec2::ZERO); 170]);
    }
    map.layers = vec![layer; 150];
    map.layers[0].opacity = 1.0;
    let image = render(gpu(TextureFormat::Rgba8Unorm), &Context::default(), |painter| {
        let mut sketch = Sketch::new(View::of_image(map.bounds(), 0.25));
        TileLayers::of(&map, &Art::of(&map)).draw(false, &mut sketch);
        paint(painter, sketch);
    });
    assert!(image[(300, 300)][3] > 0);
}

#[test]
#[ignore = "needs a graphics driver"]
fn more_instances_than_a_buffer_holds_are_drawn_from_a_sheet_wider_than_a_texture() {
    let state = gpu(TextureFormat::Rgba8Unorm);
    let context = Context::default();
    let mut bullets = BulletPainter::default();
    bullets.use_gpu(Some(&state));
    let mut instances = vec![square_instance([-9.0; 2], 0.0); MAX_INSTANCES * 5 / 2];
    instances[0] = square_instance([0.0; 2], 8.0);
    let mut batches = vec![batch_of(Bitmap::new(ivec2(9000, 1), vec![[255; 4]; 9000]), instances)];
    let image = render(state, &context, |painter| {
        bullets.paint(painter, SCREEN, Vec::new(), std::mem::take(&mut batches));
    });
    assert_eq!(image[(4, 4)].0, [255; 4]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn instances_have_the_colours_of_meshes_on_any_surface() {
    // At this size a mesh shows its atlas texel for pixel.
    let radius = 8.0;
    let sprite = Sprite {
        centre: [24.0, 24.0],
        axis: [radius, 0.0],
        rgba: [200, 110, 40, 255],
        shape: 0,
        stretch: 1.0,
    };
    let sheet = Bitmap::new(IVec2::ONE, vec![[120, 60, 30, 200]]);
    let batch = batch_of(sheet, vec![square_instance([64.0, 0.0], 48.0)]);
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let [instances, meshes] = [true, false].map(|has_gpu| {
            let state = gpu(format);
            let context = Context::default();
            let mut bullets = BulletPainter::default();
            bullets.use_gpu(has_gpu.then_some(&state));
            render(state, &context, |painter| {
                painter.rect_filled(SCREEN, 0.0, Color32::from_gray(30));
                bullets.paint(painter, SCREEN, vec![sprite], vec![batch.clone()]);
            })
        });
        assert!(meshes[(24, 24)][0] > 150 && meshes[(80, 24)][0] > 100);
        let differences = instances.iter().zip(meshes.iter()).map(|(a, b)| a.abs_diff(*b));
        let largest = differences.max().unwrap();
        // The instances' atlas rounds distances to 1/255 of a radius, which moves an edge by 1/20 pixel.
        assert!(largest <= 16, "{format:?}: {largest}");
    }
}
