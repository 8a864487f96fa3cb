//! A draw list as the buffers of MultiMeshes.

use godot::prelude::*;
use runtime::{DrawList, Instance};

use crate::convert::{corners, strings};
use crate::world::CurtainfireWorld;

/// A 2D transform, a colour and custom data.
const FLOATS_PER_INSTANCE: usize = 16;
/// The Compatibility renderer keeps custom data as half floats, which hold each whole number from -2048
/// to 2048. So a part crosses in texels, less this, and `quads.gdshader` adds it back.
const TEXEL_BIAS: f32 = 2048.0;

/// What the editor shows of a world, as textured quads. `CurtainfireCanvas` draws it.
#[derive(GodotClass)]
#[class(init)]
pub struct CurtainfireDrawList {
    #[init(val = common::new_draw_list())]
    list: DrawList,
}

#[godot_api]
impl CurtainfireDrawList {
    /// Describes an area of a world, as a `texture`, a `count`, a `capacity` and a MultiMesh `buffer` for each
    /// batch. `subjects` has the bit 1 for scenery, 2 for actors and 4 for bullets.
    #[func]
    fn update(
        &mut self,
        world: Gd<CurtainfireWorld>,
        area: Rect2,
        zoom: f32,
        blend: f32,
        subjects: u32,
    ) -> Array<VarDictionary> {
        self.list.update(&world.bind().world, corners(area), zoom, blend);
        let mut batches = Array::new();
        for batch in
            self.list.batches().iter().filter(|batch| subjects >> batch.subject as u32 & 1 == 1)
        {
            let size = self.list.texture(batch.texture).map_or([1; 2], |texture| texture.size);
            // A MultiMesh is made anew whenever its size changes.
            let capacity = batch.count.next_power_of_two();
            let mut buffer = PackedFloat32Array::new();
            buffer.resize(capacity as usize * FLOATS_PER_INSTANCE);
            let (slots, _) = buffer.as_mut_slice().as_chunks_mut();
            for (slot, instance) in slots.iter_mut().zip(&self.list.instances()[batch.range()]) {
                *slot = floats_of(instance, size);
            }
            batches.push(&vdict! { "texture" => batch.texture, "count" => batch.count, "capacity" => capacity, "buffer" => &buffer });
        }
        batches
    }

    /// Whether a batch may still have this texture.
    #[func]
    fn has_texture(&self, id: u32) -> bool {
        self.list.texture(id).is_some()
    }

    /// The `width`, `height`, premultiplied `rgba` and `is_smooth` of a texture.
    #[func]
    fn texture(&self, id: u32) -> VarDictionary {
        let Some(texture) = self.list.texture(id) else { return VarDictionary::new() };
        let [width, height] = texture.size;
        vdict! { "width" => width, "height" => height, "rgba" => &PackedByteArray::from(texture.rgba), "is_smooth" => texture.is_smooth }
    }

    /// The images that could not be read.
    #[func]
    fn problems(&self) -> PackedStringArray {
        strings(self.list.problems())
    }
}

#[rustfmt::skip]
fn floats_of(instance: &Instance, texture_size: [u32; 2]) -> [f32; FLOATS_PER_INSTANCE] {
    let Instance { corner, across, down, part, tint } = *instance;
    let [red, green, blue, alpha] = tint.map(|channel| f32::from(channel) / 255.0);
    let texels = |index: usize| (part[index] * texture_size[index % 2] as f32).round() - TEXEL_BIAS;
    [
        across[0], down[0], 0.0, corner[0],
        across[1], down[1], 0.0, corner[1],
        red, green, blue, alpha,
        texels(0), texels(1), texels(2), texels(3),
    ]
}
