//! Gives freed memory back to the system.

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
