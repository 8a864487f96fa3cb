//! What a game reads of the rooms of a project.

use crate::level::Level;

impl Level {
    /// Each room of its project, in the designer's order. A [`World`](crate::World) of one begins there,
    /// and can go on to all the others. A level that is no project has only itself.
    pub fn rooms(&self) -> impl Iterator<Item = Self> {
        (0..self.atlas().map_or(1, |atlas| atlas.rooms.len())).map(|index| self.in_room(index))
    }

    /// The name of this room, if it is one of a project.
    pub fn room_name(&self) -> Option<&str> {
        Some(self.atlas()?.name_of(self.room_index()))
    }

    /// Where the top left corner of this room lies in its project's world, in pixels. All other
    /// positions are measured from that corner.
    pub fn room_position(&self) -> [f32; 2] {
        self.atlas().map_or([0.0; 2], |atlas| atlas.rooms[self.room_index()].area.min.into())
    }
}
