//! The things that C holds by number. A pointer could not be checked once it was stale.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::border::{CfStatus, Failure, Outcome};

/// All kinds share one count, so a handle of one kind is never that of another.
static LAST_HANDLE: AtomicU32 = AtomicU32::new(0);

/// The live things of one kind. Each has a lock of its own, so threads can step worlds side by side.
pub struct Handles<T> {
    kind: &'static str,
    live: Mutex<BTreeMap<u32, Arc<Mutex<T>>>>,
}

impl<T> Handles<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, live: Mutex::new(BTreeMap::new()) }
    }

    pub fn add(&self, thing: T) -> Outcome<u32> {
        let last = LAST_HANDLE
            .try_update(Ordering::Relaxed, Ordering::Relaxed, |last| last.checked_add(1));
        let last = last.map_err(|_| {
            Failure::new(CfStatus::BadHandle, "every handle has been used".to_owned())
        })?;
        self.live().insert(last + 1, Arc::new(Mutex::new(thing)));
        Ok(last + 1)
    }

    pub fn with<R>(&self, handle: u32, work: impl FnOnce(&mut T) -> Outcome<R>) -> Outcome<R> {
        let thing = self.live().get(&handle).cloned().ok_or_else(|| self.unknown(handle))?;
        let mut thing = thing.lock().map_err(|_| {
            Failure::new(
                CfStatus::Panic,
                format!("this {} met a fault earlier, and can only be freed", self.kind),
            )
        })?;
        work(&mut thing)
    }

    pub fn remove(&self, handle: u32) -> Outcome {
        let thing = self.live().remove(&handle);
        thing.map(drop).ok_or_else(|| self.unknown(handle))
    }

    fn live(&self) -> MutexGuard<'_, BTreeMap<u32, Arc<Mutex<T>>>> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unknown(&self, handle: u32) -> Failure {
        let message =
            format!("{handle} is not the handle of a {}, or that has been freed", self.kind);
        Failure::new(CfStatus::BadHandle, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::border::{call, cf_last_error};

    #[test]
    fn a_panic_is_a_status_and_spoils_only_its_own_handle() {
        let things = Handles::new("thing");
        let [spoilt, sound] = [1, 2].map(|number| things.add(number).unwrap());
        assert_eq!(call(|| things.with(spoilt, |number| panic!("at {number}"))), CfStatus::Panic);
        assert_eq!(cf_last_error().read("").unwrap(), "Curtainfire has a fault: at 1");
        assert_eq!(call(|| things.with(spoilt, |_| Ok(()))), CfStatus::Panic);
        assert_eq!(call(|| things.with(sound, |_| Ok(()))), CfStatus::Ok);
        assert_eq!(call(|| things.remove(spoilt)), CfStatus::Ok);
    }
}
