//! A list of motions of one kind, stored as blocks of columns.

use crate::math::{Block, LANES, Lane, Vec2, widest};
use crate::sim::bullets::motion::state::MotionState;

/// The batches are searched this often for motions that are due to leave them.
pub const REVIEW_FRAMES: u32 = 32;

/// A velocity for each lane. Unlike in a block, x and y lie together, as they do in a pool.
pub type Moves = [Vec2; LANES];

/// The numbers of one motion, as its batch keeps them.
pub trait Kernel: Lane {
    /// Takes them from a state of the batch's kind. Returns `None` if they would not give the very
    /// moves of the scalar code, from the next one until the next review.
    fn from_state(state: &MotionState) -> Option<Self>;

    /// Brings that state up to date, but for its age, with the `frames` moves made since.
    fn write_back(self, frames: u32, state: &mut MotionState);

    /// Whether a cheaper way can make its moves now, or it cannot make them until the next review.
    fn is_due_to_leave(self) -> bool;
}

/// A kernel that needs nothing but its own numbers.
pub trait SelfContained: Kernel {
    /// Advances a block by one frame, and returns that frame's velocities.
    fn next_moves(block: &mut Block<Self>) -> Moves;
}

/// Whose motion a place in a batch holds.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// The bullet's row in the pool.
    pub row: u32,
    /// The key of its motion state.
    pub key: u32,
}

/// A block that starts on a cache line, so that no vector load straddles two.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Aligned<T>(T);

/// Motions of one kind. The last fills the place of one that is removed.
#[derive(Clone, Debug)]
pub struct Batch<K: Kernel> {
    blocks: Vec<Aligned<K::Block>>,
    members: Vec<Member>,
}

impl<K: Kernel> Default for Batch<K> {
    fn default() -> Self {
        Self { blocks: Vec::new(), members: Vec::new() }
    }
}

impl<K: Kernel> Batch<K> {
    #[inline]
    fn get(&self, index: usize) -> K {
        K::load(&self.blocks[index / LANES].0, index % LANES)
    }

    #[inline]
    fn set(&mut self, index: usize, kernel: K) {
        kernel.store(&mut self.blocks[index / LANES].0, index % LANES);
    }

    pub fn first_member(&self) -> Option<Member> {
        self.members.first().copied()
    }

    /// Has `advance` work out the velocities of each block, and writes them to their rows. The last
    /// block may have fewer members than lanes: the rest hold stale numbers, whose results are ignored.
    ///
    /// Mark `advance` `#[inline(always)]`, so that it is compiled for the widest vectors.
    #[inline(always)]
    pub fn steer_blocks(
        &mut self,
        velocities: &mut [Vec2],
        mut advance: impl FnMut(&mut K::Block, &[Member]) -> Moves,
    ) {
        if self.members.is_empty() {
            return;
        }
        widest(
            #[inline(always)]
            || {
                for (block, members) in self.blocks.iter_mut().zip(self.members.chunks(LANES)) {
                    let moves = advance(&mut block.0, members);
                    // The loop for a full block has a known length, and is unrolled.
                    match members.first_chunk::<LANES>() {
                        Some(full) if are_in_one_run(full) => {
                            velocities[full[0].row as usize..][..LANES].copy_from_slice(&moves);
                        }
                        Some(full) => write_moves(full, &moves, velocities),
                        None => write_moves(members, &moves, velocities),
                    }
                }
            },
        );
    }
}

/// Whether members have rows that follow each other, as bullets that were born together mostly do.
#[inline(always)]
fn are_in_one_run(members: &[Member; LANES]) -> bool {
    let first_row = members[0].row;
    if members[LANES - 1].row != first_row + LANES as u32 - 1 {
        return false;
    }
    // Without an early exit, this is vector code.
    let mut differences = 0;
    for (lane, member) in members.iter().enumerate() {
        differences |= member.row.wrapping_sub(lane as u32) ^ first_row;
    }
    differences == 0
}

