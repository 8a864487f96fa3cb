//! Choosing vector instructions at run time.

/// Runs `work` as compiled for the widest vectors that this processor has.
///
/// Mark `work`, and what it calls, `#[inline(always)]`: only inlined code is compiled again.
/// Rust neither fuses nor reorders float arithmetic, so the results are the same on every processor.
#[inline(always)]
pub fn widest<R>(work: impl FnOnce() -> R) -> R {
    // The processors from before VBMI2 slow their clock for AVX-512, which would cost a game more
    // than it gains.
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512dq")
    {
        #[target_feature(enable = "avx512vbmi2,avx512vl,avx512dq")]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has just been found to have these features.
        #[expect(unsafe_code, reason = "the only way to call code for a detected feature")]
        return unsafe { with_avx512(work) };
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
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
