//! Memory in a WebAssembly module, for JavaScript to pass arguments through.

/// Allocates room for this many bytes, aligned for any struct.
///
/// cbindgen:ignore
#[unsafe(no_mangle)]
pub extern "C" fn cf_allocate(length: usize) -> *mut u64 {
    Box::into_raw(vec![0_u64; length.div_ceil(size_of::<u64>())].into_boxed_slice()).cast()
}

/// Frees what [`cf_allocate`] returned for this length.
///
/// cbindgen:ignore
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cf_deallocate(words: *mut u64, length: usize) {
    let words = std::ptr::slice_from_raw_parts_mut(words, length.div_ceil(size_of::<u64>()));
    // SAFETY: it is the box that was made above.
    drop(unsafe { Box::from_raw(words) });
}
