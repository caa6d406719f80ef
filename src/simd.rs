//! The one place that chooses a vector level, so that tests can reach them all.

use fearless_simd::Level;

/// The best level that this processor has.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

/// As `dispatch!(level(), ..)`, for kernels on tiles. They are long, and need little that SSE2 lacks,
/// so they are not compiled for SSE4.2 as well. Kernels that count bits or shuffle bytes need that
/// level: it makes labelling and word rectangles 1.6 to 7 times as fast as SSE2 does.
macro_rules! dispatch_tiles {
    ($simd:ident => $kernel:expr) => {{
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($crate::simd::level(), $simd => $kernel);
        #[cfg(target_arch = "x86_64")]
        let result = match $crate::simd::level() {
            // Benches set this flag of fearless_simd's, to time AVX2 on any machine.
            #[cfg(not(disable_dispatch_avx512))]
            fearless_simd::Level::Avx512($simd) => $crate::simd::dispatch_tiles!(@at $simd, $kernel),
            level => match (level.as_avx2(), level.as_sse2()) {
                (Some($simd), _) => $crate::simd::dispatch_tiles!(@at $simd, $kernel),
                (None, Some($simd)) => $crate::simd::dispatch_tiles!(@at $simd, $kernel),
                (None, None) => unreachable!("x86-64 has SSE2"),
            },
        };
        result
    }};
    (@at $simd:ident, $kernel:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $kernel,
        )
    };
}

pub(crate) use dispatch_tiles;

/// Aligns the stack frame of the kernel that calls it. Without an aligned local, the compiler spills
/// vectors to unaligned slots, and their cost depends on where the process has its stack. Melting on
/// AVX2 then takes up to 1.8 times as long in some runs.
#[inline(always)]
pub(crate) fn align_frame() {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code)] u8);
    std::hint::black_box(&mut CacheLine(0));
}

#[cfg(test)]
thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Runs `check` once at each level that this processor has.
#[cfg(test)]
pub(crate) fn at_every_level(mut check: impl FnMut()) {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    for level in levels.into_iter().flatten() {
        FORCED.set(Some(level));
        check();
    }
    FORCED.set(None);
}
