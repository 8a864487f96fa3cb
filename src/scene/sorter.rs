//! Puts many things in order of a number and then of their ids.

/// Ids are sorted through a table while that has at most this many slots for each.
const MAX_SLOTS_PER_ID: u64 = 8;

/// Things that wait to be sorted. A game keeps one, since asking the system for megabytes on every frame would
/// take longer than filling them.
#[derive(Debug)]
pub struct Sorter<T> {
    things: Vec<T>,
    ids: Vec<u64>,
    /// It has an entry for each thing, or none.
    orders: Vec<i32>,
    indices: Vec<u32>,
    /// An earlier result, whose memory the next one takes.
    spare: Vec<T>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self {
            things: Vec::new(),
            ids: Vec::new(),
            orders: Vec::new(),
            indices: Vec::new(),
            spare: Vec::new(),
        }
    }
}

impl<T: Copy> Sorter<T> {
    /// Empties it, and makes room for about this many things.
    pub fn begin(&mut self, count: usize) {
        self.things.clear();
        self.things.reserve(count);
        self.ids.clear();
        self.ids.reserve(count);
        self.orders.clear();
    }

    /// The ids must all differ. Either all things have an order, or none.
    #[inline]
    pub fn add(&mut self, thing: T, id: u64, order: Option<i32>) {
        self.things.push(thing);
        self.ids.push(id);
        if let Some(order) = order {
            self.orders.push(order);
        }
    }

    pub fn finish(&mut self) -> Vec<T> {
        self.sort_indices_by_id();
        if !self.orders.is_empty() {
            self.indices.sort_by_key(|&index| self.orders[index as usize]);
        }
        let mut sorted = std::mem::take(&mut self.spare);
        sorted.clear();
        sorted.extend(self.indices.iter().map(|&index| self.things[index as usize]));
        sorted
    }

    /// Takes back a result that is no longer needed.
    pub fn recycle(&mut self, sorted: Vec<T>) {
        self.spare = sorted;
    }

    /// Live bullets mostly have nearly consecutive ids. Each index can then go straight to the slot of its
    /// id in a table, and dropping the empty slots leaves them sorted in linear time.
    fn sort_indices_by_id(&mut self) {
        const EMPTY: u32 = u32::MAX;
        let Self { ids, indices, .. } = self;
        let mut least = u64::MAX;
        let mut most = 0;
        for &id in &*ids {
            least = least.min(id);
            most = most.max(id);
        }
        indices.clear();
        if ids.is_empty() || most - least > MAX_SLOTS_PER_ID * ids.len() as u64 {
            indices.extend(0..ids.len() as u32);
            indices.sort_unstable_by_key(|&index| ids[index as usize]);
            return;
        }
        indices.resize((most - least) as usize + 1, EMPTY);
        for (id, index) in ids.iter().zip(0..) {
            indices[(id - least) as usize] = index;
        }
        indices.retain(|&index| index != EMPTY);
    }
}
