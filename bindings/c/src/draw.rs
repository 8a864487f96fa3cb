//! Draw lists.

use std::mem::{MaybeUninit, offset_of};

use runtime::{DrawBatch, DrawList, Instance, Subject};

use crate::border::{Buffer, CfStatus, CfText, Failure, Texts, call, required};
use crate::handles::Handles;
use crate::reading::CfRect;
use crate::world::{CfWorld, WORLDS};

/// What the editor shows of a world, without overlays and text, as textured quads.
pub type CfDrawList = u32;

/// What a batch shows: the background, layers, walls and blocks.
pub const CF_SUBJECT_SCENERY: u32 = 0;
/// The player, enemies, bodies, pickups, checkpoints and exits.
pub const CF_SUBJECT_ACTORS: u32 = 1;
/// Bullets, lasers and force fields.
pub const CF_SUBJECT_BULLETS: u32 = 2;

/// A part of a texture, drawn on a parallelogram in the pixels of the map. Draw it without culling.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CfInstance {
    /// Where the top left of the part goes.
    pub corner: [f32; 2],
    /// From there to where its top right goes.
    pub across: [f32; 2],
    /// From there to where its bottom left goes.
    pub down: [f32; 2],
    /// The x, y, width and height of the part, as shares of the texture.
    pub part: [f32; 4],
    /// Red, green, blue and alpha, by which the texture is multiplied. It is premultiplied.
    pub tint: [u8; 4],
}

/// A run of instances that can be drawn in one call. Blend each with ONE, ONE_MINUS_SRC_ALPHA.
#[repr(C)]
pub struct CfBatch {
    /// An id for `cf_draw_list_texture`.
    pub texture: u32,
    /// A CF_SUBJECT constant.
    pub subject: u32,
    /// The index of its first instance.
    pub first: u32,
    pub count: u32,
}

// C reads the runtime's own arrays through these two.
const _: () = {
    assert!(
        size_of::<CfInstance>() == size_of::<Instance>()
            && size_of::<CfBatch>() == size_of::<DrawBatch>()
    );
    assert!(offset_of!(CfInstance, part) == offset_of!(Instance, part));
    assert!(offset_of!(CfBatch, first) == offset_of!(DrawBatch, first));
    assert!(CF_SUBJECT_SCENERY == Subject::Scenery as u32);
    assert!(CF_SUBJECT_ACTORS == Subject::Actors as u32);
    assert!(CF_SUBJECT_BULLETS == Subject::Bullets as u32);
};

/// The quads of one frame, from back to front. They last until the list is updated again or freed.
#[repr(C)]
pub struct CfFrame {
    pub instances: *const CfInstance,
    pub batches: *const CfBatch,
    pub instance_count: u32,
    pub batch_count: u32,
}

/// An image that batches draw from.
#[repr(C)]
pub struct CfTexture {
    /// Four bytes for each pixel, row by row from the top and premultiplied. They last until the list is
    /// updated again or freed.
    pub rgba: *const u8,
    pub width: u32,
    pub height: u32,
    /// Whether to sample it with a linear filter, rather than take the nearest pixel.
    pub is_smooth: u32,
}

struct HeldList {
    list: DrawList,
    texts: Texts,
}

static LISTS: Handles<HeldList> = Handles::new("draw list");

/// Makes an empty draw list. Keep it from frame to frame, since it holds the decoded images.
#[unsafe(no_mangle)]
pub extern "C" fn cf_draw_list_new(result: Option<&mut MaybeUninit<CfDrawList>>) -> CfStatus {
    call(|| {
        required(result, "result")?
            .write(LISTS.add(HeldList { list: common::new_draw_list(), texts: Texts::default() })?);
        Ok(())
    })
}

/// Describes an area of a world, such as its camera. Quads may reach beyond that, so clip to it. `zoom` is how
/// many pixels of the screen one of the map will cover. `blend` is as for `cf_world_camera`.
#[unsafe(no_mangle)]
pub extern "C" fn cf_draw_list_update(
    list: CfDrawList,
    world: CfWorld,
    area: Option<&CfRect>,
    zoom: f32,
    blend: f32,
    result: Option<&mut MaybeUninit<CfFrame>>,
) -> CfStatus {
    call(|| {
        LISTS.with(list, |HeldList { list, .. }| {
            let area = required(area, "area")?.corners();
            let result = required(result, "result")?;
            WORLDS.with(world, |held| {
                list.update(&held.world, area, zoom, blend);
                Ok(())
            })?;
            result.write(CfFrame {
                instances: list.instances().as_ptr().cast(),
                batches: list.batches().as_ptr().cast(),
                instance_count: list.instances().len() as u32,
                batch_count: list.batches().len() as u32,
            });
            Ok(())
        })
    })
}

/// Copies the instances of the last update, for a language that cannot read them where they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cf_draw_list_instances(
    list: CfDrawList,
    buffer: *mut CfInstance,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> CfStatus {
    call(|| {
        LISTS.with(list, |HeldList { list, .. }| {
            // SAFETY: the header's rule for pointers.
            let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
            let copy = |&Instance { corner, across, down, part, tint }: &Instance| CfInstance {
                corner,
                across,
                down,
                part,
                tint,
            };
            buffer.fill(list.instances().len(), list.instances().iter().map(copy))
        })
    })
}

/// Finds a texture. Its pixels never change, so upload it once. When this returns CF_STATUS_NOT_FOUND for an
/// id, no batch will have that again and you can free your copy.
#[unsafe(no_mangle)]
pub extern "C" fn cf_draw_list_texture(
    list: CfDrawList,
    id: u32,
    result: Option<&mut MaybeUninit<CfTexture>>,
) -> CfStatus {
    call(|| {
        LISTS.with(list, |HeldList { list, .. }| {
            let texture = list
                .texture(id)
                .ok_or_else(|| Failure::not_found(format!("there is no texture {id}")))?;
            let [width, height] = texture.size;
            required(result, "result")?.write(CfTexture {
                rgba: texture.rgba.as_ptr(),
                width,
                height,
                is_smooth: texture.is_smooth.into(),
            });
            Ok(())
        })
    })
}

/// Lists the images that could not be read, one on each line. The text lasts as long as the list.
#[unsafe(no_mangle)]
pub extern "C" fn cf_draw_list_problems(
    list: CfDrawList,
    result: Option<&mut MaybeUninit<CfText>>,
) -> CfStatus {
    call(|| {
        LISTS.with(list, |HeldList { list, texts }| {
            required(result, "result")?.write(texts.keep_lines(list.problems()));
            Ok(())
        })
    })
}

/// Frees a draw list.
#[unsafe(no_mangle)]
pub extern "C" fn cf_draw_list_free(list: CfDrawList) -> CfStatus {
    call(|| LISTS.remove(list))
}
