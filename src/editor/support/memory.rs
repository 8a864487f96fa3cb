//! Gives freed memory back to the system.

use std::time::{Duration, Instant};

/// Memory is given back after a rest this long, by when the window has let go of its last picture too.
pub const RELEASE_DELAY: Duration = Duration::from_secs(3);

/// Has the allocator return the pages that it no longer uses.
///
/// glibc keeps what was freed in the middle of its heaps, so one runaway pattern would leave the editor
/// hundreds of megabytes larger for good. On other systems this does nothing.
pub fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "a call into the C library")]
    // SAFETY: it takes no pointer, and any thread may call it at any time.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Says when to give memory back while the preview plays: once, a while after the last of some edits.
#[derive(Debug, Default)]
pub struct ReleaseTimer {
    last_edit: Option<Instant>,
}

impl ReleaseTimer {
    pub fn note_edit(&mut self, now: Instant) {
        self.last_edit = Some(now);
    }

    /// Returns whether the time has come, and then waits for the next edit.
    pub fn take_if_due(&mut self, now: Instant) -> bool {
        self.last_edit.take_if(|edit| now - *edit >= RELEASE_DELAY).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_released_once_after_the_last_edit() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut timer = ReleaseTimer::default();
        assert!(!timer.take_if_due(at(10)));
        timer.note_edit(at(10));
        timer.note_edit(at(12));
        assert_eq!(
            [14, 15, 16].map(|seconds| timer.take_if_due(at(seconds))),
            [false, true, false]
        );
    }
}
