//! Numbers that tell the states of documents and files apart.

use std::sync::atomic::{AtomicU64, Ordering};

/// Stands for one state of one document or file. No two states ever share one, so something that
/// was derived from a state is current as long as the revision is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