/// Writes each member's move to its row.
#[inline(always)]
fn write_moves(members: &[Member], moves: &Moves, velocities: &mut [Vec2]) {
    for (member, velocity) in members.iter().zip(moves) {
        velocities[member.row as usize] = *velocity;
    }
}

impl<K: SelfContained> Batch<K> {
    /// Advances every motion by one frame, and writes its velocity to its row.
    pub fn steer(&mut self, velocities: &mut [Vec2]) {
        self.steer_blocks(
            velocities,
            #[inline(always)]
            |block, _| K::next_moves(block),
        );
    }
}

/// Calls `update` with the value and the number of each lane, and returns its results as a block.
#[inline(always)]
pub fn update_lanes<Value: Lane, Output: Lane>(
    block: &mut Value::Block,
    update: impl Fn(&mut Value, usize) -> Output,
) -> Output::Block {
    let mut outputs = Output::Block::default();
    for lane in 0..LANES {
        let mut value = Value::load(block, lane);
        update(&mut value, lane).store(&mut outputs, lane);
        value.store(block, lane);
    }
    outputs
}

/// Calls `make_move` with the value and the number of each lane, and returns the velocities.
#[inline(always)]
pub fn move_lanes<Value: Lane>(
    block: &mut Value::Block,
    make_move: impl Fn(&mut Value, usize) -> Vec2,
) -> Moves {
    let mut moves = [Vec2::ZERO; LANES];
    for (lane, velocity) in moves.iter_mut().enumerate() {
        let mut value = Value::load(block, lane);
        *velocity = make_move(&mut value, lane);
        value.store(block, lane);
    }
    moves
}

/// What can be done with a batch without knowing its kind.
pub trait AnyBatch {
    /// Writes a motion at `index`, or else at the end, and returns where. See [`Kernel::from_state`]
    /// for when it is refused.
    fn put(&mut self, member: Member, state: &MotionState, index: Option<u32>) -> Option<u32>;

    /// Removes a motion, and returns the key of the one that takes its place.
    fn remove(&mut self, index: u32) -> Option<u32>;

    fn set_row(&mut self, index: u32, row: u32);

    fn write_back(&self, index: u32, frames: u32, state: &mut MotionState);

    /// Calls `visit` with the key of each motion that is due to leave.
    fn for_each_due_to_leave(&self, visit: &mut dyn FnMut(u32));

    #[cfg(feature = "cli")]
    fn bytes(&self) -> usize;

    #[cfg(test)]
    fn len(&self) -> usize;
}

impl<K: Kernel> AnyBatch for Batch<K> {
    #[inline(always)]
    fn put(&mut self, member: Member, state: &MotionState, index: Option<u32>) -> Option<u32> {
        let kernel = K::from_state(state)?;
        let index = index.unwrap_or_else(|| {
            if self.members.len().is_multiple_of(LANES) {
                self.blocks.push(Aligned::default());
            }
            self.members.push(member);
            self.members.len() as u32 - 1
        });
        self.set(index as usize, kernel);
        Some(index)
    }

    fn remove(&mut self, index: u32) -> Option<u32> {
        let index = index as usize;
        self.set(index, self.get(self.members.len() - 1));
        self.members.swap_remove(index);
        self.blocks.truncate(self.members.len().div_ceil(LANES));
        self.members.get(index).map(|moved| moved.key)
    }

    fn set_row(&mut self, index: u32, row: u32) {
        self.members[index as usize].row = row;
    }

    #[inline(always)]
    fn write_back(&self, index: u32, frames: u32, state: &mut MotionState) {
        self.get(index as usize).write_back(frames, state);
    }

    fn for_each_due_to_leave(&self, visit: &mut dyn FnMut(u32)) {
        for (index, member) in self.members.iter().enumerate() {
            if self.get(index).is_due_to_leave() {
                visit(member.key);
            }
        }
    }

    #[cfg(feature = "cli")]
    fn bytes(&self) -> usize {
        size_of_val(self.blocks.as_slice()) + size_of_val(self.members.as_slice())
    }

    #[cfg(test)]
    fn len(&self) -> usize {
        self.members.len()
    }
}
