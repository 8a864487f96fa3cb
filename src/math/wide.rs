//! Choosing vector instructions at run time.

/// Runs `work` as compiled for the widest vectors that this processor has.
///
/// Mark `work`, and what it calls, `#[inline(always)]`: only inlined code is compiled a second time.
/// Rust neither fuses nor reorders float arithmetic, so the results are the same on every processor.
#[inline(always)]
pub fn widest<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has just been found to have AVX2.
        #[expect(unsafe_code, reason = "the only way to call code for a detected feature")]
        return unsafe { with_avx2(work) };
    }
    work()
}
